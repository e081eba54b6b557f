{-# LANGUAGE NoImplicitPrelude #-}

-- | The part of GHC.Base that is not about unboxed values. Its folds and traversals are on lists.
module GHC.Base
  ( Bool (..), Char, Int, Maybe (..), NonEmpty (..), Ordering (..), String
  , Alternative (..), Applicative (..), Eq (..), Functor (..), Monad (..), MonadPlus (..)
  , Monoid (..), Ord (..), Semigroup (..)
  , ap, asTypeOf, augment, build, const, error, errorWithoutStackTrace, flip, foldr, id, inline
  , join, lazy, liftA, liftA3, liftM, liftM2, liftM3, map, not, oneShot, ord, otherwise, seq
  , undefined, until, when
  , ($), ($!), (&&), (++), (.), (<**>), (=<<), (||)
  ) where

import Control.Applicative
import Control.Monad
import Critpair.Base (NonEmpty (..), Semigroup (..))
import Critpair.List (foldr)
import Critpair.NonEmpty ()
import Data.Char
import GHC.Exts
import Prelude hiding (foldr)
