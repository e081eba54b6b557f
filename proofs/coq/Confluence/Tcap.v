(** Every reduct of a term is an instance of its tcap, so two terms whose tcaps do not unify have
    no common reduct (Zankl, Felgenhauer and Middeldorp, 2011).

    The fresh variables of a tcap are all distinct, so here they are anonymous holes. *)
From Critpair.Confluence Require Import Rewriting.

Inductive cap := Hole | Frozen (x : N) | Node (f : N) (arguments : list cap).

Fixpoint is_under (t : tm) (c : cap) : bool :=
  match t, c with
  | _, Hole => true
  | V x, Frozen y => N.eqb x y
  | F f ts, Node g cs => N.eqb f g &&& all2 is_under ts cs
  | _, _ => false
  end.

Fixpoint compatible (c d : cap) : bool :=
  match c, d with
  | Hole, _ | _, Hole => true
  | Frozen x, Frozen y => N.eqb x y
  | Node f cs, Node g ds => N.eqb f g &&& all2 compatible cs ds
  | _, _ => false
  end.

Lemma under_both t : forall c d,
  is_under t c = true -> is_under t d = true -> compatible c d = true.
Proof.
  induction t as [x|f ts IH]; intros [|y|g cs] [|z|h ds]; try easy; simpl.
  - now intros <-%N.eqb_eq.
  - intros [<-%N.eqb_eq left]%both [-> right]%both. revert cs ds left right.
    induction IH; intros [|c cs] [|d ds]; try easy. simpl. rewrite !both. intros [] []. auto.
Qed.

(** Unifies a pattern with a cap. [seen] has the caps that earlier variables have met. *)
Fixpoint meets (p : tm) (c : cap) (seen : list (N * cap)) : option (list (N * cap)) :=
  match p, c with
  | _, Hole => Some seen
  | V x, _ =>
      if all (fun e => negb (N.eqb (fst e) x) ||| compatible (snd e) c) seen
      then Some ((x, c) :: seen) else None
  | F f ps, Node g cs => if N.eqb f g then fold2 meets ps cs seen else None
  | _, _ => None
  end.

Definition explains (s : N -> tm) (seen : option (list (N * cap))) :=
  match seen with
  | Some seen => forall x c, In (x, c) seen -> is_under (s x) c = true
  | None => False
  end.

Lemma meets_complete s p : forall c seen,
  is_under (apply s p) c = true -> explains s (Some seen) -> explains s (meets p c seen).
Proof.
  induction p as [x|f ps IH]; intros c seen H old.
  - assert (new : explains s (Some ((x, c) :: seen))) by (intros y d [[= <- <-]|]; auto).
    simpl. rewrite (proj2 (all_true _ _)); [now destruct c|]. intros [y d] ?%old. simpl.
    destruct (N.eqb_spec y x); subst; simpl; eauto using under_both.
  - destruct c as [| |g cs]; try easy. simpl in H |- *. apply both in H as [-> H].
    revert cs seen H old. induction IH as [|p ps head _ tail]; intros [|c cs] seen; try easy.
    intros [first rest]%both old. specialize (head c seen first old). simpl.
    destruct (meets p c seen); auto.
Qed.

Section Tcap.
(** Variables are [rigid] if they count as constants, and else stand for any term. *)
Variables (R : system) (rigid : bool).

Definition unless_redex (c : cap) :=
  if any (fun rule => if meets (fst rule) c [] then true else false) R then Hole else c.

Fixpoint tcap (t : tm) : cap :=
  unless_redex match t with
  | V x => if rigid then Frozen x else Hole
  | F f ts => Node f (map tcap ts)
  end.

Lemma under_hole t : is_under t Hole = true.
Proof. now destruct t. Qed.

Lemma under_tcap s t : (rigid = true -> s = V) -> is_under (apply s t) (tcap t) = true.
Proof.
  intros H. induction t as [x|f ts IH]; cbn [tcap]; unfold unless_redex; destruct (any _ _);
    auto using under_hole; simpl.
  - destruct rigid; [rewrite H; simpl|]; auto using N.eqb_refl, under_hole.
  - rewrite N.eqb_refl. induction IH; simpl; rewrite ?both; auto.
Qed.

Lemma tcap_unfolded t : exists c, tcap t = unless_redex c /\
  forall f cs, c = Node f cs -> exists ts, cs = map tcap ts.
Proof.
  destruct t; eexists; (split; [reflexivity|]); [now destruct rigid | intros ? ? [= <- <-]; eauto].
Qed.

Lemma step_under_tcap u w : step R u w ->
  forall t, is_under u (tcap t) = true -> is_under w (tcap t) = true.
Proof.
  induction 1 as [l r s rule|f a b u w _ IH]; intros t;
    destruct (tcap_unfolded t) as (c & -> & caps); unfold unless_redex;
    destruct (any _ _) eqn:redex; auto using under_hole; intros H.
  - rewrite (proj2 (any_true _ _)) in redex; [discriminate|]. exists (l, r). split; auto. simpl.
    apply (meets_complete s l c []) in H; [now destruct (meets l c []) | easy].
  - destruct c as [| |g cs]; try easy. destruct (caps g cs eq_refl) as [ts ->].
    simpl in H |- *. apply both in H as [-> H]. clear redex caps. revert ts H.
    induction a; intros [|t' ts]; try easy; simpl; rewrite !both; intros []; auto.
Qed.

Theorem reducts_under_tcap s t w :
  (rigid = true -> s = V) -> star (step R) (apply s t) w -> is_under w (tcap t) = true.
Proof.
  intros ? H. apply (star_keeps (step R) (fun w => is_under w (tcap t) = true)) with (apply s t);
    eauto using step_under_tcap, under_tcap.
Qed.
End Tcap.

Definition caps_clash R t u := negb (compatible (tcap R true t) (tcap R true u)).

Theorem caps_apart R t u : caps_clash R t u = true -> ~ joinable (step R) t u.
Proof.
  unfold caps_clash. intros H (w & ? & ?).
  rewrite (under_both w) in H; [easy | |]; apply (reducts_under_tcap R true V);
    now rewrite ?apply_nothing.
Qed.
