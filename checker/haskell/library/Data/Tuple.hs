{-# LANGUAGE NoImplicitPrelude #-}

-- | Pairs.
module Data.Tuple (curry, fst, snd, swap, uncurry) where

import Prelude

swap :: (a, b) -> (b, a)
swap (x, y) = (y, x)
