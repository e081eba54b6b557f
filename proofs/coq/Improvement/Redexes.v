(** Critical pair lemma, second half. In an instance of a left side, a redex that is no overlap lies
    in a metavariable. If that is a context, this rests on the context lemma for smaller terms. *)
From Critpair Require Export Improvement.Overlaps.

Definition once (x : meta) (l : list meta) := count_occ meta_eq l x = 1.

Lemma once_middle x l m r : In x m -> once x (l ++ m ++ r) -> once x m /\ ~ In x l /\ ~ In x r.
Proof.
  unfold once. rewrite !count_occ_app, !(count_occ_not_In meta_eq), (count_occ_In meta_eq). lia.
Qed.

Definition is_linear (p : term) := every (fun x => count_occ meta_eq (metas p) x =? 1) (metas p).

Lemma leaves_metas e q p : forall d, In (e, q) (leaves d p) -> incl (metas q) (metas p).
Proof.
  induction p as [| p IH | f ps IH |] using term_induction; intros d I; try easy.
  - eapply IH, I.
  - apply in_flat_map in I as (p & ? & I). intros x ?. apply in_flat_map. exists p. split; auto.
    eapply IH; eauto.
  - now destruct I as [[= _ <-] | []].
Qed.

Lemma size_free c : forall x s, free x c = true -> size (s x) <= size (subst s c).
Proof.
  on_term c; simpl in H |- *.
  3, 4: apply existsb_exists in H as (t & I & F); pose proof (size_in _ _ (in_map (subst s) _ _ I));
    apply (IH _ I _ s) in F; lia.
  - unpack. now subst.
  - apply (IH _ (up s)) in H. simpl in H. rewrite shift_lift in H.
    pose proof (size_subst (s x) (fun y => Var (1 + y))). unfold lift, rename, up in H. lia.
Qed.

Lemma given_filler t ps d body :
  subst (given (t :: ps) d) body = fill (subst (under 1 (given ps d)) body) t.
Proof.
  unfold fill. rewrite subst_subst. apply subst_ext. intro x. rewrite around_hole.
  destruct x; auto. unfold around, lift. rewrite subst_rename. symmetry. now apply subst_id.
Qed.

(** The filler has a bound variable that its context may not mention. *)
Definition escapes (d : nat) (filler : term) (ps : list term) :=
  some (fun x => free x filler &&& negb (some (same (Var x)) ps)) (seq 0 d).

Definition filler_sequent (ranges : list range) (d : nat) (filler : term) :=
  Sequent false d [filler]
    (map range_fact (filter (fun r => among meta_eq (metas filler) (fst r)) ranges)).

(** Drops the context from the terms of a goal of [KeepsContext]. *)
Definition forget_context (g : sequent) :=
  Sequent (closed g) (scope g) (firstn 2 (terms g) ++ skipn 3 (terms g)) (facts g).

Section Redexes.
Variable X : setting.
(** Whether filled contexts are allowed, and whether they may be open. *)
Variable with_contexts : bool.
Variable open : bool.
Notation L := (lang X).
Notation rules := (refinements X).
Notation Sigma := (symbols L).
Notation fit := (fits L (member L)).
Notation refines := (refines L rules).
Notation refines_many := (refines_many L rules).
Notation leads_to := (leads_to L rules).

(** A frame of the grammar g around the filler. *)
Definition framing (g : nat) (ranges : list range) (d : nat) (filler : term) (p : production) :=
  let frame := for_terms open (lifted d (filling_clause g p)) in
  glue false frame (firstn 1 (skipn 2 (terms frame)))
    (for_terms open (filler_sequent ranges d filler)).

