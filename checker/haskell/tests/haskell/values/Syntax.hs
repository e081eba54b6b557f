{-# LANGUAGE LambdaCase, MultiWayIf, TupleSections, BinaryLiterals, NumericUnderscores #-}
{-# LANGUAGE UnicodeSyntax, BlockArguments #-}
module Syntax where

import qualified Data.Char as C
import Data.List as L (sort)

{- A comment {- inside a comment -} with {-# RULES "no" f = f #-} in it. -}

infixr 5 +++, -->
infixl 6 `minus`
infix 4 ===

(+++), (-->), minus, (===) :: Int -> Int -> Int
a +++ b = a * 10 + b
a --> b = a * 2 - b
minus a b = a - b
(===) a b = a - 3 * b

-- > 1 +++ 2 +++ 3  ==>  33
-- > 1 --> 2 --> 3  ==>  1
-- > 10 `minus` 2 `minus` 3 * 2 === 1  ==>  -1
-- > - 2 ^ 2 + 1  ==>  -3
-- > - 7 `mod` 3  ==>  -1
-- > ((-7) `mod` 3, subtract 1 2, (\x -> -x) 3, 1 == - 1)  ==>  (2,1,-3,False)
-- > ([x | x <- [-2 .. 1], (-1) < x, x - 1 < 0], do { [-1, 0]; [-3] })  ==>  ([0],[-3,-3])
-- > case [-1, 2] of { -1 : -2 : _ -> 0; -1 : _ | (-1 :: Int) < 0 -> (-2 ^ 2, 1 -1) `seq` -2 }  ==>  -2
-- > let { infixr 0 #; a # b = a - b } in 10 # 3 # 2  ==>  9
-- > let a +++ b = a - b in 10 +++ 3 +++ 2 * 2  ==>  10
-- > ((2 ^) 3, (^ 2) 3, (`div` 2) 9, (9 `div`) 2, (1 + 2 +) 3, (: []) 1)  ==>  (8,9,4,4,6,[1])
-- > (undefined `const`) `seq` 1  ==>  1
-- > let op = undefined :: Int -> Int -> Int in (1 `op`) `seq` (`op` 1) `seq` 2  ==>  2
-- > (succ.succ.abs) 1  ==>  3
-- > map succ.L.sort$[2, 1]  ==>  [2,3]
-- > [x|x<-[1,2]]  ==>  [1,2]
-- > C.ord 'a' Prelude.+ Syntax.minus 2 1  ==>  98
-- > ((, 2) 1, (1, , ) 2 3, (,) 1 2, (,,) 1 2 3, ())  ==>  ((1,2),(1,2,3),(1,2),(1,2,3),())
-- > [0x1F, 0o17, 0b101, 1_000, 0XfF]  ==>  [31,15,5,1000,255]
-- > 18446744073709551617 :: Int  ==>  1
-- > -9223372036854775808 :: Integer  ==>  -9223372036854775808
-- > (maxBound :: Int) + 1 == minBound  ==>  True
-- > map fromEnum "\a\b\f\n\r\t\v\\\"\'"  ==>  [7,8,12,10,13,9,11,92,34,39]
-- > map fromEnum "\SOH\SO\&H\^A\^\\DEL\SP\1234\&5\x41\o101é"  ==>  [1,14,72,1,28,127,32,1234,53,65,65,233]
-- > map fromEnum ['\'', '"', '\\', '\1114111', ' ']  ==>  [39,34,92,1114111,32]
-- > "-- no {- comment"  ==>  "-- no {- comment"
-- > ([1 .. 3], [1, 3 .. 8], take 2 [5 ..], take 2 [5, 3 ..], ['a' .. 'c'])  ==>  ([1,2,3],[1,3,5,7],[5,6],[5,3],"abc")

gap :: String
gap = "a\
      \b"

-- > gap  ==>  "ab"

x' ∷ Int → Int
x' x'' = x'' + 1

-- > x' 1  ==>  2

(f `after` g) x = f (g x)
(twice f) x = f (f x)
(x : _) ! _ = x
rec, proc, family, role, as, qualified, hiding, pattern :: Int
[rec, proc, family, role, as, qualified, hiding, pattern] = [1 .. 8]

-- > (twice (succ `after` (* 2)) 1, [4]!0)  ==>  (7,4)
-- > rec + proc + family + role + as + qualified + hiding + pattern  ==>  36

inner, outer :: Int -> Int
inner n = case n of
    0 -> k
    _ -> k
      where k = 2
  where k = 1
outer n = case n of
  0 -> k
  _ -> k
  where
  k = 3

-- > (inner 0, inner 1, outer 0, outer 1)  ==>  (1,2,3,3)

tabbed :: Int
tabbed = a + b
  where	a = 1
        b = 2

-- > tabbed  ==>  3

blocks :: Maybe Int
blocks = do
  let a = 1; b = 2
      c = 3
  d <- if a > b
    then Nothing
    else Just 4
  if d > 0
  then Just ()
  else Nothing
  Just 1 >>= \e -> do
  let f = e
    in return (a + b + c + d + f + g)
  where g = 100

-- > blocks  ==>  Just 111

trailing :: [Int]
trailing = do
    [1]
    [2]
    ++ [3]

-- > trailing  ==>  [2,3]
-- > (let a = 1 in a, case 1 of x -> x, [case 2 of y -> y | let z = 1, z > 0])  ==>  (1,1,[2])
-- > if case 1 of 1 -> True then do 1 else 2  ==>  1
-- > case let a = 1 in a of { 0 -> 0 ; ; n | let m = n, m > 0 -> m ; }  ==>  1
-- > let in let {} in let a, b :: Int; a = 1; b | a > 0, a < 2 = 2 in b  ==>  2
-- > let a = let { b = 1 } in b; c = 2 in a + c  ==>  3
-- > map (\case { 0 -> 'z'; n | even n -> 'e'; _ -> 'o' }) [0, 1, 2]  ==>  "zoe"

ways :: Int -> Int -> Int
ways a b = if | a > 0 -> if | b > 0 -> 1
                            | b < 0 -> 2
              | Just c <- Just b, c > 0 -> 3
              | otherwise -> 4

-- > [ways 1 1, ways 1 (-1), ways 0 1, ways 0 0]  ==>  [1,2,3,4]
-- > ways 1 0  ==>  undefined
-- > maybe 0 id do Just 1  ==>  1
-- > [(x, y) | x <- [1 .. 4], odd x, let z = x + 1, y <- [z .. 4], y /= 3]  ==>  [(1,2),(1,4),(3,4)]
-- > ([1 | False], [1 | True], [x | Just x <- [Just 1, Nothing, Just 2]])  ==>  ([],[1],[1,2])
-- > take 2 [x | x <- 1 : 2 : undefined]  ==>  [1,2]
-- > [x | x <- [1, 2], x <- [x, x * 10]]  ==>  [1,10,2,20]
-- > do { Just x <- [Just 1, Nothing]; (y, _) <- [(x, 0), (2, 0)]; return (x + y) }  ==>  [2,3]
-- > do { 1 <- Just 2; Just 3 }  ==>  Nothing
-- > (do { (a, b) <- id; ~(Just c) <- const Nothing; return (a + b) }) (1, 2)  ==>  3
