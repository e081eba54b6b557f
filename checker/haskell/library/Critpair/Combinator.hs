{-# LANGUAGE NoImplicitPrelude #-}

-- | The Prelude's functions that are neither methods nor about one type.
module Critpair.Combinator where

import Critpair.Base

infix  4 `notElem`
infixl 4 <$>
infixr 1 =<<

errorWithoutStackTrace :: [Char] -> a
errorWithoutStackTrace _ = undefined

asTypeOf :: a -> a -> a
asTypeOf x _ = x

curry :: ((a, b) -> c) -> a -> b -> c
curry f x y = f (x, y)

uncurry :: (a -> b -> c) -> (a, b) -> c
uncurry f pair = f (fst pair) (snd pair)

until :: (a -> Bool) -> (a -> a) -> a -> a
until done f x
  | done x    = x
  | otherwise = until done f (f x)

(<$>) :: Functor f => (a -> b) -> f a -> f b
(<$>) = fmap

(=<<) :: Monad m => (a -> m b) -> m a -> m b
f =<< m = m >>= f

and :: Foldable t => t Bool -> Bool
and = viaAnd

or :: Foldable t => t Bool -> Bool
or = viaOr

all :: Foldable t => (a -> Bool) -> t a -> Bool
all = viaAll

any :: Foldable t => (a -> Bool) -> t a -> Bool
any = viaAny

concat :: Foldable t => t [a] -> [a]
concat = viaConcat

concatMap :: Foldable t => (a -> [b]) -> t a -> [b]
concatMap = viaConcatMap

notElem :: (Foldable t, Eq a) => a -> t a -> Bool
notElem x t = not (elem x t)

mapM_ :: (Foldable t, Monad m) => (a -> m b) -> t a -> m ()
mapM_ f = foldr (\x rest -> f x >> rest) (return ())

sequence_ :: (Foldable t, Monad m) => t (m a) -> m ()
sequence_ = foldr (\m rest -> m >> rest) (return ())
