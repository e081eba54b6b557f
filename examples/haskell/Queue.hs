-- | A queue of two lists, with rules that look harmless.
module Queue where

import Tree (Tree, flatten)

data Queue a = Queue { front :: [a], back :: [a] }

fromList :: [a] -> Queue a
fromList xs = Queue xs []
{-# NOINLINE fromList #-}

fromTree :: Tree a -> Queue a
fromTree tree = Queue { front = flatten tree, back = [] }
{-# NOINLINE fromTree #-}

toList :: Queue a -> [a]
toList queue = front queue ++ reverse (back queue)
{-# NOINLINE toList #-}

push :: a -> Queue a -> Queue a
push x queue = queue { back = x : back queue }
{-# NOINLINE push #-}

keep :: (a -> Bool) -> Queue a -> Queue a
keep p (Queue xs ys) = Queue (filter p xs) (filter p ys)
{-# NOINLINE keep #-}

-- Equal, by a function of the sibling module.
{-# RULES "toList/fromTree" forall t. toList (fromTree t) = flatten t #-}

-- Stricter: it asks p about elements that q would have removed.
{-# RULES "keep/keep" forall p q queue. keep p (keep q queue) = keep (\x -> p x && q x) queue #-}

-- Wrong: an element joins a queue at the end.
{-# RULES "toList/push" forall x queue. toList (push x queue) = x : toList queue #-}
