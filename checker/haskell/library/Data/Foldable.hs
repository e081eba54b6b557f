{-# LANGUAGE NoImplicitPrelude #-}

-- | Structures that can be summed up.
module Data.Foldable
  ( Foldable
      ( elem, fold, foldMap, foldMap', foldl, foldl', foldl1, foldr, foldr', foldr1, length
      , maximum, minimum, null, product, sum, toList
      )
  , all, and, any, asum, concat, concatMap, find, foldlM, foldrM, forM_, for_, mapM_, maximumBy
  , minimumBy, msum, notElem, or, sequenceA_, sequence_, traverse_
  ) where

import Critpair.Alternative
import Critpair.Base
import Prelude

find :: Foldable t => (a -> Bool) -> t a -> Maybe a
find = viaFind

maximumBy :: Foldable t => (a -> a -> Ordering) -> t a -> a
maximumBy order t = fromJust (foldl' (challenge (\x y -> isGreater (order x y))) Nothing t)

minimumBy :: Foldable t => (a -> a -> Ordering) -> t a -> a
minimumBy order t = fromJust (foldl' (challenge (\x y -> not (isGreater (order x y)))) Nothing t)

-- | The better of the best so far and a new element, evaluated.
challenge :: (a -> a -> Bool) -> Maybe a -> a -> Maybe a
challenge _ Nothing new = Just $! new
challenge stays (Just best) new
  | stays best new = Just $! best
  | otherwise      = Just $! new

foldlM :: (Foldable t, Monad m) => (b -> a -> m b) -> b -> t a -> m b
foldlM f z t = foldr (\x next y -> f y x >>= next) return t z

foldrM :: (Foldable t, Monad m) => (a -> b -> m b) -> b -> t a -> m b
foldrM f z t = foldl (\next x y -> f x y >>= next) return t z

traverse_ :: (Foldable t, Applicative f) => (a -> f b) -> t a -> f ()
traverse_ f = foldr (\x rest -> f x *> rest) (pure ())

for_ :: (Foldable t, Applicative f) => t a -> (a -> f b) -> f ()
for_ t f = traverse_ f t

forM_ :: (Foldable t, Monad m) => t a -> (a -> m b) -> m ()
forM_ t f = mapM_ f t

sequenceA_ :: (Foldable t, Applicative f) => t (f a) -> f ()
sequenceA_ = foldr (\m rest -> m *> rest) (pure ())

asum :: (Foldable t, Alternative f) => t (f a) -> f a
asum = foldr (<|>) empty

msum :: (Foldable t, MonadPlus m) => t (m a) -> m a
msum = asum
