{-# LANGUAGE NoImplicitPrelude #-}

-- | Choice and failure.
module Critpair.Alternative (Alternative (..), MonadPlus (..)) where

import Critpair.Base
import Critpair.Container ()

infixl 3 <|>

class Applicative f => Alternative f where
  empty :: f a
  (<|>) :: f a -> f a -> f a
  some, many :: f a -> f [a]
  some = oneOrMore
  many = anyNumber

-- | The two defaults call each other, and not the methods, of which an instance may replace one.
oneOrMore :: Alternative f => f a -> f [a]
oneOrMore item = liftA2 (:) item (anyNumber item)

anyNumber :: Alternative f => f a -> f [a]
anyNumber item = oneOrMore item <|> pure []

class (Alternative m, Monad m) => MonadPlus m where
  mzero :: m a
  mplus :: m a -> m a -> m a
  mzero = empty
  mplus = (<|>)

instance Alternative [] where
  empty = []
  (<|>) = (++)

instance MonadPlus []

instance Alternative Maybe where
  empty = Nothing
  (<|>) = orElse

instance MonadPlus Maybe
