(** A sequent is some terms with metavariables, and facts about them. It stands for all instances of
    the terms under which the facts hold. Goals, cases and the clauses of a language are
    sequents. *)
From Critpair Require Export Improvement.Stability.

Inductive judgement :=
| Member (c : nat) | IsTerm | IsVariable | Steps | Context (g : nat) | Fills (g : nat)
| Contracts | Closed | Equal.

Definition judgement_eq (a b : judgement) : {a = b} + {a <> b}.
Proof. decide equality; apply Nat.eq_dec. Defined.

(** The subjects lie under [depth] binders, whose variables a metavariable gets only as
    arguments. *)
Record fact := Fact { judged : judgement; depth : nat; subjects : list term }.
(** In a [closed] sequent no metavariable has a free variable but its parameters. *)
Record sequent := Sequent { closed : bool; scope : nat; terms : list term; facts : list fact }.

Definition fact_under (w : valuation) (e : nat) (f : fact) :=
  Fact (judged f) (depth f + e) (map (instance w (depth f)) (subjects f)).

(** The instance under w, whose bodies lie under e more binders. *)
Definition instantiate (w : valuation) (e : nat) (g : sequent) :=
  Sequent (closed g) (scope g + e) (map (instance w (scope g)) (terms g))
    (map (fact_under w e) (facts g)).

Definition assume (more : list fact) (g : sequent) :=
  Sequent (closed g) (scope g) (terms g) (more ++ facts g).

(** Two copies of the metavariables, which share none. *)
Definition evens : valuation := fun m => itself (N.double m).
Definition odds : valuation := fun m => itself (N.succ_double m).
Definition merge (v w : valuation) : valuation :=
  fun m => if N.odd m then w (N.div2 m) else v (N.div2 m).

Lemma merge_evens v w m n : instance (merge v w) n (evens m n) = v m n.
Proof. unfold evens. rewrite instance_itself. now destruct m. Qed.

Lemma merge_odds v w m n : instance (merge v w) n (odds m n) = w m n.
Proof. unfold odds. rewrite instance_itself. now destruct m. Qed.

(** v on the even metavariables, and b for the odd ones with n parameters. *)
Definition add (v : valuation) (n : nat) (b : term) :=
  merge v (fun m k => if k =? n then b else v m k).

Lemma add_new v n b : add v n b 1%N n = b.
Proof. unfold add, merge. simpl. now rewrite Nat.eqb_refl. Qed.

(** g as it applies under d binders: each metavariable takes their variables too. *)
Definition lifted (d : nat) := instantiate (fun m n => itself m (n + d)) d.

Definition all_terms (g : sequent) := terms g ++ flat_map subjects (facts g).

Definition declares_context (x : meta) (f : fact) :=
  match f with
  | Fact (Context _) d [t] => (snd x =? S d) &&& same t (Bind (itself (fst x) (snd x)))
  | _ => false
  end.

(** g, marked as closed if that follows once its terms are closed. *)
Definition close (g : sequent) :=
  let known := flat_map (fun f => if judgement_eq (judged f) Closed then subjects f else []) in
  let shown := strict (fun x => some (declares_context x) (facts g)) in
  let shown := flat_map shown (terms g ++ known (facts g)) in
  Sequent (every (among meta_eq shown) (flat_map metas (all_terms g))) (scope g) (terms g)
    (facts g).

Definition close_if (b : bool) (g : sequent) := if b then close g else g.

(** g and h together, where the terms ss of g are the first terms of h. If [both_terms] is set, the
    other terms of h follow those of g. *)
