(** Context lemma. A refinement of a filled context lies in the filler, or leaves a context around
    it. Induct on the size of the term, and look at the outermost frame. *)
From Critpair Require Export Improvement.Frames.

(** Exchanges the first n variables with the next d. *)
Definition rotate (n d x : nat) := if x <? n then d + x else if x <? n + d then x - n else x.

Lemma rotate_back n d x : rotate d n (rotate n d x) = x.
Proof.
  unfold rotate. destruct (Nat.ltb_spec x n); [|destruct (Nat.ltb_spec x (n + d))]; compare_numbers.
Qed.

Lemma under_1 s x : under 1 s x = match x with 0 => Var 0 | S x => lift 1 (s x) end.
Proof. apply around_hole. Qed.

Lemma rename_fill r c t :
  rename r (fill c t) = fill (subst (under 1 (fun x => Var (r x))) c) (rename r t).
Proof. unfold rename. rewrite subst_fill. f_equal. apply subst_ext, up_under. Qed.

Section Contexts.
Variable X : setting.
Variable open : bool.
Notation L := (lang X).
Notation rules := (refinements X).
Notation fit := (fits L (member L)).
Notation refines := (refines L rules).
Notation has_instance := (has_instance L rules).
Notation outcome := (outcome X).

Definition frames_keep_contexts :=
  every (fun p => (open ||| (hole_depth p =? 0)) &&&
                  is_left_side X true open (parts p) [] 0 (pattern p)) (concat (frames L)).

Definition frame_places := flat_map (fun p => places_of open (parts p)) (concat (frames L)).

Hypothesis SOUND : sound X.
Let OK : language_ok L = true := SOUND.
Let GOOD := refinements_good X SOUND.

Lemma outcome_rename r g leads c t u : outcome g leads c t u ->
  outcome g leads (subst (under 1 (fun x => Var (r x))) c) (rename r t) (rename r u).
Proof.
  intros [(t' & R & ->) | (c' & M & -> & Leads)]; rewrite rename_fill; [left | right].
  - eexists. split; [|reflexivity]. apply refines_renaming; eauto.
  - eexists. split; [|split; [reflexivity|]]; eauto using context_renaming, leads_rename.
Qed.

(** The lemma also holds of a filler that has passed n binders. *)
Lemma outcome_lifted limit g ranges d filler leads v c u n :
  let t := lift n (instance v d filler) in
  context_lemma X open limit -> size (fill c t) < limit ->
  keeps_contexts X open g ranges d filler leads = true -> fit v ranges ->
  formed (symbols L) 0 (instance v d filler) -> member L (Contexts g) c ->
  allowed open (fill c t) -> refines (fill c t) u -> outcome g leads c t u.
