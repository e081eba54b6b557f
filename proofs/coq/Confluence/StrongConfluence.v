(** A relation is confluent if any two steps from one element have a join that takes at most one
    step on a given side (Huet, 1980). *)
From Critpair.Confluence Require Import Rewriting.

Section Strong.
Context {A : Type} (R : relation A).

Definition strongly_joinable t u := exists w, star R t w /\ at_most_one R u w.

Hypothesis strong : forall s t u, R s t -> R s u -> strongly_joinable t u.

Lemma strip s u : star R s u -> forall t, at_most_one R s t -> strongly_joinable t u.
Proof.
  induction 1 as [s u H | s | s s' u _ first _ second]; intros t one.
  - destruct one as [<-|]; [exists u; unfold at_most_one |]; eauto.
  - exists t. auto.
  - destruct (first _ one) as (v & ? & (w & ? & ?)%second). exists w. eauto using star_trans.
Qed.

Theorem strong_confluence : confluent R.
Proof.
  intros s t u H. revert u. induction H as [s t H | s | s s' t _ first _ second]; intros u to_u.
  - destruct (strip _ _ to_u t (or_intror H)) as (w & ? & ?). exists w. auto.
  - exists u. auto.
  - destruct (first _ to_u) as (v & (w & ? & ?)%second & ?). exists w. eauto using star_trans.
Qed.
End Strong.
