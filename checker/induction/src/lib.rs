//! The search for proofs about Haskell rules, which ends in the kernel.
