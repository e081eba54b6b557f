{-# LANGUAGE NoImplicitPrelude #-}

-- | Integers of 64 bits. The types of other sizes are left out.
module Data.Int (Int) where

import Prelude
