(** One theorem for each method. It concludes confluence in the sense of Definitions.v, or its
    negation, if a computed list of unmet hypotheses is empty. They are named after the kernel's. *)
From Coq Require Import PeanoNat.
From Critpair Require Import Definitions.
From Critpair.Confluence Require Import Evidence Rewriting CriticalPairs Transfer Runs Joins.
From Critpair.Confluence Require KnuthBendix PathOrder Orthogonal StronglyClosed.
From Critpair.Confluence Require NormalForms Tcap Automaton Reducts.

Variant hypothesis :=
| well_formed | each_step | join | path_order | terminating | joinable | left_linear
| trivial_pairs | linear | strongly_closed | normal_forms | tcap | deterministic | closed
| separating.

Fixpoint unmet (checks : list (hypothesis * bool)) : list hypothesis :=
  match checks with
  | [] => []
  | (name, holds) :: checks => if holds then unmet checks else name :: unmet checks
  end.

Lemma none_unmet checks :
  unmet checks = [] -> fold_right (fun check rest => snd check = true /\ rest) True checks.
Proof. induction checks as [|[name [|]] checks IH]; simpl; auto; easy. Qed.

Section Order.
Variables (Sigma : signature) (order : list status).

Definition status_of (f : N) := nth (N.to_nat f) order (Status 0 []).

Definition permutes (places : list nat) :=
  let n := length places in
  all (fun i => Nat.ltb i n) places &&& all (fun i => any (Nat.eqb i) places) (seq 0 n).

Definition is_path_order := all2 (fun symbol status =>
  Nat.eqb (length (snd symbol)) (length (places status))) Sigma order &&&
  all (fun status => permutes (places status)) order.

(** A symbol with the wrong number of arguments compares them from the left. *)
Definition places_of f n :=
  let given := places (status_of f) in if Nat.eqb (length given) n then given else seq 0 n.

Lemma places_permute : is_path_order = true -> forall f n i, In i (places_of f n) <-> i < n.
Proof.
  intros [_ H]%both f n i. rewrite all_true in H. unfold places_of.
  destruct (Nat.eqb_spec (length (places (status_of f))) n) as [<-|];
    [|rewrite in_seq; split; [easy | auto using Nat.le_0_l]].
  unfold status_of. destruct (nth_in_or_default (N.to_nat f) order (Status 0 [])) as [known| ->];
    [|easy].
  apply H, both in known as [small complete]. rewrite all_true in small, complete. split.
  - now intros ?%small%Nat.ltb_lt.
  - intros. assert (member : In i (seq 0 _)) by (apply in_seq; eauto using Nat.le_0_l).
    now apply complete, any_true in member as (j & ? & <-%Nat.eqb_eq).
Qed.
End Order.

Section Methods.
Variables (Sigma : signature) (rules : list (term * term)).
Let R := map erase_rule rules.

Theorem by_knuth_bendix order pairs :
  unmet [
    (well_formed, first_order Sigma rules);
    (path_order, is_path_order Sigma order);
    (terminating, PathOrder.decreasing (fun f => rank (status_of order f)) (places_of order) R);
    (each_step, steps_hold R pairs);
    (join, valleys_meet pairs);
    (joinable, all (fun c => any (fun _ => true) (valleys c)) pairs &&& covers R pairs) ] = [] ->
  Definitions.confluent Sigma rules.
Proof.
  intros (? & ordered & decreasing & hold & meet & [joined covered]%both & _)%none_unmet.
  apply transfer_confluence, KnuthBendix.knuth_bendix; auto.
  - rewrite all_true in joined. apply (covers_sound R pairs _ covered);
      auto using KnuthBendix.joinable_symmetric, KnuthBendix.joinable_monotone, monotone_instance.
    + intros t. exists t. auto.
    + intros c pair. destruct (proj1 (any_true _ _) (joined c pair)) as (v & valley & _).
      destruct (valley_sound R pairs c v) as (w & ? & ? & _); auto. now exists w.
  - exact (PathOrder.decreasing_terminating _ _ (places_permute _ _ ordered) _ decreasing).
Qed.

Theorem by_orthogonality :
  unmet [
    (well_formed, first_order Sigma rules);
    (left_linear, all (fun rule => is_linear (fst rule)) R);
    (trivial_pairs, covers R []) ] = [] ->
  Definitions.confluent Sigma rules.
Proof.
  intros (? & once & covered & _)%none_unmet. simpl in once. rewrite all_true in once.
  apply transfer_confluence, Orthogonal.orthogonal_confluent; auto.
  - now intros l r ?%once%is_linear_sound.
  - apply (covers_sound R [] _ covered); easy || congruence.
Qed.

Theorem by_strongly_closed_pairs pairs :
  unmet [
    (well_formed, first_order Sigma rules);
    (linear, all (fun rule => is_linear (fst rule) &&& is_linear (snd rule)) R);
    (each_step, steps_hold R pairs);
    (join, valleys_meet pairs);
    (strongly_closed,
       all (fun c => any (fun v => is_short (from_inner v)) (valleys c) &&&
                     any (fun v => is_short (from_outer v)) (valleys c)) pairs &&&
       covers R pairs) ] = [] ->
  Definitions.confluent Sigma rules.
Proof.
  intros (? & once & hold & meet & [short covered]%both & _)%none_unmet.
  simpl in once. rewrite all_true in once. rewrite all_true in short.
  apply transfer_confluence, StronglyClosed.strongly_closed_confluent; auto.
  - now intros l r [?%is_linear_sound ?%is_linear_sound]%once%both.
  - apply (covers_sound R pairs _ covered);
      auto using StronglyClosed.closed_symmetric, StronglyClosed.closed_monotone, monotone_instance.
    + intros t. apply StronglyClosed.closed_at_once with t; now left.
    + intros c pair.
      destruct (proj1 (both _ _) (short c pair)) as [(v & ? & ?)%any_true (v' & ? & ?)%any_true].
      destruct (valley_sound R pairs c v) as (w & _ & ? & ? & _); auto.
      destruct (valley_sound R pairs c v') as (w' & ? & _ & _ & ?); auto.
      split; [exists w' | exists w]; auto.
Qed.

Section Divergence.
Variable runs : divergence.
Let s := erase (source runs).
Let t := ending s (first_run runs).
Let u := ending s (second_run runs).

Definition diverges :=
  [(well_formed,
      first_order Sigma rules &&& is_over_signature Sigma t &&& is_over_signature Sigma u);
   (each_step, follows R s (first_run runs) &&& follows R s (second_run runs))].

Lemma by_divergence checks : unmet (diverges ++ checks) = [] ->
  (unmet checks = [] -> ~ Rewriting.joinable (step R) t u) -> ~ Definitions.confluent Sigma rules.
Proof.
  intros H apart ?. destruct (none_unmet _ H) as (formed & hold & _).
  cbn [unmet diverges app snd] in H, formed, hold. rewrite formed, hold in H.
  apply both in formed as [[]%both ?]. apply both in hold as [].
  apply (apart H), (transfer_joins Sigma rules) with s; auto; now apply follows_sound.
Qed.

Theorem by_normal_forms :
  unmet (diverges ++ [(normal_forms, NormalForms.distinct_normal_forms R t u)]) = [] ->
  ~ Definitions.confluent Sigma rules.
Proof.
  intros H. apply (by_divergence _ H). intros [? _]%none_unmet.
  now apply NormalForms.normal_forms_apart.
Qed.

Theorem by_tcap :
  unmet (diverges ++ [(tcap, Tcap.caps_clash R t u)]) = [] -> ~ Definitions.confluent Sigma rules.
Proof.
  intros H. apply (by_divergence _ H). intros [? _]%none_unmet. now apply Tcap.caps_apart.
Qed.

Theorem by_automaton transitions :
  let automaton := map erase_rule transitions in
  unmet (diverges ++ [
    (deterministic, Automaton.deterministic automaton);
    (closed, Automaton.closed R automaton);
    (separating, Automaton.separating automaton t u) ]) = [] ->
  ~ Definitions.confluent Sigma rules.
Proof.
  intros automaton H. apply (by_divergence _ H). intros (_ & ? & ? & _)%none_unmet.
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
  intros first second H. apply (by_divergence _ H). intros (? & ? & _)%none_unmet.
  now apply Reducts.reducts_apart with first second.
Qed.
End Divergence.
End Methods.
