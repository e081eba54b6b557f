{-# LANGUAGE BangPatterns #-}
-- | Each function here is too strict.
module Eager where

data Tree a = Leaf | Node (Tree a) a (Tree a)

data Stream a = a :> Stream a

newtype State s a = State (s -> (a, s))

wrap :: a -> Maybe a
wrap x = x `seq` Just x

pair :: Int -> Int -> (Int, Int)
pair !x y = (x, y)

swap :: (a, b) -> (b, a)
swap (x, y) = (y, x)

mapEager :: (a -> b) -> [a] -> [b]
mapEager _ [] = []
mapEager f (x : xs) = (f x :) $! mapEager f xs

takeLate :: Int -> [a] -> [a]
takeLate _ [] = []
takeLate n (x : xs) = if n <= 0 then [] else x : takeLate (n - 1) xs

third :: Bool -> Bool -> Bool -> Bool
third a b c = c `seq` (a || b)

flatten :: Tree a -> [a]
flatten Leaf = []
flatten (Node l x r) = case flatten r of
  [] -> flatten l ++ [x]
  later -> flatten l ++ x : later

doubles :: Stream a -> Stream a
doubles (x :> rest) = x :> (x :> doubles rest)

tick :: State Int Int
tick = State (\n -> if n < 0 then (0, 0) else (n, n + 1))

times :: Int -> Int -> Int
times = (*)

backwards :: [a] -> [a]
backwards = foldl (flip (:)) []

ones :: [a] -> [Int]
ones [] = repeat 1
ones _ = repeat 1
