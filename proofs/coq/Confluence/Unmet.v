(** The hypotheses of the theorems, named after the kernel's, and which of them a check finds
    unmet. *)
From Critpair.Confluence Require Import Lists.

Variant hypothesis :=
| well_formed | each_step | join | path_order | terminating | joinable | left_linear
| trivial_pairs | linear | strongly_closed | normal_forms | tcap | deterministic | closed
| separating | derived | redundant | subsystem | total | variables | monotone | decreasing
| compatible | loop.

Definition checks := list (hypothesis * bool).

Fixpoint unmet (found : checks) : list hypothesis :=
  match found with
  | [] => []
  | (name, holds) :: found => if holds then unmet found else name :: unmet found
  end.

Fixpoint met (found : checks) : Prop :=
  match found with [] => True | (_, holds) :: found => holds = true /\ met found end.

Lemma none_unmet found : unmet found = [] -> met found.
Proof. induction found as [|[name [|]] found IH]; simpl; auto; easy. Qed.

Lemma both_met first second : met (first ++ second) -> met first /\ met second.
Proof. induction first as [|[] first IH]; simpl; tauto. Qed.
