{-# LANGUAGE NoImplicitPrelude #-}

-- | Failed patterns in @do@ blocks.
module Control.Monad.Fail (MonadFail (..)) where

import Prelude
