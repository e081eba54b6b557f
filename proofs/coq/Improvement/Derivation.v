(** What follows from some facts by the clauses of the language. Whatever is derived here holds of
    each instance that satisfies those facts. *)
From Critpair Require Export Improvement.Matching.

Section Derivation.
Variable L : language.
Variable rules : list rule.
Variable limit : nat.
Variable is_closed : bool.
Variable known : list fact.
Notation Sigma := (symbols L).

Definition equal (d : nat) (s t : term) := same s t ||| same (fold known d s) (fold known d t).

Section OneLevel.
Variable follows : fact -> bool.

(** Whether t may take the place of a variable in a fact j, by the substitution lemma. *)
Definition is_safe (j : judgement) (d : nat) (t : term) :=
  is_var t |||
  negb (among judgement_eq [IsVariable] j) &&& well_formed Sigma 0 t &&&
  every (fun c => follows (Fact (Member c) d [t])) (asked L limit (roots L rules j)).

(** To use that a variable is in a class with all variables would only lead back to the question. *)
Definition is_trivial (k : fact) :=
  is_var (subject k) &&& among judgement_eq (map Member (with_variables L)) (judged k).

Definition assumed (f k : fact) :=
  among judgement_eq [judged k] (judged f) &&& negb (is_trivial k) &&&
  let ts := assignment (depth k) (Fun 0 (subjects k)) (Fun 0 (subjects f)) in
  pairwise (equal (depth f)) (map (subst (given ts (depth f))) (subjects k)) (subjects f) &&&
  every (is_safe (judged k) (depth f)) ts.

