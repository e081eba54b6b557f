(** Rules that are not usable need no order (Giesl, Thiemann, Schneider-Kamp and Falke, 2006). A
    term whose steps end is read with each part under such a symbol as a choice among its reducts.
    No step increases that reading. *)
From Coq Require Import Lia.
From Critpair.Confluence Require Import Rewriting Matching Newman.
From Critpair.Termination Require Import Relative Subterms ReductionPair.

Definition one_replaced (others : tm -> list tm) := fix one_replaced (ts : list tm) :=
  match ts with
  | [] => []
  | t :: ts => map (fun u => u :: ts) (others t) ++ map (cons t) (one_replaced ts)
  end.

Lemma in_one_replaced others ts : forall us, In us (one_replaced others ts) <->
  exists a t u b, ts = a ++ t :: b /\ us = a ++ u :: b /\ In u (others t).
Proof.
  induction ts as [|t ts IH]; intros us; simpl;
    [split; [easy | now intros ([] & ? & ? & ? & ? & _)]|].
  rewrite in_app_iff, !in_map_iff. split.
  - intros [(u & <- & ?) | (? & <- & (a & s & u & b & -> & -> & ?)%IH)];
      [exists [], t, u, ts | exists (t :: a), s, u, b]; auto.
  - intros ([|x a] & s & u & b & [= -> ->] & -> & ?); [left | right]; eexists;
      (split; [reflexivity|]); rewrite ?IH; eauto 7.
Qed.

Section Collection.
Variable R : system.
Hypothesis is_proper : proper R = true.

Definition contracta t := flat_map (fun '(l, r) =>
  match matching l t [] with Some b => [apply (image b) r] | None => [] end) R.

Fixpoint reducts (t : tm) : list tm :=
  contracta t ++ match t with V _ => [] | F f ts => map (F f) (one_replaced reducts ts) end.

Lemma step_is_reduct t u : step R t u -> In u (reducts t).
Proof.
  induction 1 as [l r v rule|f a b t u _ IH].
  - enough (In (apply v r) (contracta (apply v l)))
      by (destruct (apply v l); now apply in_or_app; left).
    apply in_flat_map. exists (l, r). split; auto.
    assert (found : extends v (matching l (apply v l) [])) by now apply matching_extends.
    destruct (matching l _ []) as [b|] eqn:H; [left | easy]. apply matching_sound in H.
    apply apply_ext. intros x ?. apply (apply_same _ _ _ H). now apply (proper_sound R l r).
  - apply in_or_app. right. apply in_map, in_one_replaced. eauto 7.
Qed.

Lemma reduct_is_step t : forall u, In u (reducts t) -> step R t u.
Proof.
  assert (root : forall t u, In u (contracta t) -> step R t u).
  { intros s u ([l r] & ? & H)%in_flat_map. destruct (matching l s []) eqn:found; [|easy].
    apply matching_sound in found as <-. destruct H as [<-|[]]. now constructor. }
  induction t as [|f ts IH] using tm_induction; intros u [|H]%in_app_iff; auto; [easy|].
  apply in_map_iff in H as (us & <- & (a & t & v & b & -> & -> & ?)%in_one_replaced).
  auto using below, in_elt.
Qed.

(** No descent from t has n steps. *)
Fixpoint shallow (n : nat) (t : tm) : Prop :=
  match n with 0 => False | S n => forall u, descent R t u -> shallow n u end.

Lemma shallow_more n : forall m t, n <= m -> shallow n t -> shallow m t.
Proof. induction n as [|n IH]; intros [|m] t ?; simpl; try easy. intros. apply IH; auto. lia. Qed.

Lemma shallow_descent n t u : shallow n t -> descent R t u -> shallow n u.
Proof. destruct n; [easy|]. intros H ?%H. apply (shallow_more n); auto. Qed.

Lemma shallow_exists t : ends (step R) t -> exists n, shallow n t.
Proof.
  intros H%descent_ends. induction H as [t _ IH].
  assert (each : forall us, (forall u, In u us -> descent R t u) ->
    exists n, forall u, In u us -> shallow n u).
  { induction us as [|u us rest]; simpl; intros H; [now exists 0|].
    destruct (IH u) as [n ?], rest as [m ?]; auto. exists (n + m).
    intros v [<-|]; [apply (shallow_more n) | apply (shallow_more m)]; auto; lia. }
  destruct (each (reducts t ++ arguments t)) as [n H].
  - intros u [|]%in_app_iff; [left; now apply reduct_is_step | now right].
  - exists (S n). intros u [|]; auto using in_or_app, step_is_reduct.
Qed.

Variables (order : reduction_pair) (usable : N -> bool).

Definition read_by (read : tm -> tm) (t : tm) :=
  match t with
  | V _ => t
  | F f ts =>
      if usable f then F f (map read ts)
      else F (choice order) (F f (map read ts) :: map read (reducts t))
  end.

Fixpoint read (n : nat) : tm -> tm := match n with 0 => fun t => t | S n => read_by (read n) end.

Lemma read_stable n : forall m t, n <= m -> shallow n t -> read m t = read n t.
Proof.
  induction n as [|n IH]; intros [|m] [|f ts] more; try easy. intros H. cbn [read read_by].
  rewrite !(map_ext_in (read m) (read n)); auto; intros u ?; apply IH, H; try lia;
    [left; now apply reduct_is_step | now right].
