(** A refined closed value has the same shape. Any parse gives the shape: either the class spells
    out everything down to binders, or no term matches two of its productions. *)
From Critpair Require Export Improvement.Classes.

(** Each metavariable of p that is outside binders has no argument, and passes the test. *)
Fixpoint spelled (test : N -> bool) (p : term) :=
  match p with
  | Fun _ ps => every (spelled test) ps
  | Meta m [] => test m
  | Meta _ _ => false
  | _ => true
  end.

Definition skeleton := outline (fun _ => blank).

Lemma instance_plain v m : instance v 0 (Meta m []) = v m 0.
Proof. apply (instance_itself v m 0). Qed.

Lemma outline_skeleton test v part p : spelled test p = true ->
  (forall m, test m = true -> part m = skeleton (v m 0)) ->
    outline part p = skeleton (instance v 0 p).
Proof.
  intros S H. induction p as [| | f ps IH | m [|] _] using term_induction; try easy.
  - unfold skeleton in *. simpl in *. unpack. f_equal. rewrite map_map. apply map_ext_in. auto.
  - rewrite instance_plain. now apply H.
Qed.

Lemma outline_agree test v w a b p : spelled test p = true -> instance v 0 p = instance w 0 p ->
  (forall m, In (m, 0) (metas p) -> v m 0 = w m 0 -> a m = b m) -> outline a p = outline b p.
Proof.
  induction p as [| | f ps IH | m [|] _] using term_induction; try easy; intros S E H.
  - simpl in *. unpack. injection E as E. f_equal. apply map_ext_in. intros p I.
    apply IH; auto; [eapply ext_in_map in E; eauto|]. intros. apply H; auto. apply in_flat_map.
    eauto.
  - rewrite !instance_plain in E. apply H; simpl; auto.
Qed.

Fixpoint ordered_pairs {A} (l : list A) :=
  match l with [] => [] | a :: l => map (pair a) l ++ ordered_pairs l end.

Lemma ordered_pairs_complete {A} (a b : A) l : In a l -> In b l ->
  a = b \/ In (a, b) (ordered_pairs l) \/ In (b, a) (ordered_pairs l).
Proof.
  induction l; simpl; [easy|]. rewrite !in_app_iff. intros [-> | ?] [<- | ?]; auto using in_map.
  tauto.
Qed.

Section Values.
Variable X : setting.
Notation L := (lang X).
Notation rules := (refinements X).
Notation fit := (fits L (member L)).
Notation has_instance := (has_instance L rules).
Notation productions c := (nth c (classes L) []).

(** The instances that g and h have in common at their first terms, with the other terms of both. *)
Definition common (open : bool) (g h : sequent) :=
  solve L rules (bound X) (glue true (for_terms open g) (firstn 1 (terms g)) (for_terms open h)).

Definition shaping (c : nat) :=
  flat_map (fun p =>
    flat_map (fun r => match r with (_, 0, Class d) => [d] | _ => [] end) (parts p))
    (productions c).

Definition spells_all (c : nat) :=
  throughout Nat.eq_dec shaping (bound X) (fun c => every (fun p =>
    spelled (fun m => if class_of (parts p) m then true else false) (pattern p))
    (productions c)) [c].

Definition is_unambiguous (c : nat) :=
  every (fun p => spelled (fun _ => true) (pattern p)) (productions c) &&&
  every (fun '(p, q) =>
    every (shown X Impossible) (common false (production_clause p) (production_clause q)))
    (ordered_pairs (productions c)).

Definition keeps_shape (c : nat) :=
  in_class X (KeepsShape c) (c, false) &&& stay X (filter snd (inner_places X (c, false))) &&&
  (spells_all c ||| is_unambiguous c).

Definition keeps_shapes := throughout Nat.eq_dec shaping (bound X) keeps_shape [values L].

Hypothesis SOUND : sound X.
Let OK : language_ok L = true := SOUND.
Let GOOD := refinements_good X SOUND.

Lemma common_complete open g h t ts us : scope g = scope h ->
  has_instance g (t :: ts) -> has_instance h (t :: us) -> formed (symbols L) 0 t ->
  (forall u, In u (t :: ts ++ us) -> allowed open u) ->
  exists k, In k (common open g h) /\ has_instance k (t :: ts ++ us).
Proof.
  intros S G H F A. apply solve_divides; auto.
  apply (for_terms_instance X SOUND open) in G as (v & V & G), H; auto.
  2, 3: intros u [|]; apply A; simpl; auto using in_or_app.
  assert (E : t :: us = map (instance v (scope (for_terms open h))) (firstn 1 (terms g)) ++ us).
  { destruct G as [_ G]. rewrite for_terms_terms in G. rewrite for_terms_scope in *. rewrite <- S.
    destruct (terms g); [easy|]. now injection G as -> _. }
  rewrite E in H. eapply (glue_instance L rules true) in H; eauto; [now rewrite <- E in H|].
  now rewrite !for_terms_scope.
