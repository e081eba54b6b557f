{-# LANGUAGE NoImplicitPrelude #-}

-- | The functor without an effect.
module Data.Functor.Identity (Identity (..)) where

import Critpair.Base
import Prelude ()

newtype Identity a = Identity { runIdentity :: a } deriving (Eq, Ord, Bounded)

instance Functor Identity where
  fmap f (Identity x) = Identity (f x)

instance Applicative Identity where
  pure = Identity
  Identity f <*> Identity x = Identity (f x)

instance Monad Identity where
  Identity x >>= f = f x

instance Foldable Identity where
  foldMap f (Identity x)  = f x
  foldr f z (Identity x)  = f x z
  foldr' f z (Identity x) = f x z
  foldl f z (Identity x)  = f z x
  foldl' f z (Identity x) = f z x
  maximum = runIdentity
  minimum = runIdentity
  sum     = runIdentity
  product = runIdentity

instance Traversable Identity where
  traverse f (Identity x) = fmap Identity (f x)
