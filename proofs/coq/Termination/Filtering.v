(** A path order after an argument filter is a reduction pair (Arts and Giesl, 2000). *)
From Coq Require Import Lia PeanoNat.
From Critpair.Confluence Require Import Evidence Rewriting Newman.
From Critpair.Termination Require Import Relative Linear ReductionPair.
From Critpair.Termination Require PathOrder.

Lemma nth_of_map {A B} (g : A -> B) xs i a b : i < length xs -> nth i (map g xs) b = g (nth i xs a).
Proof. intros. rewrite <- (map_nth g). apply nth_indep. now rewrite map_keeps_length. Qed.

Lemma nth_beside {A} (a b : list A) s t d : forall i,
  i <> length a -> nth i (a ++ s :: b) d = nth i (a ++ t :: b) d.
Proof. induction a; intros [|i]; simpl; auto; easy. Qed.

Lemma before_the_end {A} (a b : list A) s : length a < length (a ++ s :: b).
Proof. induction a; simpl; lia. Qed.

Section Filtering.
Variables (is_weighted : bool) (statuses : list status).

Definition status_of f := find (fun e => N.eqb (symbol e) f) statuses.
Definition rank_of f := match status_of f with Some e => rank e | None => 0%N end.
Definition weight_of f :=
  if is_weighted then match status_of f with Some e => weight e | None => 0%N end else 0%N.

Definition places (filter : argument_filter) :=
  match filter with Keep places => places | Collapse i => [i] end.

(** A symbol that is not listed, or has another number of arguments, keeps them all. *)
Definition filter_of f n :=
  match status_of f with
  | Some e =>
      if (arity e =? n) &&& all (fun i => i <? n) (places (kept e)) then kept e else Keep (seq 0 n)
  | None => Keep (seq 0 n)
  end.

Lemma filter_cases f n :
  filter_of f n = Keep (seq 0 n) \/ exists e, In e statuses /\ arity e = n /\
    filter_of f n = kept e.
Proof.
  unfold filter_of. destruct (status_of f) as [e|] eqn:H; auto. apply find_some in H as [? _].
  destruct (Nat.eqb_spec (arity e) n); [destruct (all _ _)|]; eauto.
Qed.

Lemma places_exist f n i : In i (places (filter_of f n)) -> i < n.
Proof.
  unfold filter_of. destruct (status_of f); [destruct (_ =? _); [destruct (all _ _) eqn:H|]|];
    try (intros ?%in_seq; lia). now intros ?%(all_in _ _ _ H)%Nat.ltb_lt.
Qed.

Definition rebuilt f (ts : list tm) :=
  match filter_of f (length ts) with
  | Keep places => F f (map (fun i => nth i ts (V 0)) places)
  | Collapse i => nth i ts (V 0)
  end.

Fixpoint filtered (t : tm) := match t with V _ => t | F f ts => rebuilt f (map filtered ts) end.

Lemma filtered_instance v t : filtered (apply v t) = apply (fun x => filtered (v x)) (filtered t).
Proof.
  induction t as [|f ts IH]; simpl; auto.
  rewrite map_map, (map_ext_Forall _ _ IH), <- (map_map filtered). generalize (map filtered ts).
  intros us. unfold rebuilt. rewrite map_keeps_length. generalize (places_exist f (length us)).
  destruct (filter_of _ _); simpl; intros H; [rewrite map_map; f_equal; apply map_ext_in|];
    auto using nth_of_map.
Qed.

Definition above := PathOrder.above rank_of weight_of.
Definition not_below := at_most_one above.

Lemma not_below_transitive : transitive tm not_below.
Proof.
  intros s t u [<-|] [<-|]; [left | right | right | right]; auto.
  eapply PathOrder.above_transitive; eauto.
Qed.

Lemma above_irreflexive t : ~ above t t.
Proof. intros H. now apply (PathOrder.above_asymmetric _ _ _ _ H). Qed.

Definition is_seen f n i := any (Nat.eqb i) (places (filter_of f n)).

Lemma is_seen_true f n i : is_seen f n i = true <-> In i (places (filter_of f n)).
Proof.
  unfold is_seen. rewrite any_true. split; [now intros (j & ? & ->%Nat.eqb_eq)|].
  eauto using Nat.eqb_refl.
Qed.

Lemma rebuilt_unseen f a b s t : is_seen f (length (a ++ s :: b)) (length a) = false ->
  rebuilt f (a ++ s :: b) = rebuilt f (a ++ t :: b).
Proof.
  rewrite <- not_true_iff_false, is_seen_true. unfold rebuilt.
  rewrite (one_replaced_length a b t s).
  destruct (filter_of _ _); simpl; intros H; [f_equal; apply map_ext_in; intros i ?|];
    apply nth_beside; intros ->; auto.
Qed.

Lemma rebuilt_seen f a b s t : is_seen f (length (a ++ s :: b)) (length a) = true ->
  above s t -> above (rebuilt f (a ++ s :: b)) (rebuilt f (a ++ t :: b)).
