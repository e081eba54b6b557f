{-# LANGUAGE NoImplicitPrelude #-}

-- | The classes that syntax and deriving refer to, and what their defaults need.
module Critpair.Base (module Critpair.Base, module Critpair.Primitive) where

import Critpair.Primitive

infixr 9 .
infixl 7 *
infixl 6 +, -
infixr 6 <>
infixr 5 ++, :|
infix  4 ==, /=, <, <=, >, >=, `elem`
infixl 4 <$, <*>, <*, *>
infixr 3 &&
infixr 2 ||
infixl 1 >>, >>=
infixr 0 $, $!

type String = [Char]

data Ordering = LT | EQ | GT

data Maybe a = Nothing | Just a

data NonEmpty a = a :| [a]

id :: a -> a
id x = x

const :: a -> b -> a
const x _ = x

(.) :: (b -> c) -> (a -> b) -> a -> c
(.) f g x = f (g x)

flip :: (a -> b -> c) -> b -> a -> c
flip f y x = f x y

($) :: (a -> b) -> a -> b
f $ x = f x

($!) :: (a -> b) -> a -> b
f $! x = x `seq` f x

error :: [Char] -> a
error _ = undefined

otherwise :: Bool
otherwise = True

not :: Bool -> Bool
not False = True
not True  = False

(&&) :: Bool -> Bool -> Bool
False && _ = False
True  && b = b

(||) :: Bool -> Bool -> Bool
False || b = b
True  || _ = True

fst :: (a, b) -> a
fst (x, _) = x

snd :: (a, b) -> b
snd (_, y) = y

fromJust :: Maybe a -> a
fromJust Nothing  = undefined
fromJust (Just x) = x

map :: (a -> b) -> [a] -> [b]
map _ []       = []
map f (x : xs) = f x : map f xs

(++) :: [a] -> [a] -> [a]
[]       ++ ys = ys
(x : xs) ++ ys = x : (xs ++ ys)

class Eq a where
  (==), (/=) :: a -> a -> Bool
  x == y = not (x /= y)
  x /= y = not (x == y)

class Eq a => Ord a where
  compare :: a -> a -> Ordering
  (<), (<=), (>), (>=) :: a -> a -> Bool
  max, min :: a -> a -> a
  compare x y
    | x == y    = EQ
    | x <= y    = LT
    | otherwise = GT
  x < y  = isLess (compare x y)
  x <= y = not (isGreater (compare x y))
  x > y  = isGreater (compare x y)
  x >= y = not (isLess (compare x y))
  max x y
    | x <= y    = y
    | otherwise = x
  min x y
    | x <= y    = x
    | otherwise = y

isLess :: Ordering -> Bool
isLess LT = True
isLess _  = False

isGreater :: Ordering -> Bool
isGreater GT = True
isGreater _  = False

class Bounded a where
  minBound, maxBound :: a

class Num a where
  (+), (-), (*) :: a -> a -> a
  negate, abs, signum :: a -> a
  fromInteger :: Integer -> a
  x - y    = x + negate y
  negate x = 0 - x

class Enum a where
  succ, pred :: a -> a
  toEnum :: Int -> a
  fromEnum :: a -> Int
  enumFrom :: a -> [a]
  enumFromThen, enumFromTo :: a -> a -> [a]
  enumFromThenTo :: a -> a -> a -> [a]
  succ x               = toEnum (fromEnum x + 1)
  pred x               = toEnum (fromEnum x - 1)
  enumFrom x           = map toEnum (enumFrom (fromEnum x))
  enumFromThen x y     = map toEnum (enumFromThen (fromEnum x) (fromEnum y))
  enumFromTo x z       = map toEnum (enumFromTo (fromEnum x) (fromEnum z))
  enumFromThenTo x y z = map toEnum (enumFromThenTo (fromEnum x) (fromEnum y) (fromEnum z))

class Semigroup a where
  (<>) :: a -> a -> a
  sconcat :: NonEmpty a -> a
  sconcat (x :| xs) = joinFrom x xs

joinFrom :: Semigroup a => a -> [a] -> a
joinFrom x []       = x
joinFrom x (y : ys) = x <> joinFrom y ys

class Semigroup a => Monoid a where
  mempty :: a
  mappend :: a -> a -> a
  mconcat :: [a] -> a
  mappend = (<>)
  mconcat = joinAll

joinAll :: Monoid a => [a] -> a
joinAll []       = mempty
joinAll (x : xs) = mappend x (joinAll xs)

class Functor f where
  fmap :: (a -> b) -> f a -> f b
  (<$) :: a -> f b -> f a
  (<$) x = fmap (const x)

class Functor f => Applicative f where
  pure :: a -> f a
  (<*>) :: f (a -> b) -> f a -> f b
  liftA2 :: (a -> b -> c) -> f a -> f b -> f c
  (*>) :: f a -> f b -> f b
  (<*) :: f a -> f b -> f a
  (<*>)      = liftA2 id
  liftA2 f a = (<*>) (fmap f a)
  a *> b     = (id <$ a) <*> b
  (<*)       = liftA2 const

class Applicative m => Monad m where
  (>>=) :: m a -> (a -> m b) -> m b
  (>>) :: m a -> m b -> m b
  return :: a -> m a
  a >> b = a >>= const b
  return = pure

class Monad m => MonadFail m where
  fail :: String -> m a

-- | The methods whose names begin with @via@ are private. Their defaults are base's functions,
-- and the instance for lists replaces them by plain recursion, which suits induction.
class Foldable t where
  fold :: Monoid m => t m -> m
  foldMap, foldMap' :: Monoid m => (a -> m) -> t a -> m
  foldr, foldr' :: (a -> b -> b) -> b -> t a -> b
  foldl, foldl' :: (b -> a -> b) -> b -> t a -> b
  foldr1, foldl1 :: (a -> a -> a) -> t a -> a
  toList :: t a -> [a]
  null :: t a -> Bool
  length :: t a -> Int
  elem :: Eq a => a -> t a -> Bool
  maximum, minimum :: Ord a => t a -> a
  sum, product :: Num a => t a -> a
  viaAnd, viaOr :: t Bool -> Bool
  viaAll, viaAny :: (a -> Bool) -> t a -> Bool
  viaFind :: (a -> Bool) -> t a -> Maybe a
  viaConcat :: t [a] -> [a]
  viaConcatMap :: (a -> [b]) -> t a -> [b]
  fold           = foldMap id
  foldMap f      = foldr (mappend . f) mempty
  foldMap' f     = foldl' (\m x -> m <> f x) mempty
  foldr f z t    = appEndo (foldMap (retype Endo f) t) z
  foldl f z t    = appEndo (getDual (foldMap (\x -> Dual (Endo (\y -> f y x))) t)) z
  foldr' f z t   = foldl (\next x y -> next $! f x y) id t z
  foldl' f z t   = foldr (\x next y -> next $! f y x) id t z
  foldr1 f t     = fromJust (foldr (\x m -> Just (absorb f x m)) Nothing t)
  foldl1 f t     = fromJust (foldl (\m x -> Just (absorb (flip f) x m)) Nothing t)
  toList t       = foldr (:) [] t
  null           = foldr (\_ _ -> False) True
  length         = foldl' (\n _ -> n + 1) 0
  elem x         = viaAny ((==) x)
  maximum t      = fromJust (getGreatest (foldMap' (Greatest . Just) t))
  minimum t      = fromJust (getLeast (foldMap' (Least . Just) t))
  sum            = retype getSum (foldMap' Sum)
  product        = retype getProduct (foldMap' Product)
  viaAnd         = retype getAll (foldMap All)
  viaOr          = retype getAny (foldMap Any)
  viaAll p       = retype getAll (foldMap (retype All p))
  viaAny p       = retype getAny (foldMap (retype Any p))
  viaFind p t    = getFirst (foldMap (First . justIf p) t)
  viaConcat t    = foldr (++) [] t
  viaConcatMap f t = foldr (\x rest -> f x ++ rest) [] t

-- | A function with its result in a newtype. Like a coercion, it keeps @undefined@ undefined.
retype :: (b -> c) -> (a -> b) -> a -> c
retype wrap f = f `seq` (wrap . f)

-- | Likewise, with the argument taken out of a newtype.
retype1 :: (a -> b) -> (c -> d) -> (b -> c) -> a -> d
retype1 unwrap wrap f = f `seq` \x -> wrap (f (unwrap x))

retype2 :: (a -> b) -> (b -> c) -> (b -> b -> b) -> a -> a -> c
retype2 unwrap wrap = retype1 unwrap (retype1 unwrap wrap)

absorb :: (a -> a -> a) -> a -> Maybe a -> a
absorb _ x Nothing  = x
absorb f x (Just y) = f x y

justIf :: (a -> Bool) -> a -> Maybe a
justIf p x
  | p x       = Just x
  | otherwise = Nothing

class (Functor t, Foldable t) => Traversable t where
  traverse :: Applicative f => (a -> f b) -> t a -> f (t b)
  sequenceA :: Applicative f => t (f a) -> f (t a)
  mapM :: Monad m => (a -> m b) -> t a -> m (t b)
  sequence :: Monad m => t (m a) -> m (t a)
  traverse f t = sequenceA (fmap f t)
  sequenceA    = traverse id
  mapM         = traverse
  sequence     = sequenceA

-- Int, on which the defaults of Enum and Foldable rest.

instance Eq Int where
  (==) = primEqual

instance Ord Int where
  (<=)   = primAtMost
  x < y  = not (y <= x)
  x > y  = not (x <= y)
  x >= y = y <= x

instance Bounded Int where
  minBound = negate maxBound - 1
  maxBound = 9223372036854775807

instance Num Int where
  (+)         = primAdd
  (-)         = primSubtract
  (*)         = primMultiply
  abs         = magnitude
  signum      = sign
  fromInteger = primConvert

magnitude :: (Ord a, Num a) => a -> a
magnitude n
  | 0 <= n    = n
  | otherwise = negate n

sign :: (Ord a, Num a) => a -> a
sign n
  | n == 0    = 0
  | n <= 0    = negate 1
  | otherwise = 1

instance Enum Int where
  succ n
    | n == maxBound = undefined
    | otherwise     = n + 1
  pred n
    | n == minBound = undefined
    | otherwise     = n - 1
  toEnum n     = n
  fromEnum n   = n
  enumFrom     = boundedFrom
  enumFromThen = boundedFromThen
  enumFromTo from to
    | from == to = [from]
    | to <= from = []
    | otherwise  = from : enumFromTo (from + 1) to
  -- No number past the last is computed, since it could wrap around.
  enumFromThenTo from next to
    | beyond from = []
    | beyond next = [from]
    | otherwise   = from : continue next
    where
      beyond n
        | from <= next = n > to
        | otherwise    = n < to
      continue n
        | from <= next && n > to - (next - from) = [n]
        | from > next && n < to - (next - from)  = [n]
        | otherwise                              = n : continue (n + (next - from))

boundedFrom :: (Bounded a, Enum a) => a -> [a]
boundedFrom from = enumFromTo from maxBound

boundedFromThen :: (Bounded a, Enum a) => a -> a -> [a]
boundedFromThen from next
  | fromEnum from <= fromEnum next = enumFromThenTo from next maxBound
  | otherwise                      = enumFromThenTo from next minBound

-- The monoids of Foldable's defaults. Data.Monoid has their other instances.

newtype Endo a = Endo { appEndo :: a -> a }
newtype Dual a = Dual { getDual :: a } deriving (Eq, Ord, Bounded)
newtype Sum a = Sum { getSum :: a } deriving (Eq, Ord, Bounded)
newtype Product a = Product { getProduct :: a } deriving (Eq, Ord, Bounded)
newtype All = All { getAll :: Bool }
newtype Any = Any { getAny :: Bool }
newtype First a = First { getFirst :: Maybe a }
newtype Greatest a = Greatest { getGreatest :: Maybe a }
newtype Least a = Least { getLeast :: Maybe a }

instance Semigroup (Endo a) where Endo f <> Endo g = Endo (f . g)
instance Monoid (Endo a) where
  mempty     = Endo id
  mconcat fs = Endo (\x -> appEndo (joinAll fs) x)

instance Semigroup a => Semigroup (Dual a) where Dual x <> Dual y = Dual (y <> x)
instance Monoid a => Monoid (Dual a) where mempty = Dual mempty

instance Num a => Semigroup (Sum a) where (<>) = retype2 getSum Sum (+)
instance Num a => Monoid (Sum a) where mempty = Sum 0

instance Num a => Semigroup (Product a) where (<>) = retype2 getProduct Product (*)
instance Num a => Monoid (Product a) where mempty = Product 1

instance Semigroup All where All x <> All y = All (x && y)
instance Monoid All where mempty = All True

instance Semigroup Any where Any x <> Any y = Any (x || y)
instance Monoid Any where mempty = Any False

instance Semigroup (First a) where First x <> First y = First (orElse x y)
instance Monoid (First a) where mempty = First Nothing

instance Ord a => Semigroup (Greatest a) where Greatest x <> Greatest y = Greatest (prefer (>=) x y)
instance Ord a => Monoid (Greatest a) where mempty = Greatest Nothing

instance Ord a => Semigroup (Least a) where Least x <> Least y = Least (prefer (<=) x y)
instance Ord a => Monoid (Least a) where mempty = Least Nothing

orElse :: Maybe a -> Maybe a -> Maybe a
orElse Nothing  other = other
orElse (Just x) _     = Just x

prefer :: (a -> a -> Bool) -> Maybe a -> Maybe a -> Maybe a
prefer _ Nothing other    = other
prefer _ (Just x) Nothing = Just x
prefer wins (Just x) (Just y)
  | wins x y  = Just x
  | otherwise = Just y
