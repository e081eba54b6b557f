(** Relative termination, and the removal of the steps that lower a bound (Geser, 1990). *)
From Critpair.Confluence Require Import Rewriting Newman.

Notation ends R := (Acc (fun t s => R s t)).

Lemma ends_later {A} (R : relation A) s t : star R s t -> ends R s -> ends R t.
Proof. apply (star_keeps R (ends R)). intros x y one H. exact (Acc_inv H one). Qed.

Lemma ends_by {A B} (R : relation A) (Q : relation B) (f : A -> B) :
  (forall s t, R s t -> Q (f s) (f t)) -> forall s, ends Q (f s) -> ends R s.
Proof.
  intros H s end_. remember (f s) as b eqn:same. revert s same.
  induction end_ as [b _ IH]. intros s ->. constructor. eauto.
Qed.

Lemma never_back {A} (R : relation A) s : ends R s -> forall t, R s t -> ~ star R t s.
Proof.
  induction 1 as [s _ IH]. intros t one [->|(u & next & ?)]%first_step.
  - exact (IH s one s one (star_refl R s)).
  - apply (IH t one u next). eauto using star_trans.
Qed.

Section Relative.
Context {A : Type}.

Definition relative (strict weak : relation A) s u := exists t, star weak s t /\ strict t u.

Lemma ends_after_weak strict weak s t :
  star weak s t -> ends (relative strict weak) s -> ends (relative strict weak) t.
Proof.
  intros ? H. constructor. intros u (v & ? & ?). apply H. exists v. eauto using star_trans.
Qed.

Lemma ends_relative (R strict weak : relation A) :
  inclusion A strict R -> inclusion A weak R -> forall s, ends R s -> ends (relative strict weak) s.
Proof.
  intros in_strict in_weak. induction 1 as [s _ IH]. constructor.
  intros u (t & [<-|(s' & first & ?)]%first_step & ?); auto.
  apply (Acc_inv (IH _ (in_weak _ _ first))). now exists t.
Qed.

Variables (greater bounds strict weak strict' weak' : relation A).

(** Each step lowers a bound, or keeps it and is one of those that are left. *)
Definition lowers_or (old left : relation A) := forall b s t, bounds b s -> old s t ->
  (exists c, greater b c /\ bounds c t) \/ left s t /\ bounds b t.

Theorem remove_steps : terminating greater -> (forall s, bounds s s) ->
  lowers_or strict strict' -> lowers_or weak weak' ->
  terminating (relative strict' weak') -> terminating (relative strict weak).
Proof.
  intros founded bounded by_strict by_weak rest s.
  enough (H : forall b s, bounds b s -> ends (relative strict weak) s) by exact (H s s (bounded s)).
  clear s. intros b. induction (founded b) as [b _ lower]. intros s.
  induction (rest s) as [s _ later]. intros bound. constructor. intros u (t & run & last).
  assert (H : ends (relative strict weak) t \/ star weak' s t /\ bounds b t).
  { revert run. clear last. intros run%clos_rt_rtn1.
    induction run as [|x y one _ [|[? H]]]; eauto using ends_after_weak.
    destruct (by_weak _ _ _ H one) as [(c & ? & ?)|[]]; eauto using star_trans. }
  destruct H as [H|[? H]]; [apply H; exists t; auto|].
  destruct (by_strict _ _ _ H last) as [(c & ? & ?)|[]]; eauto. apply later; auto. now exists t.
Qed.
End Relative.
