(** Parallel critical pair systems (Shintani and Hirokawa, 2024). A left-linear system is confluent
    if its rules with the label 0 are, its parallel critical pairs join, and the steps from a peak
    to its sides terminate relative to it, for the pairs that those rules do not join.

    By induction on that termination, all terms after such a step are confluent. So their steps can
    count as having the label 0, and then each peak has a decreasing diagram. *)
From Coq Require Import Lia PeanoNat.
From Critpair.Confluence Require Import Evidence Rewriting Matching Newman Orthogonal.
From Critpair.Confluence Require Import Decreasing ParallelPairs Labelling.
From Critpair.Termination Require Import Relative.

Section PairSystem.
Variables (rules : list (nat * (tm * tm))) (peaks : system) (pairs : list parallel_pair).
Let R := map snd rules.
Let arrow := arrow rules.
Let runs := star (step R).

Definition is_run (Q : system) := fix is_run t run :=
  match run with [] => true | u :: run => is_parallel Q anything t u &&& is_run u run end.

Definition is_join Q t u '(left_run, right_run) :=
  equal (final t left_run) (final u right_run) &&& is_run Q t left_run &&& is_run Q u right_run.

Lemma is_join_sound Q t u valley v :
  is_join Q t u valley = true -> joinable (step Q) (apply v t) (apply v u).
Proof.
  assert (H : forall run t, is_run Q t run = true ->
    star (step Q) (apply v t) (apply v (final t run))).
  { induction run as [|w run IH]; simpl; auto. intros s [one ?%IH]%both.
    eapply star_trans; [apply parallel_steps | eassumption]. revert one.
    apply is_parallel_sound; auto using incl_refl, parallel_refl. }
  destruct valley. intros [[same%equal_true left%H]%both ?%H]%both. rewrite same in left. eexists.
  eauto.
Qed.

Definition has_join Q s t u := any (fun c =>
  match valley_for c s t u with Some valley => is_join Q t u valley | None => false end) pairs.

Lemma has_join_sound Q s t u v :
  has_join Q s t u ||| has_join Q s u t = true -> joinable (step Q) (apply v t) (apply v u).
Proof.
  intros [(c & _ & H)%any_true|(c & _ & H)%any_true]%either; destruct (valley_for _ _ _ _);
    try easy;
    apply (is_join_sound _ _ _ _ v) in H as (w & ? & ?); now exists w.
Qed.

