(** A terminating system is confluent if each critical pair has a common reduct (Knuth and Bendix,
    1970). By the critical pair lemma it is locally confluent, and Newman's lemma does the rest. *)
From Critpair.Confluence Require Import Rewriting CriticalPairs Newman.

Section KnuthBendix.
Variable R : system.

Lemma joinable_symmetric t u : joinable (step R) t u -> joinable (step R) u t.
Proof. intros (w & ? & ?). now exists w. Qed.

Lemma joinable_monotone f t u :
  monotone R f -> joinable (step R) t u -> joinable (step R) (f t) (f u).
Proof. intros H (w & ? & ?). exists (f w). auto using monotone_star. Qed.

Hypothesis joins : forall t u, critical R t u -> joinable (step R) t u.

Lemma local_confluence : locally_confluent (step R).
Proof.
  intros s t u first H%(critical_pair_lemma R s t u first). clear first.
  induction H as [t u w | l r v u x w ? (_ & ? & ? & _) | | | f a b t u _ IH];
    auto using joinable_symmetric.
  - exists w. auto.
  - exists (apply (update v x w) r). split; [eapply star_trans|]; eauto using at_root, star_update.
  - exact (joinable_monotone _ _ _ (monotone_context R f a b) IH).
Qed.

Theorem knuth_bendix : terminating (step R) -> confluent (step R).
Proof. auto using newmans_lemma, local_confluence. Qed.
End KnuthBendix.
