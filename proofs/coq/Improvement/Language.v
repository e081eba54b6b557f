(** Well-formed languages, and what their frames do. *)
From Critpair Require Export Improvement.Instances.

Definition range := (N * nat * sort)%type.

Definition sort_eq (a b : sort) : {a = b} + {a <> b}.
Proof. decide equality; apply Nat.eq_dec. Defined.

Definition holes (s : sort) := match s with Class _ => 0 | Contexts _ => 1 end.

Definition is_context (ranges : list range) (x : meta) :=
  some (fun '(y, s) => among meta_eq [x] y &&& (holes s =? 1)) ranges.

(** The number of binders above a frame's hole. *)
Definition hole_depth (p : production) :=
  match find (fun x => (fst x =? 0)%N) (metas (pattern p)) with Some (_, n) => n | None => 0 end.

Lemma is_context_spec ranges m n :
  is_context ranges (m, n) = true <-> exists g, In (m, n, Contexts g) ranges.
Proof.
  unfold is_context. rewrite some_spec. split.
  - intros ([y [|g]] & ? & [[<- | []]%among_spec ?]%both); try easy. eauto.
  - intros (g & ?). eexists. split; eauto. cbv beta iota.
    now rewrite (proj2 (among_spec _ _ _)) by now left.
Qed.

Section Language.
Variable L : language.
Notation Sigma := (symbols L).

(** The pattern is a term, and each of its metavariables shows in each instance. *)
Definition pattern_ok (p : term) (ranges : list range) :=
  well_formed Sigma 0 p &&& within 0 p &&&
  every (among meta_eq (strict (is_context ranges) p)) (metas p) &&&
  every (fun '(_, n, s) => holes s <=? n) ranges.

Definition frame_ok (p : production) :=
  pattern_ok (pattern p) (parts p) &&&
  every (fun '(m, n) => negb (m =? 0)%N ||| (n =? hole_depth p)) (metas (pattern p)) &&&
  among meta_eq (strict (fun _ => false) (pattern p)) (0%N, hole_depth p) &&&
  every (fun '(m, _, _) => negb (m =? 0)%N) (parts p).

Definition rule_ok (r : rule) :=
  pattern_ok (lhs r) (ranges r) &&& well_formed Sigma 0 (rhs r) &&& within 0 (rhs r) &&&
  every (among meta_eq (metas (lhs r) ++ fresh r)) (metas (rhs r)).

Definition language_ok :=
  every (fun p => pattern_ok (pattern p) (parts p)) (concat (classes L)) &&&
  every frame_ok (concat (frames L)) &&& every rule_ok (evaluation L).

Record good_pattern (p : term) (ranges : list range) : Prop := {
  pattern_formed : well_formed Sigma 0 p = true;
  pattern_scoped : scoped 0 p;
  pattern_strict : incl (metas p) (strict (is_context ranges) p);
  pattern_holes : forall m n s, In (m, n, s) ranges -> holes s <= n }.

Record good_frame (p : production) : Prop := {
  frame_pattern :> good_pattern (pattern p) (parts p);
  frame_depth : forall n, In (0%N, n) (metas (pattern p)) -> n = hole_depth p;
  frame_hole : In (0%N, hole_depth p) (strict (fun _ => false) (pattern p));
  frame_parts : forall m n s, In (m, n, s) (parts p) -> m <> 0%N }.

Record good_rule (r : rule) : Prop := {
  rule_pattern :> good_pattern (lhs r) (ranges r);
  right_formed : well_formed Sigma 0 (rhs r) = true;
  right_scoped : scoped 0 (rhs r);
  right_metas : incl (metas (rhs r)) (metas (lhs r) ++ fresh r) }.

Lemma pattern_ok_good p ranges : pattern_ok p ranges = true -> good_pattern p ranges.
Proof.
  unfold pattern_ok. intros. unpack. split; auto.
  - now apply within_scoped.
  - intros x I. eapply among_spec; eauto.
  - intros m n s ?%H0. now unpack.
Qed.

Lemma rule_ok_good r : rule_ok r = true -> good_rule r.
Proof.
  unfold rule_ok. intros. unpack. split; auto using pattern_ok_good.
  - now apply within_scoped.
  - intros x I. eapply among_spec; eauto.
Qed.

Hypothesis OK : language_ok = true.

Lemma all_ok :
  (forall p, In p (concat (classes L)) -> pattern_ok (pattern p) (parts p) = true) /\
  (forall p, In p (concat (frames L)) -> frame_ok p = true) /\
  (forall r, In r (evaluation L) -> rule_ok r = true).
Proof. pose proof OK as H. unfold language_ok in H. unpack. auto. Qed.

Lemma production_good c p : In p (nth c (classes L) []) -> good_pattern (pattern p) (parts p).
Proof. intros ?%in_nth_list. now apply pattern_ok_good, all_ok. Qed.

Lemma frame_good g p : In p (nth g (frames L) []) -> good_frame p.
Proof.
  intros I%in_nth_list%all_ok. unfold frame_ok in I. unpack. split; auto using pattern_ok_good.
  - intros n E%H1. simpl in E. now unpack.
  - eapply among_spec; eauto.
  - intros m n s E%H ->. easy.
Qed.

Lemma evaluation_good r : In r (evaluation L) -> good_rule r.
Proof. intro. now apply rule_ok_good, all_ok. Qed.

Notation fit := (fits L (member L)).

Lemma member_induction (P : sort -> term -> Prop) :
  (forall c x, In c (with_variables L) -> P (Class c) (Var x)) ->
  (forall c p v, In p (nth c (classes L) []) -> fit v (parts p) ->
     (forall m n s, In (m, n, s) (parts p) -> P s (v m n)) ->
     P (Class c) (instance v 0 (pattern p))) ->
  (forall g, P (Contexts g) (Var 0)) ->
  (forall g p v c, In p (nth g (frames L) []) -> fit v (parts p) ->
     (forall m n s, In (m, n, s) (parts p) -> P s (v m n)) ->
     member L (Contexts g) c -> P (Contexts g) c ->
     P (Contexts g) (instance (nest c v) 0 (pattern p))) ->
  forall s t, member L s t -> P s t.
Proof.
  intros H1 H2 H3 H4. fix IH 3. intros s t [c x I | c p v I F | g | g p v c I F M].
  - now apply H1.
  - apply H2; try assumption. destruct F as [_ F]. intros m n s' J. apply IH, F, J.
  - apply H3.
  - apply H4; try assumption; [|apply IH, M]. destruct F as [_ F]. intros m n s' J. apply IH, F, J.
Qed.

Lemma over_put t v : formed Sigma 0 t -> over Sigma v -> over Sigma (put t v).
Proof. intros ? ? m n. unfold put. now destruct N.eqb. Qed.

Lemma member_formed s t : member L s t -> formed Sigma 0 t.
Proof.
  revert s t. apply member_induction; try constructor.
  - intros c p v I [V _] _. apply formed_instance; auto. apply (production_good _ _ I).
  - intros g p v c I [V _] _ _ C. apply formed_instance; [|apply (frame_good _ _ I)].
    intros m n. unfold nest. destruct N.eqb; auto using formed_shift.
    apply formed_subst; auto. intro. apply formed_given. intros ? (? & <- & _)%in_map_iff.
    constructor.
Qed.

Lemma contracts_formed r s t :
  good_rule r -> contracts L r s t -> formed Sigma 0 s /\ formed Sigma 0 t.
Proof. intros G [v [V _] _]. split; apply formed_instance; auto; apply G. Qed.

Lemma step_formed s t : step L s t -> formed Sigma 0 s /\ formed Sigma 0 t.
Proof.
  induction 1 as [| p v s t I [V _] _ [? ?]]; eauto using contracts_formed, evaluation_good.
  split; apply formed_instance; auto using over_put; apply (frame_good _ _ I).
Qed.

(** * Frames *)

(** From a context under n binders to a body with n parameters, beyond which lies the hole. *)
Definition swap n x := match x with 0 => n | S y => if y <? n then y else S y end.

Lemma nest_hole c v n : nest c v 0%N n = rename (swap n) c.
Proof.
  apply subst_ext. intros [|y]; auto. unfold swap.
  transitivity (given (variables n) (S n) y); [reflexivity|]. rewrite given_variables.
  f_equal. compare_numbers.
Qed.

Lemma on_frame p (v w : valuation) d : good_frame p ->
  v 0%N (hole_depth p) = w 0%N (hole_depth p) -> (forall m n, m <> 0%N -> v m n = w m n) ->
  instance v d (pattern p) = instance w d (pattern p).
Proof.
  intros G H0 H. apply instance_agree. intros m n I. destruct (N.eq_dec m 0) as [-> |]; auto.
  now apply G in I as ->.
Qed.

Lemma put_elsewhere t v m n : m <> 0%N -> put t v m n = v m n.
Proof. unfold put. now intros ->%N.eqb_neq. Qed.

Lemma nest_elsewhere c v m n : m <> 0%N -> nest c v m n = outside (fun x => Var (S x)) v m n.
Proof.
  unfold nest. intros ->%N.eqb_neq. rewrite shift_rename. apply subst_ext. intro x.
  unfold under. compare_numbers; auto. unfold lift, rename. simpl. f_equal. lia.
Qed.

Lemma under_under n k s x : under n (under k s) x = under (n + k) s x.
Proof.
  unfold under, lift. compare_numbers; auto.
  - unfold rename. simpl. f_equal. lia.
  - unfold rename at 1. rewrite subst_rename, Nat.sub_add_distr. apply subst_ext. intro. f_equal.
    lia.
Qed.

Lemma outside_outside s o v m n :
  outside s (outside o v) m n = outside (fun x => subst s (o x)) v m n.
Proof.
  unfold outside. rewrite subst_subst. apply subst_ext. intro x.
  destruct (low_or_high n x) as [| [y ->]].
  - rewrite !under_low by auto. now apply under_low.
  - rewrite !under_high. unfold lift. rewrite subst_rename, rename_subst. apply subst_ext.
    intro. apply under_high.
Qed.

Lemma outside_ext s o v m n : (forall x, s x = o x) -> outside s v m n = outside o v m n.
Proof. intro H. apply subst_ext. intro. unfold under. now rewrite H. Qed.

Lemma subst_put s p t v : good_frame p ->
  subst s (instance (put t v) 0 (pattern p)) =
  instance (put (subst (under (hole_depth p) s) t) (outside s v)) 0 (pattern p).
Proof.
  intro G. rewrite instance_outside_0 by apply G. apply on_frame; auto. intros. unfold outside at 1.
  now rewrite !put_elsewhere.
Qed.

Lemma fill_nest p c v t : good_frame p ->
  fill (instance (nest c v) 0 (pattern p)) t =
  instance (put (fill c (lift (hole_depth p) t)) v) 0 (pattern p).
Proof.
  intro G. unfold fill. rewrite instance_outside_0 by apply G. apply on_frame; auto.
  - unfold outside. rewrite nest_hole, subst_rename. apply subst_ext. unfold swap, under.
    intros [|x]; compare_numbers; auto.
    + now rewrite Nat.sub_diag.
    + replace (S x - hole_depth p) with (S (x - hole_depth p)) by lia.
      unfold lift, rename. simpl. f_equal. lia.
  - intros m n M. unfold outside. rewrite put_elsewhere, nest_elsewhere by auto.
    etransitivity; [apply outside_outside | apply outside_Var].
Qed.

(** A substitution that puts [inner] in the hole, and acts as s on the other variables. *)
Definition around (inner : term) (s : nat -> term) x :=
  match x with 0 => inner | S x => lift 1 (s x) end.

Lemma subst_nest p c v inner s : good_frame p -> let n := hole_depth p in
  subst (around inner s) (instance (nest c v) 0 (pattern p)) =
  instance (nest (subst (around (rename (fun x => match x with 0 => 0 | _ => n + x end) inner)
                                (under n s)) c) (outside s v)) 0 (pattern p).
Proof.
  intros G n. rewrite instance_outside_0 by apply G. apply on_frame; auto.
  - unfold outside at 1. rewrite !nest_hole, subst_rename, rename_subst. fold n. apply subst_ext.
    intros [|x]; cbn [around swap].
    + rewrite <- (Nat.add_0_r n) at 2. rewrite under_high. symmetry. unfold rename at 1.
      rewrite subst_rename. apply subst_ext. intros [|y]; f_equal; simpl; try lia.
      rewrite Nat.add_succ_r. simpl. compare_numbers.
    + destruct (low_or_high n x) as [| [y ->]]; compare_numbers.
      * rewrite !under_low by auto. unfold lift, rename. simpl. now compare_numbers.
      * rewrite <- Nat.add_succ_r, !under_high. unfold around, lift, rename. rewrite !subst_subst.
        apply subst_ext. intro z. simpl. f_equal. compare_numbers.
  - intros m k M. unfold outside at 1. rewrite !nest_elsewhere by auto.
    etransitivity; [apply outside_outside|]. now rewrite outside_outside.
Qed.

Lemma context_has_hole g c : member L (Contexts g) c -> free 0 c = true.
Proof.
  remember (Contexts g) as s. induction 1 as [| | | g' p v c I _ _ IH]; try easy.
  apply (strict_free (fun _ => false) _ 0%N (hole_depth p) 0) with (d := 0); try easy.
  - rewrite nest_hole. apply free_rename. exists 0. split; auto.
  - apply (frame_good _ _ I).
Qed.

Lemma free_fill g c t x : member L (Contexts g) c ->
  free x (fill c t) = true <-> free x t = true \/ free (S x) c = true.
Proof.
  intros ?%context_has_hole. unfold fill. rewrite free_subst. split.
  - intros ([|y] & ? & F); auto. simpl in F. unpack. subst. auto.
  - intros [|]; [now exists 0 | exists (S x); simpl; auto using Nat.eqb_refl].
Qed.

Lemma step_in_context c : member L (Contexts 0) c -> forall s t,
  (forall k, step L (lift k s) (lift k t)) -> step L (fill c s) (fill c t).
Proof.
  remember (Contexts 0) as sort. induction 1 as [| | | g p v c I F _ IH]; try easy; intros s t H.
  - specialize (H 0). now rewrite !lift_0 in H.
  - injection Heqsort as ->. rewrite !fill_nest by eauto using frame_good. apply in_frame; auto.
    apply IH; auto. intro k. specialize (H (k + hole_depth p)). unfold lift, rename in *.
    rewrite !subst_subst. simpl. erewrite (subst_ext _ _ s), (subst_ext _ _ t); [exact H | |];
      intro; simpl; f_equal; lia.
Qed.

(** * No step adds a free variable *)

Lemma shows p ranges v m n y : good_pattern p ranges -> fit v ranges -> In (m, n) (metas p) ->
  free (n + y) (v m n) = true -> free y (instance v 0 p) = true.
Proof.
  intros G [_ F] I%G H. eapply strict_free with (d := 0); eauto.
  intros ? ? (g & ?)%is_context_spec. eauto using context_has_hole.
Qed.

Lemma part_scoped p ranges v m n : good_pattern p ranges -> fit v ranges -> In (m, n) (metas p) ->
  scoped 0 (instance v 0 p) -> scoped n (v m n).
Proof.
  intros G F I S x H. destruct (low_or_high n x) as [| [y ->]]; auto.
  eapply shows, S in H; eauto. lia.
Qed.

Definition confined (R : relation term) :=
  forall s t x, R s t -> free x t = true -> free x s = true.

Lemma contracts_confined r : good_rule r -> confined (contracts L r).
Proof.
  intros G s t x [v F C] [H%G | (m & n & y & [I | I]%G%in_app_or & -> & H)]%free_instance; try lia.
  - eapply shows; eauto. apply G.
  - apply C in H; auto. lia.
Qed.

Lemma step_confined : confined (step L).
Proof.
  intros s t x H. revert x. induction H; intro x.
  - eapply contracts_confined; eauto using evaluation_good.
  - apply free_monotone. intros m n y. unfold put. destruct N.eqb; auto.
Qed.

Lemma anywhere_confined R : confined R -> confined (anywhere R).
Proof.
  intros C s t x H. revert x. induction H; intro x; simpl; eauto.
  rewrite !existsb_app. simpl. rewrite !orb_true_iff. intuition.
Qed.

Lemma confined_scoped R s t n : confined R -> R s t -> scoped n s -> scoped n t.
Proof. intros C H S x F. eauto. Qed.
End Language.
