{-# LANGUAGE NoImplicitPrelude #-}

-- | Functions on lists, none of which takes another Foldable.
module GHC.List
  ( (!!), (++), all, and, any, break, concat, concatMap, cycle, drop, dropWhile, elem, filter, foldl
  , foldl', foldl1, foldl1', foldr, foldr1, head, init, iterate, iterate', last, length, lookup, map
  , maximum, minimum, null, or, product, repeat, replicate, reverse, scanl, scanl', scanl1, scanr
  , scanr1, span, splitAt, sum, tail, take, takeWhile, uncons, unzip, unzip3, zip, zip3, zipWith
  , zipWith3
  ) where

import Critpair.Base (map, (++))
import Critpair.List
import Data.List (foldl1', iterate', scanl', uncons)
