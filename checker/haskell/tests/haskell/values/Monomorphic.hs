{-# LANGUAGE MonoLocalBinds, NoMonomorphismRestriction #-}
module Monomorphic where {

class Kind a where { kind :: a -> Char };
instance Kind Int where { kind _ = 'i' }; instance Kind Integer where { kind _ = 'I' };

unrestricted = 1;

-- > (kind (unrestricted :: Int), kind (unrestricted :: Integer))  ==>  ('i','I')

open, closed :: () -> (Int, Bool);
open u = let { f y = const y u } in (f 1, kind (f 1) == 'i');
closed u = let { f y = y } in (f 1, kind (f (1 :: Integer)) == 'i')

-- > (open (), closed ())  ==>  ((1,True),(1,False))
}
