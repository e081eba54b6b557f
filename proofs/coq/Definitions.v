(** What a claim means. This file, and the system at the top of Claim.v, are all that a reader has
    to trust. Every other file only proves things about them. *)
From Coq Require Import List NArith Relations.
Import ListNotations.

(** * Terms. A variable is a de Bruijn index: it counts the binders between itself and its own.
    Metavariables stand only in rules and grammars. *)
Inductive term :=
| Var (x : nat)
| Bind (body : term)
| Fun (f : N) (arguments : list term)
| Meta (m : N) (arguments : list term).

(** Each symbol, with the number of variables that it binds in each argument. *)
Definition signature := list (N * list nat).

(** [formed Sigma k t]: t is k binders around a term over the signature. *)
Inductive formed (Sigma : signature) : nat -> term -> Prop :=
| formed_Var x : formed Sigma 0 (Var x)
| formed_Bind k t : formed Sigma k t -> formed Sigma (S k) (Bind t)
| formed_Fun f ks ts : In (f, ks) Sigma -> Forall2 (formed Sigma) ks ts ->
    formed Sigma 0 (Fun f ts).

Fixpoint free (x : nat) (t : term) : bool :=
  match t with
  | Var y => Nat.eqb x y
  | Bind t => free (S x) t
  | Fun _ ts | Meta _ ts => existsb (free x) ts
  end.

(** t has no free variable but the first n. With n = 0 it is closed. *)
Definition scoped (n : nat) (t : term) := forall x, free x t = true -> x < n.

(** * Substitution without capture. [shift] puts k new binders around the [depth] innermost. *)
Fixpoint shift (k depth : nat) (t : term) : term :=
  match t with
  | Var x => Var (if Nat.ltb x depth then x else k + x)
  | Bind t => Bind (shift k (S depth) t)
  | Fun f ts => Fun f (map (shift k depth) ts)
  | Meta m ts => Meta m (map (shift k depth) ts)
  end.

Fixpoint subst (s : nat -> term) (t : term) : term :=
  match t with
  | Var x => s x
  | Bind t => Bind (subst (fun x => match x with 0 => Var 0 | S x => shift 1 0 (s x) end) t)
  | Fun f ts => Fun f (map (subst s) ts)
  | Meta m ts => Meta m (map (subst s) ts)
  end.

(** The terms ts for the first variables. The others are from outside, and pass [depth] binders. *)
Definition given (ts : list term) (depth x : nat) := nth x ts (Var (depth + (x - length ts))).

(** * Instances. [v m n] is the body of the metavariable m with n parameters. Its first n variables
    are the parameters. Any other is free in the instance: no binder of the pattern captures it. *)
Definition valuation := N -> nat -> term.

Fixpoint instance (v : valuation) (depth : nat) (pattern : term) : term :=
  match pattern with
  | Var x => Var x
  | Bind p => Bind (instance v (S depth) p)
  | Fun f ps => Fun f (map (instance v depth) ps)
  | Meta m ps => subst (given (map (instance v depth) ps) depth) (v m (length ps))
  end.

Definition over (Sigma : signature) (v : valuation) := forall m n, formed Sigma 0 (v m n).

(** One use of R, at any position. *)
Inductive anywhere (R : relation term) : relation term :=
| at_root s t : R s t -> anywhere R s t
| in_body s t : anywhere R s t -> anywhere R (Bind s) (Bind t)
| in_argument f l r s t : anywhere R s t -> anywhere R (Fun f (l ++ s :: r)) (Fun f (l ++ t :: r)).

(** * Confluence, on terms with variables *)
Definition rewrites (Sigma : signature) (rules : list (term * term)) := anywhere (fun s t =>
  exists l r v, In (l, r) rules /\ over Sigma v /\ s = instance v 0 l /\ t = instance v 0 r).

Definition confluent (Sigma : signature) (rules : list (term * term)) :=
  let reduces := clos_refl_trans term (rewrites Sigma rules) in
  forall s t u, formed Sigma 0 s -> reduces s t -> reduces s u ->
  exists w, reduces t w /\ reduces u w.

(** * Termination: the steps by the [strict] rules end, whatever [weak] ones come between *)
Definition terminating_relative (Sigma : signature) (strict weak : list (term * term)) :=
  let next u s := exists t,
    clos_refl_trans term (rewrites Sigma weak) s t /\ rewrites Sigma strict t u in
  forall s, formed Sigma 0 s -> Acc next s.

