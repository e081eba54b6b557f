{-# LANGUAGE NoImplicitPrelude #-}

-- | The functor without an effect.
module Data.Functor.Identity (Identity (..)) where

import Critpair.Base
import Prelude ()

newtype Identity a = Identity { runIdentity :: a } deriving (Eq, Ord, Bounded)

-- | In base most methods are coercions of their first argument, so they are strict in it.
unwrapped :: (a -> b) -> Identity a -> b
unwrapped = retype1 runIdentity id

instance Functor Identity where
  fmap f = unwrapped (retype Identity f)

instance Applicative Identity where
  pure     = Identity
  (<*>)    = fmap . runIdentity
  liftA2 f = unwrapped (retype fmap f)

instance Monad Identity where
  Identity x >>= f = f x

instance Foldable Identity where
  foldMap                 = unwrapped
  foldr f z (Identity x)  = f x z
  foldr' f z (Identity x) = f x z
  foldl f                 = retype unwrapped f
  foldl' f                = retype unwrapped f
  elem                    = retype unwrapped (==)
  maximum = runIdentity
  minimum = runIdentity
  sum     = runIdentity
  product = runIdentity

instance Traversable Identity where
  traverse f (Identity x) = fmap Identity (f x)
