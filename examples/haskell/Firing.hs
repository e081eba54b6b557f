-- | Rules that are all true, and that GHC cannot apply safely.
module Firing where

data Nat = Z | S Nat

add :: Nat -> Nat -> Nat
add Z     n = n
add (S m) n = S (add m n)
{-# NOINLINE add #-}

smaller :: Nat -> Nat -> Nat
smaller (S m) (S n) = S (smaller m n)
smaller Z     n     = n `seq` Z
smaller _     Z     = Z
{-# NOINLINE smaller #-}

double :: Nat -> Nat
double Z     = Z
double (S n) = S (S (double n))
{-# NOINLINE double #-}

half :: Nat -> Nat
half (S (S n)) = S (half n)
half _         = Z
{-# NOINLINE half #-}

-- Its right side matches its left side again.
{-# RULES "smaller/commute" forall m n. smaller m n = smaller n m #-}

-- In half (double (add m n)), the second rule takes away the first one's chance.
{-# RULES
"half/double" forall n.   half (double n) = n
"double/add"  forall m n. double (add m n) = add (double m) (double n)
  #-}
