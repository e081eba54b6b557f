{-# LANGUAGE NoImplicitPrelude #-}

-- | The instances of non-empty lists.
module Critpair.NonEmpty () where

import Critpair.Base
import Critpair.Order
import Prelude ()

first :: NonEmpty a -> a
first (x :| _) = x

others :: NonEmpty a -> [a]
others (_ :| xs) = xs

instance Eq a => Eq (NonEmpty a) where
  (x :| xs) == (y :| ys) = x == y && xs == ys

instance Ord a => Ord (NonEmpty a) where
  compare (x :| xs) (y :| ys) = compare x y <> compare xs ys
  (x :| xs) < (y :| ys) = lessThen (compare x y) (xs < ys)
  x <= y = not (y < x)
  x > y  = y < x
  x >= y = not (x < y)

instance Semigroup (NonEmpty a) where
  (x :| xs) <> ys = x :| (xs ++ toList ys)

instance Functor NonEmpty where
  fmap f xs = f (first xs) :| map f (others xs)

instance Applicative NonEmpty where
  pure x    = x :| []
  fs <*> xs = fs >>= \f -> fmap f xs

instance Monad NonEmpty where
  xs >>= f = first start :| (others start ++ (others xs >>= toList . f))
    where start = f (first xs)

instance Foldable NonEmpty where
  toList xs           = first xs : others xs
  foldMap f xs        = foldMap f (toList xs)
  foldr f z xs        = foldr f z (toList xs)
  foldl f z (x :| xs) = foldl f (f z x) xs
  foldl1 f (x :| xs)  = foldl f x xs
  foldr1 f (x :| xs)  = foldr1 f (x : xs)

instance Traversable NonEmpty where
  traverse f xs = liftA2 (:|) (f (first xs)) (traverse f (others xs))
