(** The cases of a proof. If all are accepted, each holds of all its instances.

    Induct on the size of the first term's instance, and then on the case's number. A split keeps
    that term, and names earlier cases. Only a proper subterm may be given to a case of any
    number. *)
From Critpair Require Export Improvement.Parses.

Inductive obligation :=
| Coherent | Diamond | Stays (c : nat) | KeepsShape (c : nat) | Impossible | Unique
| KeepsContext (g : nat).

(** A step, with the whole term after it. *)
Inductive move :=
| Evaluate (r : rule) (result : term)
| AsAssumed (result : term)
| Refine (r : rule) (result : term).

Inductive evidence :=
| Join (left right : list move)
| ByGrammar
(** Steps from the context to the new one, with the metavariable [anything] in their holes. *)
| Around (anything : N) (moves : list move)
| Split (assumption : nat) (cases : list nat)
(** A case applies to these terms, which lie under [binders] variables. *)
| Induction (case : nat) (binders : nat) (instance : list term) (cases : list nat).

Record case := Case { obliged : obligation; goal : sequent; reason : evidence }.

Definition obligation_eq (a b : obligation) : {a = b} + {a <> b}.
Proof. decide equality; apply Nat.eq_dec. Defined.

Definition range_eq (a b : range) : {a = b} + {a <> b}.
Proof. decide equality; [apply sort_eq | apply meta_eq]. Defined.

Definition is_listed (rules : list rule) (a : rule) :=
  some (fun b => same (lhs a) (lhs b) &&& same (rhs a) (rhs b) &&&
                 among (list_eq_dec range_eq) [ranges b] (ranges a) &&&
                 among (list_eq_dec meta_eq) [fresh b] (fresh a)) rules.

Lemma is_listed_in rules a : is_listed rules a = true -> In a rules.
Proof.
  unfold is_listed. intro H. unpack. apply same_eq in H, H3.
  apply among_spec in H1 as [? | []], H2 as [? | []]. destruct a, x; simpl in *; now subst.
Qed.

Definition result_of (m : move) := match m with Evaluate _ t | AsAssumed t | Refine _ t => t end.
Definition end_of (t : term) (ms : list move) := fold_left (fun _ => result_of) ms t.
Definition is_refinement (m : move) := match m with Refine _ _ => true | _ => false end.

Fixpoint pairs_of (ts : list term) :=
  match ts with a :: b :: ts => (a, b) :: pairs_of ts | _ => [] end.

Lemma pairs_of_map f : forall ts,
  pairs_of (map f ts) = map (fun p => (f (fst p), f (snd p))) (pairs_of ts).
Proof. fix IH 1. intros [|a [|b ts]]; simpl; auto. f_equal. apply IH. Qed.

Section Cases.
Variable L : language.
Variable rules : list rule.
Variable limit : nat.
Variable inclusions : list (nat * nat).
(** Whether a join may evaluate the reduct further, which needs random descent. *)
Variable runs_ahead : bool.
Notation Sigma := (symbols L).
Notation refines_many := (refines_many L rules).

(** The reduct and the refined term join, and the refinement costs no step. *)
Definition joins (reduct refined : term) := exists k m t u,
  steps L k reduct t /\ refines_many t u /\ steps L m refined u /\ m <= 1 + k /\
  (k = 0 \/ runs_ahead = true).

Definition meet_evenly (s t : term) := s = t \/ exists u, step L s u /\ step L t u.

