(** An argument of each call, under the subterm relation, measures minimal chains (Hirokawa and
    Middeldorp, 2007). *)
From Critpair.Confluence Require Import Rewriting Newman.
From Critpair.Termination Require Import Relative Subterms DependencyPairs DependencyGraph.

Section Criterion.
Variables (R : system) (place : N -> nat).

Definition chosen (t : tm) := match t with V _ => None | F f ts => nth_error ts (place f) end.

Lemma chosen_instance v t u : chosen t = Some u -> chosen (apply v t) = Some (apply v u).
Proof. destruct t; [easy|]. apply map_nth_error. Qed.

Definition shrinks (may_stay : bool) (p : dependency R) :=
  match chosen (caller p), chosen (call p) with
  | Some s, Some t => may_stay &&& equal s t ||| any (equal t) (proper_parts s)
  | _, _ => false
  end.

Let bounds b t := forall u, chosen t = Some u -> star (descent R) b u.

Lemma bounds_inside b s t : star (inside R) s t -> bounds b s -> bounds b t.
Proof.
  apply star_keeps. intros ? ? [f a c u w one]. unfold bounds. simpl. generalize (place f).
  induction a as [|x a IH]; intros [|i]; simpl; try apply IH; auto.
  intros H ? [= <-]. eapply star_trans; [now apply H | apply star_one; now left].
Qed.

Lemma shrinks_sound may_stay p v b : shrinks may_stay p = true -> bounds b (apply v (caller p)) ->
  bounds b (apply v (call p)) /\
  (may_stay = false ->
    exists c, relative (descent R) (descent R) b c /\ bounds c (apply v (call p))).
Proof.
  unfold shrinks, bounds. destruct (chosen (caller p)) as [s|] eqn:left; [|easy].
  destruct (chosen (call p)) as [t|] eqn:right; [|easy].
  rewrite (chosen_instance v _ _ left), (chosen_instance v _ _ right).
  intros [[-> <-%equal_true]%both | (t' & member & <-%equal_true)%any_true]%either H; [easy|].
  specialize (H _ eq_refl). apply (proper_part_instance v) in member as (u & first & rest).
  assert (descent R (apply v s) u) by now right.
  apply (star_incl _ (descent R)) in rest; [|unfold descent; auto].
  split; [intros ? [= <-]; eauto using star_trans|]. exists u.
  split; [now exists (apply v s) | now intros ? [= <-]].
Qed.

Theorem subterm_criterion cycles is_cut : proper R = true ->
  all (shrinks false) (filter is_cut cycles) = true ->
  all (shrinks true) (filter (fun p => negb (is_cut p)) cycles) = true ->
    is_measured R cycles is_cut.
Proof.
  intros is_proper strictly weakly. exists (relative (descent R) (descent R)), bounds. split.
  - intros t parts. assert (founded : forall b, ends (descent R) b ->
      ends (relative (descent R) (descent R)) b) by (apply ends_relative; easy).
    unfold bounds. destruct (chosen t) as [u|] eqn:H.
    + exists u. split; [|now intros ? [= <-]]. apply founded, descent_ends, parts.
      destruct t; [easy | exact (nth_error_In _ _ H)].
    + exists (V 0). split; [|easy]. apply founded, descent_ends, undefined_ends; try easy.
      apply not_true_iff_false. now intros ([[] ?] & _ & ?)%any_true.
  - intros p v b u member _ _ bound run.
    destruct (shrinks_sound (negb (is_cut p)) p v b) as [? lower]; auto.
    { destruct (is_cut p) eqn:H; [apply (all_in _ _ _ strictly) | apply (all_in _ _ _ weakly)];
        apply filter_In; now rewrite H. }
    split; [eauto using bounds_inside|]. intros cut. rewrite cut in lower.
    destruct lower as (c & ? & ?); eauto using bounds_inside.
Qed.
End Criterion.
