{-# LANGUAGE NoImplicitPrelude #-}

-- | The part of base's Prelude that is pure and needs no fractions.
module Prelude
  ( Bool (..), Char, Either (..), Int, Integer, Maybe (..), Ordering (..), ShowS, String
  , Applicative (pure, (<*>), (*>), (<*)), Bounded (..), Enum (..), Eq (..)
  , Foldable
      (elem, foldMap, foldl, foldl1, foldr, foldr1, length, maximum, minimum, null, product, sum)
  , Functor (..), Integral (..), Monad (..), MonadFail (..), Monoid (..), Num (..), Ord (..), Real
  , Semigroup ((<>)), Show (..), Traversable (..)
  , (!!), ($), ($!), (&&), (++), (.), (<$>), (=<<), (^), (||)
  , all, and, any, asTypeOf, break, concat, concatMap, const, curry, cycle, drop, dropWhile, either
  , error, errorWithoutStackTrace, even, filter, flip, fromIntegral, fst, gcd, head, id, init
  , iterate, last, lcm, lines, lookup, map, mapM_, maybe, not, notElem, odd, or, otherwise, repeat
  , replicate, reverse, scanl, scanl1, scanr, scanr1, seq, sequence_, showChar, showParen
  , showString, shows, snd, span, splitAt, subtract, tail, take, takeWhile, uncurry, undefined
  , unlines, until, unwords, unzip, unzip3, words, zip, zip3, zipWith, zipWith3
  ) where

import Critpair.Base
import Critpair.Combinator
import Critpair.Container
import Critpair.List
  ( break, cycle, drop, dropWhile, filter, head, init, iterate, last, lookup, repeat, replicate
  , reverse, scanl, scanl1, scanr, scanr1, span, splitAt, tail, take, takeWhile, unzip, unzip3, zip
  , zip3, zipWith, zipWith3, (!!)
  )
import Critpair.Number
import Critpair.Text
