(** Tests and folds on lists that stop early, which [forallb] and [&&] do not under [vm_compute]. *)
From Coq Require Export List NArith Bool.
Export ListNotations.
Open Scope lazy_bool_scope.

Lemma both (a b : bool) : a &&& b = true <-> a = true /\ b = true.
Proof. apply andb_true_iff. Qed.

Lemma either (a b : bool) : a ||| b = true <-> a = true \/ b = true.
Proof. apply orb_true_iff. Qed.

Section One.
Context {A : Type} (test : A -> bool).

Fixpoint all xs := match xs with [] => true | x :: xs => test x &&& all xs end.
Fixpoint any xs := match xs with [] => false | x :: xs => test x ||| any xs end.

Lemma all_true xs : all xs = true <-> forall x, In x xs -> test x = true.
Proof. exact (forallb_forall test xs). Qed.

Lemma any_true xs : any xs = true <-> exists x, In x xs /\ test x = true.
Proof. exact (existsb_exists test xs). Qed.
End One.

Lemma all_in {A} (test : A -> bool) xs x : all test xs = true -> In x xs -> test x = true.
Proof. rewrite all_true. auto. Qed.

Lemma any_in {A} (test : A -> bool) xs x : In x xs -> test x = true -> any test xs = true.
Proof. rewrite any_true. eauto. Qed.

Section Two.
Context {A B C : Type}.

Definition all2 (test : A -> B -> bool) := fix all2 xs ys :=
  match xs, ys with
  | [], [] => true
  | x :: xs, y :: ys => test x y &&& all2 xs ys
  | _, _ => false
  end.

Definition fold2 (next : A -> B -> C -> option C) := fix fold2 xs ys c :=
  match xs, ys with
  | [], [] => Some c
  | x :: xs, y :: ys => match next x y c with Some c => fold2 xs ys c | None => None end
  | _, _ => None
  end.
End Two.

Section Distinct.
Context {A : Type} (same : A -> A -> bool).

Fixpoint distinct xs :=
  match xs with [] => true | x :: xs => negb (any (same x) xs) &&& distinct xs end.

Lemma distinct_NoDup xs : (forall x, same x x = true) -> distinct xs = true -> NoDup xs.
Proof.
  intros reflexive. induction xs as [|x xs IH]; simpl; [constructor|].
  intros [new rest]%both. constructor; auto. intros old.
  rewrite (proj2 (any_true _ _)) in new; [discriminate | eauto].
Qed.
End Distinct.

Lemma NoDup_halves {A} (xs ys : list A) :
  NoDup (xs ++ ys) -> NoDup xs /\ NoDup ys /\ forall x, In x xs -> ~ In x ys.
Proof.
  induction xs as [|x xs IH]; simpl; intros H; [repeat split; auto; constructor|].
  apply NoDup_cons_iff in H as [new (left & right & apart)%IH]. rewrite in_app_iff in new.
  repeat split; [constructor | | intros y [<-|?]]; auto.
Qed.

Lemma map_keeps_length {A B} (f : A -> B) xs : length (map f xs) = length xs.
Proof. induction xs; simpl; auto. Qed.

Lemma Forall2_maps {A B C} (Q : B -> C -> Prop) (f : A -> B) (g : A -> C) xs :
  (forall x, In x xs -> Q (f x) (g x)) -> Forall2 Q (map f xs) (map g xs).
Proof. induction xs; simpl; auto 6. Qed.

Lemma one_replaced_length {A} (a b : list A) x y : length (a ++ x :: b) = length (a ++ y :: b).
Proof. induction a; simpl; auto. Qed.

Lemma map_split {A B} (f : A -> B) xs a y b : map f xs = a ++ y :: b ->
  exists a' x b', xs = a' ++ x :: b' /\ a = map f a' /\ y = f x /\ b = map f b'.
Proof.
  intros (a' & rest & -> & <- & (x & b' & -> & <- & <-)%map_eq_cons)%map_eq_app. eauto 8.
Qed.
