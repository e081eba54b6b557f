(** [matches p t] decides whether t is an instance of p. *)
From Critpair.Confluence Require Import Terms.

Fixpoint matching (p t : tm) (b : bindings) : option bindings :=
  match p, t with
  | V x, _ =>
      match bound b x with
      | Some u => if equal u t then Some b else None
      | None => Some ((x, t) :: b)
      end
  | F f ps, F g ts => if N.eqb f g then fold2 matching ps ts b else None
  | _, _ => None
  end.

Definition extends (s : N -> tm) (b : option bindings) :=
  match b with Some b => forall x t, bound b x = Some t -> s x = t | None => False end.

Lemma matching_extends s p : forall t b,
  extends s (matching p t b) <-> extends s (Some b) /\ apply s p = t.
Proof.
  induction p as [x|f ps IH]; intros t b.
  - simpl. destruct (bound b x) as [u|] eqn:old.
    + destruct (equal u t) eqn:same; simpl.
      * apply equal_true in same as <-. split; [auto | tauto].
      * split; [easy|]. intros [H <-]. now rewrite (H _ _ old), equal_refl in same.
    + simpl. split.
      * intros H. split; [intros y u ? |]; apply H; [|now rewrite N.eqb_refl].
        destruct (N.eqb_spec y x); congruence.
      * intros [H <-] y u. destruct (N.eqb_spec y x); [congruence | auto].
  - destruct t as [y|g ts]; [now simpl|]. cbn [matching apply].
    destruct (N.eqb_spec f g) as [<-|]; [|split; [easy | intros []; congruence]].
    enough (extends s (fold2 matching ps ts b) <-> extends s (Some b) /\ map (apply s) ps = ts)
      as -> by (split; intros []; split; auto; congruence).
    revert ts b. induction IH as [|p ps head _ tail]; intros [|t ts] b; try (now simpl).
    specialize (head t b). cbn [fold2 map]. destruct (matching p t b).
    + rewrite tail, head. split; [intros [[] ?] | intros [? [= ? ?]]]; subst; auto.
    + split; [easy|]. intros [? [= ? ?]]. now apply head.
Qed.

Lemma matching_sound p t b : matching p t [] = Some b -> apply (image b) p = t.
Proof.
  intros found. apply (matching_extends (image b) p t []). rewrite found. unfold image.
  now intros x u ->.
Qed.

Definition matches (p t : tm) := if matching p t [] then true else false.

Theorem matches_true p t : matches p t = true <-> exists s, apply s p = t.
Proof.
  unfold matches. split.
  - destruct (matching p t []) as [b|] eqn:found; [eauto using matching_sound | easy].
  - intros [s H]. assert (found : extends s (matching p t [])) by now apply matching_extends.
    now destruct (matching p t []).
Qed.

(** One substitution for both terms. *)
Definition matches_both (p q t u : tm) := matches (F 0 [p; q]) (F 0 [t; u]).

Lemma matches_both_sound p q t u :
  matches_both p q t u = true -> exists s, t = apply s p /\ u = apply s q.
Proof. intros [s [= <- <-]]%matches_true. eauto. Qed.
