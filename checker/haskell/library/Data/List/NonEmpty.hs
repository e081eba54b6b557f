{-# LANGUAGE NoImplicitPrelude #-}

-- | Lists with at least one element. Most functions do not evaluate their argument's constructor
-- before they need to.
module Data.List.NonEmpty
  ( NonEmpty (..), break, cons, drop, dropWhile, filter, fromList, group, groupBy, head, init
  , inits, insert, iterate, last, length, map, nonEmpty, nub, nubBy, partition, repeat, reverse
  , scanl, scanr, singleton, sort, sortBy, span, splitAt, tail, tails, take, takeWhile, toList
  , uncons, zip, zipWith, (!!), (<|)
  ) where

import Critpair.Base (NonEmpty (..))
import Critpair.NonEmpty ()
import qualified Data.Foldable as Foldable
import qualified Data.List as List
import Prelude (Bool, Eq (..), Foldable, Int, Maybe (..), Ord (..), Ordering)
import qualified Prelude

infixl 9 !!
infixr 5 <|

nonEmpty :: [a] -> Maybe (NonEmpty a)
nonEmpty []       = Nothing
nonEmpty (x : xs) = Just (x :| xs)

fromList :: [a] -> NonEmpty a
fromList []       = Prelude.undefined
fromList (x : xs) = x :| xs

toList :: NonEmpty a -> [a]
toList xs = head xs : tail xs

singleton :: a -> NonEmpty a
singleton x = x :| []

(<|) :: a -> NonEmpty a -> NonEmpty a
x <| xs = x :| toList xs

cons :: a -> NonEmpty a -> NonEmpty a
cons = (<|)

uncons :: NonEmpty a -> (a, Maybe (NonEmpty a))
uncons xs = (head xs, nonEmpty (tail xs))

head :: NonEmpty a -> a
head (x :| _) = x

tail :: NonEmpty a -> [a]
tail (_ :| xs) = xs

last :: NonEmpty a -> a
last xs = List.last (toList xs)

init :: NonEmpty a -> [a]
init xs = List.init (toList xs)

length :: NonEmpty a -> Int
length xs = List.length (toList xs)

(!!) :: NonEmpty a -> Int -> a
xs !! n = toList xs List.!! n

map :: (a -> b) -> NonEmpty a -> NonEmpty b
map f xs = f (head xs) :| List.map f (tail xs)

reverse :: NonEmpty a -> NonEmpty a
reverse xs = fromList (List.reverse (toList xs))

sort :: Ord a => NonEmpty a -> NonEmpty a
sort xs = sortBy compare xs

sortBy :: (a -> a -> Ordering) -> NonEmpty a -> NonEmpty a
sortBy order xs = fromList (List.sortBy order (toList xs))

insert :: (Foldable f, Ord a) => a -> f a -> NonEmpty a
insert x t = fromList (List.insert x (Foldable.toList t))

inits :: Foldable f => f a -> NonEmpty [a]
inits t = fromList (List.inits (Foldable.toList t))

tails :: Foldable f => f a -> NonEmpty [a]
tails t = fromList (List.tails (Foldable.toList t))

scanl :: Foldable f => (b -> a -> b) -> b -> f a -> NonEmpty b
scanl f z t = fromList (List.scanl f z (Foldable.toList t))

scanr :: Foldable f => (a -> b -> b) -> b -> f a -> NonEmpty b
scanr f z t = fromList (List.scanr f z (Foldable.toList t))

iterate :: (a -> a) -> a -> NonEmpty a
iterate f x = x :| List.iterate f (f x)

repeat :: a -> NonEmpty a
repeat x = x :| List.repeat x

take :: Int -> NonEmpty a -> [a]
take n xs = List.take n (toList xs)

drop :: Int -> NonEmpty a -> [a]
drop n xs = List.drop n (toList xs)

splitAt :: Int -> NonEmpty a -> ([a], [a])
splitAt n xs = List.splitAt n (toList xs)

takeWhile :: (a -> Bool) -> NonEmpty a -> [a]
takeWhile p xs = List.takeWhile p (toList xs)

dropWhile :: (a -> Bool) -> NonEmpty a -> [a]
dropWhile p xs = List.dropWhile p (toList xs)

span :: (a -> Bool) -> NonEmpty a -> ([a], [a])
span p xs = List.span p (toList xs)

break :: (a -> Bool) -> NonEmpty a -> ([a], [a])
break p xs = List.break p (toList xs)

filter :: (a -> Bool) -> NonEmpty a -> [a]
filter p xs = List.filter p (toList xs)

partition :: (a -> Bool) -> NonEmpty a -> ([a], [a])
partition p xs = List.partition p (toList xs)

group :: (Foldable f, Eq a) => f a -> [NonEmpty a]
group t = groupBy (==) t

groupBy :: Foldable f => (a -> a -> Bool) -> f a -> [NonEmpty a]
groupBy same t = List.map fromList (List.groupBy same (Foldable.toList t))

nub :: Eq a => NonEmpty a -> NonEmpty a
nub xs = nubBy (==) xs

nubBy :: (a -> a -> Bool) -> NonEmpty a -> NonEmpty a
nubBy same (x :| xs) = x :| List.nubBy same (List.filter (\y -> Prelude.not (same x y)) xs)

zip :: NonEmpty a -> NonEmpty b -> NonEmpty (a, b)
zip xs ys = zipWith (,) xs ys

zipWith :: (a -> b -> c) -> NonEmpty a -> NonEmpty b -> NonEmpty c
zipWith f xs ys = f (head xs) (head ys) :| List.zipWith f (tail xs) (tail ys)
