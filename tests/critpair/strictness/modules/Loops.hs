-- | Running out of fuel is not being undefined.
module Loops where

-- | Its result is defined for an undefined argument, but only after many steps.
slow :: [a] -> Bool
slow xs = count 0 || null xs
  where
    count :: Integer -> Bool
    count n = n > 10000000000 || count (n + 1)

spin :: Integer -> Bool
spin n = n < 0 && spin (n - 1) || spin (n + 1)

-- | It loops for negative numbers, so it cannot yield @True@ without looking.
down :: Integer -> Bool
down n = n == 0 || down (n - 1)
