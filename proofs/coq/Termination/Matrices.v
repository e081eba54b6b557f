(** Linear functions on vectors of natural numbers make a reduction pair (Endrullis, Waldmann and
    Zantema, 2008). An entry that a list lacks is 0, so no size has to be checked. *)
From Coq Require Import Lia PeanoNat.
From Critpair.Confluence Require Import Evidence Rewriting Newman.
From Critpair.Termination Require Import Relative Linear ReductionPair.
Local Open Scope N_scope.

Definition vector := nat -> N.
Notation matrix := (list (list N)).

Fixpoint dot (row : list N) (v : vector) : N :=
  match row with [] => 0 | a :: row => a * v 0%nat + dot row (fun i => v (S i)) end.

Lemma dot_monotone row : forall u v, (forall i, u i <= v i) -> dot row u <= dot row v.
Proof.
  induction row as [|a row IH]; simpl; intros u v H; [easy|].
  apply N.add_le_mono; auto using N.mul_le_mono_l.
Qed.

Lemma dot_ext row u v : (forall i, u i = v i) -> dot row u = dot row v.
Proof. intros H. apply N.le_antisymm; apply dot_monotone; intros i; now rewrite H. Qed.

Lemma dot_zero row : dot row (fun _ => 0) = 0.
Proof. induction row; simpl; lia. Qed.

Lemma dot_sum row : forall u v, dot row (fun i => u i + v i) = dot row u + dot row v.
Proof. induction row as [|a row IH]; simpl; intros; rewrite ?IH; lia. Qed.

Fixpoint add (r s : list N) :=
  match r, s with a :: r, b :: s => a + b :: add r s | [], _ => s | _, [] => r end.

Lemma dot_add r : forall s v, dot (add r s) v = dot r v + dot s v.
Proof. induction r as [|a r IH]; intros [|b s] v; simpl; rewrite ?IH; lia. Qed.

Lemma dot_scale a r : forall v, dot (map (N.mul a) r) v = a * dot r v.
Proof. induction r as [|b r IH]; intros v; simpl; rewrite ?IH; lia. Qed.

(** A row times a matrix. *)
Fixpoint times (row : list N) (m : matrix) :=
  match row, m with a :: row, r :: m => add (map (N.mul a) r) (times row m) | _, _ => [] end.

Lemma dot_times row v : forall m, dot (times row m) v = dot row (fun i => dot (nth i m []) v).
Proof.
  induction row as [|a row IH]; intros [|r m]; simpl; auto.
  - rewrite dot_zero. lia.
  - now rewrite dot_add, dot_scale, IH.
Qed.

Definition unit_row (i : nat) := repeat 0 i ++ [1].

Lemma dot_unit i : forall v, dot (unit_row i) v = v i.
Proof.
  induction i as [|i IH]; intros v; [apply (eq_trans (N.add_0_r _)), N.mul_1_l | apply IH].
Qed.

Definition is_zero (m : matrix) := all (all (N.eqb 0)) m.

Lemma dot_of_zeros row : forall v, all (N.eqb 0) row = true -> dot row v = 0.
Proof. induction row as [|[|] row IH]; try easy. intros v. apply IH. Qed.

Section Matrices.
Variables (dimension : nat) (functions : list interpretation).

Definition function_of f := find (fun e => meant e =? f) functions.
Definition identity := map unit_row (seq 0 dimension).

