(** Pairs can be cut from the dependency graph if they lower a measure that no pair on a cycle
    with them raises. Pairs that lead to no cycle are in no infinite chain. *)
From Critpair.Confluence Require Import Rewriting Newman.
From Critpair.Termination Require Import Relative DependencyPairs.

Section Graph.
Variable R : system.
Implicit Types (p q : dependency R) (pairs : list (dependency R)).

Definition edge p q := may_reach p (caller q).
Definition sides_of p := (caller p, call p).

Lemma chain_edge pairs p v q w : chain R pairs (p, v) (q, w) -> edge p q = true.
Proof. intros (_ & _ & _ & _ & H). exact (may_reach_sound _ _ _ _ _ H). Qed.

(** Chains end if they end from each pair that is taken away. It is enough to look at an
    invariant. *)
Lemma ends_unless_gone pairs (is_gone : dependency R -> bool) (invariant : _ -> Prop) :
  terminating (chain R (filter (fun p => negb (is_gone p)) pairs)) ->
  (forall n m, invariant n -> chain R pairs n m -> invariant m \/ ends (chain R pairs) m) ->
  (forall n, invariant n -> is_gone (fst n) = true -> ends (chain R pairs) n) ->
  forall n, invariant n -> ends (chain R pairs) n.
Proof.
  intros rest keeps gone n. induction (rest n) as [[p v] _ IH]. intros holds.
  destruct (is_gone p) eqn:first; auto. constructor. intros [q w] next.
  destruct (keeps _ _ holds next); auto. destruct (is_gone q) eqn:second; auto.
  apply IH; auto. simpl in *. rewrite !filter_In, first, second. tauto.
Qed.

Fixpoint is_acyclic (fuel : nat) pairs : bool :=
  match pairs, fuel with
  | [], _ => true
  | _, 0 => false
  | _, S fuel =>
      let rest := filter (fun p => negb (all (fun q => negb (edge p q)) pairs)) pairs in
      Nat.ltb (length rest) (length pairs) &&& is_acyclic fuel rest
  end.

Theorem acyclic_terminating fuel : forall pairs,
  is_acyclic fuel pairs = true -> terminating (chain R pairs).
Proof.
  assert (empty : terminating (chain R [])) by (intros [p v]; constructor; intros [q w] [[] _]).
  induction fuel as [|fuel IH]; (intros [|first pairs]; [trivial|]); [discriminate|].
  cbn [is_acyclic]. intros [_ rest%IH]%both n.
  apply (ends_unless_gone _ _ (fun _ => True) rest); auto. intros [p v] _ H. constructor.
  intros [q w] next. pose proof (all_in _ _ q H (proj1 (proj2 next))) as none. simpl in none.
  now rewrite (chain_edge _ _ _ _ _ next) in none.
Qed.

(** What is reached from the [front]. Nothing is proved of it: [is_closed] checks the result. *)
Fixpoint spread (leads : dependency R -> dependency R -> bool) fuel front rest :=
  match fuel, front with
  | S fuel, _ :: _ =>
      let (new, rest) := partition (fun q => any (fun p => leads p q) front) rest in
      map sides_of new ++ spread leads fuel new rest
  | _, _ => []
  end.

Definition is_closed leads pairs (set : dependency R -> bool) :=
  let outside := filter (fun q => negb (set q)) pairs in
  all (fun p => all (fun q => negb (leads p q)) outside) (filter set pairs).

Lemma closed_sound leads pairs set p q : is_closed leads pairs set = true ->
  In p pairs -> In q pairs -> leads p q = true -> set p = true -> set q = true.
Proof.
  intros H ? ? led ?. destruct (set q) eqn:outside; auto.
  apply (all_in _ _ p) in H; [|now apply filter_In]. rewrite all_true in H. specialize (H q).
  rewrite filter_In, led, outside in H. auto.
Qed.

(** Along the [cycles] a bound on the terms is kept, and the pairs that are cut lower it. *)
Definition is_measured (cycles : list (dependency R)) (is_cut : dependency R -> bool) :=
  exists greater bounds : relation tm,
    (forall t, minimal R t -> exists b, ends greater b /\ bounds b t) /\
    forall p v b u, In p cycles ->
      minimal R (apply v (caller p)) -> minimal R (apply v (call p)) ->
      bounds b (apply v (caller p)) -> star (inside R) (apply v (call p)) u ->
      bounds b u /\ (is_cut p = true -> exists c, greater b c /\ bounds c u).

Section Cut.
Variables (pairs : list (dependency R)) (is_cut : dependency R -> bool).

Definition reached leads :=
  let (front, rest) := partition is_cut pairs in spread leads (length pairs) front rest.
Definition with_cut (others : system) p := is_cut p ||| has_rule others (sides_of p).

Variables later earlier : system.

Definition cycles := filter (fun p => with_cut later p &&& with_cut earlier p) pairs.
Definition has_all_cycles :=
  is_closed edge pairs (with_cut later) &&&
    is_closed (fun p q => edge q p) pairs (with_cut earlier).

Theorem cut_sound : has_all_cycles = true -> is_measured cycles is_cut ->
  terminating (chain R (filter (fun p => negb (is_cut p)) pairs)) -> terminating (chain R pairs).
Proof.
  intros [forward backward]%both (greater & bounds & bounded & lowers) rest.
  assert (past : forall n, with_cut earlier (fst n) = false -> ends (chain R pairs) n).
  { apply (ends_unless_gone _ _ _ rest); [|unfold with_cut; now intros n H cut; rewrite cut in H].
    intros [p v] [q w] H next. left. apply not_true_iff_false. intros ?. simpl in H.
    rewrite (closed_sound _ _ _ q p backward) in H; eauto using chain_edge; try easy; apply next. }
  set (within b n := with_cut later (fst n) = true /\ with_cut earlier (fst n) = true /\
    bounds b (apply (snd n) (caller (fst n)))).
  assert (onward : forall b n m, within b n -> chain R pairs n m -> ends (chain R pairs) m \/
    within b m /\ (is_cut (fst n) = true -> exists c, greater b c /\ within c m)).
  { intros b [p v] [q w] (after & before & bound) next. simpl in after, before, bound.
    destruct (with_cut earlier q) eqn:?; auto. right.
    pose proof (chain_edge _ _ _ _ _ next). destruct next as (? & ? & ? & ? & run).
    assert (with_cut later q = true) by now apply (closed_sound _ _ _ p q forward).
    apply (lowers p v b) in run as [? lower]; auto; [|apply filter_In; now rewrite after].
    split; [easy|]. intros (c & ? & ?)%lower. now exists c. }
  assert (cyclic : forall b, ends greater b -> forall n, within b n -> ends (chain R pairs) n).
  { induction 1 as [b _ IH]. apply (ends_unless_gone _ _ _ rest).
    - intros n m H [|[]]%(onward _ _ _ H); auto.
    - intros n H cut. constructor. intros m [|[_ lower]]%(onward _ _ _ H); auto.
      destruct (lower cut) as (c & ? & ?). eauto. }
  intros n. apply (ends_unless_gone _ _ (fun _ => True) rest); auto.
  intros [p v] _ cut. constructor. intros [q w] next.
  destruct (bounded _ (proj1 (proj2 (proj2 next)))) as (b & founded & ?).
  apply (Acc_inv (x := (p, v))); auto. apply (cyclic b founded).
  unfold within, with_cut. now rewrite cut.
Qed.
End Cut.
End Graph.
