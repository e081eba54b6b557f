(** Inversion: a fact holds only if one of the clauses that define it applies. *)
From Critpair Require Export Improvement.Unification.

(** A fact with those that it implies at once, given some inclusions between classes. *)
Definition views (inclusions : list (nat * nat)) (f : fact) :=
  f :: match f with
       | Fact (Fills g) d [_; c; _] => [Fact (Context g) d [c]]
       | Fact (Member c) d ts =>
           map (fun pair => Fact (Member (snd pair)) d ts)
             (filter (fun pair => fst pair =? c) inclusions)
       | _ => []
       end.

Definition knowledge (inclusions : list (nat * nat)) (g : sequent) :=
  flat_map (views inclusions) (facts g).

Section Splitting.
Variable L : language.
Variable rules : list rule.
Variable limit : nat.

(** g with a name for one filled context, provided that g is an instance of that. *)
Definition with_name (g : sequent) (context : nat * N) :=
  let (h, w) := name_context (fst context) (snd context) g in
  let known := knowledge [] g in
  if (scope h =? scope g) &&&
     instance_by L (closed g) known (follows L rules limit (closed g) known) h 0 (terms g) w
  then h else g.

Definition solve (g : sequent) := unify limit (fold_left with_name (context_metas g) g).

Definition is_bounded (g : sequent) (f : fact) :=
  closed g &&& every (within (depth f)) (subjects f).

Definition is_compound (t : term) := match t with Fun _ _ => true | _ => false end.