Qed.

Lemma in_shaping c p m d : In p (productions c) -> In (m, 0, Class d) (parts p) -> In d (shaping c).
Proof.
  intros I J. apply in_flat_map. eexists. split; eauto. apply in_flat_map. eexists.
  split; eauto. now left.
Qed.

Lemma parse_skeleton c t a : spells_all c = true -> parse L c t a -> a = skeleton t.
Proof.
  intros (P & H & Roots)%throughout_spec Parse. specialize (Roots c (or_introl eq_refl)).
  induction Parse as [| c p v part I _ _ IH _]; auto. apply H in Roots as [T Next]. unpack.
  eapply outline_skeleton; eauto. intro m. cbv beta. destruct class_of eqn:E; try easy.
  apply class_of_in in E. eauto using in_shaping.
Qed.

Section Hereditary.
Variable P : nat -> Prop.
Hypothesis KEEPS : hereditary shaping keeps_shape P.

Lemma parse_unique c t a : parse L c t a -> P c -> scoped 0 t -> forall b, parse L c t b -> a = b.
Proof.
  intro A. induction A as [c x | c p v part I F Parts IH Blank]; intros Pc S b B.
  { specialize (S x (Nat.eqb_refl x)). lia. }
  destruct (KEEPS _ Pc) as [[_ [All | [Spelled Pairs]%both]%either]%both Next].
  { rewrite (parse_skeleton _ _ _ All B). eapply parse_skeleton; eauto. now constructor. }
  pose proof (production_good L OK _ _ I) as G. unpack.
  inversion B as [x _ E | q w part' J F' Parts' Blank' E].
  { rewrite <- E in S. specialize (S x (Nat.eqb_refl x)). lia. }
  assert (Clash : forall p q v w, In (p, q) (ordered_pairs (productions c)) ->
    In p (productions c) -> In q (productions c) -> fit v (parts p) -> fit w (parts q) ->
    instance w 0 (pattern q) = instance v 0 (pattern p) -> ~ scoped 0 (instance v 0 (pattern p))).
  { clear - Pairs SOUND OK GOOD. intros p q v w H%Pairs I J F F' E S. unpack.
    destruct (common_complete false (production_clause p) (production_clause q)
                (instance v 0 (pattern p)) [] []) as (k & K%H & ?); auto.
    1, 2: apply production_instance; eauto using production_good.
    - rewrite <- E. eauto.
    - eapply member_formed, by_production; eauto.
    - now intros ? [<- | []].
    - eapply (shown_met X SOUND) in K; eauto. }
  destruct (ordered_pairs_complete p q _ I J) as [<- | [K | K]].
  - eapply (outline_agree _ v w); eauto. intros m M Same. destruct (class_of (parts p) m) eqn:C.
    + apply class_of_in in C. eapply IH; eauto using in_shaping, part_scoped. rewrite Same. eauto.
    + rewrite Blank, Blank'; auto; intros d D; erewrite class_of_spec in C; eauto; try easy;
        apply SOUND.
  - now eapply Clash in K; eauto.
  - eapply Clash in K; eauto. now rewrite E in K.
Qed.

Lemma parse_kept c t a : parse L c t a -> P c -> scoped 0 t ->
  forall u, refines L rules t u -> parse L c u a.
Proof.
  intro A. pose proof A as A'.
  induction A as [c x | c p v part I F Parts IH Blank]; intros Pc S u R.
  { specialize (S x (Nat.eqb_refl x)). lia. }
  destruct (KEEPS _ Pc) as [[[T Stay]%both _]%both Next].
  destruct (in_production X SOUND _ _ _ _ _ _ T I F (fun _ => S) R)
    as [(b & B & U) | (m & n & b & M & C & R' & Allowed & ->)].
  - now rewrite (parse_unique _ _ _ A' Pc S _ B).
  - assert (Part : forall d, In (m, n, Class d) (parts p) -> n = 0 -> parse L d b (part m)).
    { intros d D ->. eapply IH; eauto using in_shaping. }
    constructor; auto.
    + eapply fit_changed; eauto. intros d D _. destruct n; eauto using parse_member.
      apply (stay_stable X SOUND _ (d, true) Stay) with (t := v m (Datatypes.S n)); auto;
        [|now apply F].
      apply filter_In. split; auto. apply (inner_place X c false _ _ _ _ I D).
    + intros m' d D. unfold update. destruct meta_eq as [[= -> <-]|]; auto.
Qed.
End Hereditary.

Theorem shapes_kept : keeps_shapes = true -> forall t a, parse L (values L) t a -> scoped 0 t ->
  (forall u, refines L rules t u -> parse L (values L) u a) /\
  (forall b, parse L (values L) t b -> a = b).
Proof.
  intros (P & H & Roots)%throughout_spec t a A S. specialize (Roots _ (or_introl eq_refl)).
  split; eauto using parse_kept, parse_unique.
Qed.
End Values.