Proof.
  rewrite is_seen_true. unfold rebuilt. rewrite (one_replaced_length a b t s).
  destruct (filter_of _ _) as [row|]; simpl; [|intros [->|[]]; now rewrite !nth_middle].
  intros member down. set (picked u := map (fun i => nth i (a ++ u :: b) (V 0)) row).
  assert (not_below (F f (picked s)) (F f (picked t))) as [[= same]|]; auto.
  - apply argumentwise; [now left | exact not_below_transitive | | apply Forall2_maps].
    + intros g c d u w [<-|]; [now left | right; now apply PathOrder.above_in_contexts].
    + intros i _. destruct (Nat.eq_dec i (length a)) as [->|];
        [right; now rewrite !nth_middle | left; now apply nth_beside].
  - apply (ext_in_map same) in member. rewrite !nth_middle in member. subst.
    now apply above_irreflexive in down.
Qed.

Definition keeps_all := all (fun e =>
  all (fun i => any (Nat.eqb i) (places (kept e))) (seq 0 (arity e))) statuses.

Lemma all_seen f n i : keeps_all = true -> i < n -> is_seen f n i = true.
Proof.
  intros H small. assert (member : In i (seq 0 n)) by (apply in_seq; lia).
  destruct (filter_cases f n) as [same|(e & listed & <- & same)].
  - apply is_seen_true. now rewrite same.
  - unfold is_seen. rewrite same. exact (all_in _ _ _ (all_in _ _ _ H listed) member).
Qed.

Lemma filtered_in_contexts : keeps_all = true ->
  in_contexts (fun s t => above (filtered s) (filtered t)).
Proof.
  intros H f a b s t. simpl. rewrite !map_app. apply rebuilt_seen.
  auto using all_seen, before_the_end.
Qed.

(** The weight of a term, as a function of those of its variables. *)
Definition weights (t : tm) : form :=
  (None, PathOrder.weight weight_of t) :: map (fun x => (Some (x, 0), 1%N)) (vars t).

Lemma weights_sound v t :
  value (fun x _ => PathOrder.weight weight_of (v x)) (weights t) = PathOrder.weight weight_of
    (apply v t).
Proof.
  unfold weights. cbn [value meaning]. induction t as [x|f ts IH].
  - cbn [vars map value meaning apply PathOrder.weight]. lia.
  - simpl. induction IH; simpl; rewrite ?map_app, ?value_app; lia.
Qed.

Definition is_above s t := PathOrder.greater rank_of
  (fun s t => is_weighted &&& exceeds (weights s) (weights t))
  (fun s t => negb is_weighted ||| dominates (weights s) (weights t)) (size s + size t) s t.

Lemma is_above_sound v s t : is_above s t = true -> above (apply v s) (apply v t).
Proof.
  apply PathOrder.greater_sound; clear s t; intros s t.
  - intros [_ ?]%both. rewrite <- !weights_sound. now apply exceeds_sound.
  - intros [H%negb_true_iff|]%either; [|rewrite <- !weights_sound; now apply dominates_sound].
    enough (PathOrder.weight weight_of (apply v t) = 0%N) by lia.
    induction (apply v t) as [|f ts IH]; simpl; auto. unfold weight_of at 1. rewrite H.
    induction IH; simpl in *; lia.
Qed.

Lemma unlisted_above ts t : In t ts -> above (rebuilt (beyond (map symbol statuses)) ts) t.
Proof.
  intros (i & ? & <-)%(In_nth _ _ (V 0)). unfold rebuilt, filter_of, status_of.
  destruct (find _ _) eqn:found.
  - apply find_some in found as [member same]. now rewrite beyond_all in same.
  - apply PathOrder.by_argument, (in_map (fun i => nth i ts (V 0))), in_seq. lia.
Qed.

Definition path_order : reduction_pair.
Proof.
  refine {|
    ge s t := not_below (filtered s) (filtered t);
    gt s t := above (filtered s) (filtered t);
    is_monotone := keeps_all;
    gt_in_contexts := filtered_in_contexts;
    sees := is_seen;
    choice := beyond (map symbol statuses);
    at_least s t := equal (filtered s) (filtered t) ||| is_above (filtered s) (filtered t);
    greater s t := is_above (filtered s) (filtered t) |}.
  - now left.
  - intros s t u. apply not_below_transitive.
  - abstract (intros s t u [->|?] ?; [|eapply PathOrder.above_transitive]; eauto).
  - now right.
  - abstract (intros s; apply (ends_by _ above filtered), PathOrder.above_terminating; auto).
  - abstract (intros f a b s t; simpl; rewrite !map_app; simpl; intros [->|?]; [now left|];
      destruct (is_seen f (length (map filtered a ++ filtered s :: map filtered b))
                  (length (map filtered a))) eqn:?;
      [right; now apply rebuilt_seen | left; now apply rebuilt_unseen]).
  - abstract (intros f a b s t H; left; simpl; rewrite !map_app; apply rebuilt_unseen;
      rewrite <- H; f_equal; [|apply map_keeps_length];
      now rewrite <- (map_keeps_length filtered (a ++ _)), map_app).
  - abstract (intros ts t ?; right; now apply unlisted_above, in_map).
  - abstract (intros s t v; rewrite !filtered_instance; intros [->%equal_true|?]%either;
      [now left | right; now apply is_above_sound]).
  - abstract (intros s t v; rewrite !filtered_instance; apply is_above_sound).
Defined.
End Filtering.