(** The matrices for a symbol's arguments. One that is not given is the identity. *)
Definition given f := match function_of f with Some e => matrices e | None => [] end.
Definition first (ms : list matrix) := firstn dimension (hd identity ms).
Definition offset f : vector :=
  let c := match function_of f with Some e => firstn dimension (constant e) | None => [] end in
  fun i => nth i c 0.

Definition weighted (meaning : tm -> vector) (i : nat) := fix sum ms ts :=
  match ts with [] => 0 | t :: ts => dot (nth i (first ms) []) (meaning t) + sum (tl ms) ts end.

Fixpoint vector_of (t : tm) : vector :=
  fun i => match t with V _ => 0 | F f ts => offset f i + weighted vector_of i (given f) ts end.

Lemma beyond_dimension t i : (dimension <= i)%nat -> vector_of t i = 0.
Proof.
  intros. assert (cut : forall A (xs : list A) d, nth i (firstn dimension xs) d = d).
  { intros. apply nth_overflow. now rewrite firstn_le_length. }
  destruct t as [|f ts]; simpl; auto. replace (offset f i) with 0.
  - generalize (given f).
    induction ts; intros ms; simpl; unfold first; rewrite ?cut; simpl in *; auto.
  - unfold offset. destruct (function_of f); [now rewrite cut | now destruct i].
Qed.

Fixpoint entries (x : N) (i : nat) (row : list N) : form :=
  match row with [] => [] | a :: row => (Some (x, i), a) :: entries x (S i) row end.

Definition forms (form_of : list N -> tm -> form) row := fix forms ms ts :=
  match ts with [] => [] | t :: ts => form_of (times row (first ms)) t ++ forms (tl ms) ts end.

(** A row times the vector of t, as a function of the vectors of its variables. *)
Fixpoint form_of (row : list N) (t : tm) {struct t} : form :=
  match t with
  | V x => entries x 0 row
  | F f ts => (None, dot row (offset f)) :: forms form_of row (given f) ts
  end.

Lemma form_sound v t : forall row,
  value (fun x => vector_of (v x)) (form_of row t) = dot row (vector_of (apply v t)).
Proof.
  induction t as [x|f ts IH]; intros row; simpl.
  - change (dot row (vector_of (v x))) with (dot row (fun i => vector_of (v x) (0 + i)%nat)).
    generalize 0%nat. induction row as [|a row IH]; intros n; simpl; auto.
    rewrite IH, Nat.add_0_r. f_equal. apply dot_ext. intros i. now rewrite Nat.add_succ_r.
  - rewrite dot_sum, N.mul_1_r. f_equal. generalize (given f).
    induction IH as [|t ts head _ tail]; intros ms; simpl; [now rewrite dot_zero|].
    now rewrite value_app, dot_sum, head, tail, dot_times.
Qed.

Definition covers s t := forall i, vector_of t i <= vector_of s i.
Definition tops s t := covers s t /\ vector_of t 0%nat < vector_of s 0%nat.

Definition is_cover s t :=
  all (fun i => dominates (form_of (unit_row i) s) (form_of (unit_row i) t)) (seq 0 dimension).

Lemma is_cover_sound s t v : is_cover s t = true -> covers (apply v s) (apply v t).
Proof.
  intros H i. destruct (Nat.le_gt_cases dimension i); [now rewrite !beyond_dimension|].
  rewrite <- !(dot_unit i (vector_of _)), <- !form_sound.
  apply dominates_sound, (all_in _ _ _ H), in_seq. lia.
Qed.

Definition is_top s t := is_cover s t &&& exceeds (form_of (unit_row 0) s) (form_of (unit_row 0) t).

Lemma is_top_sound s t v : is_top s t = true -> tops (apply v s) (apply v t).
Proof.
  intros []%both. split; [now apply is_cover_sound|].
  rewrite <- !(dot_unit 0 (vector_of _)), <- !form_sound. now apply exceeds_sound.
Qed.

Definition matrix_at f (place : nat) := firstn dimension (nth place (given f) identity).

Lemma in_context f a b i : exists rest, forall t,
  vector_of (F f (a ++ t :: b)) i = dot (nth i (matrix_at f (length a)) []) (vector_of t) + rest.
Proof.
  unfold matrix_at. simpl. generalize (offset f i), (given f).
  induction a as [|u a IH]; intros c ms; simpl.
  - exists (c + weighted vector_of i (tl ms) b). intros t. unfold first. destruct ms; simpl; lia.
  - destruct (IH (c + dot (nth i (first ms) []) (vector_of u)) (tl ms)) as [rest H]. exists rest.
    intros t. rewrite N.add_assoc, H. now destruct ms, (length a).
Qed.

Lemma covers_in_contexts : in_contexts covers.
Proof.
  intros f a b s t H i. destruct (in_context f a b i) as [rest same]. rewrite !same.
  now apply N.add_le_mono_r, dot_monotone.
Qed.

Definition is_positive (m : matrix) :=
  match firstn dimension m with (a :: _) :: _ => 0 <? a | _ => false end.
Definition all_positive :=
  is_positive identity &&& all (fun e => all is_positive (matrices e)) functions.

Lemma tops_in_contexts : all_positive = true -> in_contexts tops.
Proof.
  intros [unlisted listed]%both f a b s t [H ?]. split; [now apply covers_in_contexts|].
  destruct (in_context f a b 0) as [rest same]. rewrite !same. unfold matrix_at.
  assert (positive : is_positive (nth (length a) (given f) identity) = true).
  { destruct (nth_in_or_default (length a) (given f) identity) as [member| ->]; auto.
    unfold given in *. destruct (function_of f) eqn:found; [|easy].
    apply find_some in found as [e _].
    exact (all_in _ _ _ (all_in _ _ _ listed e) member). }
  unfold is_positive in positive. destruct (firstn _ _) as [|[|c row] ?]; try easy. simpl.
  apply N.ltb_lt in positive. pose proof (dot_monotone row _ _ (fun i => H (S i))). simpl in *. nia.
Qed.

Lemma zero_is_unseen f a b s t : negb (is_zero (matrix_at f (length a))) = false ->
  covers (F f (a ++ s :: b)) (F f (a ++ t :: b)).
Proof.
  intros H%negb_false_iff i. destruct (in_context f a b i) as [rest same]. rewrite !same.
  rewrite dot_of_zeros; [lia|].
  destruct (nth_in_or_default i (matrix_at f (length a)) []) as [member| ->]; auto.
  exact (all_in _ _ _ H member).
Qed.

Lemma unlisted_covers ts t : In t ts -> covers (F (beyond (map meant functions)) ts) t.
Proof.
  intros (a & b & ->)%in_split i.
  destruct (Nat.le_gt_cases dimension i); [now rewrite !beyond_dimension|].
  destruct (in_context (beyond (map meant functions)) a b i) as [rest ->].
  unfold matrix_at, given, function_of. destruct (find _ _) eqn:found.
  { apply find_some in found as [member same]. now rewrite beyond_all in same. }
  replace (nth (length a) [] identity) with identity by now destruct a.
  assert (size : length identity = dimension).
  { unfold identity. rewrite map_keeps_length. generalize 0%nat. clear.
    induction dimension; simpl; auto. }
  rewrite firstn_all2, (nth_indep _ _ (unit_row 0)) by lia. unfold identity.
  rewrite map_nth, seq_nth, dot_unit by assumption. simpl. lia.
Qed.

Lemma covers_tops s t u : covers s t -> tops t u -> tops s u.
Proof.
  intros H [H' ?].
  split; [intros i; specialize (H i); specialize (H' i) | specialize (H 0%nat)]; lia.
Qed.

Lemma tops_terminating : terminating tops.
Proof.
  intros s. apply (ends_by _ (fun a b => b < a) (fun t => vector_of t 0%nat)), N.lt_wf_0.
  now intros ? ? [].
Qed.

Definition matrix_order : reduction_pair := {|
  ge := covers;
  gt := tops;
  ge_refl t i := N.le_refl _;
  ge_trans s t u first second i := N.le_trans _ _ _ (second i) (first i);
  ge_gt := covers_tops;
  gt_ge s t := @proj1 _ _;
  gt_terminating := tops_terminating;
  ge_in_contexts := covers_in_contexts;
  gt_in_contexts := tops_in_contexts;
  sees f _ place := negb (is_zero (matrix_at f place));
  unseen := zero_is_unseen;
  choice_ge := unlisted_covers;
  at_least_sound := is_cover_sound;
  greater_sound := is_top_sound |}.
End Matrices.
