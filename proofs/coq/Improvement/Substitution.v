(** The laws of substitution for variables (de Bruijn, Indag. Math. 34, 1972). *)
From Critpair Require Export Definitions Improvement.Lists.

Lemma term_induction (P : term -> Prop) :
  (forall x, P (Var x)) -> (forall t, P t -> P (Bind t)) ->
  (forall f ts, (forall t, In t ts -> P t) -> P (Fun f ts)) ->
  (forall m ts, (forall t, In t ts -> P t) -> P (Meta m ts)) -> forall t, P t.
Proof.
  intros V B F M. fix IH 1.
  intros [x | t | f ts | m ts]; [apply V | apply B, IH | apply F | apply M].
  all: apply Forall_forall; induction ts; constructor; [apply IH | assumption].
Qed.

Ltac on_term t :=
  induction t as [x | t IH | f ts IH | f ts IH] using term_induction; intros; cbn [subst shift].

Fixpoint same (s t : term) : bool :=
  match s, t with
  | Var x, Var y => x =? y
  | Bind s, Bind t => same s t
  | Fun f ss, Fun g ts | Meta f ss, Meta g ts => (f =? g)%N &&& pairwise same ss ts
  | _, _ => false
  end.

Lemma same_eq s : forall t, same s t = true -> s = t.
Proof.
  on_term s; destruct t; simpl in H; try discriminate; unpack; subst; f_equal; auto.
  all: rewrite <- (map_id ts), <- (map_id arguments); eapply pairwise_map; eauto.
Qed.

Lemma same_itself t : same t t = true.
Proof.
  on_term t; simpl; auto using Nat.eqb_refl; rewrite N.eqb_refl.
  all: induction ts; simpl in *; auto; rewrite IH; auto.
Qed.

Definition up (s : nat -> term) x := match x with 0 => Var 0 | S x => shift 1 0 (s x) end.
Definition rename (r : nat -> nat) := subst (fun x => Var (r x)).
Definition lift (k : nat) := rename (fun x => k + x).
(** The substitution s, from under n binders. *)
Definition under (n : nat) (s : nat -> term) x := if x <? n then Var x else lift n (s (x - n)).
Definition variables (n : nat) := map Var (seq 0 n).
Definition first (t : term) x := match x with 0 => t | S x => Var x end.
(** The context c with t in its hole. *)
Definition fill (c t : term) := subst (first t) c.

Lemma subst_Bind s t : subst s (Bind t) = Bind (subst (up s) t).
Proof. reflexivity. Qed.

Lemma subst_free t :
  forall s s', (forall x, free x t = true -> s x = s' x) -> subst s t = subst s' t.
Proof.
  on_term t.
  - apply H, Nat.eqb_refl.
  - f_equal. apply IH. intros [|x] F; auto. now rewrite H.
  - f_equal. apply map_ext_in. intros. apply IH; auto. intros. apply H, existsb_exists. eauto.
  - f_equal. apply map_ext_in. intros. apply IH; auto. intros. apply H, existsb_exists. eauto.
Qed.

Lemma subst_ext s s' t : (forall x, s x = s' x) -> subst s t = subst s' t.
Proof. auto using subst_free. Qed.

Lemma subst_id t : forall s, (forall x, free x t = true -> s x = Var x) -> subst s t = t.
Proof.
  intros s ->%subst_free. clear s. on_term t; f_equal.
  2, 3: rewrite <- (map_id ts) at 2; now apply map_ext_in.
  rewrite <- IH at 2. apply subst_ext. now intros [|x].
Qed.

Lemma shift_rename t : forall k d, shift k d t = rename (fun x => if x <? d then x else k + x) t.
Proof.
  unfold rename. on_term t; f_equal; try (apply map_ext_in; auto).
  rewrite IH. apply subst_ext. intros [|x]; auto. cbn [shift]. f_equal. compare_numbers.
Qed.

