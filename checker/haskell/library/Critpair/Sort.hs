{-# LANGUAGE NoImplicitPrelude #-}

-- | A natural merge sort. It makes base's comparisons in base's order, because on partial
-- elements that order decides how much of the result is defined.
module Critpair.Sort (sortBy) where

import Critpair.Base
import Critpair.List (reverseOnto)

sortBy :: (a -> a -> Ordering) -> [a] -> [a]
sortBy order xs = mergeRuns order (runs order xs)

-- | Cuts a list into sorted pieces. There is at least one, and the last may be empty.
runs :: (a -> a -> Ordering) -> [a] -> [[a]]
runs order (x : y : rest)
  | isGreater (order x y) = falling order y [x] rest
  | otherwise             = rising order y [x] rest
runs _ short = [short]

falling :: (a -> a -> Ordering) -> a -> [a] -> [a] -> [[a]]
falling order x seen (y : rest)
  | isGreater (order x y) = falling order y (x : seen) rest
falling order x seen rest = (x : seen) : runs order rest

rising :: (a -> a -> Ordering) -> a -> [a] -> [a] -> [[a]]
rising order x seen (y : rest)
  | not (isGreater (order x y)) = rising order y (x : seen) rest
rising order x seen rest = reverseOnto seen [x] : runs order rest

mergeRuns :: (a -> a -> Ordering) -> [[a]] -> [a]
mergeRuns _     [run]  = run
mergeRuns order pieces = mergeRuns order (mergeNeighbours order pieces)

mergeNeighbours :: (a -> a -> Ordering) -> [[a]] -> [[a]]
mergeNeighbours order (xs : ys : rest) = (: mergeNeighbours order rest) $! merge order xs ys
mergeNeighbours _     short            = short

merge :: (a -> a -> Ordering) -> [a] -> [a] -> [a]
merge _ []       ys = ys
merge _ (x : xs) [] = x : xs
merge order (x : xs) (y : ys)
  | isGreater (order x y) = y : merge order (x : xs) ys
  | otherwise             = x : merge order xs (y : ys)
