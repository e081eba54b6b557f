{-# LANGUAGE NoImplicitPrelude #-}

-- | Lists, Maybe, Either, tuples and functions as monoids, monads and foldables.
module Critpair.Container (Either (..), either, maybe) where

import Critpair.Base
import qualified Critpair.List as List
import Critpair.Order ()

instance Semigroup [a] where
  (<>) = (++)

instance Monoid [a] where
  mempty  = []
  mconcat = List.concat

instance Functor [] where
  fmap = map

instance Applicative [] where
  pure x         = [x]
  (<*>)          = List.ap
  liftA2 f xs ys = List.ap (map f xs) ys
  xs *> ys       = List.concatMap (const ys) xs

instance Monad [] where
  xs >>= f = List.concatMap f xs

instance MonadFail [] where
  fail _ = []

instance Foldable [] where
  foldMap      = List.foldMap
  foldr        = List.foldr
  foldl        = List.foldl
  foldl'       = List.foldl'
  foldr1       = List.foldr1
  foldl1       = List.foldl1
  toList xs    = xs
  null         = List.null
  length       = List.length
  elem         = List.elem
  maximum      = List.maximum
  minimum      = List.minimum
  sum          = List.sum
  product      = List.product
  viaAnd       = List.and
  viaOr        = List.or
  viaAll       = List.all
  viaAny       = List.any
  viaFind      = List.find
  viaConcat    = List.concat
  viaConcatMap = List.concatMap

instance Traversable [] where
  traverse = List.traverse

maybe :: b -> (a -> b) -> Maybe a -> b
maybe z _ Nothing  = z
maybe _ f (Just x) = f x

instance Semigroup a => Semigroup (Maybe a) where
  Nothing <> other   = other
  Just x  <> Nothing = Just x
  Just x  <> Just y  = Just (x <> y)

instance Semigroup a => Monoid (Maybe a) where
  mempty = Nothing

instance Functor Maybe where
  fmap _ Nothing  = Nothing
  fmap f (Just x) = Just (f x)

instance Applicative Maybe where
  pure = Just
  Nothing <*> _ = Nothing
  Just f  <*> m = fmap f m
  Nothing *> _ = Nothing
  Just _  *> m = m

instance Monad Maybe where
  Nothing >>= _ = Nothing
  Just x  >>= f = f x

instance MonadFail Maybe where
  fail _ = Nothing

instance Foldable Maybe where
  foldMap f m = maybe mempty f m
  foldr _ z Nothing  = z
  foldr f z (Just x) = f x z
  foldl _ z Nothing  = z
  foldl f z (Just x) = f z x

instance Traversable Maybe where
  traverse _ Nothing  = pure Nothing
  traverse f (Just x) = fmap Just (f x)

data Either a b = Left a | Right b

either :: (a -> c) -> (b -> c) -> Either a b -> c
either f _ (Left x)  = f x
either _ g (Right y) = g y

instance (Eq a, Eq b) => Eq (Either a b) where
  Left x  == Left y  = x == y
  Right x == Right y = x == y
  _       == _       = False

instance (Ord a, Ord b) => Ord (Either a b) where
  compare (Left x)  (Left y)  = compare x y
  compare (Left _)  (Right _) = LT
  compare (Right _) (Left _)  = GT
  compare (Right x) (Right y) = compare x y
  Left x  < Left y  = x < y
  Left _  < Right _ = True
  Right _ < Left _  = False
  Right x < Right y = x < y
  x <= y = not (y < x)
  x > y  = y < x
  x >= y = not (x < y)

instance Semigroup (Either a b) where
  Left _  <> other = other
  Right y <> _     = Right y

instance Functor (Either e) where
  fmap _ (Left e)  = Left e
  fmap f (Right x) = Right (f x)

instance Applicative (Either e) where
  pure = Right
  Left e  <*> _     = Left e
  Right f <*> other = fmap f other

instance Monad (Either e) where
  Left e  >>= _ = Left e
  Right x >>= f = f x

instance Foldable (Either e) where
  foldMap _ (Left _)  = mempty
  foldMap f (Right x) = f x
  foldr _ z (Left _)  = z
  foldr f z (Right x) = f x z

instance Traversable (Either e) where
  traverse _ (Left e)  = pure (Left e)
  traverse f (Right x) = fmap Right (f x)

instance Semigroup () where
  _ <> _    = ()
  sconcat _ = ()

instance Monoid () where
  mempty    = ()
  mconcat _ = ()

instance (Semigroup a, Semigroup b) => Semigroup (a, b) where
  (a, b) <> (a', b') = (a <> a', b <> b')

instance (Monoid a, Monoid b) => Monoid (a, b) where
  mempty = (mempty, mempty)

instance (Semigroup a, Semigroup b, Semigroup c) => Semigroup (a, b, c) where
  (a, b, c) <> (a', b', c') = (a <> a', b <> b', c <> c')

instance (Monoid a, Monoid b, Monoid c) => Monoid (a, b, c) where
  mempty = (mempty, mempty, mempty)

instance Functor ((,) w) where
  fmap f (w, x) = (w, f x)

instance Monoid w => Applicative ((,) w) where
  pure x = (mempty, x)
  (v, f) <*> (w, x) = (v <> w, f x)

instance Monoid w => Monad ((,) w) where
  (v, x) >>= f = case f x of (w, y) -> (v <> w, y)

instance Foldable ((,) w) where
  foldMap f (_, x) = f x
  foldr f z (_, x) = f x z
  length _ = 1
  null _   = False

instance Traversable ((,) w) where
  traverse f (w, x) = fmap (\y -> (w, y)) (f x)

instance Semigroup b => Semigroup (a -> b) where
  (<>) f g x = f x <> g x

instance Monoid b => Monoid (a -> b) where
  mempty _     = mempty
  mconcat fs x = joinAll fs x

instance Functor ((->) r) where
  fmap = (.)

instance Applicative ((->) r) where
  pure = const
  (<*>) f g r = f r (g r)

instance Monad ((->) r) where
  (>>=) m f r = f (m r) r
