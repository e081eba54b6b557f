(** Unification of patterns (Miller, J. Logic and Computation 1(4), 1991), as steps on a sequent
    that lose none of its instances. An equation outside the fragment is left standing. *)
From Critpair Require Export Improvement.Derivation.

(** The heads of s and t show that they have no instance in common. *)
Definition differ (s t : term) :=
  match s, t with
  | Meta _ _, _ | _, Meta _ _ | Bind _, Bind _ => false
  | Var x, Var y => negb (x =? y)
  | Fun f ss, Fun g ts => negb ((f =? g)%N &&& (length ss =? length ts))
  | _, _ => true
  end.

Definition stray := Bind (Var 0).
Definition equation (d : nat) (sides : term * term) := Fact Equal d [fst sides; snd sides].

(** The metavariable m, of n parameters, loses the parameter i. *)
Definition pruning (m : N) (n i : nat) :=
  update evens m n (Meta 1 (map (fun x => Var (if x <? i then x else S x)) (seq 0 (pred n)))).

(** If m has the same instance with two different arguments, it ignores that argument. *)
Definition prune (s t : term) (g : sequent) : option (list sequent) :=
  match s, t with
  | Meta m ss, Meta m' ts =>
      if (m =? m')%N &&& (length ss =? length ts) then
        option_map (fun i => [instantiate (pruning m (length ss) i) 0 g])
          (find (fun i => differ (given ss 0 i) (given ts 0 i)) (seq 0 (length ss)))
      else None
  | _, _ => None
  end.

Definition is_headed (m : N) (n : nat) (t : term) :=
  match t with Meta m' ts => (m =? m')%N &&& (n =? length ts) | _ => false end.

(** A pattern gets the other side as its body, with [stray] for each variable that it may not
    mention. The equation stays, so that these lead to a clash or to pruning. *)
Definition eliminate (d : nat) (s t : term) (g : sequent) : option (list sequent) :=
  match s with
  | Meta m ps =>
      let n := length ps in
      if are_parameters d ps then
        if among meta_eq (metas t) (m, n) then
          if some (fun part => is_headed m n (snd part)) (rigid_parts d t) then Some [] else None
        else Some [instantiate (update itself m n (abstraction d ps t)) 0 g]
      else None
  | _ => None
  end.

Definition without (i : nat) (g : sequent) :=
  Sequent (closed g) (scope g) (terms g) (firstn i (facts g) ++ skipn (S i) (facts g)).

(** One step on the equation s = t of g. The sequent [rest] lacks it. *)
Definition reduce (d : nat) (s t : term) (g rest : sequent) : option (list sequent) :=
  if same s t then Some [rest] else if differ s t then Some [] else
  match s, t with
  | Bind s, Bind t => Some [assume [equation (S d) (s, t)] rest]
  | Fun _ ss, Fun _ ts => Some [assume (map (equation d) (combine ss ts)) rest]
  | _, _ =>
      match prune s t g with
      | None => match eliminate d s t g with None => eliminate d t s g | done => done end
      | done => done
      end
  end.

(** Neither a step's result, nor a context, nor its filler has a variable that the term they come
    from lacks. These equations say so, where it does not show yet. *)
Definition surplus (f : fact) : list fact :=
  match judged f, subjects f with
  | (Steps | Fills _), s :: others =>
      flat_map (fun t => flat_map (fun x =>
        if free x t &&& negb (free x s)
        then [equation (depth f) (subst (fun y => if y =? x then stray else Var y) t, t)] else [])
        (seq 0 (depth f))) others
  | _, _ => []
  end.

Fixpoint first_equation (i : nat) (fs : list fact) : option nat :=
  match fs with
  | [] => None
  | f :: fs => match judged f with Equal => Some i | _ => first_equation (S i) fs end
  end.

Definition unification_step (g : sequent) : option (list sequent) :=
  match first_equation 0 (facts g) with
  | Some i =>
      match nth_error (facts g) i with
      | Some (Fact Equal d [s; t]) => reduce d s t g (without i g)
      | _ => None
      end
  | None => match flat_map surplus (facts g) with f :: _ => Some [assume [f] g] | [] => None end
  end.

Fixpoint unify (fuel : nat) (g : sequent) : list sequent :=
  match fuel with
  | 0 => [g]
  | S fuel => match unification_step g with Some gs => flat_map (unify fuel) gs | None => [g] end
  end.