Definition is_peak_step s t := any (fun '(l, r) => matches_both l r s t) peaks.

Definition is_closed (e : overlap tm) m u :=
  let '(Overlap s t _ _) := e in
  let subsystem := under rules 1 in
  is_parallel (under rules (S m)) anything t u ||| is_lower rules 1 s t &&& is_lower rules 1 s u |||
  (has_join subsystem s t u ||| has_join subsystem s u t) |||
  is_peak_step s t &&& is_peak_step s u &&& (has_join R s t u ||| has_join R s u t).

Hypothesis is_proper : proper R = true.
Hypothesis closed : all_pairs rules is_closed = true.
Hypothesis lowest : confluent (step (under rules 1)).

Lemma arrow_runs k s t : arrow k s t -> runs s t.
Proof.
  intros H. apply parallel_steps. revert H. apply parallel_incl.
  intros rule (j & _ & H)%in_under. exact (in_map snd _ _ H).
Qed.

Let lower s t := exists u, relative (step peaks) (step R) s u /\ runs u t.
Let crosses k m t u := exists a b, arrow m t a /\ converts arrow 1 a b /\ arrow k u b.
Let closes k m s t u := crosses k m t u \/ lower s t /\ lower s u /\ joinable (step R) t u.

Lemma closes_mirrored k m s t u : closes k m s t u -> closes m k s u t.
Proof.
  intros [(a & b & ? & ? & ?)|(? & ? & w & ? & ?)]; [left; exists b, a | right];
    auto using converts_back. repeat split; auto. now exists w.
Qed.

Lemma closes_at_root k m l r s t : In (l, r) (under rules (S m)) -> arrow k (apply s l) t ->
  closes k m (apply s l) t (apply s r).
Proof.
  intros rule one. destruct (parallel_pair_lemma _ _ k m l r s t is_proper closed rule one)
    as ([peak t' xs i] & j & u & v & w & H & _ & ? & [moved _] & -> & -> & ->). cbn [before after].
  assert (inner : forall t, arrow k (apply v t) (apply w t))
    by (intros; now apply parallel_instance).
  assert (low : converts arrow 1 (apply w t') (apply w u) -> crosses k m (apply w t') (apply v u)).
  { exists (apply w t'), (apply w u). unfold arrow at 1. auto using arrow_refl. }
  apply either in H as [[[H|[]%both]%either|H]%either|[[left right]%both H]%both].
  - left. exists (apply w u), (apply w u). repeat split; auto using converts_refl. revert H.
    apply is_parallel_sound; auto using parallel_refl. apply under_more. lia.
  - left. apply low. eapply converts_trans; [apply converts_back|]; eapply is_lower_sound; eauto.
  - left. apply low. apply (has_join_sound _ _ _ _ w) in H as (x & ? & ?).
    assert (forall s t, star (step (under rules 1)) s t -> converts arrow 1 s t);
      [|eauto using converts_trans, converts_back].
    induction 1 as [? ? ?%step_parallel| |];
      [apply converts_step with 0 | apply converts_refl | eapply converts_trans]; eauto.
  - assert (first : forall t, is_peak_step peak t = true ->
      relative (step peaks) (step R) (apply v peak) (apply v t)).
    { intros ? ([] & ? & (? & -> & ->)%matches_both_sound)%any_true. eexists.
      split; [apply star_refl|].
      now apply monotone_instance, at_root. }
    right. repeat split; [exists (apply v t') | exists (apply v u) |]; eauto using arrow_runs.
    + split; [auto | apply star_refl].
    + apply (has_join_sound _ _ _ _ w) in H as (x & ? & ?). exists x. split; auto.
      eapply star_trans; [apply (arrow_runs k), inner | easy].
Qed.

Lemma closes_joinable k m s t u : closes k m s t u -> joinable (step R) t u.
Proof.
  intros [(a & b & ?%arrow_runs & H & ?%arrow_runs)|]; [|easy].
  apply converts_joinable in H as (w & ? & ?); [|apply arrow_raises | now apply parallel_confluent].
  exists w. split; (eapply star_trans; [eassumption|]); apply (star_incl (arrow 0)); auto;
    apply arrow_runs.
Qed.

Lemma lower_inside f a s t b us : lower s t -> runs (F f (a ++ t :: b)) (F f us) ->
  lower (F f (a ++ s :: b)) (F f us).
Proof.
  intros (u & (x & ? & ?) & ?) ?. pose proof (star_in_contexts _ (below R)) as inside.
  exists (F f (a ++ u :: b)).
  split; [exists (F f (a ++ x :: b)) | apply star_trans with (F f (a ++ t :: b))];
    auto using below.
Qed.

Lemma peaks_close k m : forall s t u, arrow k s t -> arrow m s u -> closes k m s t u.
Proof.
  apply parallel_peaks; eauto using closes_at_root, closes_mirrored.
  { intros x. left. exists (V x), (V x). unfold arrow. auto using arrow_refl, converts_refl. }
  intros f ss ts us left right H.
  assert (exists ws, Forall2 runs ts ws /\ Forall2 runs us ws) as (ws & ? & ?).
  { clear left right.
    induction H as [|? ? ? ? ? ? (w & ? & ?)%closes_joinable _ (ws & ? & ?)]; eauto 6. }
  assert ((exists a b, Forall2 (arrow m) ts a /\ Forall2 (converts arrow 1) a b /\
    Forall2 (arrow k) us b) \/
    exists a s t u b, ss = a ++ s :: b /\ lower s t /\ lower s u /\
      Forall2 runs (a ++ t :: b) ts /\ Forall2 runs (a ++ u :: b) us)
    as [(a & b & ? & ? & ?)|(a & s & t & u & b & -> & ? & ? & ? & ?)].
  - assert (rows : forall k ss ts, Forall2 (arrow k) ss ts -> Forall2 runs ss ts)
      by (induction 1; eauto using arrow_runs).
    apply rows in left, right. clear - H left right. revert left right.
    induction H as [|s t u ss ts us one _ IH]; [left; now exists [], []|].
    inversion 1; inversion 1; subst. destruct one as [(a & b & ? & ? & ?)|(? & ? & _)].
    + destruct IH as [(a' & b' & ? & ? & ?)|(a' & s' & t' & u' & b' & -> & ? & ? & ? & ?)]; auto;
        [left; exists (a :: a'), (b :: b') | right; exists (s :: a'), s', t', u', b']; simpl;
          auto 7.
    + right. exists [], s, t, u, ss. simpl. repeat split; auto; constructor; auto; apply star_refl.
  - left. exists (F f a), (F f b). repeat split; try now apply parallel_symbol.
    apply converts_arguments; auto. apply arrow_in_contexts.
  - right. repeat split;
      [apply lower_inside with t | apply lower_inside with u | exists (F f ws); split];
      auto; now apply star_arguments.
Qed.

Let settled s := forall t u, runs s t -> runs s u -> joinable (step R) t u.
Let settled_below s := forall t, lower s t -> settled t.
Let free s t := settled s /\ runs s t.
Let relabelled k s t := free s t \/ arrow 0 s t \/ settled_below s /\ arrow k s t.

Lemma stays_settled s t : runs s t -> settled s -> settled t.
Proof. intros ? H u v ? ?. apply H; eapply star_trans; eauto. Qed.

Lemma stays_settled_below s t : runs s t -> settled_below s -> settled_below t.
Proof.
  intros ? H u (v & (w & ? & ?) & ?). apply H. exists v. split; auto. exists w.
  eauto using star_trans.
Qed.

Lemma relabelled_runs k s t : star (relabelled k) s t -> runs s t.
Proof. apply star_incl. intros ? ? [[]|[|[]]]; auto; eapply arrow_runs; eauto. Qed.

Lemma lowest_confluent : confluent (relabelled 0).
Proof.
  assert (split_run : forall s t, star (relabelled 0) s t ->
    exists x, star (arrow 0) s x /\ at_most_one free x t).
  { intros s t H%clos_rt_rtn1. unfold at_most_one.
    induction H as [|t u one _ (x & ? & [->|[]])]; eauto.
    - destruct one as [|[|[]]]; eauto 6 using star_trans.
    - exists x. split; auto. right. split; auto. eapply star_trans, (relabelled_runs 0); eauto. }
  assert (onward : forall s t, settled s -> runs s t -> star (relabelled 0) s t)
    by (intros; apply star_one; now left).
  assert (crossing : forall x t w, at_most_one free x t -> star (arrow 0) x w ->
    exists v, star (relabelled 0) t v /\ at_most_one free w v).
  { intros x t w [<-|[H to_t]] run.
    - exists w. split; [|now left]. revert run. apply star_incl. unfold relabelled. auto.
    - apply (star_incl _ _ (arrow_runs 0)) in run. destruct (H _ _ to_t run) as (v & ? & ?).
      exists v. split; [|right; split]; eauto using stays_settled. }
  intros s t u (x & left & ?)%split_run (y & right & ?)%split_run.
  destruct (proj1 (parallel_confluent _) lowest _ _ _ left right) as (w & ? & ?).
  destruct (crossing x t w) as (t' & ? & [<-|[H' to_t]]), (crossing y u w)
    as (u' & ? & [<-|[? to_u]]); auto;
    [exists w | exists u' | exists t' | destruct (H' _ _ to_t to_u) as (v & ? & ?); exists v];
    split; auto; (eapply star_trans; [eassumption|]); eauto using stays_settled.
Qed.

Lemma relabelled_decreasing k m s t u : 0 < k + m ->
  relabelled k s t -> relabelled m s u -> decreasing relabelled k m t u.
Proof.
  intros positive left right.
  assert (stay : forall k t, relabelled k t t) by (right; left; apply arrow_refl).
  assert (low : forall s t, relabelled 0 s t -> converts relabelled (max k m) s t)
    by (intros; apply converts_step with 0; auto; lia).
  assert (near : converts relabelled (max k m) t u -> decreasing relabelled k m t u)
    by (exists u; eauto using side_before, side_of_step).
  assert (to_t : runs s t) by (apply (relabelled_runs k); auto).
  assert (to_u : runs s u) by (apply (relabelled_runs m); auto).
  assert (relabelled 0 s t /\ relabelled 0 s u \/ settled_below s /\ arrow k s t /\ arrow m s u)
    as [[]|(H & first & second)]; 
    [| apply near, converts_trans with s; auto using converts_back |].
  { pose proof (fun k s t => arrow_raises rules 0 k s t (Nat.le_0_l k)). unfold relabelled, free.
    destruct left as [[]|[|[]]], right as [[]|[|[]]]; unfold arrow in *; auto 6. }
  destruct (peaks_close _ _ _ _ _ first second) as [(a & b & ? & middle & ?)|(? & ? & w & ? & ?)].
  - exists b. split; [apply side_before with a|];
      try (apply side_of_step; right; right; eauto using stays_settled_below).
    clear - middle low. induction middle as [|[|] ? ? ? ?| |]; 
      [apply converts_refl | | lia | now apply converts_back | eapply converts_trans; eauto].
    apply low. right. now left.
  - apply near, converts_trans with w; [|apply converts_back]; apply low; left; split; auto.
Qed.

Theorem pair_system : terminating (relative (step peaks) (step R)) -> confluent (step R).
Proof.
  intros founded s. change (settled s). induction (founded s) as [s _ IH].
  assert (H : settled_below s) by (intros t (u & ? & ?); eauto using stays_settled).
  destruct (all_under rules) as [n whole].
  assert (lifted : forall t, runs s t -> star (relabelled n) s t).
  { intros t run%clos_rt_rtn1. induction run as [|t u one run%clos_rtn1_rt]; auto.
    apply star_trans with t, star_one; auto. right. right.
    split; [eauto using stays_settled_below|].
    apply step_parallel. now rewrite whole. }
  intros t u left%lifted right%lifted.
  destruct (decreasing_diagrams relabelled) with (4 := left) (5 := right) as (w & ? & ?).
  - intros k m x y ? [|[|[]]]; unfold relabelled, arrow; eauto 6 using arrow_raises.
  - exact lowest_confluent.
  - exact relabelled_decreasing.
  - exists w. split; now apply (relabelled_runs n).
Qed.
End PairSystem.
