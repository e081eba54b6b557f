(** Ordered rewriting (Martin and Nipkow, 1990). In a total order let each step decrease, or change
    nothing, or be the inverse of one that decreases. The system is confluent if decreasing steps
    join each critical pair. They join all terms that are equal by associativity and
    commutativity. *)
From Critpair.Confluence Require Import Rewriting CriticalPairs Newman Redundant Sorting.
From Critpair.Termination Require Import Relative Lexicographic.

Section Ordered.
Variables (R : system) (above : relation tm).
Hypotheses (founded : terminating above) (inside : in_contexts above).
Hypothesis total : forall s t, comparable above s t.
Hypothesis oriented : forall l r v, In (l, r) R ->
  above (apply v l) (apply v r) \/ exists w, apply w l = apply v r /\ apply w r = apply v l.

Inductive down : relation tm :=
| down_at_root l r v : In (l, r) R -> above (apply v l) (apply v r) -> down (apply v l) (apply v r)
| down_below f a b t u : down t u -> down (F f (a ++ t :: b)) (F f (a ++ u :: b)).

Lemma down_sound s t : down s t -> step R s t /\ above s t.
Proof. induction 1 as [|f a b t u _ []]; auto using at_root, below. Qed.

Lemma down_cases t u : down t u ->
  (exists l r v, In (l, r) R /\ t = apply v l /\ u = apply v r) \/
  (exists f a b t' u', down t' u' /\ t = F f (a ++ t' :: b) /\ u = F f (a ++ u' :: b)).
Proof. destruct 1; [left | right]; eauto 9. Qed.

Lemma up_or_down s t : step R s t -> at_most_one down s t \/ down t s.
Proof.
  unfold at_most_one. induction 1 as [l r v rule|f a b t u _ [[->|]|]]; auto using down.
  destruct (oriented l r v rule) as [|(w & left & right)]; auto using down.
  destruct (total (apply v l) (apply v r)) as [[|]|H]; auto using down.
  rewrite <- left, <- right in *. auto using down.
Qed.

Lemma no_cycle s t : above s t -> ~ star above t s.
Proof. apply never_back, founded. Qed.

Lemma step_down s t : step R s t -> above s t -> star down s t.
Proof. intros [|[]%down_sound]%up_or_down up; auto. destruct (no_cycle _ _ up). auto. Qed.

Lemma step_joins s t : step R s t -> joinable down s t.
Proof. intros [|]%up_or_down; [exists t | exists s]; auto. Qed.

Lemma down_update v x w t : down (v x) w -> star down (apply v t) (apply (update v x w) t).
Proof.
  intros H. induction t as [y|f ts IH] using tm_induction; simpl.
  - unfold update. destruct (N.eqb_spec y x); subst; auto.
  - apply star_argumentwise; [exact down_below | now apply Forall2_maps].
Qed.

Lemma down_from_instance v l : forall u, down (apply v l) u ->
  overlap R v l u \/ exists x w, down (v x) w /\ star down u (apply (update v x w) l).
