(** Critical pair lemma, first half. A refinement whose redex lies at a symbol or a variable of a
    pattern is an instance of one of finitely many sequents. *)
From Critpair Require Export Improvement.Cases.

Definition is_site (p : term) := match p with Var _ | Fun _ _ => true | _ => false end.

Section Arguments.
Variable sites : term -> list (nat * term * term).
Variable d : nat.
Fixpoint argument_sites (ps : list term) : list (nat * term * list term) :=
  match ps with
  | [] => []
  | p :: ps =>
      map (fun '(site, p') => (site, p' :: map (instance evens d) ps)) (sites p) ++
      map (fun '(site, ps') => (site, instance evens d p :: ps')) (argument_sites ps)
  end.
End Arguments.

(** Each such part of p with its depth, and a copy of p with metavariable 1 in its place. *)
Fixpoint sites (d : nat) (p : term) : list (nat * term * term) :=
  match p with
  | Var _ => [(d, p, itself 1%N d)]
  | Bind p => map (fun '(site, p') => (site, Bind p')) (sites (S d) p)
  | Fun f ps =>
      (d, p, itself 1%N d) ::
      map (fun '(site, ps') => (site, Fun f ps')) (argument_sites (sites d) d ps)
  | Meta _ _ => []
  end.

(** g with the refined term after its first, and the contraction as its first fact. *)
Definition at_site (g : sequent) (site : nat * term * term) :=
  let '(d, redex, refined) := site in
  let h := instantiate evens 0 g in
  Sequent (closed g &&& within d redex) (scope g) (firstn 1 (terms h) ++ refined :: tl (terms h))
    (Fact Contracts d [instance evens d redex; itself 1%N d] :: facts h).

Section Overlaps.
Variable L : language.
Variable rules : list rule.
Variable limit : nat.

Definition overlaps (g : sequent) :=
  flat_map (fun site => split L rules limit 0 (at_site g site))
    (sites (scope g) (hd stray (terms g))).

(** s refines to t by a redex at a symbol or a variable of p. *)
Inductive overlapping : term -> relation term :=
| at_symbol p s t : is_site p = true -> contracts_by L rules s t -> overlapping p s t
| below_binder p s t : overlapping p s t -> overlapping (Bind p) (Bind s) (Bind t)
| below_symbol f ps p qs l s t r : length ps = length l -> overlapping p s t ->
    overlapping (Fun f (ps ++ p :: qs)) (Fun f (l ++ s :: r)) (Fun f (l ++ t :: r)).

Lemma overlapping_instance w p s t :
  overlapping p s t -> forall d, overlapping (instance w d p) s t.
Proof.
  induction 1; intro d; simpl.
  - apply at_symbol; auto. now destruct p.
  - now apply below_binder.
  - rewrite map_app. apply below_symbol; auto. now rewrite size_of_map.
Qed.

Lemma instance_added v n b d p : instance (add v n b) d (instance evens d p) = instance v d p.
Proof. apply instance_after, merge_evens. Qed.

Lemma sites_complete v p s t : overlapping p s t -> forall d, s = instance v d p ->
  exists e q p' b, In (e, q, p') (sites d p) /\ contracts_by L rules (instance v e q) b /\
                   t = instance (add v e b) d p'.
Proof.
  induction 1 as [p s t S C | p s t _ IH | f ps p qs l s t r Length _ IH]; intros d E.
  - exists d, p, (itself 1%N d), t. rewrite instance_itself, add_new. subst.
    destruct p; try easy; simpl; auto.
  - injection E as (e & q & p' & b & I & ? & ->)%IH. exists e, q, (Bind p'), b. split; auto.
    apply in_map_iff. now exists (e, q, p').
  - injection E as E. rewrite map_app in E. apply app_alike in E as [-> [= E ->]];
      [|now rewrite size_of_map]. apply IH in E as (e & q & p' & b & I & ? & ->).
    exists e, q, (Fun f (map (instance evens d) ps ++ p' :: map (instance evens d) qs)), b.
    repeat split; auto.
    + right. apply in_map_iff.
      exists (e, q, map (instance evens d) ps ++ p' :: map (instance evens d) qs).
      split; [reflexivity|]. clear - I.
      induction ps; apply in_or_app; [left | right]; apply in_map_iff.
      * now exists (e, q, p').
      * eexists (e, q, _). split; [|exact IHps]. reflexivity.
    + simpl. rewrite map_app. simpl. now rewrite !map_map, !(map_ext _ _ (instance_added v e b d)).
Qed.

Hypothesis OK : language_ok L = true.
Hypothesis GOOD : forall r, In r rules -> good_rule L r.

Theorem overlaps_complete g s t ts :
  has_instance L rules g (s :: ts) -> overlapping (hd stray (terms g)) s t ->
  exists h, In h (overlaps g) /\ has_instance L rules h (s :: t :: ts).
Proof.
  intros (v & V & S) O.
  apply (sites_complete v) with (d := scope g) in O as (e & q & p' & b & I & C & T).
  2: { destruct S as [_ S]. destruct (terms g); [easy | now injection S]. }
  assert (H : has_instance L rules (at_site g (e, q, p')) (s :: t :: ts)).
  { exists (add v e b). split.
    - apply valid_add; auto; [eapply contracts_by_formed; eauto|]. intros Closed W%within_scoped.
      eapply confined_scoped; [apply (refines_confined L OK rules GOOD) | apply at_root, C |].
      apply scoped_instance; auto. now apply V.
    - destruct (satisfies_after _ _ _ (add v e b) _ _ _ (merge_evens v _) S) as [F E]. split.
      + intros f [<- | ?]; auto. unfold holds. cbn [judged depth subjects map].
        rewrite instance_added, instance_itself, add_new. now constructor.
      + unfold at_site. cbn [terms scope]. cbn [scope instantiate] in E. rewrite Nat.add_0_r in E.
        destruct (terms (instantiate evens 0 g)); [easy|]. injection E as -> ->. now rewrite T. }
  apply (split_divides L rules limit OK GOOD 0) in H as (h & ? & ?). exists h. split; auto.
  apply in_flat_map. eauto.
Qed.
End Overlaps.

(** All that the later theorems need to know of a proof's cases: which goals they show. *)
Record setting := Setting {
  lang : language;
  refinements : list rule;
  subclasses : list (nat * nat);
  bound : nat;
  ahead : bool;
  shown : obligation -> sequent -> bool }.

Record sound (X : setting) : Prop := {
  lang_ok :> language_ok (lang X) = true;
  productions_ok : classes_ok (lang X) = true;
  refinements_good : forall r, In r (refinements X) -> good_rule (lang X) r;
  subclasses_included : included (lang X) (subclasses X);
  shown_met : forall o g ts, shown X o g = true -> has_instance (lang X) (refinements X) g ts ->
    met (lang X) (refinements X) (ahead X) o ts }.

(** t is closed, unless it may be [open]. *)
Definition allowed (open : bool) (t : term) := open = false -> scoped 0 t.

Section Goals.
Variable X : setting.

Definition overlaps_of := overlaps (lang X) (refinements X) (bound X).
Definition for_terms (open : bool) := close_if (negb open).
Definition at_overlaps (o : obligation) (open : bool) (g : sequent) :=
  every (shown X o) (overlaps_of (for_terms open g)).

Hypothesis SOUND : sound X.
Notation has_instance := (has_instance (lang X) (refinements X)).

Lemma for_terms_instance open g t ts : has_instance g (t :: ts) -> formed (symbols (lang X)) 0 t ->
  (forall u, In u (t :: ts) -> allowed open u) -> has_instance (for_terms open g) (t :: ts).
Proof.
  intros H F A. apply close_if_instance; [apply SOUND | auto |]. intros O%negb_true_iff. split.
  - intros u I. eapply scoped_weaken; [apply A|]; auto. lia.
  - apply (some_closed_valuation _ t); auto. apply A; simpl; auto.
Qed.

Lemma for_terms_terms open g : terms (for_terms open g) = terms g.
Proof. now destruct open. Qed.

Lemma for_terms_scope open g : scope (for_terms open g) = scope g.
Proof. now destruct open. Qed.

Lemma at_overlaps_met o open g s t ts : at_overlaps o open g = true -> has_instance g (s :: ts) ->
  formed (symbols (lang X)) 0 s -> (forall u, In u (s :: ts) -> allowed open u) ->
  overlapping (lang X) (refinements X) (hd stray (terms g)) s t ->
  met (lang X) (refinements X) (ahead X) o (s :: t :: ts).
Proof.
  unfold at_overlaps. intros E H F A O. unpack. rewrite <- (for_terms_terms open) in O.
  eapply overlaps_complete in O as (h & I%E & ?); try apply SOUND; eauto using for_terms_instance.
  eapply SOUND; eauto.
Qed.
End Goals.
