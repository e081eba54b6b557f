(** The hypotheses of ordered rewriting, for a path order and a list of joined critical pairs. *)
From Coq Require Import Lia PeanoNat.
From Critpair.Confluence Require Import Evidence Rewriting Matching Runs Joins Sorting Ordered.
From Critpair.Termination Require Import Lexicographic ReductionPair Filtering.
From Critpair.Termination Require PathOrder.

Section Total.
Variables (is_weighted : bool) (statuses : list status).
Let order := path_order is_weighted statuses.

(** Each symbol keeps each argument once. *)
Definition permutes := keeps_all statuses &&& all (fun e =>
  match kept e with Keep places => length places =? arity e | Collapse _ => false end) statuses.

Hypothesis permutation : permutes = true.

Lemma kept_places f n : exists places,
  filter_of statuses f n = Keep places /\ length places = n /\ forall i, i < n -> In i places.
Proof.
  apply both in permutation as [whole once].
  assert (seen : forall i, i < n -> In i (places (filter_of statuses f n)))
    by (intros; now apply is_seen_true, all_seen).
  destruct (filter_cases statuses f n) as [same|(e & listed%(all_in _ _ _ once) & <- & same)];
    rewrite same in *.
  - exists (seq 0 n). repeat split; auto. clear. generalize 0. induction n; simpl; auto.
  - destruct (kept e); [|easy]. apply Nat.eqb_eq in listed. eauto.
Qed.

Lemma filtered_injective s : forall t, filtered statuses s = filtered statuses t -> s = t.
Proof.
  induction s as [x|f ss IH] using tm_induction; intros [y|g ts]; simpl; auto; unfold rebuilt;
    rewrite ?map_keeps_length;
    try destruct (kept_places f (length ss)) as (row & left & size & whole);
    try destruct (kept_places g (length ts)) as (row' & right & size' & _);
    rewrite ?left, ?right; try easy.
  intros [= <- same]. assert (sizes : length ss = length ts).
  { apply (f_equal (@length tm)) in same. rewrite !map_keeps_length in same. congruence. }
  replace row' with row in same by congruence. f_equal. apply (nth_ext _ _ (V 0) (V 0) sizes).
  intros i small. apply IH; [now apply nth_In|]. rewrite <- !(map_nth (filtered statuses)).
  apply (ext_in_map same). auto.
Qed.

Lemma order_total s t : comparable (gt order) s t.
Proof.
  destruct (PathOrder.above_total (rank_of statuses) (weight_of is_weighted statuses)
    (filtered statuses s) (filtered statuses t)) as [[|?%filtered_injective]|]; unfold comparable;
      auto.
Qed.

Definition from_the_left f :=
  match filter_of statuses f 2 with Keep [0; 1] => true | _ => false end.

Lemma order_swaps f a b c : from_the_left f = true -> gt order a b ->
  gt order (F f [a; b]) (F f [b; a]) /\ gt order (F f [a; F f [b; c]]) (F f [b; F f [a; c]]).
Proof.
  unfold from_the_left. simpl. unfold rebuilt. simpl.
  destruct (filter_of _ _ _) as [[|[|] [|[|[|]] [|]]]|]; try easy. simpl. intros _.
  generalize (filtered statuses a), (filtered statuses b), (filtered statuses c). intros x y z H.
  split; apply PathOrder.by_status; simpl; try lia; auto; try (now apply lex_here);
    intros u [<-|[<-|[]]];
    try (apply PathOrder.by_argument; simpl; now auto).
  - apply PathOrder.through_argument with x; simpl; auto.
  - apply (PathOrder.above_in_contexts _ _ f [x] []), PathOrder.by_argument. simpl. auto.
Qed.

Variables (R : system) (pairs : list critical_pair).

Definition decreasing_rules := filter (fun rule => greater order (fst rule) (snd rule)) R.

