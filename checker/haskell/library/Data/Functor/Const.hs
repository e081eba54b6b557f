{-# LANGUAGE NoImplicitPrelude #-}

-- | The functor that holds no element.
module Data.Functor.Const (Const (..)) where

import Critpair.Base
import Prelude ()

newtype Const a b = Const { getConst :: a } deriving (Eq, Ord)

instance Functor (Const m) where
  fmap _ (Const m) = Const m

instance Monoid m => Applicative (Const m) where
  pure _ = Const mempty
  (<*>)  = retype1 getConst (retype1 getConst Const) mappend
  liftA2 _ (Const m) (Const n) = Const (mappend m n)

instance Foldable (Const m) where
  foldMap _ _ = mempty

instance Traversable (Const m) where
  traverse _ (Const m) = pure (Const m)
