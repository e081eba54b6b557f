(** For first-order rules over a signature, confluence in the sense of Definitions.v follows from
    confluence on all terms of Terms.v, and gives joins for those that are over the signature. *)
From Coq Require Import PeanoNat.
From Critpair Require Import Definitions.
From Critpair.Confluence Require Import Rewriting.

Lemma term_induction (P : term -> Prop) :
  (forall x, P (Var x)) -> (forall t, P t -> P (Bind t)) ->
  (forall f ts, Forall P ts -> P (Fun f ts)) -> (forall m ts, P (Meta m ts)) -> forall t, P t.
Proof.
  intros variable binder symbol meta. fix IH 1.
  intros [x|t|f ts|m ts]; [apply variable | apply binder, IH | apply symbol | apply meta].
  induction ts; constructor; [apply IH | assumption].
Qed.

(** The variables of a term, and the metavariables of a rule, both become variables. *)
Fixpoint erase (t : term) : tm :=
  match t with
  | Var x => V (N.of_nat x)
  | Bind t => erase t
  | Fun f ts => F f (map erase ts)
  | Meta m _ => V m
  end.

Definition erase_rule (rule : term * term) := (erase (fst rule), erase (snd rule)).

Section Transfer.
Variables (Sigma : signature) (rules : list (term * term)).

Definition declared f n := any (fun e => N.eqb (fst e) f &&& Nat.eqb (length (snd e)) n) Sigma.

(** A part that is not over the signature becomes a variable, so the steps inside it vanish. *)
Fixpoint embed (t : tm) : term :=
  match t with
  | V x => Var (N.to_nat x)
  | F f ts => if declared f (length ts) then Fun f (map embed ts) else Var 0
  end.

Fixpoint is_pattern (p : term) : bool :=
  match p with
  | Meta _ [] => true
  | Fun f ps => declared f (length ps) &&& all is_pattern ps
  | _ => false
  end.

Definition first_order :=
  all (fun e => all (Nat.eqb 0) (snd e)) Sigma &&&
  all (fun rule => is_pattern (fst rule) &&& is_pattern (snd rule)) rules.

Hypothesis checked : first_order = true.
Let R := map erase_rule rules.

Lemma sides_are_patterns l r : In (l, r) rules -> is_pattern l = true /\ is_pattern r = true.
Proof. apply both in checked as [_ H]. rewrite all_true in H. now intros ?%H%both. Qed.

Lemma formed_symbol f ts :
  formed Sigma 0 (Fun f ts) <-> declared f (length ts) = true /\ Forall (formed Sigma 0) ts.
Proof.
  assert (arguments : forall ks, In (f, ks) Sigma ->
    Forall2 (formed Sigma) ks ts <-> length ks = length ts /\ Forall (formed Sigma 0) ts).
  { apply both in checked as [H _]. rewrite all_true in H. intros ks zero%H. simpl in zero.
    clear H. revert ts. induction ks as [|[|k] ks IH]; intros [|t ts]; try easy.
    split; [inversion 1 as [|? ? ? ? ? rest] | intros [[=] parts]; inversion parts]; subst.
    - apply IH in rest as []; simpl; auto.
    - constructor; [|apply IH]; auto. }
  unfold declared. rewrite any_true. split.
  - inversion 1 as [| |? ks ? member parts]; subst. apply arguments in parts as [size ?]; auto.
    split; auto. exists (f, ks). simpl. now rewrite size, N.eqb_refl, Nat.eqb_refl.
  - intros [([g ks] & ? & [same%N.eqb_eq ?%Nat.eqb_eq]%both) ?]. simpl in *. subst g.
    apply formed_Fun with ks; [|apply arguments]; auto.
Qed.

Lemma embed_formed t : formed Sigma 0 (embed t).
Proof.
  induction t as [x|f ts IH]; simpl; [|destruct (declared _ _) eqn:?]; try apply formed_Var.
  apply formed_symbol. now rewrite map_keeps_length, Forall_map.
Qed.

Lemma embed_erase t : formed Sigma 0 t -> embed (erase t) = t.
Proof.
  induction t as [x|t _|f ts IH|] using term_induction; try (now inversion 1); simpl.
  - now rewrite Nat2N.id.
  - rewrite map_keeps_length. intros [-> parts]%formed_symbol. f_equal.
    induction IH; inversion parts; simpl; f_equal; auto.
Qed.

