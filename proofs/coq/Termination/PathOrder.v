(** The weighted path order with sums (Yamada, Kusakari and Sakabe, 2014) is well-founded, total
    and closed under contexts. If all weights are 0, it is the lexicographic path order (Kamin and
    Levy, 1980). Variables count as the least constants. *)
From Coq Require Import Lia.
From Critpair.Confluence Require Import Rewriting Newman.
From Critpair.Termination Require Import Relative Lexicographic.
Local Open Scope N_scope.

Section Order.
Variables (rank own_weight : N -> N).

Definition total_of (measure : tm -> N) := fold_right (fun t sum => measure t + sum) 0.

Fixpoint weight (t : tm) : N :=
  match t with V _ => 0 | F f ts => own_weight f + total_of weight ts end.

Lemma weight_of_argument s t : In t (arguments s) -> weight t <= weight s.
Proof.
  destruct s as [|f ss]; [easy|]. simpl. induction ss; [easy|]. intros [<-|?%IHss]; simpl; lia.
Qed.

(** Symbols of one rank are ordered too, and so are the uses of one symbol with several arities. *)
Definition root (t : tm) :=
  match t with V x => [0; x; 0] | F f ts => [N.succ (rank f); f; N.of_nat (length ts)] end.
Definition outranks := lex (fun a b => b < a).

Inductive above (s t : tm) : Prop :=
| by_weight : weight t < weight s -> above s t
| by_argument : In t (arguments s) -> above s t
| through_argument u : In u (arguments s) -> above u t -> above s t
| by_rank : weight t <= weight s -> outranks (root s) (root t) ->
    (forall u, In u (arguments t) -> above s u) -> above s t
| by_status : weight t <= weight s -> root s = root t -> lex above (arguments s) (arguments t) ->
    (forall u, In u (arguments t) -> above s u) -> above s t.

Lemma by_arguments (P : tm -> Type) :
  (forall t, (forall u, In u (arguments t) -> P u) -> P t) -> forall t, P t.
Proof.
  apply (well_founded_induction_type (R := fun u t => In u (arguments t))).
  intros t. induction t using tm_induction; now constructor.
Qed.

(** By induction on the root, then on the arguments, then on the smaller term. *)
Lemma ends_at_symbol n : (forall t, weight t < n -> ends above t) ->
  forall s, weight s <= n -> (forall u, In u (arguments s) -> ends above u) -> ends above s.
Proof.
  intros lighter s. remember (root s) as top eqn:ranked. revert s ranked.
  induction (lex_terminating (fun a b => b < a) N.lt_wf_0 top) as [top _ lower]. intros s.
  remember (arguments s) as row eqn:listed. revert s listed.
  induction (lex_terminating _ (founded_terminating above) row) as [row _ earlier].
  intros s -> -> light parts. constructor. intros t. induction t as [t IH] using by_arguments.
  intros [| |u member down| |? same].
  - apply lighter. lia.
  - auto.
  - exact (Acc_inv (parts u member) down).
  - apply (lower (root t)); auto. lia.
  - apply (earlier (arguments t)); auto using lex_founded. lia.
Qed.

Theorem above_terminating : terminating above.
Proof.
  enough (H : forall n s, weight s <= n -> ends above s) by (intros s; now apply (H (weight s))).
  intros n. induction (N.lt_wf_0 n) as [n _ lighter]. intros s.
  induction s as [s IH] using by_arguments. intros light. apply (ends_at_symbol n); auto.
  - intros t ?. now apply (lighter (weight t)).
  - intros u member. apply IH; auto. apply weight_of_argument in member. lia.
Qed.

Lemma reaches_or_exceeded s t : (forall u, In u (arguments s) -> comparable above u t) ->
  {above s t} + {forall u, In u (arguments s) -> above t u}.
Proof.
  generalize (by_argument s t), (through_argument s t). intros direct through.
  induction (arguments s) as [|u us IH]; simpl in *; [now right|]. intros total.
  destruct (total u) as [[|]|]; eauto. destruct IH; eauto. right. intros v [<-|]; auto.
Qed.

Theorem above_total s : forall t, comparable above s t.
Proof.
  induction s as [s left] using by_arguments. intros t. induction t as [t right] using by_arguments.
  destruct (reaches_or_exceeded s t) as [|over_s]; [auto | now left; left |].
  destruct (reaches_or_exceeded t s) as [|over_t]; unfold comparable in *; auto.
  { intros u [[|]|]%right; auto. }
  destruct (CompareSpec2Type (N.compare_spec (weight s) (weight t))); auto using by_weight.
  assert (weight s <= weight t /\ weight t <= weight s) as [] by lia.
  destruct (lex_total (fun a b => b < a) (root s) (root t)) as [[|roots]|]; auto using by_rank.
  { now destruct s, t. }
  { intros a b _ _. unfold comparable. destruct (CompareSpec2Type (N.compare_spec a b)); auto. }
  assert (alike : length (arguments s) = length (arguments t) /\
    (arguments s = arguments t -> s = t)).
  { destruct s, t; injection roots; simpl; split; intros; subst; auto; lia. }
  destruct alike as [size ?].
  destruct (lex_total above _ _ size) as [[|]|]; unfold comparable; auto using by_status.
