(** A redex in a filled frame is an overlap with the frame, or lies in its hole, or beside that. *)
From Critpair Require Export Improvement.Classes.

Definition lacks_hole (p : term) := every (fun x => negb (fst x =? 0)%N) (metas p).

Definition is_hole (d : nat) (p : term) :=
  match p with Meta 0 ps => are_parameters d ps | _ => false end.

(** The frame is linear, and has its hole under a symbol and in no metavariable. *)
Definition is_plain (p : production) :=
  is_site (pattern p) &&& is_linear (pattern p) &&&
  some (fun '(d, q) => is_hole d q) (rigid_parts 0 (pattern p)) &&&
  every (fun '(d, q) => is_hole d q ||| lacks_hole q) (leaves 0 (pattern p)).

Lemma lacks_hole_instance p s t v d : lacks_hole p = true ->
  instance (put s v) d p = instance (put t v) d p.
Proof.
  unfold lacks_hole. intro H. unpack. apply instance_agree. intros m n I%H. unpack.
  unfold put. simpl in I. now rewrite I.
Qed.

Lemma is_hole_instance d p : is_hole d p = true -> exists ps, are_parameters d ps = true /\
  p = Meta 0 ps /\ forall t v, instance (put t v) d p = subst (given ps d) t.
Proof.
  destruct p as [| | | [|] ps]; try easy. intro P. exists ps. repeat split; auto. intros.
  simpl. now erewrite instance_parameters by eauto.
Qed.

Lemma hole_smaller p t v : is_plain p = true -> size t < size (instance (put t v) 0 (pattern p)).
Proof.
  intros [[_ ([d q] & I & H)%some_spec]%both _]%both. apply (rigid_part_smaller (put t v)) in I.
  apply is_hole_instance in H as (ps & _ & _ & E). rewrite E in I.
  eapply Nat.le_lt_trans; eauto using size_subst.
Qed.

Section Frames.
Variable X : setting.
Hypothesis SOUND : sound X.
Let OK : language_ok (lang X) = true := SOUND.
Let GOOD := refinements_good X SOUND.
Notation L := (lang X).
Notation rules := (refinements X).
Notation fit := (fits L (member L)).
Notation refines := (refines L rules).
Notation refines_many := (refines_many L rules).

Variable p : production.
Hypothesis FRAME : good_frame L p.
Hypothesis PLAIN : is_plain p = true.
Notation filled t v := (instance (put t v) 0 (pattern p)).

Lemma fit_put t v : formed (symbols L) 0 t -> fit v (parts p) -> fit (put t v) (parts p).
Proof.
  intros T [V F]. split; auto using over_put. intros m n s I. rewrite put_elsewhere; auto.
  eapply FRAME; eauto.
Qed.

Lemma hole_allowed (open : bool) t v : open ||| (hole_depth p =? 0) = true ->
  allowed open (filled t v) -> allowed open t.
Proof.
  intros D A O x F. specialize (A O). subst open. unpack. apply (A x).
  apply (strict_free (fun _ => false) _ 0%N 0 x) with (d := 0); try easy.
  rewrite <- D at 1. apply FRAME.
Qed.

Lemma many_in_hole s t v : refines_many s t -> refines_many (filled s v) (filled t v).
Proof.
  intro R. pose proof PLAIN as [_ Leaves]%both. unpack. apply many_leaves.
  intros d q [(ps & P & _ & E)%is_hole_instance | H]%Leaves%either.
  - rewrite !E. apply many_subst; auto. intro x.
    destruct (given_renames ps d P x) as [y ->]. apply safe_Var.
  - rewrite (lacks_hole_instance q s t) by auto. apply rt_refl.
Qed.

Theorem frame_cases with_contexts loose limit (open : bool) t v u :
  (with_contexts = true -> context_lemma X loose limit) ->
  is_left_side X with_contexts loose (parts p) [] 0 (pattern p) = true ->
  (forall x, In x (places_of open (parts p)) -> stable X x) ->
  fit v (parts p) -> formed (symbols L) 0 t -> size (filled t v) <= limit ->
  allowed open (filled t v) -> allowed loose (filled t v) -> refines (filled t v) u ->
  overlapping L rules (pattern p) (filled t v) u \/
  (exists t', refines t t' /\ u = filled t' v) \/
  (exists w, fit w (parts p) /\ u = filled t w /\ forall s, refines_many (filled s v) (filled s w)).
Proof.
  intros Lemma Left Stable F T Size A Loose R. pose proof (fit_put t v T F) as F'.
  pose proof PLAIN as [[[Site Linear]%both _]%both Leaves]%both.
  eapply (redex_cases X _ _ SOUND) in R as [| (m & n & b & I & C & H)]; eauto.
  2: { rewrite Site. lia. }
  right. destruct H as [<- H]; auto using linear_once. destruct (N.eq_dec m 0) as [-> | M].
  - left. apply FRAME in I as ->. exists b. split.
    + destruct C as [| g _ (g' & I)%is_context_spec]; auto. now apply (frame_parts _ _ FRAME) in I.
    + apply (on_frame L); auto; [apply update_here|]. intros m n M. unfold update.
      destruct meta_eq; [congruence | now rewrite !put_elsewhere].
  - right. set (w := update (put t v) m n b). exists w.
    assert (E : forall d q, instance w d q = instance (put t w) d q).
    { intros. apply instance_ext. intros [|m'] n'; auto. unfold w, update.
      destruct meta_eq; [congruence | easy]. }
    split; [|split; auto].
    + eapply fit_changed; eauto. intros c J. apply (Stable _ (in_places _ _ _ _ _ J)).
      * now apply F'.
      * eapply part_allowed; eauto. apply FRAME.
    + intro s. apply many_leaves. intros d q Q. unpack.
      destruct (either _ _ (Leaves _ Q)) as [(ps & _ & _ & Hole)%is_hole_instance | N].
      * rewrite !Hole. apply rt_refl.
      * rewrite !(lacks_hole_instance q s t), <- E by auto. now apply H.
Qed.
End Frames.
