{-# LANGUAGE NoImplicitPrelude #-}

-- | Monads.
module Control.Monad
  ( Functor (..), Monad (..), MonadFail (..), MonadPlus (..), ap, filterM, foldM, foldM_, forM
  , forM_, forever, guard, join, liftM, liftM2, liftM3, mapAndUnzipM, mapM, mapM_, mfilter, msum
  , replicateM, replicateM_, sequence, sequence_, unless, void, when, zipWithM, zipWithM_
  , (<$!>), (<=<), (=<<), (>=>)
  ) where

import Critpair.Alternative
import Critpair.Base (liftA2)
import Data.Foldable
import Data.Functor
import Data.Traversable
import Prelude

infixl 4 <$!>
infixr 1 <=<, >=>

join :: Monad m => m (m a) -> m a
join m = m >>= id

(>=>) :: Monad m => (a -> m b) -> (b -> m c) -> a -> m c
(>=>) f g x = f x >>= g

(<=<) :: Monad m => (b -> m c) -> (a -> m b) -> a -> m c
(<=<) g f x = f x >>= g

(<$!>) :: Monad m => (a -> b) -> m a -> m b
f <$!> m = m >>= \x -> return $! f x

liftM :: Monad m => (a -> r) -> m a -> m r
liftM f a = a >>= \x -> return (f x)

liftM2 :: Monad m => (a -> b -> r) -> m a -> m b -> m r
liftM2 f a b = a >>= \x -> liftM (f x) b

liftM3 :: Monad m => (a -> b -> c -> r) -> m a -> m b -> m c -> m r
liftM3 f a b c = a >>= \x -> liftM2 (f x) b c

ap :: Monad m => m (a -> b) -> m a -> m b
ap m a = m >>= \f -> liftM f a

when :: Applicative f => Bool -> f () -> f ()
when False _ = pure ()
when True  m = m

unless :: Applicative f => Bool -> f () -> f ()
unless False m = m
unless True  _ = pure ()

guard :: Alternative f => Bool -> f ()
guard False = empty
guard True  = pure ()

mfilter :: MonadPlus m => (a -> Bool) -> m a -> m a
mfilter p m = m >>= keep
  where
    keep x
      | p x       = return x
      | otherwise = mzero

forever :: Applicative f => f a -> f b
forever m = m *> forever m

filterM :: Applicative m => (a -> m Bool) -> [a] -> m [a]
filterM _ []       = pure []
filterM p (x : xs) = liftA2 (consIf x) (p x) (filterM p xs)

consIf :: a -> Bool -> [a] -> [a]
consIf _ False xs = xs
consIf x True  xs = x : xs

foldM :: (Foldable t, Monad m) => (b -> a -> m b) -> b -> t a -> m b
foldM = foldlM

foldM_ :: (Foldable t, Monad m) => (b -> a -> m b) -> b -> t a -> m ()
foldM_ f z t = foldlM f z t >> return ()

replicateM :: Applicative m => Int -> m a -> m [a]
replicateM n m
  | n <= 0    = pure []
  | otherwise = liftA2 (:) m (replicateM (n - 1) m)

replicateM_ :: Applicative m => Int -> m a -> m ()
replicateM_ n m
  | n <= 0    = pure ()
  | otherwise = m *> replicateM_ (n - 1) m

zipWithM :: Applicative m => (a -> b -> m c) -> [a] -> [b] -> m [c]
zipWithM f xs ys = sequenceA (zipWith f xs ys)

zipWithM_ :: Applicative m => (a -> b -> m c) -> [a] -> [b] -> m ()
zipWithM_ f xs ys = sequenceA_ (zipWith f xs ys)

mapAndUnzipM :: Applicative m => (a -> m (b, c)) -> [a] -> m ([b], [c])
mapAndUnzipM f xs = fmap unzip (traverse f xs)
