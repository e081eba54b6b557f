{-# LANGUAGE RankNTypes, ScopedTypeVariables, FlexibleInstances, InstanceSigs, KindSignatures #-}
module Types where

import GHC.Exts (augment, build)

class Sized a where
  size :: a -> Int
  size _ = 1
  name :: a -> String
  infixl 5 <+>
  (<+>) :: Sized b => a -> b -> Int
  a <+> b = size a + size b

instance Sized Bool where name _ = "Bool"
instance Sized Int where
  size :: Int -> Int
  size = id
instance Sized a => Sized [a] where
  size = sum . map size
  name _ = "[" ++ name (undefined :: a) ++ "]"
instance Sized (Maybe Bool) where name _ = "flexible"

-- > (size [[True], [False, True]], name [[True]], name (Just True), True <+> [2 * 3 :: Int])  ==>  (3,"[[Bool]]","flexible",7)
-- > name (1 :: Int)  ==>  undefined

class Stack (f :: * -> *) where
  empty :: f a
  push :: a -> f a -> f a
instance Stack [] where { empty = []; push = (:) }
instance Stack Maybe where { empty = Nothing; push x _ = Just x }

-- > (push 1 (push 2 empty) :: [Int], push 1 (push 2 empty) :: Maybe Int)  ==>  ([1,2],Just 1)

newtype State s a = State { run :: s -> (a, s) }
instance Functor (State s) where fmap f m = m >>= return . f
instance Applicative (State s) where
  pure a = State $ \s -> (a, s)
  f <*> a = do { g <- f; fmap g a }
instance Monad (State s) where
  State m >>= k = State $ \s -> let (a, t) = m s in run (k a) t

tick = State (\n -> (n, n + 1))

-- > run (mapM (const tick) "abc") 0  ==>  ([0,1,2],3)

data Nat = Z | S Nat deriving (Eq, Show)
instance Num Nat where
  fromInteger 0 = Z
  fromInteger n = S (fromInteger (n - 1))
  negate _ = Z

-- > (2 :: Nat, -2 :: Nat, case S Z of { 0 -> 'a'; 1 -> 'b' })  ==>  (S (S Z),Z,'b')

isEven 0 = True
isEven n = isOdd (n - 1)
isOdd 0 = False
isOdd n = isEven (n - 1)

-- > (isEven (4 :: Int), isOdd (4 :: Integer))  ==>  (True,False)
-- > let pair x = (x, x); both = pair . pair in (both 'a', pair True)  ==>  ((('a','a'),('a','a')),(True,True))
-- > let f x = let g y = (x, y) in (g 1, g 'a') in (f True, f ())  ==>  (((True,1),(True,'a')),(((),1),((),'a')))

class Kind a where kind :: a -> Char
instance Kind Int where kind _ = 'i'
instance Kind Integer where kind _ = 'I'

decided = 5
defaulted = 6
derived y = (decided, y)

user :: Int
user = fst (derived ())

-- > (kind decided, kind defaulted)  ==>  ('i','I')
-- > let n = 1 in (n + (1 :: Int), kind n)  ==>  (2,'i')
-- > let f _ = 1 in (kind (f () :: Int), kind (f () :: Integer))  ==>  ('i','I')
-- > (length [1, 2], 2 ^ 3 == 8, null [])  ==>  (2,True,True)

type Pair a = (a, a)
type Fold a = forall b. (a -> b -> b) -> b -> b

both :: (forall a. [a] -> [a]) -> (Pair [Int], String) -> (Pair [Int], String)
both f ((a, b), c) = ((f a, f b), f c)

handOn :: Fold a -> Int -> [a]
handOn g 0 = build g
handOn g n = augment g $ handOn g (n - 1)

-- > both reverse (([1, 2], [3, 4]), "ab")  ==>  (([2,1],[4,3]),"ba")
-- > handOn (\c n -> c 1 (c 2 n)) 1  ==>  [1,2,1,2]
-- > (build $ \c n -> foldr c n "ab")  ==>  "ab"

scoped :: forall a. Bounded a => a -> [a]
scoped _ = [low, maxBound :: a]
  where low :: a
        low = minBound

-- > scoped True  ==>  [False,True]
-- > (\(x :: t) -> (minBound :: t)) True  ==>  False
-- > ((id :: a -> a) 1, (3 :: Num a => a) + (1 :: Int))  ==>  (1,4)
-- > if True then 1 else error ("no " ++ show (2 :: Int))  ==>  1
