{-# LANGUAGE TupleSections #-}

-- | The rules of examples/verse.ters, written by hand in the style of the talk.
-- Variables are de Bruijn indices, so that equality ignores their names.
module Verse (Expr (..), size, step) where

import Control.Applicative (Alternative (..))
import Control.Monad (guard)
import Control.Monad.Trans.Class (lift)
import Control.Monad.Trans.Reader (ReaderT (..), ask)
import Data.Foldable (asum)
import Data.List (foldl', inits, tails)

data Expr
  = Var !Int
  | Int !Int
  | Add
  | Gt
  | Tuple [Expr]
  | Lam Expr
  | Expr :=: Expr
  | Expr :@: Expr
  | Expr :>: Expr
  | Expr :|: Expr
  | Fail
  | One Expr
  | All Expr
  | Exi Expr
  deriving (Eq, Ord)

type Rule = ReaderT Expr []

lhs :: Rule Expr
lhs = ask

-- | Every step with the name of its rule, outermost leftmost first.
step :: Expr -> [(String, Expr)]
step e = runReaderT rules e ++ inside
  where
    under f a = [(name, f a') | (name, a') <- step a]
    both f a b = under (`f` b) a ++ under (f a) b
    inside = case e of
      Tuple vs -> concat [under (\v' -> Tuple (as ++ v' : bs)) v | (as, v : bs) <- zip (inits vs) (tails vs)]
      Lam a -> under Lam a
      a :=: b -> both (:=:) a b
      a :@: b -> both (:@:) a b
      a :>: b -> both (:>:) a b
      a :|: b -> both (:|:) a b
      One a -> under One a
      All a -> under All a
      Exi a -> under Exi a
      _ -> []

named :: String -> Rule Expr -> Rule (String, Expr)
named name = fmap (name,)
{-# INLINE named #-}

rules :: Rule (String, Expr)
rules = application <|> unification <|> normalization <|> choice <|> oneAndAll

application :: Rule (String, Expr)
application =
  asum
    [ named "APP-ADD" $ do Add :@: Tuple [Int i, Int j] <- lhs; pure (Int (i + j)),
      named "APP-GT" $ do Gt :@: Tuple [Int i, Int j] <- lhs; guard (i > j); pure (Int i),
      named "APP-GT-FAIL" $ do Gt :@: Tuple [Int i, Int j] <- lhs; guard (i <= j); pure Fail,
      named "APP-LAM" $ do Lam e :@: v <- lhs; pure (Exi ((Var 0 :=: shift 1 v) :>: e)),
      named "APP-TUP" $ do
        Tuple vs@(_ : _) :@: v <- lhs
        pure (foldr1 (:|:) [(v :=: Int i) :>: vi | (i, vi) <- zip [1 ..] vs]),
      named "APP-TUP-0" $ do Tuple [] :@: _ <- lhs; pure Fail
    ]

unification :: Rule (String, Expr)
unification =
  asum
    [ named "U-LIT" $ do Int i :=: Int j <- lhs; guard (i == j); pure (Tuple []),
      named "U-TUP-0" $ do Tuple [] :=: Tuple [] <- lhs; pure (Tuple []),
      named "U-TUP" $ do
        Tuple vs@(_ : _) :=: Tuple ws <- lhs
        guard (length vs == length ws)
        pure (foldr1 (:>:) (zipWith (:=:) vs ws)),
      named "U-FAIL" $ do a :=: b <- lhs; guard (isHnf a && isHnf b && clash a b); pure Fail,
      named "U-OCCURS" $ do Var x :=: v@(Tuple _) <- lhs; guard (isValue v && holds x v); pure Fail,
      named "SUBST-EXI" $ do
        (s, equation@(Var x :=: v)) <- within (contexts (choiceFree True) False)
        guard (isValue v && not (holds x v))
        pure (plug (mapContext (\_ -> substitute x v) s) equation)
    ]
  where
    clash (Int i) (Int j) = i /= j
    clash (Tuple vs) (Tuple ws) = length vs /= length ws
    clash _ _ = True
    holds x (Tuple vs) = any (holds x) vs
    holds x v = v == Var x

normalization :: Rule (String, Expr)
normalization =
  asum
    [ named "EXI-ELIM" $ do Exi e <- lhs; guard (not (free 0 e)); pure (shift (-1) e),
      named "DEF-ELIM" $ do
        Exi body <- lhs
        (c, Var x :=: v) <- lift (contexts (const True) True body)
        let rest = plug c (Tuple [])
        guard (x == depth c && isValue v && not (free x v) && not (free 0 rest))
        pure (shift (-1) rest),
      named "EXI-FLOAT" $ do
        (c, Exi e) <- within choiceContexts
        let d = depth c
            outwards i = Var (if i == 0 then d else if i <= d then i - 1 else i)
        pure (Exi (plug (mapContext (`shiftAbove` 1) c) (if d == 0 then e else rename outwards e))),
      named "SEQ-ASSOC" $ do (a :>: b) :>: c <- lhs; pure (a :>: (b :>: c)),
      named "SEQ-FLOAT" $ do v :=: (a :>: b) <- lhs; pure (a :>: (v :=: b)),
      named "SEQ-ELIM" $ do v :>: e <- lhs; guard (isValue v); pure e,
      named "EQ-FLOAT" $ do v :=: (w :=: e) <- lhs; pure ((w :=: e) :>: (v :=: Tuple [])),
      named "EQ-SWAP" $ do v :=: Var x <- lhs; pure (Var x :=: v),
      named "EQ-RESULT" $ do (v :=: e) :>: Tuple [] <- lhs; pure (v :=: e)
    ]

choice :: Rule (String, Expr)
choice =
  asum
    [ named "CHOICE-ASSOC" $ do (a :|: b) :|: c <- lhs; pure (a :|: (b :|: c)),
      named "CHOICE-FAIL-L" $ do Fail :|: e <- lhs; pure e,
      named "CHOICE-FAIL-R" $ do e :|: Fail <- lhs; pure e,
      named "CHOICE" $ do (c, a :|: b) <- within choiceContexts; pure (plug c a :|: plug c b),
      named "CHOICE-FAIL" $ do (_, Fail) <- within choiceContexts; pure Fail
    ]

oneAndAll :: Rule (String, Expr)
oneAndAll =
  asum
    [ named "ONE-FAIL" $ do One Fail <- lhs; pure Fail,
      named "ONE-VALUE" $ do One v <- lhs; guard (isValue v); pure v,
      named "ONE-CHOICE" $ do One (v :|: _) <- lhs; guard (isValue v); pure v,
      named "ALL-FAIL" $ do All Fail <- lhs; pure (Tuple []),
      named "ALL-CHOICE" $ do All e <- lhs; guard (all isValue (choices e)); pure (Tuple (choices e))
    ]
  where
    choices (a :|: b) = a : choices b
    choices e = [e]

isValue :: Expr -> Bool
isValue (Var _) = True
isValue e = isHnf e

-- | The elements of a tuple are values in every term that the generator and the rules make.
isHnf :: Expr -> Bool
isHnf e = case e of
  Int _ -> True
  Add -> True
  Gt -> True
  Tuple _ -> True
  Lam _ -> True
  _ -> False

-- | The class cf, or with choices allowed the class ef.
choiceFree :: Bool -> Expr -> Bool
choiceFree withChoice = go
  where
    go e = case e of
      _ :=: a -> go a
      a :>: b -> go a && go b
      a :|: b -> withChoice && go a && go b
      Exi a -> go a
      f :@: _ -> f == Add || f == Gt
      _ -> True

data Frame = Before Expr | After Expr | Equated Expr | Bound

within :: (Expr -> [a]) -> Rule a
within = ReaderT

choiceContexts :: Expr -> [([Frame], Expr)]
choiceContexts = contexts (choiceFree False) True

-- | Contexts, innermost frame first, that pass the given terms and perhaps binders.
contexts :: (Expr -> Bool) -> Bool -> Expr -> [([Frame], Expr)]
contexts passes binds whole = go [] whole []
  where
    go c e rest =
      (c, e) : case e of
        a :>: b -> go (Before b : c) a (if passes a then go (After a : c) b rest else rest)
        v :=: a -> go (Equated v : c) a rest
        Exi a | binds -> go (Bound : c) a rest
        _ -> rest

plug :: [Frame] -> Expr -> Expr
plug c e = foldl' around e c
  where
    around a (Before b) = a :>: b
    around b (After a) = a :>: b
    around a (Equated v) = v :=: a
    around a Bound = Exi a

depth :: [Frame] -> Int
depth c = length [() | Bound <- c]

-- | Changes each term beside the hole, given the number of the context's binders over it.
mapContext :: (Int -> Expr -> Expr) -> [Frame] -> [Frame]
mapContext f c = go (depth c) c
  where
    go _ [] = []
    go d (Before b : rest) = Before (f d b) : go d rest
    go d (After a : rest) = After (f d a) : go d rest
    go d (Equated v : rest) = Equated (f d v) : go d rest
    go d (Bound : rest) = Bound : go (d - 1) rest

-- | Replaces each free variable.
rename :: (Int -> Expr) -> Expr -> Expr
rename f = go 0
  where
    go :: Int -> Expr -> Expr
    go d e = case e of
      Var i | i >= d -> case f (i - d) of Var j -> Var (j + d); v -> shift d v
      Tuple vs -> Tuple (map (go d) vs)
      Lam a -> Lam (go (d + 1) a)
      a :=: b -> go d a :=: go d b
      a :@: b -> go d a :@: go d b
      a :>: b -> go d a :>: go d b
      a :|: b -> go d a :|: go d b
      One a -> One (go d a)
      All a -> All (go d a)
      Exi a -> Exi (go (d + 1) a)
      _ -> e

shift :: Int -> Expr -> Expr
shift 0 = id
shift n = shiftAbove 0 n

shiftAbove :: Int -> Int -> Expr -> Expr
shiftAbove d n = rename (\i -> Var (if i >= d then i + n else i))

substitute :: Int -> Expr -> Expr -> Expr
substitute x v = rename (\i -> if i == x then v else Var i)

free :: Int -> Expr -> Bool
free x e = case e of
  Var i -> i == x
  Tuple vs -> any (free x) vs
  Lam a -> free (x + 1) a
  a :=: b -> free x a || free x b
  a :@: b -> free x a || free x b
  a :>: b -> free x a || free x b
  a :|: b -> free x a || free x b
  One a -> free x a
  All a -> free x a
  Exi a -> free (x + 1) a
  _ -> False

size :: Expr -> Int
size e = case e of
  Tuple vs -> foldl' (\n v -> n + size v) 1 vs
  Lam a -> 1 + size a
  a :=: b -> 1 + size a + size b
  a :@: b -> 1 + size a + size b
  a :>: b -> 1 + size a + size b
  a :|: b -> 1 + size a + size b
  One a -> 1 + size a
  All a -> 1 + size a
  Exi a -> 1 + size a
  _ -> 1
