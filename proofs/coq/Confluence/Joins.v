(** A property of the listed pairs holds of every instance of every critical pair, if it is
    reflexive, symmetric and closed under substitutions, and the list [covers] the system. *)
From Critpair.Confluence Require Import Evidence Rewriting Matching CriticalPairs Transfer Runs.

Section Joins.
Variables (R : system) (pairs : list critical_pair).

Definition sides (c : critical_pair) := (target (inner c), target (outer c)).

(** At the root, two rules give two pairs that mirror each other. One of them is listed. *)
Definition covers_up_to (alike : tm -> tm -> bool) :=
  let listed := map sides pairs in
  all (fun '(t, u) => alike t u |||
         any (fun '(p, q) => matches_both p q t u ||| matches_both p q u t) listed)
      (critical_pairs R).

Definition covers := covers_up_to equal.

Theorem covers_sound alike (P : relation tm) : covers_up_to alike = true ->
  (forall t u, alike t u = true -> P t u) -> (forall t u, P t u -> P u t) ->
  (forall s t u, P t u -> P (apply s t) (apply s u)) ->
  (forall c, In c pairs -> P (target (inner c)) (target (outer c))) ->
  forall t u, critical R t u -> P t u.
Proof.
  unfold covers_up_to. rewrite all_true.
  intros H reflexive symmetric stable listed t u (p & q & s & member%H & -> & ->). apply stable.
  apply either in member as [| (e & (c & <- & ?)%in_map_iff & found)%any_true]; auto.
  apply either in found as [(s' & -> & ->)%matches_both_sound | (s' & -> & ->)%matches_both_sound];
    auto.
Qed.

(** No theorem needs the two steps from a peak, but nothing that a reader sees goes unchecked. *)
Definition steps_hold := all (fun c =>
  is_step R (erase (peak c)) (inner c) &&& is_step R (erase (peak c)) (outer c) &&&
  all (fun v => follows R (target (inner c)) (from_inner v) &&&
                follows R (target (outer c)) (from_outer v)) (valleys c)) pairs.

Definition valleys_meet := all (fun c =>
  all (fun v => equal (ending (target (inner c)) (from_inner v))
                      (ending (target (outer c)) (from_outer v))) (valleys c)) pairs.

Lemma valley_sound c v :
  steps_hold = true -> valleys_meet = true -> In c pairs -> In v (valleys c) ->
  let t := target (inner c) in let u := target (outer c) in
  exists w, star (step R) t w /\ star (step R) u w /\
    (is_short (from_inner v) = true -> at_most_one (step R) t w) /\
    (is_short (from_outer v) = true -> at_most_one (step R) u w).
Proof.
  intros hold meet pair valley t u.
  unfold steps_hold, valleys_meet in *. rewrite all_true in hold, meet.
  specialize (hold c pair). specialize (meet c pair). apply both in hold as [_ hold].
  rewrite all_true in hold, meet. apply hold in valley as runs. apply both in runs as [? ?].
  apply meet, equal_true in valley. exists (ending t (from_inner v)).
  repeat split; [| unfold t; rewrite valley | | unfold t; rewrite valley];
    auto using follows_sound, follows_short.
Qed.
End Joins.