Lemma differ_sound v d s t : differ s t = true -> instance v d s <> instance v d t.
Proof.
  destruct s, t; simpl; try easy; intros H [=]; subst; unpack.
  - now rewrite Nat.eqb_refl in H.
  - apply (f_equal (@length _)) in H2. rewrite !size_of_map in H2.
    now rewrite N.eqb_refl, H2, Nat.eqb_refl in H.
Qed.

Section Unification.
Variable L : language.
Variable rules : list rule.
Hypothesis OK : language_ok L = true.
Notation holds := (holds L rules).
Notation satisfies := (satisfies L rules).
Notation has_instance := (has_instance L rules).

Lemma satisfies_without v i g ts : satisfies v g ts -> satisfies v (without i g) ts.
Proof.
  intros [H ?]. split; auto. intros f [I | I]%in_app_or; apply H.
  - rewrite <- (firstn_skipn i). auto using in_or_app.
  - rewrite <- (firstn_skipn (S i)). auto using in_or_app.
Qed.

Section Step.
Variable g : sequent.
Variable v : valuation.
Variable ts : list term.
Hypothesis VALID : valid L (closed g) v.
Hypothesis SATISFIED : satisfies v g ts.

Definition keeps (result : option (list sequent)) :=
  forall gs, result = Some gs -> exists h, In h gs /\ has_instance h ts.

Lemma keeps_one h : has_instance h ts -> keeps (Some [h]).
Proof. intros H ? [= <-]. exists h. simpl. auto. Qed.

Lemma pruning_instance m n i : i < n -> free i (v m n) = false ->
  has_instance (instantiate (pruning m n i) 0 g) ts.
Proof.
  intros I F. set (body := rename (fun x => if x <? i then x else pred x) (v m n)).
  assert (D : forall x, free x (v m n) = true -> x <> i) by congruence.
  exists (add v (pred n) body). split.
  - replace (closed _) with (closed g &&& true) by (simpl; now destruct (closed g)).
    apply valid_add; auto; [apply formed_rename, VALID|].
    intros C _ ? (x & X & ->)%free_rename. pose proof (D _ X). apply VALID in X; auto.
    compare_numbers.
  - apply (satisfies_after _ _ v); auto. intros m' n'. unfold pruning, update.
    destruct meta_eq as [[= -> ->]|]; [|apply merge_evens]. cbn [instance].
    rewrite size_of_map, size_of_seq, add_new, map_map. unfold body. rewrite subst_rename.
    apply subst_id. intros x X%D. set (y := if x <? i then x else pred x).
    destruct (Nat.lt_ge_cases y (pred n)).
    + unfold given. erewrite nth_indep by now rewrite size_of_map, size_of_seq.
      rewrite (map_nth _ _ 0), seq_nth by auto. simpl. f_equal. subst y.
      destruct (Nat.ltb_spec x i); compare_numbers.
    + unfold given. rewrite nth_overflow; rewrite size_of_map, size_of_seq; auto. f_equal. subst y.
      revert H. compare_numbers.
Qed.

