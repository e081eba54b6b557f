{-# LANGUAGE NoImplicitPrelude #-}

-- | The Prelude's functions on lists. Those that it has for any Foldable are at lists here.
module Critpair.List where

import Critpair.Base hiding (Foldable (..), Traversable (..))

infixl 9 !!
infix  4 `elem`

head :: [a] -> a
head []      = undefined
head (x : _) = x

tail :: [a] -> [a]
tail []       = undefined
tail (_ : xs) = xs

last :: [a] -> a
last []       = undefined
last [x]      = x
last (_ : xs) = last xs

init :: [a] -> [a]
init []       = undefined
init [_]      = []
init (x : xs) = x : init xs

null :: [a] -> Bool
null []      = True
null (_ : _) = False

length :: [a] -> Int
length []       = 0
length (_ : xs) = 1 + length xs

(!!) :: [a] -> Int -> a
[] !! _ = undefined
(x : xs) !! n
  | n == 0    = x
  | n <= 0    = undefined
  | otherwise = xs !! (n - 1)

reverse :: [a] -> [a]
reverse xs = reverseOnto xs []

reverseOnto :: [a] -> [a] -> [a]
reverseOnto []       done = done
reverseOnto (x : xs) done = reverseOnto xs (x : done)

filter :: (a -> Bool) -> [a] -> [a]
filter _ [] = []
filter p (x : xs)
  | p x       = x : filter p xs
  | otherwise = filter p xs

-- Folds

foldr :: (a -> b -> b) -> b -> [a] -> b
foldr _ z []       = z
foldr f z (x : xs) = f x (foldr f z xs)

foldl :: (b -> a -> b) -> b -> [a] -> b
foldl _ z []       = z
foldl f z (x : xs) = foldl f (f z x) xs

foldl' :: (b -> a -> b) -> b -> [a] -> b
foldl' _ z []       = z
foldl' f z (x : xs) = z `seq` foldl' f (f z x) xs

foldr1 :: (a -> a -> a) -> [a] -> a
foldr1 _ []       = undefined
foldr1 _ [x]      = x
foldr1 f (x : xs) = f x (foldr1 f xs)

foldl1 :: (a -> a -> a) -> [a] -> a
foldl1 _ []       = undefined
foldl1 f (x : xs) = foldl f x xs

foldMap :: Monoid m => (a -> m) -> [a] -> m
foldMap _ []       = mempty
foldMap f (x : xs) = mappend (f x) (foldMap f xs)

sum :: Num a => [a] -> a
sum xs = foldl (+) 0 xs

product :: Num a => [a] -> a
product xs = foldl (*) 1 xs

maximum :: Ord a => [a] -> a
maximum xs = foldl1 max xs

minimum :: Ord a => [a] -> a
minimum xs = foldl1 min xs

concat :: [[a]] -> [a]
concat []         = []
concat (xs : xss) = xs ++ concat xss

concatMap :: (a -> [b]) -> [a] -> [b]
concatMap _ []       = []
concatMap f (x : xs) = f x ++ concatMap f xs

and :: [Bool] -> Bool
and []       = True
and (b : bs) = b && and bs

or :: [Bool] -> Bool
or []       = False
or (b : bs) = b || or bs

all :: (a -> Bool) -> [a] -> Bool
all _ []       = True
all p (x : xs) = p x && all p xs

any :: (a -> Bool) -> [a] -> Bool
any _ []       = False
any p (x : xs) = p x || any p xs

elem :: Eq a => a -> [a] -> Bool
elem _ []       = False
elem x (y : ys) = x == y || elem x ys

find :: (a -> Bool) -> [a] -> Maybe a
find _ [] = Nothing
find p (x : xs)
  | p x       = Just x
  | otherwise = find p xs

lookup :: Eq a => a -> [(a, b)] -> Maybe b
lookup _ [] = Nothing
lookup wanted ((key, value) : rest)
  | wanted == key = Just value
  | otherwise     = lookup wanted rest

-- Scans and unfolds

scanl :: (b -> a -> b) -> b -> [a] -> [b]
scanl f z xs = z : scanlAfter f z xs

scanlAfter :: (b -> a -> b) -> b -> [a] -> [b]
scanlAfter _ _ []       = []
scanlAfter f z (x : xs) = scanl f (f z x) xs

scanl1 :: (a -> a -> a) -> [a] -> [a]
scanl1 _ []       = []
scanl1 f (x : xs) = scanl f x xs

scanr :: (a -> b -> b) -> b -> [a] -> [b]
scanr _ z []       = [z]
scanr f z (x : xs) = extend f x (scanr f z xs)

scanr1 :: (a -> a -> a) -> [a] -> [a]
scanr1 _ []       = []
scanr1 _ [x]      = [x]
scanr1 f (x : xs) = extend f x (scanr1 f xs)

extend :: (a -> b -> b) -> a -> [b] -> [b]
extend f x later = f x (head later) : later

iterate :: (a -> a) -> a -> [a]
iterate f x = x : iterate f (f x)

repeat :: a -> [a]
repeat x = x : repeat x

replicate :: Int -> a -> [a]
replicate n x
  | n <= 0    = []
  | otherwise = x : replicate (n - 1) x

cycle :: [a] -> [a]
cycle []       = undefined
cycle (x : xs) = x : (xs ++ cycle (x : xs))

-- Parts

take :: Int -> [a] -> [a]
take n _ | n <= 0 = []
take _ []         = []
take n (x : xs)   = x : take (n - 1) xs

drop :: Int -> [a] -> [a]
drop n xs | n <= 0 = xs
drop _ []          = []
drop n (_ : xs)    = drop (n - 1) xs

splitAt :: Int -> [a] -> ([a], [a])
splitAt n xs | n <= 0 = ([], xs)
splitAt _ []          = ([], [])
splitAt n (x : xs)    = consFirst x (splitAt (n - 1) xs)

takeWhile :: (a -> Bool) -> [a] -> [a]
takeWhile _ [] = []
takeWhile p (x : xs)
  | p x       = x : takeWhile p xs
  | otherwise = []

dropWhile :: (a -> Bool) -> [a] -> [a]
dropWhile _ [] = []
dropWhile p (x : xs)
  | p x       = dropWhile p xs
  | otherwise = x : xs

span :: (a -> Bool) -> [a] -> ([a], [a])
span _ [] = ([], [])
span p (x : xs)
  | p x       = consFirst x (span p xs)
  | otherwise = ([], x : xs)

break :: (a -> Bool) -> [a] -> ([a], [a])
break _ [] = ([], [])
break p (x : xs)
  | p x       = ([], x : xs)
  | otherwise = consFirst x (break p xs)

consFirst :: a -> ([a], b) -> ([a], b)
consFirst x pair = (x : fst pair, snd pair)

consSecond :: b -> (a, [b]) -> (a, [b])
consSecond y pair = (fst pair, y : snd pair)

-- Zips

zip :: [a] -> [b] -> [(a, b)]
zip (x : xs) (y : ys) = (x, y) : zip xs ys
zip _        _        = []

zip3 :: [a] -> [b] -> [c] -> [(a, b, c)]
zip3 (x : xs) (y : ys) (z : zs) = (x, y, z) : zip3 xs ys zs
zip3 _        _        _        = []

zipWith :: (a -> b -> c) -> [a] -> [b] -> [c]
zipWith f (x : xs) (y : ys) = f x y : zipWith f xs ys
zipWith _ _        _        = []

zipWith3 :: (a -> b -> c -> d) -> [a] -> [b] -> [c] -> [d]
zipWith3 f (x : xs) (y : ys) (z : zs) = f x y z : zipWith3 f xs ys zs
zipWith3 _ _        _        _        = []

unzip :: [(a, b)] -> ([a], [b])
unzip []              = ([], [])
unzip ((x, y) : rest) = consBoth x y (unzip rest)

consBoth :: a -> b -> ([a], [b]) -> ([a], [b])
consBoth x y pair = (x : fst pair, y : snd pair)

unzip3 :: [(a, b, c)] -> ([a], [b], [c])
unzip3 []                 = ([], [], [])
unzip3 ((x, y, z) : rest) = (x : xs, y : ys, z : zs)
  where (xs, ys, zs) = unzip3 rest

-- Effects

ap :: [a -> b] -> [a] -> [b]
ap []       _  = []
ap (f : fs) xs = map f xs ++ ap fs xs

traverse :: Applicative f => (a -> f b) -> [a] -> f [b]
traverse _ []       = pure []
traverse f (x : xs) = liftA2 (:) (f x) (traverse f xs)
