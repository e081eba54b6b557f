-- | Abstract types: one with a strict representation, and one with an invariant.
module Sets (Set, empty, insert, toList, union, member, Positive, positive, value, halves) where

data Set = Tip | Bin !Set !Int !Set

empty :: Set
empty = Tip

insert :: Int -> Set -> Set
insert x Tip = Bin Tip x Tip
insert x set@(Bin l y r) = case compare x y of
  LT -> Bin (insert x l) y r
  EQ -> set
  GT -> Bin l y (insert x r)

toList :: Set -> [Int]
toList Tip = []
toList (Bin l x r) = toList l ++ x : toList r

union :: Set -> Set -> Set
union one other = foldr insert other (toList one)

member :: Int -> Set -> Bool
member x = elem x . toList

newtype Positive = Positive Int

positive :: Int -> Maybe Positive
positive n = if n > 0 then Just (Positive n) else Nothing

value :: Positive -> Int
value (Positive n) = n

-- | Too strict, which only a value that `positive` accepts can show.
halves :: Positive -> [Int] -> [Int]
halves (Positive n) [] = [10 `div` n]
halves (Positive n) rest = 10 `div` n : rest