(** A refinement at a symbol of a frame around the filler leaves a context around it. *)
Definition keeps_contexts (g : nat) (ranges : list range) (d : nat) (filler : term)
    (leads : bool) :=
  within d filler &&& (open ||| (d =? 0)) &&& every (fun '(_, n, s) => holes s <=? n) ranges &&&
  every (fun p => every (fun h => shown X (KeepsContext g) (if leads then h else forget_context h))
                    (overlaps_of X (framing g ranges d filler p))) (nth g (frames L) []).

(** p is a pattern, but for filled contexts whose fillers have no overlap. Those that are [used]
    have to refine to their successors. *)
Fixpoint is_left_side (ranges : list range) (used : list meta) (d : nat) (p : term) : bool :=
  match p with
  | Var _ => true
  | Bind p => is_left_side ranges used (S d) p
  | Fun _ ps => every (is_left_side ranges used d) ps
  | Meta m ps =>
      let x := (m, length ps) in
      if is_context ranges x then
        match ps, map snd (filter (fun r => among meta_eq [x] (fst r)) ranges) with
        | filler :: ps, [Contexts g] =>
            with_contexts &&& are_parameters d ps &&& is_left_side ranges used d filler &&&
            well_formed Sigma 0 filler &&&
            at_overlaps X Impossible open (filler_sequent ranges d filler) &&&
            keeps_contexts g ranges d filler (among meta_eq used x ||| escapes d filler ps)
        | _, _ => false
        end
      else are_parameters d ps
  end.

(** The redex lies in the filler t, or u is another context around t. *)
Definition outcome (g : nat) (leads : bool) (c t u : term) :=
  (exists t', refines t t' /\ u = fill c t') \/
  (exists c', member L (Contexts g) c' /\ u = fill c' t /\ (leads = true -> leads_to c c')).

Definition context_lemma (limit : nat) := forall g ranges d filler leads v c u,
  let t := instance v d filler in
  size (fill c t) < limit -> keeps_contexts g ranges d filler leads = true -> fit v ranges ->
  formed Sigma 0 t -> member L (Contexts g) c -> allowed open (fill c t) -> refines (fill c t) u ->
  outcome g leads c t u.

(** The metavariable m can take the body b in place of its own. *)
Inductive changes (ranges : list range) (used : list meta) (v : valuation) m n b : Prop :=
| changes_term :
  is_context ranges (m, n) = false -> refines (v m n) b -> changes ranges used v m n b
| changes_context g : with_contexts = true -> is_context ranges (m, n) = true ->
    (forall s, In (m, n, s) ranges -> s = Contexts g) -> member L (Contexts g) b ->
    (In (m, n) used -> leads_to (v m n) b) -> changes ranges used v m n b.

Hypothesis SOUND : sound X.
Let OK : language_ok L = true := SOUND.
Let GOOD := refinements_good X SOUND.

Lemma leads_subst c c' s h : leads_to c c' -> formed Sigma 0 h ->
  (forall x, safe L (sorts_of rules) (s x)) ->
  refines_many (fill (subst (under 1 s) c) h) (fill (subst (under 1 s) c') h).
Proof.
  intros [n H] F S. destruct (scoped_somewhere (Fun 0 [c; c'])) as [k K].
  set (s' x := if x <? n + k then s x else Var (x - (n + k))).
  assert (E : forall t, In t [c; c'] ->
                subst s' (fill t (lift n (lift k h))) = fill (subst (under 1 s) t) h).
  { intros t I. rewrite subst_fill. f_equal.
    - apply subst_free. intros x T. rewrite around_hole. destruct x; auto. simpl.
      rewrite shift_lift.
      assert (Datatypes.S x < k) by (apply K, existsb_exists; eauto). unfold s'.
      now compare_numbers.
    - unfold lift. rewrite !subst_rename. apply subst_id. intros x _. unfold s'. compare_numbers.
      f_equal. lia. }
  rewrite <- !E by (simpl; auto). apply many_subst; auto; [now apply H, formed_rename|].
  intro x. unfold s'. destruct Nat.ltb; auto using safe_Var.
Qed.

Lemma leads_rename c c' s : leads_to c c' -> (forall x, exists y, s x = Var y) ->
  leads_to (subst (under 1 s) c) (subst (under 1 s) c').
Proof.
  intros H S. exists 0. intros h F. rewrite lift_0. apply leads_subst; auto. intro x.
  destruct (S x) as [y ->]. apply safe_Var.
Qed.

Lemma leads_confined c c' x : leads_to c c' -> free (S x) c' = true -> free (S x) c = true.
Proof.
  intros [n H] F. specialize (H (Var (S x)) (formed_Var _ _)).
  apply (refines_many_confined L OK rules GOOD _ _ x) in H.
  - apply free_subst in H as ([|y] & ? & H); simpl in H; unpack; [lia | now subst].
  - apply free_subst. exists (S x). simpl. auto using Nat.eqb_refl.
Qed.

Lemma context_renaming g c s : member L (Contexts g) c -> (forall x, exists y, s x = Var y) ->
  member L (Contexts g) (subst (under 1 s) c).
Proof.
  intros M S. apply (member_subst L OK [Contexts g] (Contexts g)); auto; [now do 2 constructor|].
  intro x. destruct (S x) as [y ->]. apply safe_Var.
Qed.

Lemma refines_renaming a b s : refines a b -> (forall x, exists y, s x = Var y) ->
  refines (subst s a) (subst s b).
Proof.
  intros H S. apply refines_subst; auto. intro x. destruct (S x) as [y ->]. apply safe_Var.
Qed.

Lemma inverse_renames ps d x : exists y, inverse (Var 0) ps d x = Var y.
Proof. unfold inverse. destruct Nat.ltb; eauto. destruct position; eauto. Qed.

Lemma given_renames ps d : are_parameters d ps = true -> forall i, exists y, given ps d i = Var y.
Proof. intros P i. destruct (inverse_given stray d ps i P) as (y & ? & _). eauto. Qed.

Lemma given_inverse ps d x :
  are_parameters d ps = true -> (exists i, free x (given ps d i) = true) ->
  subst (given ps d) (inverse (Var 0) ps d x) = Var x.
Proof.
  intros P [i F]. destruct (inverse_given (Var 0) d ps i P) as (y & E & I). rewrite E in F.
  simpl in F. unpack. subst. now rewrite I.
Qed.

Lemma in_pattern ps d body u : are_parameters d ps = true -> refines (subst (given ps d) body) u ->
  exists b, refines body b /\ subst (given ps d) b = u.
Proof.
  intros P H. exists (subst (inverse (Var 0) ps d) u). split.
  - rewrite <- (inverse_cancels (Var 0) d ps body) at 1 by auto.
    auto using refines_renaming, inverse_renames.
  - rewrite subst_subst. apply subst_id. intros x F. apply given_inverse; auto.
    apply (refines_confined L OK rules GOOD _ _ _ H), free_subst in F as (i & _ & ?). eauto.
Qed.

Lemma filler_instance p ranges d v :
  fit v ranges -> (forall m n s, In (m, n, s) ranges -> holes s <= n) ->
  has_instance L rules (filler_sequent ranges d p) [instance v d p].
Proof.
  intros [V F] H. exists v. split; [now apply valid_open|]. split; auto.
  intros ? ([[m n] s] & <- & [I _]%filter_In)%in_map_iff. apply holds_range; eauto.
Qed.

(** The new context, as a body with the parameters ps. *)
Lemma context_body g v d filler ps body c' (leads : bool) :
  let c := subst (under 1 (given ps d)) body in let t := instance v d filler in
  are_parameters d ps = true -> member L (Contexts g) c -> member L (Contexts g) c' ->
  refines (fill c t) (fill c' t) -> (leads ||| escapes d filler ps = true -> leads_to c c') ->
  exists b, member L (Contexts g) b /\ subst (under 1 (given ps d)) b = c' /\
            (leads = true -> leads_to body b).
Proof.
  intros c t P M M' R Leads. exists (subst (under 1 (inverse (Var 0) ps d)) c').
  assert (U : forall s o x, subst (under 1 s) (under 1 o x) = under 1 (fun y => subst s (o y)) x).
  { intros s o x. apply (outside_outside s o (fun _ _ => Var x) 0%N 1). }
  repeat split; auto using context_renaming, inverse_renames.
  - rewrite subst_subst. apply subst_id. intros x F. rewrite U, around_hole. destruct x; auto.
    cbn [around]. rewrite given_inverse; auto.
    assert (C : free (S x) c = true -> exists i, free x (given ps d i) = true).
    { intros (i & _ & I)%free_subst. rewrite around_hole in I. destruct i; [easy|].
      apply free_rename in I as (y & ? & [= ->]). eauto. }
    destruct (escapes d filler ps) eqn:E.
    { eapply C, leads_confined; eauto. apply Leads. now destruct leads. }
    assert (T : free x (fill c t) = true).
    { apply (refines_confined L OK rules GOOD _ _ _ R). eapply free_fill; eauto. }
    eapply free_fill in T as [T | ?]; eauto. destruct (low_or_high d x) as [D | [y ->]].
    + apply free_instance in T as [T | (? & ? & ? & _ & ? & _)]; [|lia].
      destruct (some (same (Var x)) ps) eqn:I.
      * apply some_spec in I as (? & I & <-%same_eq). eapply In_nth in I as (i & I & N).
        exists i. unfold given. rewrite (nth_indep _ _ stray), N by auto. apply Nat.eqb_refl.
      * enough (escapes d filler ps = true) by congruence. apply some_spec. exists x.
        rewrite in_seq, T, I. split; auto. lia.
    + exists (length ps + y). rewrite given_high. apply Nat.eqb_refl.
  - intros ->. replace body with (subst (under 1 (inverse (Var 0) ps d)) c) at 1.
    + auto using leads_rename, inverse_renames.
    + unfold c. rewrite subst_subst. apply subst_id. intros x _. rewrite U, around_hole.
      destruct x; auto. cbn [around]. destruct (inverse_given (Var 0) d ps x P) as (y & -> & I).
      simpl. now rewrite I.
Qed.

(** The refinement to u is a change of one metavariable of p. *)
Definition in_metavariable ranges used v d p u := exists m n b,
  In (m, n) (metas p) /\ changes ranges used v m n b /\
  (once (m, n) (metas p) -> let v' := update v m n b in instance v' d p = u /\
     forall e q, In (e, q) (leaves d p) -> refines_many (instance v e q) (instance v' e q)).

Lemma in_argument_of ranges used v d f ps p qs u : in_metavariable ranges used v d p u ->
  in_metavariable ranges used v d (Fun f (ps ++ p :: qs))
    (Fun f (map (instance v d) ps ++ u :: map (instance v d) qs)).
Proof.
  intros (m & n & b & I & C & H). exists m, n, b. cbn [metas]. rewrite flat_map_app. cbn [flat_map].
  split; [auto using in_or_app|]. split; auto. intros ([<- Leaves]%H & N1 & N2)%once_middle; auto.
  assert (N : forall p', In p' ps \/ In p' qs -> ~ In (m, n) (metas p')).
  { intros p' [|] ?; [apply N1 | apply N2]; apply in_flat_map; eauto. }
  split.
  - simpl. rewrite map_app. simpl. f_equal. f_equal; [|f_equal]; apply map_ext_in; intros;
      apply instance_agree, update_elsewhere; auto.
  - intros e q (p' & P & Q)%in_flat_map. apply in_elt_inv in P as [-> | P%in_app_or]; auto.
    rewrite (instance_agree q (update v m n b) v); [apply rt_refl|]. apply update_elsewhere.
    intro. eapply N, leaves_metas; eauto.
Qed.

Lemma in_leaf ranges used v d f ps m n b u : refines (instance v d (Meta f ps)) u ->
  In (m, n) (metas (Meta f ps)) -> changes ranges used v m n b ->
  (once (m, n) (metas (Meta f ps)) -> instance (update v m n b) d (Meta f ps) = u) ->
  in_metavariable ranges used v d (Meta f ps) u.
Proof.
  intros R I C E. exists m, n, b. repeat split; auto. intros e q [[= <- <-] | []].
  rewrite E; auto. now apply rt_step.
Qed.

Lemma only_range (ranges : list range) x s t :
  map snd (filter (fun r => among meta_eq [x] (fst r)) ranges) = [s] -> In (x, t) ranges <-> t = s.
Proof.
  intro E. transitivity (In t [s]); [rewrite <- E, in_map_iff | simpl; intuition]. split.
  - intro. exists (x, t). rewrite filter_In, among_spec. simpl. auto.
  - now intros ([y ?] & <- & [? [-> | []]%among_spec]%filter_In).
Qed.

Theorem redex_cases limit ranges used v :
  (with_contexts = true -> context_lemma limit) -> fit v ranges ->
  forall p d u, size (instance v d p) + (if is_site p then 0 else 1) <= limit ->
  is_left_side ranges used d p = true -> (open = false -> scoped d (instance v d p)) ->
  refines (instance v d p) u ->
  overlapping L rules p (instance v d p) u \/ in_metavariable ranges used v d p u.
Proof.
  intros Lemma F p. induction p as [x | p IH | f ps IH | m ps IH] using term_induction;
    intros d u Size Left Closed R.
  - left. inversion R. now constructor.
  - inversion R as [? ? C | ? u' R' |]; subst.
    { apply contracts_by_formed in C as [C _]; auto. inversion C. }
    destruct (IH (S d) u') as [? | (m & n & b & ? & ? & H)]; auto.
    + simpl in Size. destruct is_site; lia.
    + intros O [|x] Free; [lia|]. apply (Closed O) in Free. lia.
    + left. now apply below_binder.
    + right. exists m, n, b. do 2 (split; auto). now intros [<- ?]%H.
  - inversion R as [| | ? l r s u' R' [E0 E]]; subst; [left; now constructor|].
    symmetry in E. apply map_split in E as (before & p & after & -> & -> & -> & ->).
    assert (I := in_map (instance v d) _ _ (in_elt p before after)).
    cbn [is_left_side] in Left. unpack.
    destruct (IH p (in_elt _ _ _) d u'); auto using in_elt, in_argument_of.
    + apply size_in in I. simpl in Size. destruct is_site; lia.
    + intros O x Free. apply (Closed O), existsb_exists. eauto.
    + left. simpl. rewrite map_app. apply below_symbol; auto. now rewrite size_of_map.
  - right. cbn [is_left_side] in Left. destruct is_context eqn:Context.
    2: { pose proof R as R'. cbn [instance] in R'. erewrite instance_parameters in R' by eauto.
         apply in_pattern in R' as (b & ? & ?); auto.
         apply (in_leaf _ _ _ _ _ _ m (length ps) b); simpl; auto using changes_term.
         erewrite update_here, instance_parameters; eauto. }
    destruct ps as [|filler ps]; [easy|]. set (n := length (filler :: ps)) in *.
    destruct (map snd _) as [|[|g] []] eqn:Range; try easy.
    pose proof (fun t => only_range _ _ _ t Range) as Only.
    apply both in Left as [[[[[With P]%both Left]%both Formed]%both Fillers]%both Keeps].
    assert (E : forall w, instance w d (Meta m (filler :: ps)) =
                          fill (subst (under 1 (given ps d)) (w m n)) (instance w d filler)).
    { intro. cbn [instance map]. erewrite instance_parameters by eauto. apply given_filler. }
    pose proof R as R'. rewrite E in R', Size, Closed.
    assert (M : member L (Contexts g) (subst (under 1 (given ps d)) (v m n))).
    { apply context_renaming; auto using given_renames. now apply F, Only. }
    pose proof Keeps as [[[_ Top]%both Holes]%both _]%both.
    assert (Allowed :
      allowed open (fill (subst (under 1 (given ps d)) (v m n)) (instance v d filler))).
    { intro O. rewrite O in Top. simpl in Top. unpack. subst d. auto. }
    apply (formed_instance _ v _ (proj1 F) 0 d) in Formed.
    assert (Inner : allowed open (instance v d filler)).
    { intros O x ?. apply (Allowed O). eapply free_fill; eauto. }
    pose proof R' as Step.
    eapply (Lemma With) in R' as [(t' & T & ->) | (c' & M' & -> & Leads)]; eauto;
      [| |simpl in Size; lia].
    + apply IH in T as [O | (m' & n' & b & I & C & H)]; simpl In; auto.
      * exfalso. refine (at_overlaps_met X SOUND _ _ _ _ _ [] Fillers _ Formed _ O).
        -- apply filler_instance; auto. unpack. intros ? ? ? J%Holes. now unpack.
        -- now intros ? [<- | []].
      * apply (in_leaf _ _ _ _ _ _ m' n' b); auto; [right; apply in_or_app; auto|].
        intros ([<- _]%H & N & _)%(once_middle _ [(m, n)] (metas filler) (flat_map metas ps)); auto.
        rewrite E. do 2 f_equal. apply (update_elsewhere _ _ _ _ _ N). now left.
      * apply (context_has_hole L OK), (size_free _ _ (first (instance v d filler))) in M.
        unfold fill in Size. simpl in M, Size. destruct is_site; lia.
      * intro O. eapply scoped_weaken; [now apply Inner | lia].
    + eapply context_body in Leads as (b & B & <- & Leads); eauto.
      apply (in_leaf _ _ _ _ _ _ m n b); auto; [now left | |].
      * apply (changes_context _ _ _ _ _ _ g); auto; [apply Only|].
        intros I%(among_spec meta_eq). auto.
      * intros (_ & _ & N)%(once_middle _ [] [(m, n)] (metas filler ++ flat_map metas ps));
          [|now left].
        rewrite E, update_here. f_equal. apply instance_agree, update_elsewhere.
        auto using in_or_app.
Qed.

Lemma fit_changed ranges used v m n b : fit v ranges -> changes ranges used v m n b ->
  (forall c, In (m, n, Class c) ranges -> refines (v m n) b -> member L (Class c) b) ->
  fit (update v m n b) ranges.
Proof.
  intros [V F] C H. split.
  - apply over_update; auto. destruct C; eauto using refines_formed, member_formed.
  - intros m' n' s I. unfold update. destruct meta_eq as [[= -> ->]|]; auto.
    destruct C as [N ? | g _ _ E ? _]; [|now rewrite (E _ I)]. destruct s; auto.
    rewrite (proj2 (is_context_spec _ _ _)) in N; [easy | eauto].
Qed.
End Redexes.
