{-# LANGUAGE BangPatterns #-}

-- | Patterns, guards and bindings, where they differ in what they evaluate.
module Patterns where

data Boxed = Boxed Int
newtype Wrapped = Wrapped Int
data Strict = Strict !Int Int ![Int]

matchData :: Boxed -> Bool
matchData (Boxed _) = True

matchNewtype :: Wrapped -> Bool
matchNewtype (Wrapped _) = True

seqBoth :: Int -> (Bool, Bool)
seqBoth n = (Boxed n `seq` True, Wrapped n `seq` True)

bangNewtype :: Wrapped -> Wrapped -> Int
bangNewtype !(Wrapped _) (Wrapped 0) = 1
bangNewtype _            (Wrapped !_) = 2

buildStrict :: Int -> Int -> [Int] -> Bool
buildStrict a b cs = case Strict a b cs of Strict {} -> True

mapStrict :: [Int] -> [Strict]
mapStrict ns = zipWith3 Strict ns (reverse ns) [ns, []]

lazyPair :: (Int, Int) -> [Int]
lazyPair ~(a, b) = [0, a, b]

lazyNested :: Maybe (Int, [Int]) -> [Int]
lazyNested ~(Just (a, b : _)) = [0, a, b]

lazyInside :: (Bool, Maybe Int) -> Maybe Int
lazyInside (True, ~(Just n)) = Just n
lazyInside (_, m)            = m

bangInsideLazy :: (Int, Int) -> [Int]
bangInsideLazy ~(!a, b) = [0, b, a]

lazyLiteral :: (Int, Int) -> [Int]
lazyLiteral ~(0, b) = [1, b]

bangArgument :: Int -> Int -> Int
bangArgument !_ b = b

bangLater :: Bool -> Int -> Int
bangLater True  _  = 0
bangLater False !_ = 1

letPattern :: Maybe Int -> [Int]
letPattern m = let Just n = m in [0, n]

letBang :: Int -> [Int]
letBang n = let !_ = n in []

letBangPattern :: (Int, Int) -> [Int]
letBangPattern p = let !(a, _) = p in [a]

letInnerBang :: (Int, Int) -> [Int]
letInnerBang p = let (!_, b) = p in [0, b]

whereBang :: Int -> Bool -> Int
whereBang n b
  | b = 0
  where !_ = n + 1
whereBang _ _ = 1

-- | Berry's function: the order of the equations decides what is evaluated.
diagonal :: Bool -> Bool -> Bool -> Int
diagonal _     True  False = 1
diagonal False _     True  = 2
diagonal True  False _     = 3

secondFirst :: [Int] -> [Int] -> Int
secondFirst _        []      = 0
secondFirst []       _       = 1
secondFirst [x]      (y : _) = x - y
secondFirst (_ : xs) ys      = 2 + secondFirst (take 2 xs) ys

fallThrough :: Maybe Int -> [Int] -> Int
fallThrough (Just n) _ | n > 1 = 1
                       | n < 0 = 2
fallThrough _ (x : _)  | even x, x > 0 = 3
fallThrough Nothing _  = 4
fallThrough _ []       = 5

patternGuards :: [(Int, Int)] -> Int -> Int
patternGuards table key
  | Just value <- lookup key table, let double = 2 * value, double > 0 = double
  | (_, first) : _ <- table = first
patternGuards _ _ = -1

caseGuards :: Either Int Bool -> Int
caseGuards e = case e of
  Left n | big       -> 1
         | n == 0    -> 2
    where big = n > 2
  Right True -> 3
  _          -> 4

wildcardCase :: Int -> Bool
wildcardCase n = case n of _ -> True

asPattern :: [Int] -> [[Int]]
asPattern whole@(_ : rest@(~(_ : more))) = [whole, rest, more]
asPattern _                              = []

literals :: Int -> Integer -> Char -> Int
literals 0    _    _    = 0
literals (-1) 2    _    = 1
literals _    (-1) 'a'  = 2
literals _    _    '\n' = 3
literals n    _    _    = n

stringPattern :: String -> Int
stringPattern ""        = 0
stringPattern "a"       = 1
stringPattern ('b' : _) = 2
stringPattern " a"      = 3
stringPattern _         = 4

overloadedLiteral :: (Eq a, Num a) => a -> a
overloadedLiteral 0    = 1
overloadedLiteral (-1) = 0
overloadedLiteral n    = n

unitPattern :: () -> (Int, Bool, Char) -> Int
unitPattern () (n, True, _) = n
unitPattern _  _            = 0

-- | Matching waits for all the arguments of an equation or a lambda.
twoArguments, oneThenOne, lambdaOfTwo, nestedLambdas :: Bool -> Int -> Int
twoArguments True n  = n
twoArguments False _ = 0
oneThenOne True  = id
oneThenOne False = const 0
lambdaOfTwo = \True n -> n
nestedLambdas = \True -> \n -> n

etaExpanded, etaReduced :: (Int -> Int) -> Int -> Int
etaExpanded f n = f n
etaReduced f = f

low, high :: Int
(low, high) = (1, low + 1)

knot :: [Int] -> [Int]
knot ns = doubled
  where
    (doubled, count) = (map (* count) front, length front)
    front = take 3 ns

mutual :: Int -> [Int]
mutual n = evens
  where
    evens = n : map (+ 1) odds
    odds  = map (+ 1) evens

shadowing :: Int -> Int -> [Int]
shadowing x y = let f x = x + y in let y = f 1 in [x, y, (\x -> f x) y]
