(** A reduction pair in which no usable rule increases measures minimal chains. *)
From Coq Require Import Lia.
From Critpair.Confluence Require Import Rewriting Newman.
From Critpair.Termination Require Import Relative Subterms ReductionPair Collection.
From Critpair.Termination Require Import DependencyPairs DependencyGraph.

Section Usable.
Variables (R : system) (order : reduction_pair) (symbols : N).

Definition marked (t : tm) := match t with V _ => t | F f ts => F (f + symbols) ts end.
Definition marked_sides (p : dependency R) := (marked (caller p), marked (call p)).

Definition is_unmarked := all (fun rule =>
  match fst rule with V _ => false | F f _ => N.ltb f symbols end) R.

Lemma marked_ends t : proper R = true -> is_unmarked = true -> minimal R t ->
  ends (step R) (marked t).
Proof.
  intros ? unmarked ?. apply undefined_ends; auto; [|now destruct t].
  apply not_true_iff_false. intros ([l r] & small%(all_in _ _ _ unmarked) & same)%any_true.
  destruct l, t; try easy. apply N.eqb_eq in same. apply N.ltb_lt in small. lia.
Qed.

Definition among (set : list N) f := any (N.eqb f) set.

(** The symbols that the order sees in these terms, and in the rules for those, and so on. Nothing
    is proved of it: [has_usable_rules] checks the result. *)
Fixpoint needed (fuel : nat) (known : list N) (ts : list tm) : list N :=
  let add new f := if among new f ||| among known f then new else f :: new in
  match fuel, fold_left add (flat_map (seen_symbols order) ts) [] with
  | S fuel, (_ :: _) as new => needed fuel (new ++ known) (map snd (usable_rules R (among new)))
  | _, _ => known
  end.

Variables (cycles : list (dependency R)) (is_cut : dependency R -> bool).

Definition usable_symbols := needed (S (S (length R))) [] (map (fun p => marked (call p)) cycles).

Variable usable : N -> bool.

Definition is_symbol (t : tm) := match t with V _ => false | _ => true end.

Definition has_usable_rules :=
  all (fun p => is_symbol (caller p) &&& is_symbol (call p) &&&
                is_usable order usable (marked (call p))) cycles &&&
  all (fun rule => is_usable order usable (snd rule)) (usable_rules R usable).

Theorem reduction_pair_criterion : proper R = true -> is_unmarked = true ->
  has_usable_rules = true ->
  decrease order (map marked_sides (filter is_cut cycles)) = true ->
  do_not_increase order (map marked_sides (filter (fun p => negb (is_cut p)) cycles)) = true ->
  do_not_increase order (usable_rules R usable) = true -> is_measured R cycles is_cut.
Proof.
  intros is_proper unmarked [calls closed]%both strictly weakly ordered.
  set (reading n t := read R order usable n (marked t)).
  set (bounds b t := exists n, shallow R n (marked t) /\ ge order b (reading n t)).
  assert (depth : forall t, minimal R t -> exists n, shallow R n (marked t))
    by auto using shallow_exists, marked_ends.
  assert (inner : forall b s t, star (inside R) s t -> bounds b s -> bounds b t).
  { intros b. apply star_keeps. intros ? ? [f a c s t one%(below R (f + symbols) a c)] (n & H & ?).
    exists n. split; [apply (shallow_descent _ _ _ _ H); now left|].
    eapply ge_trans; [eassumption | now apply read_step]. }
  exists (gt order), bounds. split.
  - intros t [n ?]%depth. exists (reading n t). split; [apply gt_terminating|].
    exists n. auto using ge_refl.
  - intros p v b u member _ [m right]%depth (n & left & bound) run. unfold reading in bound.
    rewrite <- (read_stable R order usable n (n + m)) in bound by (auto; lia).
    apply (shallow_more R n (n + m)) in left; [|lia].
    apply (shallow_more R m (n + m)) in right; [|lia].
    pose proof (all_in _ _ _ calls member) as [[? ?]%both seen]%both.
    assert (commutes : forall t, is_symbol t = true -> marked (apply v t) = apply v (marked t))
      by now intros [].
    set (w x := read R order usable (n + m) (v x)). set (c := apply w (marked (call p))).
    assert (first : ge order b (apply w (marked (caller p)))).
    { eapply ge_trans; [exact bound|]. rewrite commutes in * by assumption. now apply read_left. }
    assert (last : forall d, ge order d c -> bounds d u).
    { intros d ?. apply (inner _ _ _ run). exists (n + m). split; auto. unfold reading.
      eapply ge_trans; [eassumption|]. rewrite commutes in * by assumption. now apply read_right. }
    destruct (is_cut p) eqn:cut.
    + assert (gt order b c); [|split; [|exists c]; auto using gt_ge, ge_refl].
      apply (ge_gt _ _ _ _ first).
      apply greater_sound, (all_in _ _ (marked_sides p) strictly), in_map, filter_In. auto.
    + split; [|easy]. apply last, (ge_trans _ _ _ _ first).
      apply at_least_sound, (all_in _ _ (marked_sides p) weakly), in_map, filter_In.
      now rewrite cut.
Qed.
End Usable.
