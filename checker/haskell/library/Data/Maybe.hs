{-# LANGUAGE NoImplicitPrelude #-}

-- | Optional values.
module Data.Maybe
  ( Maybe (..), catMaybes, fromJust, fromMaybe, isJust, isNothing, listToMaybe, mapMaybe, maybe
  , maybeToList
  ) where

import Critpair.Base (fromJust)
import Prelude

isJust :: Maybe a -> Bool
isJust Nothing  = False
isJust (Just _) = True

isNothing :: Maybe a -> Bool
isNothing Nothing  = True
isNothing (Just _) = False

fromMaybe :: a -> Maybe a -> a
fromMaybe z Nothing  = z
fromMaybe _ (Just x) = x

listToMaybe :: [a] -> Maybe a
listToMaybe []      = Nothing
listToMaybe (x : _) = Just x

maybeToList :: Maybe a -> [a]
maybeToList Nothing  = []
maybeToList (Just x) = [x]

catMaybes :: [Maybe a] -> [a]
catMaybes []       = []
catMaybes (m : ms) = consJust m (catMaybes ms)

mapMaybe :: (a -> Maybe b) -> [a] -> [b]
mapMaybe _ []       = []
mapMaybe f (x : xs) = consJust (f x) (mapMaybe f xs)

consJust :: Maybe a -> [a] -> [a]
consJust Nothing  xs = xs
consJust (Just x) xs = x : xs
