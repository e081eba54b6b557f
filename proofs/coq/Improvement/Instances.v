(** The laws of substitution for metavariables. *)
From Critpair Require Export Improvement.Substitution.

(** A name, and a number of arguments. *)
Definition meta := (N * nat)%type.

Definition meta_eq (a b : meta) : {a = b} + {a <> b}.
Proof. decide equality; [apply Nat.eq_dec | apply N.eq_dec]. Defined.

Fixpoint metas (p : term) : list meta :=
  match p with
  | Var _ => []
  | Bind p => metas p
  | Fun _ ps => flat_map metas ps
  | Meta m ps => (m, length ps) :: flat_map metas ps
  end.

Definition agree (on : list meta) (v w : valuation) := forall m n, In (m, n) on -> v m n = w m n.

Definition update (v : valuation) (m : N) (n : nat) (body : term) : valuation :=
  fun m' n' => if meta_eq (m', n') (m, n) then body else v m' n'.

(** The metavariable m, applied to its n parameters. *)
Definition itself : valuation := fun m n => Meta m (variables n).

(** v with s for the variables from outside. *)
Definition outside (s : nat -> term) (v : valuation) : valuation :=
  fun m n => subst (under n s) (v m n).

(** First w, whose bodies lie under d binders, and then v. *)
Definition compose (v : valuation) (d : nat) (w : valuation) : valuation :=
  fun m n => instance v (n + d) (w m n).

Ltac on_pattern p :=
  induction p as [x | p IH | f ps IH | f ps IH] using term_induction; intros; cbn [instance subst].

Lemma update_here v m n b : update v m n b m n = b.
Proof. unfold update. now destruct meta_eq. Qed.

Lemma update_elsewhere v m n b on : ~ In (m, n) on -> agree on (update v m n b) v.
Proof. intros H m' n' I. unfold update. destruct meta_eq; congruence. Qed.

Lemma instance_agree p : forall v w d, agree (metas p) v w -> instance v d p = instance w d p.
Proof.
  unfold agree.
  on_pattern p; simpl in H; auto; [f_equal; auto | f_equal | rewrite H by auto; do 2 f_equal].
  all: apply map_ext_in; intros; apply IH; auto; intros; apply H; rewrite in_flat_map; eauto.
Qed.

Lemma instance_ext v w d p : (forall m n, v m n = w m n) -> instance v d p = instance w d p.
Proof. intro. now apply instance_agree. Qed.

Lemma instance_variables v d n : map (instance v d) (variables n) = variables n.
Proof. unfold variables. now rewrite map_map. Qed.

Lemma instance_itself v m n : instance v n (itself m n) = v m n.
Proof.
  simpl. rewrite instance_variables, size_of_variables. apply subst_id. intros.
  rewrite given_variables. f_equal. compare_numbers.
Qed.

(** Substitution commutes with instances. Here s acts on the pattern's variables, and o on those
    from outside. *)
