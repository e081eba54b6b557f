(** A parse is a shape by any matching production, not only the first. *)
From Critpair Require Export Improvement.Splitting.

Definition class_of (ranges : list range) (m : N) : option nat :=
  match find (fun r => among meta_eq [(m, 0)] (fst r)) ranges with
  | Some (_, Class c) => Some c
  | _ => None
  end.

Lemma class_of_in ranges m c : class_of ranges m = Some c -> In (m, 0, Class c) ranges.
Proof.
  unfold class_of. destruct find as [[x []]|] eqn:E; try easy. intros [= ->].
  apply find_some in E as [I [E | []]%among_spec]. simpl in E. now subst.
Qed.

(** A part has one class. *)
Definition production_ok (p : production) :=
  every (fun r => match r with
                  | (m, 0, Class c) => some (Nat.eqb c) (listed (class_of (parts p) m))
                  | _ => true
                  end) (parts p).

Definition classes_ok (L : language) := every production_ok (concat (classes L)).

Lemma finite_choice (Q : N -> term -> Prop) (ms : list N) :
  (forall m, In m ms -> exists a, Q m a) ->
  exists part, forall m, In m ms -> Q m (part m).
Proof.
  induction ms as [|m ms IH]; intro H; [now exists (fun _ => blank)|].
  destruct IH as [part P], (H m) as [a A]; auto with datatypes.
  exists (fun m' => if N.eq_dec m m' then a else part m'). intros m' I.
  destruct N.eq_dec; [now subst | apply P; now destruct I].
Qed.

Section Parses.
Variable L : language.
Hypothesis OK : language_ok L = true.
Hypothesis CLASSES : classes_ok L = true.
Notation fit := (fits L (member L)).

Definition parts_are (Q : nat -> N -> term -> Prop) (p : production) (part : N -> term) :=
  (forall m d, In (m, 0, Class d) (parts p) -> Q d m (part m)) /\
  (forall m, (forall d, ~ In (m, 0, Class d) (parts p)) -> part m = blank).

Inductive parse (c : nat) : relation term :=
| parse_variable x : In c (with_variables L) -> parse c (Var x) blank
| parse_production p v part : In p (nth c (classes L) []) -> fit v (parts p) ->
    (forall m d, In (m, 0, Class d) (parts p) -> parse d (v m 0) (part m)) ->
    (forall m, (forall d, ~ In (m, 0, Class d) (parts p)) -> part m = blank) ->
    parse c (instance v 0 (pattern p)) (outline part (pattern p)).

Lemma production_is_ok c p : In p (nth c (classes L) []) -> production_ok p = true.
Proof. intro I. apply (proj1 (every_spec _ _) CLASSES). eauto using in_nth_list. Qed.

Lemma class_of_spec c p m d : In p (nth c (classes L) []) ->
  In (m, 0, Class d) (parts p) -> class_of (parts p) m = Some d.
Proof.
  intros H%production_is_ok I. unfold production_ok in H. unpack. apply H in I.
  destruct class_of; try easy. apply either in I as [|]; unpack; now subst.
Qed.

Lemma choose_parts (Q : nat -> N -> term -> Prop) c p : In p (nth c (classes L) []) ->
  (forall m d, In (m, 0, Class d) (parts p) -> exists a, Q d m a) ->
    exists part, parts_are Q p part.
Proof.
  intros I H.
  destruct (finite_choice (fun m a => forall d, class_of (parts p) m = Some d -> Q d m a)
                          (map (fun r => fst (fst r)) (parts p))) as [part P].
  { intros m _. destruct class_of as [d|] eqn:E; [|now exists blank].
    apply class_of_in, H in E as [a ?]. exists a. now intros ? [= <-]. }
  exists (fun m => if class_of (parts p) m then part m else blank). split.
  - intros m d J. rewrite (class_of_spec c p m d) by auto. apply P; eauto using class_of_spec.
    apply (in_map (fun r => fst (fst r)) _ _ J).
  - intros m N. destruct class_of eqn:E; auto. now apply class_of_in, N in E.
Qed.

Lemma parse_exists c t : member L (Class c) t -> exists a, parse c t a.
Proof.
  remember (Class c) as s eqn:E. intro M. revert s t M c E.
  refine (member_induction L _ _ _ _ _); try easy.
  - intros ? x I c [= ->]. eauto using parse.
  - intros ? p v I F IH c [= ->].
    destruct (choose_parts (fun d m a => parse d (v m 0) a) c p) as (part & ? & ?);
      eauto using parse.
Qed.

Lemma parse_member c t a : parse c t a -> member L (Class c) t.
Proof. destruct 1; now constructor. Qed.

Lemma shape_parse c t a : shape L c t a -> parse c t a.
Proof. induction 1. constructor; auto. rewrite H. apply in_elt. Qed.

(** Whether s and t are in the class c, with a parse in common. *)
Section Alike.
Variable rules : list rule.
Variable limit : nat.
Variable is_closed : bool.
Variable known : list fact.
Variable e : nat.
Notation follows := (follows L rules limit is_closed known).

Definition matches (p : production) (t : term) :=
  filter (instance_by L is_closed known follows (production_clause p) e [t])
    (candidates known (production_clause p) e [t]).

Fixpoint parse_alike (fuel c : nat) (s t : term) : bool :=
  match fuel with
  | 0 => false
  | S fuel =>
      if same s t then follows (Fact (Member c) e [s]) else
      some (fun p => some (fun a => some (fun b =>
        every (fun r => match r with
                        | (m, 0, Class d) => parse_alike fuel d (lookup a m 0) (lookup b m 0)
                        | _ => true
                        end) (parts p)) (matches p t)) (matches p s)) (nth c (classes L) [])
  end.

Hypothesis GOOD : forall r, In r rules -> good_rule L r.
Variable v : valuation.
Hypothesis VALID : valid L is_closed v.
Hypothesis KNOWN : forall f, In f known -> holds L rules v f.

Lemma matches_fit c p t w : In p (nth c (classes L) []) -> In w (matches p t) ->
  let v' := compose v e (lookup w) in
  fit v' (parts p) /\ instance v e t = instance v' 0 (pattern p).
Proof. intros I [_ H]%filter_In. eapply production_fits; eauto. Qed.

Lemma parse_alike_sound fuel : forall c s t, parse_alike fuel c s t = true ->
  exists a, parse c (instance v e s) a /\ parse c (instance v e t) a.
Proof.
  induction fuel; [easy|]. intros c s t H. cbn [parse_alike] in H. destruct same eqn:E.
  - apply same_eq in E as <-. eapply follows_sound in H; eauto.
    inversion H as [? ? M | | | | | | | |].
    apply parse_exists in M as [a ?]. eauto.
  - apply some_spec in H as (p & I & (a & A & (b & B & H)%some_spec)%some_spec). unpack.
    eapply matches_fit in A as [A ->], B as [B ->]; eauto.
    destruct (choose_parts (fun d m x => parse d (compose v e (lookup a) m 0) x /\
                                         parse d (compose v e (lookup b) m 0) x) c p)
      as (part & P & ?); auto.
    + intros m d J%H. now apply IHfuel.
    + exists (outline part (pattern p)). split; constructor; auto; now apply P.
Qed.
End Alike.
End Parses.
