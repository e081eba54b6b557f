(** Productions, rules and frames as sequents. The instances of a judgement's clauses are exactly
    the terms of which it holds. *)
From Critpair Require Export Improvement.Sequents.

Fixpoint binders (n : nat) (t : term) := match n with 0 => t | S n => Bind (binders n t) end.

Definition range_fact (r : range) :=
  match r with
  | (m, n, Class c) => Fact (Member c) n [itself m n]
  | (m, n, Contexts g) => Fact (Context g) (pred n) [Bind (itself m n)]
  end.

Definition fresh_fact (x : meta) := Fact Closed 0 [binders (snd x) (itself (fst x) (snd x))].

Definition clause := Sequent false 0.
Definition variable_clause := clause [itself 0%N 0] [Fact IsVariable 0 [itself 0%N 0]].
Definition production_clause (p : production) := clause [pattern p] (map range_fact (parts p)).
Definition rule_clause (r : rule) :=
  clause [lhs r; rhs r] (map range_fact (ranges r) ++ map fresh_fact (fresh r)).

(** A frame's own metavariables become the even ones, which leaves 1, 3 and 5 for its hole. *)
Section Frame.
Variable g : nat.
Variable p : production.
Let n := hole_depth p.
Definition frame_facts := map (fun r => fact_under evens 0 (range_fact r)) (parts p).
Definition holding (m : N) := instance (put (itself m n) evens) 0 (pattern p).
Definition nesting := Bind (instance (nest (itself 1%N (S n)) evens) 0 (pattern p)).

Definition frame_clause :=
  clause [holding 1; holding 3] (Fact Steps n [itself 1%N n; itself 3%N n] :: frame_facts).
Definition context_clause :=
  clause [nesting] (Fact (Context g) n [Bind (itself 1%N (S n))] :: frame_facts).
Definition filling_clause :=
  clause [holding 5; nesting; itself 3%N 0]
    (Fact (Fills g) n [itself 5%N n; Bind (itself 1%N (S n)); itself 3%N 0] :: frame_facts).
End Frame.

Definition empty_filling := clause [itself 0%N 0; Bind (Var 0); itself 0%N 0] [].

Fixpoint places (m : N) (ks : list nat) :=
  match ks with [] => [] | k :: ks => binders k (itself m k) :: places (N.succ m) ks end.
Definition symbol_clause (s : N * list nat) := clause [Fun (fst s) (places 0 (snd s))] [].

Lemma instance_binders v t n : forall d,
  instance v d (binders n t) = binders n (instance v (n + d) t).
Proof. induction n; simpl; intros; auto. now rewrite IHn, Nat.add_succ_r. Qed.

Lemma scoped_binders t n : forall d, scoped d (binders n t) <-> scoped (n + d) t.
Proof.
  induction n; intros; [easy|]. rewrite Nat.add_succ_comm, <- IHn, <- !within_scoped. easy.
Qed.

Section Clauses.
Variable L : language.
Variable rules : list rule.
Hypothesis OK : language_ok L = true.
Notation Sigma := (symbols L).
Notation fit := (fits L (member L)).
Notation means := (means L rules).
Notation holds := (holds L rules).
Notation has_instance := (has_instance L rules).

Lemma holds_range v m n s : holes s <= n -> holds v (range_fact (m, n, s)) <-> member L s (v m n).
Proof.
  unfold Sequents.holds. destruct s; [|destruct n; [easy|]]; intros _;
    cbn [range_fact judged depth subjects map pred].
  2: change (instance v n (Bind ?t)) with (Bind (instance v (S n) t)).
  all: rewrite instance_itself; split; [now inversion 1 | now constructor].
Qed.

Lemma holds_ranges p ranges v : good_pattern L p ranges -> over Sigma v ->
  (forall f, In f (map range_fact ranges) -> holds v f) <-> fit v ranges.
Proof.
  intros G V. split.
  - split; auto. intros m n s I. apply holds_range; [eapply G; eauto | auto using in_map].
  - intros [_ H] ? ([[m n] s] & <- & I)%in_map_iff. apply holds_range; [eapply G|]; eauto.
Qed.

Lemma holds_fresh v m n : holds v (fresh_fact (m, n)) <-> scoped n (v m n).
Proof.
  unfold Sequents.holds. cbn [fresh_fact judged depth subjects map fst snd].
  rewrite instance_binders, Nat.add_0_r, instance_itself.
  rewrite <- (Nat.add_0_r n) at 3. rewrite <- scoped_binders.
  split; [now inversion 1 | now constructor].
Qed.

Lemma production_instance p ts : good_pattern L (pattern p) (parts p) ->
  has_instance (production_clause p) ts <->
  exists v, fit v (parts p) /\ ts = [instance v 0 (pattern p)].
Proof.
  intro G. split.
  - intros (v & [V _] & H & ->). exists v. split; auto. eapply holds_ranges; eauto.
  - intros (v & F & ->). exists v. split; [apply valid_open, F|]. split; auto.
    eapply holds_ranges; eauto. apply F.
Qed.

Lemma rule_satisfied r v : good_rule L r -> fit v (ranges r) ->
  (forall m n, In (m, n) (fresh r) -> scoped n (v m n)) ->
  forall f, In f (facts (rule_clause r)) -> holds v f.
Proof.
  intros G F C f [I | ([m n] & <- & I)%in_map_iff]%in_app_or.
  - revert f I. eapply holds_ranges; eauto; [apply G | apply F].
  - now apply holds_fresh, C.
Qed.

Lemma rule_instance r s t :
  good_rule L r -> has_instance (rule_clause r) [s; t] <-> contracts L r s t.
Proof.
  intro G. split.
  - intros (v & [V _] & H & [= -> ->]). constructor.
    + eapply holds_ranges; eauto; [apply G|]. intros. apply H, in_or_app. auto.
    + intros. apply holds_fresh, H, in_or_app. auto using in_map.
  - intros [v F C]. exists v. split; [apply valid_open, F|]. split; auto. now apply rule_satisfied.
Qed.

Lemma variable_instance ts : has_instance variable_clause ts <-> exists x, ts = [Var x].
Proof.
  split.
  - intros (v & _ & H & ->). specialize (H _ (or_introl eq_refl)).
    inversion H as [| | x J E | | | | | |].
    exists x. now rewrite E.
  - intros [x ->]. exists (fun _ _ => Var x). split; [apply valid_open; constructor|].
    split; [intros f [<- | []]; unfold Sequents.holds|];
      cbn [map subjects depth judged variable_clause clause terms scope];
      rewrite instance_itself; constructor.
Qed.

(** * Frames *)

Section Frames.
Variable p : production.
Hypothesis G : good_frame L p.
Let n := hole_depth p.
Let own (w : valuation) := compose w 0 evens.

Lemma own_spec w m k : own w m k = w (N.double m) k.
Proof. unfold own, compose. rewrite Nat.add_0_r. apply instance_itself. Qed.

Lemma holds_frame w : over Sigma w ->
  (forall f, In f (frame_facts p) -> holds w f) <-> fit (own w) (parts p).
Proof.
  intro V. rewrite <- holds_ranges; [|apply G | intros ? ?; now rewrite own_spec].
  unfold frame_facts. split; intros H ? (r & <- & I)%in_map_iff; apply holds_under, H;
    [apply (in_map (fun r => fact_under evens 0 (range_fact r))) | apply in_map]; auto.
Qed.

Lemma instance_holding w m :
  instance w 0 (holding p m) = instance (put (w m n) (own w)) 0 (pattern p).
Proof.
  unfold holding. rewrite (instance_compose w 0 _ _ 0). apply (on_frame L); auto; unfold compose.
  - rewrite Nat.add_0_r. apply (instance_itself w m).
  - intros. now rewrite !put_elsewhere.
Qed.

Lemma instance_nesting w :
  instance w 0 (nesting p) = Bind (instance (nest (w 1%N (S n)) (own w)) 0 (pattern p)).
Proof.
  unfold nesting. cbn [instance]. f_equal. rewrite (instance_compose w 1 _ _ 0).
  apply (on_frame L); auto; unfold compose at 1.
  - rewrite !nest_hole, <- (instance_itself w). apply instance_subst; auto. intro x. simpl.
    f_equal. fold n. compare_numbers.
  - intros m k M. rewrite !nest_elsewhere by auto. unfold outside, own, compose.
    apply instance_subst.
    + intros x _. unfold under. now destruct Nat.ltb.
    + intro x. rewrite Nat.add_0_r, under_high. unfold lift, rename. simpl. f_equal. lia.
Qed.

Definition beside (v : valuation) (a b c : term) : valuation :=
  fun m k => match m with 1 => a | 3 => b | 5 => c | _ => v (N.div2 m) k end%N.

Lemma beside_spec v a b c : fit v (parts p) ->
  formed Sigma 0 a -> formed Sigma 0 b -> formed Sigma 0 c -> let w := beside v a b c in
  valid L false w /\ (forall f, In f (frame_facts p) -> holds w f) /\
  (forall t, instance (put t (own w)) 0 (pattern p) = instance (put t v) 0 (pattern p)) /\
  (forall t, instance (nest t (own w)) 0 (pattern p) = instance (nest t v) 0 (pattern p)).
Proof.
  intros [V F] A B C w.
  assert (E : forall m k, own w m k = v m k) by (intros [|m] k; now rewrite own_spec).
  assert (W : over Sigma w) by (intros [|[[]|[[]|[]|]|]] k; simpl; auto; destruct p0; auto).
  repeat split; auto; try easy.
  - apply holds_frame; auto. split; [intros ? ? | intros]; rewrite E; auto.
  - intro. apply instance_ext. intros. unfold put. now rewrite E.
  - intro. apply instance_ext. intros. unfold nest. now rewrite E.
Qed.

Lemma frame_instance v s t : fit v (parts p) -> step L s t -> has_instance (frame_clause p)
  [instance (put s v) 0 (pattern p); instance (put t v) 0 (pattern p)].
Proof.
  intros F H. destruct (step_formed L OK _ _ H).
  destruct (beside_spec v s t t) as (V & A & B & _); auto. eexists. split; eauto. split.
  - intros f [<- | ?]; auto. unfold Sequents.holds. cbn [map subjects depth].
    rewrite !instance_itself. now constructor.
  - cbn [map frame_clause clause terms scope]. now rewrite !instance_holding, !B.
Qed.

Lemma instance_constant w d m : instance w d (itself m 0) = lift d (w m 0).
Proof. apply subst_ext. intro x. apply (given_high []). Qed.

Lemma filling_instance g v c t : fit v (parts p) -> member L (Contexts g) c -> formed Sigma 0 t ->
  let whole := instance (nest c v) 0 (pattern p) in
  has_instance (filling_clause g p) [fill whole t; Bind whole; t].
Proof.
  intros F M T whole. pose proof (member_formed L OK _ _ M).
  assert (formed Sigma 0 (lift n t)) by now apply formed_rename.
  destruct (beside_spec v c t (fill c (lift n t))) as (V & A & B & C); auto using formed_fill.
  eexists. split; eauto. split.
  - intros f [<- | ?]; auto. unfold Sequents.holds. cbn [map subjects depth]. fold n.
    change (instance ?v n (Bind ?t)) with (Bind (instance v (S n) t)).
    rewrite !instance_itself, instance_constant. now constructor.
  - cbn [map filling_clause clause terms scope]. subst whole.
    now rewrite instance_holding, instance_nesting, instance_itself, B, C, (fill_nest L).
Qed.

Lemma frame_sound ts :
  In p (nth 0 (frames L) []) -> has_instance (frame_clause p) ts -> means Steps ts.
Proof.
  intros I (w & [V _] & H & ->). cbn [map frame_clause clause terms scope].
  rewrite !instance_holding. apply is_step, in_frame; auto.
  - apply holds_frame; auto. intros. apply H. now right.
  - specialize (H _ (or_introl eq_refl)). unfold Sequents.holds in H.
    cbn [map subjects depth judged] in H. rewrite !instance_itself in H. now inversion H.
Qed.

Lemma context_sound g ts :
  In p (nth g (frames L) []) -> has_instance (context_clause g p) ts -> means (Context g) ts.
Proof.
  intros I (w & [V _] & H & ->). cbn [map context_clause clause terms scope].
  rewrite instance_nesting. apply is_a_context, by_frame; auto.
  - apply holds_frame; auto. intros. apply H. now right.
  - apply (holds_range w 1%N (S n) (Contexts g)); [simpl; lia|]. apply H. now left.
Qed.
End Frames.

(** * Sound clauses, which derive facts *)

Definition class_clauses (c : nat) :=
  map production_clause (nth c (classes L) []) ++
  if among Nat.eq_dec (with_variables L) c then [variable_clause] else [].

Definition step_clauses (applied : list rule) :=
  map rule_clause applied ++ map frame_clause (nth 0 (frames L) []).

Definition introductions (applied : list rule) (j : judgement) :=
  match j with
  | Member c => class_clauses c
  | Steps => step_clauses applied
  | Context g => clause [Bind (Var 0)] [] :: map (context_clause g) (nth g (frames L) [])
  | _ => []
  end.

Lemma introductions_sound applied j g ts : incl applied (evaluation L) ->
  In g (introductions applied j) -> has_instance g ts -> means j ts.
Proof.
  intros A I H. destruct j; try easy.
  - apply in_app_or in I as [(p & <- & I)%in_map_iff | I].
    + apply production_instance in H as (v & ? & ->); eauto using production_good.
      now apply is_member, by_production.
    + destruct among eqn:E; [destruct I as [<- | []] | easy]. apply among_spec in E.
      apply variable_instance in H as [x ->]. now do 2 constructor.
  - apply in_app_or in I as [(r & <- & I%A)%in_map_iff | (p & <- & I)%in_map_iff].
    + pose proof H as (v & _ & _ & ->). apply rule_instance in H; auto using evaluation_good.
      eapply is_step, by_rule; eauto.
    + eauto using frame_sound, frame_good.
  - destruct I as [<- | (p & <- & I)%in_map_iff]; eauto using context_sound, frame_good.
    destruct H as (v & _ & _ & ->). do 2 constructor.
Qed.

(** * Complete clauses, which invert facts *)

Lemma symbol_instance f ks ts : Forall2 (formed Sigma) ks ts ->
  has_instance (symbol_clause (f, ks)) [Fun f ts].
Proof.
  intro H. enough (E : forall i, exists v, over Sigma v /\ forall w : valuation,
    (forall m n, (i <= m)%N -> w m n = v m n) -> ts = map (instance w 0) (places i ks)).
  { destruct (E 0%N) as (v & V & T). rewrite (T v) by auto. exists v.
    split; [now apply valid_open | easy]. }
  induction H as [| k t ks ts F _ IH]; intro i.
  - exists (fun _ _ => Var 0). split; [constructor | easy].
  - destruct (IH (N.succ i)) as (v & V & E).
    assert (exists b, t = binders k b /\ formed Sigma 0 b) as (b & -> & B).
    { clear - F. revert t F. induction k; intros t F; [now exists t|]. inversion F as [|? ? B|].
      apply IHk in B as (b & -> & ?). now exists b. }
    exists (fun m n => if (m =? i)%N then b else v m n). split.
    + intros m n. now destruct N.eqb.
    + intros w W. cbn [places map]. f_equal.
      * now rewrite instance_binders, Nat.add_0_r, instance_itself, W, N.eqb_refl by lia.
      * apply E. intros m n ?. rewrite W by lia. destruct (N.eqb_spec m i); auto. lia.
Qed.

(** There are none for a judgement that is not inverted this way. *)
Definition inversions (j : judgement) : option (list sequent) :=
  match j with
  | Member c => Some (class_clauses c)
  | IsTerm => Some (variable_clause :: map symbol_clause Sigma)
  | Steps => Some (step_clauses (evaluation L))
  | Fills g => Some (empty_filling :: map (filling_clause g) (nth g (frames L) []))
  | Contracts => Some (map rule_clause rules)
  | _ => None
  end.

Hypothesis GOOD : forall r, In r rules -> good_rule L r.

Lemma inversions_complete j gs ts : inversions j = Some gs -> means j ts ->
  exists g, In g gs /\ (closed g = false /\ scope g = 0) /\ has_instance g ts.
Proof.
  intros E H. destruct H as [c t H | t H | | s t H | | g c t H T | s t (r & I & H) | |];
    try discriminate; injection E as <-.
  - inversion H as [? x I | ? p v I | |]; subst.
    + exists variable_clause. unfold class_clauses. rewrite variable_instance.
      apply (among_spec Nat.eq_dec) in I as ->. eauto 7 with datatypes.
    + exists (production_clause p). rewrite production_instance by eauto using production_good.
      split; [apply in_or_app; auto using in_map | eauto].
  - inversion H; subst.
    + exists variable_clause. rewrite variable_instance. simpl. eauto 6.
    + exists (symbol_clause (f, ks)). simpl In. auto using in_map, symbol_instance.
  - unfold step_clauses. destruct H as [r s t I H | p v s t I].
    + exists (rule_clause r). rewrite rule_instance; auto using in_map, in_or_app, evaluation_good.
    + exists (frame_clause p).
      repeat split; eauto using in_map, in_or_app, frame_instance, frame_good.
  - inversion H; subst.
    + exists empty_filling. repeat split; [now left|]. exists (fun _ _ => t).
      split; [now apply valid_open|]. split; [easy|].
      cbn [map empty_filling clause terms scope]. now rewrite instance_itself.
    + exists (filling_clause g p). repeat split; [right; now apply in_map|].
      eauto using filling_instance, frame_good.
  - exists (rule_clause r). rewrite rule_instance; auto using in_map.
Qed.
End Clauses.
