(** What a Claim.v gives the checker. The variables in its terms are metavariables. *)
From Coq Require Import NArith.
From Critpair Require Import Definitions.

(** The position is the path to the redex, where arguments count from 0. *)
Record move := Step { by_rule : term * term; position : list nat; result : term }.

(** Two sequences of steps that end in one term. *)
Record valley := Valley { from_inner : list move; from_outer : list move }.

Record critical_pair := Peak { peak : term; inner : move; outer : move; valleys : list valley }.

(** Two sequences of steps from one term. *)
Record divergence := Runs { source : term; first_run : list move; second_run : list move }.

(** A symbol's rank in a path order, and the order in which it compares its arguments. *)
Record status := Status { rank : N; places : list nat }.

(** A transition of a tree automaton is a symbol on states, or a variable, with its state. *)
Definition State (q : N) := Meta q nil.
