(** Parallel critical pairs (Toyama, 1981; Gramlich, 1996). A parallel step from an instance of a
    left side is an instance of one, together with a parallel step in its other variables. *)
From Coq Require Import Lia PeanoNat.
From Critpair.Confluence Require Import Rewriting Matching Unification CriticalPairs Orthogonal.

Lemma parallel_incl R Q t : incl R Q -> forall u, parallel R t u -> parallel Q t u.
Proof.
  intros more. induction t as [x|f ts IH]; intros u one; apply parallel_cases in one
    as [<- | [(l & r & s & ? & -> & ->) | (g & ts' & us & [= <- <-] & -> & H)]];
    auto using parallel_refl, parallel_root.
  constructor. induction H; inversion IH; auto.
Qed.

Lemma parallel_stable R v t : forall u, parallel R t u -> parallel R (apply v t) (apply v u).
Proof.
  induction t as [x|f ts IH]; intros u one; apply parallel_cases in one
    as [<- | [(l & r & s & ? & -> & ->) | (g & ts' & us & [= <- <-] & -> & H)]];
    auto using parallel_refl; try now apply step_parallel, monotone_instance, at_root.
  simpl. constructor. induction H; inversion IH; simpl; auto.
Qed.

Lemma parallel_confluent R : confluent (step R) <-> confluent (parallel R).
Proof.
  split; intros H s t u to_t to_u; (destruct (H s t u) as (w & ? & ?); [| |exists w; split]);
    eapply star_incl; try eassumption; auto using step_parallel, parallel_steps.
Qed.

(** Whether a parallel step leads from t to u, with contracta that are [allowed]. *)
Fixpoint is_parallel (R : system) (allowed : tm -> bool) (t u : tm) : bool :=
  equal t u |||
  match t, u with
  | F f ts, F g us => N.eqb f g &&& all2 (is_parallel R allowed) ts us
  | _, _ => false
  end ||| any (fun '(l, r) => matches_both l r t u) R &&& allowed u.

Lemma is_parallel_sound R Q allowed v w : incl R Q -> (forall x, parallel Q (v x) (w x)) ->
  (forall u, allowed u = true -> apply v u = apply w u) ->
  forall t u, is_parallel R allowed t u = true -> parallel Q (apply v t) (apply w u).
Proof.
  intros more inner fixed. induction t as [x|f ts IH]; intros u; cbn [is_parallel];
    intros [[<-%equal_true|H]%either|[([l r] & ? & (s & ->
      & ->)%matches_both_sound)%any_true <-%fixed]%both]%either;
    auto using parallel_instance, parallel_stable, parallel_root; [easy|].
  destruct u as [|g us]; [easy|]. apply both in H as [<-%N.eqb_eq H]. constructor. revert us H.
  induction IH; intros [|u us]; try easy; simpl; [constructor|]. intros []%both. auto.
Qed.

Inductive threefold (P : tm -> tm -> tm -> Prop) : list tm -> list tm -> list tm -> Prop :=
| threefold_nil : threefold P [] [] []
| threefold_cons s t u ss ts us : P s t u -> threefold P ss ts us ->
    threefold P (s :: ss) (t :: ts) (u :: us).

Lemma parallel_peaks R Q (P : tm -> tm -> tm -> Prop) : (forall x, P (V x) (V x) (V x)) ->
  (forall l r v u, In (l, r) R -> parallel Q (apply v l) u -> P (apply v l) (apply v r) u) ->
  (forall l r v t, In (l, r) Q -> parallel R (apply v l) t -> P (apply v l) t (apply v r)) ->
  (forall f ss ts us, Forall2 (parallel R) ss ts -> Forall2 (parallel Q) ss us ->
     threefold P ss ts us -> P (F f ss) (F f ts) (F f us)) ->
  forall s t u, parallel R s t -> parallel Q s u -> P s t u.
Proof.
  intros variable first second lift.
  induction s as [x|f ss IH]; intros t u left right;
    (inversion left as [|? ? ? ? same|? ? ts lefts]; [..|]; subst;
      try (rewrite <- same in *; now auto));
    (inversion right as [|? ? ? ? same|? ? us rights]; subst; try (rewrite <- same in *; now auto));
      auto.
  apply lift; auto. clear left right. revert ts us lefts rights.
  induction IH; inversion 1; inversion 1; constructor; auto.
Qed.

(** A term, or a row of them, with its reduct, the variables of its redexes and their top label. *)
Record overlap (A : Type) := Overlap { before : A; after : A; fixed : list N; level : nat }.
Arguments Overlap {A}.
Arguments before {A}.
Arguments after {A}.
Arguments fixed {A}.
Arguments level {A}.

Definition beside (e : overlap tm) (rest : overlap (list tm)) :=
  Overlap (even (before e) :: map odd (before rest)) (even (after e) :: map odd (after rest))
    (map N.double (fixed e) ++ map N.succ_double (fixed rest)) (max (level e) (level rest)).

Section Labelled.
Variable rules : list (nat * (tm * tm)).

(** The rules with labels below k. *)
Definition under k : system := map snd (filter (fun rule => fst rule <? k) rules).

Lemma in_under k rule : In rule (under k) <-> exists j, j < k /\ In (j, rule) rules.
Proof.
  unfold under. rewrite in_map_iff. split.
  - intros ([j ?] & <- & [? ?%Nat.ltb_lt]%filter_In). eauto.
  - intros (j & ?%Nat.ltb_lt & ?). exists (j, rule). now rewrite filter_In.
Qed.

Lemma under_more k m : k <= m -> incl (under k) (under m).
Proof. intros ? rule (j & ? & ?)%in_under. apply in_under. exists j. split; auto. lia. Qed.

Lemma all_under : exists n, under (S n) = map snd rules.
Proof.
  exists (list_max (map fst rules)). unfold under. f_equal.
  generalize (proj1 (list_max_le (map fst rules) _) (le_n _)).
  generalize (list_max (map fst rules)).
  induction rules as [|rule rest IH]; inversion 1; simpl; auto.
  rewrite (proj2 (Nat.ltb_lt _ _)) by lia. f_equal. auto.
Qed.

Definition overlaps_at_root (t : tm) := flat_map (fun '(k, (l, r)) =>
  if negb (has_root l t) then [] else
  match unifier (even t) (odd l) with
  | Some b => let redex := apply (image b) (even t) in
    [Overlap redex (apply (image b) (odd r)) (vars redex) k]
  | None => []
  end) rules.

Definition row_overlaps (overlaps : tm -> list (overlap tm)) := fix rows ts :=
  match ts with
  | [] => [Overlap [] [] [] 0]
  | t :: ts => let rest := rows ts in flat_map (fun e => map (beside e) rest) (overlaps t)
  end.

(** The one without a redex is among them. *)
Fixpoint overlaps (t : tm) : list (overlap tm) :=
  match t with
  | V _ => [Overlap (V 0) (V 0) [] 0]
  | F f ts => overlaps_at_root t ++
      map (fun e => Overlap (F f (before e)) (F f (after e)) (fixed e) (level e))
        (row_overlaps overlaps ts)
  end.

Definition moves k (xs : list N) (v w : N -> tm) :=
  (forall x, parallel (under (S k)) (v x) (w x)) /\ forall x, In x xs -> v x = w x.

Definition realised {A} (instance : (N -> tm) -> A -> A) k (found : list (overlap A)) s t :=
  exists e v w, In e found /\ level e <= k /\ moves k (fixed e) v w /\
    s = instance v (before e) /\ t = instance w (after e).

Lemma realised_beside k first rest s t ss ts :
  realised apply k first s t -> realised (fun v => map (apply v)) k rest ss ts ->
  realised (fun v => map (apply v)) k (flat_map (fun e => map (beside e) rest) first) (s :: ss)
    (t :: ts).
Proof.
  intros (e & v & w & ? & ? & [? ?] & -> & ->) (e' & v' & w' & ? & ? & [? ?] & -> & ->).
  set (joint (v v' : N -> tm) x := if N.odd x then v' (N.div2 x) else v (N.div2 x)).
  exists (beside e e'), (joint v v'), (joint w w'). repeat split; simpl.
  - apply in_flat_map. eauto using in_map.
  - lia.
  - intros x. unfold joint. now destruct (N.odd x).
  - intros x [([|] & <- & ?)%in_map_iff|([|] & <- & ?)%in_map_iff]%in_app_iff; unfold joint; simpl;
      auto.
  - rewrite map_map.
    f_equal; [|apply map_ext; intros ?]; symmetry; apply apply_twice; now intros [|].
  - rewrite map_map.
    f_equal; [|apply map_ext; intros ?]; symmetry; apply apply_twice; now intros [|].
Qed.

Theorem overlaps_complete k v p : forall t,
  parallel (under (S k)) (apply v p) t -> realised apply k (overlaps p) (apply v p) t.
Proof.
  induction p as [x|f ps IH]; intros t H.
  { exists (Overlap (V 0) (V 0) [] 0), (fun _ => v x), (fun _ => t).
    repeat split; simpl; auto; lia || easy. }
  inversion H as [|l r s (j & ? & rule)%in_under same|? ? ts parts]; subst.
  - destruct (renamed_apart v s) as (joint & outer & inner).
    destruct (most_general joint (even (F f ps)) (odd l)) as (b & found & general);
      [now rewrite outer, inner|].
    eexists (Overlap (apply (image b) (even (F f ps))) (apply (image b) (odd r)) _ j), joint, joint.
    cbn [before after level]. rewrite !general, outer, inner.
    repeat split; auto using parallel_refl; [|lia].
    apply in_or_app. left. apply in_flat_map. exists (j, (l, r)). split; auto. rewrite found.
    destruct l; [now left|]. injection same as -> _. cbn [has_root]. rewrite N.eqb_refl. now left.
  - assert (realised (fun v => map (apply v)) k (row_overlaps overlaps ps) (map (apply v) ps) ts)
      as (e & u & w & member & ? & ? & same & ->).
    { clear H. revert ts parts.
      induction IH; inversion 1; subst; simpl; [|auto using realised_beside].
      exists (Overlap [] [] [] 0), V, V. repeat split; simpl; auto using parallel_refl; lia. }
    exists (Overlap (F f (before e)) (F f (after e)) (fixed e) (level e)), u, w. split.
    + apply in_or_app. right. apply in_map_iff. eauto.
    + simpl. now rewrite same.
Qed.

(** The test gets the overlap, and the label and the result of the step at the root. *)
Definition all_pairs (test : overlap tm -> nat -> tm -> bool) :=
  all (fun '(m, (l, r)) => all (fun e =>
  match matching l (before e) [] with Some b => test e m (apply (image b) r) | None => false end)
  (overlaps l)) rules.

Theorem parallel_pair_lemma test k m l r s t : proper (map snd rules) = true ->
  all_pairs test = true ->
  In (l, r) (under (S m)) -> parallel (under (S k)) (apply s l) t ->
  exists e j right v w, test e j right = true /\ level e <= k /\ j <= m /\ moves k (fixed e) v w /\
    apply s l = apply v (before e) /\ t = apply w (after e) /\ apply s r = apply v right.
Proof.
  intros is_proper each (j & ? & rule)%in_under
    (e & v & w & member & ? & ? & same & ->)%overlaps_complete.
  apply (all_in _ _ _ (all_in _ _ _ each rule)) in member.
  destruct (matching _ _ _) as [b|] eqn:found; [|easy]. apply matching_sound in found.
  exists e, j, (apply (image b) r), v, w. repeat (split; [auto; lia|]).
  rewrite <- found in same. rewrite (apply_twice v (image b) _ _ (fun _ => eq_refl)) in same.
  rewrite (apply_twice v (image b) _ _ (fun _ => eq_refl)).
  apply apply_ext. intros x ?. apply (apply_same _ _ _ same).
  now apply (proper_sound _ l r is_proper (in_map snd _ _ rule)).
Qed.
End Labelled.
