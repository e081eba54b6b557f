-- | Reads the terms that critpair's tests send, which are words in prefix order.
module Prefix (line) where

import Control.Monad (replicateM)
import Control.Monad.Trans.State (State, evalState, gets, state)
import Verse (Expr (..))

-- | A term, and then any number of steps: a rule's name and a result.
line :: String -> (Expr, [(String, Expr)])
line = evalState ((,) <$> expr <*> steps) . words
  where
    steps = gets null >>= \done -> if done then pure [] else (:) <$> ((,) <$> word <*> expr) <*> steps

word :: State [String] String
word = state (\ws -> (concat (take 1 ws), drop 1 ws))

expr :: State [String] Expr
expr = do
  w <- word
  case w of
    "var" -> Var . read <$> word
    "int" -> Int . read <$> word
    "add" -> pure Add
    "gt" -> pure Gt
    "fail" -> pure Fail
    "tuple" -> word >>= \n -> Tuple <$> replicateM (read n) expr
    "lam" -> Lam <$> expr
    "exi" -> Exi <$> expr
    "one" -> One <$> expr
    "all" -> All <$> expr
    "=" -> (:=:) <$> expr <*> expr
    "@" -> (:@:) <$> expr <*> expr
    ";" -> (:>:) <$> expr <*> expr
    "|" -> (:|:) <$> expr <*> expr
    _ -> error ("no such symbol: " ++ w)
