(** The lexicographic extension of a relation to lists of one length. *)
From Critpair.Confluence Require Import Rewriting Newman.

Section Lexicographic.
Context {A : Type}.

Inductive lex (R : relation A) : relation (list A) :=
| lex_here s t ss ts : R s t -> length ss = length ts -> lex R (s :: ss) (t :: ts)
| lex_later s ss ts : lex R ss ts -> lex R (s :: ss) (s :: ts).

Lemma lex_length R ss ts : lex R ss ts -> length ss = length ts.
Proof. induction 1; simpl; auto. Qed.

Lemma lex_middle (R : relation A) a b s t : R s t -> lex R (a ++ s :: b) (a ++ t :: b).
Proof. induction a; simpl; auto using lex. Qed.

Lemma lex_terminating R : terminating R -> terminating (lex R).
Proof.
  intros terminates ss. remember (length ss) as n eqn:size. revert ss size.
  induction n as [|n shorter]; intros [|s ss] size; try discriminate size.
  { constructor. inversion 1. }
  injection size as size. revert ss size. induction (terminates s) as [s _ smaller]. intros ss size.
  induction (shorter ss size) as [ss _ later]. constructor. intros ts H.
  inversion H; subst; [apply smaller | apply later]; eauto using lex_length.
Qed.

Definition comparable {B} (R : relation B) s t := {R s t} + {s = t} + {R t s}.

Lemma lex_total R ss : forall ts, length ss = length ts ->
  (forall s t, In s ss -> In t ts -> comparable R s t) -> comparable (lex R) ss ts.
Proof.
  unfold comparable. induction ss as [|s ss IH]; intros [|t ts] [=] total; simpl in *; auto.
  destruct (total s t) as [[|<-]|]; auto using lex. destruct (IH ts) as [[|<-]|]; auto using lex.
Qed.

(** The steps of R from the elements at which they end. *)
Definition if_founded (R : relation A) s t := Acc (fun t s => R s t) s /\ R s t.

Lemma founded_terminating R : terminating (if_founded R).
Proof.
  intros s. constructor. intros t [H down].
  pose proof (Acc_inv H down) as lower. clear s H down.
  induction lower as [t _ IH]. constructor. intros u []. auto.
Qed.

Lemma lex_founded R ss ts :
  lex R ss ts -> (forall s, In s ss -> Acc (fun t s => R s t) s) -> lex (if_founded R) ss ts.
Proof. unfold if_founded. induction 1; simpl; auto 6 using lex. Qed.
End Lexicographic.