Lemma shift_lift t : shift 1 0 t = lift 1 t.
Proof. apply shift_rename. Qed.

Lemma subst_rename t : forall s r, subst s (rename r t) = subst (fun x => s (r x)) t.
Proof.
  unfold rename. on_term t; auto; f_equal; try (rewrite map_map; apply map_ext_in; auto).
  rewrite (subst_ext _ (fun x => Var match x with 0 => 0 | S x => S (r x) end) t), IH.
  - apply subst_ext. now intros [|x].
  - now intros [|x].
Qed.

Lemma rename_subst t : forall s r, rename r (subst s t) = subst (fun x => rename r (s x)) t.
Proof.
  on_term t; auto; unfold rename in *; cbn [subst]; f_equal;
    try (rewrite map_map; apply map_ext_in; auto).
  rewrite (subst_ext _ (fun x => Var match x with 0 => 0 | S x => S (r x) end)), IH.
  - apply subst_ext. intros [|x]; auto. rewrite !shift_lift. unfold lift.
    rewrite subst_rename. symmetry. exact (subst_rename (s x) (fun y => Var (1 + y)) r).
  - now intros [|x].
Qed.

Lemma subst_subst t : forall s s', subst s (subst s' t) = subst (fun x => subst s (s' x)) t.
Proof.
  on_term t; auto; f_equal; try (rewrite map_map; apply map_ext_in; auto).
  rewrite IH. apply subst_ext. intros [|x]; auto. rewrite !shift_lift. unfold lift.
  rewrite subst_rename, rename_subst. apply subst_ext. intro. apply shift_lift.
Qed.

Lemma lift_0 t : lift 0 t = t.
Proof. now apply subst_id. Qed.

Lemma under_0 s x : under 0 s x = s x.
Proof. unfold under. simpl. now rewrite lift_0, Nat.sub_0_r. Qed.

Lemma under_low n s x : x < n -> under n s x = Var x.
Proof. unfold under. intro. now compare_numbers. Qed.

Lemma under_high n s x : under n s (n + x) = lift n (s x).
Proof. unfold under. compare_numbers. do 2 f_equal. lia. Qed.

Lemma low_or_high n x : x < n \/ exists y, x = n + y.
Proof. destruct (Nat.lt_ge_cases x n); auto. right. exists (x - n). lia. Qed.

Lemma given_high ts d x : given ts d (length ts + x) = Var (d + x).
Proof. unfold given. rewrite nth_overflow by lia. do 2 f_equal. lia. Qed.

Lemma given_low ts d x : x < length ts -> In (given ts d x) ts.
Proof. apply nth_In. Qed.

Lemma given_map f ts d d' x : x < length ts -> given (map f ts) d x = f (given ts d' x).
Proof.
  intro. unfold given. rewrite <- (map_nth f). apply nth_indep. now rewrite size_of_map.
Qed.

Lemma size_of_variables n : length (variables n) = n.
Proof. unfold variables. now rewrite size_of_map, size_of_seq. Qed.

Lemma given_variables n d x : given (variables n) d x = Var (if x <? n then x else d + (x - n)).
Proof.
  unfold given. rewrite size_of_variables. compare_numbers.
  - unfold variables. now rewrite map_nth, seq_nth.
  - apply nth_overflow. now rewrite size_of_variables.
Qed.

(** * Free variables *)

Lemma free_rename t : forall r x,
  free x (rename r t) = true <-> exists y, free y t = true /\ x = r y.
Proof.
  unfold rename. on_term t; simpl free.
  - rewrite Nat.eqb_eq.
    split; [exists x; auto using Nat.eqb_refl | intros (? & ? & ?); unpack; congruence].
  - rewrite (subst_ext _ (fun x => Var match x with 0 => 0 | S x => S (r x) end)), IH
      by now intros [|].
    split; [intros ([|y] & ? & [=]); eauto | intros (y & ? & ->); now exists (S y)].
  - rewrite existsb_exists. setoid_rewrite existsb_exists. setoid_rewrite in_map_iff. split.
    + intros (? & (t & <- & I) & (y & ? & ?)%IH); eauto 6.
    + intros (y & (t & I & ?) & ?). eexists. split; eauto. apply IH; eauto.
  - rewrite existsb_exists. setoid_rewrite existsb_exists. setoid_rewrite in_map_iff. split.
    + intros (? & (t & <- & I) & (y & ? & ?)%IH); eauto 6.
    + intros (y & (t & I & ?) & ?). eexists. split; eauto. apply IH; eauto.
Qed.

Lemma free_subst t : forall s x,
  free x (subst s t) = true <-> exists y, free y t = true /\ free x (s y) = true.
Proof.
  on_term t; simpl free.
  3, 4: rewrite existsb_exists; setoid_rewrite existsb_exists; setoid_rewrite in_map_iff; split;
    [ intros (? & (t & <- & I) & (y & ? & ?)%IH); eauto 6
    | intros (y & (t & I & ?) & ?); eexists; split; eauto; apply IH; eauto ].
  - split; [exists x; auto using Nat.eqb_refl | intros (? & ? & ?); unpack; congruence].
  - rewrite IH. split.
    + intros ([|y] & ? & F); try easy. rewrite shift_lift in F.
      apply free_rename in F as (? & ? & [= ->]). eauto.
    + intros (y & ? & ?). exists (S y). split; auto. rewrite shift_lift. apply free_rename. eauto.
Qed.

Lemma subst_agree t : forall s s' x, subst s t = subst s' t -> free x t = true -> s x = s' x.
Proof.
  on_term t; simpl in H, H0.
  3, 4: injection H as H; apply existsb_exists in H0 as (t & I & F); eapply IH; eauto;
    eapply ext_in_map in H; eauto.
  - unpack. congruence.
  - injection H as H. apply (IH _ _ _ H) in H0. apply (f_equal (subst (first (Var 0)))) in H0.
    rewrite !shift_lift in H0. unfold lift in H0. now rewrite !subst_rename, !subst_id in H0.
Qed.

Fixpoint within (n : nat) (t : term) : bool :=
  match t with
  | Var x => x <? n
  | Bind t => within (S n) t
  | Fun _ ts | Meta _ ts => every (within n) ts
  end.

Lemma within_scoped t : forall n, within n t = true <-> scoped n t.
Proof.
  unfold scoped. on_term t; simpl.
  3, 4: rewrite every_spec; setoid_rewrite existsb_exists; split;
    [ intros H x (t & I & F); revert x F; apply IH; auto | intros H t I; apply IH; eauto ].
  - rewrite Nat.ltb_lt. split; intros; unpack; subst; auto using Nat.eqb_refl.
  - rewrite IH. split; intros H; [intros x ?%H | intros [|x]; [|intros ?%H]]; lia.
Qed.

Lemma subst_scoped n s t : scoped n t -> subst (under n s) t = t.
Proof. intro. apply subst_id. auto using under_low. Qed.

Lemma scoped_weaken n k t : scoped n t -> n <= k -> scoped k t.
Proof. intros H ? x ?%H. lia. Qed.

Lemma scoped_somewhere t : exists n, scoped n t.
Proof.
  assert (L : forall ts, (forall t, In t ts -> exists n, scoped n t) ->
                         exists n, forall x, existsb (free x) ts = true -> x < n).
  { induction ts as [|a ts IH]; intro H; [now exists 0|].
    destruct IH as [n Hn], (H a) as [k Hk]; simpl; auto with datatypes.
    exists (n + k). intros x [?%Hk | ?%Hn]%orb_true_iff; lia. }
  on_term t; try now apply L.
  - exists (S x). intros y H. simpl in H. unpack. lia.
  - destruct IH as [n H]. exists n. intros x ?%H. lia.
Qed.

(** * Size *)

Fixpoint size (t : term) : nat :=
  match t with
  | Var _ => 1
  | Bind t => S (size t)
  | Fun _ ts | Meta _ ts => S (list_sum (map size ts))
  end.

Lemma size_in t ts : In t ts -> size t <= list_sum (map size ts).
Proof. induction ts; simpl; [easy | intros [-> | ?%IHts]; lia]. Qed.

Lemma size_subst t : forall s, size t <= size (subst s t).
Proof.
  on_term t; simpl.
  3, 4: apply le_n_S; induction ts; simpl in *; auto using Nat.add_le_mono.
  - destruct (s x); simpl; lia.
  - apply le_n_S, IH.
Qed.

Lemma size_renaming t : forall s, (forall x, exists y, s x = Var y) -> size (subst s t) = size t.
Proof.
  on_term t; simpl.
  3, 4: rewrite map_map; do 2 f_equal; apply map_ext_in; auto.
  - now destruct (H x) as [? ->].
  - f_equal. apply IH. intros [|x]; eauto. destruct (H x) as [? ->]. simpl. eauto.
Qed.

Lemma by_size (P : term -> Prop) :
  (forall t, (forall s, size s < size t -> P s) -> P t) -> forall t, P t.
Proof. exact (induction_ltof1 _ size P). Qed.

(** * Well-formed terms *)

Section Formed.
Variable Sigma : signature.

Lemma Forall2_map_in {A B} (P Q : A -> B -> Prop) (f : B -> B) l r :
  Forall2 P l r -> (forall a b, In b r -> P a b -> Q a (f b)) -> Forall2 Q l (map f r).
Proof. induction 1; simpl; constructor; auto. Qed.

Lemma formed_shift t : forall k n d, formed Sigma k t -> formed Sigma k (shift n d t).
Proof.
  on_term t; inversion H; subst; econstructor; eauto. eapply Forall2_map_in; eauto.
Qed.

Lemma formed_subst t : forall k s,
  formed Sigma k t -> (forall x, formed Sigma 0 (s x)) -> formed Sigma k (subst s t).
Proof.
  on_term t; inversion H; subst; auto; econstructor; eauto.
  - apply IH; auto. intros [|x]; auto using formed_Var, formed_shift.
  - eapply Forall2_map_in; eauto.
Qed.

Lemma formed_rename k r t : formed Sigma k t -> formed Sigma k (rename r t).
Proof. intro. apply formed_subst; auto using formed_Var. Qed.

Lemma formed_under n s x : (forall x, formed Sigma 0 (s x)) -> formed Sigma 0 (under n s x).
Proof. intro. unfold under. destruct (x <? n); [constructor | now apply formed_rename]. Qed.

Lemma formed_given ts d x :
  (forall t, In t ts -> formed Sigma 0 t) -> formed Sigma 0 (given ts d x).
Proof.
  intro. destruct (low_or_high (length ts) x) as [| [y ->]]; auto using given_low.
  rewrite given_high. constructor.
Qed.

Lemma formed_fill c t : formed Sigma 0 c -> formed Sigma 0 t -> formed Sigma 0 (fill c t).
Proof. intros. apply formed_subst; auto. intros [|x]; simpl; auto using formed_Var. Qed.

Lemma formed_anywhere (R : relation term) :
  (forall s t, R s t -> formed Sigma 0 s /\ formed Sigma 0 t) ->
  forall s t, anywhere R s t -> forall k, formed Sigma k s -> formed Sigma k t.
Proof.
  intros HR s t H. induction H; intros k F.
  - apply HR in H as [F0 ?]. inversion F0; subst; inversion F; subst; auto.
  - inversion F; subst. constructor. auto.
  - inversion F as [| | ? ks ? I A]; subst. econstructor; eauto.
    apply Forall2_app_inv_r in A as (kl & kr & ? & A & ->). inversion A; subst.
    auto using Forall2_app.
Qed.
End Formed.
