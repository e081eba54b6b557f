{-# LANGUAGE NoImplicitPrelude #-}

-- | The functions on characters that need no Unicode tables.
module Data.Char
  ( Char, chr, digitToInt, intToDigit, isAscii, isAsciiLower, isAsciiUpper, isControl, isDigit
  , isHexDigit, isLatin1, isOctDigit, isSpace, ord
  ) where

import Critpair.Primitive (primConvert)
import Critpair.Text (isSpace)
import Prelude

ord :: Char -> Int
ord = primConvert

chr :: Int -> Char
chr = primConvert

within :: Char -> Char -> Char -> Bool
within low high c = low <= c && c <= high

isAscii :: Char -> Bool
isAscii c = c <= '\127'

isLatin1 :: Char -> Bool
isLatin1 c = c <= '\255'

isControl :: Char -> Bool
isControl c = c <= '\31' || within '\127' '\159' c

isAsciiLower :: Char -> Bool
isAsciiLower c = within 'a' 'z' c

isAsciiUpper :: Char -> Bool
isAsciiUpper c = within 'A' 'Z' c

isOctDigit :: Char -> Bool
isOctDigit c = within '0' '7' c

isDigit :: Char -> Bool
isDigit c = within '0' '9' c

isHexDigit :: Char -> Bool
isHexDigit c = isDigit c || within 'a' 'f' c || within 'A' 'F' c

digitToInt :: Char -> Int
digitToInt c
  | isDigit c        = ord c - ord '0'
  | within 'a' 'f' c = ord c - ord 'a' + 10
  | within 'A' 'F' c = ord c - ord 'A' + 10
  | otherwise        = undefined

intToDigit :: Int -> Char
intToDigit n
  | n < 0 || n > 15 = undefined
  | n <= 9          = chr (ord '0' + n)
  | otherwise       = chr (ord 'a' + n - 10)
