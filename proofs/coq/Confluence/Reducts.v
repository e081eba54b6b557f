(** Two terms have no common reduct if they lie in disjoint finite sets that no step leaves. *)
From Critpair.Confluence Require Import Rewriting Matching.

Section Reducts.
Variable R : system.

Definition member (t : tm) (set : list tm) := any (equal t) set.

Lemma member_true t set : member t set = true <-> In t set.
Proof.
  unfold member. rewrite any_true. split.
  - now intros (u & ? & ->%equal_true).
  - eauto using equal_refl.
Qed.

(** A variable only on the right would give infinitely many steps. *)
Definition root_stays (inside : tm -> bool) (t : tm) := all (fun rule =>
  match matching (fst rule) t [] with
  | Some b => all (fun x => if bound b x then true else false) (vars (snd rule)) &&&
              inside (apply (image b) (snd rule))
  | None => true
  end) R.

Lemma root_stays_sound inside l r s :
  In (l, r) R -> root_stays inside (apply s l) = true -> inside (apply s r) = true.
Proof.
  unfold root_stays. rewrite all_true. intros rule H. apply H in rule. cbn [fst snd] in rule.
  assert (found : extends s (matching l (apply s l) [])) by now apply matching_extends.
  destruct (matching l (apply s l) []) as [b|]; [|easy].
  apply both in rule as [whole <-]. rewrite all_true in whole. f_equal. apply apply_ext.
  intros x known%whole. unfold image. destruct (bound b x) eqn:value; [auto | easy].
Qed.

(** [test] gets each element, with a way to put another in its place. *)
Definition each_place (test : (tm -> list tm) -> tm -> bool) := fix each before after :=
  match after with
  | [] => true
  | t :: rest => test (fun u => before ++ u :: rest) t &&& each (before ++ [t]) rest
  end.

Lemma each_place_sound test a t b : forall before, each_place test before (a ++ t :: b) = true ->
  test (fun u => (before ++ a) ++ u :: b) t = true.
Proof.
  induction a as [|x a IH]; simpl; intros before [? later]%both.
  - now rewrite app_nil_r.
  - apply IH in later. now rewrite <- app_assoc in later.
Qed.

Fixpoint stays (inside : tm -> bool) (t : tm) {struct t} : bool :=
  root_stays inside t &&&
  match t with
  | V _ => true
  | F f ts => each_place (fun put t => stays (fun u => inside (F f (put u))) t) [] ts
  end.

Lemma stays_sound t u : step R t u -> forall inside, stays inside t = true -> inside u = true.
Proof.
  induction 1 as [l r s rule|f a b t u _ IH]; intros inside H.
  - apply (root_stays_sound _ l); auto. destruct (apply s l); now apply both in H.
  - apply both in H as [_ H]. apply each_place_sound in H. now apply IH in H.
Qed.

Definition closed (set : list tm) := all (stays (fun u => member u set)) set.

Lemma closed_sound set t w : closed set = true -> star (step R) t w -> In t set -> In w set.
Proof.
  unfold closed. rewrite all_true. intros H. apply (star_keeps (step R) (fun t => In t set)).
  intros s u one inside%H. now apply member_true, (stays_sound _ _ one _ inside).
Qed.

Definition separating (first second : list tm) t u :=
  member t first &&& member u second &&& all (fun w => negb (member w second)) first.

Theorem reducts_apart first second t u : closed first &&& closed second = true ->
  separating first second t u = true -> ~ joinable (step R) t u.
Proof.
  intros []%both [[?%member_true ?%member_true]%both apart]%both (w & from_t & from_u).
  apply (closed_sound first) in from_t; auto. apply (closed_sound second) in from_u; auto.
  rewrite all_true in apart. apply apart in from_t. apply member_true in from_u.
  now rewrite from_u in from_t.
Qed.
End Reducts.