Proof.
  induction l as [x|f ts IH] using tm_induction; intros u H.
  - right. exists x, u. unfold update. simpl. rewrite N.eqb_refl. auto.
  - apply down_cases in H as [(l & r & w & ? & ? & ->) | (g & a & b & t & u' & H & same & ->)].
    + left. eapply overlap_here; eauto.
    + injection same as <- (a' & t' & b' & -> & -> & -> & ->)%map_split.
      destruct (IH _ (in_elt _ _ _) _ H) as [|(x & w & ? & ?)]; [left; now apply overlap_below|].
      right. exists x, w. split; auto. simpl. rewrite map_app.
      apply star_argumentwise, Forall2_app; [exact down_below | | constructor; [easy|]];
        apply Forall2_maps; auto using down_update.
Qed.

Section Confluence.
Hypothesis joins : forall t u, critical R t u -> joinable down t u.

Lemma joins_at_root l r v u : In (l, r) R -> down (apply v l) u -> joinable down u (apply v r).
Proof.
  intros rule [|(x & w & ? & ?)]%down_from_instance; [eauto using overlap_critical|].
  destruct (step_joins _ _ (at_root R l r (update v x w) rule)) as (t & ? & ?).
  exists t. split; [|apply star_trans with (apply (update v x w) r)];
    eauto using star_trans, down_update.
Qed.

Lemma joins_side_by_side f a b c t t' u u' : down t t' -> down u u' ->
  joinable down (F f (a ++ t' :: b ++ u :: c)) (F f ((a ++ t :: b) ++ u' :: c)).
Proof.
  intros. exists (F f ((a ++ t' :: b) ++ u' :: c)). split; apply star_one.
  - rewrite app_comm_cons, app_assoc. now constructor.
  - rewrite <- !app_assoc. now constructor.
Qed.

Lemma down_locally_confluent : locally_confluent down.
Proof.
  assert (mirror : forall t u, joinable down t u -> joinable down u t)
    by (intros ? ? (w & ? & ?); now exists w).
  intros s t u H. revert u. induction H as [|f a b s t first IH]; intros u second.
  - eauto using joins_at_root.
  - apply down_cases in second
      as [(l & r & v & rule & same & ->) | (g & a' & b' & s' & u' & second & [= <- same] & ->)].
    + apply (joins_at_root l); auto. rewrite <- same. now constructor.
    + apply two_places in same as [(<- & <- & <-) | [(c & -> & ->) | (c & -> & ->)]];
        auto using joins_side_by_side.
      destruct (IH _ second) as (w & ? & ?). exists (F f (a ++ w :: b)).
      split; now apply (star_in_contexts _ down_below).
Qed.

Theorem ordered_confluent : confluent (step R).
Proof.
  apply (confluent_through _ down); [intros ? ? []%down_sound; auto | exact step_joins |].
  apply newmans_lemma, down_locally_confluent. intros s.
  apply (ends_by _ above (fun t => t)), founded. now intros ? ? []%down_sound.
Qed.
End Confluence.

Variables commutes associates : N -> bool.
Hypothesis commutative : forall f a b, commutes f = true -> step R (F f [a; b]) (F f [b; a]).
Hypothesis associative : forall f a b c, associates f = true ->
  commutes f = true /\ star down (F f [F f [a; b]; c]) (F f [a; F f [b; c]]) /\
  step R (F f [a; F f [b; c]]) (F f [b; F f [a; c]]) /\
  (above a b -> above (F f [a; b]) (F f [b; a]) /\
    above (F f [a; F f [b; c]]) (F f [b; F f [a; c]])).

Let in_order s t := match total s t with inleft (left _) => false | _ => true end.
Let normal := sorted commutes associates in_order.

Lemma out_of_order s t : in_order s t = false <-> above s t.
Proof.
  unfold in_order. destruct (total s t) as [[|<-]|]; split; try easy; intros H;
    destruct (no_cycle _ _ H); auto.
Qed.

Lemma is_in_order s t : in_order s t = true <-> star above t s.
Proof.
  split; [unfold in_order; destruct (total s t) as [[|<-]|]; auto; easy|].
  intros H. apply not_false_iff_true. now intros ?%out_of_order%no_cycle.
Qed.

Lemma down_to_normal t : star down t (normal t).
Proof.
  apply reaches_sorted;
    [exact (star_refl _) | exact (star_trans _) | exact (star_in_contexts _ down_below) | |].
  - intros f a b ? ?%out_of_order. auto using step_down.
  - intros f a b c (? & ? & ? & swaps)%(associative f a b c). split; auto.
    intros []%out_of_order%swaps. auto using step_down.
Qed.

(** The checker may sort in any order. *)
Lemma normal_of_sorted other t v :
  normal (apply v t) = normal (apply v (sorted commutes associates other t)).
Proof.
  assert (linear : forall s t, in_order s t = false -> in_order t s = true).
  { intros ? ? ?%out_of_order. apply is_in_order. auto. }
  assert (forall s t, in_order s t = true -> in_order t s = true -> s = t).
  { intros s u [|(? & H%no_cycle & ?)]%is_in_order%first_step ?%is_in_order; auto.
    destruct H. eauto using star_trans. }
  assert (forall s t u, in_order s t = true -> in_order t u = true -> in_order s u = true).
  { intros ? ? ?. rewrite !is_in_order. eauto using star_trans. }
  apply (reaches_sorted _ _ _ (fun s t => normal (apply v s) = normal (apply v t))); unfold normal.
  - easy.
  - intros ? ? ?. congruence.
  - intros f a b s u same. simpl. rewrite !map_app. simpl. now rewrite same.
  - intros f a b ? _. now apply plus_commutes.
  - intros f a b c law. destruct (associative f a b c law) as [? _]. simpl.
    repeat split; [now apply plus_associates | now apply plus_commutes |].
    rewrite <- !plus_associates by easy. f_equal. now apply plus_commutes.
Qed.

Theorem alike_terms_join other t u v :
  sorted commutes associates other t = sorted commutes associates other u ->
  joinable down (apply v t) (apply v u).
Proof.
  intros same. exists (normal (apply v t)). split; [apply down_to_normal|].
  rewrite (normal_of_sorted other), same, <- normal_of_sorted. apply down_to_normal.
Qed.
End Ordered.
