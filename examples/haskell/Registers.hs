-- | critpair has no Data.Bits, so one rule here is unknown. The other is checked as usual.
module Registers (Register (..), clear, store) where

import Data.Bits (xor)

data Register = Register { contents :: Int, dirty :: Bool }

store :: Int -> Register -> Register
store n register = register { contents = n, dirty = True }
{-# NOINLINE store #-}

clear :: Register -> Register
clear = store 0

toggle :: Int -> Register -> Register
toggle mask register = register { contents = contents register `xor` mask }
{-# NOINLINE toggle #-}

{-# RULES
"store/store"   forall m n r. store m (store n r) = store m r
"toggle/toggle" forall m r.   toggle m (toggle m r) = r
  #-}
