-- | Operators, sections, comprehensions, ranges, literals and layout.
module Expressions where

import Data.List as List hiding (insert)
import qualified Data.Maybe as M (fromMaybe)

infixl 6 -.
infixr 6 ^-
infix  4 `near`

(-.), (^-), (%%) :: Int -> Int -> Int
a -. b = a - b
a ^- b = a - b
(%%) a b = 2 * a - b

near :: Int -> Int -> Bool
a `near` b = abs (a - b) <= 1

fixities :: Int -> Int -> Int -> ([Int], Bool)
fixities a b c = ([a -. b -. c, a ^- b ^- c, a * b %% c %% a, a - b * c `div` 2], a + 1 `near` b || c > 0)

localFixity :: Int -> Int -> Int
localFixity a b = a # b # 1
  where
    infixr 5 #
    x # y = x - y

negation :: Int -> [Int]
negation n = [-n, - n * 2, -n + 1, -1 `mod` 3, (-1) `mod` 3, - 2 ^ two, subtract 1 n, (\x -> - x) n]
  where two = 2 :: Int

sections :: Int -> [Int] -> [[Int]]
sections n ns = [map (n -) ns, map (`div` n) ns, map (+ n * 2) ns, (n :) ns, (++ ns) [n], (1 `take`) ns]

-- | A right section is a lambda, and so is defined even if its operator is not.
seqRightSection :: (Int -> Int -> Int) -> Bool
seqRightSection f = (`f` 1) `seq` True

seqComposition :: (Int -> Int) -> Bool
seqComposition f = (f . f) `seq` True

comprehension :: [Int] -> [Maybe Int] -> [(Int, Int)]
comprehension ns ms = [(n, k) | n <- ns, odd n, Just m <- ms, let k = n + m, k > 0]

lazyGenerator :: [(Int, Int)] -> [Int]
lazyGenerator ps = [0 | ~(_, _) <- ps] ++ [1 | (_, _) <- ps]

guardOnly :: Bool -> [[Int]]
guardOnly b = [[1 | b], [n | let n = 2]]

ranges :: Int -> Int -> [[Int]]
ranges a b = [[a .. b], [a, b .. 3], take 3 [a ..], take 3 [b, a ..]]

characterRange :: Char -> String
characterRange c = ['a' .. c]

strings :: Int -> String
strings n = drop n "a\"\\\t\1234\&5\SOH\^A\x41\o101 \
                   \é"

numbers :: [Int]
numbers = [0x1F, 0o17, 9223372036854775807 + 1, -9223372036854775807]

tuples :: Int -> Bool -> ((Int, Bool), (Bool, Int, ()), (Int, Int, Int, Int, Bool))
tuples n b = ((,) n b, (,,) b n (), (n, 1, 2, 3, b))

conditional :: Bool -> Int -> Int
conditional b n = 1 + if b then n else 2 * if n > 0 then 1 else 0

doMaybe :: Maybe [Int] -> Maybe Int -> Maybe Int
doMaybe m k = do
  x : _ <- m
  let y = x + 1
      z = y * 2
  _ <- k
  if z > 2
    then Nothing
    else k
  return z

doAny :: Monad m => m (Int, Int) -> m Int -> m Int
doAny m k = do { (a, _) <- m; k; ~b <- k; pure (a + b) }

explicitBraces :: Maybe Int -> Int
explicitBraces m = let { a = 1; b = case m of { Nothing -> a; Just n -> n } } in a + b

qualifiedNames :: Maybe Int -> [Int] -> [Int]
qualifiedNames m ns = M.fromMaybe 0 m `insert` ns List.\\ [1]

insert :: Int -> [Int] -> [Int]
insert n ns = ns ++ [n]

annotated :: Int -> Integer
annotated n = fromIntegral (n :: Int) + (fromIntegral :: Int -> Integer) 1

strictApplication :: Int -> [Maybe Int]
strictApplication n = [Just $ n, Just $! n, const Nothing $! n, error "no" `seq` Nothing]
