{-# LANGUAGE NoImplicitPrelude #-}

-- | Applicative functors.
module Control.Applicative
  ( Alternative (..), Applicative (..), Const (..), ZipList (..), liftA, liftA3, optional, (<$)
  , (<$>), (<**>)
  ) where

import Critpair.Alternative
import Critpair.Base
import Data.Functor.Const
import Prelude

infixl 4 <**>

(<**>) :: Applicative f => f a -> f (a -> b) -> f b
(<**>) = liftA2 (\x f -> f x)

liftA :: Applicative f => (a -> b) -> f a -> f b
liftA f a = pure f <*> a

liftA3 :: Applicative f => (a -> b -> c -> d) -> f a -> f b -> f c -> f d
liftA3 f a b c = liftA2 f a b <*> c

optional :: Alternative f => f a -> f (Maybe a)
optional a = fmap Just a <|> pure Nothing

newtype ZipList a = ZipList { getZipList :: [a] } deriving (Eq, Ord)

instance Functor ZipList where
  fmap f (ZipList xs) = ZipList (map f xs)

instance Applicative ZipList where
  pure x = ZipList (repeat x)
  liftA2 f (ZipList xs) (ZipList ys) = ZipList (zipWith f xs ys)
