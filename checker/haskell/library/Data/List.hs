{-# LANGUAGE NoImplicitPrelude #-}

-- | Lists. The zips of more than four are left out.
module Data.List
  ( (!!), (++), (\\), all, and, any, break, concat, concatMap, cycle, delete, deleteBy
  , deleteFirstsBy, drop, dropWhile, dropWhileEnd, elem, elemIndex, elemIndices, filter, find
  , findIndex, findIndices, foldl, foldl', foldl1, foldl1', foldr, foldr1, genericDrop, genericIndex
  , genericLength, genericReplicate, genericSplitAt, genericTake, group, groupBy, head, init, inits
  , insert, insertBy, intercalate, intersect, intersectBy, intersperse, isInfixOf, isPrefixOf
  , isSubsequenceOf, isSuffixOf, iterate, iterate', last, length, lines, lookup, map, mapAccumL
  , mapAccumR, maximum, maximumBy, minimum, minimumBy, notElem, nub, nubBy, null, or, partition
  , permutations, product, repeat, replicate, reverse, scanl, scanl', scanl1, scanr, scanr1
  , singleton, sort, sortBy, sortOn, span, splitAt, stripPrefix, subsequences, sum, tail, tails
  , take, takeWhile, transpose, uncons, unfoldr, union, unionBy, unlines, unwords, unzip, unzip3
  , unzip4, words, zip, zip3, zip4, zipWith, zipWith3, zipWith4
  ) where

import Critpair.Base (isGreater)
import Critpair.List (consFirst, consSecond)
import Critpair.Sort
import Data.Foldable
import Data.Traversable
import Prelude

infix 5 \\

singleton :: a -> [a]
singleton x = [x]

uncons :: [a] -> Maybe (a, [a])
uncons []       = Nothing
uncons (x : xs) = Just (x, xs)

unfoldr :: (b -> Maybe (a, b)) -> b -> [a]
unfoldr step seed = case step seed of
  Nothing        -> []
  Just (x, next) -> x : unfoldr step next

foldl1' :: (a -> a -> a) -> [a] -> a
foldl1' _ []       = undefined
foldl1' f (x : xs) = foldl' f x xs

scanl' :: (b -> a -> b) -> b -> [a] -> [b]
scanl' f z xs = z `seq` (z : scanlAfter' f z xs)

scanlAfter' :: (b -> a -> b) -> b -> [a] -> [b]
scanlAfter' _ _ []       = []
scanlAfter' f z (x : xs) = scanl' f (f z x) xs

iterate' :: (a -> a) -> a -> [a]
iterate' f x = (\next -> x : iterate' f next) $! f x

intersperse :: a -> [a] -> [a]
intersperse _   []       = []
intersperse gap (x : xs) = x : beforeEach gap xs

beforeEach :: a -> [a] -> [a]
beforeEach _   []       = []
beforeEach gap (x : xs) = gap : x : beforeEach gap xs

intercalate :: [a] -> [[a]] -> [a]
intercalate gap xss = concat (intersperse gap xss)

transpose :: [[a]] -> [[a]]
transpose []                = []
transpose ([] : rows)       = transpose rows
transpose ((x : xs) : rows) = (x : firstColumn rows) : transpose (xs : otherColumns rows)

firstColumn :: [[a]] -> [a]
firstColumn []               = []
firstColumn ([] : rows)      = firstColumn rows
firstColumn ((x : _) : rows) = x : firstColumn rows

otherColumns :: [[a]] -> [[a]]
otherColumns []                = []
otherColumns ([] : rows)       = otherColumns rows
otherColumns ((_ : xs) : rows) = xs : otherColumns rows

subsequences :: [a] -> [[a]]
subsequences xs = [] : selections xs

selections :: [a] -> [[a]]
selections []       = []
selections (x : xs) = [x] : withoutAndWith x (selections xs)

withoutAndWith :: a -> [[a]] -> [[a]]
withoutAndWith _ []         = []
withoutAndWith x (xs : xss) = xs : (x : xs) : withoutAndWith x xss

-- | Permutes ever longer prefixes, so that it works on infinite lists.
permutations :: [a] -> [[a]]
permutations xs = xs : movingNext [] xs

