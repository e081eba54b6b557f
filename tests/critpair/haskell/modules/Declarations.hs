{-# LANGUAGE RankNTypes #-}

-- | Data types, records, deriving and classes.
module Declarations where

infixr 5 :+
infixl 6 <+>

data Colour = Red | Green | Blue deriving (Eq, Ord, Enum, Bounded)

data Shape = Dot | Circle Int | Box Int !Bool | Group [Shape] deriving (Eq, Ord)

data Pair a b = Pair a b deriving (Eq, Ord, Bounded)

data Single = Single deriving (Eq, Ord)

-- | GHC derives the comparisons otherwise for so many constructors.
data Many a = M0 | M1 a | M2 | M3 a a | M4 | M5 | M6 a deriving (Eq, Ord)

data Chain a = End | a :+ Chain a deriving (Eq, Ord)

newtype Tagged a = Tagged { untag :: a } deriving (Eq, Ord, Bounded)

data Account
  = Open { owner :: Char, balance :: !Int, history :: [Int] }
  | Closed { owner :: Char }
  deriving (Eq)

type Ledger = [Account]

opening :: Char -> Int -> Account
opening who amount = Open { balance = amount, history = [], owner = who }

withoutHistory :: Int -> Account
withoutHistory amount = Open { owner = 'a', balance = amount }

deposit :: Int -> Account -> Account
deposit amount account = account { balance = amount, history = amount : history account }

rename :: Char -> Account -> Account
rename who account = account { owner = who }

retag :: Tagged Int -> Tagged Bool
retag tagged = tagged { untag = True }

-- | Fields are matched in the order in which the pattern names them.
fieldOrder :: Account -> Int
fieldOrder Open { history = [], owner = 'a' } = 0
fieldOrder Open { balance = n }               = n
fieldOrder Closed {}                          = -1

total :: Ledger -> Int
total ledger = sum [n | Open { balance = n } <- ledger]

colours :: Colour -> [[Colour]]
colours c = [[minBound .. c], [c ..], [Blue, Green ..], [c, succ c .. Blue]]

class Sized a where
  size :: a -> Int
  size _ = 1
  (<+>) :: a -> a -> Int
  x <+> y = size x + size y

class Sized a => Weighted a where
  weight :: Num n => a -> n

instance Sized Colour

instance Sized Bool where
  size b = if b then 2 else 3
  _ <+> y = size y

instance Sized a => Sized (Chain a) where
  size End       = 0
  size (x :+ xs) = size x + size xs

instance Weighted Colour where
  weight c = fromIntegral (fromEnum c)

-- | It lacks its method.
instance Weighted Bool

heavy :: Weighted a => a -> Bool
heavy x = weight x > size x

class Container f where
  none :: f a
  add :: a -> f a -> f a

instance Container [] where
  none = []
  add  = (:)

instance Container Chain where
  none = End
  add  = (:+)

fill :: Container f => [a] -> f a
fill = foldr add none

localPolymorphism :: Int -> Bool -> ((Int, Int), (Bool, Bool), [Int])
localPolymorphism n b = (twice n, twice b, padded [n])
  where
    twice x = (x, x)
    padded :: Num a => [a] -> [a]
    padded xs = 0 : xs

localConstraint :: Int -> Colour -> (Bool, Bool)
localConstraint n c = let below x y = x < y in (below n 1, below c Green)

defaulted :: Bool
defaulted = 2 ^ 62 + 2 ^ 61 > 0 && length (show (length "ab")) == 1

produce :: (forall b. (Int -> b -> b) -> b -> b) -> ([Int], Int)
produce g = (g (:) [], g (+) 0)
