(** With the values a and b, the rule a => b is no improvement. Nothing but the definitions is used,
    so they are not vacuous whatever the library does. *)
From Coq Require Import List NArith.
From Critpair Require Import Definitions.
Import ListNotations.

Definition a := Fun 0 [].
Definition b := Fun 1 [].
Definition L := {|
  symbols := [(0%N, []); (1%N, [])]; classes := [[Production a []; Production b []]];
  with_variables := []; frames := [[]]; evaluation := []; values := 0; observes_shapes := true |}.

Lemma a_formed : formed (symbols L) 0 a.
Proof. apply formed_Fun with (ks := []); simpl; auto. Qed.

Lemma any_fits : fits L (member L) (fun _ _ => a) [].
Proof. split; [intros m n; apply a_formed | easy]. Qed.

Lemma shape_of_a : shape L 0 a a.
Proof.
  now apply (first_match L 0 [] (Production a []) [Production b []] _ (fun _ => blank) eq_refl
               any_fits).
Qed.

Lemma shape_of_b : shape L 0 b b.
Proof.
  apply (first_match L 0 [Production a []] (Production b []) [] _ (fun _ => blank) eq_refl
           any_fits); try easy.
  now intros q w [<- | []].
Qed.

Theorem claim : ~ improvement L (Rule a b [] []).
Proof.
  intro H. destruct (H a b a_formed) with (k := 0) (result := a) as (j & t & J & Run & _ & Alike).
  - easy.
  - now apply at_root, (contract L (Rule a b [] []) _ any_fits).
  - constructor.
  - apply (by_production L 0 (Production a []) _ (or_introl eq_refl) any_fits).
  - inversion J. subst. inversion Run. subst. discriminate (Alike eq_refl a b shape_of_a shape_of_b).
Qed.

Print Assumptions claim.