Lemma prune_keeps d s t : instance v d s = instance v d t -> keeps (prune s t g).
Proof.
  destruct s as [| | | m ss]; try easy. destruct t as [| | | m' us]; try easy. unfold prune.
  destruct ((m =? m')%N &&& (length ss =? length us)) eqn:H; try easy.
  destruct find as [i|] eqn:F; try easy. intro E. unpack. subst.
  apply find_some in F as [I%in_seq D]. apply keeps_one, pruning_instance; [lia|].
  destruct free eqn:X; auto. simpl in E. rewrite <- H0 in E. eapply subst_agree in E; eauto.
  rewrite !(given_map _ _ _ 0) in E by lia. now apply differ_sound in E.
Qed.

Lemma eliminate_keeps d s t : instance v d s = instance v d t -> keeps (eliminate d s t g).
Proof.
  destruct s as [| | | m ps]; try easy. unfold eliminate. destruct are_parameters eqn:P; try easy.
  cbn [instance]. erewrite instance_parameters by eauto. intro E.
  destruct among.
  - destruct some eqn:H; try easy. apply some_spec in H as ([e [| | | m' qs]] & I & H); try easy.
    simpl in H. unpack. subst m'. apply (rigid_part_smaller v) in I. rewrite <- E in I.
    rewrite (size_renaming _ (given ps d)) in I.
    + simpl in I. rewrite <- H0 in I. eapply Nat.le_lt_trans in I; [|apply size_subst]. lia.
    + intro i. destruct (inverse_given stray d ps i P) as (x & ? & _). eauto.
  - apply keeps_one. exists v. split; auto. apply (satisfies_after _ _ v); auto. intros m' n'.
    unfold update. destruct meta_eq as [[= -> ->]|]; [|apply instance_itself].
    rewrite <- (inverse_cancels stray d ps (v m _)), E by auto.
    apply instance_subst; [|apply inverse_high]. intros x _. unfold inverse.
    destruct Nat.ltb; auto. now destruct position.
Qed.

Lemma reduce_keeps d s t i :
  instance v d s = instance v d t -> keeps (reduce d s t g (without i g)).
Proof.
  intro E. assert (A : forall more, (forall f, In f more -> holds v f) ->
                                    keeps (Some [assume more (without i g)])).
  { intros. apply keeps_one. exists v. auto using satisfies_assume, satisfies_without. }
  unfold reduce. destruct same; [now apply (A [])|].
  destruct differ eqn:D; [now apply (differ_sound v d) in D|].
  assert (K : keeps match prune s t g with
    | None => match eliminate d s t g with None => eliminate d t s g | done => done end
    | done => done
    end).
  { generalize (prune_keeps d s t E), (eliminate_keeps d s t E), (eliminate_keeps d t s (eq_sym E)).
    destruct prune; auto. destruct (eliminate d s t g); auto. }
  destruct s as [| s | f ss |]; auto; destruct t as [| t | f' us |]; auto; apply A.
  - intros ? [<- | []]. apply holds_equal. now injection E.
  - injection E as _ E. intros ? ([a b] & <- & I)%in_map_iff. apply holds_equal. clear - E I.
    revert us E I.
    induction ss; intros [|u us]; simpl; try easy. intros [= ? ?] [[= <- <-] | ?]; eauto.
Qed.

Lemma surplus_holds f e : holds v f -> In e (surplus f) -> holds v e.
Proof.
  destruct f as [j d [|s others]]; [now destruct j|]. unfold Sequents.holds. intros H I.
  assert (C : (j = Steps \/ exists c, j = Fills c) -> forall t x, In t others ->
              free x (instance v d t) = true -> free x (instance v d s) = true).
  { intros J t x T%(in_map (instance v d)). simpl in H. destruct J as [-> | [c ->]]; inversion H.
    - rewrite <- H1 in T. destruct T as [<- | []]. now apply (step_confined L OK).
    - rewrite <- H2 in T. rewrite (free_fill L OK) by eauto. destruct T as [<- | [<- | []]]; auto. }
  destruct j; try easy.
  all: apply in_flat_map in I as (t & T & (x & X%in_seq & I)%in_flat_map); simpl in X.
  all: destruct (free x t &&& negb (free x s)) eqn:F; [destruct I as [<- | []] | easy].
  all: unpack; apply holds_equal; simpl.
  all: rewrite (instance_subst v d d _ (fun y => if y =? x then stray else Var y));
    [apply subst_id; intros y Y | intros y _ | intro y]; compare_numbers; auto.
  all: subst y; apply C, free_instance in Y as [| (? & ? & ? & _ & ? & _)]; eauto;
    [congruence | lia].
Qed.

Lemma unification_step_keeps : keeps (unification_step g).
Proof.
  unfold unification_step. destruct first_equation as [i|].
  - destruct nth_error as [[[] d [|s [|t []]]]|] eqn:E; try easy.
    apply nth_error_In, SATISFIED, holds_equal in E. now apply reduce_keeps.
  - destruct flat_map as [|e l] eqn:E; try easy. assert (I : In e (e :: l)) by now left.
    rewrite <- E in I. apply in_flat_map in I as (f & F%SATISFIED & I).
    apply keeps_one. exists v. split; auto. apply satisfies_assume; auto.
    intros ? [<- | []]. eauto using surplus_holds.
Qed.
End Step.

Theorem unify_divides fuel : forall g, divides L rules g (unify fuel g).
Proof.
  induction fuel; intro g; simpl; [apply divides_itself|].
  destruct unification_step as [gs|] eqn:E; [|apply divides_itself]. apply divides_further; auto.
  intros ts (v & V & S). eapply unification_step_keeps; eauto.
Qed.
End Unification.