(** Whether ts, which lie under e more binders than the terms of g, are its instance under w. *)
Definition instance_by (g : sequent) (e : nat) (ts : list term) (w : table) :=
  let g' := instantiate (lookup w) e g in
  pairwise (equal (scope g')) (terms g') ts &&&
  every (fun '(_, body) => well_formed Sigma 0 body) w &&&
  (negb (closed g) ||| is_closed &&& every (fun '(_, n, body) => within n body) w) &&&
  every follows (facts g').

Definition instance_of (g : sequent) (e : nat) (ts : list term) :=
  some (instance_by g e ts) (candidates known (named g) e ts).

Definition directly (f : fact) :=
  let d := depth f in
  match judged f, subjects f with
  | IsTerm, [t] => well_formed Sigma 0 t
  | IsVariable, [t] => is_var t
  | Closed, [t] => within 0 t &&& (is_closed ||| if metas t then true else false)
  | Fills g, [whole; Bind c; t] =>
      equal d whole (fill c t) &&& well_formed Sigma 0 t &&& follows (Fact (Context g) d [Bind c])
  | Context g, [Bind (Meta m (inner :: ps))] =>
      let outer := Meta m (Var 0 :: ps) in
      negb (is_var inner) &&& same (subst (around inner Var) outer) (Meta m (inner :: ps)) &&&
      follows (Fact (Context g) d [Bind outer]) &&& follows (Fact (Context g) d [Bind inner])
  | Steps, [Meta m (s :: ps); Meta m' (t :: ps')] =>
      let c := Meta m (Var 0 :: map (lift 1) ps) in
      same (fill c s) (Meta m (s :: ps)) &&& same (fill c t) (Meta m' (t :: ps')) &&&
      follows (Fact (Context 0) d [Bind c]) &&& follows (Fact Steps d [s; t])
  | _, _ => false
  end.
End OneLevel.

(** A step may use the evaluation rules that are [applied], or a known step. *)
Fixpoint derive (applied : list rule) (fuel : nat) (f : fact) : bool :=
  match fuel with
  | 0 => false
  | S fuel =>
      let follows := derive applied fuel in
      some (assumed follows f) known ||| directly follows f |||
      some (fun g => instance_of follows g (depth f) (subjects f))
        (introductions L applied (judged f))
  end.

Definition follows := derive [] limit.

Section OneArgument.
Variable changes : term -> term -> bool.
Fixpoint one_changes (ss ts : list term) : bool :=
  match ss, ts with
  | s :: ss, t :: ts => same s t &&& one_changes ss ts ||| pairwise same ss ts &&& changes s t
  | _, _ => false
  end.
End OneArgument.

(** One use of r. In an argument of a metavariable, it stands for one use in each copy. *)
Fixpoint uses_rule (in_copies : bool) (r : rule) (d : nat) (s t : term) : bool :=
  instance_of follows (rule_clause r) d [s; t] |||
  match s, t with
  | Bind s, Bind t => uses_rule in_copies r (S d) s t
  | Fun f ss, Fun g ts => (f =? g)%N &&& one_changes (uses_rule in_copies r d) ss ts
  | Meta f ss, Meta g ts => in_copies &&& (f =? g)%N &&& one_changes (uses_rule in_copies r d) ss ts
  | _, _ => false
  end.

(** * Soundness *)

Hypothesis OK : language_ok L = true.
Hypothesis GOOD : forall r, In r rules -> good_rule L r.
Variable v : valuation.
Hypothesis VALID : valid L is_closed v.
Hypothesis KNOWN : forall f, In f known -> holds L rules v f.
Notation holds := (holds L rules v).

Lemma instance_assigned n general t d p :
  let ts := assignment n general t in
  instance v d (subst (given ts d) p) = subst (given (map (instance v d) ts) d) (instance v n p).
Proof.
  cbv zeta. rewrite instance_given_0. unfold assignment at 2.
  now rewrite size_of_map, size_of_seq.
Qed.

Lemma folded_sound f d t u : holds f -> folded f d t = Some u -> instance v d u = instance v d t.
Proof.
  destruct f as [[] n [|whole [|[|c| |] [|filler []]]]]; try easy; try now destruct c.
  intros H E. assert (E' : let ts := assignment n (fill c filler) t in
    subst (given ts d) (fill c filler) = t /\ u = subst (given ts d) whole).
  { destruct c; try easy. unfold folded in E. destruct same eqn:S; try easy.
    apply same_eq in S. split; congruence. }
  destruct E' as [E' ->]. rewrite <- E' at 2. rewrite !instance_assigned, instance_fill. f_equal.
  now inversion H.
Qed.

Lemma fold_sound t : forall d, instance v d (fold known d t) = instance v d t.
Proof.
  induction t as [| t IH | f ts IH | f ts IH] using term_induction; intro d; cbn [fold]; auto.
  - simpl. now rewrite IH.
  - simpl. f_equal. rewrite map_map. apply map_ext_in. auto.
  - transitivity (instance v d (Meta f (map (fold known d) ts))).
    + destruct flat_map as [|u l] eqn:E; auto. assert (I : In u (u :: l)) by now left.
      rewrite <- E in I. apply in_flat_map in I as (k & K & I).
      destruct folded eqn:F; [destruct I as [-> | []] | easy]. eapply folded_sound; eauto.
    + simpl. rewrite size_of_map, map_map. do 2 f_equal. apply map_ext_in. auto.
Qed.

Lemma equal_sound d s t : equal d s t = true -> instance v d s = instance v d t.
Proof.
  intros [->%same_eq | E%same_eq]%either; auto. now rewrite <- fold_sound, E, fold_sound.
Qed.

Lemma all_equal d ss ts :
  pairwise (equal d) ss ts = true -> map (instance v d) ss = map (instance v d) ts.
Proof. apply pairwise_map. auto using equal_sound. Qed.

Lemma formed_here d t : well_formed Sigma 0 t = true -> formed Sigma 0 (instance v d t).
Proof. apply formed_instance, VALID. Qed.

Lemma lookup_all (P : nat -> term -> Prop) w :
  (forall m n, P n (itself m n)) -> (forall m n b, In (m, n, b) w -> P n b) ->
  forall m n, P n (lookup w m n).
Proof.
  intros D H m n. unfold lookup, entry. destruct find as [[x b]|] eqn:E; auto.
  apply find_some in E as [? [E | []]%among_spec]. simpl in E. subst. eauto.
Qed.

Section OneLevel.
Variable check : fact -> bool.
Hypothesis CHECK : forall f, check f = true -> holds f.

Lemma is_safe_sound j d t : is_safe check j d t = true -> safe L (roots L rules j) (instance v d t).
Proof.
  intros [H | H]%either; [destruct t; try easy; apply safe_Var|]. unpack.
  eapply asked_safe; auto using formed_here. intros c I%H0%CHECK. now inversion I.
Qed.

Lemma given_all (P : term -> Prop) ts d x :
  (forall y, P (Var y)) -> (forall t, In t ts -> P (instance v d t)) ->
  P (given (map (instance v d) ts) d x).
Proof.
  intros. destruct (low_or_high (length ts) x) as [| [y ->]].
  - rewrite (given_map _ _ _ 0); auto using given_low.
  - erewrite <- (size_of_map _ ts), given_high. auto.
Qed.

Lemma assumed_sound f k : holds k -> assumed check f k = true -> holds f.
Proof.
  unfold assumed, Sequents.holds. cbv zeta. intros K H. unpack.
  apply among_spec in H as [<- | []]. apply all_equal in H0 as <-.
  rewrite map_map, (map_ext _ _ (instance_assigned _ _ _ _)), <- map_map.
  apply means_subst; auto; [|intro J]; intro x; apply given_all;
    eauto using safe_Var, is_safe_sound.
  intros t S%H1. rewrite J in S. destruct t; try easy. simpl. eauto.
Qed.

Lemma instance_by_sound g e ts w : instance_by check g e ts w = true ->
  let v' := compose v e (lookup w) in
  valid L (closed g) v' /\ satisfies L rules v' g (map (instance v (scope g + e)) ts).
Proof.
  unfold instance_by. cbv zeta. intro H. unpack. split; [split|].
  - intros m n. apply formed_here. revert m n.
    apply (lookup_all (fun _ b => well_formed Sigma 0 b = true)); [|intros m n b I; apply (H2 _ I)].
    intros. apply every_spec. now intros ? (? & <- & _)%in_map_iff.
  - intros C m n. rewrite C in H1. simpl in H1. unpack.
    assert (S : scoped n (lookup w m n)).
    { apply within_scoped. revert m n. apply (lookup_all (fun n b => within n b = true)).
      - intros. apply every_spec. intros ? (? & <- & ?%in_seq)%in_map_iff. now apply Nat.ltb_lt.
      - intros m n b I. apply (H3 _ I). }
    intros x [| (m' & n' & y & _ & _ & F)]%free_instance; auto. apply VALID in F; auto. lia.
  - apply satisfies_instantiate. split; auto. symmetry. now apply all_equal.
Qed.

Lemma instance_of_sound g e ts : instance_of check g e ts = true ->
  has_instance L rules g (map (instance v (scope g + e)) ts).
Proof. unfold instance_of. intro. unpack. eexists. eapply instance_by_sound, H. Qed.

Lemma checked_context g d c :
  check (Fact (Context g) d [Bind c]) = true -> member L (Contexts g) (instance v (S d) c).
Proof. intros H%CHECK. now inversion H. Qed.

Lemma directly_sound f : directly check f = true -> holds f.
Proof.
  destruct f as [j d ts]. unfold directly, Sequents.holds. cbn [judged depth subjects].
  intro H. destruct j; try discriminate;
    repeat match type of H with
           | match ?x with _ => _ end = true => is_var x; destruct x; try discriminate
           end; cbv zeta in H; cbn [map]; unpack.
  - constructor. now apply formed_here.
  - destruct t; try easy. constructor.
  - apply same_eq in H as <-. apply same_eq in H2 as <-. rewrite !instance_fill.
    apply is_step, step_fill; auto using checked_context. apply CHECK in H0. now inversion H0.
  - apply same_eq in H2 as <-. change (instance v d (Bind ?t)) with (Bind (instance v (S d) t)).
    rewrite (instance_subst v (S d) (S d) _ (around (instance v (S d) t) Var));
      [| now intros [|] | easy].
    apply is_a_context, context_compose; auto using checked_context.
  - apply equal_sound in H as ->. rewrite instance_fill.
    constructor; auto using checked_context, formed_here.
  - constructor. apply within_scoped in H.
    intros x [| (m & n & y & I & _ & F)]%free_instance; auto. apply either in H0 as [C | C].
    + apply VALID in F; auto. lia.
    + now destruct (metas t).
Qed.
End OneLevel.

Lemma derive_sound applied : incl applied (evaluation L) ->
  forall fuel f, derive applied fuel f = true -> holds f.
Proof.
  intros A fuel. induction fuel; intros f H; [easy|]. cbn [derive] in H.
  apply either in H as [[H | H]%either | H]; unpack; eauto using assumed_sound, directly_sound.
  eapply introductions_sound; eauto. eapply instance_of_sound in H; eauto.
  replace (scope x) with 0 in H; auto. clear H.
  unfold introductions, class_clauses, step_clauses in H0.
  destruct (judged f); try easy; simpl in H0; rewrite ?in_app_iff, ?in_map_iff in H0.
  - destruct H0 as [(? & <- & _) | H]; auto. destruct among; now destruct H as [<- | []] || idtac.
  - now destruct H0 as [(? & <- & _) | (? & <- & _)].
  - now destruct H0 as [<- | (? & <- & _)].
Qed.

Lemma follows_sound f : follows f = true -> holds f.
Proof. now apply derive_sound. Qed.

Lemma production_fits c p e t w : In p (nth c (classes L) []) ->
  instance_by follows (production_clause p) e [t] w = true -> let v' := compose v e (lookup w) in
  fits L (member L) v' (parts p) /\ instance v e t = instance v' 0 (pattern p).
Proof.
  intros I ([V _] & F & [= E])%(instance_by_sound _ follows_sound). split; auto.
  eapply holds_ranges; eauto using production_good.
Qed.

Lemma one_changes_spec changes ss : forall ts, one_changes changes ss ts = true ->
  exists l s t r, ss = l ++ s :: r /\ ts = l ++ t :: r /\ changes s t = true.
Proof.
  induction ss as [|s ss IH]; intros [|t ts]; try easy. intros [H | H]%either; unpack.
  - apply same_eq in H as <-. apply IH in H0 as (l & a & b & r & -> & -> & ?).
    now exists (s :: l), a, b, r.
  - apply (pairwise_map _ id id) in H; auto using same_eq. rewrite !map_id in H. subst.
    now exists [], s, t, ts.
Qed.

Lemma uses_rule_once r s : good_rule L r -> forall d t, uses_rule false r d s t = true ->
  anywhere (contracts L r) (instance v d s) (instance v d t).
Proof.
  intro G. induction s as [| s IH | f ss IH | f ss _] using term_induction;
    intros d t [H | H]%either.
  1, 3, 5, 7: apply at_root, (rule_instance L rules); auto;
    apply (instance_of_sound _ follows_sound _ _ _ H).
  all: destruct t; try easy.
  - apply in_body. auto.
  - unpack. apply one_changes_spec in H0 as (l & a & b & r' & -> & -> & ?). subst. simpl.
    rewrite !map_app. apply in_argument, IH; auto using in_elt.
Qed.

Lemma uses_rule_many r s : In r rules -> forall d t, uses_rule true r d s t = true ->
  refines_many L rules (instance v d s) (instance v d t).
Proof.
  intro I. assert (A : forall d l a b r, refines_many L rules (instance v d a) (instance v d b) ->
    Forall2 (refines_many L rules) (map (instance v d) (l ++ a :: r))
      (map (instance v d) (l ++ b :: r))).
  { intros. rewrite !map_app. apply Forall2_app; [|constructor; auto];
      apply Forall2_maps; intros; apply rt_refl. }
  induction s as [| s IH | f ss IH | f ss IH] using term_induction; intros d t [H | H]%either.
  1, 3, 5, 7: apply rt_step, at_root; exists r; split; auto; apply (rule_instance L rules); auto;
    apply (instance_of_sound _ follows_sound _ _ _ H).
  all: destruct t; try easy. 1: apply many_Bind; auto.
  all: unpack; subst;
    apply one_changes_spec in H0 as (l & a & b & r' & -> & -> & ?); simpl.
  - apply many_Fun; auto using in_elt.
  - replace (length (l ++ b :: r')) with (length (l ++ a :: r'))
      by (clear; induction l; simpl; auto).
    apply many_arguments; auto using in_elt. apply VALID.
Qed.
End Derivation.
