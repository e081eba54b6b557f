{-# LANGUAGE NoImplicitPrelude #-}

-- | Truth values.
module Data.Bool (Bool (..), bool, not, otherwise, (&&), (||)) where

import Prelude

bool :: a -> a -> Bool -> a
bool no _   False = no
bool _  yes True  = yes
