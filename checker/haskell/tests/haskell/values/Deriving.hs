{-# LANGUAGE DeriveTraversable, GeneralizedNewtypeDeriving, StandaloneDeriving, StrictData #-}
module Deriving where

import Data.Foldable (toList)

data Colour = Red | Green | Blue deriving (Eq, Ord, Enum, Bounded, Show, Read)

-- > [minBound .. maxBound :: Colour]  ==>  [Red,Green,Blue]
-- > ([Green ..], [Blue, Green ..], [Red, Blue ..], succ Red, pred Blue)  ==>  ([Green,Blue],[Blue,Green,Red],[Red,Blue],Green,Green)
-- > (map fromEnum [Red, Blue], toEnum 1 :: Colour, take 2 [Red, Red ..])  ==>  ([0,2],Green,[Red,Red])
-- > succ Blue  ==>  undefined
-- > toEnum 3 :: Colour  ==>  undefined
-- > [compare a b | a <- [Red ..], b <- [Green]]  ==>  [LT,EQ,GT]
-- > [f Red Green | f <- [(<), (<=), (>), (>=), (==), (/=)]]  ==>  [True,True,False,False,False,True]
-- > Red <= undefined  ==>  undefined
-- > Blue < undefined  ==>  undefined

data Tree a = Leaf | Node ~(Tree a) ~a ~(Tree a)
  deriving (Eq, Ord, Show, Functor, Foldable, Traversable)

leaf :: a -> Tree a
leaf x = Node Leaf x Leaf

-- > Node Leaf 1 undefined == Node Leaf 2 undefined  ==>  False
-- > (Leaf < Node undefined 1 undefined, leaf 1 < leaf 2, max (leaf 1) Leaf == leaf 1)  ==>  (True,True,True)
-- > Leaf == (undefined :: Tree Int)  ==>  undefined
-- > toList (fmap (+ 1) (Node (leaf 1) 2 (leaf 3)))  ==>  [2,3,4]
-- > (null (Node undefined 1 undefined), length ('a' <$ leaf undefined), sum (Node (leaf 1) 2 Leaf))  ==>  (False,1,3)
-- > map toList (traverse (\x -> [x, x + 2]) (Node (leaf 1) 2 Leaf))  ==>  [[1,2],[1,4],[3,2],[3,4]]

data Rose a = Rose ~[[a]] ~[Rose a] deriving (Functor, Foldable)
data Mixed a = Mixed ~(Int, a) ~(Int -> a) ~Bool deriving Functor

-- > (null (Rose [[]] []), null (Rose [[1]] undefined), foldMap (: []) (Rose [[1], [2]] [Rose [[3]] []]))  ==>  (True,False,[1,2,3])
-- > case fmap (+ 1) (Mixed (1, 2) (* 2) True) of Mixed p f b -> (p, f 3, b)  ==>  ((1,3),7,True)
-- > case 'a' <$ Mixed (1, 2) undefined True of Mixed p f _ -> (p, f 3)  ==>  ((1,'a'),'a')

-- An order whose methods disagree shows which of them a derived one calls.
data Odd = Odd
instance Eq Odd where { _ == _ = True; _ /= _ = True }
instance Ord Odd where { compare _ _ = EQ; _ < _ = True; _ <= _ = True; max _ _ = undefined }

data Few = Few Odd Odd deriving (Eq, Ord)
data Many = M1 Odd | M2 | M3 | M4 | M5 | M6 | M7 deriving (Eq, Ord)
newtype Same = Same Odd deriving (Eq, Ord)

-- > let x = Few Odd Odd in [f x x | f <- [(<), (<=), (>), (>=), (/=)]]  ==>  [True,False,True,False,False]
-- > let x = M1 Odd in [f x x | f <- [(<), (<=), (>), (>=), (/=)]]  ==>  [False,True,False,True,False]
-- > let x = Same Odd in [f x x | f <- [(<), (<=), (>), (>=), (/=)]]  ==>  [True,True,False,True,True]
-- > Same undefined == undefined  ==>  True
-- > max (Same Odd) (Same Odd) `seq` 1  ==>  undefined

newtype Age = Age Int deriving (Eq, Ord, Show, Num, Enum, Bounded)
newtype Log = Log [Int] deriving (Show, Semigroup, Monoid)
data Both a = Both a Bool deriving Show
deriving instance Bounded a => Bounded (Both a)

-- > (Age 1 + 2, [Age 1 .. 2], mconcat [Log [1], mempty, Log [2]])  ==>  (Age 3,[Age 1,Age 2],Log [1,2])
-- > maxBound :: Both Colour  ==>  Both Blue True
-- > Both undefined True `seq` 1  ==>  undefined

-- A newtype's method takes as many arguments as that of its field.
data Eager = Eager
instance Eq Eager where (==) = \x -> x `seq` \_ -> True
instance Ord Eager where { compare _ _ = EQ; max = undefined }
newtype Coerced = Coerced Eager deriving (Eq, Ord)

-- > (==) (undefined :: Coerced) `seq` 1  ==>  undefined
-- > (max :: Coerced -> Coerced -> Coerced) `seq` 1  ==>  undefined
-- > (==) (undefined :: Age) `seq` 1  ==>  1

newtype Choice a = Choice [a] deriving (Show, Functor, Applicative, Monad, Foldable)
newtype Nested a = Nested [Maybe a] deriving (Show, Functor, Foldable)

-- > do { a <- Choice [1, 2]; b <- (+ a) <$> pure 10; Choice [a, b] }  ==>  Choice [1,11,2,12]
-- > (length (Choice "ab"), length (Nested [Just 1, Nothing]), fmap not (Nested [Just True]))  ==>  (2,1,Nested [Just False])
