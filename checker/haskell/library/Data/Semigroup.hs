{-# LANGUAGE NoImplicitPrelude #-}

-- | Semigroups, and types that choose one.
module Data.Semigroup
  ( All (..), Any (..), Dual (..), Endo (..), First (..), Last (..), Max (..), Min (..)
  , Product (..), Semigroup (..), Sum (..)
  ) where

import Critpair.Base hiding (First (..))
import Critpair.NonEmpty ()
import Data.Monoid ()

newtype Min a = Min { getMin :: a } deriving (Eq, Ord, Bounded)

instance Ord a => Semigroup (Min a) where (<>) = retype2 getMin Min min
instance (Ord a, Bounded a) => Monoid (Min a) where mempty = Min maxBound

newtype Max a = Max { getMax :: a } deriving (Eq, Ord, Bounded)

instance Ord a => Semigroup (Max a) where (<>) = retype2 getMax Max max
instance (Ord a, Bounded a) => Monoid (Max a) where mempty = Max minBound

newtype First a = First { getFirst :: a } deriving (Eq, Ord)

instance Semigroup (First a) where x <> _ = x

newtype Last a = Last { getLast :: a } deriving (Eq, Ord)

instance Semigroup (Last a) where _ <> y = y
