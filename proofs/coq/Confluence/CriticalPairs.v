(** The critical pair lemma (Knuth and Bendix, 1970; Huet, 1980). Two steps from one term are at
    disjoint positions, or one lies inside a variable of the other's rule, or they are an instance
    of a critical pair, in some context. *)
From Critpair.Confluence Require Import Rewriting Unification.

Definition one_of (choices : tm -> list (tm * tm)) := fix one_of (ts : list tm) :=
  match ts with
  | [] => []
  | t :: ts => map (fun e => (fst e, snd e :: ts)) (choices t) ++
               map (fun e => (fst e, t :: snd e)) (one_of ts)
  end.

(** Each part of t that is no variable, and t with [filler] in its place. *)
Fixpoint parts (filler t : tm) : list (tm * tm) :=
  match t with
  | V _ => []
  | F f ts => (t, filler) :: map (fun e => (fst e, F f (snd e))) (one_of (parts filler) ts)
  end.

Lemma parts_below filler f a t b part whole : In (part, whole) (parts filler t) ->
  In (part, F f (a ++ whole :: b)) (parts filler (F f (a ++ t :: b))).
Proof.
  intros H. right. apply in_map_iff. exists (part, a ++ whole :: b). split; auto.
  induction a as [|t' a IH]; simpl; apply in_app_iff; [left | right]; apply in_map_iff;
    eexists; (split; [|eassumption]); reflexivity.
Qed.

(** Two rules are renamed apart to even and to odd variables. *)
Definition even := apply (fun x => V (N.double x)).
Definition odd := apply (fun x => V (N.succ_double x)).

Lemma renamed_apart s s' : exists joint,
  (forall t, apply joint (even t) = apply s t) /\ (forall t, apply joint (odd t) = apply s' t).
Proof.
  exists (fun x => if N.odd x then s' (N.div2 x) else s (N.div2 x)).
  split; intros t; apply apply_twice; now intros [|].
Qed.

(** Whether t has the root symbol of l. In a large system, this rules out most overlaps. *)
Fixpoint has_root (l t : tm) : bool :=
  match l, t with
  | V _, _ => true
  | F f _, F g ts => N.eqb f g ||| any (has_root l) ts
  | _, _ => false
  end.

(** Of an outer and an inner rule. The inner step's result comes first. *)
Definition pairs_of (outer inner : tm * tm) : list (tm * tm) :=
  if negb (has_root (fst inner) (fst outer)) then [] else
  let redex := odd (fst inner) in
  flat_map (fun e =>
    match unifier (fst e) redex with
    | Some b => [(apply (image b) (snd e), apply (image b) (even (snd outer)))]
    | None => []
    end) (parts (odd (snd inner)) (even (fst outer))).

Section Peaks.
Variable R : system.

Definition critical_pairs := flat_map (fun outer => flat_map (pairs_of outer) R) R.

Definition critical t u :=
  exists p q s, In (p, q) critical_pairs /\ t = apply s p /\ u = apply s q.

(** [overlap s l u]: the instance of l steps to u at a symbol of l. *)
Inductive overlap (s : N -> tm) : relation tm :=
| overlap_here f ts l r s' :
    In (l, r) R -> apply s (F f ts) = apply s' l -> overlap s (F f ts) (apply s' r)
| overlap_below f a b t u : overlap s t u ->
    overlap s (F f (a ++ t :: b)) (F f (map (apply s) a ++ u :: map (apply s) b)).

Lemma overlap_part s t u : overlap s t u -> exists l r joint part whole,
  In (l, r) R /\ has_root l t = true /\ (forall t, apply joint (even t) = apply s t) /\
  In (part, whole) (parts (odd r) (even t)) /\
  apply joint part = apply joint (odd l) /\ apply joint whole = u.
Proof.
  induction 1 as [f ts l r s' rule same | f a b t u _ IH].
  - destruct (renamed_apart s s') as (joint & outer & inner).
    exists l, r, joint, (even (F f ts)), (odd r). rewrite outer, !inner.
    repeat split; simpl; auto. destruct l; [easy|]. injection same as <- _. now rewrite N.eqb_refl.
  - destruct IH as (l & r & joint & part & whole & rule & root & outer & member & same & <-).
    exists l, r, joint, part, (F f (map even a ++ whole :: map even b)). repeat split; auto.
    + destruct l; [easy|]. apply either. right. apply any_true. eauto using in_elt.
    + unfold even at 3. cbn [apply]. rewrite map_app. now apply parts_below.
    + simpl. rewrite map_app. simpl. now rewrite !map_map, !(map_ext _ _ outer).
Qed.

Lemma overlap_critical s l r u : In (l, r) R -> overlap s l u -> critical u (apply s r).
Proof.
  intros rule H. apply overlap_part in H
    as (l' & r' & joint & part & whole & rule' & root & outer & member & same & <-).
  apply most_general in same as (b & found & general).
  exists (apply (image b) whole), (apply (image b) (even r)), joint.
  rewrite !general, outer. split; auto.
  apply in_flat_map. exists (l, r). split; auto. apply in_flat_map. exists (l', r'). split; auto.
  unfold pairs_of. cbn [fst snd]. rewrite root.
  apply in_flat_map. exists (part, whole). split; auto. cbn [fst snd]. rewrite found. now left.
Qed.

(** The instance of l steps to u inside a variable x, whose term becomes w. The other copies of x
    can follow, and a linear l has none. *)
Definition in_variable s l u x w := In x (vars l) /\ step R (s x) w /\
  star (step R) u (apply (update s x w) l) /\ (linear l -> u = apply (update s x w) l).

Lemma in_variable_below s f a b t u x w : in_variable s t u x w ->
  in_variable s (F f (a ++ t :: b)) (F f (map (apply s) a ++ u :: map (apply s) b)) x w.
Proof.
  intros (occurs & inner & others & alone). unfold in_variable, linear. simpl.
  rewrite flat_map_app, map_app. simpl. repeat split; auto using in_or_app.
  - assert (forall ts, Forall2 (star (step R)) (map (apply s) ts) (map (apply (update s x w)) ts))
      by (induction ts; simpl; auto using star_update).
    apply star_arguments, Forall2_app; auto.
  - intros (_ & (only & _ & after)%NoDup_halves & before)%NoDup_halves.
    rewrite !update_absent, <- alone; auto. intros H%before. auto using in_or_app.
Qed.

Lemma step_of_instance s l : forall u,
  step R (apply s l) u -> overlap s l u \/ exists x w, in_variable s l u x w.
Proof.
  induction l as [x|f ts IH]; intros u H.
  - right. exists x, u. unfold in_variable, update. simpl. rewrite N.eqb_refl. auto.
  - apply step_cases in H as [(l & r & s' & ? & ? & ->) | (g & a & b & t & u' & H & same & ->)].
    + left. eapply overlap_here; eauto.
    + injection same as <- (a' & t' & b' & -> & -> & -> & ->)%map_split.
      apply Forall_elt in IH. destruct (IH _ H) as [|(x & w & ?)].
      * left. now apply overlap_below.
      * right. eauto using in_variable_below.
Qed.

(** How the results of two steps from one term can be related. *)
Inductive fork : relation tm :=
| disjoint t u w : step R t w -> step R u w -> fork t u
| nested l r s u x w : In (l, r) R -> in_variable s l u x w -> fork u (apply s r)
| overlapping t u : critical t u -> fork t u
| mirrored t u : fork t u -> fork u t
| in_context f a b t u : fork t u -> fork (F f (a ++ t :: b)) (F f (a ++ u :: b)).

Lemma fork_at_root l r s u : In (l, r) R -> step R (apply s l) u -> fork u (apply s r).
Proof.
  intros rule [|(x & w & ?)]%step_of_instance; eauto using nested, overlapping, overlap_critical.
Qed.

Lemma side_by_side f a b c t t' u u' : step R t t' -> step R u u' ->
  fork (F f (a ++ t' :: b ++ u :: c)) (F f ((a ++ t :: b) ++ u' :: c)).
Proof.
  intros. apply disjoint with (F f ((a ++ t' :: b) ++ u' :: c)).
  - rewrite app_comm_cons, app_assoc. now apply below.
  - rewrite <- !app_assoc. now apply below.
Qed.

Lemma two_places (a a' b b' : list tm) t t' : a ++ t :: b = a' ++ t' :: b' ->
  (a = a' /\ t = t' /\ b = b') \/ (exists c, a' = a ++ t :: c /\ b = c ++ t' :: b') \/
  (exists c, a = a' ++ t' :: c /\ b' = c ++ t :: b).
Proof.
  revert a'. induction a as [|x a IH]; intros [|y a'] [= <- H]; subst; simpl; eauto.
  destruct (IH _ H) as [(-> & ?) | [(c & -> & ?) | (c & -> & ?)]]; eauto.
Qed.

Theorem critical_pair_lemma s t u : step R s t -> step R s u -> fork t u.
Proof.
  intros H. revert u. induction H as [|f a b s t first IH]; intros u second.
  - eauto using mirrored, fork_at_root.
  - apply step_cases in second
      as [(l & r & s' & rule & same & ->) | (g & a' & b' & s' & u' & second & [= <- same] & ->)].
    + apply (fork_at_root l); auto. rewrite <- same. now apply below.
    + apply two_places in same as [(<- & <- & <-) | [(c & -> & ->) | (c & -> & ->)]];
        auto using in_context, mirrored, side_by_side.
Qed.
End Peaks.