Qed.

Lemma above_asymmetric s t : above s t -> ~ star above t s.
Proof. apply never_back, above_terminating. Qed.

Lemma above_transitive s t u : above s t -> above t u -> above s u.
Proof.
  intros first second. destruct (above_total s u) as [[|<-]|]; auto;
    destruct (above_asymmetric _ _ first); eauto using star_trans.
Qed.

Lemma above_in_contexts : in_contexts above.
Proof.
  intros f a b s t H. apply by_status; simpl; auto using lex_middle.
  - assert (weight t <= weight s).
    { apply N.nlt_ge. intros ?%by_weight. apply (above_asymmetric _ _ H). auto. }
    induction a; simpl; lia.
  - now rewrite (one_replaced_length a b s t).
  - intros u [|[<-|]]%in_app_iff; [| apply through_argument with s; auto |];
      try apply by_argument; simpl; auto using in_or_app, in_cons, in_eq.
Qed.

(** * The checker. [heavier] and [as_heavy] compare the weights of all instances. *)
Variables heavier as_heavy : tm -> tm -> bool.

(** Compares two rows at their first difference. It never asks a question that transitivity has
    settled, which is what keeps [greater] polynomial without a table (Loechner, 2006). *)
Definition rows (greater : tm -> tm -> bool) (s : tm) (reaches : tm -> bool) := fix rows ss ts :=
  match ss, ts with
  | s' :: ss, t' :: ts =>
      if equal s' t' then rows ss ts
      else if greater s' t' then all (greater s) ts else any reaches ss
  | _, _ => false
  end.

Fixpoint greater (fuel : nat) (s t : tm) : bool :=
  match fuel, s with
  | S fuel, F f ss => heavier s t ||| as_heavy s t &&&
      let reaches s' := equal s' t ||| greater fuel s' t in
      match t with
      | V _ => any reaches ss
      | F g ts =>
          if rank g <? rank f then all (greater fuel s) ts
          else if (f =? g) &&& Nat.eqb (length ss) (length ts)
          then rows (greater fuel) s reaches ss ts
          else any reaches ss
      end
  | _, _ => false
  end.

Lemma rows_sound v greater s reaches ss : forall ts,
  (forall s t, greater s t = true -> above (apply v s) (apply v t)) ->
  length ss = length ts -> rows greater s reaches ss ts = true ->
  (exists s', In s' ss /\ reaches s' = true) \/
  lex above (map (apply v) ss) (map (apply v) ts) /\ forall t, In t ts ->
    greater s t = true \/ exists s', In s' ss /\ (s' = t \/ greater s' t = true).
Proof.
  induction ss as [|s' ss IH]; intros [|t' ts] sound size; try discriminate.
  injection size as size. simpl.
  destruct (equal s' t') eqn:same; [|destruct (greater s' t') eqn:down].
  - apply equal_true in same as <-. intros [(u & ? & ?)|[? rest]]%IH; eauto. right.
    split; [now apply lex_later|]. intros t [<-|[|(u & ? & ?)]%rest]; eauto 6.
  - rewrite all_true. intros rest. right. split; [|intros t [<-|]; eauto 6].
    apply lex_here; rewrite ?map_keeps_length; auto.
  - intros (u & ? & ?)%any_true. eauto.
Qed.

Lemma greater_sound v :
  (forall s t, heavier s t = true -> weight (apply v t) < weight (apply v s)) ->
  (forall s t, as_heavy s t = true -> weight (apply v t) <= weight (apply v s)) ->
  forall fuel s t, greater fuel s t = true -> above (apply v s) (apply v t).
Proof.
  intros strictly weakly. induction fuel as [|fuel IH]; intros [x|f ss] t; try easy.
  assert (reach : forall t s, In s ss -> s = t \/ greater fuel s t = true ->
                    above (apply v (F f ss)) (apply v t)).
  { intros u s ?%(in_map (apply v)) [<-|?%IH]; [apply by_argument | eapply through_argument];
      eauto. }
  assert (some : any (fun s => equal s t ||| greater fuel s t) ss = true ->
                   above (apply v (F f ss)) (apply v t)).
  { intros (s & ? & H%either)%any_true. rewrite equal_true in H. eauto. }
  cbn [greater]. intros [?%strictly|[heavy%weakly H]%both]%either; [now apply by_weight|]. revert H.
  destruct t as [y|g ts]; auto. destruct (N.ltb_spec (rank g) (rank f)).
  - rewrite all_true. intros rest. apply by_rank; auto; [apply lex_here; auto; lia|].
    intros u (t & <- & ?)%in_map_iff. apply (IH (F f ss)). auto.
  - destruct (N.eqb_spec f g) as [<-|]; auto.
    destruct (PeanoNat.Nat.eqb_spec (length ss) (length ts)) as [size|]; auto.
    intros [(s & member & ?) | [decrease rest]]%(rows_sound v); auto.
    + apply some, any_true. eauto.
    + apply by_status; auto; [simpl; now rewrite !map_keeps_length, size|].
      intros u (t & <- & [?%IH | (s & ? & ?)]%rest)%in_map_iff; eauto.
Qed.
End Order.
