-- | No function here is too strict, though few small completions would suggest it.
module Fine where

import Data.List (isInfixOf)

data Point = Point !Int !Int

data Stream a = a :> Stream a

data Colour = Red | Green | Blue

dropFour :: [a] -> [a]
dropFour = drop 4

dropMany :: [a] -> [a]
dropMany = drop 300

isLong :: [a] -> Bool
isLong xs = not (null (drop 40 xs))

isGreeting :: String -> Bool
isGreeting = (== "hello, world")

greets :: String -> Bool
greets text = "hello" `isInfixOf` text

-- It could tell from the length alone that a short text is no greeting.
-- critpair: allow greets (_ ++ [])

isCode :: [Int] -> Bool
isCode = (== [4, 8, 15, 16, 23, 42])

isMagic :: Int -> Bool
isMagic n = n == 31337

isHuge :: Int -> Bool
isHuge n = n `div` 1000 `div` 1000 > 5

hasAnswer :: [Int] -> Bool
hasAnswer = elem (6 * 7)

agrees :: (Int -> Bool) -> Bool
agrees f = f 17 == f 18

shift :: Point -> Point
shift (Point x y) = Point (x + 1) y

heads :: Stream a -> [a]
heads s = case s of ~(x :> rest) -> x : heads rest

next :: Colour -> Colour
next Red = Green
next Green = Blue
next Blue = Red

first :: [a] -> a
first = head

keep :: (a -> Bool) -> [a] -> [a]
keep = filter

count :: [a] -> Int
count = length

naturals :: Int -> [Int]
naturals n = n : naturals (n + 1)

sums :: [Int] -> [Int]
sums = scanl (+) 0

constant :: Int
constant = 3
