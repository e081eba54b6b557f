(** A left-linear system is confluent if the two sides of each critical pair are equal (weak
    orthogonality; Rosen, 1973, and Huet, 1980). Any two parallel steps meet in one each. *)
From Critpair.Confluence Require Import Rewriting CriticalPairs StrongConfluence.

Section Orthogonal.
Variable R : system.

(** Contracts any set of disjoint redexes. *)
Inductive parallel : relation tm :=
| parallel_variable x : parallel (V x) (V x)
| parallel_root l r s : In (l, r) R -> parallel (apply s l) (apply s r)
| parallel_symbol f ts us : Forall2 parallel ts us -> parallel (F f ts) (F f us).

Lemma parallel_cases t u : parallel t u -> t = u \/
  (exists l r s, In (l, r) R /\ t = apply s l /\ u = apply s r) \/
  (exists f ts us, t = F f ts /\ u = F f us /\ Forall2 parallel ts us).
Proof. destruct 1; [left | right; left | right; right]; eauto 7. Qed.

Lemma parallel_refl t : parallel t t.
Proof. induction t as [|f ts IH]; constructor. induction IH; auto. Qed.

Lemma parallels_refl ts : Forall2 parallel ts ts.
Proof. induction ts; auto using parallel_refl. Qed.

Lemma parallel_instance s s' t :
  (forall x, parallel (s x) (s' x)) -> parallel (apply s t) (apply s' t).
Proof.
  intros H. induction t as [|f ts IH]; simpl; auto. constructor. induction IH; simpl; auto.
Qed.

Lemma step_parallel t u : step R t u -> parallel t u.
Proof. induction 1; constructor; auto using Forall2_app, parallels_refl. Qed.

Lemma parallel_steps t : forall u, parallel t u -> star (step R) t u.
Proof.
  induction t as [x|f ts IH]; intros u one; apply parallel_cases in one
    as [<- | [(l & r & s & ? & -> & ->) | (g & ts' & us & [= <- <-] & -> & H)]];
    auto using at_root.
  apply star_arguments. induction H; inversion IH; auto.
Qed.

(** A parallel step from an instance of a linear term stays inside the variables, or can start
    with a step at one of the term's symbols. *)
Definition inside s l u := exists s', (forall x, parallel (s x) (s' x)) /\ u = apply s' l.
Definition starts_in s l u := exists v, overlap R s l v /\ parallel v u.

Lemma parallels_of_instance s ts : forall us,
  Forall (fun t => forall u, linear t -> parallel (apply s t) u -> inside s t u \/ starts_in s t u)
    ts ->
  NoDup (flat_map vars ts) -> Forall2 parallel (map (apply s) ts) us ->
  (exists s', (forall x, parallel (s x) (s' x)) /\ us = map (apply s') ts) \/
  (exists a t b v, ts = a ++ t :: b /\ overlap R s t v /\
     Forall2 parallel (map (apply s) a ++ v :: map (apply s) b) us).
Proof.
  induction ts as [|t ts IH]; simpl; intros us each once H;
    inversion H as [|? u ? us' head tail]; subst.
  - left. exists s. auto using parallel_refl.
  - apply Forall_cons_iff in each as [first rest]. apply NoDup_halves in once as (? & ? & apart).
    destruct (first u) as [(s1 & ? & ->) | (v & ? & ?)]; auto;
      [|right; exists [], t, ts, v; simpl; auto].
    destruct (IH us') as [(s2 & ? & ->) | (a & t' & b & v & -> & ? & ?)]; auto;
      [left | right; exists (t :: a), t', b, v; simpl; auto].
    exists (fun x => if in_dec N.eq_dec x (vars t) then s1 x else s2 x).
    split; [|f_equal; [apply apply_ext | apply map_apply_ext]]; intros x;
      destruct (in_dec _ _ _) as [occurs|]; auto; try easy. now apply apart in occurs.
Qed.

Lemma parallel_of_instance s l : forall u,
  linear l -> parallel (apply s l) u -> inside s l u \/ starts_in s l u.
Proof.
  induction l as [x|f ts IH]; intros u once H.
  - left. exists (update s x u). unfold update. simpl. rewrite N.eqb_refl. split; auto.
    intros y. destruct (N.eqb_spec y x); subst; auto using parallel_refl.
  - apply parallel_cases in H
      as [<- | [(l & r & s' & ? & ? & ->) | (g & ts' & us & [= <- <-] & -> & H)]].
    + left. exists s. auto using parallel_refl.
    + right. exists (apply s' r). eauto using overlap_here, parallel_refl.
    + apply parallels_of_instance in H as [(s' & ? & ->) | (a & t & b & v & -> & ? & ?)]; auto.
      * left. now exists s'.
      * right. eexists. eauto using overlap_below, parallel_symbol.
Qed.

Hypothesis left_linear : forall l r, In (l, r) R -> linear l.
Hypothesis trivial_pairs : forall t u, critical R t u -> t = u.

Lemma diamond_at_root l r s u :
  In (l, r) R -> parallel (apply s l) u -> exists w, parallel (apply s r) w /\ parallel u w.
Proof.
  intros rule [(s' & ? & ->) | (v & H & ?)]%parallel_of_instance; eauto.
  - exists (apply s' r). auto using parallel_instance, parallel_root.
  - apply (overlap_critical R s l r v rule), trivial_pairs in H as <-. eauto using parallel_refl.
Qed.

Lemma diamond s : forall t u,
  parallel s t -> parallel s u -> exists w, parallel t w /\ parallel u w.
Proof.
  assert (easy : forall s t u, parallel s t -> parallel s u ->
    (exists w, parallel t w /\ parallel u w) \/
    exists f ss ts, s = F f ss /\ t = F f ts /\ Forall2 parallel ss ts).
  { intros ? t u [<- | [(l & r & v & ? & -> & ->) | ?]]%parallel_cases ?;
      eauto using parallel_refl, diamond_at_root. }
  induction s as [x|f ss IH]; intros t u to_t to_u;
    destruct (easy _ _ _ to_t to_u) as [|(g & ss' & ts & [= <- <-] & -> & left)]; auto.
  destruct (easy _ _ _ to_u to_t) as [(w & ? & ?)|(g & ss' & us & [= <- <-] & -> & right)]; eauto.
  enough (exists ws, Forall2 parallel ts ws /\ Forall2 parallel us ws) as (ws & ? & ?)
    by eauto using parallel_symbol.
  clear easy to_t to_u. revert ts us left right.
  induction IH as [|s ss head _ tail]; intros ts us left right; inversion left as [|? t ? ts'];
    inversion right as [|? u ? us']; subst; eauto.
  destruct (head t u) as (w & ? & ?), (tail ts' us') as (ws & ? & ?); eauto 6.
Qed.

Theorem orthogonal_confluent : confluent (step R).
Proof.
  assert (H : confluent parallel).
  { apply strong_confluence. intros s t u to_t (w & ? & ?)%(diamond s t u to_t).
    exists w. unfold at_most_one. auto. }
  intros s t u to_t to_u. destruct (H s t u) as (w & ? & ?); [| |exists w; split];
    eapply (star_map _ _ (fun t => t)); try eassumption; auto using step_parallel, parallel_steps.
Qed.
End Orthogonal.
