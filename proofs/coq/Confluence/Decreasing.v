(** Decreasing diagrams (van Oostrom, 1994 and 2008), with numbers as labels and conversions for the
    lower steps. The steps with the label 0 need only be confluent (Shintani and Hirokawa, 2024). *)
From Coq Require Import Lia PeanoNat.
From Critpair.Confluence Require Import Rewriting StrongConfluence Redundant.

Section Decreasing.
Context {A : Type} (arrow : nat -> relation A).
Hypothesis raises : forall k m s t, k <= m -> arrow k s t -> arrow m s t.

(** Steps with labels below k, in either direction. *)
Inductive converts (k : nat) : relation A :=
| converts_refl s : converts k s s
| converts_step j s t : j < k -> arrow j s t -> converts k s t
| converts_back s t : converts k s t -> converts k t s
| converts_trans s t u : converts k s t -> converts k t u -> converts k s u.

Lemma converts_more k m s t : converts k s t -> k <= m -> converts m s t.
Proof. induction 1; eauto using converts, Nat.lt_le_trans. Qed.

Lemma converts_joinable k s t : confluent (arrow k) -> converts (S k) s t -> joinable (arrow k) s t.
Proof.
  intros H. induction 1 as [s|j s t|s t _ (w & ? & ?)|]; [exists s | exists t | exists w |];
    eauto using joins_chain. split; auto. apply star_one, (raises j); auto. lia.
Qed.

Lemma converts_zero s t : converts 0 s t -> s = t.
Proof. induction 1; congruence || lia. Qed.

(** A step with the label m, between conversions below k and below n. *)
Definition side k m n s u := exists a b, converts k s a /\ arrow m a b /\ converts n b u.

(** How a peak with the labels k and m closes. *)
Definition decreasing k m t u := exists w, side k m (max k m) t w /\ side m k (max k m) u w.

Lemma decreasing_mirrored k m t u : decreasing k m t u -> decreasing m k u t.
Proof. intros (w & ? & ?). exists w. now rewrite Nat.max_comm. Qed.

Lemma side_of_step k m n s t : arrow m s t -> side k m n s t.
Proof. exists s, t. auto using converts_refl. Qed.

Lemma side_after k m n s t u : converts k s t -> side k m n t u -> side k m n s u.
Proof. intros ? (a & b & ? & ?). exists a, b. eauto using converts_trans. Qed.

Lemma side_before k m n s t u : side k m n s t -> converts n t u -> side k m n s u.
Proof. intros (a & b & ? & ? & ?) ?. exists a, b. eauto using converts_trans. Qed.

(** Peaks close even if a conversion below i lies between their steps. *)
Definition closes_over i := forall k m s s' t u, i <= k -> i <= m -> 0 < k + m ->
  arrow k s t -> converts i s s' -> arrow m s' u -> decreasing k m t u.

Lemma side_moves i n s t u : closes_over i -> i < n -> star (arrow i) s t ->
  side i n n s u -> side i n n t u.
Proof.
  intros closes lower. apply (star_keeps _ (fun s => side i n n s u)). clear s t.
  intros s t one (a & b & before & other & after).
  destruct (closes i n s a t b) as (w & left & c & d & ? & ? & ?); auto; try lia.
  rewrite Nat.max_r in * by lia. apply (side_before _ _ _ _ _ _ left).
  apply converts_trans with b; auto. apply converts_back. eauto using converts_trans, converts_step.
Qed.

Lemma closes_higher i : closes_over i -> confluent (arrow i) -> closes_over (S i).
Proof.
  intros closes H k m s s' t u ? ? ? first (w & left & right)%converts_joinable second; auto.
  destruct (side_moves i k s w t) as (a & t' & ? & ? & ?); auto using side_of_step.
  destruct (side_moves i m s' w u) as (b & u' & ? & ? & ?); auto using side_of_step.
  destruct (closes k m a b t' u') as (v & ? & ?); try lia;
    eauto using converts_trans, converts_back.
  exists v. split; eapply side_after; eauto using converts_back.
Qed.

Lemma side_is_reached n j : j <= n -> (forall i, i < j -> closes_over i /\ confluent (arrow i)) ->
  forall s u, side j n n s u -> exists x, star (arrow n) s x /\ converts n x u.
Proof.
  induction j as [|j IH]; intros small lower s u (a & b & before & one & ?).
  - apply converts_zero in before as <-. eauto.
  - destruct (lower j) as [closes H']; auto.
    apply converts_joinable in before as (w & run & ?); auto.
    destruct (IH ltac:(lia) ltac:(auto) w u) as (x & ? & ?).
    { apply side_moves with a; eauto using side_before, side_of_step. }
    exists x. split; auto. apply star_trans with w; auto. revert run. apply star_incl.
    intros. apply star_one, (raises j); auto. lia.
Qed.

Lemma confluent_higher n : (forall i, i < S n -> closes_over i /\ confluent (arrow i)) ->
  closes_over (S n) -> confluent (arrow (S n)).
Proof.
  intros lower closes. set (k := S n) in *. set (modulo := side k k k).
  assert (H : confluent modulo).
  { apply strong_confluence. intros s t u (a & t' & ? & ? & ?) (b & u' & ? & ? & ?).
    destruct (closes k k a b t' u') as (w & ? & ?); try lia;
      eauto using converts_trans, converts_back.
    rewrite Nat.max_id in *. exists w.
    split; [apply star_one | right]; eapply side_after; eauto using converts_back. }
  assert (reached : forall s w, star modulo s w ->
    forall x, converts k x s -> exists y, star (arrow k) x y /\ converts k y w).
  { induction 1 as [s w|s|s t w _ first _ second]; intros x near; eauto.
    - apply (side_is_reached k k); eauto using side_after.
    - destruct (first _ near) as (y & ? & (z & ? & ?)%second). eauto using star_trans. }
  intros s t u left right. destruct (H s t u) as (w & from_t & from_u);
    try (apply (star_incl (arrow k)); [intros; now apply star_one, side_of_step | easy]).
  destruct (reached _ _ from_t t) as (x & ? & ?), (reached _ _ from_u u) as (y & ? & ?);
    auto using converts_refl.
  destruct (converts_joinable n x y) as (v & ? & ?);
    [apply lower; lia | eauto using converts_trans, converts_back |].
  exists v. split; (eapply star_trans; [eassumption|]); apply (star_incl (arrow n)); auto;
    intros; apply star_one, (raises n); unfold k; auto.
Qed.

Theorem decreasing_diagrams : confluent (arrow 0) ->
  (forall k m s t u, 0 < k + m -> arrow k s t -> arrow m s u -> decreasing k m t u) ->
  forall n, confluent (arrow n).
Proof.
  intros lowest local n. enough (closes_over n /\ confluent (arrow n)) by easy.
  induction (Nat.lt_wf_0 n) as [[|n] _ IH].
  - split; auto. intros k m s s' t u _ _ ? ? <-%converts_zero. eauto.
  - assert (closes_over (S n)) by (apply closes_higher; apply IH; auto).
    auto using confluent_higher.
Qed.
End Decreasing.
