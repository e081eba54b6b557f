(** One theorem for each method. It concludes improvement in the sense of Definitions.v, or its
    negation, if a computed list of unmet hypotheses is empty. They are named after the kernel's. *)
From Critpair.Improvement Require Export Cases Counterexample.
From Critpair.Improvement Require Import Inclusions Coherence Diamond Improves.

Variant hypothesis :=
| well_formed_system | inclusion | case_number (n : nat) | classes_kept | left_linear
| substitution | contexts | coherence | values_inert | diamond
| closed_step | each_step | final_value | worse.

(** Later hypotheses are not computed once one has failed. *)
Notation "name 'needs' test ;; rest" := (if test : bool then rest else [name])
  (at level 100, test at next level, right associativity, only parsing).

Lemma needed (name : hypothesis) (test : bool) rest :
  (name needs test ;; rest) = [] -> test = true /\ rest = [].
Proof. now destruct test. Qed.

(** Bounds each recursion. It is above the nesting that the kernel allows. *)
Definition fuel := 100 * 1000.
#[global] Opaque fuel.

Definition evaluates_further (c : case) :=
  match obliged c, reason c with
  | Coherent, Join down _ => negb (every is_refinement down)
  | _, _ => false
  end.

Section Proof.
Variables (L : language) (rules : list rule) (inclusions : list (nat * nat)) (cases : list case).

Definition unmet_by_proof :=
  let ahead := some evaluates_further cases in
  let X := Setting L rules inclusions fuel ahead (covered L rules fuel inclusions cases) in
  let open := some (fun p => 0 <? hole_depth p) (nth 0 (frames L) []) in
  let loose := open ||| some (fun symbol => some (Nat.ltb 0) (snd symbol)) (symbols L) in
  let with_contexts := some (fun range => 0 <? holes (snd range))
    (flat_map ranges (evaluation L) ++ flat_map parts (nth 0 (frames L) [])) in
  well_formed_system needs language_ok L &&& classes_ok L &&& every (rule_ok L) rules &&&
    every is_plain (concat (frames L)) ;;
  inclusion needs are_included L fuel inclusions ;;
  match rejected L rules fuel inclusions ahead cases with
  | n :: _ => [case_number n]
  | [] =>
      classes_kept needs negb (observes_shapes L) ||| keeps_shapes X ;;
      classes_kept needs stay X ((values L, false) :: evaluation_places X open ++
                                 if with_contexts then frame_places X loose else []) ;;
      left_linear needs every (is_left_linear X loose) (evaluation L) ;;
      substitution needs every (fun r => substitutes_safely X r 0 (rhs r)) (evaluation L) ;;
      contexts needs left_sides_ok X with_contexts open loose &&&
        (negb with_contexts ||| frames_keep_contexts X loose) ;;
      coherence needs overlaps_join X open ;;
      values_inert needs negb ahead ||| shown X Impossible (stepping_value X) ;;
      diamond needs negb ahead ||| has_diamond X open ;;
      []
  end.

Lemma unless (a b : bool) : negb a ||| b = true -> a = true -> b = true.
Proof. now intros ? ->. Qed.

Theorem all_improve : unmet_by_proof = [] -> forall r, In r rules -> improvement L r.
Proof.
  cbv beta delta [unmet_by_proof]. intro H. revert H.
  set (ahead := some evaluates_further cases). cbv zeta. set (X := Setting _ _ _ _ _ _).
  set (open := some _ (nth 0 _ _)). set (loose := open ||| _).
  set (with_contexts := some _ (_ ++ _)).
  intros [[[[OK Classes]%both Rules]%both Plain]%both [Included H]%needed]%needed.
  destruct rejected eqn:Cases; [|easy]. apply inclusions_hold in Included; auto.
  apply needed in H
    as [Values [Stay [Linear [Safe [[Left Frames]%both H]%needed]%needed]%needed]%needed].
  apply needed in H as [Overlaps [Inert [Meet _]%needed]%needed].
  assert (Good : forall r, In r rules -> good_rule L r).
  { rewrite every_spec in Rules. auto using rule_ok_good. }
  assert (Sound : sound X).
  { split; auto. intros o g ts. apply covered_sound; auto.
    now apply cases_hold with (limit := fuel) (inclusions := inclusions). }
  pose proof (fun x => stay_stable X Sound _ x Stay) as Stable.
  apply (coherence_improves L rules ahead); auto.
  - intros t u V C. apply (Stable (values L, false)); [now left | easy | easy].
  - intro O. apply (shapes_kept X Sound), (unless _ _ Values O).
  - intros s t u S C. apply (locally_coherent X with_contexts open loose Sound); try easy.
    + unfold loose. now destruct open.
    + intro W. apply contexts_kept; auto; [apply (unless _ _ Frames W)|].
      intros x I. apply Stable. rewrite W. right. auto using in_or_app.
    + intros x I. apply Stable. right. auto using in_or_app.
  - intro A. apply (random_descent X open Sound Plain (unless _ _ Meet A) (unless _ _ Inert A)).
Qed.
End Proof.

Theorem by_coherence L r lemmas inclusions cases :
  unmet_by_proof L (r :: lemmas) inclusions cases = [] -> improvement L r.
Proof. intro H. apply (all_improve _ _ _ _ H). now left. Qed.

Definition unmet_by_counterexample (L : language) (r : rule) (c : counterexample) :=
  well_formed_system needs language_ok L &&& classes_ok L &&& rule_ok L r ;;
  closed_step needs is_closed_use L fuel r c ;;
  each_step needs is_run L fuel (source c) (run c) &&& is_run L fuel (refined c) (refined_run c) ;;
  final_value needs ends_in_value L fuel c ;;
  worse needs is_worse L fuel c ;;
  [].

Theorem by_counterexample L r c : unmet_by_counterexample L r c = [] -> ~ improvement L r.
Proof.
  intros [[[? ?]%both ?]%both [? [[? _]%both [? [? _]%needed]%needed]%needed]%needed]%needed.
  now apply (counterexample_refutes L fuel r c).
Qed.
