(** Newman's lemma (1942). A terminating relation is confluent if any two steps from one element
    have a common reduct. *)
From Critpair.Confluence Require Import Rewriting.

Section Newman.
Context {A : Type} (R : relation A).

Definition terminating := well_founded (fun t s => R s t).
Definition locally_confluent := forall s t u, R s t -> R s u -> joinable R t u.

Lemma first_step s t : star R s t -> s = t \/ exists s', R s s' /\ star R s' t.
Proof. intros [|s' t' ? ?%clos_rt1n_rt]%clos_rt_rt1n; eauto. Qed.

Theorem newmans_lemma : terminating -> locally_confluent -> confluent R.
Proof.
  intros terminates local s. induction (terminates s) as [s _ IH]. intros t u to_t to_u.
  destruct (first_step _ _ to_t) as [<-|(t1 & left & rest_t)]; [exists u; auto|].
  destruct (first_step _ _ to_u) as [<-|(u1 & right & rest_u)]; [exists t; auto|].
  destruct (local _ _ _ left right) as (v & t1_v & u1_v).
  destruct (IH _ left _ _ rest_t t1_v) as (v' & t_v' & v_v').
  destruct (IH _ right v' u) as (w & ? & ?); eauto using star_trans.
  exists w. eauto using star_trans.
Qed.
End Newman.
