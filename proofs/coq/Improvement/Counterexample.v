(** A closed term reaches a value, and after one refinement no run that is as short ends in a value
    that looks the same. *)
From Critpair Require Export Improvement.Ground Improvement.Cases.

(** Both runs are checked, but only the first is needed. *)
Record counterexample :=
  Counterexample { source : term; run : list move; refined : term; refined_run : list move }.

Definition distinct (ts : list term) :=
  fold_right (fun t rest => if some (same t) rest then rest else t :: rest) [] ts.

Lemma distinct_in t ts : In t ts -> In t (distinct ts).
Proof.
  induction ts as [|u ts IH]; [easy|]. simpl. destruct some eqn:E; intros [-> | ?]; simpl; auto.
  now apply some_spec in E as (? & ? & ->%same_eq).
Qed.

Section Counterexample.
Variable L : language.
Variable limit : nat.
Variable r : rule.
Variable c : counterexample.

Definition result := end_of (source c) (run c).

Definition is_run := along (evaluates L [] limit false [] 0).

Definition is_closed_use :=
  well_formed (symbols L) 0 (source c) &&& within 0 (source c) &&& is_ground (source c) &&&
  uses_rule L [] limit false [] false r 0 (source c) (refined c).

Definition ends_in_value := follows L [] limit false [] (Fact (Member (values L)) 0 [result]).

(** t is no value that looks like one of this shape. *)
Definition differs (shape : option term) (t : term) :=
  is_outside L limit (values L) t |||
  observes_shapes L &&&
  match shape, shape_of L limit limit (values L) t with
  | Some a, Some b => negb (same a b)
  | _, _ => false
  end.

(** All runs of at most n steps from these terms end in one that differs. *)
Fixpoint all_differ (shape : option term) (n : nat) (ts : list term) :=
  every (fun t => is_ground t &&& differs shape t) ts &&&
  match n with 0 => true | S n => all_differ shape n (distinct (flat_map (reducts L limit) ts)) end.

Definition is_worse :=
  all_differ (shape_of L limit limit (values L) result) (length (run c)) [refined c].

Hypothesis OK : language_ok L = true.
Hypothesis CLASSES : classes_ok L = true.

Lemma all_differ_now shape n ts t : all_differ shape n ts = true -> In t ts ->
  is_ground t = true /\ differs shape t = true.
Proof. destruct n; intros [H _]%both I; unpack; now apply both, H. Qed.

Lemma all_differ_sound shape k s t : steps L k s t -> forall n ts, all_differ shape n ts = true ->
  k <= n -> In s ts -> is_ground t = true /\ differs shape t = true.
Proof.
  induction 1 as [| k s t u T _ IH]; intros n ts H K I; eauto using all_differ_now.
  destruct (all_differ_now _ _ _ _ H I) as [G _]. destruct n; [lia|]. apply both in H as [_ H].
  apply (reducts_complete L limit OK) in T as (t' & J & E); auto.
  assert (Next : In t' (distinct (flat_map (reducts L limit) ts)))
    by (apply distinct_in, in_flat_map; eauto).
  apply (IH _ _ H); [lia|]. rewrite <- E; auto. eapply all_differ_now; eauto.
Qed.

Theorem counterexample_refutes : rule_ok L r = true -> is_closed_use = true ->
  is_run (source c) (run c) = true -> ends_in_value = true -> is_worse = true -> ~ improvement L r.
Proof.
  intros G%rule_ok_good [[[Formed Closed%within_scoped]%both Ground]%both Use]%both.
  intros Run Value Worse H.
  pose proof (nothing_valid L) as V. pose proof (none_good L) as None.
  eapply (uses_rule_once L [] limit false [] OK None nothing V) in Use; try easy.
  eapply (runs_sound L [] limit OK None false [] 0 nothing V) in Run; try easy.
  eapply (follows_sound L [] limit false [] OK None nothing V) in Value; try easy.
  apply (formed_instance _ _ _ (proj1 V) 0 0) in Formed.
  rewrite <- (ground_instance nothing 0 _ Ground) in Closed.
  destruct (H _ _ Formed Closed Use _ _ Run) as (j & t & J & Other & T & Alike);
    [now inversion Value|].
  rewrite ground_instance in Other by (eapply all_differ_now; [apply Worse | now left]).
  destruct (all_differ_sound _ _ _ _ Other _ _ Worse J (or_introl eq_refl))
    as [Ground' [Outside | [O D]%both]%either]; [now apply is_outside_sound in Outside|].
  destruct (shape_of _ _ _ _ result) as [a|] eqn:A; [|easy].
  destruct (shape_of _ _ _ _ t) as [b|] eqn:B; [|easy].
  apply shape_of_sound in A, B; auto. rewrite ground_instance in B by auto.
  now rewrite (Alike O a b A B), same_itself in D.
Qed.
End Counterexample.
