(** The lexicographic path order (Kamin and Levy, 1980) is well-founded and closed under contexts.
    So a system terminates if [greater] holds of the sides of each rule. *)
From Coq Require Import PeanoNat.
From Critpair.Confluence Require Import Rewriting Newman.

Inductive lex (R : relation tm) : relation (list tm) :=
| lex_here s t ss ts : R s t -> length ss = length ts -> lex R (s :: ss) (t :: ts)
| lex_later s ss ts : lex R ss ts -> lex R (s :: ss) (s :: ts).

Lemma lex_length R ss ts : lex R ss ts -> length ss = length ts.
Proof. induction 1; simpl; auto. Qed.

Lemma lex_terminating R : terminating R -> terminating (lex R).
Proof.
  intros terminates ss. remember (length ss) as n eqn:size. revert ss size.
  induction n as [|n shorter]; intros [|s ss] size; try discriminate size.
  { constructor. inversion 1. }
  injection size as size. revert ss size. induction (terminates s) as [s _ smaller]. intros ss size.
  induction (shorter ss size) as [ss _ later]. constructor. intros ts H.
  inversion H; subst; [apply smaller | apply later]; eauto using lex_length.
Qed.

Section Order.
Variable rank : N -> N.
(** The order in which a symbol compares n arguments. *)
Variable places : N -> nat -> list nat.
Hypothesis permutation : forall f n i, In i (places f n) <-> i < n.

Definition arranged f (ts : list tm) := map (fun i => nth i ts (V 0)) (places f (length ts)).

Lemma in_arranged f ts t : In t (arranged f ts) <-> In t ts.
Proof.
  unfold arranged. rewrite in_map_iff. split.
  - intros (i & <- & ?%permutation). now apply nth_In.
  - intros (i & ? & ?)%(In_nth _ _ (V 0)). exists i. now rewrite permutation.
Qed.

Lemma arranged_map g f ts : arranged f (map g ts) = map g (arranged f ts).
Proof.
  unfold arranged. rewrite map_map, map_keeps_length. apply map_ext_in. intros i ?%permutation.
  rewrite <- (map_nth g). apply nth_indep. now rewrite map_keeps_length.
Qed.

Inductive above : relation tm :=
| by_argument f ss s : In s ss -> above (F f ss) s
| through_argument f ss s t : In s ss -> above s t -> above (F f ss) t
| by_rank f ss g ts : (rank g < rank f)%N -> (forall t, In t ts -> above (F f ss) t) ->
    above (F f ss) (F g ts)
| by_status f ss ts : lex above (arranged f ss) (arranged f ts) ->
    (forall t, In t ts -> above (F f ss) t) -> above (F f ss) (F f ts).

Let founded := Acc (fun t s => above s t).
Let among_founded s t := founded s /\ above s t.

Lemma among_founded_terminating : terminating among_founded.
Proof.
  intros s. constructor. intros t [H down].
  pose proof (Acc_inv H down) as lower. clear s H down.
  induction lower as [t _ IH]. constructor. intros u []. auto.
Qed.

(** By induction on the rank, then on the arguments, then on the smaller term. *)
Lemma founded_symbol f : forall ss, (forall s, In s ss -> founded s) -> founded (F f ss).
Proof.
  remember (rank f) as n eqn:ranked. revert f ranked.
  induction (N.lt_wf_0 n) as [n _ lower]. intros f -> ss.
  remember (arranged f ss) as row eqn:arrangement. revert ss arrangement.
  induction (lex_terminating _ among_founded_terminating row) as [row _ earlier].
  intros ss -> arguments. constructor. intros t.
  assert (through : forall s t, In s ss -> above s t -> founded t)
    by (intros s u member down; exact (Acc_inv (arguments s member) down)).
  induction t as [x|g ts IH]; intros H; fold founded; [inversion H; subst; eauto|].
  rewrite Forall_forall in IH. inversion H as [| | |? ? ? decrease]; subst;
    [now apply arguments | eapply through; eauto | |].
  { apply (lower (rank g)); unfold founded; auto. }
  apply (earlier (arranged g ts)); unfold founded; auto.
  assert (all : forall s, In s (arranged g ss) -> founded s) by (intros s ?%in_arranged; auto).
  clear - decrease all. induction decrease; [apply lex_here | apply lex_later];
    unfold among_founded; simpl in all; auto.
Qed.

Theorem above_terminating : terminating above.
Proof.
  intros t. induction t as [x|f ts IH]; [constructor; inversion 1|].
  now apply founded_symbol, Forall_forall.
Qed.

