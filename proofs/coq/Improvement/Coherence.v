(** The finite obligations give local coherence: an evaluation step and a refinement step join.
    Induct on the derivation of the first, and see where the redex of the second lies. *)
From Critpair Require Export Improvement.Contexts.

Section Coherence.
Variable X : setting.
Variable with_contexts : bool.
(** Whether evaluation meets open terms, and whether any term can be open. *)
Variables open loose : bool.
Notation L := (lang X).
Notation rules := (refinements X).
Notation fit := (fits L (member L)).
Notation refines := (refines L rules).
Notation refines_many := (refines_many L rules).
Notation joins := (joins L rules (ahead X)).
Notation evaluation_frames := (nth 0 (frames L) []).

(** What takes the place of a variable in p is safe for refinement. A filler takes none. *)
Fixpoint substitutes_safely (r : rule) (d : nat) (p : term) : bool :=
  match p with
  | Var _ => true
  | Bind p => substitutes_safely r (S d) p
  | Fun _ ps => every (substitutes_safely r d) ps
  | Meta m ps =>
      let follows := follows L rules (bound X) false (knowledge (subclasses X) (rule_clause r)) in
      every (substitutes_safely r d) ps &&&
      every (is_safe L rules (bound X) follows Contracts d)
        (if is_context (ranges r) (m, length ps) then tl ps else ps)
  end.

Definition is_repeated (r : rule) (x : meta) := negb (count_occ meta_eq (metas (lhs r)) x =? 1).

