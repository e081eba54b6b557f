(** One theorem for each method. It concludes a claim in the sense of Definitions.v, or its
    negation, if a computed list of unmet hypotheses is empty. *)
From Critpair Require Import Definitions.
From Critpair.Confluence Require Import Evidence Rewriting Transfer Runs Unmet.
From Critpair.Confluence Require Stages OrderedPairs NormalForms Tcap Automaton.
From Critpair.Confluence Require Reducts Approximation.
From Critpair.Termination Require Relative ReductionPair Filtering Methods Loops.

Section Methods.
Variables (Sigma : signature) (rules : list (term * term)).
Let R := map erase_rule rules.
Let symbols := N.of_nat (length Sigma).
Let formed_rules := (well_formed, first_order Sigma rules).

Lemma by_criterion criterion : (met criterion -> confluent (step R)) ->
  unmet (formed_rules :: criterion) = [] -> Definitions.confluent Sigma rules.
Proof. intros sound []%none_unmet. auto using transfer_confluence. Qed.

Theorem by_knuth_bendix statuses pairs :
  let order := Filtering.path_order false statuses in
  unmet (formed_rules :: (path_order, OrderedPairs.permutes statuses) ::
    (terminating, ReductionPair.decrease order R) :: Stages.joining R pairs) = [] ->
  Definitions.confluent Sigma rules.
Proof.
  intros order. apply by_criterion. intros ([]%both & ? & joins).
  apply (Stages.joining_sound _ _ joins). now apply (ReductionPair.decreasing_terminating order).
Qed.

Theorem by_orthogonality :
  unmet (formed_rules :: Stages.orthogonality R) = [] -> Definitions.confluent Sigma rules.
Proof. apply by_criterion, Stages.orthogonality_sound. Qed.

Theorem by_strongly_closed_pairs pairs :
  unmet (formed_rules :: Stages.strong_closure R pairs) = [] -> Definitions.confluent Sigma rules.
Proof. apply by_criterion, Stages.strong_closure_sound. Qed.

Theorem by_stages stages :
  unmet (formed_rules :: Stages.all_stages symbols R stages) = [] ->
    Definitions.confluent Sigma rules.
Proof. apply by_criterion, Stages.stages_sound. Qed.

Section Divergence.
Variable runs : divergence.
Let s := erase (source runs).
Let t := ending s (first_run runs).
Let u := ending s (second_run runs).

Definition diverges : checks :=
  [(well_formed,
      first_order Sigma rules &&& is_over_signature Sigma t &&& is_over_signature Sigma u);
   (each_step, follows R s (first_run runs) &&& follows R s (second_run runs))].

Lemma by_divergence more : unmet (diverges ++ more) = [] ->
  (met more -> ~ Rewriting.joinable (step R) t u) -> ~ Definitions.confluent Sigma rules.
Proof.
  intros [([[]%both ?]%both & []%both & _) rest]%none_unmet%both_met apart ?.
  apply (apart rest), (transfer_joins Sigma rules) with s; auto; now apply follows_sound.
Qed.

Theorem by_normal_forms :
  unmet (diverges ++ [(normal_forms, NormalForms.distinct_normal_forms R t u)]) = [] ->
  ~ Definitions.confluent Sigma rules.
Proof.
  intros H. apply (by_divergence _ H). intros [? _].
  now apply NormalForms.normal_forms_apart.
Qed.

Theorem by_tcap :
  unmet (diverges ++ [(tcap, Tcap.caps_clash R t u)]) = [] -> ~ Definitions.confluent Sigma rules.
Proof.
  intros H. apply (by_divergence _ H). intros [? _]. now apply Tcap.caps_apart.
Qed.

Theorem by_automaton transitions :
  let automaton := map erase_rule transitions in
  unmet (diverges ++ [
    (deterministic, Automaton.deterministic automaton);
    (closed, Automaton.closed R automaton);
    (separating, Automaton.separating automaton t u) ]) = [] ->
  ~ Definitions.confluent Sigma rules.
Proof.
  intros automaton H. apply (by_divergence _ H). intros (_ & ? & ? & _).
  now apply Automaton.automaton_apart with automaton.
Qed.

Theorem by_reducts sets :
  let first := map erase (fst sets) in
  let second := map erase (snd sets) in
  unmet (diverges ++ [
    (closed, Reducts.closed R first &&& Reducts.closed R second);
    (separating, Reducts.separating first second t u) ]) = [] ->
  ~ Definitions.confluent Sigma rules.
Proof.
  intros first second H. apply (by_divergence _ H). intros (? & ? & _).
  now apply Reducts.reducts_apart with first second.
Qed.

Theorem by_approximation transitions p q :
  let automaton := map (fun e => Approximation.transition_of (erase_rule e)) transitions in
  let shared := Approximation.sharing automaton in
  unmet (diverges ++ [
    (well_formed, Approximation.has_all_pairs automaton shared);
    (closed, Approximation.closed R automaton shared);
    (separating, Approximation.separating automaton shared t u p q) ]) = [] ->
  ~ Definitions.confluent Sigma rules.
Proof.
  intros automaton shared H. apply (by_divergence _ H). intros (? & ? & ? & _).
  now apply Approximation.approximation_apart with automaton shared p q.
Qed.
End Divergence.

Theorem by_termination proof :
  unmet (formed_rules :: Methods.termination_checks symbols R [] proof) = [] ->
  Definitions.terminating Sigma rules.
Proof.
  intros [? H%Methods.full_termination]%none_unmet s _.
  apply (Relative.ends_by _ (step R) erase), H. now apply erase_step.
Qed.

Theorem by_relative_termination weak proof :
  unmet (formed_rules :: (well_formed, first_order Sigma weak) ::
    Methods.termination_checks symbols R (map erase_rule weak) proof) = [] ->
  terminating_relative Sigma rules weak.
Proof.
  intros (? & ? & H%Methods.relative_termination)%none_unmet s _. generalize (H (erase s)).
  apply (Relative.ends_by (Relative.relative (rewrites Sigma rules) (rewrites Sigma weak)) _ erase).
  intros x z (y & ? & ?). exists (erase y). split; [eapply erase_steps | eapply erase_step]; eauto.
Qed.

Definition looping weak (proof : Evidence.loop) : checks := let first := erase (start proof) in [
  formed_rules;
  (well_formed, first_order Sigma weak);
  (each_step, Loops.goes_round Sigma rules weak first (round proof));
  (loop, Loops.has_strict_step rules first (round proof) &&& Loops.comes_back proof) ].

Theorem by_relative_loop weak proof :
  unmet (looping weak proof) = [] -> ~ terminating_relative Sigma rules weak.
Proof. intros (? & ? & ? & ? & _)%none_unmet. now apply Loops.loop_sound with proof. Qed.

Theorem by_loop proof : unmet (looping [] proof) = [] -> ~ Definitions.terminating Sigma rules.
Proof.
  intros H terminates. apply (by_relative_loop _ _ H). intros s end_%terminates. revert end_.
  apply (Relative.ends_relative (rewrites Sigma rules)); [easy|]. intros t u none. exfalso.
  now induction none as [? ? (? & ? & ? & [] & _)| |].
Qed.
End Methods.