Lemma commute o v p : forall d e s s',
  (forall x, free x p = true -> s' x = instance (outside o v) e (s x)) ->
  (forall x, s' (d + x) = lift e (o x)) ->
  (forall q e, instance (outside o v) (S e) (shift 1 0 q) = shift 1 0 (instance (outside o v) e q))
    \/ (forall x, exists y, s x = Var y) ->
  subst s' (instance v d p) = instance (outside o v) e (subst s p).
Proof.
  on_pattern p.
  - apply H, Nat.eqb_refl.
  - f_equal. apply IH.
    + intros [|x] F; auto. rewrite H by auto. destruct H1 as [-> | H1]; auto.
      now destruct (H1 x) as [y ->].
    + intro x. simpl. rewrite H0, shift_lift. apply subst_rename.
    + destruct H1 as [|H1]; auto. right. intros [|x]; eauto. destruct (H1 x) as [y ->]. simpl.
      eauto.
  - f_equal. rewrite !map_map. apply map_ext_in. intros. apply IH; auto.
    intros. apply H, existsb_exists. eauto.
  - unfold outside at 2. rewrite size_of_map, !subst_subst. apply subst_ext. intro x.
    destruct (low_or_high (length ps) x) as [L | [y ->]].
    + rewrite under_low by auto. simpl. rewrite map_map, !(given_map _ _ _ 0) by auto.
      pose proof (given_low ps 0 x L). apply IH; auto. intros. apply H, existsb_exists. eauto.
    + rewrite under_high. unfold lift at 1. rewrite subst_rename.
      rewrite <- (size_of_map (instance v d) ps) at 1. rewrite given_high. simpl. rewrite H0.
      apply subst_ext. intro z. rewrite map_map.
      erewrite <- (size_of_map _ ps). now rewrite given_high.
Qed.

Lemma outside_Var v m n : outside Var v m n = v m n.
Proof.
  apply subst_id. intros x _. destruct (low_or_high n x) as [| [y ->]].
  - now apply under_low.
  - apply under_high.
Qed.

Lemma instance_subst v d e s s' p :
  (forall x, free x p = true -> s' x = instance v e (s x)) ->
    (forall x, s' (d + x) = Var (e + x)) ->
  instance v e (subst s p) = subst s' (instance v d p).
Proof.
  intros H1 H2. rewrite (commute Var v p d e s); auto.
  - apply instance_ext. intros. now rewrite outside_Var.
  - intros. rewrite H1 by auto. apply instance_ext. intros. now rewrite outside_Var.
  - left. intros q k. rewrite !shift_lift. symmetry. unfold lift, rename.
    rewrite (commute Var _ q k (S k) (fun x => Var (1 + x))); eauto.
    apply instance_ext, outside_Var.
Qed.

Lemma instance_outside s v d p :
  scoped d p -> subst (under d s) (instance v d p) = instance (outside s v) d p.
Proof.
  intro H. rewrite (commute s v p d d Var); eauto using under_high.
  - now rewrite subst_id.
  - intros x ?%H. now apply under_low.
Qed.

Lemma instance_outside_0 s v p :
  scoped 0 p -> subst s (instance v 0 p) = instance (outside s v) 0 p.
Proof. intro. rewrite <- instance_outside by auto. apply subst_ext. intro. now rewrite under_0. Qed.

Lemma instance_given v d e ts p :
  instance v (d + e) (subst (given ts d) p) =
  subst (given (map (instance v (d + e)) ts) d) (instance v (length ts + e) p).
Proof.
  apply instance_subst.
  - intros x _. destruct (low_or_high (length ts) x) as [| [y ->]]; [now apply given_map|].
    rewrite given_high. erewrite <- (size_of_map _ ts). now rewrite given_high.
  - intro x. erewrite <- Nat.add_assoc, <- (size_of_map _ ts), given_high. f_equal. lia.
Qed.

Lemma instance_given_0 v d ts p :
  instance v d (subst (given ts d) p) =
  subst (given (map (instance v d) ts) d) (instance v (length ts) p).
Proof. generalize (instance_given v d 0 ts p). now rewrite !Nat.add_0_r. Qed.

Lemma instance_fill v d c p :
  instance v d (fill c p) = fill (instance v (S d) c) (instance v d p).
Proof. apply instance_subst; auto. now intros [|x]. Qed.

Lemma instance_lift v k d p : instance v (k + d) (lift k p) = lift k (instance v d p).
Proof. apply instance_subst; auto. intro. f_equal. lia. Qed.

Lemma instance_compose v e w p : forall d,
  instance v (d + e) (instance w d p) = instance (compose v e w) d p.
Proof.
  on_pattern p; auto.
  - f_equal. apply (IH (S d)).
  - f_equal. rewrite map_map. apply map_ext_in. auto.
  - rewrite instance_given, size_of_map, map_map. do 2 f_equal. apply map_ext_in. auto.
Qed.

(** A substitution for metavariables after which v' means what v meant before. *)
Lemma instance_after v v' w d p : (forall m n, instance v' n (w m n) = v m n) ->
  instance v' d (instance w d p) = instance v d p.
Proof.
  intro H. rewrite <- (Nat.add_0_r d) at 1. rewrite instance_compose. apply instance_ext.
  intros. unfold compose. now rewrite Nat.add_0_r.
Qed.

Lemma instance_ground v p : forall d, metas p = [] -> instance v d p = p.
Proof.
  on_pattern p; simpl in H; try easy; f_equal; auto.
  induction ps; simpl in *; auto. apply app_eq_nil in H as [? ?]. f_equal; auto.
Qed.

(** * Free variables *)

Lemma free_instance v p : forall d x, free x (instance v d p) = true ->
  free x p = true \/ exists m n y, In (m, n) (metas p) /\ x = d + y /\ free (n + y) (v m n) = true.
Proof.
  assert (L : forall ps d x, (forall p, In p ps -> forall d x, free x (instance v d p) = true ->
      free x p = true \/
      exists m n y, In (m, n) (metas p) /\ x = d + y /\ free (n + y) (v m n) = true) ->
    forall t, In t (map (instance v d) ps) -> free x t = true -> existsb (free x) ps = true \/
      exists m n y, In (m, n) (flat_map metas ps) /\ x = d + y /\ free (n + y) (v m n) = true).
  { intros ps d x IH t (q & <- & I)%in_map_iff [F | (m & n & y & ? & ?)]%(IH _ I).
    - left. apply existsb_exists. eauto.
    - right. exists m, n, y. rewrite in_flat_map. eauto. }
  on_pattern p; simpl in H; auto.
  - apply IH in H as [| (m & n & y & ? & [= ->] & ?)]; eauto 8.
  - apply existsb_exists in H as (t & ? & ?). eapply L; eauto.
  - apply free_subst in H as (z & F & H).
    destruct (low_or_high (length (map (instance v d) ps)) z) as [Z | [y ->]].
    + eapply L in H as [| (m & n & y & ? & ?)]; eauto using given_low. simpl. eauto 8.
    + rewrite given_high in H. rewrite size_of_map in F. simpl in H. unpack. simpl. eauto 8.
Qed.

Lemma scoped_instance v d p :
  scoped d p -> (forall m n, scoped n (v m n)) -> scoped d (instance v d p).
Proof. intros S V x [| (m & n & y & _ & _ & ?%V)]%free_instance; auto. lia. Qed.

(** The metavariables whose bodies are part of each instance: those outside all arguments, and those
    in the hole of a context. *)
Fixpoint strict (is_context : meta -> bool) (p : term) : list meta :=
  match p with
  | Var _ => []
  | Bind p => strict is_context p
  | Fun _ ps => flat_map (strict is_context) ps
  | Meta m ps => (m, length ps) ::
      match ps with
      | filler :: _ => if is_context (m, length ps) then strict is_context filler else []
      | [] => []
      end
  end.

Lemma strict_free is_context v m n y :
  (forall m n, is_context (m, n) = true -> free 0 (v m n) = true) ->
  free (n + y) (v m n) = true ->
  forall p d, In (m, n) (strict is_context p) -> free (d + y) (instance v d p) = true.
Proof.
  intros C F p. on_pattern p; cbn [strict] in H; try easy.
  - apply (IH (S d) H).
  - apply in_flat_map in H as (p & ? & ?). apply existsb_exists. eauto using in_map.
  - apply free_subst. destruct H as [[= -> <-] | H].
    + eexists. split; eauto. erewrite <- (size_of_map _ ps), given_high. apply Nat.eqb_refl.
    + destruct ps as [|q ps]; try easy. destruct is_context eqn:E in H; try easy.
      exists 0. split; auto. apply IH; simpl; auto.
Qed.

Lemma free_monotone v w x :
  (forall m n y, free y (w m n) = true -> free y (v m n) = true) ->
  forall p d, free x (instance w d p) = true -> free x (instance v d p) = true.
Proof.
  intros H p. revert x. on_pattern p; simpl in *; auto.
  - apply existsb_exists in H0 as (? & (p & <- & ?)%in_map_iff & ?).
    apply existsb_exists. eauto using in_map.
  - apply free_subst in H0 as (y & ? & F). apply free_subst. exists y. split; auto.
    destruct (low_or_high (length ps) y) as [| [z ->]].
    + rewrite (given_map _ _ _ 0) in F by auto. rewrite (given_map _ _ _ 0); auto using given_low.
    + erewrite <- (size_of_map _ ps), given_high in F.
      now erewrite <- (size_of_map _ ps), given_high.
Qed.

(** * Well-formed patterns *)

Section Formed.
Variable Sigma : signature.

Fixpoint well_formed (k : nat) (p : term) {struct p} : bool :=
  match k, p with
  | 0, Var _ => true
  | S k, Bind p => well_formed k p
  | 0, Fun f ps =>
      some (fun '(g, ks) => (f =? g)%N &&& pairwise (fun p k => well_formed k p) ps ks) Sigma
  | 0, Meta _ ps => every (well_formed 0) ps
  | _, _ => false
  end.

Lemma formed_instance v p : over Sigma v ->
  forall k d, well_formed k p = true -> formed Sigma k (instance v d p).
Proof.
  intro V. on_pattern p; destruct k; simpl in H; try discriminate.
  - constructor.
  - constructor. auto.
  - apply some_spec in H as ([g ks] & I & H). unpack. subst. econstructor; eauto. clear I.
    revert ks H0. induction ps; intros [|k ks] H; simpl in *; try easy; unpack; constructor; auto.
  - unpack. apply formed_subst; auto. intro. apply formed_given.
    intros ? (p & <- & ?)%in_map_iff. auto.
Qed.

Lemma over_update v m n b : over Sigma v -> formed Sigma 0 b -> over Sigma (update v m n b).
Proof. intros ? ? ? ?. unfold update. destruct meta_eq; auto. Qed.
End Formed.

(** * The parts of a pattern that each instance has, with the number of binders above them *)

Fixpoint rigid_parts (d : nat) (p : term) : list (nat * term) :=
  match p with
  | Bind p => (S d, p) :: rigid_parts (S d) p
  | Fun _ ps => flat_map (fun p => (d, p) :: rigid_parts d p) ps
  | _ => []
  end.

Lemma rigid_part_smaller v e q p : forall d,
  In (e, q) (rigid_parts d p) -> size (instance v e q) < size (instance v d p).
Proof.
  on_pattern p; cbn [rigid_parts] in H; try easy; simpl size.
  - destruct H as [[= <- <-] | ?%IH]; lia.
  - apply in_flat_map in H as (p & I & H). pose proof (size_in _ _ (in_map (instance v d) _ _ I)).
    destruct H as [[= <- <-] | ?%(IH _ I)]; lia.
Qed.

(** * Arguments that are distinct variables, as in Miller's patterns *)

Fixpoint position (x : nat) (ps : list term) : option nat :=
  match ps with
  | [] => None
  | p :: ps => if same p (Var x) then Some 0 else option_map S (position x ps)
  end.

(** From under d binders to the body of a metavariable with these arguments. A bound variable that
    is none of them becomes [stray]. *)
Definition inverse (stray : term) (ps : list term) (d x : nat) : term :=
  if x <? d then match position x ps with Some i => Var i | None => stray end
  else Var (length ps + (x - d)).

Definition are_parameters (d : nat) (ps : list term) : bool :=
  every (fun i => match given ps d i with
                  | Var x => (x <? d) &&&
                             match position x ps with Some j => i =? j | None => false end
                  | _ => false
                  end) (seq 0 (length ps)).

Lemma inverse_high stray ps d x : inverse stray ps d (d + x) = Var (length ps + x).
Proof. unfold inverse. compare_numbers. do 2 f_equal. lia. Qed.

Lemma inverse_given stray d ps i : are_parameters d ps = true ->
  exists x, given ps d i = Var x /\ inverse stray ps d x = Var i.
Proof.
  unfold are_parameters. intro H. unpack. destruct (low_or_high (length ps) i) as [| [y ->]].
  - specialize (H i). rewrite in_seq in H. specialize (H ltac:(lia)).
    destruct given as [x| | |]; try easy. exists x. unfold inverse. unpack.
    destruct position; try easy. unpack. compare_numbers. auto.
  - rewrite given_high. eauto using inverse_high.
Qed.

Lemma instance_parameters v d e ps : are_parameters d ps = true -> map (instance v e) ps = ps.
Proof.
  intro H. rewrite <- (map_id ps) at 2. apply map_ext_in. intros p I.
  eapply In_nth in I as (i & L & <-). destruct (inverse_given (Var 0) d ps i H) as (x & E & _).
  unfold given in E. now rewrite (nth_indep _ _ (Var 0) L) in E; rewrite E.
Qed.

Lemma inverse_cancels stray d ps t : are_parameters d ps = true ->
  subst (inverse stray ps d) (subst (given ps d) t) = t.
Proof.
  intro H. rewrite subst_subst. apply subst_id. intros i _.
  now destruct (inverse_given stray d ps i H) as (x & -> & ?).
Qed.
