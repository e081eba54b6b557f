(** First-order terms and substitutions. A symbol may have any number of arguments here:
    Transfer.v brings the results back to terms over a signature. *)
From Critpair.Confluence Require Export Lists.

Unset Elimination Schemes.
Inductive tm := V (x : N) | F (f : N) (ts : list tm).
Set Elimination Schemes.

Lemma tm_ind (P : tm -> Prop) :
  (forall x, P (V x)) -> (forall f ts, Forall P ts -> P (F f ts)) -> forall t, P t.
Proof.
  intros variable symbol. fix IH 1. intros [x|f ts]; [apply variable | apply symbol].
  induction ts; constructor; [apply IH | assumption].
Qed.

Lemma tm_induction (P : tm -> Prop) : (forall x, P (V x)) ->
  (forall f ts, (forall t, In t ts -> P t) -> P (F f ts)) -> forall t, P t.
Proof. intros ? symbol. apply tm_ind; auto. intros f ts. rewrite Forall_forall. apply symbol. Qed.

Fixpoint equal (s t : tm) : bool :=
  match s, t with
  | V x, V y => N.eqb x y
  | F f ss, F g ts => N.eqb f g &&& all2 equal ss ts
  | _, _ => false
  end.

Lemma equal_true s t : equal s t = true <-> s = t.
Proof.
  revert t. induction s as [x|f ss IH]; intros [y|g ts]; simpl; try easy.
  - rewrite N.eqb_eq. split; congruence.
  - assert (lists : all2 equal ss ts = true <-> ss = ts).
    { revert ts. induction IH as [|s ss head _ tail]; intros [|t ts]; simpl; try easy.
      rewrite both, head, tail. split; [intros [] | split]; congruence. }
    rewrite both, N.eqb_eq, lists. split; [intros [] | split]; congruence.
Qed.

Lemma equal_refl t : equal t t = true.
Proof. now apply equal_true. Qed.

Lemma all2_equal ss ts : all2 equal ss ts = true -> ss = ts.
Proof. intros H. enough (F 0 ss = F 0 ts) by congruence. now apply equal_true. Qed.

Fixpoint size (t : tm) : nat :=
  match t with V _ => 1 | F _ ts => S (fold_right (fun t n => size t + n) 0 ts) end.

Fixpoint vars (t : tm) : list N := match t with V x => [x] | F _ ts => flat_map vars ts end.

Definition arguments (t : tm) := match t with V _ => [] | F _ ts => ts end.

Definition within_vars (t : tm) (xs : list N) := all (fun x => any (N.eqb x) xs) (vars t).

Lemma within_vars_sound t xs : within_vars t xs = true -> incl (vars t) xs.
Proof.
  intros H x member. now apply (all_in _ _ _ H), any_true in member as (y & ? & ->%N.eqb_eq).
Qed.

Definition linear (t : tm) := NoDup (vars t).
Definition is_linear (t : tm) := distinct N.eqb (vars t).

Lemma is_linear_sound t : is_linear t = true -> linear t.
Proof. apply distinct_NoDup, N.eqb_refl. Qed.

Fixpoint apply (s : N -> tm) (t : tm) : tm :=
  match t with V x => s x | F f ts => F f (map (apply s) ts) end.

Lemma apply_ext s s' t : (forall x, In x (vars t) -> s x = s' x) -> apply s t = apply s' t.
Proof.
  induction t as [x|f ts IH]; simpl; intros H; auto. f_equal. apply map_ext_in. intros t member.
  rewrite Forall_forall in IH. apply IH; auto. intros x ?. apply H, in_flat_map. eauto.
Qed.

Lemma map_apply_ext s s' ts :
  (forall x, In x (flat_map vars ts) -> s x = s' x) -> map (apply s) ts = map (apply s') ts.
Proof. intros H. now injection (apply_ext s s' (F 0 ts) H). Qed.

Lemma apply_nothing t : apply V t = t.
Proof. induction t as [|f ts IH]; simpl; auto. now rewrite (map_ext_Forall _ _ IH), map_id. Qed.

Lemma apply_same s s' t : apply s t = apply s' t -> forall x, In x (vars t) -> s x = s' x.
Proof.
  induction t as [y|f ts IH]; simpl; [now intros ? x [<-|[]]|]. rewrite Forall_forall in IH.
  intros [= same] x (t & member & ?)%in_flat_map. eauto using ext_in_map.
Qed.

Lemma apply_twice s s' composed t :
  (forall x, apply s (s' x) = composed x) -> apply s (apply s' t) = apply composed t.
Proof.
  intros H. induction t as [x|f ts IH]; simpl; auto. f_equal. rewrite map_map.
  now apply map_ext_Forall.
Qed.

Definition update (s : N -> tm) x t : N -> tm := fun y => if N.eqb y x then t else s y.

Lemma update_absent s x w ts :
  ~ In x (flat_map vars ts) -> map (apply (update s x w)) ts = map (apply s) ts.
Proof.
  intros H. apply map_apply_ext. intros y ?. unfold update.
  destruct (N.eqb_spec y x); congruence.
Qed.

(** A finite substitution. *)
Definition bindings := list (N * tm).

Fixpoint bound (b : bindings) (x : N) : option tm :=
  match b with [] => None | (y, t) :: b => if N.eqb x y then Some t else bound b x end.

Definition image (b : bindings) (x : N) := match bound b x with Some t => t | None => V x end.
