(** Sorted forms for associative and commutative symbols. The laws lead from each term to its
    sorted form, and in a total order terms that are equal by the laws have the same one. *)
From Critpair.Confluence Require Import Rewriting.

Section Sorting.
Variables (commutes associates : N -> bool) (in_order : tm -> tm -> bool).

Fixpoint summands f (t : tm) : list tm :=
  match t with
  | F g [a; b] => if N.eqb g f then summands f a ++ summands f b else [t]
  | _ => [t]
  end.

Fixpoint sum f (ts : list tm) : tm :=
  match ts with [] => V 0 | [t] => t | t :: ts => F f [t; sum f ts] end.

Fixpoint insert (t : tm) (us : list tm) :=
  match us with u :: rest => if in_order t u then t :: us else u :: insert t rest | [] => [t] end.

Notation merge ts us := (fold_right insert us ts).

Definition plus f a b :=
  if associates f then sum f (merge (summands f a ++ summands f b) [])
  else if commutes f &&& negb (in_order (F f [a; b]) (F f [b; a])) then F f [b; a] else F f [a; b].

Definition combined f ts := match ts with [a; b] => plus f a b | _ => F f ts end.

Fixpoint sorted (t : tm) : tm := match t with V _ => t | F f ts => combined f (map sorted ts) end.

Lemma summands_induction f (P : tm -> list tm -> Prop) :
  (forall t, summands f t = [t] -> P t [t]) ->
  (forall a b, P a (summands f a) -> P b (summands f b) ->
     P (F f [a; b]) (summands f a ++ summands f b)) -> forall t, P t (summands f t).
Proof.
  intros single double.
  induction t as [|g [|a [|b [|]]] IH] using tm_induction; try now apply single.
  specialize (single (F g [a; b])). simpl in *. destruct (N.eqb_spec g f) as [->|]; auto 6.
Qed.

Lemma some_summand f t : summands f t <> [].
Proof.
  apply (summands_induction f (fun _ ts => ts <> [])); [easy|]. now intros ? ? ? _ []%app_eq_nil.
Qed.

Lemma sum_cons f t ts : ts <> [] -> sum f (t :: ts) = F f [t; sum f ts].
Proof. now destruct ts. Qed.

Lemma insert_some t us : insert t us <> [].
Proof. destruct us; simpl; [|destruct (in_order _ _)]; easy. Qed.

Lemma merge_some ts us : ts <> [] -> merge ts us <> [].
Proof. destruct ts; [easy|]. intros _. apply insert_some. Qed.

Lemma both_summands f a b : summands f a ++ summands f b <> [].
Proof. now intros [?%some_summand _]%app_eq_nil. Qed.

Section Reaching.
Variable Q : relation tm.
Hypotheses (same : reflexive tm Q) (chain : transitive tm Q) (inside : in_contexts Q).
Hypothesis commute : forall f a b, commutes f = true ->
  in_order (F f [a; b]) (F f [b; a]) = false -> Q (F f [a; b]) (F f [b; a]).
Hypothesis associate : forall f a b c, associates f = true ->
  Q (F f [F f [a; b]; c]) (F f [a; F f [b; c]]) /\
  (in_order a b = false ->
    Q (F f [a; b]) (F f [b; a]) /\ Q (F f [a; F f [b; c]]) (F f [b; F f [a; c]])).

Let on_the_right f a t u : Q t u -> Q (F f [a; t]) (F f [a; u]) := inside f [a] [] t u.

Lemma reaches_sum f t : associates f = true -> Q t (sum f (summands f t)) /\
  forall us, us <> [] -> Q (F f [t; sum f us]) (sum f (summands f t ++ us)).
Proof.
  intros H. pattern t, (summands f t). apply summands_induction; clear t.
  - intros t _. split; [apply same|]. intros [|]; [easy | intros _; apply same].
  - intros a b [_ first] [alone second]. split.
    + eapply chain; [apply on_the_right, alone | apply first, some_summand].
    + intros us ?. eapply chain; [apply (associate f a b _ H)|]. rewrite <- app_assoc.
      eapply chain; [now apply on_the_right, second | apply first]. now intros []%app_eq_nil.
Qed.

Lemma reaches_insert f t us : associates f = true -> Q (sum f (t :: us)) (sum f (insert t us)).
Proof.
  intros H. induction us as [|u us IH]; [apply same|]. cbn [insert].
  destruct (in_order t u) eqn:wrong; [apply same|].
  rewrite (sum_cons f u (insert t us)) by apply insert_some.
  eapply chain; [|apply on_the_right, IH].
  destruct us; [apply (associate f t u t) | apply associate]; auto.
