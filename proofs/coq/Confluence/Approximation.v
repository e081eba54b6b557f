(** If a tree automaton, deterministic or not, is closed under the rules, no step takes a state from
    a term. So terms with two states that share no term have no common reduct (Genet, 1998). *)
From Critpair.Confluence Require Import Rewriting.

(** The variables of the two terms count as constants. *)
Definition letter (t : tm) := match t with V x => N.succ_double x | F f _ => N.double f end.

Record transition := { reads : N; sources : list N; goal : N }.

Definition number (state : tm) := match state with V q => q | _ => 0%N end.
Definition transition_of (e : tm * tm) :=
  {| reads := letter (fst e); sources := map number (arguments (fst e)); goal := number (snd e) |}.

Definition among (qs : list N) q := any (N.eqb q) qs.

Definition merge {A} (same : A -> A -> bool) (new old : list A) :=
  filter (fun x => negb (any (same x) old)) new ++ old.

Lemma in_merge {A} same (new old : list A) x : (forall x y, same x y = true -> x = y) ->
  In x new \/ In x old -> In x (merge same new old).
Proof.
  intros sound. unfold merge. rewrite in_app_iff, filter_In. destruct (any _ _) eqn:H; [|tauto].
  apply any_true in H as (y & ? & ->%sound). auto.
Qed.

Lemma all2_same {A} (same : A -> A -> bool) : (forall x y, same x y = true -> x = y) ->
  forall xs ys, all2 same xs ys = true -> xs = ys.
Proof. intros H. induction xs; intros []; try easy. intros [->%H ->%IHxs]%both. easy. Qed.

(** A set of pairs of states, as a binary tree. *)
Inductive trie := Leaf | Branch (zero : trie) (here : bool) (one : trie).

Fixpoint holds (set : trie) (key : positive) :=
  match set, key with
  | Leaf, _ => false
  | Branch _ here _, xH => here
  | Branch set _ _, xO key | Branch _ _ set, xI key => holds set key
  end.

Fixpoint add (set : trie) (key : positive) {struct key} :=
  let '(zero, here, one) :=
    match set with Leaf => (Leaf, false, Leaf) | Branch a b c => (a, b, c) end in
  match key with
  | xH => Branch zero true one
  | xO key => Branch (add zero key) here one
  | xI key => Branch zero here (add one key)
  end.

Definition key (p q : N) := N.succ_pos ((p + q) * (p + q) + p).

Section Approximation.
Variables (R : system) (transitions : list transition).

Inductive has (t : tm) : N -> Prop :=
| by_transition e : In e transitions -> reads e = letter t ->
    Forall2 has (arguments t) (sources e) -> has t (goal e).

Definition states := fold_right (fun e => merge N.eqb [goal e]) [] transitions.

Lemma has_state t q : has t q -> In q states.
Proof.
  intros [e member _ _]. unfold states. induction transitions; [easy|].
  apply in_merge; [apply N.eqb_eq|]. destruct member as [->|]; simpl; auto.
Qed.

Definition overlap (shared : N -> N -> bool) d e :=
  N.eqb (reads d) (reads e) &&& all2 shared (sources d) (sources e).

(** The pairs of states that a term has. Nothing is proved of it: [has_all_pairs] checks it. *)
Fixpoint saturate (fuel : nat) (set : trie) : trie :=
  let grow d '(set, grown) e :=
    if overlap (fun p q => holds set (key p q)) d e &&& negb (holds set (key (goal d) (goal e)))
    then (add set (key (goal d) (goal e)), true) else (set, grown) in
  match fuel, fold_left (fun found d => fold_left (grow d) transitions found) transitions
    (set, false) with
  | S fuel, (set, true) => saturate fuel set
  | _, (set, _) => set
  end.

Definition sharing :=
  let set := saturate (length states * length states) Leaf in fun p q => holds set (key p q).

Variable shared : N -> N -> bool.

Definition has_all_pairs :=
  all (fun d => all (fun e => negb (overlap shared d e) ||| shared (goal d) (goal e)) transitions)
    transitions.

Hypothesis saturated : has_all_pairs = true.

