{-# LANGUAGE NoImplicitPrelude #-}

-- | Strings.
module Data.String (String, lines, unlines, unwords, words) where

import Prelude
