(** Substitution lemma. A derivation asks nothing of a free variable but to be a variable, and only
    for the classes that hold all variables. So it survives if the variable is replaced by a term
    that is in each such class on which the derivation depends. *)
From Critpair Require Export Improvement.Language.

Section Stability.
Variable L : language.
Hypothesis OK : language_ok L = true.
Notation Sigma := (symbols L).
Notation fit := (fits L (member L)).

Definition grammar (s : sort) :=
  match s with Class c => nth c (classes L) [] | Contexts g => nth g (frames L) [] end.
Definition mentions (s : sort) := flat_map (fun p => map snd (parts p)) (grammar s).
Definition sorts_of (rules : list rule) := flat_map (fun r => map snd (ranges r)) rules.
Definition evaluated := Contexts 0 :: sorts_of (evaluation L).

Inductive depends (roots : list sort) : sort -> Prop :=
| on_root s : In s roots -> depends roots s
| on_part s s' : depends roots s -> In s' (mentions s) -> depends roots s'.

Definition safe (roots : list sort) (t : term) := formed Sigma 0 t /\
  forall c, depends roots (Class c) -> In c (with_variables L) -> member L (Class c) t.

(** The classes that a safe term has to be in. *)
Definition asked (fuel : nat) (roots : list sort) :=
  match with_variables L with
  | [] => []
  | all => match reach sort_eq mentions fuel [] roots with
           | Some set => filter (fun c => among sort_eq set (Class c)) all
           | None => all
           end
  end.

Lemma asked_safe fuel roots t : formed Sigma 0 t ->
  (forall c, In c (asked fuel roots) -> member L (Class c) t) -> safe roots t.
Proof.
  intros F H. split; auto. intros c D I. apply H. clear H. unfold asked.
  destruct with_variables; auto. destruct reach as [set|] eqn:E; auto.
  apply reach_closed in E as [E1 E2]; try easy. apply filter_In. split; auto. apply among_spec.
  induction D; eauto.
Qed.

