{-# LANGUAGE NoImplicitPrelude #-}

-- | Combinators.
module Data.Function (const, fix, flip, id, on, ($), (&), (.)) where

import Prelude

infixl 1 &
infixl 0 `on`

(&) :: a -> (a -> b) -> b
x & f = f x

fix :: (a -> a) -> a
fix f = f (fix f)

on :: (b -> b -> c) -> (a -> b) -> a -> a -> c
on combine key x y = combine (key x) (key y)
