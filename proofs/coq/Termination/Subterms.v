(** If the steps from a term end, so do those that may also pass to an argument. *)
From Critpair.Confluence Require Import Rewriting Newman.
From Critpair.Termination Require Import Relative.

Definition argument s t := In t (arguments s).

Fixpoint subterms (t : tm) := t :: match t with V _ => [] | F _ ts => flat_map subterms ts end.
Definition proper_parts (t : tm) := flat_map subterms (arguments t).

Fixpoint part_at (path : list nat) (t : tm) : option tm :=
  match path with
  | [] => Some t
  | i :: path => match nth_error (arguments t) i with Some u => part_at path u | None => None end
  end.

Lemma subterm_instance v s : forall t, In t (subterms s) -> star argument (apply v s) (apply v t).
Proof.
  induction s as [x|f ss IH] using tm_induction; intros t [<-|H]; auto; [easy|].
  apply in_flat_map in H as (s & ? & ?). apply star_trans with (apply v s); auto.
  now apply star_one, in_map.
Qed.

Lemma proper_part_instance v s t : In t (proper_parts s) ->
  exists u, argument (apply v s) u /\ star argument u (apply v t).
Proof.
  destruct s; [easy|]. intros (u & ? & ?)%in_flat_map. exists (apply v u).
  split; [now apply in_map | now apply subterm_instance].
Qed.

Lemma variable_is_subterm x t : In x (vars t) -> In (V x) (subterms t).
Proof.
  induction t as [y|f ts IH] using tm_induction; simpl; [intros [->|[]]; auto|].
  rewrite !in_flat_map. intros (t & ? & ?). eauto.
Qed.

Section Descent.
Variable R : system.

Definition descent s t := step R s t \/ argument s t.

Lemma step_in_subterm s t : star argument s t ->
  forall t', step R t t' -> exists s', step R s s' /\ star argument s' t'.
Proof.
  induction 1 as [[|f ss] t H| |s u t _ first _ second]; intros t' one; [easy | | eauto |].
  - apply in_split in H as (a & b & H). simpl in H. subst. exists (F f (a ++ t' :: b)).
    split; [now constructor | apply star_one, in_elt].
  - apply second in one as (u' & (s' & ? & ?)%first & ?). eauto using star_trans.
Qed.

Theorem descent_ends s : ends (step R) s -> ends descent s.
Proof.
  intros H. generalize (star_refl argument s). generalize s at 2 3.
  induction H as [s _ later]. intros t.
  induction t as [|f ts IH] using tm_induction; intros inside; constructor; intros u [one|member];
    try (destruct (step_in_subterm _ _ inside _ one) as (? & ? & ?); eauto); [easy|].
  eauto using star_trans.
Qed.

Lemma subterm_ends s t : star argument s t -> ends (step R) s -> ends (step R) t.
Proof.
  intros inside H%descent_ends. apply (ends_by _ descent (fun t => t)); [now left|].
  revert H. apply ends_later. revert inside. apply star_incl. unfold descent. auto.
Qed.
End Descent.
