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
  Sum x + Sum y  = Sum (x + y)
  Sum x - Sum y  = Sum (x - y)
  Sum x * Sum y  = Sum (x * y)
  negate (Sum x) = Sum (negate x)
  abs (Sum x)    = Sum (abs x)
  signum (Sum x) = Sum (signum x)
  fromInteger n  = Sum (fromInteger n)

instance Num a => Num (Product a) where
  Product x + Product y = Product (x + y)
  Product x - Product y = Product (x - y)
  Product x * Product y = Product (x * y)
  negate (Product x)    = Product (negate x)
  abs (Product x)       = Product (abs x)
  signum (Product x)    = Product (signum x)
  fromInteger n         = Product (fromInteger n)

newtype Last a = Last { getLast :: Maybe a } deriving (Eq, Ord)

instance Semigroup (Last a) where Last x <> Last y = Last (orElse y x)
instance Monoid (Last a) where mempty = Last Nothing
