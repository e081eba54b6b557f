(** If two terms have a unifier, [unifier] finds a substitution that is at least as general.
    The critical pair lemma needs no more: to find too general a one only makes a check fail. *)
From Coq Require Import PeanoNat.
From Critpair.Confluence Require Import Terms.

(** Adds x = t, where neither mentions a variable that b binds. *)
Definition bind (x : N) (t : tm) (b : bindings) : option bindings :=
  if equal (V x) t then Some b
  else if any (N.eqb x) (vars t) then None
  else Some ((x, t) :: map (fun e => (fst e, apply (update V x t) (snd e))) b).

Definition resolve (b : bindings) (t : tm) := match t with V x => image b x | _ => t end.

Fixpoint unify (depth : nat) (t u : tm) (b : bindings) : option bindings :=
  match depth with
  | 0 => Some b
  | S depth =>
      match resolve b t, resolve b u with
      | V x, w | w, V x => bind x (apply (image b) w) b
      | F f ts, F g us => if N.eqb f g then fold2 (unify depth) ts us b else None
      end
  end.

(** Deeper than any term that the kernel builds. *)
Definition deepest := N.to_nat 10001.
Definition unifier (t u : tm) := unify deepest t u [].

Lemma size_of_part s x t : In x (vars t) -> t = V x \/ size (s x) < size (apply s t).
Proof.
  induction t as [y|f ts IH]; simpl; [intros [->|[]]; auto|]. intros H. right.
  apply Nat.lt_succ_r. induction IH as [|t ts head _ tail]; [easy|]. simpl in *.
  apply in_app_iff in H as [[->|H]%head|H%tail].
  - apply Nat.le_add_r.
  - apply Nat.lt_le_incl in H. rewrite H. apply Nat.le_add_r.
  - rewrite H, Nat.add_comm. apply Nat.le_add_r.
Qed.

Section Solution.
Variable s : N -> tm.

Definition solves (b : bindings) := Forall (fun e => apply s (snd e) = s (fst e)) b.
Definition solved (b : option bindings) := match b with Some b => solves b | None => False end.

Lemma solves_image b x : solves b -> apply s (image b x) = s x.
Proof.
  unfold image. induction 1 as [|[y t] b]; simpl; auto. destruct (N.eqb_spec x y); now subst.
Qed.

Lemma solves_apply b t : solves b -> apply s (apply (image b) t) = apply s t.
Proof. auto using apply_twice, solves_image. Qed.

Lemma bind_solved x t b : solves b -> s x = apply s t -> solved (bind x t b).
Proof.
  intros old same. unfold bind. destruct (equal (V x) t) eqn:trivial; auto.
  destruct (any _ _) eqn:occurs.
  - apply any_true in occurs as (y & member & <-%N.eqb_eq).
    destruct (size_of_part s _ _ member) as [->|smaller].
    + now rewrite equal_refl in trivial.
    + rewrite same in smaller. exact (Nat.lt_irrefl _ smaller).
  - constructor; auto. apply Forall_map. revert old. apply Forall_impl. simpl. intros e <-.
    apply apply_twice. intros y. unfold update. destruct (N.eqb_spec y x); now subst.
Qed.

Lemma unify_solved depth : forall t u b,
  solves b -> apply s t = apply s u -> solved (unify depth t u b).
Proof.
  induction depth as [|depth IH]; intros t u b old same; cbn [unify]; auto.
  assert (resolved : forall t, apply s t = apply s (resolve b t)).
  { intros [x|]; simpl; auto. now rewrite solves_image. }
  rewrite (resolved t), (resolved u) in same. clear resolved.
  destruct (resolve b t) as [x|f ts]; [apply bind_solved; now rewrite ?solves_apply|].
  destruct (resolve b u) as [y|g us]; [apply bind_solved; now rewrite ?solves_apply|].
  injection same as <- same. rewrite N.eqb_refl. clear t u. revert us b old same.
  induction ts as [|t ts tail]; intros [|u us] b old; try easy. intros [= head same]. simpl.
  specialize (IH t u b old head). destruct (unify depth t u b); auto.
Qed.

Theorem most_general t u : apply s t = apply s u ->
  exists b, unifier t u = Some b /\ forall w, apply s (apply (image b) w) = apply s w.
Proof.
  intros H%(unify_solved deepest t u [] (Forall_nil _)). fold (unifier t u) in H.
  destruct (unifier t u) as [b|]; [|easy]. eauto using solves_apply.
Qed.
End Solution.
