(** A linear system is confluent if each critical pair has a join with at most one step from its
    first side, and one with at most one step from its second (Huet, 1980). *)
From Critpair.Confluence Require Import Rewriting CriticalPairs StrongConfluence.

Section StronglyClosed.
Variable R : system.

Definition strongly_closed t u := strongly_joinable (step R) t u /\ strongly_joinable (step R) u t.

Lemma closed_symmetric t u : strongly_closed t u -> strongly_closed u t.
Proof. now intros []. Qed.

Lemma closed_at_once t u w :
  at_most_one (step R) t w -> at_most_one (step R) u w -> strongly_closed t u.
Proof. split; exists w; auto. Qed.

Lemma closed_monotone f t u : monotone R f -> strongly_closed t u -> strongly_closed (f t) (f u).
Proof.
  intros H [(w & ? & one) (w' & ? & other)].
  split; [exists (f w); destruct one as [<-|] | exists (f w'); destruct other as [<-|]];
    unfold at_most_one; auto using monotone_star.
Qed.

Lemma linear_update s x w t :
  step R (s x) w -> linear t -> at_most_one (step R) (apply s t) (apply (update s x w) t).
Proof.
  intros H. induction t as [y|f ts IH]; intros once.
  - simpl. unfold update. destruct (N.eqb_spec y x); subst; [right | left]; auto.
  - destruct (in_dec N.eq_dec x (flat_map vars ts)) as [occurs|absent]; simpl;
      [|left; now rewrite update_absent].
    apply in_flat_map in occurs as (t & (a & b & ->)%in_split & occurs).
    unfold linear in once. simpl in once. rewrite flat_map_app in once. simpl in once.
    apply NoDup_halves in once as (_ & (only & _ & after)%NoDup_halves & before).
    rewrite !map_app. simpl.
    rewrite !update_absent; [| auto | intros ?%before; auto using in_or_app].
    destruct (Forall_elt _ _ _ IH only) as [<-|]; [left | right]; auto using below.
Qed.

Hypothesis linear_rules : forall l r, In (l, r) R -> linear l /\ linear r.
Hypothesis closed : forall t u, critical R t u -> strongly_closed t u.

Theorem strongly_closed_confluent : confluent (step R).
Proof.
  apply strong_confluence. intros s t u first H%(critical_pair_lemma R s t u first). clear first.
  enough (strongly_closed t u) as [] by assumption.
  induction H as [t u w | l r v u x w rule (_ & ? & _ & alone) | | | f a b t u _ IH];
    auto using closed_symmetric.
  - apply closed_at_once with w; now right.
  - destruct (linear_rules _ _ rule). rewrite alone by assumption.
    apply closed_at_once with (apply (update v x w) r); [right | apply linear_update];
      auto using at_root.
  - exact (closed_monotone _ _ _ (monotone_context R f a b) IH).
Qed.
End StronglyClosed.
