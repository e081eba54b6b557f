(** Lemmas about classes, each by induction on a member. It matches a production. A redex in it is
    an overlap with that production, or lies in a part. *)
From Critpair Require Export Improvement.Redexes.

(** A class, and whether the members in question may have free variables. *)
Definition place := (nat * bool)%type.

Definition place_eq (a b : place) : {a = b} + {a <> b}.
Proof. decide equality; [apply bool_dec | apply Nat.eq_dec]. Defined.

Definition places_of (open : bool) (ranges : list range) : list place :=
  flat_map (fun r => match r with (_, n, Class c) => [(c, open ||| (0 <? n))] | _ => [] end) ranges.

Lemma in_places (open : bool) ranges m n c :
  In (m, n, Class c) ranges -> In (c, open ||| (0 <? n)) (places_of open ranges).
Proof. intro. apply in_flat_map. eexists. split; eauto. now left. Qed.

Definition refined_variable :=
  let x := itself 0%N 0 in let result := itself 1%N 0 in
  clause [x; result] [Fact Contracts 0 [x; result]; Fact IsVariable 0 [x]].

Section Classes.
Variable X : setting.
Notation L := (lang X).
Notation rules := (refinements X).
Notation fit := (fits L (member L)).
Notation refines := (refines L rules).
Notation met := (met L rules (ahead X)).
Notation productions c := (nth c (classes L) []).

Definition inner_places (x : place) :=
  flat_map (fun p => places_of (snd x) (parts p)) (productions (fst x)).

(** Each overlap with a production meets the obligation. *)
Definition in_class (o : obligation) (x : place) :=
  let (c, open) := x in
  every (fun p => is_linear (pattern p) &&& is_left_side X false true (parts p) [] 0 (pattern p) &&&
                  at_overlaps X o open (production_clause p)) (productions c) &&&
  (negb (open &&& among Nat.eq_dec (with_variables L) c) |||
   every (shown X o) (split L rules (bound X) 0 refined_variable)).

Definition stay := throughout place_eq inner_places (bound X) (fun x => in_class (Stays (fst x)) x).

Definition are_rigid :=
  throughout place_eq inner_places (bound X) (fun x =>
    in_class Impossible x &&&
    every (fun p => every (among meta_eq (map fst (parts p))) (metas (pattern p)))
      (productions (fst x))).

Definition stable (x : place) := forall t u,
  member L (Class (fst x)) t -> allowed (snd x) t -> refines t u -> member L (Class (fst x)) u.

Hypothesis SOUND : sound X.
Let OK : language_ok L = true := SOUND.
Let GOOD := refinements_good X SOUND.

Lemma part_allowed (open : bool) p ranges v m n :
  good_pattern L p ranges -> fit v ranges -> In (m, n) (metas p) ->
  allowed open (instance v 0 p) -> allowed (open ||| (0 <? n)) (v m n).
Proof.
  intros G F I A O. destruct open, n; try easy. eapply part_scoped; eauto.
Qed.

Lemma linear_once p x : is_linear p = true -> In x (metas p) -> once x (metas p).
Proof. unfold is_linear. intros H I. unpack. apply H in I. now unpack. Qed.

Lemma in_variable o c open x u : in_class o (c, open) = true -> In c (with_variables L) ->
  allowed open (Var x) -> refines (Var x) u -> met o [Var x; u].
Proof.
  intros [_ H]%both I%(among_spec Nat.eq_dec) A R. rewrite I in H.
  destruct open; [|specialize (A eq_refl x (Nat.eqb_refl x)); lia]. simpl negb in H. cbv iota in H.
  unpack.
  destruct (split_divides L rules (bound X) OK GOOD 0 refined_variable [Var x; u]) as (h & ?%H & ?);
    [|eapply SOUND; eauto].
  inversion R as [? ? C | |]; subst. exists (fun m _ => if (m =? 0)%N then Var x else u). split.
  - apply valid_open. intros m n. destruct N.eqb; eapply contracts_by_formed in C as []; eauto.
  - split; [intros f [<- | [<- | []]]; unfold holds|];
      cbn [map subjects depth judged refined_variable clause terms scope];
      rewrite !instance_itself; now constructor.
Qed.

Lemma in_production o c (open : bool) p v u : in_class o (c, open) = true -> In p (productions c) ->
  let t := instance v 0 (pattern p) in fit v (parts p) -> allowed open t -> refines t u ->
  met o [t; u] \/ exists m n b,
    In (m, n) (metas (pattern p)) /\ changes X false (parts p) [] v m n b /\ refines (v m n) b /\
    allowed (open ||| (0 <? n)) (v m n) /\ u = instance (update v m n b) 0 (pattern p).
Proof.
  intros [H _]%both I t F A R. unpack. pose proof (production_good L OK _ _ I) as G.
  apply H in I. unpack.
  eapply (redex_cases X false true SOUND) in R as [O | (m & n & b & J & C & E)]; eauto; try easy.
  - left. eapply at_overlaps_met; eauto.
    + apply production_instance; eauto.
    + apply formed_instance; [apply F | apply G].
    + now intros ? [<- | []].
  - right. exists m, n, b. destruct E as [<- _]; auto using linear_once.
    repeat split; eauto using part_allowed. now destruct C.
Qed.

Lemma inner_place c (open : bool) p m n d : In p (productions c) -> In (m, n, Class d) (parts p) ->
  In (d, open ||| (0 <? n)) (inner_places (c, open)).
Proof. intros. apply in_flat_map. eauto using in_places. Qed.

Theorem stay_stable places x : stay places = true -> In x places -> stable x.
Proof.
  intros (P & H & Roots)%throughout_spec I%Roots. clear Roots. destruct x as [c open]. intros t u M.
  simpl in *. remember (Class c) as s eqn:E in M. revert s t M c open u E I.
  refine (member_induction L _ _ _ _ _); try easy.
  - intros ? x J c open u [= ->] [T _]%H A R. apply (in_variable _ _ _ _ _ T J A R).
  - intros ? p v J F IH c open u [= ->] [T Next]%H A R.
    destruct (in_production _ _ _ _ _ _ T J F A R) as [| (m & n & b & ? & C & ? & ? & ->)]; auto.
    apply by_production; auto. eapply fit_changed; eauto 6 using inner_place.
Qed.

Theorem rigid_inert places c open t u : are_rigid places = true -> In (c, open) places ->
  member L (Class c) t -> allowed open t -> ~ refines t u.
Proof.
  intros (P & H & Roots)%throughout_spec I%Roots M. clear Roots.
  remember (Class c) as s eqn:E in M. revert s t M c open u E I.
  refine (member_induction L _ _ _ _ _); try easy.
  - intros ? x J c open u [= ->] [[T _]%both _]%H A R. apply (in_variable _ _ _ _ _ T J A R).
  - intros ? p v J F IH c open u [= ->] [[T All]%both Next]%H A R.
    destruct (in_production _ _ _ _ _ _ T J F A R) as [| (m & n & b & K & C & R' & ? & _)]; auto.
    unpack. pose proof (All _ J) as Ranged. unpack.
    apply Ranged, among_spec, in_map_iff in K as ([y [d | g]] & E & K); simpl in E; subst y.
    + eapply IH; eauto using inner_place.
    + destruct C as [N _|]; try easy. rewrite (proj2 (is_context_spec _ _ _)) in N; [easy | eauto].
Qed.
End Classes.