Lemma above_context f a b s t : above s t -> above (F f (a ++ s :: b)) (F f (a ++ t :: b)).
Proof.
  intros H. apply by_status.
  - unfold arranged. rewrite (one_replaced_length a b t s).
    assert (member : In (length a) (places f (length (a ++ s :: b)))).
    { apply permutation. clear. induction a; simpl; [apply Nat.lt_0_succ | now apply le_n_S]. }
    induction (places _ _) as [|i rest IH]; [easy|]. simpl.
    destruct (Nat.eq_dec i (length a)) as [->|other].
    + rewrite !nth_middle. apply lex_here; now rewrite ?map_keeps_length.
    + replace (nth i (a ++ t :: b) (V 0)) with (nth i (a ++ s :: b) (V 0)).
      * apply lex_later, IH. now destruct member.
      * clear - other. revert i other. induction a; intros [|i]; simpl; auto; easy.
  - intros u [|[<-|]]%in_app_iff; [| apply through_argument with s |];
      auto using by_argument, in_or_app, in_cons, in_eq.
Qed.

(** Compares two rows at their first difference. It never asks a question that transitivity has
    settled, which is what keeps [greater] polynomial without a table (Loechner, 2006). *)
Definition rows (greater : tm -> tm -> bool) (s : tm) (reaches : tm -> bool) := fix rows ss ts :=
  match ss, ts with
  | s' :: ss, t' :: ts =>
      if equal s' t' then rows ss ts
      else if greater s' t' then all (greater s) ts else any reaches ss
  | _, _ => false
  end.

Fixpoint greater (fuel : nat) (s t : tm) : bool :=
  match fuel, s with
  | S fuel, F f ss =>
      let reaches s' := equal s' t ||| greater fuel s' t in
      match t with
      | V _ => any reaches ss
      | F g ts =>
          if N.ltb (rank g) (rank f) then all (greater fuel s) ts
          else if N.eqb f g &&& Nat.eqb (length ss) (length ts)
          then rows (greater fuel) s reaches (arranged f ss) (arranged f ts)
          else any reaches ss
      end
  | _, _ => false
  end.

Lemma rows_sound v greater s reaches ss : forall ts,
  (forall s t, greater s t = true -> above (apply v s) (apply v t)) ->
  length ss = length ts -> rows greater s reaches ss ts = true ->
  (exists s', In s' ss /\ reaches s' = true) \/
  lex above (map (apply v) ss) (map (apply v) ts) /\ forall t, In t ts ->
    greater s t = true \/ exists s', In s' ss /\ (s' = t \/ greater s' t = true).
Proof.
  induction ss as [|s' ss IH]; intros [|t' ts] sound size; try discriminate.
  injection size as size. simpl.
  destruct (equal s' t') eqn:same; [|destruct (greater s' t') eqn:down].
  - apply equal_true in same as <-. intros [(u & ? & ?)|[? rest]]%IH; eauto. right.
    split; [now apply lex_later|]. intros t [<-|[|(u & ? & ?)]%rest]; eauto 6.
  - rewrite all_true. intros rest. right. split; [|intros t [<-|]; eauto 6].
    apply lex_here; rewrite ?map_keeps_length; auto.
  - intros (u & ? & ?)%any_true. eauto.
Qed.

Lemma greater_sound v fuel : forall s t, greater fuel s t = true -> above (apply v s) (apply v t).
Proof.
  induction fuel as [|fuel IH]; intros [x|f ss] t; try easy.
  assert (reach : forall t s, In s ss -> s = t \/ greater fuel s t = true ->
                    above (apply v (F f ss)) (apply v t)).
  { intros u s ?%(in_map (apply v)) [<-|?%IH]; simpl; eauto using by_argument, through_argument. }
  assert (some : any (fun s => equal s t ||| greater fuel s t) ss = true ->
                   above (apply v (F f ss)) (apply v t)).
  { intros (s & ? & H%either)%any_true. rewrite equal_true in H. eauto. }
  cbn [greater]. destruct t as [y|g ts]; auto. destruct (N.ltb_spec (rank g) (rank f)).
  - rewrite all_true. intros rest. apply by_rank; auto. intros u (t & <- & ?)%in_map_iff.
    apply (IH (F f ss)). auto.
  - destruct (N.eqb_spec f g) as [<-|]; auto. destruct (Nat.eqb_spec (length ss) (length ts)); auto.
    intros [(s & member%in_arranged & ?) | [decrease rest]]%(rows_sound v); auto.
    + apply some, any_true. eauto.
    + apply by_status; [now rewrite !arranged_map|]. intros u (t & <- & member)%in_map_iff.
      apply (in_arranged f), rest in member as [?%IH | (s & ?%in_arranged & ?)]; eauto.
    + unfold arranged. rewrite !map_keeps_length. congruence.
Qed.

Definition decreasing (R : system) :=
  all (fun '(l, r) => greater (size l + size r) l r) R.

Theorem decreasing_terminating R : decreasing R = true -> terminating (step R).
Proof.
  unfold decreasing. rewrite all_true. intros rules s.
  induction (above_terminating s) as [s _ IH]. constructor. intros t H. apply IH. clear IH.
  induction H as [l r v ?%rules|]; eauto using greater_sound, above_context.
Qed.
End Order.
