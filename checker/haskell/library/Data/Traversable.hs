{-# LANGUAGE NoImplicitPrelude #-}

-- | Structures that can be walked with an effect.
module Data.Traversable
  ( Traversable (..), fmapDefault, foldMapDefault, for, forM, mapAccumL, mapAccumR
  ) where

import Critpair.Base
import Data.Functor.Const
import Data.Functor.Identity

for :: (Traversable t, Applicative f) => t a -> (a -> f b) -> f (t b)
for t f = traverse f t

forM :: (Traversable t, Monad m) => t a -> (a -> m b) -> m (t b)
forM t f = mapM f t

fmapDefault :: Traversable t => (a -> b) -> t a -> t b
fmapDefault = retype1 (retype Identity) (retype runIdentity) traverse

foldMapDefault :: (Traversable t, Monoid m) => (a -> m) -> t a -> m
foldMapDefault = retype1 (retype Const) (retype getConst) traverse

mapAccumL :: Traversable t => (s -> a -> (s, b)) -> s -> t a -> (s, t b)
mapAccumL f start t = runForwards (traverse (\x -> Forwards (\s -> f s x)) t) start

mapAccumR :: Traversable t => (s -> a -> (s, b)) -> s -> t a -> (s, t b)
mapAccumR f start t = runBackwards (traverse (\x -> Backwards (\s -> f s x)) t) start

-- | Passes a state from left to right, lazily.
newtype Forwards s a = Forwards { runForwards :: s -> (s, a) }

instance Functor (Forwards s) where
  fmap f m = Forwards (\s -> onResult f (runForwards m s))

instance Applicative (Forwards s) where
  pure x  = Forwards (\s -> (s, x))
  m <*> n = Forwards (\s -> andThen (\f x -> f x) (runForwards m s) (runForwards n))

-- | Passes a state from right to left, lazily.
newtype Backwards s a = Backwards { runBackwards :: s -> (s, a) }

instance Functor (Backwards s) where
  fmap f m = Backwards (\s -> onResult f (runBackwards m s))

instance Applicative (Backwards s) where
  pure x  = Backwards (\s -> (s, x))
  m <*> n = Backwards (\s -> andThen (\x f -> f x) (runBackwards n s) (runBackwards m))

onResult :: (a -> b) -> (s, a) -> (s, b)
onResult f pair = (fst pair, f (snd pair))

andThen :: (a -> b -> c) -> (s, a) -> (s -> (s, b)) -> (s, c)
andThen combine earlier later = onResult (combine (snd earlier)) (later (fst earlier))
