(** Compositional rule labelling (Shintani and Hirokawa, 2024). A left-linear system is confluent if
    its rules with the label 0 are, and its other parallel critical pairs have decreasing
    diagrams. *)
From Coq Require Import Lia PeanoNat.
From Critpair.Confluence Require Import Evidence Rewriting Matching Transfer Runs Orthogonal.
From Critpair.Confluence Require Import Decreasing ParallelPairs.

(** The terms that the two runs of a pair's join pass through, for this instance of the pair. *)
Definition valley_for (c : parallel_pair) (s t u : tm) : option (list tm * list tm) :=
  let peak := erase (top c) in
  match matching (F 0 [peak; ending peak (inner_steps c); target (root_step c)])
    (F 0 [s; t; u]) [] with
  | Some b =>
      let terms := map (fun m => apply (image b) (target m)) in
      Some (terms (from_inner (join c)), terms (from_outer (join c)))
  | None => None
  end.

Fixpoint final (t : tm) (run : list tm) := match run with [] => t | u :: run => final u run end.

Definition anything (t : tm) := true.

Section InContexts.
Variable arrow : nat -> relation tm.
Hypothesis inside : forall k, in_contexts (arrow k).

Lemma converts_arguments k f ts us :
  Forall2 (converts arrow k) ts us -> converts arrow k (F f ts) (F f us).
Proof.
  apply argumentwise; [exact (converts_refl _ _) | exact (converts_trans _ _) |]. intros g a b.
  induction 1 as [|j| |]; eauto using converts_refl, converts_back, converts_trans.
  apply converts_step with j; auto. now apply inside.
Qed.
End InContexts.

Section Labelling.
Variable rules : list (nat * (tm * tm)).

Definition arrow k := parallel (under rules (S k)).

Lemma arrow_refl k t : arrow k t t.
Proof. apply parallel_refl. Qed.

Lemma arrow_raises k m s t : k <= m -> arrow k s t -> arrow m s t.
Proof. intros ?. apply parallel_incl, under_more. lia. Qed.

Lemma arrow_in_contexts k : in_contexts (arrow k).
Proof. intros f a b t u ?. apply parallel_symbol. auto using Forall2_app, parallels_refl. Qed.

Lemma sides_of_arguments k m n f ts us :
  Forall2 (side arrow k m n) ts us -> side arrow k m n (F f ts) (F f us).
Proof.
  pose proof arrow_in_contexts as inside.
  intros H. assert (exists a b, Forall2 (converts arrow k) ts a /\ Forall2 (arrow m) a b /\
    Forall2 (converts arrow n) b us) as (a & b & ? & ? & ?).
  { induction H as [|t u ts us (a & b & ? & ? & ?) _ (a' & b' & ? & ? & ?)];
      [exists [], [] | exists (a :: a'), (b :: b')]; auto. }
  exists (F f a), (F f b). unfold arrow at 2. auto using converts_arguments, parallel_symbol.
Qed.

Definition is_lower k t u :=
  match k with 0 => false | _ => is_parallel (under rules k) anything t u end.

Lemma is_lower_sound j k v t u : is_lower j t u = true -> j <= k ->
  converts arrow k (apply v t) (apply v u).
Proof.
  destruct j as [|j]; [easy|]. intros H ?. apply converts_step with j; auto. revert H.
  apply is_parallel_sound; auto using incl_refl, parallel_refl.
Qed.

Section Side.
Variables (own other : nat) (allowed : tm -> bool).

Fixpoint is_last_part t run :=
  match run with [] => true | u :: run => is_lower (max own other) t u &&& is_last_part u run end.

Fixpoint is_middle_part s t run :=
  is_parallel (under rules (S other)) allowed s t &&& is_last_part t run |||
  match run with [] => false | u :: run => is_middle_part s u run end.

(** Tries each way to cut the run into the three parts. *)
Fixpoint is_side t run :=
  match run with [] => false | u :: run => is_lower own t u &&& is_side u run end |||
  is_middle_part t t run.

Lemma is_side_sound k m v w : own <= k -> other <= m -> (forall x, arrow m (v x) (w x)) ->
  (forall u, allowed u = true -> apply v u = apply w u) -> forall run t,
  is_side t run = true -> side arrow k m (max k m) (apply v t) (apply w (final t run)).
Proof.
  intros ? ? inner fixed.
  assert (last : forall run t, is_last_part t run = true ->
    converts arrow (max k m) (apply w t) (apply w (final t run))).
  { induction run as [|u run IH]; simpl; intros t; [constructor|]. intros [one ?%IH]%both.
    eapply converts_trans; [apply (is_lower_sound _ _ _ _ _ one); lia | easy]. }
  assert (middle : forall s run t, is_middle_part s t run = true ->
    side arrow k m (max k m) (apply v s) (apply w (final t run))).
  { intros s. induction run as [|u run IH]; intros t [[one rest%last]%both|rest]%either;
      try easy; try (now apply IH); (eapply side_before; [apply side_of_step | exact rest]);
      revert one; apply is_parallel_sound; auto; apply under_more; lia. }
  induction run as [|u run IH]; intros t; [apply (middle t [])|].
  cbn [is_side]. intros [first|]%either; [|now apply middle].
  apply both in first as [? ?%IH]. eauto using side_after, is_lower_sound.
Qed.
End Side.

Definition is_diagram k m (xs : list N) t u '(left_run, right_run) :=
  equal (final t left_run) (final u right_run) &&& is_side k m anything t left_run &&&
  is_side m k (fun contractum => within_vars contractum xs) u right_run.

Lemma fixed_terms k xs v w t : moves rules k xs v w -> within_vars t xs = true ->
  apply v t = apply w t.
Proof. intros [_ ?] ?%within_vars_sound. auto using apply_ext. Qed.

Lemma is_diagram_sound i j k m xs t u runs v w : is_diagram i j xs t u runs = true ->
  i <= k -> j <= m -> moves rules k xs v w -> decreasing arrow k m (apply w t) (apply v u).
Proof.
  destruct runs as [left_run right_run]. intros [[same%equal_true left]%both right]%both ? ? H'.
  exists (apply w (final t left_run)). split.
  - revert left. apply is_side_sound; auto using arrow_refl.
  - rewrite same, Nat.max_comm. revert right. apply is_side_sound; eauto using fixed_terms.
    apply H'.
Qed.

Variable pairs : list parallel_pair.

(** At the root, two rules give two pairs that mirror each other. One of them is listed. *)
Definition is_decreasing (e : overlap tm) m u :=
  let '(Overlap s t xs k) := e in
  let is_listed k m t u := any (fun c =>
    match valley_for c s t u with Some runs => is_diagram k m xs t u runs | None =>
      false end) pairs in
  is_diagram k m xs t u ([], []) ||| is_diagram k m xs t u ([u], []) |||
  is_lower 1 s t &&& is_lower 1 s u ||| is_listed k m t u |||
  within_vars t xs &&& is_listed m k u t.

Hypothesis is_proper : proper (map snd rules) = true.
Hypothesis diagrams : all_pairs rules is_decreasing = true.

Lemma decreasing_at_root k m l r s t : 0 < k + m -> In (l, r) (under rules (S m)) ->
  arrow k (apply s l) t -> decreasing arrow k m t (apply s r).
Proof.
  intros positive rule one.
  destruct (parallel_pair_lemma _ _ k m l r s t is_proper diagrams rule one)
    as ([peak t' xs i] & j & u & v & w & H & ? & ? & moved & _ & -> & ->).
  cbn [level after fixed] in *. unfold is_decreasing in H.
  apply either in H as [[[[|]%either|[left right]%both]%either|(c & _ & H)%any_true]%either|H];
    eauto using is_diagram_sound.
  - assert (low : forall n v, 0 < n -> converts arrow n (apply v t') (apply v u)).
    { intros. eapply converts_trans; [apply converts_back|]; eapply is_lower_sound; eauto. }
    assert (inner : forall t, arrow k (apply v t) (apply w t))
      by (intros; apply parallel_instance, moved).
    destruct k; [exists (apply w t') | exists (apply w u)]; split;
      eauto using side_of_step, arrow_refl.
    + eapply side_after; [now apply converts_back, low | now apply side_of_step].
    + eapply side_after; [apply low; lia | apply side_of_step, arrow_refl].
  - destruct (valley_for _ _ _ _); [eauto using is_diagram_sound | easy].
  - apply both in H as [left (c & _ & H)%any_true]. destruct (valley_for _ _ _ _); [|easy].
    rewrite <- (fixed_terms _ _ _ _ _ moved left). apply decreasing_mirrored.
    eapply is_diagram_sound; eauto. split; auto using parallel_refl.
Qed.

Theorem rule_labelling : confluent (step (under rules 1)) -> confluent (step (map snd rules)).
Proof.
  intros lowest%parallel_confluent.
  assert (each : forall n, confluent (arrow n)).
  { apply (decreasing_diagrams arrow arrow_raises lowest). intros k m s t u positive. revert s t u.
    apply (parallel_peaks _ _ (fun _ => decreasing arrow k m)).
    - intros x. exists (V x). auto using side_of_step, arrow_refl.
    - intros. apply decreasing_mirrored. eapply decreasing_at_root; eauto. lia.
    - intros. eapply decreasing_at_root; eauto.
    - intros f ss ts us _ _ H. assert (exists ws, Forall2 (side arrow k m (max k m)) ts ws /\
        Forall2 (side arrow m k (max k m)) us ws) as (ws & ? & ?).
      { induction H as [|? ? ? ? ? ? (w & ? & ?) _ (ws & ? & ?)]; eauto. }
      exists (F f ws). auto using sides_of_arguments. }
  destruct (all_under rules) as [n <-]. apply parallel_confluent, each.
Qed.
End Labelling.
