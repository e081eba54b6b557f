(** Boolean tests on lists. The virtual machine evaluates the arguments of a function first, so the
    checker uses [&&&], [|||], [some] and [every], which stop as soon as the answer is known. *)
From Coq Require Export List NArith Arith Bool Lia Relations.
Export ListNotations.
#[global] Open Scope lazy_bool_scope.

Lemma both (a b : bool) : a &&& b = true -> a = true /\ b = true.
Proof. now destruct a. Qed.

Lemma either (a b : bool) : a ||| b = true -> a = true \/ b = true.
Proof. destruct a; auto. Qed.

Section Tests.
Context {A B : Type} (test : A -> bool) (compare : A -> B -> bool).

Fixpoint some (l : list A) := match l with [] => false | a :: l => test a ||| some l end.
Fixpoint every (l : list A) := match l with [] => true | a :: l => test a &&& every l end.
Fixpoint pairwise (l : list A) (r : list B) :=
  match l, r with
  | [], [] => true
  | a :: l, b :: r => compare a b &&& pairwise l r
  | _, _ => false
  end.

Lemma some_spec l : some l = true <-> exists a, In a l /\ test a = true.
Proof. rewrite <- existsb_exists. reflexivity. Qed.

Lemma every_spec l : every l = true <-> forall a, In a l -> test a = true.
Proof. rewrite <- forallb_forall. reflexivity. Qed.

Lemma pairwise_map {C} (f : A -> C) (g : B -> C) l : forall r,
  (forall a b, In a l -> compare a b = true -> f a = g b) ->
  pairwise l r = true -> map f l = map g r.
Proof.
  induction l; destruct r; simpl; try easy. intros H [? ?]%both. f_equal; auto.
Qed.
End Tests.

(** Takes the boolean hypotheses apart. *)
Ltac unpack :=
  repeat match goal with
  | H : _ &&& _ = true |- _ => apply both in H; destruct H as [H ?]
  | H : some _ _ = true |- _ => apply some_spec in H; destruct H as (? & ? & H)
  | H : every _ _ = true |- _ => rewrite every_spec in H
  | H : negb _ = true |- _ => apply negb_true_iff in H
  | H : Nat.eqb _ _ = true |- _ => apply Nat.eqb_eq in H
  | H : N.eqb _ _ = true |- _ => apply N.eqb_eq in H
  | H : Nat.ltb _ _ = true |- _ => apply Nat.ltb_lt in H
  | H : Nat.leb _ _ = true |- _ => apply Nat.leb_le in H
  end.

(** Decides each comparison of numbers in the goal. *)
Ltac compare_numbers :=
  repeat match goal with
  | |- context [Nat.ltb ?a ?b] => destruct (Nat.ltb_spec a b); try lia
  | |- context [Nat.eqb ?a ?b] => destruct (Nat.eqb_spec a b); try lia
  end.

Lemma size_of_map {A B} (f : A -> B) l : length (map f l) = length l.
Proof. induction l; simpl; auto. Qed.

Lemma size_of_seq n : forall k, length (seq k n) = n.
Proof. induction n; simpl; auto. Qed.

Lemma map_split {A B} (f : A -> B) l : forall before b after, map f l = before ++ b :: after ->
  exists l1 a l2, l = l1 ++ a :: l2 /\ before = map f l1 /\ b = f a /\ after = map f l2.
Proof.
  intros before b after (l1 & r & -> & <- & H)%map_eq_app.
  apply map_eq_cons in H as (a & l2 & -> & <- & <-). eauto 8.
Qed.

Lemma app_alike {A} (l1 : list A) : forall l2 r1 r2,
  length l1 = length l2 -> l1 ++ r1 = l2 ++ r2 -> l1 = l2 /\ r1 = r2.
Proof.
  induction l1; destruct l2; simpl; try easy. intros r1 r2 [= H] [= -> E].
  destruct (IHl1 _ _ _ H E) as [-> ->]. auto.
Qed.

Lemma in_nth_list {A} (a : A) ls n : In a (nth n ls []) -> In a (concat ls).
Proof.
  intro H. apply in_concat. destruct (nth_in_or_default n ls []) as [? | E]; eauto.
  now rewrite E in H.
Qed.

(** Sets as lists, and the least one that holds some roots and is closed under [next]. *)
Section Sets.
Context {A : Type} (same : forall a b : A, {a = b} + {a <> b}).

Definition among (l : list A) (a : A) := if in_dec same a l then true else false.

Lemma among_spec l a : among l a = true <-> In a l.
Proof. unfold among. destruct in_dec; easy. Qed.

Variable next : A -> list A.

Fixpoint reach (fuel : nat) (found pending : list A) : option (list A) :=
  match fuel, pending with
  | _, [] => Some found
  | 0, _ => None
  | S fuel, a :: rest =>
      if among found a then reach fuel found rest else reach fuel (a :: found) (next a ++ rest)
  end.

Lemma reach_closed fuel : forall found pending set, reach fuel found pending = Some set ->
  (forall a b, In a found -> In b (next a) -> In b found \/ In b pending) ->
  (forall a, In a found \/ In a pending -> In a set) /\
  (forall a b, In a set -> In b (next a) -> In b set).
Proof.
  induction fuel; intros found [|a rest] set E H; simpl in E; try discriminate.
  1, 2: injection E as <-; split; [intros ? [|[]] | intros a b Ha Hb; destruct (H a b)]; easy.
  destruct (among found a) eqn:F; [apply among_spec in F|]; apply IHfuel in E as [E1 E2].
  - split; auto. intros ? [| [<- |]]; auto.
  - intros x y Hx Hy. destruct (H x y) as [| [<- |]]; auto.
  - split; auto. intros ? [| [<- |]]; apply E1; simpl; auto using in_or_app.
  - intros x y [<- | Hx] Hy; auto using in_or_app.
    destruct (H x y) as [| [<- |]]; simpl; auto using in_or_app.
Qed.

(** Whether [test] holds of all that the roots lead to. *)
Definition throughout (fuel : nat) (test : A -> bool) (roots : list A) :=
  match reach fuel [] roots with Some set => every test set | None => false end.

Definition hereditary (test : A -> bool) (P : A -> Prop) :=
  forall a, P a -> test a = true /\ forall b, In b (next a) -> P b.

Lemma throughout_spec fuel test roots : throughout fuel test roots = true ->
  exists P, hereditary test P /\ forall a, In a roots -> P a.
Proof.
  unfold throughout. destruct reach as [set|] eqn:E; try easy. intro H. unpack.
  apply reach_closed in E as [E1 E2]; try easy.
  exists (fun a => In a set). unfold hereditary. split; eauto.
Qed.
End Sets.
