{-# LANGUAGE NoImplicitPrelude #-}

-- | Lines, words, and showing.
module Critpair.Text
  ( Show (..), ShowS, isSpace, lines, showChar, showParen, showString, shows, unlines, unwords, words
  ) where

import Critpair.Base
import Critpair.List (break)
import Critpair.Number

-- | The ASCII controls from tab to carriage return, and Unicode's space separators.
isSpace :: Char -> Bool
isSpace c
  | c <= '\160' = c == ' ' || ('\t' <= c && c <= '\r') || c == '\160'
  | otherwise   = ('\8192' <= c && c <= '\8202')
               || c == '\5760' || c == '\8239' || c == '\8287' || c == '\12288'

lines :: String -> [String]
lines []   = []
lines text = fst parts : afterBreak (snd parts)
  where
    parts = break (== '\n') text
    afterBreak []         = []
    afterBreak (_ : rest) = lines rest

unlines :: [String] -> String
unlines []            = []
unlines (line : rest) = line ++ ('\n' : unlines rest)

words :: String -> [String]
words [] = []
words (c : cs)
  | isSpace c = words cs
  | otherwise = (c : fst parts) : words (snd parts)
  where parts = break isSpace cs

unwords :: [String] -> String
unwords []            = []
unwords (word : rest) = word ++ spaced rest

spaced :: [String] -> String
spaced []            = []
spaced (word : rest) = ' ' : (word ++ spaced rest)

type ShowS = String -> String

class Show a where
  showsPrec :: Int -> a -> ShowS
  show :: a -> String
  showList :: [a] -> ShowS
  showsPrec _ x rest = show x ++ rest
  show x = shows x []
  showList []       rest = '[' : ']' : rest
  showList (x : xs) rest = '[' : shows x (showItems xs rest)

showItems :: Show a => [a] -> ShowS
showItems []       rest = ']' : rest
showItems (x : xs) rest = ',' : shows x (showItems xs rest)

shows :: Show a => a -> ShowS
shows x = showsPrec 0 x

showChar :: Char -> ShowS
showChar c rest = c : rest

showString :: String -> ShowS
showString text rest = text ++ rest

showParen :: Bool -> ShowS -> ShowS
showParen False inner = inner
showParen True  inner = \rest -> '(' : inner (')' : rest)

instance Show Bool where
  showsPrec _ False rest = "False" ++ rest
  showsPrec _ True  rest = "True" ++ rest

instance Show Int where
  showsPrec precedence n rest
    | precedence `seq` 0 <= n = digits n rest
    | precedence <= 6         = '-' : digits n rest
    | otherwise               = '(' : '-' : digits n (')' : rest)

-- | Ignores the sign, without negating: the least Int has no negation.
digits :: Int -> ShowS
digits n rest
  | quot n 10 == 0 = final
  | otherwise      = digits (quot n 10) final
  where final = toEnum (fromEnum '0' + abs (rem n 10)) : rest
