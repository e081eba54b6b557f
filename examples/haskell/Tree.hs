-- | Search trees. Each of these rules is safe to fire.
module Tree where

data Tree a = Leaf | Node (Tree a) a (Tree a)

mapTree :: (a -> b) -> Tree a -> Tree b
mapTree _ Leaf         = Leaf
mapTree f (Node l x r) = Node (mapTree f l) (f x) (mapTree f r)
{-# NOINLINE [1] mapTree #-}

mirror :: Tree a -> Tree a
mirror Leaf         = Leaf
mirror (Node l x r) = Node (mirror r) x (mirror l)
{-# NOINLINE [1] mirror #-}

flatten :: Tree a -> [a]
flatten Leaf         = []
flatten (Node l x r) = flatten l ++ x : flatten r
{-# NOINLINE [1] flatten #-}

isEmpty :: Tree a -> Bool
isEmpty Leaf = True
isEmpty _    = False
{-# NOINLINE [1] isEmpty #-}

insert :: Ord a => a -> Tree a -> Tree a
insert x Leaf = Node Leaf x Leaf
insert x tree@(Node l y r) = case compare x y of
  LT -> Node (insert x l) y r
  EQ -> tree
  GT -> Node l y (insert x r)
{-# NOINLINE [1] insert #-}

{-# RULES
"mapTree/mapTree" forall f g t. mapTree f (mapTree g t) = mapTree (f . g) t
"isEmpty/mapTree" forall f t.   isEmpty (mapTree f t) = isEmpty t
"mirror/mirror"   forall t.     mirror (mirror t) = t
  #-}

-- The right side no longer looks at the tree, so it is lazier.
{-# RULES "isEmpty/insert" forall x t. isEmpty (insert x t) = False #-}
