(** A system is confluent if another one is, whose rules are sequences of its steps and join the
    two sides of each of its rules (Nagele, Felgenhauer and Middeldorp, 2015). *)
From Critpair.Confluence Require Import Rewriting KnuthBendix.

Section Abstract.
Context {A : Type} (R Q : relation A).

Lemma joins_chain s t u : confluent Q -> joinable Q s t -> joinable Q t u -> joinable Q s u.
Proof.
  intros H (v & ? & left) (w & right & ?). destruct (H _ _ _ left right) as (x & ? & ?).
  exists x. eauto using star_trans.
Qed.

Theorem confluent_through : (forall s t, Q s t -> star R s t) ->
  (forall s t, R s t -> joinable Q s t) -> confluent Q -> confluent R.
Proof.
  intros derived redundant H.
  assert (runs : forall s t, star R s t -> joinable Q s t).
  { induction 1 as [|s|]; [| exists s |]; eauto using joins_chain. }
  intros s t u (v & ? & ?)%runs to_u%runs.
  destruct (joins_chain t s u) as (w & ? & ?); auto; [now exists v|].
  exists w. split; now apply (star_incl Q).
Qed.
End Abstract.

Theorem redundant_rules R Q : (forall l r, In (l, r) Q -> star (step R) l r) ->
  (forall l r, In (l, r) R -> joinable (step Q) l r) -> confluent (step Q) -> confluent (step R).
Proof.
  intros derived redundant. apply confluent_through; induction 1 as [l r s|f a b t u _ IH].
  - auto using monotone_star, monotone_instance.
  - exact (monotone_star _ _ _ _ (monotone_context R f a b) IH).
  - auto using joinable_monotone, monotone_instance.
  - exact (joinable_monotone _ _ _ _ (monotone_context Q f a b) IH).
Qed.