movingNext :: [a] -> [a] -> [[a]]
movingNext _    []       = []
movingNext seen (x : xs) = concatMap (placings x xs) (permutations seen) ++ movingNext (x : seen) xs

-- | Puts an element before each element of a prefix in turn.
placings :: a -> [a] -> [a] -> [[a]]
placings _ _      []       = []
placings x suffix (y : ys) = (x : y : (ys ++ suffix)) : map (y :) (placings x suffix ys)

-- Parts

inits :: [a] -> [[a]]
inits xs = [] : case xs of
  []       -> []
  x : rest -> map (x :) (inits rest)

tails :: [a] -> [[a]]
tails xs = xs : case xs of
  []       -> []
  _ : rest -> tails rest

dropWhileEnd :: (a -> Bool) -> [a] -> [a]
dropWhileEnd _ [] = []
dropWhileEnd p (x : xs)
  | p x && null kept = []
  | otherwise        = x : kept
  where kept = dropWhileEnd p xs

partition :: (a -> Bool) -> [a] -> ([a], [a])
partition _ [] = ([], [])
partition p (x : xs)
  | p x       = consFirst x (partition p xs)
  | otherwise = consSecond x (partition p xs)

group :: Eq a => [a] -> [[a]]
group xs = groupBy (==) xs

groupBy :: (a -> a -> Bool) -> [a] -> [[a]]
groupBy _    []       = []
groupBy same (x : xs) = (x : fst parts) : groupBy same (snd parts)
  where parts = span (same x) xs

stripPrefix :: Eq a => [a] -> [a] -> Maybe [a]
stripPrefix []      ys = Just ys
stripPrefix (_ : _) [] = Nothing
stripPrefix (x : xs) (y : ys)
  | x == y    = stripPrefix xs ys
  | otherwise = Nothing

isPrefixOf :: Eq a => [a] -> [a] -> Bool
isPrefixOf []       _        = True
isPrefixOf (_ : _)  []       = False
isPrefixOf (x : xs) (y : ys) = x == y && isPrefixOf xs ys

isSuffixOf :: Eq a => [a] -> [a] -> Bool
isSuffixOf xs ys = case surplus xs ys of
  Nothing    -> False
  Just extra -> Just xs == surplus extra ys

-- | The second list without as many elements as the first has, if it has that many.
surplus :: [a] -> [a] -> Maybe [a]
surplus []       ys       = Just ys
surplus (_ : _)  []       = Nothing
surplus (_ : xs) (_ : ys) = surplus xs ys

isInfixOf :: Eq a => [a] -> [a] -> Bool
isInfixOf xs ys = isPrefixOf xs ys || case ys of
  []       -> False
  _ : rest -> isInfixOf xs rest

isSubsequenceOf :: Eq a => [a] -> [a] -> Bool
isSubsequenceOf []      _  = True
isSubsequenceOf (_ : _) [] = False
isSubsequenceOf (x : xs) (y : ys)
  | x == y    = isSubsequenceOf xs ys
  | otherwise = isSubsequenceOf (x : xs) ys

-- Positions

findIndices :: (a -> Bool) -> [a] -> [Int]
findIndices p xs = indicesFrom 0 p xs

indicesFrom :: Int -> (a -> Bool) -> [a] -> [Int]
indicesFrom _ _ [] = []
indicesFrom n p (x : xs)
  | p x       = n : indicesFrom (n + 1) p xs
  | otherwise = indicesFrom (n + 1) p xs

findIndex :: (a -> Bool) -> [a] -> Maybe Int
findIndex p xs = case findIndices p xs of
  []    -> Nothing
  n : _ -> Just n

elemIndices :: Eq a => a -> [a] -> [Int]
elemIndices x xs = findIndices (x ==) xs

elemIndex :: Eq a => a -> [a] -> Maybe Int
elemIndex x xs = findIndex (x ==) xs

-- Lists as sets

nub :: Eq a => [a] -> [a]
nub xs = nubBy (==) xs

nubBy :: (a -> a -> Bool) -> [a] -> [a]
nubBy same xs = unseen same [] xs