Lemma depends_part roots s p m n s' :
  depends roots s -> In p (grammar s) -> In (m, n, s') (parts p) -> depends roots s'.
Proof.
  intros D I J. eapply on_part; eauto. apply in_flat_map. exists p. split; auto.
  apply (in_map snd _ _ J).
Qed.

Lemma depends_rule rules r m n s : In r rules -> In (m, n, s) (ranges r) -> In s (sorts_of rules).
Proof. intros I J. apply in_flat_map. exists r. split; auto. apply (in_map snd _ _ J). Qed.

Lemma safe_Var roots x : safe roots (Var x).
Proof. split; constructor; auto. Qed.

Lemma around_hole s x : under 1 s x = around (Var 0) s x.
Proof. destruct x; auto. apply (under_high 1). Qed.

Lemma fit_outside_given s v ranges : (forall x, formed Sigma 0 (s x)) -> over Sigma v ->
  (forall m n t, In (m, n, t) ranges -> holes t <= n /\
     member L t (subst (under (holes t) (under (n - holes t) s)) (v m n))) ->
  fit (outside s v) ranges.
Proof.
  intros F V H. split.
  - intros m n. apply formed_subst; auto using formed_under.
  - intros m n t [? M]%H. unfold outside. erewrite subst_ext; eauto. intro.
    rewrite under_under. f_equal. lia.
Qed.

(** The lemma for any set of substitutions that is closed under going below binders. *)
Lemma member_stable roots (good : (nat -> term) -> Prop) :
  (forall s n, good s -> good (under n s)) -> (forall s x, good s -> safe roots (s x)) ->
  forall sort t, member L sort t -> depends roots sort ->
  forall s, good s -> member L sort (subst (under (holes sort) s) t).
Proof.
  intros Under Safe. assert (F : forall s, good s -> forall x, formed Sigma 0 (s x))
    by (intros; now apply Safe).
  refine (member_induction L _ _ _ _ _).
  - intros c x I D s G. simpl. rewrite under_0. now apply Safe.
  - intros c p v I [V _] IH D s G. pose proof (production_good L OK _ _ I) as P.
    simpl. rewrite instance_outside by apply P. apply by_production; auto.
    apply fit_outside_given; auto. split; [eapply P | eapply IH]; eauto using depends_part.
  - constructor.
  - intros g p v c I [V _] IH _ IHc D s G. pose proof (frame_good L OK _ _ I) as P. simpl.
    rewrite (subst_ext _ _ _ (around_hole s)), (subst_nest L) by auto. apply by_frame; auto.
    + apply fit_outside_given; auto. split; [eapply P | eapply IH]; eauto using depends_part.
    + erewrite subst_ext; [apply IHc, (Under s (hole_depth p)); auto|]. intro.
      now rewrite around_hole.
Qed.

Lemma member_rename sort r t : member L sort t ->
  member L sort (subst (under (holes sort) (fun x => Var (r x))) t).
Proof.
  intro M. apply (member_stable [sort] (fun s => forall x, exists y, s x = Var y)); eauto.
  - intros s n H x. unfold under. destruct (x <? n); eauto. destruct (H (x - n)) as [y ->].
    now exists (n + y).
  - intros s x H. destruct (H x) as [y ->]. apply safe_Var.
  - now do 2 constructor.
Qed.

Lemma safe_under roots s n : (forall x, safe roots (s x)) -> forall x, safe roots (under n s x).
Proof.
  intros H x. unfold under. destruct (x <? n); [apply safe_Var|]. destruct (H (x - n)) as [F M].
  split; [now apply formed_rename|]. intros c D I. eapply M, member_rename in D; auto.
  unfold lift, rename. erewrite subst_ext; eauto. intro. simpl. now rewrite under_0.
Qed.

Lemma member_subst roots sort t s : member L sort t -> depends roots sort ->
  (forall x, safe roots (s x)) -> member L sort (subst (under (holes sort) s) t).
Proof.
  intros. apply (member_stable roots (fun s => forall x, safe roots (s x))); auto using safe_under.
Qed.

Lemma fit_outside roots s v ranges : (forall x, safe roots (s x)) -> fit v ranges ->
  (forall m n t, In (m, n, t) ranges -> holes t <= n /\ depends roots t) ->
    fit (outside s v) ranges.
Proof.
  intros S [V M] H. apply fit_outside_given; auto; [apply S|]. intros m n t I.
  destruct (H _ _ _ I). eauto 6 using member_subst, safe_under.
Qed.

Lemma fit_rename p r v ranges :
  good_pattern L p ranges -> fit v ranges -> fit (outside (fun x => Var (r x)) v) ranges.
Proof.
  intros G F. apply (fit_outside (map snd ranges)); auto using safe_Var. intros m n t I.
  split; [eapply G; eauto | apply on_root, (in_map snd _ _ I)].
Qed.

Lemma contracts_subst roots r s a b : good_rule L r -> (forall x, safe roots (s x)) ->
  (forall m n t, In (m, n, t) (ranges r) -> In t roots) ->
  contracts L r a b -> contracts L r (subst s a) (subst s b).
Proof.
  intros G S D [v F C]. rewrite !instance_outside_0 by apply G. constructor.
  - eapply fit_outside; eauto. split; [eapply G | eapply on_root, D]; eauto.
  - intros m n I%C. unfold outside. now rewrite subst_scoped.
Qed.

Lemma step_subst a b : step L a b ->
  forall s, (forall x, safe evaluated (s x)) -> step L (subst s a) (subst s b).
Proof.
  induction 1 as [r a b I C | p v a b I F _ IH]; intros s S.
  - eapply by_rule, contracts_subst; eauto using evaluation_good. right. eauto using depends_rule.
  - pose proof (frame_good L OK _ _ I) as G. rewrite !(subst_put L) by auto.
    apply in_frame; auto using safe_under. eapply fit_outside; eauto.
    split; [eapply G; eauto | eapply (depends_part _ (Contexts 0)); eauto]. now do 2 constructor.
Qed.

Lemma step_fill c a b : member L (Contexts 0) c -> step L a b -> step L (fill c a) (fill c b).
Proof.
  intros. apply step_in_context; auto. intro. apply step_subst; auto using safe_Var.
Qed.

Lemma context_rename g r c : member L (Contexts g) c ->
  member L (Contexts g) (rename (fun x => match x with 0 => 0 | S x => S (r x) end) c).
Proof.
  intros M%(member_rename _ r). unfold rename. erewrite subst_ext; eauto. intro x. simpl.
  rewrite around_hole. now destruct x.
Qed.

(** One context inside another is a context. *)
Lemma context_compose g c : member L (Contexts g) c -> forall inner,
  member L (Contexts g) inner -> member L (Contexts g) (subst (around inner Var) c).
Proof.
  remember (Contexts g) as sort. induction 1 as [| | | g' p v c I F _ IH]; try easy.
  intros inner M. pose proof (frame_good L OK _ _ I) as G. rewrite (subst_nest L) by auto.
  apply by_frame; auto; [apply (fit_rename _ (fun x => x) _ _ G F)|].
  apply (context_rename _ (fun x => hole_depth p + x)), IH in M; auto.
  erewrite subst_ext; eauto. intros [|x]; simpl.
  - apply subst_ext. intros [|y]; auto.
  - f_equal. apply (outside_Var (fun _ _ => Var x) 0%N).
Qed.

(** * Refinement by a set of rules *)

Variable rules : list rule.
Hypothesis GOOD : forall r, In r rules -> good_rule L r.

Definition contracts_by s t := exists r, In r rules /\ contracts L r s t.
Definition refines := anywhere contracts_by.
Definition refines_many := clos_refl_trans term refines.

Lemma refines_confined : confined refines.
Proof. apply anywhere_confined. intros s t x (r & ? & ?). eapply contracts_confined; eauto. Qed.

Lemma refines_many_confined : confined refines_many.
Proof. intros s t x H. induction H; eauto using refines_confined. Qed.

Lemma contracts_by_formed s t : contracts_by s t -> formed Sigma 0 s /\ formed Sigma 0 t.
Proof. intros (r & ? & ?). eauto using contracts_formed. Qed.

Lemma refines_formed k s t : refines s t -> formed Sigma k s -> formed Sigma k t.
Proof. intro. eapply formed_anywhere; eauto using contracts_by_formed. Qed.

Lemma up_under s x : up s x = under 1 s x.
Proof. rewrite around_hole. destruct x; auto. apply shift_lift. Qed.

Lemma refines_subst a b : refines a b ->
  forall s, (forall x, safe (sorts_of rules) (s x)) -> refines (subst s a) (subst s b).
Proof.
  induction 1 as [a b (r & I & C) | |]; intros o S.
  - apply at_root. exists r. eauto using contracts_subst, depends_rule.
  - rewrite !subst_Bind. apply in_body, IHanywhere. intro. rewrite up_under. now apply safe_under.
  - simpl. rewrite !map_app. now apply in_argument, IHanywhere.
Qed.

Lemma many_map (f : term -> term) a b :
  (forall a b, refines a b -> refines (f a) (f b)) -> refines_many a b -> refines_many (f a) (f b).
Proof. intro F. induction 1; [apply rt_step | apply rt_refl | eapply rt_trans]; eauto. Qed.

Lemma many_subst a b s : refines_many a b ->
  (forall x, safe (sorts_of rules) (s x)) -> refines_many (subst s a) (subst s b).
Proof. auto using many_map, refines_subst. Qed.

Lemma many_Bind a b : refines_many a b -> refines_many (Bind a) (Bind b).
Proof. apply many_map, in_body. Qed.

Lemma many_Fun f ss ts : Forall2 refines_many ss ts -> refines_many (Fun f ss) (Fun f ts).
Proof.
  intro H. enough (E : forall l, refines_many (Fun f (l ++ ss)) (Fun f (l ++ ts))) by apply (E []).
  induction H as [| a b ss ts H _ IH]; intro l; [apply rt_refl|]. eapply rt_trans.
  - apply (many_map (fun x => Fun f (l ++ x :: ss)) a b); auto. apply in_argument.
  - specialize (IH (l ++ [b])). now rewrite <- !app_assoc in IH.
Qed.

Lemma Forall2_maps {A B} (R : relation B) (f g : A -> B) l :
  (forall a, In a l -> R (f a) (g a)) -> Forall2 R (map f l) (map g l).
Proof. induction l; simpl; auto. Qed.

Lemma many_in_copies t : forall k s s', formed Sigma k t ->
  (forall x, refines_many (s x) (s' x)) -> refines_many (subst s t) (subst s' t).
Proof.
  on_term t; auto; inversion H; subst.
  - eapply many_Bind, IH; eauto. intros [|x]; [apply rt_refl|]. rewrite !shift_lift.
    apply many_subst; auto using safe_Var.
  - apply many_Fun. clear H H4. induction H5; simpl in *; constructor; eauto.
Qed.

Lemma many_arguments body ss ts d : formed Sigma 0 body -> Forall2 refines_many ss ts ->
  refines_many (subst (given ss d) body) (subst (given ts d) body).
Proof.
  intros F H. eapply many_in_copies; eauto.
  induction H; intros [|z]; try apply rt_refl; auto. apply IHForall2.
Qed.

(** Instances refine if the instances of the outermost metavariables do. *)
Fixpoint leaves (d : nat) (p : term) : list (nat * term) :=
  match p with
  | Var _ => []
  | Bind p => leaves (S d) p
  | Fun _ ps => flat_map (leaves d) ps
  | Meta _ _ => [(d, p)]
  end.

Lemma many_leaves v w p : forall d,
  (forall e q, In (e, q) (leaves d p) -> refines_many (instance v e q) (instance w e q)) ->
  refines_many (instance v d p) (instance w d p).
Proof.
  on_pattern p.
  - apply rt_refl.
  - now apply many_Bind, IH.
  - apply many_Fun, Forall2_maps. intros. apply IH; auto. intros. apply H, in_flat_map. eauto.
  - apply (H d (Meta f ps)). now left.
Qed.
End Stability.
