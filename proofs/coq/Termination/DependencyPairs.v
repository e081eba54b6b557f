(** A system terminates if no minimal chain of its dependency pairs is infinite (Arts and Giesl,
    2000). A call that is a proper part of the left side makes no pair (Dershowitz, 2004). *)
From Critpair.Confluence Require Import Rewriting Newman Tcap.
From Critpair.Termination Require Import Relative Lexicographic Subterms.

Definition same_root (s t : tm) := match s, t with F f _, F g _ => N.eqb f g | _, _ => false end.

Section Pairs.
Variable R : system.

Inductive inside : relation tm :=
| inner_step f a b t u : step R t u -> inside (F f (a ++ t :: b)) (F f (a ++ u :: b)).

Definition minimal t := forall u, argument t u -> ends (step R) u.

Lemma stays_minimal s t : star inside s t -> minimal s -> minimal t.
Proof.
  apply star_keeps. intros ? ? [f a b u v one] H w. unfold minimal, argument in *. simpl in *.
  intros [|[<-|]]%in_app_iff; [| apply (Acc_inv (H u (in_elt _ _ _))) |];
    auto using in_or_app, in_cons.
Qed.

Lemma keeps_root l s t : star inside s t -> same_root l s = same_root l t.
Proof. induction 1 as [? ? []| |]; simpl; auto. congruence. Qed.

Lemma ends_unless_at_root t : minimal t ->
  (forall l r v, In (l, r) R -> star inside t (apply v l) -> ends (step R) (apply v r)) ->
  ends (step R) t.
Proof.
  remember (arguments t) as row eqn:listed. revert t listed.
  induction (lex_terminating _ (founded_terminating (step R)) row) as [row _ IH].
  intros t -> parts rooted. constructor. intros u one.
  destruct one as [l r v ?|f a b s s' one]; [eauto|].
  pose proof (star_one _ _ _ (inner_step f a b _ _ one)) as inner.
  apply (IH (a ++ s' :: b)); eauto using stays_minimal, star_trans.
  apply lex_founded; [now apply lex_middle | exact parts].
Qed.

(** A left side and a call, with a test that passes each left side that can come next. *)
Record dependency := {
  caller : tm;
  call : tm;
  may_reach : tm -> bool;
  may_reach_sound : forall v w l, star inside (apply v call) (apply w l) -> may_reach l = true }.

Definition cap_below (t : tm) :=
  match t with V _ => Hole | F f ts => Node f (map (tcap R false) ts) end.

Lemma under_cap_below v t u : star inside (apply v t) u -> is_under u (cap_below t) = true.
Proof.
  destruct t as [|f ts]; [auto using under_hole|]. intros H.
  apply (star_keeps inside (fun u => is_under u (cap_below (F f ts)) = true)) with (2 := H); clear.
  - intros ? ? [g a b s t one]. simpl. intros [-> H]%both. revert ts H.
    induction a; intros [|t' ts]; try easy; simpl; rewrite !both; intros [];
      eauto using step_under_tcap.
  - simpl. rewrite N.eqb_refl. induction ts; simpl; now rewrite ?under_tcap.
Qed.

Definition fits (c : cap) (l : tm) := if meets l c [] then true else false.

Lemma reached_fits t v w l : star inside (apply v t) (apply w l) -> fits (cap_below t) l = true.
Proof.
  intros H%under_cap_below. apply (meets_complete w l _ []) in H; [|easy].
  unfold fits. now destruct (meets _ _ _).
Qed.

Definition depends l t := Build_dependency l t (fits (cap_below t)) (reached_fits t).

Definition is_defined t := any (fun rule => same_root (fst rule) t) R.

Definition dependencies := flat_map (fun '(l, r) =>
  let known := proper_parts l in
  map (depends l) (filter (fun t => is_defined t &&& negb (any (equal t) known)) (subterms r))) R.

(** Two neighbours in a minimal chain. Each is a pair with a substitution. *)
Definition chain (pairs : list dependency) : relation (dependency * (N -> tm)) :=
  fun '(p, v) '(q, w) => In p pairs /\ In q pairs /\
    minimal (apply v (caller p)) /\ minimal (apply v (call p)) /\
    star inside (apply v (call p)) (apply w (caller q)).

Hypothesis is_proper : proper R = true.

Lemma undefined_ends t : is_defined t = false -> minimal t -> ends (step R) t.
Proof.
  intros undefined parts. apply ends_unless_at_root; auto. intros l r v rule run.
  unfold is_defined in undefined. rewrite (any_in _ _ _ rule) in undefined; [easy|].
  rewrite (keeps_root _ _ _ run). destruct (proper_sound _ _ _ is_proper rule) as (_ & f & ls & ->).
  apply N.eqb_refl.
Qed.

Lemma right_side_ends l r v : In (l, r) R -> minimal (apply v l) ->
  (forall t, In (depends l t) dependencies -> minimal (apply v t) -> ends (step R) (apply v t)) ->
  ends (step R) (apply v r).
Proof.
  intros rule parts calls.
  assert (known : forall t, In t (proper_parts l) -> ends (step R) (apply v t)).
  { intros t (u & ? & ?)%(proper_part_instance v). eauto using subterm_ends. }
  destruct (proper_sound _ _ _ is_proper rule) as (variables & g & ls & shape).
  enough (forall t, incl (subterms t) (subterms r) -> incl (vars t) (vars l) ->
    ends (step R) (apply v t)) by auto using incl_refl.
  induction t as [x|f ts IH] using tm_induction; intros inner bound.
  - apply known. subst l. destruct (variable_is_subterm x (F g ls)); [apply bound, in_eq | easy..].
  - assert (minimal (apply v (F f ts))).
    { intros u (t & <- & ?)%in_map_iff. apply IH; auto; intros y ?;
        [apply inner; right | apply bound]; apply in_flat_map; eauto. }
    destruct (is_defined (F f ts)) eqn:defined; [|now apply undefined_ends].
    destruct (any (equal (F f ts)) (proper_parts l)) eqn:old.
    + apply any_true in old as (t & ? & ->%equal_true). auto.
    + apply calls; auto. apply in_flat_map. exists (l, r). split; auto.
      apply in_map, filter_In. rewrite defined, old. split; [apply inner, in_eq | easy].
Qed.

Theorem no_infinite_chain : terminating (chain dependencies) -> terminating (step R).
Proof.
  intros finite.
  assert (calls : forall n, In (fst n) dependencies -> minimal (apply (snd n) (caller (fst n))) ->
    minimal (apply (snd n) (call (fst n))) -> ends (step R) (apply (snd n) (call (fst n)))).
  { intros n. induction (finite n) as [[p v] _ IH]. simpl. intros ? ? parts.
    apply ends_unless_at_root; auto. intros l r w rule run.
    pose proof (stays_minimal _ _ run parts). apply (right_side_ends l); auto.
    intros t ? ?. apply (IH (depends l t, w)); simpl; auto. }
  assert (symbol : forall t, minimal t -> ends (step R) t).
  { intros t parts. apply ends_unless_at_root; auto. intros l r w rule run.
    pose proof (stays_minimal _ _ run parts). apply (right_side_ends l); auto.
    intros u ? ?. now apply (calls (depends l u, w)). }
  intros t. induction t using tm_induction; now apply symbol.
Qed.
End Pairs.

Arguments caller {R}.
Arguments call {R}.
Arguments may_reach {R}.
