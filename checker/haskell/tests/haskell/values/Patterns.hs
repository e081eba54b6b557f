{-# LANGUAGE BangPatterns, ViewPatterns, NamedFieldPuns, RecordWildCards, EmptyCase #-}
module Patterns where

berry :: Bool -> Bool -> Bool -> Int
berry True False _ = 1
berry False _ True = 2
berry _ True False = 3
berry _ _ _ = 4

-- > [berry True False undefined, berry False undefined True, berry True True False]  ==>  [1,2,3]
-- > berry undefined True False  ==>  undefined

second :: Bool -> Bool -> Int
second _ False = 1
second True _ = 2

-- > second undefined False  ==>  1
-- > second True undefined  ==>  undefined
-- > second False True  ==>  undefined

falling :: Maybe Int -> Int
falling (Just n)
  | n > top = 1
  | even n, Just m <- half = m
  where top = 10
        half = if n > 0 then Just (n `div` 2) else Nothing
falling (Just 3) = 30
falling _ = 0

-- > map falling [Just 11, Just 8, Just 3, Just 0, Nothing]  ==>  [1,4,30,0,0]
-- > case 1 of { n | n > 0 -> (case n of m | m > 5 -> 1); _ -> 2 }  ==>  undefined

literal :: Int -> String -> Char -> Int
literal (-1) _ _ = 1
literal _ "ab" 'c' = 2
literal _ ('a' : _) _ = 3
literal _ _ _ = 4

-- > [literal (-1) undefined 'x', literal 0 "ab" 'c', literal 0 ('a' : 'x' : undefined) undefined]  ==>  [1,2,3]
-- > literal 0 ('a' : 'b' : undefined) 'x'  ==>  undefined
-- > (\ ~(a, b) -> 1) undefined  ==>  1
-- > (\(a, b) -> 1) undefined  ==>  undefined
-- > (\ ~(a, Just b) -> a) (1, Nothing)  ==>  undefined
-- > (\ ~(a, ~(Just b)) -> a) (1, Nothing)  ==>  1
-- > (\whole@(x : _) -> x : whole) [1]  ==>  [1,1]
-- > (\ !_ -> 1) undefined  ==>  undefined
-- > (\(!a, b) -> b) (undefined, 1)  ==>  undefined
-- > (\ !(~(Just a)) -> 1) Nothing  ==>  1
-- > let (a, b) = undefined; Just c = Nothing in 1  ==>  1
-- > let !a = undefined in 1  ==>  undefined
-- > let !(Just a) = Nothing in 1  ==>  undefined
-- > let !(a, b) = (undefined, 2) in b  ==>  2
-- > let (!a, b) = (undefined, 2) in 1  ==>  1
-- > let (!a, b) = (undefined, 2) in b  ==>  undefined
-- > let (a, b) = (1 : b, 2 : a) in take 3 a  ==>  [1,2,1]
-- > let (f, g) = (id, const) in (f 1, f 'a', g True 1)  ==>  (1,'a',True)
-- > let (a, b) | False = (1, 2) | otherwise = (3, 4) in a + b  ==>  7
-- > case undefined of _ -> 1  ==>  1
-- > case (undefined, 1) of (_, b) -> b  ==>  1
-- > case () of {}  ==>  undefined

banged :: Int -> Int
banged n | n > 0 = 1
  where !m = if n == 0 then undefined else n
banged _ = 2

-- > (banged 1, banged (-1))  ==>  (1,2)
-- > banged 0  ==>  undefined

viewed :: (Int -> Maybe Int) -> Int -> Int
viewed f (f -> Just n) = n
viewed _ (negate -> n) = n

-- > (viewed Just 1, viewed (const Nothing) 1)  ==>  (1,-1)

early, late :: Maybe Int -> Int -> Int
early (Just a) = \b -> a + b
late (Just a) b = a + b

-- > early undefined `seq` 1  ==>  undefined
-- > late undefined `seq` 1  ==>  1
-- > (\(Just a) b -> a) undefined `seq` 1  ==>  1
-- > (undefined . undefined) `seq` (\x -> undefined x) `seq` 1  ==>  1

newtype Wrapped = Wrapped { unwrapped :: [Int] }
data Boxed = Boxed [Int]
data Strict = Strict !Int Int | Int :! !Int

wrapped :: Wrapped -> Int
wrapped (Wrapped xs) | False = length xs
wrapped Wrapped {} = 1

-- > wrapped undefined  ==>  1
-- > case undefined of Wrapped [] -> 1  ==>  undefined
-- > case Wrapped [1] of { Wrapped [] -> 0; Wrapped xs -> length xs }  ==>  1
-- > case undefined of Boxed _ -> 1  ==>  undefined
-- > Wrapped undefined `seq` 1  ==>  undefined
-- > case Wrapped undefined of Wrapped _ -> Boxed undefined `seq` 1  ==>  1
-- > case Strict 1 undefined of Strict a _ -> a  ==>  1
-- > case Strict undefined 1 of Strict _ b -> b  ==>  undefined
-- > (undefined :! 1) `seq` Strict undefined `seq` 1  ==>  1
-- > (1 :! undefined) `seq` 1  ==>  undefined

data Shape a = Circle { radius :: Int, tag :: a } | Square { side, depth :: Int, tag :: a }

area :: Shape a -> Int
area Circle {radius} = 3 * radius * radius
area Square {depth = 0, ..} = side * side
area Square {..} = side * side * depth

cube :: Int -> Shape ()
cube side = let depth = side in Square {tag = (), ..}

-- > map area [Circle {tag = (), radius = 2}, cube 2, (cube 2) {depth = 0}]  ==>  [12,8,4]
-- > tag ((cube 1) {tag = 'a', side = 5})  ==>  'a'
-- > radius (cube 1)  ==>  undefined
-- > (cube 1) {radius = 1} `seq` 1  ==>  undefined
-- > radius Circle {radius = 1}  ==>  1
-- > tag Circle {radius = 1} :: Int  ==>  undefined
-- > case Square undefined 1 () of { Square {depth = 0, side = 0} -> 1; _ -> 2 }  ==>  2
-- > unwrapped (undefined {unwrapped = [1]})  ==>  [1]
-- > let Square {..} = cube 3 in side + depth  ==>  6

(low, high) = (1, low + 1) :: (Int, Int)
first : _ = "xy"

-- > (low, high, first)  ==>  (1,2,'x')

doubling :: Int -> Int
doubling 0 = 1
doubling n = let y = doubling (n - 1) in if y > 0 then y + y else y

viaCase :: Int -> Int
viaCase 0 = 1
viaCase n = case (viaCase (n - 1), 0) of { (0, _) -> 0; (y, z) | w <- y + z -> w + w }

-- > (doubling 40, viaCase 40)  ==>  (1099511627776,1099511627776)