(** A repeated metavariable ranges over a class whose members have no redex. *)
Definition is_left_linear (r : rule) :=
  let repeated := filter (fun range => is_repeated r (fst range)) (ranges r) in
  every (fun x => negb (is_repeated r x) |||
                  some (fun '(y, s) => among meta_eq [x] y &&& (holes s =? 0)) repeated)
    (metas (lhs r)) &&&
  are_rigid X (places_of loose repeated).

Definition left_sides_ok :=
  every (fun r => (length (fresh r) =? 0) &&&
           is_left_side X with_contexts loose (ranges r) (metas (rhs r)) 0 (lhs r))
    (evaluation L) &&&
  every (fun p => (open ||| (hole_depth p =? 0)) &&&
           is_left_side X with_contexts loose (parts p) [] 0 (pattern p)) evaluation_frames.

Definition overlaps_join := every (at_overlaps X Coherent open) (step_clauses L (evaluation L)).

Definition evaluation_places :=
  places_of open (flat_map ranges (evaluation L) ++ flat_map parts evaluation_frames).

Hypothesis SOUND : sound X.
Let OK : language_ok L = true := SOUND.
Let GOOD := refinements_good X SOUND.

Lemma well_formed_argument k f ps p : well_formed (symbols L) k (Fun f ps) = true -> In p ps ->
  exists j, well_formed (symbols L) j p = true.
Proof.
  destruct k; [|easy]. intros ([g ks] & _ & [_ H]%both)%some_spec. revert ks H.
  induction ps; intros [|j ks]; try easy. intros [? ?]%both [<- | ?]; eauto.
Qed.

(** Each copy of the changed metavariable follows, outermost first. *)
Lemma right_side_follows r v m n b : good_rule L r -> fresh r = [] -> fit v (ranges r) ->
  changes X with_contexts (ranges r) (metas (rhs r)) v m n b -> over (symbols L) (update v m n b) ->
  forall p d k, incl (metas p) (metas (rhs r)) -> well_formed (symbols L) k p = true ->
  substitutes_safely r d p = true -> refines_many (instance v d p) (instance (update v m n b) d p).
Proof.
  intros G Fresh F C W p.
  set (check := follows L rules (bound X) false (knowledge (subclasses X) (rule_clause r))).
  assert (Safe : forall d ps x, every (is_safe L rules (bound X) check Contracts d) ps = true ->
    safe L (sorts_of rules) (given (map (instance v d) ps) d x)).
  { intros d ps x H. unpack. assert (V : valid L false v) by apply valid_open, F.
    apply given_all; auto using safe_Var. intros t I%H.
    eapply (is_safe_sound L rules _ false v V) in I; eauto. apply follows_sound; auto.
    eapply knowledge_holds; [apply SOUND|]. split; [|reflexivity].
    apply rule_satisfied; auto. now rewrite Fresh. }
  induction p as [x | p IH | f ps IH | f ps IH] using term_induction; intros d k Used Formed H.
  - apply rt_refl.
  - destruct k; [easy|]. eapply many_Bind, IH; eauto.
  - simpl in H. unpack. apply many_Fun, Forall2_maps. intros p I.
    destruct (well_formed_argument _ _ _ _ Formed I). eapply IH; eauto.
    intros ? ?. apply Used, in_flat_map. eauto.
  - destruct k; [|easy]. apply both in H as [H Arguments]. simpl in Formed.
    rewrite every_spec in H, Formed. eapply rt_trans.
    2: { eapply (many_arguments L OK rules GOOD _ (map (instance v d) ps)); [apply W|].
         apply Forall2_maps. intros p I. eapply IH; eauto. intros ? ?. apply Used. right.
         apply in_flat_map. eauto. }
    cbn [instance]. unfold update. destruct meta_eq as [[= -> <-]|]; [|apply rt_refl].
    destruct C as [N R | g _ Context _ _ Leads].
    + rewrite N in Arguments. apply many_subst; auto. now apply rt_step.
    + rewrite Context in Arguments. destruct ps as [|filler ps].
      * apply is_context_spec in Context as (? & ?%G). simpl in *. lia.
      * cbn [map]. rewrite !given_filler. apply leads_subst; auto.
        -- apply Leads, Used. now left.
        -- apply formed_instance; [apply F | apply Formed; now left].
Qed.

Lemma changed_once r v m n b : good_rule L r -> is_left_linear r = true -> fit v (ranges r) ->
  allowed loose (instance v 0 (lhs r)) -> In (m, n) (metas (lhs r)) ->
  changes X with_contexts (ranges r) (metas (rhs r)) v m n b -> once (m, n) (metas (lhs r)).
Proof.
  intros G [Classes Rigid]%both F A I C. rewrite every_spec in Classes.
  destruct (either _ _ (Classes _ I)) as [H | ([y [c|]] & J & [Y ?]%both)%some_spec]; try easy.
  { unfold is_repeated in H. rewrite negb_involutive in H. now unpack. }
  apply among_spec in Y as [<- | []]. exfalso. pose proof J as [K _]%filter_In.
  destruct C as [_ R | g _ _ Only]; [|now apply Only in K].
  eapply (rigid_inert X SOUND _ _ _ _ _ Rigid (in_places _ _ _ _ _ J)); eauto; [now apply F|].
  eapply part_allowed; eauto. apply G.
Qed.

Lemma joins_at_once t u s : refines_many t s -> step L u s -> joins t u.
Proof. intros. exists 0, 1, t, s. repeat split; eauto using steps. Qed.

Lemma steps_in_frame p v k s t : In p evaluation_frames -> fit v (parts p) -> steps L k s t ->
  steps L k (instance (put s v) 0 (pattern p)) (instance (put t v) 0 (pattern p)).
Proof. induction 3; eauto using steps, in_frame. Qed.

Hypothesis LOOSE : loose = false -> open = false.
Hypothesis CONTEXTS : with_contexts = true -> forall limit, context_lemma X loose limit.
Hypothesis PLAIN : every is_plain (concat (frames L)) = true.
Hypothesis STABLE : forall x, In x evaluation_places -> stable X x.
Hypothesis LEFT : left_sides_ok = true.
Hypothesis LINEAR : every is_left_linear (evaluation L) = true.
Hypothesis SAFE : every (fun r => substitutes_safely r 0 (rhs r)) (evaluation L) = true.
Hypothesis OVERLAPS : overlaps_join = true.

Lemma overlap_joins g s t u : In g (step_clauses L (evaluation L)) -> step L s t ->
  has_instance L rules g [s; t] -> allowed open s ->
  overlapping L rules (hd stray (terms g)) s u -> joins t u.
Proof.
  intros I%(proj1 (every_spec _ _) OVERLAPS) S H A O.
  apply (at_overlaps_met X SOUND Coherent open g s u [t]); auto;
    [now apply (step_formed L OK s t)|].
  intros ? [<- | [<- | []]]; auto. intro. eapply confined_scoped; eauto using step_confined.
Qed.

Lemma in_evaluation_places ranges x :
  incl ranges (flat_map Definitions.ranges (evaluation L) ++ flat_map parts evaluation_frames) ->
  In x (places_of open ranges) -> stable X x.
Proof. intros H (r & ? & ?)%in_flat_map. apply STABLE, in_flat_map. eauto. Qed.

Lemma rule_coherent r s t u : In r (evaluation L) -> contracts L r s t -> allowed open s ->
  refines s u -> joins t u.
Proof.
  intros I C A R. pose proof (evaluation_good L OK _ I) as G. inversion C as [v F _]. subst s t.
  assert (Loose : allowed loose (instance v 0 (lhs r))) by (intro; auto).
  pose proof LEFT as [Left _]%both. unpack.
  destruct (both _ _ (Left _ I)) as [Fresh%Nat.eqb_eq%length_zero_iff_nil Side].
  eapply (redex_cases X _ _ SOUND) in R as [O | (m & n & b & J & Change & H)]; eauto.
  - eapply (overlap_joins (rule_clause r)); eauto using by_rule.
    + apply in_or_app. auto using in_map.
    + now apply rule_instance.
  - destruct H as [<- _]; eauto using changed_once.
    assert (F' : fit (update v m n b) (ranges r)).
    { eapply fit_changed; eauto. intros c K.
      refine (in_evaluation_places _ _ _ (in_places _ _ _ _ _ K) _ _ _ _).
      - intros ? ?. apply in_or_app. left. apply in_flat_map. eauto.
      - now apply F.
      - eapply part_allowed; eauto. apply G. }
    apply (joins_at_once _ _ (instance (update v m n b) 0 (rhs r))).
    + apply (right_side_follows r) with (k := 0); auto using incl_refl; [apply F' | apply G].
    + eapply by_rule, contract; auto. now rewrite Fresh.
Qed.

Theorem locally_coherent s t : step L s t -> allowed open s -> forall u, refines s u -> joins t u.
Proof.
  induction 1 as [| p v s t I F S IH]; intros A u R; eauto using rule_coherent.
  pose proof (frame_good L OK _ _ I) as G.
  pose proof (proj1 (every_spec _ _) PLAIN _ (in_nth_list _ _ _ I)) as Plain.
  pose proof LEFT as [_ Left]%both. rewrite every_spec in Left.
  destruct (both _ _ (Left _ I)) as [Depth Side].
  eapply (frame_cases X SOUND p G Plain with_contexts loose _ open) in R
    as [O | [(b & R & ->) | (w & W & -> & Many)]]; eauto.
  - eapply (overlap_joins (frame_clause p)); eauto using in_frame, frame_instance.
    + apply in_or_app. auto using in_map.
    + now apply overlapping_instance.
  - apply IH in R as (k & m & t' & u' & ? & ? & ? & ?); eauto using hole_allowed.
    exists k, m, (instance (put t' v) 0 (pattern p)), (instance (put u' v) 0 (pattern p)).
    auto 6 using steps_in_frame, many_in_hole.
  - eapply joins_at_once; eauto using in_frame.
  - intro. apply in_evaluation_places. intros ? ?. apply in_or_app. right. apply in_flat_map. eauto.
  - now apply (step_formed L OK s t).
  - intro. auto.
Qed.
End Coherence.