(** c refines to c', whatever fills them that lacks the first n variables. *)
Definition leads_to (c c' : term) := exists n, forall h, formed Sigma 0 h ->
  refines_many (fill c (lift n h)) (fill c' (lift n h)).

(** What an obligation says. The first term is the source. A refined source comes second. *)
Definition met (o : obligation) (ts : list term) : Prop :=
  match o, ts with
  | Coherent, [_; refined; reduct] => joins reduct refined
  | Diamond, [_; s; t] => meet_evenly s t
  | Stays c, [_; refined] => member L (Class c) refined
  | KeepsShape c, [s; refined] => exists a, parse L c s a /\ parse L c refined a
  | Unique, _ :: ts => forall a b, In (a, b) (pairs_of ts) -> a = b
  | KeepsContext g, [_; refined; filler] =>
      exists c', member L (Contexts g) c' /\ refined = fill c' filler
  | KeepsContext g, [_; refined; Bind c; filler] =>
      exists c', member L (Contexts g) c' /\ refined = fill c' filler /\ leads_to c c'
  | _, _ => False
  end.

Section Moves.
Variable is_closed : bool.
Variable known : list fact.
Variable d : nat.

Definition evaluates (s : term) (m : move) :=
  let derive applied t :=
    derive L rules limit is_closed known applied limit (Fact Steps d [s; t]) in
  match m with
  | Evaluate r t => is_listed (evaluation L) r &&& derive [r] t
  | AsAssumed t => derive [] t
  | Refine _ _ => false
  end.

Definition refines_by (s : term) (m : move) :=
  match m with
  | Refine r t => is_listed rules r &&& uses_rule L rules limit is_closed known true r d s t
  | _ => false
  end.

Fixpoint along (check : term -> move -> bool) (s : term) (ms : list move) :=
  match ms with [] => true | m :: ms => check s m &&& along check (result_of m) ms end.
End Moves.

Definition is_direct (o : obligation) (g : sequent) (e : evidence) :=
  let known := knowledge inclusions g in
  let d := scope g in
  let follows := follows L rules limit (closed g) known in
  let runs := along (evaluates (closed g) known d) in
  let equal := equal known d in
  match e, o, terms g with
  | Join down across, Coherent, [_; refined; reduct] =>
      let (refining, ahead) := partition is_refinement down in
      let middle := end_of reduct ahead in
      runs reduct ahead &&& along (refines_by (closed g) known d) middle refining &&&
      runs refined across &&& equal (end_of middle refining) (end_of refined across) &&&
      (length across <=? 1 + length ahead) &&& ((length ahead =? 0) ||| runs_ahead)
  | Join down across, Diamond, [_; s; t] =>
      runs s down &&& runs t across &&& equal (end_of s down) (end_of t across) &&&
      (length down =? length across) &&& (length down <=? 1)
  | ByGrammar, Stays c, [_; refined] => follows (Fact (Member c) d [refined])
  | ByGrammar, KeepsShape c, [s; refined] =>
      parse_alike L rules limit (closed g) known d limit c s refined
  | ByGrammar, Unique, _ :: ts => every (fun '(a, b) => equal a b) (pairs_of ts)
  | Around _ [], KeepsContext c, [_; refined; filler] =>
      some (fun found => follows (Fact (Fills c) d [refined; hd stray found; filler]))
        (decompositions known (Fills c) d refined)
  | Around m moves, KeepsContext c, [_; refined; Bind context; filler] =>
      let start := fill context (Meta m []) in
      along (refines_by false known d) start moves &&&
      some (fun found =>
        match found with
        | Bind c' :: _ =>
            equal (end_of start moves) (fill c' (Meta m [])) &&&
            follows (Fact (Fills c) d [refined; Bind c'; filler]) &&&
            negb (among meta_eq (metas context ++ metas c' ++ flat_map metas (all_terms g)) (m, 0))
        | _ => false
        end) (decompositions known (Fills c) d refined)
  | _, _, _ => false
  end.

(** Whether the terms ts, under d binders, are an instance of h wherever the facts of g hold. *)
Definition applies (g : sequent) (d : nat) (ts : list term) (h : sequent) :=
  let known := knowledge inclusions g in
  (scope h <=? d) &&&
  instance_of L (closed g) known (follows L rules limit (closed g) known) h (d - scope h) ts.

Definition implies (a b : obligation) :=
  among obligation_eq (a :: match a with KeepsShape c => [Stays c] | _ => [] end) b.

Definition covered (cases : list case) (o : obligation) (g : sequent) :=
  is_absurd g |||
  some (fun c => implies (obliged c) o &&& applies g (scope g) (terms g) (goal c)) cases.

(** No instance of t is larger than some proper subterm of the source's instance. *)
Definition is_smaller (g : sequent) (d : nat) (t : term) :=
  some (fun '(e, part) => same (subst (given (assignment d t part) e) t) part)
    (rigid_parts (scope g) (hd (Var 0) (terms g))).

Definition is_accepted (all earlier : list case) (c : case) :=
  let g := goal c in
  let covered numbers :=
    every (covered (flat_map (fun i => listed (nth_error earlier i)) numbers) (obliged c)) in
  match reason c with
  | Split i numbers => covered numbers (split L rules limit i g)
  | Induction i d (t :: ts) numbers =>
      match nth_error all i with
      | Some cited =>
          applies g d (t :: ts) (goal cited) &&& is_smaller g d t &&&
          match obliged cited with
          | Impossible => true
          | Unique => covered numbers (unify limit (assume (map (equation d) (pairs_of ts)) g))
          | _ => false
          end
      | None => false
      end
  | e => is_direct (obliged c) g e
  end.

Fixpoint rejected_after (all earlier later : list case) :=
  match later with
  | [] => []
  | c :: later =>
      if is_accepted all earlier c then rejected_after all (earlier ++ [c]) later
      else [length earlier]
  end.

(** The number of the first case that is not accepted, if there is one. *)
Definition rejected (cases : list case) := rejected_after cases [] cases.

(** * Soundness *)

Hypothesis OK : language_ok L = true.
Hypothesis CLASSES : classes_ok L = true.
Hypothesis GOOD : forall r, In r rules -> good_rule L r.
Hypothesis INCLUDED : included L inclusions.
Notation has_instance := (has_instance L rules).

Section Moves.
Variable is_closed : bool.
Variable known : list fact.
Variable d : nat.
Variable v : valuation.
Hypothesis VALID : valid L is_closed v.
Hypothesis KNOWN : forall f, In f known -> holds L rules v f.

Lemma runs_sound ms : forall s, along (evaluates is_closed known d) s ms = true ->
  steps L (length ms) (instance v d s) (instance v d (end_of s ms)).
Proof.
  induction ms as [|m ms IH]; intros s H; [constructor|]. apply both in H as [H ?%IH].
  econstructor; eauto.
  assert (S : holds L rules v (Fact Steps d [s; result_of m])); [|now inversion S].
  destruct m; try easy; unfold evaluates in H; unpack; eapply derive_sound; eauto; try easy.
  intros ? [<- | []]. now apply is_listed_in.
Qed.

Lemma refining_sound ms : forall s, along (refines_by is_closed known d) s ms = true ->
  refines_many (instance v d s) (instance v d (end_of s ms)).
Proof.
  induction ms as [|m ms IH]; intros s H; [apply rt_refl|]. apply both in H as [H ?%IH].
  eapply rt_trans; eauto. destruct m; try easy. apply both in H as [?%is_listed_in ?].
  eapply uses_rule_many; eauto.
Qed.
End Moves.

Lemma around_sound g v ts m moves context c' : valid L (closed g) v -> satisfies L rules v g ts ->
  let known := knowledge inclusions g in let d := scope g in
  let start := fill context (Meta m []) in
  along (refines_by false known d) start moves = true ->
  equal known d (end_of start moves) (fill c' (Meta m [])) = true ->
  ~ In (m, 0) (metas context ++ metas c' ++ flat_map metas (all_terms g)) ->
  leads_to (instance v (S d) context) (instance v (S d) c').
Proof.
  intros [V _] S known d start A E N. rewrite !in_app_iff in N. exists d. intros h H.
  set (w := update v m 0 h). assert (W : valid L false w) by now apply valid_open, over_update.
  assert (K : forall f, In f known -> holds L rules w f).
  { eapply knowledge_holds, satisfies_agree; eauto. intros ? ? ?. symmetry.
    eapply update_elsewhere; eauto. }
  eapply refining_sound in A; eauto. eapply equal_sound in E; eauto. rewrite E in A. subst start.
  rewrite !instance_fill, (instance_constant w d m : instance w d (Meta m []) = _) in A.
  rewrite !(instance_agree _ w v) in A by (apply update_elsewhere; tauto).
  unfold w in A. now rewrite update_here in A.
Qed.

Lemma is_direct_sound o g e ts : is_direct o g e = true -> has_instance g ts -> met o ts.
Proof.
  intros H (v & V & S). pose proof (knowledge_holds L rules _ _ _ _ INCLUDED S) as K.
  pose proof (around_sound g v ts) as A. specialize (fun m l c c' => A m l c c' V S).
  destruct S as [_ ->]. unfold is_direct in H. cbv zeta in H, A.
  pose proof (runs_sound _ _ (scope g) _ V K) as Runs.
  pose proof (equal_sound L rules _ v K (scope g)) as Equal.
  pose proof (follows_sound L rules limit _ _ OK GOOD v V K) as Follows.
  destruct e as [down across | | m moves | |], o; try discriminate; try now destruct moves.
  all: destruct (terms g) as [|source us]; try discriminate; try now destruct moves.
  - destruct us as [|refined [|reduct []]]; try discriminate.
    destruct partition as [refining ahead].
    unpack. do 4 eexists. split; [apply Runs, H|]. split; [eapply refining_sound; eauto|].
    rewrite (Equal _ _ H2). split; [apply Runs, H3|]. split; auto.
    apply either in H0 as [|]; unpack; auto.
  - destruct us as [|s [|t []]]; try discriminate. unpack. apply Runs in H, H3.
    rewrite (Equal _ _ H2) in H. rewrite <- H1 in H3. destruct (length down) as [|[]]; try lia.
    + left. inversion H. inversion H3. congruence.
    + right. inversion_clear H as [|? ? ? ? ? Z]. inversion_clear H3 as [|? ? ? ? ? Z'].
      inversion Z. inversion Z'. subst. eauto.
  - destruct us as [|refined []]; try discriminate. apply Follows in H. now inversion H.
  - destruct us as [|refined []]; try discriminate. eapply parse_alike_sound; eauto.
  - unpack. simpl. rewrite pairs_of_map. intros a b ([s t] & [= <- <-] & I%H)%in_map_iff. auto.
  - destruct us as [|refined [|third [|filler []]]]; try now destruct moves; try destruct third.
    + assert (F : exists c, holds L rules v (Fact (Fills g0) (scope g) [refined; c; third])).
      { destruct moves, third; try discriminate; unpack; eauto. }
      destruct F as [c F]. inversion F. simpl.
      destruct (instance v (scope g) third); subst t; eauto.
    + destruct third as [|context| |]; try now destruct moves.
      assert (H' : along (refines_by false (knowledge inclusions g) (scope g))
                     (fill context (Meta m [])) moves = true /\ exists c',
        equal (knowledge inclusions g) (scope g) (end_of (fill context (Meta m [])) moves)
          (fill c' (Meta m [])) = true /\
        holds L rules v (Fact (Fills g0) (scope g) [refined; Bind c'; filler]) /\
        among meta_eq (metas context ++ metas c' ++ flat_map metas (all_terms g)) (m, 0) = false).
      { destruct moves; apply both in H as [? ([|[|c'| |] ?] & _ & H)%some_spec]; try discriminate;
          split; auto; unpack; eauto. }
      destruct H' as (? & c' & ? & F & N). inversion F. simpl. exists (instance v (S (scope g)) c').
      repeat split; [auto | congruence |]. eapply A; eauto.
      rewrite <- among_spec with (same := meta_eq). congruence.
Qed.

Lemma applies_sound g v ts d us h : valid L (closed g) v -> satisfies L rules v g ts ->
  applies g d us h = true -> has_instance h (map (instance v d) us).
Proof.
  unfold applies. intros V S H. unpack. pose proof (knowledge_holds L rules _ _ _ _ INCLUDED S).
  eapply instance_of_sound in H0; eauto using follows_sound.
  now replace (scope h + (d - scope h)) with d in H0 by lia.
Qed.

Definition hold_of (cases : list case) (ts : list term) :=
  forall c, In c cases -> has_instance (goal c) ts -> met (obliged c) ts.

Lemma covered_sound cases o g ts :
  hold_of cases ts -> covered cases o g = true -> has_instance g ts -> met o ts.
Proof.
  intros C [A | A]%either H; [now eapply absurd_empty in H|]. apply some_spec in A as (c & I & A).
  destruct H as (v & V & S). unpack. eapply applies_sound in H; eauto. destruct S as [_ S].
  rewrite <- S in H. apply C in H; auto. apply among_spec in A as [<- | A]; auto.
  destruct (obliged c); try easy. destruct A as [<- | []]. clear S.
  destruct ts as [|? [|? []]]; try easy. destruct H as (? & _ & ?). eapply parse_member; eauto.
Qed.

Lemma all_covered cases o g gs ts : hold_of cases ts -> divides L rules g gs ->
  every (covered cases o) gs = true -> has_instance g ts -> met o ts.
Proof. intros C D E (h & ? & ?)%D. unpack. eauto using covered_sound. Qed.

Lemma is_smaller_sound g d t v : is_smaller g d t = true ->
  size (instance v d t) < size (hd (Var 0) (map (instance v (scope g)) (terms g))).
Proof.
  intros ([e part] & I & E%same_eq)%some_spec. destruct (terms g); [easy|].
  apply (rigid_part_smaller v) in I. rewrite <- E, instance_assigned in I.
  eapply Nat.le_lt_trans; eauto using size_subst.
Qed.

Lemma is_accepted_sound all earlier c ts : is_accepted all earlier c = true ->
  (forall us, size (hd (Var 0) us) < size (hd (Var 0) ts) -> hold_of all us) ->
  hold_of earlier ts -> has_instance (goal c) ts -> met (obliged c) ts.
Proof.
  unfold is_accepted. cbv zeta. intros A Smaller Earlier H.
  assert (Named : forall numbers,
    hold_of (flat_map (fun i => listed (nth_error earlier i)) numbers) ts).
  { intros numbers k (i & _ & I)%in_flat_map. apply Earlier.
    destruct nth_error eqn:E; [destruct I as [<- | []] | easy]. eauto using nth_error_In. }
  destruct (reason c) as [| | | i numbers | i d [|t us] numbers]; eauto using is_direct_sound.
  - eapply (all_covered _ _ _ _ _ (Named numbers)); eauto. now apply split_divides.
  - destruct (nth_error all i) as [cited|] eqn:I; [apply nth_error_In in I | easy]. unpack.
    destruct H as (v & V & S). eapply applies_sound, Smaller in A; eauto.
    2: { destruct S as [_ ->]. now apply is_smaller_sound. }
    destruct (obliged cited); try easy.
    eapply (all_covered _ _ _ _ _ (Named numbers)); eauto using unify_divides.
    exists v. split; auto. apply satisfies_assume; auto. intros ? (p & <- & P)%in_map_iff.
    apply holds_equal, A. fold (map (instance v d)). rewrite pairs_of_map. apply in_map_iff. eauto.
Qed.

Theorem cases_hold cases : rejected cases = [] -> forall ts, hold_of cases ts.
Proof.
  intros A ts. induction ts as [ts IH] using (induction_ltof1 _ (fun ts => size (hd (Var 0) ts))).
  enough (E : forall later earlier, rejected_after cases earlier later = [] ->
                hold_of earlier ts -> hold_of (earlier ++ later) ts) by now apply (E cases []).
  induction later as [|c later Later]; intros earlier H E; [now rewrite app_nil_r|].
  cbn [rejected_after] in H. destruct is_accepted eqn:Accepted; [|easy].
  apply Later in H; [now rewrite <- app_assoc in H|].
  intros k [? | [<- | []]]%in_app_or; auto. eapply is_accepted_sound; eauto.
Qed.
End Cases.
