{-# LANGUAGE NoImplicitPrelude #-}

-- | Equality and order on the built-in types. Most are what GHC derives: it writes 'compare' and
-- '<', and the other tests through '<'.
module Critpair.Order (lessThen) where

import Critpair.Base

instance Eq Char where
  (==) = primEqual

instance Ord Char where
  (<=)   = primAtMost
  x < y  = not (y <= x)
  x > y  = not (x <= y)
  x >= y = y <= x

instance Eq Bool where
  False == b = not b
  True  == b = b

instance Ord Bool where
  compare False False = EQ
  compare False True  = LT
  compare True  False = GT
  compare True  True  = EQ

instance Eq Ordering where
  LT == LT = True
  EQ == EQ = True
  GT == GT = True
  _  == _  = False

instance Ord Ordering where
  compare LT LT = EQ
  compare LT _  = LT
  compare EQ LT = GT
  compare EQ EQ = EQ
  compare EQ GT = LT
  compare GT GT = EQ
  compare GT _  = GT

instance Semigroup Ordering where
  LT <> _     = LT
  EQ <> later = later
  GT <> _     = GT

instance Monoid Ordering where
  mempty = EQ

-- | The lexicographic '<', from the order of the first fields and the test on the others.
lessThen :: Ordering -> Bool -> Bool
lessThen LT _     = True
lessThen EQ later = later
lessThen GT _     = False

instance Eq a => Eq [a] where
  []       == []       = True
  (x : xs) == (y : ys) = x == y && xs == ys
  _        == _        = False

instance Ord a => Ord [a] where
  compare []       []       = EQ
  compare []       (_ : _)  = LT
  compare (_ : _)  []       = GT
  compare (x : xs) (y : ys) = compare x y <> compare xs ys

instance Eq a => Eq (Maybe a) where
  Nothing == Nothing = True
  Just x  == Just y  = x == y
  _       == _       = False

instance Ord a => Ord (Maybe a) where
  compare Nothing  Nothing  = EQ
  compare Nothing  (Just _) = LT
  compare (Just _) Nothing  = GT
  compare (Just x) (Just y) = compare x y
  Nothing < Nothing = False
  Nothing < Just _  = True
  Just _  < Nothing = False
  Just x  < Just y  = x < y
  x <= y = not (y < x)
  x > y  = y < x
  x >= y = not (x < y)

instance Eq () where
  () == () = True

instance Ord () where
  compare () () = EQ

instance (Eq a, Eq b) => Eq (a, b) where
  (a, b) == (a', b') = a == a' && b == b'

instance (Ord a, Ord b) => Ord (a, b) where
  compare (a, b) (a', b') = compare a a' <> compare b b'
  (a, b) < (a', b') = lessThen (compare a a') (b < b')
  x <= y = not (y < x)
  x > y  = y < x
  x >= y = not (x < y)

instance (Eq a, Eq b, Eq c) => Eq (a, b, c) where
  (a, b, c) == (a', b', c') = a == a' && b == b' && c == c'

instance (Ord a, Ord b, Ord c) => Ord (a, b, c) where
  compare (a, b, c) (a', b', c') = compare a a' <> compare b b' <> compare c c'
  (a, b, c) < (a', b', c') = lessThen (compare a a' <> compare b b') (c < c')
  x <= y = not (y < x)
  x > y  = y < x
  x >= y = not (x < y)

instance (Eq a, Eq b, Eq c, Eq d) => Eq (a, b, c, d) where
  (a, b, c, d) == (a', b', c', d') = a == a' && b == b' && c == c' && d == d'

instance (Ord a, Ord b, Ord c, Ord d) => Ord (a, b, c, d) where
  compare (a, b, c, d) (a', b', c', d') =
    compare a a' <> compare b b' <> compare c c' <> compare d d'
  (a, b, c, d) < (a', b', c', d') = lessThen (compare a a' <> compare b b' <> compare c c') (d < d')
  x <= y = not (y < x)
  x > y  = y < x
  x >= y = not (x < y)
