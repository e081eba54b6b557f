{-# LANGUAGE NoImplicitPrelude #-}
{-# LANGUAGE RankNTypes #-}

-- | The names that fusion rules use.
module GHC.Exts (Char, Int, augment, build, inline, lazy, oneShot) where

import Prelude

build :: (forall b. (a -> b -> b) -> b -> b) -> [a]
build producer = producer (:) []

augment :: (forall b. (a -> b -> b) -> b -> b) -> [a] -> [a]
augment producer rest = producer (:) rest

inline :: a -> a
inline x = x

lazy :: a -> a
lazy x = x

oneShot :: (a -> b) -> a -> b
oneShot f x = f x
