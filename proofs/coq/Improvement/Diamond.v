(** Random descent (Newman, Annals of Mathematics 43(2), 1942). If no value takes a step, and two
    reducts of a term meet in one step each, then every run to a value has one length. *)
From Critpair Require Export Improvement.Values Improvement.Frames.

(** The two patterns have their holes at one position. *)
Fixpoint same_hole (d : nat) (p q : term) : bool :=
  lacks_hole p &&& lacks_hole q |||
  match p, q with
  | Bind p, Bind q => same_hole (S d) p q
  | Fun _ ps, Fun _ qs => pairwise (same_hole d) ps qs
  | _, _ => is_hole d p &&& same p q
  end.

Lemma same_hole_sound s s' v w p : forall d q, same_hole d p q = true ->
  instance (put s v) d p = instance (put s' w) d q ->
  (forall t, instance (put t v) d p = instance (put t w) d q) /\ (lacks_hole p = false -> s = s').
Proof.
  induction p as [| p IH | f ps IH | m ps _] using term_induction;
    intros d q [[P Q]%both | H]%either E.
  1, 3, 5, 7: split; [intro t | congruence];
    now rewrite (lacks_hole_instance _ t s v), (lacks_hole_instance q t s' w).
  - easy.
  - destruct q; try easy. injection E as E. destruct (IH _ _ H E). split; auto.
    intro. simpl. f_equal. auto.
  - destruct q as [| | g qs |]; try easy. injection E as <- E.
    enough (M : (forall t, map (instance (put t v) d) ps = map (instance (put t w) d) qs) /\
                (lacks_hole (Fun f ps) = false -> s = s'))
      by (split; [intro; simpl; f_equal|]; apply M).
    revert qs H E. induction ps as [|p ps Rest]; intros [|q qs]; try easy.
    intros [H H']%both [= E E']. destruct (IH p (or_introl eq_refl) _ _ H E) as [A B].
    destruct (Rest (fun t I => IH t (or_intror I)) _ H' E') as [A' B']. split.
    + intro. simpl. now rewrite A, A'.
    + intros N.
      change (forallb (fun x => negb (fst x =? 0)%N) (metas p ++ metas (Fun f ps)) = false) in N.
      rewrite forallb_app in N. apply andb_false_iff in N as [|]; auto.
  - apply both in H as [(qs & P & _ & Hole)%is_hole_instance <-%same_eq]. rewrite !Hole in E. split.
    + intro. now rewrite !Hole.
    + intros _. apply (f_equal (subst (inverse stray qs d))) in E.
      now rewrite !inverse_cancels in E.
Qed.

Section Diamond.
Variable X : setting.
Variable open : bool.
Notation L := (lang X).
Notation rules := (refinements X).
Notation fit := (fits L (member L)).
Notation has_instance := (has_instance L rules).
Notation evaluation_frames := (nth 0 (frames L) []).

(** A clause of evaluation, with its frame if it is one. *)
Definition ways_to_step : list (sequent * option production) :=
  map (fun r => (rule_clause r, None)) (evaluation L) ++
  map (fun p => (frame_clause p, Some p)) evaluation_frames.

Definition has_one_result (g : sequent) :=
  match terms g with [_; s; t] => same s t | _ => false end.

Definition meet (a b : sequent * option production) :=
  match snd a, snd b with
  | Some p, Some q => same_hole 0 (pattern p) (pattern q)
  | _, _ => false
  end ||| every (fun g => has_one_result g ||| shown X Diamond g) (common X open (fst a) (fst b)).

Definition has_diamond :=
  every (fun p => open ||| (hole_depth p =? 0)) evaluation_frames &&&
  every (fun a => meet a a) ways_to_step &&&
  every (fun '(a, b) => meet a b) (ordered_pairs ways_to_step).

Definition stepping_value :=
  let value := itself 0%N 0 in
  Sequent true 0 [value] [Fact (Member (values L)) 0 [value]; Fact Steps 0 [value; itself 1%N 0]].

Hypothesis SOUND : sound X.
Let OK : language_ok L = true := SOUND.
Hypothesis PLAIN : every is_plain (concat (frames L)) = true.

Definition steps_by (a : sequent * option production) (s t : term) :=
  scope (fst a) = 0 /\ has_instance (fst a) [s; t] /\ step L s t /\
  forall p, snd a = Some p -> In p evaluation_frames /\ exists v s' t',
    fit v (parts p) /\ step L s' t' /\
    s = instance (put s' v) 0 (pattern p) /\ t = instance (put t' v) 0 (pattern p).

Lemma some_way s t : step L s t -> exists a, In a ways_to_step /\ steps_by a s t.
Proof.
  intro S. inversion S as [r ? ? I C | p v s' t' I F S']; subst; eexists; split.
  - apply in_or_app. left. apply in_map_iff. eauto.
  - split; [easy|]. split; [|easy]. apply rule_instance; auto using evaluation_good.
  - apply in_or_app. right. apply in_map_iff. eauto.
  - split; [easy|]. split; [eauto using frame_instance, frame_good|]. split; [easy|].
    intros ? [= <-]. eauto 8.
Qed.

Hypothesis DIAMOND : has_diamond = true.

Lemma meet_sound a b s t u :
  meet a b = true -> steps_by a s t -> steps_by b s u -> allowed open s ->
  (forall s', size s' < size s -> allowed open s' ->
     forall t' u', step L s' t' -> step L s' u' -> meet_evenly L t' u') ->
  meet_evenly L t u.
Proof.
  intros [H | H]%either (Za & Ha & St & Fa) (Zb & Hb & Su & Fb) A IH.
  - destruct (snd a) as [p|], (snd b) as [q|]; try easy.
    destruct (Fa p eq_refl) as (I & v & s' & t' & F & T & -> & ->).
    destruct (Fb q eq_refl) as (_ & w & s'' & u' & _ & U & E & ->).
    pose proof (frame_good L OK _ _ I) as G.
    pose proof (proj1 (every_spec _ _) PLAIN _ (in_nth_list _ _ _ I)) as Plain.
    destruct (same_hole_sound _ _ _ _ _ _ _ H E) as [<- Same].
    destruct (lacks_hole (pattern p)) eqn:N.
    { left. now apply lacks_hole_instance. }
    rewrite <- Same in U by auto. pose proof DIAMOND as [[Depth _]%both _]%both. unpack.
    destruct (IH s') with (t' := t') (u' := u') as [-> | (z & ? & ?)];
      eauto using hole_smaller, hole_allowed; [now left | right; eauto using in_frame].
  - destruct (common_complete X SOUND open (fst a) (fst b) s [t] [u]) as (g & I & G); auto.
    + congruence.
    + now apply (step_formed L OK s t).
    + intros ? [<- | [<- | [<- | []]]]; auto; intro;
        eapply (confined_scoped _ s); eauto using step_confined.
    + unpack. apply H, either in I as [I | I]; [|apply (shown_met X SOUND _ _ _ I G)].
      left. destruct G as (v & _ & _ & E). unfold has_one_result in I.
      destruct (terms g) as [|? [|? [|? []]]]; try easy. apply same_eq in I. simpl in E. congruence.
Qed.

Theorem diamond s : allowed open s -> forall t u, step L s t -> step L s u -> meet_evenly L t u.
Proof.
  induction s as [s IH] using by_size. intros A t u (a & I & T)%some_way (b & J & U)%some_way.
  pose proof DIAMOND as [[_ Own]%both Pairs]%both. rewrite every_spec in Own.
  rewrite every_spec in Pairs.
  destruct (ordered_pairs_complete a b _ I J) as [<- | [K%Pairs | K%Pairs]];
    [eapply (meet_sound a a); eauto | eapply (meet_sound a b); eauto |].
  destruct (meet_sound b a s u t) as [-> | (z & ? & ?)]; eauto; [now left | right; eauto].
Qed.

Hypothesis INERT : shown X Impossible stepping_value = true.

Lemma values_inert s t : scoped 0 s -> value L s -> ~ step L s t.
Proof.
  intros C V S. apply (shown_met X SOUND _ _ [s] INERT).
  exists (fun m _ => if (m =? 0)%N then s else t). split; [split|split].
  - intros m n. destruct N.eqb; now apply (step_formed L OK s t).
  - intros _ m n. apply (scoped_weaken 0); [|lia].
    destruct N.eqb; eauto using confined_scoped, step_confined.
  - intros f [<- | [<- | []]]; unfold holds; cbn [map subjects depth judged];
      rewrite !instance_itself; now constructor.
  - cbn [map stepping_value terms scope]. now rewrite instance_itself.
Qed.

Lemma one_step_nearer n : forall s t result, scoped 0 s -> steps L n s result -> value L result ->
  step L s t -> exists m, n = S m /\ steps L m t result.
Proof.
  induction n as [|n IH]; intros s t result C Run V T; inversion Run as [| ? ? u ? U Rest]; subst.
  - now apply values_inert in T.
  - exists n. split; auto.
    destruct (diamond s) with (t := t) (u := u) as [-> | (z & ? & Z)]; try easy.
    eapply IH in Z as (m & -> & ?); eauto using steps, confined_scoped, step_confined.
Qed.

Theorem random_descent k s t : steps L k s t -> forall n result, scoped 0 s -> steps L n s result ->
  value L result -> exists m, n = k + m /\ steps L m t result.
Proof.
  induction 1 as [| k s t u T _ IH]; intros n result C Run V; [now exists n|].
  destruct (one_step_nearer _ _ _ _ C Run V T) as (m & -> & (j & -> & ?)%IH);
    eauto using confined_scoped, step_confined. now exists j.
Qed.
End Diamond.
