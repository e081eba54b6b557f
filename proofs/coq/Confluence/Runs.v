(** A sequence of steps that [follows] accepts is a rewrite sequence. *)
From Critpair.Confluence Require Import Evidence Rewriting Matching Transfer.

Section Runs.
Variable R : system.

(** The lists differ only at index i, and [test] holds there. *)
Definition only_at (test : tm -> tm -> bool) := fix only_at i ts us :=
  match i, ts, us with
  | 0, t :: ts, u :: us => test t u &&& all2 equal ts us
  | S i, t :: ts, u :: us => equal t u &&& only_at i ts us
  | _, _, _ => false
  end.

Lemma only_at_sound test i : forall ts us, only_at test i ts us = true ->
  exists a t u b, ts = a ++ t :: b /\ us = a ++ u :: b /\ test t u = true.
Proof.
  induction i as [|i IH]; intros [|t ts] [|u us]; try easy; simpl.
  - intros [? <-%all2_equal]%both. now exists [], t, u, ts.
  - intros [<-%equal_true (a & t' & u' & b & -> & -> & ?)%IH]%both. now exists (t :: a), t', u', b.
Qed.

Fixpoint contracts_at l r (path : list nat) (t u : tm) : bool :=
  match path, t, u with
  | [], _, _ => matches_both l r t u
  | i :: path, F f ts, F g us => N.eqb f g &&& only_at (contracts_at l r path) i ts us
  | _, _, _ => false
  end.

Definition target (m : move) := erase (result m).

Definition is_step (t : tm) (m : move) :=
  let (l, r) := erase_rule (by_rule m) in
  has_rule R (l, r) &&& contracts_at l r (position m) t (target m).

Lemma is_step_sound t m : is_step t m = true -> step R t (target m).
Proof.
  unfold is_step. destruct (erase_rule _) as [l r]. intros [rule%has_rule_true H]%both.
  revert t H. generalize (target m). induction (position m) as [|i path IH]; intros u t; simpl.
  - intros (s & -> & ->)%matches_both_sound. now constructor.
  - destruct t, u; try easy.
    intros [<-%N.eqb_eq (a & t & u & b & -> & -> & ?)%only_at_sound]%both. auto using below.
Qed.

Fixpoint follows (t : tm) (run : list move) : bool :=
  match run with [] => true | m :: run => is_step t m &&& follows (target m) run end.

Fixpoint ending (t : tm) (run : list move) : tm :=
  match run with [] => t | m :: run => ending (target m) run end.

Theorem follows_sound run : forall t, follows t run = true -> star (step R) t (ending t run).
Proof.
  induction run as [|m run IH]; simpl; auto.
  intros t [?%is_step_sound ?%IH]%both. eauto using star_trans.
Qed.

Definition is_short (run : list move) := match run with _ :: _ :: _ => false | _ => true end.

Lemma follows_short t run :
  follows t run = true -> is_short run = true -> at_most_one (step R) t (ending t run).
Proof.
  destruct run as [|m [|]]; try easy; [now left|]. intros [?%is_step_sound _]%both _. now right.
Qed.
End Runs.
