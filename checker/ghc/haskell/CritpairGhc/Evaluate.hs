{-# LANGUAGE PackageImports #-}
{-# OPTIONS_GHC -fobject-code #-}

-- | Runs the terms of a plan. Its other end is src/evaluator.rs.
module CritpairGhc.Evaluate (Shape (..), Parts (..), serve, whole, char, double, float) where

import "base" Control.Exception
import "base" Control.Monad (unless, when)
import CritpairGhc.Wire
import "base" Data.Bits (toIntegralSized)
import "base" Data.IORef
import "base" Data.Int (Int64)
import "base" GHC.Arr (Array, listArray, (!))
import "base" GHC.Conc
import "base" GHC.Exts (Any)
import "base" GHC.Float (castDoubleToWord64, castWord64ToDouble, double2Float, float2Double)
import "base" GHC.IO.Handle (hDuplicate, hDuplicateTo)
import "base" GHC.Stats (getRTSStats, mutator_cpu_ns)
import "base" System.IO
import "base" Unsafe.Coerce (unsafeCoerce)

-- | How the values of a sort are made and taken apart.
data Shape
  = -- | From a literal, to a literal, and whether a value matches a literal.
    Scalar (Int -> Any) (Any -> Maybe Int) (Int -> Any -> Bool)
  | -- | The constructors, each with the sorts of its fields.
    Algebraic [(Any, [Int])] (Any -> Parts)
  | -- | The function that is its view, and the sort of that one's result.
    Viewed Int Int
  | Sealed

-- | The index of a value's constructor, and its fields.
data Parts = Parts Int [Any]

data Plan = Plan {shapes :: Array Int Shape, functions :: Array Int Any, constants :: Array Int Tree}

newtype Hole = Hole Int deriving (Show)

instance Exception Hole

-- | The bytes that one observation may allocate.
fuel :: Int64
fuel = 24000000

-- | The nanoseconds of computing after which a loop that allocates nothing is given up.
patience :: Int64
patience = 200000000

-- | The argument only gives the type.
whole :: Integral a => [a] -> Shape
whole sample = scalar ((`asTypeOf` head sample) . fromIntegral) (toIntegralSized . toInteger)

char, double, float :: Shape
char = scalar (toEnum :: Int -> Char) (Just . fromEnum)
double = scalar fromBits toBits
float = scalar (double2Float . fromBits) (toBits . float2Double)

fromBits :: Int -> Double
fromBits = castWord64ToDouble . fromIntegral

toBits :: Double -> Maybe Int
toBits = Just . fromIntegral . castDoubleToWord64

scalar :: Eq a => (Int -> a) -> (a -> Maybe Int) -> Shape
scalar from to = Scalar (unsafeCoerce from) (unsafeCoerce to) (\n x -> unsafeCoerce x == from n)

apply :: Any -> [Any] -> Any
apply = foldl unsafeCoerce

-- | A constant is unfolded anew at each use, since a walk round a cycle would use no fuel.
value :: Plan -> Tree -> Any
value plan (List (Word [kind] : Number at : rest)) = case (kind, rest) of
  ('h', []) -> throw (Hole at)
  ('l', [Number n]) | Scalar from _ _ <- shapes plan ! at -> from n
  ('c', Number index : fields)
    | Algebraic variants _ <- shapes plan ! at -> applied (fst (variants !! index)) fields
  ('f', _) -> applied (functions plan ! at) rest
  ('k', []) -> value plan (constants plan ! at)
  ('t', _) -> table plan [(patterns, value plan result) | List (result : patterns) <- rest] at []
  ('u', Number index : term : arguments)
    | Algebraic _ open <- shapes plan ! at -> case open (value plan term) of
        Parts found [field] | found == index -> applied field arguments
        _ -> errorWithoutStackTrace "another constructor"
  _ -> malformed
  where
    applied function = apply function . map (value plan)
value _ _ = malformed

-- | A function of clauses that waits for so many arguments, after those given, the last one first.
table :: Plan -> [([Tree], Any)] -> Int -> [Any] -> Any
table plan clauses 0 given =
  head [result | (patterns, result) <- clauses, matches plan patterns (reverse given)]
table plan clauses missing given = unsafeCoerce (table plan clauses (missing - 1) . (: given))

matches :: Plan -> [Tree] -> [Any] -> Bool
matches plan patterns = and . zipWith match patterns
  where
    match (List (Number at : Number n : fields)) x = case shapes plan ! at of
      Scalar _ _ equals -> equals n x
      Algebraic _ open | Parts index xs <- open x -> x `seq` index == n && matches plan fields xs
      _ -> malformed
    match _ _ = True

-- | Evaluates one part, and gives what is seen with the parts below it.
look :: Plan -> Int -> Any -> IO (Tree, [(Int, Any)])
look plan at x = case shapes plan ! at of
  Scalar _ to _ -> do
    seen <- evaluate (maybe (Word "unknown") (\n -> n `seq` List [Word "l", Number n]) (to x))
    pure (seen, [])
  Algebraic variants open -> do
    Parts index fields <- evaluate x >> evaluate (open x)
    pure (Number index, zip (snd (variants !! index)) fields)
  Viewed view result -> pure (Number 0, [(result, apply (functions plan ! view) [x])])
  Sealed -> evaluate x >> pure (Word "evaluated", [])

-- | Looks at so many parts, breadth first, and notes each. A guide of @*@ takes in all, @-@ nothing,
-- and a list its own part and, below the constructor that it starts with, what its fields do.
observe :: Plan -> (Tree -> IO ()) -> Int -> [(Tree, (Int, Any))] -> IO ()
observe plan note = go []
  where
    go _ 0 _ = pure ()
    go later left [] = unless (null later) (go [] left (concat (reverse later)))
    go later left ((Word "-", _) : rest) = go later left rest
    go later left ((guide, (at, x)) : rest) = do
      (seen, fields) <- look plan at x `catch` raised
      -- The runtime checks the limit only now and then.
      unused <- getAllocationCounter
      when (unused >= 0) $ do
        note seen
        go (zip (below guide seen) fields : later) (left - 1) rest
    below (List (Number expected : guides)) (Number found) | expected == found = guides
    below guide@(Word _) _ = repeat guide
    below _ _ = []
    raised problem
      | Just (Hole label) <- fromException problem = pure (List [Word "h", Number label], [])
      | Just (SomeAsyncException _) <- fromException problem = throwIO problem
      | otherwise = pure (Word "error", [])

-- | Runs an action in a thread of its own, until it ends or has used up its fuel.
limited :: IO () -> IO ()
limited action = forkIO (handle ignore fuelled) >>= watch Nothing
  where
    fuelled = setAllocationCounter fuel >> enableAllocationLimit >> action
    ignore (SomeException _) = pure ()
    watch since worker = do
      status <- yield >> threadStatus worker
      case status of
        ThreadFinished -> pure ()
        ThreadDied -> pure ()
        -- No other thread evaluates anything, so the value needs itself.
        ThreadBlocked BlockedOnBlackHole -> throwTo worker NonTermination >> watch since worker
        _ -> do
          now <- mutator_cpu_ns <$> getRTSStats
          case since of
            Just start | now - start > patience -> killThread worker
            Just _ -> watch since worker
            Nothing -> watch (Just now) worker

-- | Runs an action that has the input to itself. Meanwhile, the user's code finds 'stdin' empty, and
-- what it writes to 'stdout' is lost. After an exception that stays so, and GHCi exits.
privately :: (Handle -> IO ()) -> IO ()
privately action = do
  input <- hDuplicate stdin
  output <- hDuplicate stdout
  withFile "/dev/null" ReadMode (`hDuplicateTo` stdin)
  withFile "/dev/null" WriteMode (`hDuplicateTo` stdout)
  hSetBuffering input (BlockBuffering Nothing)
  action input
  hDuplicateTo input stdin >> hClose input
  hDuplicateTo output stdout >> hClose output
  hSetBuffering stdout NoBuffering

-- | Reads a line with the constants, and answers each further line, up to an empty one.
serve :: [Shape] -> [Any] -> IO ()
serve sorts expressions = reply [] >> privately start >> reply []
  where
    start input = do
      infinite <- parse <$> hGetLine input
      reply []
      loop input (Plan (indexed sorts) (indexed expressions) (indexed infinite))
    indexed items = listArray (0, length items - 1) items
    loop input plan = do
      request <- parse <$> hGetLine input
      case request of
        [Number at, Number parts, guide, term] -> do
          noted <- newIORef []
          limited (observe plan (modifyIORef noted . (:)) parts [(guide, (at, value plan term))])
          readIORef noted >>= reply . reverse
          loop input plan
        _ -> pure ()
