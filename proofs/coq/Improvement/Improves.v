(** Local coherence gives improvement (after Muroya and Hamana, FLOPS 2024). Induct on the length of
    the run, and then on the number of refinements. *)
From Critpair Require Export Improvement.Parses Improvement.Cases.

Lemma steps_add L j k s t u : steps L j s t -> steps L k t u -> steps L (j + k) s u.
Proof. induction 1; simpl; eauto using steps. Qed.

Section Improves.
Variable L : language.
Variable rules : list rule.
Variable ahead : bool.
Hypothesis OK : language_ok L = true.
Hypothesis CLASSES : classes_ok L = true.
Hypothesis GOOD : forall r, In r rules -> good_rule L r.
Notation refines := (refines L rules).
Notation parse := (parse L (values L)).

(** Refinement keeps a closed value, and its one parse if that is observed. *)
Hypothesis VALUES : forall t u, value L t -> scoped 0 t -> refines t u -> value L u.
Hypothesis SHAPES : observes_shapes L = true -> forall t a, parse t a -> scoped 0 t ->
  (forall u, refines t u -> parse u a) /\ (forall b, parse t b -> a = b).
Hypothesis COHERENT :
  forall s t u, step L s t -> scoped 0 s -> refines s u -> joins L rules ahead t u.
Hypothesis DESCENT : ahead = true -> forall k s t, steps L k s t -> forall n result, scoped 0 s ->
  steps L n s result -> value L result -> exists m, n = k + m /\ steps L m t result.

Lemma steps_closed k s t : steps L k s t -> scoped 0 s -> scoped 0 t.
Proof. induction 1; eauto using confined_scoped, step_confined. Qed.

(** In at most n steps, t reaches a value that looks like a. *)
Definition reaches (a : term) (n : nat) (t : term) := exists k result,
  k <= n /\ steps L k t result /\ value L result /\ (observes_shapes L = true -> parse result a).

Lemma reaches_kept a n : forall t u, refines_many L rules t u -> scoped 0 t ->
  reaches a n t -> reaches a n u.
Proof.
  induction n as [n IH] using lt_wf_ind. induction 1 as [t u R | | t t' u R First _ Second]; auto.
  2: { intros. apply Second; auto. eapply confined_scoped; eauto using refines_many_confined. }
  intros C (k & result & K & Run & V & P). destruct Run as [t | k t t' result T Run].
  - exists 0, u. repeat split; eauto using steps. intro O. eapply SHAPES; eauto.
  - destruct (COHERENT _ _ _ T C R) as (i & m & s & u' & Ahead & Many & Across & Cost & Allowed).
    assert (C' : scoped 0 t') by eauto using confined_scoped, step_confined.
    assert (exists j, k = i + j /\ steps L j s result) as (j & -> & Rest).
    { destruct Allowed as [-> | ?]; eauto. inversion Ahead. subst. now exists k. }
    destruct (IH j) with (t := s) (u := u') as (l & result' & ? & ? & ?);
      eauto using steps_closed; [lia | now exists j, result |].
    exists (m + l), result'. split; [lia | eauto using steps_add].
Qed.

Theorem coherence_improves r : In r rules -> improvement L r.
Proof.
  intros I t u _ C R k result Run V. destruct (parse_exists L CLASSES _ _ V) as [a P].
  assert (R' : refines t u).
  { clear - I R.
    induction R; [apply at_root; now exists r | now apply in_body | now apply in_argument]. }
  destruct (reaches_kept a k t u) as (j & result' & ? & Run' & V' & P'); auto;
    [now apply rt_step | now exists k, result |].
  exists j, result'. repeat split; auto. intros O x y X%shape_parse Y%shape_parse.
  assert (scoped 0 u) by (eapply confined_scoped; eauto using refines_confined).
  transitivity a; [symmetry; apply (SHAPES O result) | apply (SHAPES O result')];
    eauto using steps_closed.
Qed.
End Improves.
