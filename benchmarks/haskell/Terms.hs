-- | Random terms, with the distribution of @critpair test --terms random@.
module Terms (term) where

import Test.QuickCheck (Gen, chooseInt, elements, frequency)
import Verse (Expr (..), size)

data Sort = Expression | Value

-- | The least size of a production, and its terms within a size under some binders.
type Shape = (Int, Int -> Int -> Gen Expr)

-- | A closed term of at most this size.
term :: Int -> Gen Expr
term most = chooseInt (1, most) >>= \n -> sized Expression n 0

oneIn :: Int -> Gen Bool
oneIn n = (== 1) <$> chooseInt (1, n)

sized :: Sort -> Int -> Int -> Gen Expr
sized sort n bound = do
  compound <- if n > 1 then not <$> oneIn 8 else pure False
  isVariable <- if not compound && bound > 0 then oneIn 2 else pure False
  let pool = if compound then compounds sort else leaves sort bound ++ compounds sort
      draw :: Int -> Gen Expr
      draw 8 = integer
      draw k = do
        (least, make) <- elements (if k < 4 then pool else leaves sort bound)
        if least <= n then make n bound else draw (k + 1)
  if isVariable then variable bound else draw 0

variable :: Int -> Gen Expr
variable bound = Var <$> chooseInt (0, bound - 1)

integer :: Gen Expr
integer = Int <$> frequency [(1, chooseInt (-4, 8)), (7, chooseInt (0, 2))]

leaves :: Sort -> Int -> [Shape]
leaves sort bound =
  [(if bound > 0 then 1 else maxBound, const variable), (1, \_ _ -> integer), constant Add, constant Gt]
    ++ [constant Fail | Expression <- [sort]]
  where
    constant e = (1, \_ _ -> pure e)

compounds :: Sort -> [Shape]
compounds Value = [(1, tuple), unary Lam 1]
compounds Expression =
  compounds Value
    ++ [unary One 0, unary All 0, unary Exi 1]
    ++ [binary (:=:) Value Expression, binary (:@:) Value Value]
    ++ [binary (:>:) Expression Expression, binary (:|:) Expression Expression]

unary :: (Expr -> Expr) -> Int -> Shape
unary f binds = (2, \n bound -> f <$> sized Expression (n - 1) (bound + binds))

binary :: (Expr -> Expr -> Expr) -> Sort -> Sort -> Shape
binary f left right = (3, \n bound -> foldr1 f <$> arguments [left, right] (n - 3) bound)

tuple :: Int -> Int -> Gen Expr
tuple n bound = do
  k <- chooseInt (0, min 4 (n - 1))
  Tuple <$> arguments (replicate k Value) (n - 1 - k) bound

arguments :: [Sort] -> Int -> Int -> Gen [Expr]
arguments [] _ _ = pure []
arguments sorts@(sort : rest) spare bound = do
  room <- if null rest then pure spare else chooseInt (0, 2 * spare `div` length sorts)
  e <- sized sort (1 + room) bound
  (e :) <$> arguments rest (max 0 (spare + 1 - size e)) bound