Proof.
  intros t Lemma Size Keeps F T M A R.
  pose proof Keeps as [[[W%within_scoped _]%both Holes]%both _]%both.
  set (c' := subst (under 1 (fun x => Var (rotate n d x))) c).
  assert (E : rename (rotate n d) t = instance (outside (fun x => Var (n + x)) v) d filler).
  { rewrite <- instance_outside by auto. unfold t, lift, rename at 1. rewrite subst_rename.
    apply subst_ext. intro x. unfold under, rotate, lift, rename. simpl.
    compare_numbers; f_equal; lia. }
  assert (Back : forall s, rename (rotate d n) (rename (rotate n d) s) = s).
  { intro. unfold rename at 1. rewrite subst_rename. apply subst_id. intros.
    now rewrite rotate_back. }
  assert (O : outcome g leads c' (rename (rotate n d) t) (rename (rotate n d) u)).
  { rewrite E. apply (Lemma g ranges); auto; unfold c'; rewrite <- ?E, <- ?rename_fill.
    - unfold rename. rewrite size_renaming; eauto.
    - apply (fit_outside L OK (map snd ranges)); auto using safe_Var. intros m k s I. unpack.
      split; [apply Holes in I; now unpack | apply on_root, (in_map snd _ _ I)].
    - now apply formed_rename, formed_rename.
    - eauto using context_renaming.
    - intros O x (y & Y%(A O) & _)%free_rename. lia.
    - apply refines_renaming; eauto. }
  apply (outcome_rename (rotate d n)) in O. rewrite !Back in O. unfold c' in O.
  rewrite subst_subst, subst_id in O; auto. intros [|x] _; rewrite under_1; auto.
  unfold lift, rename. cbn [subst Nat.add]. rewrite under_1. now rewrite rotate_back.
Qed.

Lemma forget_instance h s u c t :
  has_instance h [s; u; c; t] -> has_instance (forget_context h) [s; u; t].
Proof.
  intros (v & V & H & E). exists v. repeat (split; auto). simpl.
  destruct (terms h) as [|? [|? [|? [|? []]]]]; try easy. now injection E as -> -> _ ->.
Qed.

Lemma framing_instance g ranges d filler p v w c :
  let t := instance v d filler in let whole := instance (nest c w) 0 (pattern p) in
  good_frame L p -> fit v ranges -> (forall m n s, In (m, n, s) ranges -> holes s <= n) ->
  formed (symbols L) 0 t -> fit w (parts p) -> member L (Contexts g) c ->
  member L (Contexts g) whole -> allowed open (fill whole t) ->
  has_instance (framing open g ranges d filler p) [fill whole t; Bind whole; t].
Proof.
  intros t whole G F Holes T W C M A.
  assert (All : forall u, In u [fill whole t; Bind whole; t] -> allowed open u).
  { intros u [<- | [<- | [<- | []]]] O x Free; apply (A O); auto; eapply free_fill; eauto. }
  pose proof (filling_instance L rules OK p G g w c t W C T) as H.
  apply (lifted_instance L rules d), (for_terms_instance X SOUND open) in H as (v' & V & S);
    eauto using formed_fill, member_formed.
  apply (glue_instance L rules false _ _ _ v' _ [] V S); [|easy].
  destruct S as [_ S]. rewrite app_nil_r, <- firstn_map, <- skipn_map.
  rewrite !for_terms_scope in *. change (scope _) with d in *. rewrite <- S.
  apply for_terms_instance; auto; [now apply filler_instance|].
  intros u [<- | []]. apply All. simpl. auto.
Qed.

Lemma at_frame g ranges d filler leads p v w c u :
  let t := instance v d filler in let whole := instance (nest c w) 0 (pattern p) in
  keeps_contexts X open g ranges d filler leads = true -> In p (nth g (frames L) []) ->
  fit v ranges -> formed (symbols L) 0 t -> fit w (parts p) -> member L (Contexts g) c ->
  allowed open (fill whole t) -> overlapping L rules (pattern p) (fill whole t) u ->
  outcome g leads whole t u.
Proof.
  intros t whole [[_ Holes]%both Keeps]%both I F T W C A O. unpack.
  destruct (overlaps_complete L rules (bound X) OK GOOD (framing open g ranges d filler p)
              (fill whole t) u [Bind whole; t]) as (h & J & H).
  - apply framing_instance; eauto using frame_good, by_frame. intros ? ? ? K%Holes. now unpack.
  - unfold framing, glue. cbn [terms instantiate]. rewrite for_terms_terms. simpl.
    now do 3 apply overlapping_instance.
  - right. apply Keeps in I. unpack. apply I in J. destruct leads.
    + destruct (shown_met X SOUND _ _ _ J H) as (c' & ? & ? & ?). eauto.
    + apply forget_instance in H. eapply (shown_met X SOUND) in J; eauto.
      assert (exists c', member L (Contexts g) c' /\ u = fill c' t) as (c' & ? & ?)
        by now destruct t.
      now exists c'.
Qed.

Lemma lower_lift n t : lower n (lift n t) = t.
Proof. unfold lower, rename, lift. rewrite subst_rename. apply subst_id. intros. f_equal. lia. Qed.

Lemma refines_lifted n t u :
  refines (lift n t) u -> refines t (lower n u) /\ lift n (lower n u) = u.
Proof.
  intro R. split; [rewrite <- (lower_lift n t); apply refines_renaming; eauto|].
  unfold lift, rename, lower. rewrite subst_rename. apply subst_id.
  intros x (y & _ & ->)%(refines_confined L OK rules GOOD _ _ _ R)%free_rename. f_equal. lia.
Qed.

Hypothesis PLAIN : every is_plain (concat (frames L)) = true.
Hypothesis FRAMES : frames_keep_contexts = true.
Hypothesis STABLE : forall x, In x frame_places -> stable X x.

Theorem contexts_kept limit : context_lemma X open limit.
Proof.
  induction limit as [|limit IH]; intros g ranges d filler leads v whole u t Size Keeps F T M A R;
    [lia|].
  inversion M as [| | | ? p w c I W C]; subst; [left; now exists u|].
  pose proof (frame_good L OK _ _ I) as G. pose proof (in_nth_list _ _ _ I) as J.
  pose proof (proj1 (every_spec _ _) PLAIN _ J) as Plain.
  pose proof (proj1 (every_spec _ _) FRAMES _ J) as [Depth Left]%both.
  pose proof A as A'. rewrite (fill_nest L) in Size, A', R by auto.
  eapply (frame_cases X SOUND p G Plain true open limit open) in R
    as [O | [(b & R & ->) | (w' & W' & -> & Many)]]; eauto; try lia.
  - rewrite <- (fill_nest L) in O by auto. eapply at_frame; eauto.
  - eapply outcome_lifted in R as [(t' & [R <-]%refines_lifted & ->) | (c' & C' & -> & Leads)];
      eauto using hole_allowed.
    + left. eexists. split; eauto. now rewrite (fill_nest L).
    + right. exists (instance (nest c' w) 0 (pattern p)). rewrite (fill_nest L) by auto.
      repeat split; auto using by_frame. intros [n Many]%Leads. exists n. intros h H.
      rewrite !(fill_nest L) by auto. apply many_in_hole; auto.
      replace (lift (hole_depth p) (lift n h)) with (lift n (lift (hole_depth p) h)).
      * now apply Many, formed_rename.
      * unfold lift. unfold rename at 1 3. rewrite !subst_rename. apply subst_ext. intro. f_equal.
        lia.
    + pose proof (hole_smaller p (fill c (lift (hole_depth p) t)) w Plain). fold t. lia.
  - right. exists (instance (nest c w') 0 (pattern p)). rewrite (fill_nest L) by auto.
    repeat split; auto using by_frame. exists 0. intros. now rewrite !(fill_nest L).
  - intros. apply STABLE, in_flat_map. eauto.
  - apply formed_fill; [eapply member_formed; eauto | now apply formed_rename].
Qed.
End Contexts.
