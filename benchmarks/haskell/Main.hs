-- | The peer of @critpair test@: the talk's fourth property of the Verse rules, in QuickCheck.
--
-- > verse test SEED TESTS SIZE   counts the tests that pass, fail and are discarded, and states
-- > verse steps                  for each term and steps on a line, prints whether those are its steps
-- > verse forks                  for each term on a line, prints how many normal forms it is seen to have
module Main (main) where

import Data.Functor.Identity (runIdentity)
import Data.IORef (modifyIORef', newIORef, readIORef)
import qualified Data.Set as Set
import NormalForms (Ending (..), component, everyNormalForm, leftmost, random)
import Prefix (line)
import System.Environment (getArgs)
import System.Exit (die)
import Terms (term)
import Test.QuickCheck (Args (..), Gen, forAllBlind, ioProperty, quickCheckWith, stdArgs)
import Test.QuickCheck.Random (mkQCGen)
import Verse (Expr, step)

data Tally = Tally !Int !Int !Int !Int

instance Semigroup Tally where
  Tally a b c d <> Tally e f g h = Tally (a + e) (b + f) (c + g) (d + h)

-- | A random trace against the leftmost normal form.
fork :: Int -> Gen Tally
fork most = do
  t <- term most
  case runIdentity (component leftmost Set.empty t) of
    (Component normalForm, states) -> do
      (ending, more) <- component random normalForm t
      pure $ case ending of
        Known -> Tally 1 0 0 (states + more)
        Component _ -> Tally 0 1 0 (states + more)
        OutOfFuel -> Tally 0 0 1 (states + more)
    (_, states) -> pure (Tally 0 0 1 states)

-- | Failures are counted, so that the run goes on.
test :: Int -> Int -> Int -> IO ()
test seed tests most = do
  tally <- newIORef (Tally 0 0 0 0)
  quickCheckWith stdArgs {replay = Just (mkQCGen seed, 0), maxSuccess = tests, chatty = False} $
    forAllBlind (fork most) (\outcome -> ioProperty (modifyIORef' tally (<> outcome)))
  Tally passed failed discarded states <- readIORef tally
  putStrLn (unwords (map show [passed, failed, discarded, states]))

eachLine :: Show a => ((Expr, [(String, Expr)]) -> a) -> IO ()
eachLine f = interact (unlines . map (show . f . line) . lines)

main :: IO ()
main = do
  arguments <- getArgs
  case arguments of
    ["test", seed, tests, most] -> test (read seed) (read tests) (read most)
    ["steps"] -> eachLine (\(t, steps) -> Set.fromList (step t) == Set.fromList steps)
    ["forks"] -> eachLine (length . everyNormalForm 5000 . fst)
    _ -> die "usage: verse test SEED TESTS SIZE | verse steps | verse forks"
