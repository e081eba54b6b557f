{-# LANGUAGE NoImplicitPrelude #-}

-- | Integer, division, and the enumerations other than Int's.
module Critpair.Number
  ( Integral (..), Real, even, fromIntegral, gcd, lcm, odd, subtract, (^)
  ) where

import Critpair.Base
import Critpair.Order ()

infixr 8 ^
infixl 7 `quot`, `rem`, `div`, `mod`

-- | Its one method needs Rational, which the library lacks.
class (Num a, Ord a) => Real a

class (Real a, Enum a) => Integral a where
  quot, rem, div, mod :: a -> a -> a
  quotRem, divMod :: a -> a -> (a, a)
  toInteger :: a -> Integer
  quot n d   = fst (quotRem n d)
  rem n d    = snd (quotRem n d)
  div n d    = fst (divMod n d)
  mod n d    = snd (divMod n d)
  divMod n d = roundDown d (quotRem n d)

roundDown :: (Eq a, Num a) => a -> (a, a) -> (a, a)
roundDown d pair
  | signum (snd pair) == negate (signum d) = (fst pair - 1, snd pair + d)
  | otherwise                              = pair

instance Real Int

instance Integral Int where
  quot        = primQuot
  rem         = primRem
  div         = floorQuotient
  mod n d     = floorRemainder (rem n d) d
  quotRem n d = rem n d `seq` (quot n d, rem n d)
  divMod n d  = rem n d `seq` (div n d, mod n d)
  toInteger   = primConvert

instance Eq Integer where
  (==) = primEqual

instance Ord Integer where
  (<=)   = primAtMost
  x < y  = not (y <= x)
  x > y  = not (x <= y)
  x >= y = y <= x

instance Num Integer where
  (+)           = primAdd
  (-)           = primSubtract
  (*)           = primMultiply
  abs           = magnitude
  signum        = sign
  fromInteger n = n

instance Real Integer

instance Integral Integer where
  quot        = primQuot
  rem         = primRem
  div         = floorQuotient
  mod n d     = floorRemainder (rem n d) d
  quotRem n d = rem n d `seq` (quot n d, rem n d)
  divMod n d  = rem n d `seq` (div n d, mod n d)
  toInteger n = n

floorQuotient :: Integral a => a -> a -> a
floorQuotient n d
  | rem n d == 0 || (n <= 0) == (d <= 0) = quot n d
  | otherwise                            = quot n d - 1

floorRemainder :: (Ord a, Num a) => a -> a -> a
floorRemainder r d
  | r == 0               = 0
  | (r <= 0) == (d <= 0) = r
  | otherwise            = r + d

subtract :: Num a => a -> a -> a
subtract x y = y - x

fromIntegral :: (Integral a, Num b) => a -> b
fromIntegral n = fromInteger (toInteger n)

even :: Integral a => a -> Bool
even n = rem n 2 == 0

odd :: Integral a => a -> Bool
odd n = not (even n)

gcd :: Integral a => a -> a -> a
gcd m n = euclid (abs m) (abs n)

euclid :: Integral a => a -> a -> a
euclid m n
  | n == 0    = m
  | otherwise = euclid n (rem m n)

lcm :: Integral a => a -> a -> a
lcm m n
  | n == 0 || m == 0 = 0
  | otherwise        = abs (quot m (gcd m n) * n)

-- | By repeated squaring. A lazy or non-associative '*' can tell the order of the products.
(^) :: (Num a, Integral b) => a -> b -> a
x ^ n
  | n < 0     = undefined
  | n == 0    = 1
  | otherwise = power x n Nothing

power :: (Num a, Integral b) => a -> b -> Maybe a -> a
power x n factor
  | even n    = power (x * x) (quot n 2) factor
  | n == 1    = absorb (*) x factor
  | otherwise = power (x * x) (quot n 2) (Just (absorb (*) x factor))

instance Enum Integer where
  succ n                 = n + 1
  pred n                 = n - 1
  toEnum                 = primConvert
  fromEnum               = primConvert
  enumFrom from          = from `seq` (from : enumFrom (from + 1))
  enumFromThen from next = from `seq` (from : enumFromThen next (next + (next - from)))
  enumFromTo from to
    | from <= to = from : enumFromTo (from + 1) to
    | otherwise  = []
  enumFromThenTo from next to
    | from <= next && from > to = []
    | from > next && from < to  = []
    | otherwise                 = from : enumFromThenTo next (next + (next - from)) to

instance Bounded Char where
  minBound = '\0'
  maxBound = '\1114111'

instance Enum Char where
  toEnum       = primConvert
  fromEnum     = primConvert
  enumFrom     = boundedFrom
  enumFromThen = boundedFromThen

instance Bounded Bool where
  minBound = False
  maxBound = True

instance Enum Bool where
  toEnum 0       = False
  toEnum 1       = True
  toEnum _       = undefined
  fromEnum False = 0
  fromEnum True  = 1
  enumFrom       = boundedFrom
  enumFromThen   = boundedFromThen

instance Bounded Ordering where
  minBound = LT
  maxBound = GT

instance Enum Ordering where
  toEnum 0     = LT
  toEnum 1     = EQ
  toEnum 2     = GT
  toEnum _     = undefined
  fromEnum LT  = 0
  fromEnum EQ  = 1
  fromEnum GT  = 2
  enumFrom     = boundedFrom
  enumFromThen = boundedFromThen

instance Bounded () where
  minBound = ()
  maxBound = ()

instance Enum () where
  toEnum 0     = ()
  toEnum _     = undefined
  fromEnum ()  = 0
  enumFrom     = boundedFrom
  enumFromThen = boundedFromThen

instance (Bounded a, Bounded b) => Bounded (a, b) where
  minBound = (minBound, minBound)
  maxBound = (maxBound, maxBound)

instance (Bounded a, Bounded b, Bounded c) => Bounded (a, b, c) where
  minBound = (minBound, minBound, minBound)
  maxBound = (maxBound, maxBound, maxBound)