(** Each rule decreases, or is its own inverse. *)
Definition is_oriented := all (fun '(l, r) => matches_both l r r l ||| greater order l r) R.

Definition has_law (rules : system) s t := any (fun '(l, r) => matches_both l r s t) rules.

Lemma law_holds rules s t a b c : has_law rules s t = true ->
  let v x := nth (N.to_nat x) [a; b] c in step rules (apply v s) (apply v t).
Proof.
  intros ([l r] & ? & (w & -> & ->)%matches_both_sound)%any_true v.
  now apply monotone_instance, at_root.
Qed.

Definition commutes f := has_law R (F f [V 0; V 1]) (F f [V 1; V 0]).
Definition associates (decreasing : system) f := commutes f &&& from_the_left f &&&
  has_law decreasing (F f [F f [V 0; V 1]; V 2]) (F f [V 0; F f [V 1; V 2]]) &&&
  has_law R (F f [V 0; F f [V 1; V 2]]) (F f [V 1; F f [V 0; V 2]]).

(** A total order that is quick to decide. Nothing is proved of it. *)
Fixpoint spelling (t : tm) : list N :=
  match t with V x => [N.succ_double x] | F f ts => N.double f :: flat_map spelling ts end.

Fixpoint precedes (xs ys : list N) :=
  match xs, ys with
  | [], _ => true
  | _, [] => false
  | x :: xs, y :: ys => if N.eqb x y then precedes xs ys else N.ltb x y
  end.

Definition is_alike (decreasing : system) t u :=
  let form := sorted commutes (associates decreasing) (fun s t =>
    precedes (spelling s) (spelling t)) in
  equal t u ||| equal (form t) (form u).

Definition pairs_join :=
  let decreasing := decreasing_rules in
  all (fun c => any (fun v =>
    let (t, u) := sides c in
    follows decreasing t (from_inner v) &&& follows decreasing u (from_outer v) &&&
    is_alike decreasing (ending t (from_inner v)) (ending u (from_outer v))) (valleys c)) pairs &&&
  covers_up_to R pairs (is_alike decreasing).

Theorem ordered_pairs : is_oriented = true -> pairs_join = true -> confluent (step R).
Proof.
  intros rules [joined covered]%both. pose proof (gt_terminating order) as founded.
  assert (inside : in_contexts (gt order)) by apply gt_in_contexts, (proj1 (both _ _) permutation).
  assert (oriented : forall l r v, In (l, r) R -> gt order (apply v l) (apply v r) \/
    exists w, apply w l = apply v r /\ apply w r = apply v l).
  { intros l r v [(w & first & second)%matches_both_sound|]%(all_in _ _ _ rules)%either;
      [right | left; now apply greater_sound].
    exists (fun x => apply v (w x)). rewrite <- !(apply_twice v w _ _ (fun _ => eq_refl)).
    now rewrite <- first, <- second. }
  assert (lowers : forall s t, step decreasing_rules s t -> down R (gt order) s t).
  { induction 1 as [l r v []%filter_In|]; constructor; auto using greater_sound. }
  assert (alike : forall t u, is_alike decreasing_rules t u = true ->
    forall v, joinable (down R (gt order)) (apply v t) (apply v u)).
  { intros t u [<-%equal_true|same%equal_true]%either v; [exists (apply v t); auto|]. revert same.
    apply alike_terms_join; auto using order_total.
    - intros f a b. exact (law_holds _ _ _ a b a).
    - intros f a b c [[[]%both first]%both second]%both.
      apply (law_holds _ _ _ a b c) in first, second. auto 6 using order_swaps. }
  apply (ordered_confluent R (gt order)); auto using order_total. intros t u H.
  rewrite <- (apply_nothing t), <- (apply_nothing u). generalize V. revert t u H.
  apply (covers_sound R pairs _
    (fun t u => forall v, joinable (down R (gt order)) (apply v t) (apply v u)) covered); auto.
  - intros t u H v. destruct (H v) as (w & ? & ?). now exists w.
  - intros s t u H v. now rewrite !(apply_twice v s _ _ (fun _ => eq_refl)).
  - intros c (valley & _ & [[left right]%both meet]%both)%(all_in _ _ _ joined)%any_true v.
    destruct (alike _ _ meet v) as (w & first & second). exists w.
    split; [eapply star_trans, first | eapply star_trans, second];
      apply (star_map (step decreasing_rules));
      try (now apply follows_sound); intros; now apply star_one, lowers, monotone_instance.
Qed.
End Total.