Qed.

Lemma reaches_merge f ts : associates f = true -> Q (sum f ts) (sum f (merge ts [])).
Proof.
  intros H. induction ts as [|t [|u ts] IH]; try apply same.
  eapply chain; [|now apply reaches_insert].
  rewrite !(sum_cons f t); [now apply on_the_right | apply insert_some | easy].
Qed.

Theorem reaches_sorted t : Q t (sorted t).
Proof.
  induction t as [|f ts IH]; [apply same|]. apply chain with (F f (map sorted ts)).
  { apply argumentwise; auto. induction IH; simpl; auto. }
  simpl. destruct (map sorted ts) as [|a [|b [|]]]; try apply same. unfold combined, plus.
  destruct (associates f) eqn:H.
  - eapply chain; [|now apply reaches_merge]. destruct (reaches_sum f (F f [a; b]) H) as [flat _].
    simpl in flat. now rewrite N.eqb_refl in flat.
  - destruct (commutes f) eqn:?; [destruct (in_order _ _) eqn:?|]; simpl; auto.
Qed.
End Reaching.

Hypothesis total : forall s t, in_order s t = false -> in_order t s = true.
Hypothesis antisymmetric : forall s t, in_order s t = true -> in_order t s = true -> s = t.
Hypothesis transitive : forall s t u, in_order s t = true -> in_order t u = true ->
  in_order s u = true.

Lemma inserts_commute s t us : insert s (insert t us) = insert t (insert s us).
Proof.
  assert (ordered : forall s t, in_order s t = true ->
    insert s (insert t us) = insert t (insert s us));
    [|destruct (in_order s t) eqn:?; [|symmetry]; auto].
  clear s t. intros s t H. destruct (in_order t s) eqn:back; [now rewrite (antisymmetric s t)|].
  induction us as [|u us IH]; simpl; [now rewrite H, back|]. destruct (in_order t u) eqn:later.
  - rewrite (transitive s t u) by easy. simpl. now rewrite H, back, later.
  - simpl. destruct (in_order s u); simpl; now rewrite ?back, later, ?IH.
Qed.

Lemma merge_insert t ts us : merge (insert t ts) us = insert t (merge ts us).
Proof.
  induction ts as [|u ts IH]; simpl; auto. destruct (in_order t u); simpl; auto.
  rewrite IH. apply inserts_commute.
Qed.

Lemma merge_sorted ts us : merge (merge ts []) us = merge ts us.
Proof. induction ts as [|t ts IH]; simpl; now rewrite ?merge_insert, ?IH. Qed.

Lemma merges_commute ss ts us : merge ss (merge ts us) = merge ts (merge ss us).
Proof.
  induction ss as [|s ss IH]; simpl; auto. rewrite IH. clear IH.
  induction ts as [|t ts IH]; simpl; auto. now rewrite inserts_commute, IH.
Qed.

Lemma summands_of_plus f a b : associates f = true ->
  summands f (plus f a b) = merge (summands f a ++ summands f b) [].
Proof.
  unfold plus. intros ->. set (is_single t := summands f t = [t]).
  assert (singles : forall t, Forall is_single (summands f t)).
  { apply (summands_induction f (fun _ => Forall is_single)); auto. intros. now apply Forall_app. }
  assert (H : Forall is_single (merge (summands f a ++ summands f b) [])).
  { induction (proj2 (Forall_app _ _ _) (conj (singles a) (singles b))) as [|t ts ? _ IH]; simpl;
      auto.
    induction IH; simpl; [|destruct (in_order _ _)]; auto. }
  generalize (merge_some _ [] (both_summands f a b)).
  induction H as [|t [|u ts] single _ IH]; try easy. intros _. rewrite sum_cons by easy.
  cbn [summands]. now rewrite N.eqb_refl, single, IH.
Qed.

Theorem plus_commutes f a b : commutes f = true -> plus f a b = plus f b a.
Proof.
  unfold plus. intros ->. destruct (associates f); [now rewrite !fold_right_app, merges_commute|].
  destruct (in_order (F f [a; b]) _) eqn:H, (in_order (F f [b; a]) _) eqn:back; simpl; auto.
  all: apply total in H; congruence.
Qed.

Theorem plus_associates f a b c : associates f = true ->
  plus f (plus f a b) c = plus f a (plus f b c).
Proof.
  intros H. unfold plus at 1 3. rewrite H, !summands_of_plus by easy.
  now rewrite fold_right_app, merge_sorted, (fold_right_app _ _ (merge _ _)), merge_sorted,
    !fold_right_app.
Qed.
End Sorting.
