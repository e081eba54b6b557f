(** A proof of relative termination removes rules, and then cuts dependency pairs. *)
From Critpair.Confluence Require Import Rewriting Newman Transfer Evidence.
From Critpair.Termination Require Import Relative Subterms ReductionPair Filtering Matrices.
From Critpair.Termination Require Import DependencyPairs DependencyGraph SubtermCriterion.
From Critpair.Termination Require Import Collection UsableRules.
From Critpair.Confluence Require Unmet.
Import Unmet(checks, met, both_met).

Definition pair_of (given : order) : reduction_pair :=
  match given with
  | PathOrder statuses => path_order false statuses
  | WeightOrder statuses => path_order true statuses
  | Matrices dimension functions => matrix_order dimension functions
  end.

Section Methods.
(** The size of the signature. *)
Variable symbols : N.

Definition measure_checks R (given : measure) (cycles : list (dependency R)) is_cut : checks :=
  let gone := filter is_cut cycles in
  let others := filter (fun p => negb (is_cut p)) cycles in
  match given with
  | Subterm places =>
      let place f :=
        match find (fun e => N.eqb (fst e) (f + symbols)) places with Some e => snd e | None =>
          0 end in
      [(Unmet.decreasing, all (shrinks R place false) gone);
       (Unmet.compatible, all (shrinks R place true) others)]
  | Reduction given =>
      let order := pair_of given in
      let usable := among (usable_symbols R order symbols cycles) in
      [(Unmet.well_formed, is_unmarked R symbols &&&
        has_usable_rules R order symbols cycles usable);
       (Unmet.decreasing, decrease order (map (marked_sides R symbols) gone));
       (Unmet.compatible, do_not_increase order (map (marked_sides R symbols) others) &&&
                          do_not_increase order (usable_rules R usable))]
  end.

Lemma measure_sound R given cycles is_cut :
  proper R = true -> met (measure_checks R given cycles is_cut) -> is_measured R cycles is_cut.
Proof.
  destruct given; intros ?; [intros (? & ? & _) | intros ([]%both & ? & []%both & _)];
    eauto using subterm_criterion, reduction_pair_criterion.
Qed.

Definition pairs_named (calls : list (Definitions.term * Definitions.term * list nat)) : system :=
  flat_map (fun '((l, r), path) =>
    match part_at path (erase r) with Some t => [(erase l, t)] | None => [] end) calls.

Fixpoint cut_checks R (pairs : list (dependency R)) (given : list cut) : checks :=
  match given with
  | [] => [(Unmet.terminating, is_acyclic R (length pairs) pairs)]
  | Cut measure calls :: given =>
      let named := pairs_named calls in
      let is_cut p := has_rule named (sides_of R p) in
      let later := reached R pairs is_cut (edge R) in
      let earlier := reached R pairs is_cut (fun p q => edge R q p) in
      (Unmet.well_formed, has_all_cycles R pairs is_cut later earlier) ::
      measure_checks R measure (cycles R pairs is_cut later earlier) is_cut ++
      cut_checks R (filter (fun p => negb (is_cut p)) pairs) given
  end.

Lemma cuts_sound R given : proper R = true ->
  forall pairs, met (cut_checks R pairs given) -> terminating (chain R pairs).
Proof.
  intros ?. induction given as [|[] given IH]; intros pairs.
  - intros [? _]. eauto using acyclic_terminating.
  - intros [? [?%measure_sound ?%IH]%both_met]; eauto using cut_sound.
Qed.

Fixpoint removal_checks (strict weak : system) (given : list removal) (cuts : list cut) : checks :=
  match given, strict with
  | [], [] => []
  | [], _ => let R := strict ++ weak in
    (Unmet.variables, proper R) :: cut_checks R (dependencies R) cuts
  | Remove order gone :: given, _ =>
      let (order, gone) := (pair_of order, map erase_rule gone) in
      let (strict, weak) := (without gone strict, without gone weak) in
      (Unmet.monotone, is_monotone order) :: (Unmet.decreasing, decrease order gone) ::
      (Unmet.compatible, do_not_increase order strict &&& do_not_increase order weak) ::
      removal_checks strict weak given cuts
  end.

Definition termination_checks strict weak (proof : termination) :=
  removal_checks strict weak (removals proof) (cuts proof).

Theorem relative_termination proof : forall strict weak,
  met (termination_checks strict weak proof) -> terminating (relative (step strict) (step weak)).
Proof.
  unfold termination_checks. induction (removals proof) as [|[] given IH]; intros strict weak.
  - destruct strict as [|rule strict].
    + intros _ s. constructor. intros u (t & _ & H). exfalso. now induction H.
    + intros [? H] s. apply cuts_sound, no_infinite_chain in H; auto. generalize (H s).
      apply ends_relative; intros t u; apply step_incl; auto using incl_appl, incl_appr, incl_refl.
  - intros (? & ? & []%both & ?%IH). eapply rule_removal; eauto.
Qed.

Theorem full_termination proof R : met (termination_checks R [] proof) -> terminating (step R).
Proof.
  intros H%relative_termination s. generalize (H s). apply (ends_by _ _ (fun t => t)).
  intros t u ?. exists t. auto.
Qed.
End Methods.