Lemma has_both t : forall p q, has t p -> has t q -> shared p q = true.
Proof.
  assert (root : forall t p q,
    (forall u, In u (arguments t) -> forall p q, has u p -> has u q -> shared p q = true) ->
    has t p -> has t q -> shared p q = true); [|induction t using tm_induction; intros p q;
      now apply root].
  clear t. intros t p q IH [d first same left] [e second same' right].
  pose proof (all_in _ _ _ (all_in _ _ _ saturated first) second) as H. cbv beta in H.
  replace (overlap shared d e) with true in H; auto. unfold overlap.
  rewrite same, same', N.eqb_refl.
  revert right. generalize (sources e). induction left; inversion 1; subst; simpl in *; auto.
  rewrite (IH x); eauto.
Qed.

Definition leading_to q := filter (fun e => N.eqb (goal e) q) transitions.

(** The pairs of states of which the second has all transitions of the first. *)
Definition inclusions :=
  let table := map (fun q => (q, leading_to q)) states in
  flat_map (fun '(p, fewer) => flat_map (fun '(q, more) =>
    if all (fun d => any (overlap N.eqb d) more) fewer then [(p, q)] else []) table) table.

Lemma inclusion_sound t p q : In (p, q) inclusions -> has t p -> has t q.
Proof.
  intros (? & (p' & <- & _)%in_map_iff &
    (? & (q' & <- & _)%in_map_iff & H)%in_flat_map)%in_flat_map.
  destruct (all _ _) eqn:each; [|easy]. destruct H as [[= -> ->]|[]]. intros H.
  revert each. destruct H as [d ? ? ?]. intros each.
  apply (all_in _ _ d) in each; [|apply filter_In; auto using N.eqb_refl].
  apply any_true in each as (e & [? <-%N.eqb_eq]%filter_In & [?%N.eqb_eq same]%both).
  apply all2_same in same; [|apply N.eqb_eq]. constructor; congruence.
Qed.

Definition goals (t : tm) (below : list (list N)) :=
  map goal (filter (fun e => N.eqb (reads e) (letter t) &&&
    all2 among below (sources e)) transitions).

Lemma goals_sound t (found : tm -> list N) v us q : arguments t = map (apply v) us ->
  (forall u, In u us -> forall q, In q (found u) -> has (apply v u) q) ->
  In q (goals t (map found us)) -> has t q.
Proof.
  intros same IH (e & <- & [? [?%N.eqb_eq parts]%both]%filter_In)%in_map_iff. constructor; auto.
  rewrite same. clear same. revert parts. generalize (sources e).
  induction us as [|u us tail]; intros [|p ps]; try easy; [constructor|].
  intros [(? & ? & <-%N.eqb_eq)%any_true ?]%both. simpl in *. auto 6.
Qed.

(** States of a term, given some for each variable. *)
Fixpoint states_of (given : N -> list N) (t : tm) : list N :=
  match t with V x => given x | F _ ts => goals t (map (states_of given) ts) end.

Lemma states_sound given v t : (forall x q, In q (given x) -> has (v x) q) ->
  forall q, among (states_of given t) q = true -> has (apply v t) q.
Proof.
  intros H q (? & member & <-%N.eqb_eq)%any_true. revert q member.
  induction t as [x|f ts IH] using tm_induction; [apply H|]. intros q.
  now apply (goals_sound (apply v (F f ts)) _ v).
Qed.

(** A state for each occurrence of a variable. *)
Definition assignment := list (N * N).
Definition same_assignment :=
  all2 (fun a b : N * N => N.eqb (fst a) (fst b) &&& N.eqb (snd a) (snd b)).

(** All extensions of the [partial] assignments under which p may have the state q. *)
Fixpoint runs (p : tm) (q : N) (partial : list assignment) : list assignment :=
  match p, partial with
  | _, [] => []
  | V x, _ => map (cons (x, q))
      (filter (all (fun e => negb (N.eqb (fst e) x) ||| shared (snd e) q)) partial)
  | F _ ps, _ => fold_right (fun e found =>
      match fold2 (fun p q partial => Some (runs p q partial)) ps (sources e) partial with
      | Some new => merge same_assignment new found
      | None => found
      end) [] (filter (fun e => N.eqb (goal e) q &&& N.eqb (reads e) (letter p)) transitions)
  end.

Definition explains v (found : list assignment) :=
  exists a, In a found /\ forall x q, In (x, q) a -> has (v x) q.

Lemma runs_complete v p : forall q partial,
  has (apply v p) q -> explains v partial -> explains v (runs p q partial).
Proof.
  induction p as [x|f ps IH]; intros q [|first partial] H old;
    try (now destruct old as (? & [] & _));
    cbn [runs]; revert old; generalize (first :: partial); clear first partial; intros partial old.
  - destruct old as (a & ? & valid). exists ((x, q) :: a). split; [|intros y p [[= <- <-]|]; auto].
    apply in_map, filter_In. split; auto. apply all_true. intros [y p] ?%valid. simpl.
    destruct (N.eqb_spec y x); subst; simpl; eauto using has_both.
  - destruct H as [e member same parts]. simpl in parts.
    assert (exists new, fold2 (fun p q partial => Some (runs p q partial)) ps (sources e) partial =
      Some new /\ explains v new) as (new & found & a & ? & ?).
    { clear same. revert partial old parts. generalize (sources e).
      induction IH; inversion 2; subst; simpl; eauto. }
    exists a. split; auto. set (fitting := filter _ transitions).
    assert (listed : In e fitting) by (apply filter_In; now rewrite same, !N.eqb_refl).
    assert (forall a b, same_assignment a b = true -> a = b).
    { apply all2_same. intros [] [] [?%N.eqb_eq ?%N.eqb_eq]%both. simpl in *. congruence. }
    induction fitting as [|d rest later]; [easy|]. cbn [fold_right].
    destruct listed as [->|]; [rewrite found | destruct (fold2 _ _ (sources d) _)];
      auto using in_merge.
Qed.

Definition paired (table : list (N * N)) x := map snd (filter (fun e => N.eqb (fst e) x) table).

Lemma in_paired table x q : In q (paired table x) -> In (x, q) table.
Proof. now intros ([] & <- & [? <-%N.eqb_eq]%filter_In)%in_map_iff. Qed.

Definition closed :=
  let wider := paired inclusions in
  all (fun q => all (fun '(l, r) => all (fun a =>
    among (states_of (fun x => flat_map wider (paired a x)) r) q) (runs l q [[]])) R) states.

Lemma step_keeps_state t u : closed = true -> step R t u -> forall q, has t q -> has u q.
Proof.
  intros check. induction 1 as [l r v rule|f a b t u _ IH]; intros q H.
  - pose proof (all_in _ _ _ (all_in _ _ _ check (has_state _ _ H)) rule) as each.
    destruct (runs_complete v l q [[]] H) as (a & found & valid); [exists []; simpl; tauto|].
    apply (all_in _ _ _ each) in found. revert found. apply states_sound.
    intros x p (p' & ?%in_paired & ?%in_paired)%in_flat_map. eauto using inclusion_sound.
  - destruct H as [e ? ? (? & ? & ? & rest & same)%Forall2_app_inv_l]. constructor; auto.
    rewrite same. inversion rest. simpl. auto using Forall2_app.
Qed.

Definition is_in t := among (states_of (fun x => goals (V x) []) t).

Definition separating t u p q := is_in t p &&& is_in u q &&& negb (shared p q).

Theorem approximation_apart t u p q :
  closed = true -> separating t u p q = true -> ~ joinable (step R) t u.
Proof.
  intros check [[]%both apart]%both (w & ? & ?).
  assert (reducts : forall t q, is_in t q = true -> star (step R) t w -> has w q).
  { intros s r first%(states_sound _ V) run.
    - rewrite apply_nothing in first. revert run first. apply (star_keeps _ (fun t => has t r)).
      eauto using step_keeps_state.
    - intros x state. now apply (goals_sound (V x) (fun _ => []) V []). }
  rewrite (has_both w) in apart; eauto. easy.
Qed.
End Approximation.
