(** A proof of confluence applies criteria in turn. Each leaves a system whose confluence is
    enough. *)
From Critpair.Confluence Require Import Evidence Rewriting CriticalPairs Transfer Runs Joins.
From Critpair.Confluence Require KnuthBendix Orthogonal StronglyClosed Redundant OrderedPairs.
From Critpair.Confluence Require ParallelPairs Labelling PairSystem.
From Critpair.Termination Require Methods.
From Critpair.Confluence Require Import Unmet.

Section Criteria.
Variable R : system.

Definition is_left_linear := all (fun rule => is_linear (fst rule)) R.

Definition joining pairs : checks := [
  (each_step, steps_hold R pairs);
  (join, valleys_meet pairs);
  (joinable, all (fun c => any (fun _ => true) (valleys c)) pairs &&& covers R pairs) ].

Lemma joining_sound pairs : met (joining pairs) -> Newman.terminating (step R) ->
  confluent (step R).
Proof.
  intros (hold & meet & [joined covered]%both & _). apply KnuthBendix.knuth_bendix.
  rewrite all_true in joined. apply (covers_sound R pairs _ _ covered);
    auto using KnuthBendix.joinable_symmetric, KnuthBendix.joinable_monotone, monotone_instance.
  - intros t u <-%equal_true. exists t. auto.
  - intros c pair. destruct (proj1 (any_true _ _) (joined c pair)) as (v & valley & _).
    destruct (valley_sound R pairs c v) as (w & ? & ? & _); auto. now exists w.
Qed.

Definition orthogonality : checks := [(left_linear, is_left_linear); (trivial_pairs, covers R [])].

Lemma orthogonality_sound : met orthogonality -> confluent (step R).
Proof.
  intros (once & covered & _). apply Orthogonal.orthogonal_confluent.
  - now intros l r ?%(all_in _ _ _ once)%is_linear_sound.
  - apply (covers_sound R [] _ _ covered); [apply equal_true | easy || congruence..].
Qed.

Definition strong_closure pairs : checks := [
  (linear, all (fun rule => is_linear (fst rule) &&& is_linear (snd rule)) R);
  (each_step, steps_hold R pairs);
  (join, valleys_meet pairs);
  (strongly_closed,
     all (fun c => any (fun v => is_short (from_inner v)) (valleys c) &&&
                   any (fun v => is_short (from_outer v)) (valleys c)) pairs &&&
     covers R pairs) ].

