(** The rules do not terminate if a term reaches an instance of itself, in some context, with a
    strict step. This is about the terms of Definitions.v, so each term has to be over the
    signature. *)
From Critpair Require Import Definitions.
From Critpair.Confluence Require Import Evidence Rewriting Matching Newman Transfer Runs.
From Critpair.Termination Require Import Relative Subterms.

Section Loops.
Variable Sigma : signature.

Fixpoint is_formed (t : tm) :=
  match t with V _ => true | F f ts => declared Sigma f (length ts) &&& all is_formed ts end.

Definition is_context (c : term -> term) :=
  forall rules s t, rewrites Sigma rules s t -> rewrites Sigma rules (c s) (c t).

Lemma formed_argument f a t b v : is_formed (F f (a ++ t :: b)) = true -> is_formed t = true /\
  exists c, is_context c /\
    forall u, embed Sigma (apply v (F f (a ++ u :: b))) = c (embed Sigma (apply v u)).
Proof.
  intros [root parts]%both. split; [exact (all_in _ _ _ parts (in_elt _ _ _))|].
  set (row ts := map (embed Sigma) (map (apply v) ts)).
  exists (fun u => Fun f (row a ++ u :: row b)). split; [intros ? ? ?; apply in_argument|].
  intros u. simpl. now rewrite map_keeps_length, (one_replaced_length a b u t), root, !map_app.
Qed.

Lemma formed_step rules v t u : first_order Sigma rules = true -> step (map erase_rule rules) t u ->
  is_formed t = true -> rewrites Sigma rules (embed Sigma (apply v t)) (embed Sigma (apply v u)).
Proof.
  intros checked. induction 1 as [l r s rule|f a b t u _ IH].
  - intros _. rewrite !(apply_twice v s (fun x => apply v (s x))) by easy. now apply embed_at_root.
  - intros (? & c & context & same)%(formed_argument _ _ _ _ v). rewrite !same. auto.
Qed.

Lemma formed_part v path : forall t u, part_at path t = Some u -> is_formed t = true ->
  exists c, is_context c /\ embed Sigma (apply v t) = c (embed Sigma (apply v u)).
Proof.
  induction path as [|i path IH]; simpl; intros t u.
  - intros [= <-] _. exists (fun t => t). now split.
  - destruct (nth_error _ i) as [s|] eqn:H; [|easy]. apply nth_error_In in H.
    destruct t as [|f ts]; [easy|]. apply in_split in H as (a & b & H). simpl in H. subst ts.
    intros found (formed & c & ? & ->)%(formed_argument _ _ _ _ v).
    destruct (IH _ _ found formed) as (d & ? & ->). exists (fun t => c (d t)).
    unfold is_context in *. auto.
Qed.

Variables (strict weak : list (term * term)) (proof : loop).
Hypothesis strict_checked : first_order Sigma strict = true.
Hypothesis weak_checked : first_order Sigma weak = true.

Let first := erase (start proof).
Let last := ending first (round proof).
Let by_strict := is_step (map erase_rule strict).
Let by_weak := is_step (map erase_rule weak).

Fixpoint goes_round t run : bool :=
  match run with
  | [] => is_formed t
  | m :: run => is_formed t &&& (by_strict t m ||| by_weak t m) &&& goes_round (target m) run
  end.

Fixpoint has_strict_step t run : bool :=
  match run with [] => false | m :: run => by_strict t m ||| has_strict_step (target m) run end.

Definition comes_back :=
  match part_at (comeback proof) last with Some t => matches first t | None => false end.

Let next := relative (rewrites Sigma strict) (rewrites Sigma weak).
Let runs := star (union term (rewrites Sigma strict) (rewrites Sigma weak)).
Let passes s u := exists t, next s t /\ runs t u.

Lemma passes_after s t u : runs s t -> passes t u -> passes s u.
Proof.
  induction 1 as [s t [one|one]| |]; auto; intros (w & (x & before & ?) & after).
  - exists t. split; [exists s; auto|]. apply star_trans with x.
    + revert before. apply star_incl. intros. apply star_one. now right.
    + apply star_trans with w; [apply star_one; now left | easy].
  - exists w. split; auto. exists x. eauto using star_trans.
Qed.

Lemma round_sound c v run : is_context c -> forall t, goes_round t run = true ->
  let at_ t := c (embed Sigma (apply v t)) in
  is_formed (ending t run) = true /\ runs (at_ t) (at_ (ending t run)) /\
  (has_strict_step t run = true -> passes (at_ t) (at_ (ending t run))).
Proof.
  intros context. induction run as [|m run IH]; simpl; intros t; [unfold runs; now repeat split|].
  intros [[formed one]%both (? & rest & passed)%IH]%both. split; auto.
  destruct (by_strict t m) eqn:first_step.
  - apply is_step_sound, (formed_step _ v), context in first_step; auto. split.
    + eapply star_trans; [apply star_one; left|]; eauto.
    + eexists. split; [eexists|]; eauto.
  - apply is_step_sound, (formed_step _ v), context in one; auto.
    assert (runs (c (embed Sigma (apply v t))) (c (embed Sigma (apply v (target m)))))
      by (apply star_one; now right).
    split; [eapply star_trans|]; eauto using passes_after.
Qed.

Theorem loop_sound : goes_round first (round proof) = true ->
  has_strict_step first (round proof) &&& comes_back = true ->
    ~ terminating_relative Sigma strict weak.
Proof.
  intros goes [is_strict back]%both terminates. unfold comes_back in back.
  destruct (part_at _ _) as [t|] eqn:part; [|easy]. apply matches_true in back as [again <-].
  enough (H : forall s, ends next s ->
    forall c v, is_context c -> ~ runs s (c (embed Sigma (apply v first)))).
  { apply (H _ (terminates _ (embed_formed Sigma strict strict_checked (apply V first))) (fun t =>
      t) V);
      [easy | apply star_refl]. }
  induction 1 as [s _ IH]. intros c v context run.
  destruct (round_sound c v _ context _ goes) as (formed & _ & passed).
  destruct (passes_after _ _ _ run (passed is_strict)) as (u & one & rest).
  destruct (formed_part v _ _ _ part formed) as (d & ? & same). fold last in rest.
  rewrite same, (apply_twice v again (fun x => apply v (again x))) in rest by easy.
  revert rest. apply (IH u one (fun t => c (d t))). unfold is_context in *. auto.
Qed.
End Loops.
