(** Terms without metavariables: all their reducts, the classes that they are not in, and their
    shapes. Each answer comes from inverting facts until none is left. *)
From Critpair Require Export Improvement.Parses.

Definition is_ground (t : term) := if metas t then true else false.

Fixpoint index_of {A} (test : A -> bool) (i : nat) (l : list A) : option nat :=
  match l with [] => None | a :: l => if test a then Some i else index_of test (S i) l end.

Definition nothing : valuation := fun _ _ => Var 0.

Lemma ground_instance v d t : is_ground t = true -> instance v d t = t.
Proof. unfold is_ground. intro. apply instance_ground. now destruct (metas t). Qed.

Section Ground.
Variable L : language.
Variable limit : nat.
Notation follows := (follows L [] limit false []).
Notation has_instance := (has_instance L []).
Notation fit := (fits L (member L)).

(** Memberships come first, since they end most branches. One that holds needs no cases. If one has
    [failed], there is no use in trying the only fact that is left of it. *)
Fixpoint exhaust (fuel : nat) (failed : bool) (g : sequent) : list sequent :=
  let first (kinds : judgement -> bool) :=
    index_of (fun f => kinds (judged f) &&& is_ground (subject f)) 0 (facts g) in
  match fuel with
  | 0 => [g]
  | S fuel =>
      match first (fun j => match j with Member _ | IsVariable => true | _ => false end) with
      | Some i =>
          let is_last := length (facts g) =? 1 in
          if negb (failed &&& is_last) &&& some follows (listed (nth_error (facts g) i))
          then exhaust fuel false (without i g)
          else flat_map (exhaust fuel is_last) (split L [] limit i g)
      | None =>
          match first (fun j => match j with Steps | Fills _ => true | _ => false end) with
          | Some i => flat_map (exhaust fuel false) (split L [] limit i g)
          | None => [g]
          end
      end
  end.

Definition solutions (g : sequent) := flat_map (exhaust limit false) (solve L [] limit g).
Definition is_unsolvable (g : sequent) := if solutions g then true else false.

Definition is_outside (c : nat) (t : term) :=
  is_ground t &&& is_unsolvable (clause [] [Fact (Member c) 0 [t]]).

Definition never_matches (t : term) (p : production) :=
  is_ground t &&& is_unsolvable (assume [equation 0 (t, pattern p)] (production_clause p)).

Definition reducts (t : term) : list term :=
  flat_map terms (solutions (clause [itself 0%N 0] [Fact Steps 0 [t; itself 0%N 0]])).

Section OneLevel.
Variable shape_of : nat -> term -> option term.

