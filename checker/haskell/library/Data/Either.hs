{-# LANGUAGE NoImplicitPrelude #-}

-- | Sums.
module Data.Either
  ( Either (..), either, fromLeft, fromRight, isLeft, isRight, lefts, partitionEithers, rights
  ) where

import Critpair.List (consFirst, consSecond)
import Prelude

isLeft :: Either a b -> Bool
isLeft (Left _)  = True
isLeft (Right _) = False

isRight :: Either a b -> Bool
isRight (Left _)  = False
isRight (Right _) = True

fromLeft :: a -> Either a b -> a
fromLeft _ (Left x)  = x
fromLeft z (Right _) = z

fromRight :: b -> Either a b -> b
fromRight z (Left _)  = z
fromRight _ (Right y) = y

lefts :: [Either a b] -> [a]
lefts []             = []
lefts (Left x : es)  = x : lefts es
lefts (Right _ : es) = lefts es

rights :: [Either a b] -> [b]
rights []             = []
rights (Left _ : es)  = rights es
rights (Right y : es) = y : rights es

partitionEithers :: [Either a b] -> ([a], [b])
partitionEithers []             = ([], [])
partitionEithers (Left x : es)  = consFirst x (partitionEithers es)
partitionEithers (Right y : es) = consSecond y (partitionEithers es)