unseen :: (a -> a -> Bool) -> [a] -> [a] -> [a]
unseen _ _ [] = []
unseen same seen (x : xs)
  | any (\old -> same old x) seen = unseen same seen xs
  | otherwise                     = x : unseen same (x : seen) xs

delete :: Eq a => a -> [a] -> [a]
delete x ys = deleteBy (==) x ys

deleteBy :: (a -> a -> Bool) -> a -> [a] -> [a]
deleteBy _ _ [] = []
deleteBy same x (y : ys)
  | same x y  = ys
  | otherwise = y : deleteBy same x ys

(\\) :: Eq a => [a] -> [a] -> [a]
xs \\ ys = deleteFirstsBy (==) xs ys

deleteFirstsBy :: (a -> a -> Bool) -> [a] -> [a] -> [a]
deleteFirstsBy _    xs []       = xs
deleteFirstsBy same xs (y : ys) = deleteFirstsBy same (deleteBy same y xs) ys

union :: Eq a => [a] -> [a] -> [a]
union xs ys = unionBy (==) xs ys

unionBy :: (a -> a -> Bool) -> [a] -> [a] -> [a]
unionBy same xs ys = xs ++ deleteFirstsBy same (nubBy same ys) xs

intersect :: Eq a => [a] -> [a] -> [a]
intersect xs ys = intersectBy (==) xs ys

intersectBy :: (a -> a -> Bool) -> [a] -> [a] -> [a]
intersectBy same xs ys
  | null xs || null ys = []
  | otherwise          = filter (\x -> any (same x) ys) xs

-- Ordered lists

sort :: Ord a => [a] -> [a]
sort xs = sortBy compare xs

sortOn :: Ord b => (a -> b) -> [a] -> [a]
sortOn key xs = map snd (sortBy (\p q -> compare (fst p) (fst q)) (map keyed xs))
  where keyed x = (\k -> (k, x)) $! key x

insert :: Ord a => a -> [a] -> [a]
insert x ys = insertBy compare x ys

insertBy :: (a -> a -> Ordering) -> a -> [a] -> [a]
insertBy _ x [] = [x]
insertBy order x (y : ys)
  | isGreater (order x y) = y : insertBy order x ys
  | otherwise             = x : y : ys

-- Counting in other types

genericLength :: Num i => [a] -> i
genericLength []       = 0
genericLength (_ : xs) = 1 + genericLength xs

genericTake :: Integral i => i -> [a] -> [a]
genericTake n _ | n <= 0 = []
genericTake _ []         = []
genericTake n (x : xs)   = x : genericTake (n - 1) xs

genericDrop :: Integral i => i -> [a] -> [a]
genericDrop n xs | n <= 0 = xs
genericDrop _ []          = []
genericDrop n (_ : xs)    = genericDrop (n - 1) xs

genericSplitAt :: Integral i => i -> [a] -> ([a], [a])
genericSplitAt n xs | n <= 0 = ([], xs)
genericSplitAt _ []          = ([], [])
genericSplitAt n (x : xs)    = consFirst x (genericSplitAt (n - 1) xs)

genericReplicate :: Integral i => i -> a -> [a]
genericReplicate n x
  | n <= 0    = []
  | otherwise = x : genericReplicate (n - 1) x

genericIndex :: Integral i => [a] -> i -> a
genericIndex [] _ = undefined
genericIndex (x : xs) n
  | n == 0    = x
  | n > 0     = genericIndex xs (n - 1)
  | otherwise = undefined

-- Zips

zip4 :: [a] -> [b] -> [c] -> [d] -> [(a, b, c, d)]
zip4 ws xs ys zs = zipWith4 (,,,) ws xs ys zs

zipWith4 :: (a -> b -> c -> d -> e) -> [a] -> [b] -> [c] -> [d] -> [e]
zipWith4 f (w : ws) (x : xs) (y : ys) (z : zs) = f w x y z : zipWith4 f ws xs ys zs
zipWith4 _ _        _        _        _        = []

unzip4 :: [(a, b, c, d)] -> ([a], [b], [c], [d])
unzip4 []                    = ([], [], [], [])
unzip4 ((w, x, y, z) : rest) = (w : ws, x : xs, y : ys, z : zs)
  where (ws, xs, ys, zs) = unzip4 rest