(** A variable is one of the fact's own, or else one that is free in a metavariable. *)
Definition variable_ways (g : sequent) (f : fact) :=
  if is_compound (subject f) then [] else
  map (fun x => Sequent (closed g) (depth f) [Var x] []) (seq 0 (depth f)) ++
  if is_bounded g f then []
  else [Sequent false (depth f) (terms variable_clause) (facts variable_clause)].

Definition ways (g : sequent) (f : fact) : option (list sequent) :=
  match judged f with
  | IsVariable => Some (variable_ways g f)
  | j => option_map (map (fun h => close_if (is_bounded g f) (lifted (depth f) h)))
           (inversions L rules j)
  end.

(** The cases of g by its fact number i. *)
Definition split (i : nat) (g : sequent) : list sequent :=
  match nth_error (facts g) i with
  | Some f =>
      match ways g f with
      | Some hs => flat_map (fun h => solve (glue false (without i g) (subjects f) h)) hs
      | None => [g]
      end
  | None => [g]
  end.

(** g asks a closed or compound term to be a variable. *)
Definition is_absurd (g : sequent) :=
  some (fun f => among judgement_eq [IsVariable] (judged f) &&&
                 if variable_ways g f then true else false) (facts g).

Hypothesis OK : language_ok L = true.
Hypothesis GOOD : forall r, In r rules -> good_rule L r.
Notation holds := (holds L rules).
Notation has_instance := (has_instance L rules).
Notation divides := (divides L rules).

Lemma views_hold inclusions v f k : holds v f ->
  (forall c d t, judged f = Member c -> In (c, d) inclusions ->
     map (instance v (depth f)) (subjects f) = [t] -> member L (Class c) t ->
       member L (Class d) t) ->
  In k (views inclusions f) -> holds v k.
Proof.
  intros H Included [<- | I]; auto. destruct f as [[] d ts]; try easy; unfold Sequents.holds in *.
  - apply in_map_iff in I as ([a b] & <- & [I E]%filter_In). simpl in *. unpack. subst.
    inversion H. constructor. eauto.
  - destruct ts as [|? [|c [|? []]]]; try easy. destruct I as [<- | []]. simpl in *.
    inversion H. now constructor.
Qed.

Definition included (inclusions : list (nat * nat)) :=
  forall c d t, In (c, d) inclusions -> member L (Class c) t -> member L (Class d) t.

Lemma knowledge_holds inclusions v g ts : included inclusions -> satisfies L rules v g ts ->
  forall f, In f (knowledge inclusions g) -> holds v f.
Proof. intros I [H _] k (f & ? & ?)%in_flat_map. eapply views_hold; eauto. Qed.

Lemma with_name_instance g context ts : has_instance g ts -> has_instance (with_name g context) ts.
Proof.
  intros H. unfold with_name. destruct name_context as [h w].
  destruct ((scope h =? _) &&& _ : bool) eqn:E; auto.
  destruct H as (v & V & S). unpack. assert (K := knowledge_holds [] v g ts ltac:(easy) S).
  eapply instance_by_sound in H; eauto using follows_sound.
  rewrite Nat.add_0_r, E in H. destruct S as [_ ->]. eexists. exact H.
Qed.

Lemma solve_divides g : divides g (solve g).
Proof.
  intros ts H. apply unify_divides; auto. generalize (context_metas g). intro l. revert g H.
  induction l; simpl; auto using with_name_instance.
Qed.

Lemma bounded_scoped g f v t : valid L (closed g) v -> is_bounded g f = true ->
  In t (map (instance v (depth f)) (subjects f)) -> scoped (depth f) t.
Proof.
  unfold is_bounded. intros [_ V] B (p & <- & I)%in_map_iff. unpack.
  apply scoped_instance; auto. apply within_scoped. auto.
Qed.

Lemma variable_ways_complete g f v : valid L (closed g) v -> holds v f -> judged f = IsVariable ->
  exists h, In h (variable_ways g f) /\ scope h = depth f /\
            has_instance h (map (instance v (depth f)) (subjects f)).
Proof.
  unfold Sequents.holds, variable_ways. intros V H J. rewrite J in H.
  pose proof (fun t => bounded_scoped g f v t V) as B. inversion H as [| | x Same E | | | | | |].
  replace (is_compound (subject f)) with false
    by (unfold subject; now destruct (subjects f) as [|[] ?]).
  rewrite <- E in B. destruct (low_or_high (depth f) x) as [X | [y ->]].
  - exists (Sequent (closed g) (depth f) [Var x] []). repeat split; [|now exists v].
    apply in_or_app. left. apply in_map_iff. exists x. rewrite in_seq. split; auto. lia.
  - destruct is_bounded.
    + specialize (B _ eq_refl (or_introl eq_refl) _ (Nat.eqb_refl _)). lia.
    + eexists. split; [apply in_elt|]. split; auto. exists (fun _ _ => Var y).
      split; [apply valid_open; constructor|]. split.
      * intros ? [<- | []]. unfold Sequents.holds. cbn [map subjects depth judged].
        rewrite instance_itself. constructor.
      * simpl. f_equal. symmetry. apply (given_high []).
Qed.

Lemma ways_complete g f v hs : valid L (closed g) v -> holds v f -> ways g f = Some hs ->
  exists h, In h hs /\ scope h = depth f /\
    has_instance h (map (instance v (depth f)) (subjects f)).
Proof.
  intros V H E. unfold ways in E. destruct (judgement_eq (judged f) IsVariable) as [J | J].
  - rewrite J in E. injection E as <-. now apply variable_ways_complete.
  - destruct (inversions L rules (judged f)) as [gs|] eqn:I; [|destruct (judged f); easy].
    assert (hs = map (fun h => close_if (is_bounded g f) (lifted (depth f) h)) gs) as ->
      by (destruct (judged f); try easy; rewrite I in E; now injection E).
    eapply inversions_complete in H as (h & ? & [C S] & H); eauto. eexists.
    split; [apply in_map_iff; eauto|]. split; [destruct is_bounded; simpl; now rewrite S|].
    apply close_if_instance; auto using lifted_instance. intro B. split.
    + simpl. rewrite S. eauto using bounded_scoped.
    + apply both in B as [B _]. rewrite B in V. eauto.
Qed.

Theorem split_divides i g : divides g (split i g).
Proof.
  unfold split. destruct nth_error as [f|] eqn:F; [|apply divides_itself].
  destruct ways as [hs|] eqn:W; [|apply divides_itself]. intros ts (v & V & S).
  apply nth_error_In, S in F. eapply ways_complete in W as (h & I & D & H); eauto.
  rewrite <- D, <- (app_nil_r (map _ _)) in H.
  eapply (glue_instance L rules false (without i g)) in H; eauto using satisfies_without; try easy.
  rewrite app_nil_r in H. apply solve_divides in H as (k & ? & ?).
  exists k. rewrite in_flat_map. eauto.
Qed.

Lemma absurd_empty g ts : is_absurd g = true -> ~ has_instance g ts.
Proof.
  unfold is_absurd. intros A (v & V & [H _]). unpack. apply among_spec in A as [A | []].
  destruct (variable_ways_complete g x v) as (h & I & _); auto. now destruct variable_ways.
Qed.
End Splitting.