Lemma strong_closure_sound pairs : met (strong_closure pairs) -> confluent (step R).
Proof.
  intros (once & hold & meet & [short covered]%both & _).
  rewrite all_true in once. rewrite all_true in short.
  apply StronglyClosed.strongly_closed_confluent.
  - now intros l r [?%is_linear_sound ?%is_linear_sound]%once%both.
  - apply (covers_sound R pairs _ _ covered);
      auto using StronglyClosed.closed_symmetric, StronglyClosed.closed_monotone, monotone_instance.
    + intros t u <-%equal_true. apply StronglyClosed.closed_at_once with t; now left.
    + intros c pair.
      destruct (proj1 (both _ _) (short c pair)) as [(v & ? & ?)%any_true (v' & ? & ?)%any_true].
      destruct (valley_sound R pairs c v) as (w & _ & ? & ? & _); auto.
      destruct (valley_sound R pairs c v') as (w' & ? & _ & _ & ?); auto.
      split; [exists w' | exists w]; auto.
Qed.

Definition rules_of (given : list (Definitions.term * Definitions.term * list move)) :=
  map (fun e => erase_rule (fst e)) given.

Definition redundancy given (joins : list valley) : checks := let next := rules_of given in [
  (derived, all (fun '(rule, run) =>
     let (l, r) := erase_rule rule in follows R l run &&& equal (ending l run) r) given);
  (redundant, all2 (fun '(l, r) v => follows next l (from_inner v) &&&
    follows next r (from_outer v) &&&
     equal (ending l (from_inner v)) (ending r (from_outer v))) R joins) ].

Lemma redundancy_sound given joins :
  met (redundancy given joins) -> confluent (step (rules_of given)) -> confluent (step R).
Proof.
  intros (steps & valleys & _). apply Redundant.redundant_rules.
  - intros l r ([rule run] & same & H%(all_in _ _ _ steps))%in_map_iff. injection same as <- <-.
    now apply both in H as [?%follows_sound <-%equal_true].
  - clear steps. intros l r. revert joins valleys.
    induction R as [|rule rest IH]; intros [|v joins]; try easy. intros [H ?]%both [->|]; eauto.
    apply both in H as [[left%follows_sound ?%follows_sound]%both same%equal_true].
    rewrite same in left. eexists. eauto.
Qed.

Definition by_total_order is_weighted statuses pairs : checks := [
  (total, OrderedPairs.permutes statuses);
  (terminating, OrderedPairs.is_oriented is_weighted statuses R);
  (each_step, steps_hold R pairs);
  (joinable, OrderedPairs.pairs_join is_weighted statuses R pairs) ].

Definition labelled (labels : list nat) := combine labels R.

(** No theorem needs the steps of a pair to be as they are written, but none goes unchecked. *)
Definition parallel_peaks (labels : list nat) (pairs : list parallel_pair) : checks := [
  (well_formed, all2 (fun _ _ => true) labels R);
  (variables, proper R);
  (left_linear, is_left_linear);
  (each_step, all (fun '(Peaks peak inner outer (Valley left_run right_run)) =>
     follows R (erase peak) (inner ++ left_run) &&&
       follows R (erase peak) (outer :: right_run)) pairs) ].

Lemma labelled_sound labels pairs :
  met (parallel_peaks labels pairs) -> map snd (labelled labels) = R /\ proper R = true.
Proof.
  intros (H & ? & _). split; auto. unfold labelled. clear - H. revert labels H.
  induction R as [|rule rest IH]; intros [|k labels]; try easy. simpl. now intros ->%IH.
Qed.
End Criteria.

Definition left_by (R : system) (given : stage) : system :=
  match given with
  | Redundant rules _ => rules_of rules
  | Labelling labels _ | PairSystem labels _ _ _ => ParallelPairs.under (labelled R labels) 1
  | _ => []
  end.

Section Stages.
(** The size of the signature. *)
Variable symbols : N.

Definition stage_checks (R : system) (given : stage) : checks :=
  match given with
  | Redundant rules joins => redundancy R rules joins
  | Orthogonal => orthogonality R
  | StronglyClosed pairs => strong_closure R pairs
  | KnuthBendix proof pairs => Methods.termination_checks symbols R [] proof ++ joining R pairs
  | Ordered (PathOrder statuses) pairs => by_total_order R false statuses pairs
  | Ordered (WeightOrder statuses) pairs => by_total_order R true statuses pairs
  | Ordered (Matrices _ _) _ => [(total, false)]
  | Labelling labels pairs =>
      let rules := labelled R labels in
      parallel_peaks R labels pairs ++
      [(decreasing, ParallelPairs.all_pairs rules (Labelling.is_decreasing rules pairs))]
  | PairSystem labels pairs peaks proof =>
      let (rules, peaks) := (labelled R labels, map erase_rule peaks) in
      parallel_peaks R labels pairs ++
      (joinable, ParallelPairs.all_pairs rules (PairSystem.is_closed rules peaks pairs)) ::
      Methods.termination_checks symbols peaks R proof
  end.

Lemma stage_sound R given :
  met (stage_checks R given) -> confluent (step (left_by R given)) -> confluent (step R).
Proof.
  destruct given as [| | | |[] pairs|labels pairs|labels pairs peaks proof];
    cbn [stage_checks left_by];
      eauto using redundancy_sound, orthogonality_sound, strong_closure_sound.
  - intros [?%Methods.full_termination ?]%both_met _. eauto using joining_sound.
  - intros (? & ? & _ & ? & _) _. eauto using OrderedPairs.ordered_pairs.
  - intros (? & ? & _ & ? & _) _. eauto using OrderedPairs.ordered_pairs.
  - now intros [].
  - intros [[same ?]%labelled_sound [? _]]%both_met ?. rewrite <- same.
    apply Labelling.rule_labelling with pairs; now rewrite ?same.
  - intros [[same ?]%labelled_sound [? ?%Methods.relative_termination]]%both_met ?. rewrite <- same.
    apply PairSystem.pair_system with (map erase_rule peaks) pairs; now rewrite ?same.
Qed.

Fixpoint all_stages (R : system) (stages : list stage) : checks :=
  match stages with
  | [] => [(subsystem, match R with [] => true | _ => false end)]
  | given :: stages => stage_checks R given ++ all_stages (left_by R given) stages
  end.

Theorem stages_sound stages : forall R, met (all_stages R stages) -> confluent (step R).
Proof.
  induction stages as [|given stages IH]; intros R.
  - intros [H _]. destruct R; [now apply orthogonality_sound | easy].
  - intros [? ?%IH]%both_met. eauto using stage_sound.
Qed.
End Stages.