Lemma nothing_given t : subst (given [] 0) (embed t) = embed t.
Proof.
  induction t as [x|f ts IH]; simpl; [|destruct (declared _ _)]; simpl; auto.
  - unfold given. now destruct (N.to_nat x).
  - rewrite map_map. f_equal. now apply map_ext_Forall.
Qed.

Lemma embed_instance s v p : (forall m, v m 0 = embed (s m)) ->
  is_pattern p = true -> instance v 0 p = embed (apply s (erase p)).
Proof.
  intros H. induction p as [| |f ps IH|m [|]] using term_induction; try easy; simpl.
  - rewrite !map_keeps_length, both, all_true, !map_map. intros [-> parts]. f_equal.
    rewrite Forall_forall in IH. apply map_ext_in. auto.
  - now rewrite H, nothing_given.
Qed.

Lemma erase_instance v p : is_pattern p = true ->
  erase (instance v 0 p) = apply (fun m => erase (subst (given [] 0) (v m 0))) (erase p).
Proof.
  induction p as [| |f ps IH|m [|]] using term_induction; try easy; simpl.
  rewrite both, all_true, !map_map. intros [_ parts]. f_equal.
  rewrite Forall_forall in IH. apply map_ext_in. auto.
Qed.

Lemma rewrites_formed s t : rewrites Sigma rules s t -> formed Sigma 0 s -> formed Sigma 0 t.
Proof.
  induction 1 as [s t (l & r & v & [_ ?]%sides_are_patterns & over & _ & ->)| |f a b s t _ IH].
  - intros _. rewrite (embed_instance (fun m => erase (v m 0))); auto using embed_formed.
    intros m. now rewrite embed_erase.
  - inversion 1.
  - rewrite !formed_symbol, !Forall_app, !Forall_cons_iff, (one_replaced_length a b s t). tauto.
Qed.

Lemma erase_step s t : rewrites Sigma rules s t -> step R (erase s) (erase t).
Proof.
  induction 1 as [s t (l & r & v & rule & _ & -> & ->)| |]; simpl; auto.
  - destruct (sides_are_patterns _ _ rule). rewrite !erase_instance by assumption.
    apply at_root, (in_map erase_rule _ _ rule).
  - rewrite !map_app. now apply below.
Qed.

Lemma erase_steps s t : star (rewrites Sigma rules) s t -> star (step R) (erase s) (erase t).
Proof. apply star_map. auto using erase_step. Qed.

Lemma embed_at_root l' r' s :
  In (l', r') R -> rewrites Sigma rules (embed (apply s l')) (embed (apply s r')).
Proof.
  intros ([l r] & [= <- <-] & rule)%in_map_iff. destruct (sides_are_patterns _ _ rule).
  apply Definitions.at_root. exists l, r, (fun m _ => embed (s m)).
  repeat split; auto; [intros m n; apply embed_formed | |]; symmetry; now apply embed_instance.
Qed.

Lemma embed_steps s t : star (step R) s t -> star (rewrites Sigma rules) (embed s) (embed t).
Proof.
  apply star_map. clear s t. induction 1 as [|f a b t u _ IH]; simpl; auto using embed_at_root.
  rewrite (one_replaced_length a b t u), !map_app. destruct (declared _ _); auto.
  revert IH. apply (star_map _ _ (fun t => Fun f (map embed a ++ t :: map embed b))).
  intros. now apply star_one, in_argument.
Qed.

Theorem transfer_confluence : confluent (step R) -> Definitions.confluent Sigma rules.
Proof.
  intros H s t u formed_s to_t to_u.
  destruct (H _ _ _ (erase_steps _ _ to_t) (erase_steps _ _ to_u))
    as (w & from_t%embed_steps & from_u%embed_steps).
  rewrite embed_erase in from_t, from_u by (eapply star_keeps; eauto using rewrites_formed).
  eauto.
Qed.

Definition is_over_signature t := equal (erase (embed t)) t.

Theorem transfer_joins s t u : Definitions.confluent Sigma rules ->
  star (step R) s t -> star (step R) s u ->
  is_over_signature t = true -> is_over_signature u = true -> joinable (step R) t u.
Proof.
  intros H to_t%embed_steps to_u%embed_steps <-%equal_true <-%equal_true.
  destruct (H _ _ _ (embed_formed s) to_t to_u) as (w & ?%erase_steps & ?%erase_steps).
  now exists (erase w).
Qed.
End Transfer.
