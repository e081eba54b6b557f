{-# LANGUAGE NoImplicitPrelude #-}

-- | Monoids, and types that choose one.
module Data.Monoid
  ( All (..), Any (..), Dual (..), Endo (..), First (..), Last (..), Monoid (..), Product (..)
  , Sum (..), (<>)
  ) where

import Critpair.Base
import Prelude ()

instance Eq All where All x == All y = x == y
instance Ord All where compare (All x) (All y) = compare x y

instance Eq Any where Any x == Any y = x == y
instance Ord Any where compare (Any x) (Any y) = compare x y

instance Eq a => Eq (First a) where First x == First y = x == y

instance Num a => Num (Sum a) where
  (+)         = retype2 getSum Sum (+)
  (-)         = retype2 getSum Sum (-)
  (*)         = retype2 getSum Sum (*)
  negate      = retype1 getSum Sum negate
  abs         = retype1 getSum Sum abs
  signum      = retype1 getSum Sum signum
  fromInteger = retype Sum fromInteger

instance Num a => Num (Product a) where
  (+)         = retype2 getProduct Product (+)
  (-)         = retype2 getProduct Product (-)
  (*)         = retype2 getProduct Product (*)
  negate      = retype1 getProduct Product negate
  abs         = retype1 getProduct Product abs
  signum      = retype1 getProduct Product signum
  fromInteger = retype Product fromInteger

newtype Last a = Last { getLast :: Maybe a } deriving (Eq, Ord)

instance Semigroup (Last a) where Last x <> Last y = Last (orElse y x)
instance Monoid (Last a) where mempty = Last Nothing