Fixpoint part_shapes (w : table) (ranges : list range) : option (N -> term) :=
  match ranges with
  | [] => Some (fun _ => blank)
  | (m, 0, Class d) :: ranges =>
      match shape_of d (lookup w m 0), part_shapes w ranges with
      | Some a, Some part => Some (fun m' => if N.eq_dec m m' then a else part m')
      | _, _ => None
      end
  | _ :: ranges => part_shapes w ranges
  end.

Fixpoint first_shape (t : term) (productions : list production) : option term :=
  match productions with
  | [] => None
  | p :: later =>
      match matches L [] limit false [] 0 p t with
      | w :: _ => option_map (fun part => outline part (pattern p)) (part_shapes w (parts p))
      | [] => if never_matches t p then first_shape t later else None
      end
  end.
End OneLevel.

Fixpoint shape_of (fuel c : nat) (t : term) : option term :=
  match fuel with 0 => None | S fuel => first_shape (shape_of fuel) t (nth c (classes L) []) end.

Hypothesis OK : language_ok L = true.
Hypothesis CLASSES : classes_ok L = true.

Lemma none_good r : In r [] -> good_rule L r.
Proof. easy. Qed.

Lemma nothing_valid : valid L false nothing.
Proof. apply valid_open. constructor. Qed.

Lemma exhaust_divides fuel : forall failed g, divides L [] g (exhaust fuel failed g).
Proof.
  induction fuel as [|fuel IH]; intros failed g; [apply divides_itself|]. cbn [exhaust].
  repeat match goal with |- divides _ _ _ (match ?x with _ => _ end) => destruct x end;
    auto using divides_itself, divides_further, split_divides, none_good.
  intros ts (v & ? & ?). apply IH. exists v. auto using satisfies_without.
Qed.

Lemma solutions_divides g : divides L [] g (solutions g).
Proof. apply divides_further; auto using solve_divides, none_good, exhaust_divides. Qed.

Lemma unsolvable_empty g ts : is_unsolvable g = true -> ~ has_instance g ts.
Proof. unfold is_unsolvable. intros H (h & I & _)%solutions_divides. now destruct solutions. Qed.

Lemma is_outside_sound c t : is_outside c t = true -> ~ member L (Class c) t.
Proof.
  intros [G H]%both M. apply (unsolvable_empty _ [] H). exists nothing.
  split; [apply nothing_valid|]. split; auto. intros f [<- | []]. unfold holds. simpl.
  rewrite ground_instance by auto. now constructor.
Qed.

Lemma never_matches_sound c p t w : In p (nth c (classes L) []) -> never_matches t p = true ->
  fit w (parts p) -> instance w 0 (pattern p) <> instance nothing 0 t.
Proof.
  intros I [G H]%both F E. eapply (unsolvable_empty _ _ H). exists w. split; [apply valid_open, F|].
  apply satisfies_assume; [|split; [|reflexivity]].
  - intros f [<- | []]. apply holds_equal. simpl. now rewrite E, !(ground_instance _ _ t).
  - eapply holds_ranges; eauto using production_good. apply F.
Qed.

Lemma reducts_complete s t : is_ground s = true -> step L s t ->
  exists u, In u (reducts s) /\ (is_ground u = true -> u = t).
Proof.
  intros G S.
  edestruct (solutions_divides (clause [itself 0%N 0] [Fact Steps 0 [s; itself 0%N 0]]) [t])
    as (h & I & v & _ & _ & E).
  - exists (fun _ _ => t). split; [apply valid_open; intros ? ?; now apply (step_formed L OK s t)|].
    split; [intros f [<- | []]; unfold holds|]; cbn [map subjects depth judged clause terms scope];
      rewrite instance_itself, ?(ground_instance _ _ s) by auto; now constructor.
  - destruct (terms h) as [|u] eqn:T; [easy|]. injection E as -> _. exists u. split.
    + apply in_flat_map. exists h. rewrite T. simpl. auto.
    + intro. now rewrite ground_instance.
Qed.

Lemma part_shapes_spec shape_of w ranges : forall part, part_shapes shape_of w ranges = Some part ->
  forall m, (exists d, In (m, 0, Class d) ranges /\ shape_of d (lookup w m 0) = Some (part m)) \/
            (forall d, ~ In (m, 0, Class d) ranges) /\ part m = blank.
Proof.
  induction ranges as [|[[m' [|n]] [d|g]] ranges IH]; intros part E m; simpl in E.
  1: injection E as <-; now right.
  2-4: destruct (IH _ E m) as [(e & ? & ?) | [N ?]]; [left | right]; simpl; eauto;
    split; auto; now intros ? [|?%N].
  destruct shape_of eqn:A in E; [|easy]. destruct part_shapes as [rest|]; [|easy].
  injection E as <-.
  destruct N.eq_dec as [<-|]; [simpl; eauto|].
  destruct (IH _ eq_refl m) as [(e & ? & ?) | [N ?]]; [left | right]; simpl; eauto.
  split; auto. intros ? [|?%N]; congruence.
Qed.

Theorem shape_of_sound fuel : forall c t a,
  shape_of fuel c t = Some a -> shape L c (instance nothing 0 t) a.
Proof.
  induction fuel as [|fuel IH]; [easy|]. intros c t a. cbn [shape_of].
  enough (H : forall later earlier, nth c (classes L) [] = earlier ++ later ->
    (forall q, In q earlier -> never_matches t q = true) ->
    first_shape (shape_of fuel) t later = Some a -> shape L c (instance nothing 0 t) a)
    by now apply (H _ []).
  induction later as [|p later Later]; intros earlier E Never H; [easy|]. cbn [first_shape] in H.
  assert (I : In p (nth c (classes L) [])) by (rewrite E; apply in_elt).
  destruct matches as [|w ws] eqn:M.
  - destruct (never_matches t p) eqn:N; [|easy].
    apply (Later (earlier ++ [p])); auto; [now rewrite <- app_assoc|].
    intros q [? | [<- | []]]%in_app_or; auto.
  - destruct part_shapes as [part|] eqn:P; [injection H as <- | easy].
    destruct (matches_fit L OK [] limit false [] 0 none_good nothing nothing_valid ltac:(easy)
                c p t w) as [F T]; auto; [rewrite M; now left|].
    pose proof (part_shapes_spec _ _ _ _ P) as Parts. rewrite T. econstructor; eauto.
    + intros q w' Q. rewrite <- T. apply (never_matches_sound c); auto. rewrite E.
      auto using in_or_app.
    + intros m d D. destruct (Parts m) as [(d' & D' & A) | [N _]]; [|now apply N in D].
      apply (class_of_spec L CLASSES c) in D, D'; auto. apply IH. congruence.
    + intros m N. destruct (Parts m) as [(d & D & _) | []]; auto. now apply N in D.
Qed.
End Ground.
