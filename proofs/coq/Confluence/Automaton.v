(** If a deterministic tree automaton is closed under the rules, no step changes a term's state.
    So two terms with different states have no common reduct (Korp and Middeldorp, 2009). *)
From Critpair.Confluence Require Import Rewriting.

Section Automaton.
(** States are written as terms, so that the left side of a transition is one too. *)
Variables (R : system) (transitions : list (tm * tm)).

Definition deterministic := distinct equal (map fst transitions).

(** Takes the first transition that fits, so a term has at most one state in any case. *)
Definition next (left : tm) := option_map snd (find (fun e => equal (fst e) left) transitions).

Fixpoint collect (qs : list (option tm)) : option (list tm) :=
  match qs with
  | [] => Some []
  | Some q :: qs => option_map (cons q) (collect qs)
  | None :: _ => None
  end.

Lemma collect_some qs ps : collect qs = Some ps <-> qs = map Some ps.
Proof.
  split; [|intros ->; induction ps as [|p ps IH]; simpl; now rewrite ?IH].
  revert ps. induction qs as [|[q|] qs IH]; simpl; [now intros ? [= <-] | | easy].
  destruct (collect qs); intros ? [= <-]. simpl. f_equal. auto.
Qed.

(** A term's state, given those of its variables. *)
Fixpoint state (given : N -> option tm) (t : tm) : option tm :=
  match t with
  | V x => given x
  | F f ts => match collect (map (state given) ts) with Some qs => next (F f qs) | None => None end
  end.

Lemma state_symbol given f ts q : state given (F f ts) = Some q <->
  exists qs, map (state given) ts = map Some qs /\ next (F f qs) = Some q.
Proof.
  simpl. split; [|now intros (qs & ->%collect_some & ?)].
  destruct (collect _) eqn:H; [apply collect_some in H; eauto | easy].
Qed.

Lemma state_instance given s t : state given (apply s t) = state (fun x => state given (s x)) t.
Proof.
  induction t as [|f ts IH]; simpl; auto. now rewrite map_map, (map_ext_Forall _ _ IH).
Qed.

Definition within (b : bindings) (given : N -> option tm) :=
  forall x q, bound b x = Some q -> given x = Some q.

Lemma state_within b given t : within b given ->
  forall q, state (bound b) t = Some q -> state given t = Some q.
Proof.
  intros H. induction t as [x|f ts IH]; [apply H|]. intros q (qs & parts & ?)%state_symbol.
  apply state_symbol. exists qs. split; auto. clear - IH parts. revert qs parts.
  induction IH; intros [|q qs] [=]; simpl; f_equal; auto.
Qed.

Definition each_way (ways : tm -> tm -> bindings -> list bindings) := fix each_way ps qs b :=
  match ps, qs with
  | [], [] => [b]
  | p :: ps, q :: qs => flat_map (each_way ps qs) (ways p q b)
  | _, _ => []
  end.

(** All extensions of b under which the pattern p has the state q. *)
Fixpoint ways (p q : tm) (b : bindings) : list bindings :=
  match p with
  | V x =>
      match bound b x with Some q' => if equal q' q then [b] else [] | None => [(x, q) :: b] end
  | F f ps => flat_map (fun e =>
      match fst e with
      | F g qs => if N.eqb g f &&& equal (snd e) q then each_way ways ps qs b else []
      | V _ => []
      end) transitions
  end.

Lemma next_in left q : next left = Some q -> In (left, q) transitions.
Proof.
  unfold next. destruct (find _ _) as [[]|] eqn:H; intros [= <-].
  now apply find_some in H as [? <-%equal_true].
Qed.

Lemma ways_complete given p : forall q b, state given p = Some q -> within b given ->
  exists b', In b' (ways p q b) /\ within b' given.
Proof.
  induction p as [x|f ps IH]; intros q b H old.
  - simpl in *. destruct (bound b x) as [q'|] eqn:earlier.
    + apply old in earlier. replace q' with q by congruence. rewrite equal_refl. simpl. eauto.
    + eexists. split; [now left|]. intros y q'. simpl.
      destruct (N.eqb_spec y x); [congruence | auto].
  - apply state_symbol in H as (qs & parts & transition%next_in).
    enough (exists b', In b' (each_way ways ps qs b) /\ within b' given) as (b' & ? & ?).
    { exists b'. split; auto. apply in_flat_map. exists (F f qs, q). simpl.
      now rewrite N.eqb_refl, equal_refl. }
    clear transition. revert qs b parts old.
    induction IH as [|p ps head _ tail]; intros [|q' qs] b [=] old; simpl; eauto.
    destruct (head q' b) as (b1 & ? & ?); auto. destruct (tail qs b1) as (b2 & ? & ?); auto.
    exists b2. rewrite in_flat_map. eauto.
Qed.

Definition states :=
  fold_right (fun e qs => if any (equal (snd e)) qs then qs else snd e :: qs) [] transitions.

Lemma in_states left q : In (left, q) transitions -> In q states.
Proof.
  unfold states. induction transitions as [|e rest IH]; [easy|]. simpl.
  destruct (any _ _) eqn:old; intros [->|]; simpl; auto.
  now apply any_true in old as (q' & ? & <-%equal_true).
Qed.

(** A variable that is only on the right has no state, so its rule fails if it ever applies. *)
Definition closed := all (fun q => all (fun '(l, r) => all (fun b =>
  match state (bound b) r with Some q' => equal q' q | None => false end) (ways l q [])) R) states.

(** The variables of the two terms count as constants. *)
Definition state_of := state (fun x => next (V x)).

Lemma state_is_known t q : state_of t = Some q -> In q states.
Proof.
  destruct t; [intros ?%next_in | intros (? & _ & ?%next_in)%state_symbol]; eauto using in_states.
Qed.

Lemma step_keeps_state t u : closed = true -> step R t u ->
  forall q, state_of t = Some q -> state_of u = Some q.
Proof.
  unfold closed. rewrite all_true. intros check.
  induction 1 as [l r s rule|f a b t u _ IH]; intros q H.
  - specialize (check q (state_is_known _ _ H)). rewrite all_true in check.
    specialize (check _ rule). simpl in check. rewrite all_true in check.
    unfold state_of in *. rewrite state_instance in *.
    apply (ways_complete _ l q []) in H as (b & found%check & ?); [|easy].
    apply state_within with b; auto.
    destruct (state (bound b) r); [|easy]. now apply equal_true in found as ->.
  - apply state_symbol in H as (qs & parts & ?). apply state_symbol. exists qs. split; auto.
    rewrite map_app in *. simpl in *. fold state_of in *.
    destruct (map_split _ _ _ _ _ (eq_sym parts)) as (? & q' & ? & _ & _ & same & _).
    now rewrite (IH _ same), <- same.
Qed.

Definition separating t u :=
  match state_of t, state_of u with Some p, Some q => negb (equal p q) | _, _ => false end.

Theorem automaton_apart t u : closed = true -> separating t u = true -> ~ joinable (step R) t u.
Proof.
  intros check.
  assert (reducts : forall t w q, star (step R) t w -> state_of t = Some q -> state_of w = Some q).
  { intros s w q. apply (star_keeps (step R) (fun w => state_of w = Some q)).
    eauto using step_keeps_state. }
  unfold separating. intros differ (w & from_t & from_u).
  destruct (state_of t) as [p|] eqn:of_t, (state_of u) as [q|] eqn:of_u; try easy.
  apply (reducts _ _ _ from_t) in of_t. apply (reducts _ _ _ from_u) in of_u.
  replace q with p in differ by congruence. now rewrite equal_refl in differ.
Qed.
End Automaton.