Qed.

Lemma read_unfolded n t : shallow n t -> read n t = read_by (read n) t.
Proof. intros H. symmetry. apply (read_stable n (S n)); auto. Qed.

Lemma read_left n v l :
  shallow n (apply v l) -> ge order (read n (apply v l)) (apply (fun x => read n (v x)) l).
Proof.
  induction l as [|f ls IH] using tm_induction; intros H; [apply ge_refl|].
  apply ge_trans with (F f (map (read n) (map (apply v) ls))).
  - rewrite (read_unfolded _ _ H). cbn [apply read_by].
    destruct (usable f); [apply ge_refl | apply choice_ge, in_eq].
  - rewrite map_map. apply argumentwise;
      [exact (ge_refl _) | exact (ge_trans _) | apply ge_in_contexts | apply Forall2_maps].
    intros l ?. apply IH, (shallow_descent _ _ _ H); auto. right. now apply in_map.
Qed.

Definition from_seen (symbols : tm -> list N) (is_seen : nat -> bool) := fix from i ts :=
  match ts with [] => [] | t :: ts => (if is_seen i then symbols t else []) ++ from (S i) ts end.

Fixpoint seen_symbols (t : tm) : list N :=
  match t with
  | V _ => []
  | F f ts => f :: from_seen seen_symbols (sees order f (length ts)) 0 ts
  end.

Definition is_usable t := all usable (seen_symbols t).

Lemma read_right n v r : is_usable r = true ->
  shallow n (apply v r) -> ge order (apply (fun x => read n (v x)) r) (read n (apply v r)).
Proof.
  induction r as [|f rs IH] using tm_induction; [intros; apply ge_refl|]. intros [root seen]%both H.
  rewrite (read_unfolded _ _ H). cbn [apply read_by]. rewrite root, map_map.
  assert (parts : forall r, In r rs -> is_usable r = true ->
    ge order (apply (fun x => read n (v x)) r) (read n (apply v r))).
  { intros r ? ?. apply IH, (shallow_descent _ _ _ H); auto. right. now apply in_map. }
  clear IH H root. pose proof (proj1 (all_true usable _) seen) as rest. clear seen.
  set (g := apply (fun x => read n (v x))) in *. set (h r := read n (apply v r)).
  rewrite <- (map_keeps_length g rs) in rest. revert rest.
  enough (H : forall a, (forall x,
    In x (from_seen seen_symbols (sees order f (length (a ++ map g rs))) (length a) rs) ->
      usable x = true) ->
    ge order (F f (a ++ map g rs)) (F f (a ++ map h rs))) by exact (H []).
  induction rs as [|r rs IH]; intros a rest; [apply ge_refl|]. simpl in *.
  apply ge_trans with (F f (a ++ h r :: map g rs)).
  - destruct (sees _ _ _ (length a)) eqn:?; [|now apply unseen].
    apply ge_in_contexts, parts, all_true; auto. intros. apply rest, in_or_app. auto.
  - specialize (IH (fun r H => parts r (or_intror H)) (a ++ [h r])).
    rewrite <- !app_assoc, last_length in IH. simpl in IH.
    rewrite (one_replaced_length a _ (h r) (g r)) in IH.
    apply IH. intros. apply rest, in_or_app. auto.
Qed.

Definition usable_rules := filter (fun rule =>
  match fst rule with V _ => true | F f _ => usable f end) R.

Hypothesis closed : all (fun rule => is_usable (snd rule)) usable_rules = true.
Hypothesis ordered : do_not_increase order usable_rules = true.

Theorem read_step n t u : step R t u -> shallow n t -> ge order (read n t) (read n u).
Proof.
  assert (chosen : forall f ts u, usable f = false -> step R (F f ts) u -> shallow n (F f ts) ->
    ge order (read n (F f ts)) (read n u)).
  { intros f ts w unusable one H. rewrite (read_unfolded _ _ H). cbn [read_by]. rewrite unusable.
    now apply choice_ge, in_cons, in_map, step_is_reduct. }
  induction 1 as [l r v rule|f a b t u one IH]; intros H.
  - pose proof (at_root R l r v rule) as one.
    destruct (proper_sound _ _ _ is_proper rule) as (_ & f & ls & ->).
    destruct (usable f) eqn:?; [|now apply chosen].
    assert (member : In (F f ls, r) usable_rules) by now apply filter_In.
    eapply ge_trans; [now apply read_left|]. eapply ge_trans.
    + apply at_least_sound, (all_in _ _ _ ordered member).
    + apply read_right;
        [exact (all_in _ _ _ closed member) | apply (shallow_descent _ _ _ H); now left].
  - apply (below R f a b) in one. destruct (usable f) eqn:root; [|now apply chosen].
    rewrite (read_unfolded _ _ H), (read_unfolded _ _ (shallow_descent _ _ _ H (or_introl one))).
    cbn [read_by]. rewrite root, !map_app. apply ge_in_contexts, IH, (shallow_descent _ _ _ H).
    right. apply in_elt.
Qed.
End Collection.
