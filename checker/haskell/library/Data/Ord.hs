{-# LANGUAGE NoImplicitPrelude #-}

-- | Orders.
module Data.Ord (Down (..), Ord (..), Ordering (..), comparing) where

import Prelude

comparing :: Ord a => (b -> a) -> b -> b -> Ordering
comparing key x y = compare (key x) (key y)

newtype Down a = Down { getDown :: a } deriving (Eq)

instance Ord a => Ord (Down a) where
  compare (Down x) (Down y) = compare y x
