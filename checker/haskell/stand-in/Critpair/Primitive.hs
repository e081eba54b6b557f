{-# LANGUAGE PackageImports #-}

-- | The types of what the front end builds in, so that GHC can check the library.
module Critpair.Primitive
  ( Bool (..), Char, Int, Integer
  , primAdd, primAtMost, primConvert, primEqual, primMultiply, primQuot, primRem, primSubtract
  , seq, undefined
  ) where

import "base" Prelude (Bool (..), Char, Int, Integer, seq, undefined)

primAdd, primSubtract, primMultiply, primQuot, primRem :: a -> a -> a
primAdd = undefined
primSubtract = undefined
primMultiply = undefined
primQuot = undefined
primRem = undefined

primEqual, primAtMost :: a -> a -> Bool
primEqual = undefined
primAtMost = undefined

primConvert :: a -> b
primConvert = undefined
