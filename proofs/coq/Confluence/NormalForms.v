(** Two distinct terms have no common reduct if no left side matches any part of them. *)
From Critpair.Confluence Require Import Rewriting Matching.

Section NormalForms.
Variable R : system.

Fixpoint is_normal (t : tm) : bool :=
  all (fun rule => negb (matches (fst rule) t)) R &&&
  match t with V _ => true | F _ ts => all is_normal ts end.

Lemma is_normal_sound t u : step R t u -> is_normal t <> true.
Proof.
  induction 1 as [l r s rule|f a b t u _ IH]; intros H.
  - assert (root : all (fun rule => negb (matches (fst rule) (apply s l))) R = true)
      by (destruct (apply s l); now apply both in H).
    rewrite all_true in root. apply root in rule.
    rewrite (proj2 (matches_true _ _)) in rule; [discriminate | now exists s].
  - apply both in H as [_ H]. rewrite all_true in H. auto using in_elt.
Qed.

Lemma normal_stays t w : is_normal t = true -> star (step R) t w -> w = t.
Proof.
  intros normal H. apply (star_keeps (step R) (fun w => w = t)) with t; auto.
  now intros s u ?%is_normal_sound ->.
Qed.

Definition distinct_normal_forms t u := negb (equal t u) &&& is_normal t &&& is_normal u.

Theorem normal_forms_apart t u : distinct_normal_forms t u = true -> ~ joinable (step R) t u.
Proof.
  intros [[differ ?]%both ?]%both (w & from_t & from_u).
  apply normal_stays in from_t, from_u; auto. subst. now rewrite equal_refl in differ.
Qed.
End NormalForms.
