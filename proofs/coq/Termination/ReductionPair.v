(** What the methods for termination ask of an order, and the removal of rules by one. *)
From Critpair.Confluence Require Import Rewriting Newman.
From Critpair.Termination Require Import Relative.

Record reduction_pair := {
  ge : relation tm;
  gt : relation tm;
  ge_refl : forall t, ge t t;
  ge_trans : forall s t u, ge s t -> ge t u -> ge s u;
  ge_gt : forall s t u, ge s t -> gt t u -> gt s u;
  gt_ge : forall s t, gt s t -> ge s t;
  gt_terminating : terminating gt;
  ge_in_contexts : in_contexts ge;
  is_monotone : bool;
  gt_in_contexts : is_monotone = true -> in_contexts gt;
  (** Whether a symbol with so many arguments depends on the one at this place. *)
  sees : N -> nat -> nat -> bool;
  unseen : forall f a b s t, sees f (length (a ++ s :: b)) (length a) = false ->
    ge (F f (a ++ s :: b)) (F f (a ++ t :: b));
  (** A symbol that is at least each of its arguments. *)
  choice : N;
  choice_ge : forall ts t, In t ts -> ge (F choice ts) t;
  at_least : tm -> tm -> bool;
  at_least_sound : forall s t v, at_least s t = true -> ge (apply v s) (apply v t);
  greater : tm -> tm -> bool;
  greater_sound : forall s t v, greater s t = true -> gt (apply v s) (apply v t) }.

(** A symbol that is none of these. *)
Definition beyond (symbols : list N) := fold_right (fun f g => N.max (N.succ f) g) 0%N symbols.

Lemma beyond_all {A} (symbol : A -> N) entries e :
  In e entries -> N.eqb (symbol e) (beyond (map symbol entries)) = false.
Proof.
  intros H. apply N.eqb_neq, N.lt_neq. induction entries; [easy|]. apply N.max_lt_iff.
  destruct H as [->|]; auto using N.lt_succ_diag_r.
Qed.

Definition without (removed R : system) := filter (fun rule => negb (has_rule removed rule)) R.

Lemma in_without removed R rule : In rule R -> In rule removed \/ In rule (without removed R).
Proof.
  unfold without. rewrite filter_In, <- (has_rule_true removed). destruct (has_rule _ _); auto.
Qed.

Section Removal.
Variable order : reduction_pair.

Definition decrease (R : system) := all (fun rule => greater order (fst rule) (snd rule)) R.
Definition do_not_increase (R : system) := all (fun rule => at_least order (fst rule) (snd rule)) R.

Hypothesis monotone : is_monotone order = true.

Lemma decreasing_step R s t : decrease R = true -> step R s t -> gt order s t.
Proof.
  intros H. induction 1 as [l r v rule|]; [|now apply gt_in_contexts].
  apply greater_sound, (all_in _ _ _ H rule).
Qed.

Theorem decreasing_terminating R : decrease R = true -> terminating (step R).
Proof.
  intros H s. apply (ends_by _ (gt order) (fun t => t)), gt_terminating.
  eauto using decreasing_step.
Qed.

Lemma lowers_or_stays removed R :
  decrease removed = true -> do_not_increase (without removed R) = true ->
  lowers_or (gt order) (ge order) (step R) (step (without removed R)).
Proof.
  intros strictly weakly b s t bound one.
  assert (gt order s t \/ step (without removed R) s t /\ ge order s t) as [|[]];
    eauto 6 using ge_gt, ge_refl, ge_trans.
  clear bound. induction one as [l r v [rule|rule]%(in_without removed)|f a c s t _ [|[]]].
  - left. eauto using decreasing_step, at_root.
  - right. split; [now constructor | apply at_least_sound, (all_in _ _ _ weakly rule)].
  - left. now apply gt_in_contexts.
  - right. split; [now constructor | now apply ge_in_contexts].
Qed.

Theorem rule_removal removed strict weak : decrease removed = true ->
  do_not_increase (without removed strict) = true ->
    do_not_increase (without removed weak) = true ->
  terminating (relative (step (without removed strict)) (step (without removed weak))) ->
  terminating (relative (step strict) (step weak)).
Proof.
  intros ? ? ?. apply (remove_steps (gt order) (ge order));
    auto using gt_terminating, ge_refl, lowers_or_stays.
Qed.
End Removal.
