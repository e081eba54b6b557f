{-# LANGUAGE BangPatterns #-}

-- | Instances that show which methods a function calls, and in what order. Some define the least
-- that their class allows, to reach its defaults. Others define every method, and obey no law.
module Probe where

import Control.Applicative
import Control.Monad
import Data.Bifunctor
import Data.Foldable

-- | A record of calls: each method has its own number.
data Trace = Mark Int | Call Int Trace Trace

instance Semigroup Trace where
  (<>) = Call 1

instance Monoid Trace where
  mempty  = Mark 2
  mappend = Call 3

instance Num Trace where
  (+)           = Call 4
  (*)           = Call 5
  negate x      = Call 6 x (Mark 0)
  abs x         = Call 7 x (Mark 0)
  signum x      = Call 8 x (Mark 0)
  fromInteger n = Mark (fromInteger n)

instance Show Trace where
  show (Mark n)     = show n
  show (Call _ x y) = show x ++ show y

-- | No two of its comparisons agree, and none is symmetric.
data Lawless = Lawless Int Int

instance Eq Lawless where
  Lawless a _ == Lawless _ b = a <= b
  Lawless _ a /= Lawless b _ = a == b

instance Ord Lawless where
  compare (Lawless a _) (Lawless _ b) = compare a b
  Lawless _ a < Lawless b _ = a < b
  Lawless a _ <= _          = even a
  _ > Lawless _ b           = odd b
  Lawless a b >= _          = a <= b
  max (Lawless a _) y = y `seq` Lawless a 7
  min x (Lawless _ b) = x `seq` Lawless 8 b

instance Bounded Lawless where
  minBound = Lawless 0 1
  maxBound = Lawless 2 undefined

-- | Lazy numbers, which can be compared before they are known in full.
data Nat = Z | S Nat

instance Eq Nat where
  Z   /= Z   = False
  S m /= S n = m /= n
  _   /= _   = True

instance Ord Nat where
  Z   <= _   = True
  S _ <= Z   = False
  S m <= S n = m <= n

instance Num Nat where
  Z   + n = n
  S m + n = S (m + n)
  S m - S n = m - n
  m   - _   = m
  Z   * _ = Z
  S m * n = n + m * n
  abs n = n
  signum Z     = Z
  signum (S _) = S Z
  fromInteger n = if n <= 0 then Z else S (fromInteger (n - 1))

instance Enum Nat where
  toEnum = fromIntegral
  fromEnum Z     = 0
  fromEnum (S n) = 1 + fromEnum n

instance Real Nat

instance Integral Nat where
  toInteger n = toInteger (fromEnum n)
  quotRem _ Z = undefined
  quotRem n d
    | n < d     = (Z, n)
    | otherwise = let (q, r) = quotRem (n - d) d in (S q, r)

instance Show Nat where
  showsPrec _ Z     = showChar 'Z'
  showsPrec p (S n) = showParen (p > 1) (showString "S " . showsPrec 2 n)

-- | Signed numbers that have only the methods without a default.
newtype Signed = Signed Int

instance Eq Signed where
  Signed a == Signed b = a == b

instance Ord Signed where
  compare (Signed a) (Signed b) = compare a b

instance Num Signed where
  Signed a + Signed b = Signed (a + b)
  Signed a * Signed b = Signed (a * b)
  negate (Signed a)   = Signed (negate a)
  abs (Signed a)      = Signed (abs a)
  signum (Signed a)   = Signed (signum a)
  fromInteger n       = Signed (fromInteger n)

instance Enum Signed where
  toEnum              = Signed
  fromEnum (Signed a) = a

instance Real Signed

instance Integral Signed where
  toInteger (Signed a) = toInteger a
  quotRem (Signed a) (Signed b) = (Signed (quot a b), Signed (rem a b))

-- | Defines 'foldMap' and 'traverse', which evaluate their function.
data Tree a = Tip | Leaf a | Fork (Tree a) (Tree a)

instance Functor Tree where
  fmap _ Tip        = Tip
  fmap f (Leaf x)   = Leaf (f x)
  fmap f (Fork l r) = Fork (fmap f l) (fmap f r)

instance Foldable Tree where
  foldMap !_ Tip       = mempty
  foldMap f (Leaf x)   = f x
  foldMap f (Fork l r) = let !right = foldMap f r in foldMap f l <> right

instance Traversable Tree where
  traverse !_ Tip       = pure Tip
  traverse f (Leaf x)   = Leaf <$> f x
  traverse f (Fork l r) = liftA2 Fork (traverse f l) (traverse f r) <* pure ()

-- | Defines 'foldr' and 'sequenceA'.
data Stack a = Bottom | Push (Stack a) a

instance Functor Stack where
  fmap _ Bottom     = Bottom
  fmap f (Push s x) = Push (fmap f s) (f x)

instance Foldable Stack where
  foldr _ z Bottom     = z
  foldr f z (Push s x) = foldr f (f x z) s

instance Traversable Stack where
  sequenceA Bottom     = pure Bottom
  sequenceA (Push s x) = Push <$> sequenceA s <*> x

-- | Each of its folds sees other elements.
data Views a = Views [a] [a] [a]

instance Foldable Views where
  foldMap f (Views xs _ _)  = foldMap f xs
  foldr f z (Views _ ys _)  = foldr f z ys
  foldl f z (Views _ _ zs)  = foldl f z zs
  foldl' f z (Views xs _ _) = foldl f z (reverse xs)
  toList (Views _ ys zs)    = zs ++ ys
  elem x (Views _ _ zs)     = x `elem` zs

-- | A monad that records its methods.
data Effect a = Effect Trace a

instance Functor Effect where
  fmap f (Effect t x) = Effect (Call 10 t (Mark 0)) (f x)
  x <$ ~(Effect t _)  = Effect (Call 11 t (Mark 0)) x

instance Applicative Effect where
  pure = Effect (Mark 12)
  Effect s f <*> ~(Effect t x)          = Effect (Call 13 s t) (f x)
  liftA2 f ~(Effect s x) ~(Effect t y) = Effect (Call 14 s t) (f x y)
  ~(Effect s _) *> ~(Effect t y)        = Effect (Call 15 s t) y
  Effect s x <* Effect t _              = Effect (Call 16 s t) x

instance Monad Effect where
  return = Effect (Mark 17)
  Effect s x >>= f = let Effect t y = f x in Effect (Call 18 s t) y
  Effect s _ >> ~(Effect t y) = Effect (Call 19 s t) y

instance Alternative Effect where
  empty = Effect (Mark 20) undefined
  ~(Effect s x) <|> ~(Effect t _) = Effect (Call 21 s t) x

instance MonadPlus Effect where
  mzero = Effect (Mark 22) undefined
  mplus (Effect s _) ~(Effect t y) = Effect (Call 23 s t) y

-- | A monad of functions, with 'liftA2' as its only product.
newtype Parser a = Parser ([Bool] -> Maybe (a, [Bool]))

parse :: Parser a -> [Bool] -> Maybe (a, [Bool])
parse (Parser p) = p

instance Functor Parser where
  fmap f p = p >>= \x -> pure (f x)

instance Applicative Parser where
  pure x       = Parser (\input -> Just (x, input))
  liftA2 f p q = p >>= \x -> fmap (f x) q

instance Monad Parser where
  p >>= f = Parser (\input -> parse p input >>= \(x, rest) -> parse (f x) rest)

instance MonadFail Parser where
  fail _ = empty

instance Alternative Parser where
  empty   = Parser (const Nothing)
  p <|> q = Parser (\input -> parse p input <|> parse q input)

instance MonadPlus Parser

-- | Its methods evaluate each argument before they take the next, which 'seq' can tell.
data Eager a = Eager [a]

eager :: (a -> b) -> a -> b
eager f !x = f x

eager2 :: (a -> b -> c) -> a -> b -> c
eager2 f = eager (eager . f)

items :: Eager a -> [a]
items (Eager xs) = xs

instance Eq (Eager a) where
  (==) = eager2 (\x y -> null x == null y)

instance Ord (Eager a) where
  compare = eager2 (\x y -> compare (null x) (null y))

instance Semigroup (Eager a) where
  (<>) = eager2 (\x y -> Eager (items x ++ items y))

instance Monoid (Eager a) where
  mempty = Eager []

instance Num (Eager a) where
  (+) = eager2 (<>)
  (*) = eager2 const
  negate = eager (Eager . reverse . items)
  fromInteger = eager (const mempty)

instance Show (Eager a) where
  showsPrec = eager2 (\_ x -> shows (null x))

instance Functor Eager where
  fmap = eager2 (\f -> Eager . map f . items)

instance Applicative Eager where
  pure = eager (\x -> Eager [x])
  (<*>) = eager2 (\f x -> Eager (items f <*> items x))
  liftA2 = eager (\f -> eager2 (\x y -> Eager (liftA2 f (items x) (items y))))

instance Monad Eager where
  (>>=) = eager2 (\m f -> Eager (items m >>= items . f))

instance Foldable Eager where
  foldMap = eager2 (\f -> foldMap f . items)
  foldr   = eager (\f -> eager2 (\z -> foldr f z . items))
  foldl'  = eager (\f -> eager2 (\z -> foldl' f z . items))
  elem    = eager2 (\x -> elem x . items)

instance Traversable Eager where
  traverse = eager2 (\f -> fmap Eager . traverse f . items)

-- | It lacks all its methods, so each is undefined before it has any argument.
data Hollow a = Hollow

instance Semigroup (Hollow a)
instance Monoid (Hollow a)
instance Functor Hollow

instance Applicative Hollow where
  liftA2 = undefined

instance Monad Hollow
instance Alternative Hollow
instance MonadPlus Hollow

instance Foldable Hollow where
  foldMap = undefined
  foldr   = undefined
  foldl'  = undefined

instance Traversable Hollow where
  traverse = undefined

instance Eq (Hollow a) where
  (==) = undefined

instance Ord (Hollow a) where
  compare = undefined

-- | Defines 'first' and 'second', which evaluate their function.
data Sides a b = Sides a b

instance Bifunctor Sides where
  first  = eager (\f (Sides x y) -> Sides (f x) y)
  second = eager (\g ~(Sides x y) -> Sides x (g y))

-- | Defines 'bimap', which evaluates its functions.
data Both a b = Both a b

instance Bifunctor Both where
  bimap = eager2 (\f g (Both x y) -> Both (f x) (g y))
