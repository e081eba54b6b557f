-- | Stages of a pipeline, some of which wait for more input than they need.
module Pipeline (split, dedup, stutter, both, mirror, total) where

-- | The elements that pass a test, and the others. The pair pattern waits for the whole list.
split :: (a -> Bool) -> [a] -> ([a], [a])
split _ [] = ([], [])
split passes (x : rest) = case split passes rest of
  (yes, no) -> if passes x then (x : yes, no) else (yes, x : no)

-- critpair: allow split _ undefined
-- critpair: allow split undefined

-- | Drops each element that equals the one before it, but holds each back until it has seen the next.
dedup :: Eq a => [a] -> [a]
dedup (x : y : rest)
  | x == y = dedup (x : rest)
  | otherwise = x : dedup (y : rest)
dedup short = short

-- | As lazy as can be.
stutter :: [a] -> [a]
stutter = concatMap (replicate 2)

-- | Only a parallel evaluator could yield @False@ for @both undefined False@ too.
both :: Bool -> Bool -> Bool
both = (&&)

-- | A second pass could yield the list's cells early.
mirror :: [a] -> [a]
mirror = foldl (flip (:)) []

-- | It needs all of its input, so it is strict but not too strict.
total :: [Int] -> Int
total = sum
