-- | Normal forms as terminal components, with critpair's limits on steps and on size.
module NormalForms (Ending (..), component, everyNormalForm, leftmost, random) where

import Data.Graph (flattenSCC, stronglyConnComp)
import qualified Data.Map.Strict as Map
import Data.Set (Set)
import qualified Data.Set as Set
import Test.QuickCheck (Gen, chooseInt)
import Verse (Expr, size, step)

data Ending = Component (Set Expr) | Known | OutOfFuel

-- | Takes one of a term's untried steps.
type Order m = Expr -> [Expr] -> m (Expr, [Expr])

leftmost :: Applicative m => Order m
leftmost e es = pure (e, es)

random :: Order Gen
random e [] = pure (e, [])
random e es = do
  k <- chooseInt (0, length es)
  pure $ case splitAt k es of
    (before, chosen : after) -> (chosen, e : before ++ after)
    _ -> (e, es)

-- | The first component that Tarjan's search finishes, and how many terms it visits. It stops
-- early if it enters the known one.
component :: Monad m => Order m -> Set Expr -> Expr -> m (Ending, Int)
component order known = enter (1000 :: Int) Map.empty []
  where
    enter fuel seen path e
      | size e > 1000 = pure (OutOfFuel, number)
      | e `Set.member` known = pure (Known, number + 1)
      | otherwise = go fuel (Map.insert e number seen) number number (map snd (step e)) path
      where
        number = Map.size seen
    go fuel seen number low [] path = case path of
      (parent, parentLow, rest) : outer | low < number -> go fuel seen parent (min low parentLow) rest outer
      _ -> pure (Component (Map.keysSet (Map.filter (>= number) seen)), Map.size seen)
    go 0 seen _ _ _ _ = pure (OutOfFuel, Map.size seen)
    go fuel seen number low (e : es) path = do
      (next, rest) <- order e es
      case Map.lookup next seen of
        Just other -> go (fuel - 1) seen number (min low other) rest path
        Nothing -> enter (fuel - 1) seen ((number, low, rest) : path) next
{-# INLINE component #-}

-- | The terminal components among the first terms that a breadth-first search reaches.
everyNormalForm :: Int -> Expr -> [[Expr]]
everyNormalForm limit start = filter isTerminal (map flattenSCC (stronglyConnComp graph))
  where
    graph = [(e, e, map snd (step e)) | e <- take limit (reach (Set.singleton start) [start])]
    isTerminal es = all ((`elem` es) . snd) (concatMap step es)
    reach _ [] = []
    reach seen layer = layer ++ reach (Set.union seen new) (Set.toList new)
      where
        new = Set.fromList (map snd (concatMap step layer)) `Set.difference` seen
