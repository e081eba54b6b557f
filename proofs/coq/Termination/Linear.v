(** One linear function on natural numbers is at least another if each coefficient is. *)
From Coq Require Import Lia PeanoNat.
From Critpair.Confluence Require Import Lists.
Local Open Scope N_scope.

(** An entry of a variable's vector, or [None] for the constant. *)
Definition unknown := option (N * nat).
(** A sum of unknowns with their coefficients. *)
Definition form := list (unknown * N).

Definition same_unknown (a b : unknown) :=
  match a, b with
  | None, None => true
  | Some (x, i), Some (y, j) => (x =? y) &&& Nat.eqb i j
  | _, _ => false
  end.

Lemma same_unknown_sound a b : same_unknown a b = true -> a = b.
Proof.
  destruct a as [[]|], b as [[]|]; try easy. now intros [->%N.eqb_eq ->%Nat.eqb_eq]%both.
Qed.

(** What is left of p without c times k. *)
Fixpoint less (k : unknown) (c : N) (p : form) : option form :=
  match c, p with
  | 0, _ => Some p
  | _, [] => None
  | _, (j, d) :: p =>
      if same_unknown k j then if c <? d then Some ((j, d - c) :: p) else less k (c - d) p
      else option_map (cons (j, d)) (less k c p)
  end.

Fixpoint dominates (p q : form) : bool :=
  match q with
  | [] => true
  | (k, c) :: q => match less k c p with Some p => dominates p q | None => false end
  end.

Definition exceeds (p q : form) := dominates p ((None, 1) :: q).

Section Value.
Variable entry : N -> nat -> N.

Definition meaning (k : unknown) := match k with Some (x, i) => entry x i | None => 1 end.
Fixpoint value (p : form) := match p with [] => 0 | (k, c) :: p => c * meaning k + value p end.

Lemma value_app p q : value (p ++ q) = value p + value q.
Proof. induction p as [|[]]; simpl; lia. Qed.

Lemma less_sound k p : forall c rest, less k c p = Some rest ->
  value p = c * meaning k + value rest.
Proof.
  induction p as [|[j d] p IH]; intros [|c] rest; try (now intros [= <-]). cbn [less].
  generalize (N.pos c). clear c. intros c. destruct (same_unknown k j) eqn:same.
  - apply same_unknown_sound in same as <-.
    destruct (N.ltb_spec c d); [intros [= <-] | intros ?%IH]; simpl; nia.
  - specialize (IH c). destruct (less k c p); intros [= <-]. simpl. rewrite (IH _ eq_refl). lia.
Qed.

Lemma dominates_sound q : forall p, dominates p q = true -> value q <= value p.
Proof.
  induction q as [|[k c] q IH]; simpl; intros p; [lia|].
  destruct (less k c p) eqn:H; [|easy]. apply less_sound in H. intros ?%IH. lia.
Qed.

Lemma exceeds_sound p q : exceeds p q = true -> value q < value p.
Proof. intros H%dominates_sound. cbn [value meaning] in H. lia. Qed.
End Value.