Definition terminating (Sigma : signature) (rules : list (term * term)) :=
  forall s, formed Sigma 0 s -> Acc (fun u t => rewrites Sigma rules t u) s.

(** * Languages. The range (m, n, s) restricts the metavariable m with n parameters to the sort s.
    A context is a term whose variable 0 is its hole, so the first argument fills it. *)
Inductive sort := Class (c : nat) | Contexts (g : nat).
Record production := Production { pattern : term; parts : list (N * nat * sort) }.
(** The [fresh] metavariables are those that only the right side has. *)
Record rule :=
  Rule { lhs : term; rhs : term; ranges : list (N * nat * sort); fresh : list (N * nat) }.
Record language := Language {
  symbols : signature;
  classes : list (list production);
  with_variables : list nat;        (* the classes that hold all variables *)
  frames : list (list production);  (* of each context grammar; metavariable 0 marks the hole *)
  evaluation : list rule;
  values : nat;                     (* a class *)
  observes_shapes : bool            (* or only termination *) }.

(** For a frame: t in its hole. *)
Definition put (t : term) (v : valuation) : valuation := fun m n => if N.eqb m 0 then t else v m n.
(** For a frame: the context c in its hole. Variable n, just outside the frame, becomes the hole. *)
Definition nest (c : term) (v : valuation) : valuation := fun m n =>
  if N.eqb m 0 then subst (given (map Var (n :: seq 0 n)) (S n)) c else shift 1 n (v m n).

Section Improvement.
Variable L : language.

Definition fits (member : sort -> term -> Prop) (v : valuation) (ranges : list (N * nat * sort)) :=
  over (symbols L) v /\ forall m n s, In (m, n, s) ranges -> member s (v m n).

Inductive member : sort -> term -> Prop :=
| by_variable c x : In c (with_variables L) -> member (Class c) (Var x)
| by_production c p v : In p (nth c (classes L) []) -> fits member v (parts p) ->
    member (Class c) (instance v 0 (pattern p))
| by_hole g : member (Contexts g) (Var 0)
| by_frame g p v c : In p (nth g (frames L) []) -> fits member v (parts p) ->
    member (Contexts g) c -> member (Contexts g) (instance (nest c v) 0 (pattern p)).

Inductive contracts (r : rule) : relation term :=
| contract v : fits member v (ranges r) -> (forall m n, In (m, n) (fresh r) -> scoped n (v m n)) ->
    contracts r (instance v 0 (lhs r)) (instance v 0 (rhs r)).

(** A step of evaluation is a rule, inside any number of frames of the first context grammar. *)
Inductive step : relation term :=
| by_rule r s t : In r (evaluation L) -> contracts r s t -> step s t
| in_frame p v s t : In p (nth 0 (frames L) []) -> fits member v (parts p) -> step s t ->
    step (instance (put s v) 0 (pattern p)) (instance (put t v) 0 (pattern p)).

Inductive steps : nat -> relation term :=
| no_step t : steps 0 t t
| more_steps k s t u : step s t -> steps k t u -> steps (S k) s u.

(** A member's shape is what the first matching production spells out, down to binders. *)
Definition blank := Var 0.
Fixpoint outline (part : N -> term) (p : term) : term :=
  match p with Fun f ps => Fun f (map (outline part) ps) | Meta m _ => part m | _ => blank end.

Inductive shape (c : nat) : relation term :=
| first_match earlier p later v part :
    nth c (classes L) [] = earlier ++ p :: later -> fits member v (parts p) ->
    (forall q w, In q earlier -> fits member w (parts q) ->
       instance w 0 (pattern q) <> instance v 0 (pattern p)) ->
    (forall m d, In (m, 0, Class d) (parts p) -> shape d (v m 0) (part m)) ->
    (forall m, (forall d, ~ In (m, 0, Class d) (parts p)) -> part m = blank) ->
    shape c (instance v 0 (pattern p)) (outline part (pattern p)).

Definition value := member (Class (values L)).
Definition look_alike (s t : term) :=
  observes_shapes L = true -> forall a b, shape (values L) s a -> shape (values L) t b -> a = b.

(** One use of r, anywhere in a closed term, keeps its result and never costs a step. *)
Definition improvement (r : rule) :=
  forall t u, formed (symbols L) 0 t -> scoped 0 t -> anywhere (contracts r) t u ->
  forall k result, steps k t result -> value result ->
  exists j result', j <= k /\ steps j u result' /\ value result' /\ look_alike result result'.
End Improvement.