Definition glue (both_terms : bool) (g : sequent) (ss : list term) (h : sequent) :=
  let g' := instantiate evens 0 g in
  let h' := instantiate odds 0 h in
  let equation '(s, t) := Fact Equal (scope h) [instance evens (scope h) s; t] in
  Sequent (closed g &&& closed h) (scope g) (terms g' ++ if both_terms then tl (terms h') else [])
    (map equation (combine ss (terms h')) ++ facts g' ++ facts h').

Section Meaning.
Variable L : language.
Variable rules : list rule.
Notation Sigma := (symbols L).

(** A context is written under a binder for its hole. *)
Inductive means : judgement -> list term -> Prop :=
| is_member c t : member L (Class c) t -> means (Member c) [t]
| is_term t : formed Sigma 0 t -> means IsTerm [t]
| is_variable x : means IsVariable [Var x]
| is_step s t : step L s t -> means Steps [s; t]
| is_a_context g c : member L (Contexts g) c -> means (Context g) [Bind c]
| is_filled g c t :
  member L (Contexts g) c -> formed Sigma 0 t -> means (Fills g) [fill c t; Bind c; t]
| is_contraction s t : contracts_by L rules s t -> means Contracts [s; t]
| is_closed t : scoped 0 t -> means Closed [t]
| is_equal t : means Equal [t; t].

Definition holds (v : valuation) (f : fact) :=
  means (judged f) (map (instance v (depth f)) (subjects f)).

Definition valid (closed : bool) (v : valuation) :=
  over Sigma v /\ (closed = true -> forall m n, scoped n (v m n)).

Definition satisfies (v : valuation) (g : sequent) (ts : list term) :=
  (forall f, In f (facts g) -> holds v f) /\ ts = map (instance v (scope g)) (terms g).

Definition has_instance (g : sequent) (ts : list term) :=
  exists v, valid (closed g) v /\ satisfies v g ts.

(** Each instance of g is one of some sequent in gs. *)
Definition divides (g : sequent) (gs : list sequent) :=
  forall ts, has_instance g ts -> exists g', In g' gs /\ has_instance g' ts.

Lemma divides_itself g : divides g [g].
Proof. intros ts H. exists g. simpl. auto. Qed.

Lemma divides_further g gs f :
  divides g gs -> (forall h, divides h (f h)) -> divides g (flat_map f gs).
Proof.
  intros D F ts (h & ? & (k & ? & ?)%F)%D. exists k. rewrite in_flat_map. eauto.
Qed.

Lemma holds_equal v d s t : holds v (Fact Equal d [s; t]) <-> instance v d s = instance v d t.
Proof. unfold holds. simpl. split; [inversion 1; congruence | intros ->; constructor]. Qed.

Lemma holds_under v w e f : holds v (fact_under w e f) <-> holds (compose v e w) f.
Proof.
  unfold holds. simpl. rewrite map_map. erewrite map_ext; [reflexivity|].
  intro. apply instance_compose.
Qed.

Lemma satisfies_instantiate v w e g ts :
  satisfies v (instantiate w e g) ts <-> satisfies (compose v e w) g ts.
Proof.
  unfold satisfies. simpl. rewrite map_map, (map_ext _ _ (fun p => instance_compose v e w p _)).
  split; intros [H ?]; split; auto.
  - intros. now apply holds_under, H, in_map.
  - intros ? (f & <- & ?)%in_map_iff. now apply holds_under, H.
Qed.

Lemma satisfies_agree v w g ts :
  agree (flat_map metas (all_terms g)) v w -> satisfies v g ts -> satisfies w g ts.
Proof.
  intros A [H ->].
  assert (E : forall d t, In t (all_terms g) -> instance v d t = instance w d t).
  { intros. apply instance_agree. intros ? ? ?. apply A, in_flat_map. eauto. }
  split.
  - intros f I. unfold holds. erewrite <- map_ext_in; [now apply H|]. intros.
    apply E, in_or_app. right. apply in_flat_map. eauto.
  - apply map_ext_in. intros. apply E, in_or_app. auto.
Qed.

Lemma satisfies_after v v' w g ts : (forall m n, instance v' n (w m n) = v m n) ->
  satisfies v g ts -> satisfies v' (instantiate w 0 g) ts.
Proof.
  intros E H. apply satisfies_instantiate. eapply satisfies_agree; eauto. intros m n _.
  unfold compose. now rewrite Nat.add_0_r.
Qed.

Lemma satisfies_assume v more g ts :
  (forall f, In f more -> holds v f) -> satisfies v g ts -> satisfies v (assume more g) ts.
Proof. intros ? [? ?]. split; auto. intros f [|]%in_app_or; auto. Qed.

Lemma valid_open v : over Sigma v -> valid false v.
Proof. now split. Qed.

Lemma valid_merge a b v w : valid a v -> valid b w -> valid (a &&& b) (merge v w).
Proof.
  intros [? ?] [? ?]. unfold merge. split; [|intros [? ?]%both]; intros m n; destruct N.odd; auto.
Qed.

Lemma valid_add a b v n t : valid a v -> formed Sigma 0 t ->
  (a = true -> b = true -> scoped n t) -> valid (a &&& b) (add v n t).
Proof.
  intros [? ?] ? ?. unfold add, merge.
  split; [|intros [? ?]%both]; intros m k; destruct N.odd; compare_numbers; subst; auto.
Qed.

Lemma lifted_instance d g ts :
  closed g = false -> has_instance g ts -> has_instance (lifted d g) ts.
Proof.
  intros C (v & [V _] & H). exists (fun m k => v m (k - d)). split.
  - simpl. rewrite C. now apply valid_open.
  - apply satisfies_instantiate. eapply satisfies_agree; eauto. intros m n _. unfold compose.
    rewrite instance_itself. f_equal. lia.
Qed.

Lemma glue_instance both_terms g ss h v ts rest : valid (closed g) v -> satisfies v g ts ->
  let us := map (instance v (scope h)) ss ++ rest in
  has_instance h us -> (both_terms = true -> scope h = scope g) ->
  has_instance (glue both_terms g ss h) (ts ++ if both_terms then tl us else []).
Proof.
  intros V G us (w & W & H) B. exists (merge v w). split; [now apply valid_merge|].
  apply (satisfies_after _ _ _ _ _ (merge_evens v w)) in G as [G1 G2].
  apply (satisfies_after _ _ _ _ _ (merge_odds v w)) in H as [H1 H2].
  unfold glue. cbn [scope instantiate] in G2, H2. rewrite Nat.add_0_r in G2, H2. split.
  - cbn [facts]. intros f [([s t] & <- & I)%in_map_iff | [|]%in_app_or]%in_app_or; auto.
    apply holds_equal. rewrite (instance_after _ _ _ _ _ (merge_evens v w)). subst us.
    revert H2 I. generalize (terms (instantiate odds 0 h)). clear.
    induction ss; intros [|u l]; simpl; try easy. intros [= ? ?] [[= <- <-] | ?]; eauto.
  - cbn [terms scope]. rewrite map_app, <- G2. f_equal. destruct both_terms; auto.
    rewrite H2, B by auto. now destruct (terms (instantiate odds 0 h)).
Qed.

Hypothesis OK : language_ok L = true.

Lemma close_instance g ts : has_instance g ts -> (forall t, In t ts -> scoped (scope g) t) ->
  (exists v, valid true v) -> has_instance (close g) ts.
Proof.
  intros (v & [V _] & H) S (v0 & V0 & C0).
  destruct (closed (close g)) eqn:D.
  2: { exists v. rewrite D. split; auto using valid_open. }
  exists (fun m n => if within n (v m n) then v m n else v0 m n). split.
  - split; [|intros _]; intros m n; destruct within eqn:W; auto. now apply within_scoped.
  - apply (satisfies_agree v); auto. intros m n I. replace (within n (v m n)) with true; auto.
    symmetry. apply within_scoped. intros x F. destruct (low_or_high n x) as [| [y ->]]; auto.
    simpl in D. unpack. apply D, among_spec, in_flat_map in I as (p & P & I). destruct H as [H ->].
    assert (E : forall d, free (d + y) (instance v d p) = true).
    { intro. eapply strict_free; eauto. intros m' n' ([[] d' [|t []]] & J & T)%some_spec; try easy.
      simpl in T. unpack. apply same_eq in H0. subst. apply H in J. inversion J; subst.
      eapply context_has_hole in H2; auto. now rewrite <- instance_itself. }
    apply in_app_or in P as [P | (f & J & P)%in_flat_map].
    + specialize (E (scope g)). apply S in E; auto using in_map. lia.
    + destruct judgement_eq as [K|]; try easy. apply H in J. unfold holds in J. rewrite K in J.
      apply (in_map (instance v (depth f))) in P. inversion J as [| | | | | | | t Z Same T |].
      rewrite <- T in P. destruct P as [-> | []]. specialize (E (depth f)). apply Z in E. lia.
Qed.

Lemma close_if_instance b g ts : has_instance g ts ->
  (b = true -> (forall t, In t ts -> scoped (scope g) t) /\ exists v, valid true v) ->
  has_instance (close_if b g) ts.
Proof. destruct b; auto. intros ? []; auto using close_instance. Qed.

Lemma some_closed_valuation t : formed Sigma 0 t -> scoped 0 t -> exists v, valid true v.
Proof.
  intros. exists (fun _ _ => t). split; [easy|]. intros. eapply scoped_weaken; eauto. lia.
Qed.

Hypothesis GOOD : forall r, In r rules -> good_rule L r.

Definition roots (j : judgement) :=
  match j with
  | Member c => [Class c]
  | Steps => evaluated L
  | Context g | Fills g => [Contexts g]
  | Contracts => sorts_of rules
  | _ => []
  end.

Lemma subst_fill s c t : subst s (fill c t) = fill (subst (up s) c) (subst s t).
Proof.
  unfold fill. rewrite !subst_subst. apply subst_ext. intros [|x]; auto. simpl.
  rewrite shift_lift. unfold lift. rewrite subst_rename. symmetry. now apply subst_id.
Qed.

Lemma means_subst j ts s : means j ts -> (forall x, safe L (roots j) (s x)) ->
  (j = IsVariable -> forall x, exists y, s x = Var y) -> means j (map (subst s) ts).
Proof.
  intros H S V. assert (F : forall x, formed Sigma 0 (s x)) by apply S.
  assert (M : forall sort t, member L sort t -> roots j = [sort] ->
                member L sort (subst (under (holes sort) s) t)).
  { intros sort t ? E. eapply member_subst; eauto. rewrite E. now do 2 constructor. }
  destruct H; cbn [map]; rewrite ?subst_fill, ?subst_Bind, ?(subst_ext _ _ c (up_under s)).
  - constructor. rewrite <- (subst_ext _ _ t (under_0 s)). now apply (M (Class c)).
  - constructor. now apply formed_subst.
  - simpl. destruct (V eq_refl x) as [y ->]. constructor.
  - constructor. now apply step_subst.
  - constructor. now apply (M (Contexts g)).
  - constructor; [now apply (M (Contexts g)) | now apply formed_subst].
  - constructor. destruct H as (r & ? & ?). exists r. eauto using contracts_subst, depends_rule.
  - rewrite subst_id; [now constructor | intros x ?%H; lia].
  - constructor.
Qed.
End Meaning.
