(** What a Claim.v gives the checker. The variables in its terms are metavariables. *)
From Coq Require Import NArith.
From Critpair Require Import Definitions.

(** The position is the path to the redex, where arguments count from 0. *)
Record move := Step { by_rule : term * term; position : list nat; result : term }.

(** Two sequences of steps that end in one term. *)
Record valley := Valley { from_inner : list move; from_outer : list move }.

Record critical_pair := Peak { peak : term; inner : move; outer : move; valleys : list valley }.

(** An overlap of one rule with several others, whose steps come one after the other. *)
Record parallel_pair := Peaks { top : term; inner_steps : list move; root_step : move;
  join : valley }.

(** Two sequences of steps from one term. *)
Record divergence := Runs { source : term; first_run : list move; second_run : list move }.

(** A transition of a tree automaton is a symbol on states, or a variable, with its state. *)
Definition State (q : N) := Meta q nil.

(** * Termination *)

(** What a path order sees of a symbol's term: these arguments in this order, or one alone. *)
Variant argument_filter := Keep (places : list nat) | Collapse (place : nat).

Record status := Status { symbol : N; arity : nat; rank : N; weight : N; kept : argument_filter }.

(** A matrix for each argument, as a list of rows, and a vector to add. *)
Record interpretation := Linear { meant : N; matrices : list (list (list N)); constant : list N }.

Variant order :=
| PathOrder (statuses : list status)
| WeightOrder (statuses : list status)
| Matrices (dimension : nat) (functions : list interpretation).

Record removal := Remove { by_order : order; removed : list (term * term) }.

(** The marked copy of a symbol has the symbol's number plus the size of the signature. *)
Variant measure := Subterm (places : list (N * nat)) | Reduction (by_order : order).

(** A dependency pair is a rule, and the position of a call in its right side. *)
Record cut := Cut { by_measure : measure; calls : list (term * term * list nat) }.

Record termination := Terminates { removals : list removal; cuts : list cut }.

(** The last term has an instance of the first at this position. *)
Record loop := Loop { start : term; round : list move; comeback : list nat }.

(** * Criteria for confluence, of which each leaves a system to the next *)
Variant stage :=
| Redundant (derived : list (term * term * list move)) (joins : list valley)
| Orthogonal
| StronglyClosed (pairs : list critical_pair)
| KnuthBendix (proof : termination) (pairs : list critical_pair)
| Ordered (total_order : order) (pairs : list critical_pair)
(* One label for each rule. Those with the label 0 are left. *)
| Labelling (labels : list nat) (pairs : list parallel_pair)
| PairSystem (labels : list nat) (pairs : list parallel_pair) (peaks : list (term * term))
    (proof : termination).
