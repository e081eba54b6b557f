{-# LANGUAGE PackageImports #-}
{-# OPTIONS_GHC -fobject-code #-}

-- | The text that critpair and GHC exchange. Its other end is src/tree.rs.
module CritpairGhc.Wire (Tree (..), parse, reply, malformed) where

import "base" Data.Char (isDigit, ord)
import "base" Data.List (foldl')
import "base" GHC.IO.Handle (hDuplicate)
import "base" System.Environment (getEnv)
import "base" System.IO
import "base" System.IO.Unsafe (unsafePerformIO)

-- | Written with one space between any two tokens, parentheses too.
data Tree = Word String | Number !Int | List [Tree]

parse :: String -> [Tree]
parse = go [] [] . words
  where
    go outer done ("(" : rest) = go (done : outer) [] rest
    go (before : outer) done (")" : rest) = go outer (List (reverse done) : before) rest
    go outer done (token : rest) = go outer (leaf token : done) rest
    go _ done [] = reverse done
    leaf ('-' : digits@(_ : _)) | all isDigit digits = Number (negate (number digits))
    leaf token = if all isDigit token then Number (number token) else Word token
    number = foldl' (\total digit -> total * 10 + ord digit - ord '0') 0

write :: Tree -> ShowS
write (Word word) rest = ' ' : word ++ rest
write (Number number) rest = ' ' : shows number rest
write (List trees) rest = ' ' : '(' : foldr write (' ' : ')' : rest) trees

-- | Writes one line, after the mark that sets it apart from whatever else is printed.
reply :: [Tree] -> IO ()
reply trees = hPutStr handle ('\n' : mark ++ foldr write "\n" trees) >> hFlush handle
  where
    (handle, mark) = channel

-- | GHCi leaves 'stdout' without a buffer, and the user's code may change it.
channel :: (Handle, String)
channel = unsafePerformIO $ do
  handle <- hDuplicate stdout
  hSetBuffering handle (BlockBuffering Nothing)
  hSetEncoding handle utf8
  mark <- getEnv "CRITPAIR_MARK"
  pure (handle, mark)
{-# NOINLINE channel #-}

malformed :: a
malformed = errorWithoutStackTrace "a malformed request"
