(** Rewriting is closed under contexts and substitutions. *)
From Coq Require Export Relations.
From Critpair.Confluence Require Export Terms.

Section Abstract.
Context {A : Type} (R : relation A).

Definition star := clos_refl_trans A R.
Definition at_most_one s t := s = t \/ R s t.
Definition joinable s t := exists w, star s w /\ star t w.
Definition confluent := forall s t u, star s t -> star s u -> joinable t u.

Lemma star_refl s : star s s.
Proof. apply rt_refl. Qed.

Lemma star_one s t : R s t -> star s t.
Proof. apply rt_step. Qed.

Lemma star_trans s t u : star s t -> star t u -> star s u.
Proof. apply rt_trans. Qed.

Lemma star_at_most_one s t : at_most_one s t -> star s t.
Proof. intros [->|?]; auto using star_refl, star_one. Qed.

Lemma star_keeps (P : A -> Prop) : (forall s t, R s t -> P s -> P t) ->
  forall s t, star s t -> P s -> P t.
Proof. induction 2; eauto. Qed.
End Abstract.

#[export] Hint Resolve star_refl star_one star_at_most_one : core.

Lemma star_map {A B} (R : relation A) (Q : relation B) (f : A -> B) :
  (forall s t, R s t -> star Q (f s) (f t)) -> forall s t, star R s t -> star Q (f s) (f t).
Proof. induction 2; eauto using star_trans. Qed.

Lemma star_incl {A} (R Q : relation A) :
  (forall s t, R s t -> star Q s t) -> forall s t, star R s t -> star Q s t.
Proof. exact (star_map R Q (fun t => t)). Qed.

Definition in_contexts (Q : relation tm) :=
  forall f a b t u, Q t u -> Q (F f (a ++ t :: b)) (F f (a ++ u :: b)).

(** A preorder that is closed under contexts relates terms whose arguments it relates. *)
Lemma argumentwise (Q : relation tm) f ts us : reflexive tm Q -> transitive tm Q -> in_contexts Q ->
  Forall2 Q ts us -> Q (F f ts) (F f us).
Proof.
  intros same chain inside H. change (Q (F f ([] ++ ts)) (F f ([] ++ us))). generalize (@nil tm).
  induction H as [|t u ts us head _ IH]; intros a; [apply same|].
  apply chain with (F f (a ++ u :: ts)); auto.
  specialize (IH (a ++ [u])). now rewrite <- !app_assoc in IH.
Qed.

Lemma star_in_contexts Q : in_contexts Q -> in_contexts (star Q).
Proof. intros H f a b. apply (star_map Q Q (fun t => F f (a ++ t :: b))). auto. Qed.

Lemma star_argumentwise Q f ts us :
  in_contexts Q -> Forall2 (star Q) ts us -> star Q (F f ts) (F f us).
Proof.
  intros H%star_in_contexts.
  apply argumentwise; [exact (star_refl Q) | exact (star_trans Q) | auto].
Qed.

Definition system := list (tm * tm).

Section Steps.
Variable R : system.

Inductive step : relation tm :=
| at_root l r s : In (l, r) R -> step (apply s l) (apply s r)
| below f a b t u : step t u -> step (F f (a ++ t :: b)) (F f (a ++ u :: b)).

(** What the checks on a peak carry over to: its instances, and the peak in a context. *)
Definition monotone (f : tm -> tm) := forall t u, step t u -> step (f t) (f u).

Lemma monotone_context f a b : monotone (fun t => F f (a ++ t :: b)).
Proof. exact (below f a b). Qed.

Lemma monotone_instance s : monotone (apply s).
Proof.
  induction 1 as [l r s'|]; simpl.
  - rewrite !(apply_twice s s' (fun x => apply s (s' x))) by reflexivity. now constructor.
  - rewrite !map_app. now apply below.
Qed.

Lemma monotone_star f t u : monotone f -> star step t u -> star step (f t) (f u).
Proof. intros H. apply star_map. auto. Qed.

Lemma star_arguments f ts us : Forall2 (star step) ts us -> star step (F f ts) (F f us).
Proof. apply star_argumentwise. exact below. Qed.

Lemma star_update s x w t : step (s x) w -> star step (apply s t) (apply (update s x w) t).
Proof.
  intros H. induction t as [y|f ts IH]; simpl.
  - unfold update. destruct (N.eqb_spec y x); subst; auto.
  - apply star_arguments. induction IH; simpl; auto.
Qed.

Lemma step_cases t u : step t u ->
  (exists l r s, In (l, r) R /\ t = apply s l /\ u = apply s r) \/
  (exists f a b t' u', step t' u' /\ t = F f (a ++ t' :: b) /\ u = F f (a ++ u' :: b)).
Proof. destruct 1; [left | right]; eauto 9. Qed.
End Steps.

Lemma step_incl R S : incl R S -> forall t u, step R t u -> step S t u.
Proof. induction 2; constructor; auto. Qed.

Definition has_rule (R : system) (rule : tm * tm) :=
  any (fun other => equal (fst other) (fst rule) &&& equal (snd other) (snd rule)) R.

Lemma has_rule_true R rule : has_rule R rule = true <-> In rule R.
Proof.
  unfold has_rule. rewrite any_true. destruct rule as [l r]. split.
  - intros ([] & ? & [?%equal_true ?%equal_true]%both). simpl in *. congruence.
  - exists (l, r). simpl. now rewrite !equal_refl.
Qed.

(** No left side is a variable, and no right side has a variable of its own. *)
Definition proper (R : system) := all (fun rule =>
  match fst rule with V _ => false | l => within_vars (snd rule) (vars l) end) R.

Lemma proper_sound R l r :
  proper R = true -> In (l, r) R -> incl (vars r) (vars l) /\ exists f ls, l = F f ls.
Proof.
  intros H rule%(all_in _ _ _ H). destruct l; [easy|]. eauto using within_vars_sound.
Qed.
