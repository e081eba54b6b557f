-- | Reads a subject's number, a trial's number and the parts that critpair saw of the result, in
-- prefix order. Answers each such line with @agree@, or else with the parts that GHC sees, up to
-- the first that differs.
module Replay (replay) where

import Control.Exception (SomeException, evaluate, finally, try)
import Control.Monad (join)
import Data.Int (Int64)
import Data.Maybe (fromMaybe)
import System.Exit (ExitCode (..))
import System.IO (hFlush, stdout)
import System.Mem (disableAllocationLimit, enableAllocationLimit, setAllocationCounter)
import System.Posix.Process (ProcessStatus (..), exitImmediately, forkProcess, getProcessStatus)
import System.Posix.Signals (scheduleAlarm)
import System.Timeout (timeout)

-- | Takes the function that gives a view's constructor and fields, and the subjects.
replay :: (view -> (String, [view])) -> [Int -> view] -> IO ()
replay open subjects = getContents >>= mapM_ (trial . words) . lines
  where
    trial (subject : number : parts) = walk [] parts [(subjects !! read subject) (read number)]
    trial _ = fail "a line lacks its numbers"

    walk _ [] [] = putStrLn "agree"
    walk seen (part : parts) (view : views) = do
      (found, fields) <- look part view
      if found == part
        then walk (found : seen) parts (fields ++ views)
        else putStrLn (unwords (reverse (found : seen)))
    walk seen _ _ = putStrLn (unwords (reverse ("(another shape)" : seen)))

    look "_" _ = pure ("_", [])
    look "diverges" view = do
      ends <- hasValue (open view)
      pure (if ends then "(a value)" else "diverges", [])
    -- critpair says undefined of a loop too, if it sees that a part needs itself.
    look part view =
      let patience = if part == "undefined" then 1 else 200
       in fromMaybe ("undefined", []) <$> within (patience * 100000) 20000000 (open view)

-- | Evaluates within some microseconds and bytes. A crash and a loop are the same value.
within :: Int -> Int64 -> a -> IO (Maybe a)
within microseconds bytes x = do
  let limited = setAllocationCounter bytes >> enableAllocationLimit >> evaluate x
  outcome <- try (timeout microseconds (limited `finally` disableAllocationLimit))
  pure (join (either ignore Just outcome))
  where
    ignore :: SomeException -> Maybe b
    ignore _ = Nothing

-- | Tries in another process, since only a signal stops a loop that allocates nothing.
hasValue :: a -> IO Bool
hasValue x = do
  hFlush stdout
  child <- forkProcess $ do
    _ <- scheduleAlarm 1
    within 20000 300000 x >>= exitImmediately . maybe (ExitFailure 1) (const ExitSuccess)
  (== Just (Exited ExitSuccess)) <$> getProcessStatus True False child
