(** Guesses at how a sequent has some terms as an instance. Nothing is proved of them, since each
    guess is checked afterwards. *)
From Critpair Require Export Improvement.Clauses.

Definition table := list (meta * term).

Definition entry (t : table) (x : meta) := find (fun e => among meta_eq [x] (fst e)) t.

Definition lookup (t : table) : valuation :=
  fun m n => match entry t (m, n) with Some (_, body) => body | None => itself m n end.

Definition is_var (t : term) := match t with Var _ => true | _ => false end.
Definition subject (f : fact) := hd (Var 0) (subjects f).
Definition lower (d : nat) := rename (fun x => x - d).
Definition abstraction (d : nat) (ps : list term) := subst (inverse (Bind (Var 0)) ps d).

Section Pairs.
Context {A : Type} (step : term -> term -> A -> option A).
Fixpoint across (ps ts : list term) (a : A) : option A :=
  match ps, ts with
  | p :: ps, t :: ts => match step p t a with Some a => across ps ts a | None => None end
  | _, _ => Some a
  end.
End Pairs.

(** The first occurrence of a metavariable as a pattern determines it. *)
Fixpoint extend (d : nat) (p t : term) (found : table) : option table :=
  match p, t with
  | Meta m ps, _ =>
      if are_parameters d ps then
        if entry found (m, length ps) then Some found
        else Some (((m, length ps), abstraction d ps t) :: found)
      else Some found
  | _, Meta _ (_ :: _) => Some found
  | Var x, Var y => if x =? y then Some found else None
  | Bind p, Bind t => extend (S d) p t found
  | Fun f ps, Fun g ts => if (f =? g)%N then across (extend d) ps ts found else None
  | _, _ => None
  end.

(** The part of t that stands where [general] has the variable x, from outside d binders. *)
Fixpoint opposite (x d : nat) (general t : term) (found : list term) : option (list term) :=
  match found, general, t with
  | _ :: _, _, _ => Some found
  | _, Var y, _ => Some (if y =? d + x then [lower d t] else [])
  | _, Bind p, Bind t => opposite x (S d) p t found
  | _, Fun _ ps, Fun _ ts | _, Meta _ ps, Meta _ ts => across (opposite x d) ps ts found
  | _, _, _ => None
  end.

(** Terms for the first n variables that may turn [general] into t. *)
Definition assignment (n : nat) (general t : term) :=
  map (fun x => match opposite x 0 general t [] with Some (u :: _) => u | _ => Var 0 end) (seq 0 n).

(** The other subjects of the [known] facts j whose first can become t, which is under d binders. *)
Definition objects (known : list fact) (j : judgement) (d : nat) (t : term) :=
  flat_map (fun f =>
    let assign := subst (given (assignment (depth f) (subject f) t) d) in
    if (if judgement_eq (judged f) j then same (assign (subject f)) t else false)
    then [map assign (tl (subjects f))] else []) known.

(** Each way to see t as a term with a hole, and what fills that. *)
Fixpoint decompositions (known : list fact) (j : judgement) (d : nat) (t : term) :
  list (list term) :=
  let inside (build : term -> term) := map (fun found =>
    match found with [Bind c; u] => [Bind (build c); u] | _ => found end) in
  [Bind (Var 0); t] :: objects known j d t ++
  match t with
  | Bind t => flat_map (fun found =>
      match found with
      | [Bind c; u] => if free 0 u then [] else [[Bind (Bind (rename (swap 1) c)); lower 1 u]]
      | _ => []
      end) (decompositions known j (S d) t)
  | Fun f ts =>
      (fix each before after :=
         match after with
         | [] => []
         | t :: after =>
             inside (fun c => Fun f (map (lift 1) before ++ c :: map (lift 1) after))
               (decompositions known j d t) ++ each (before ++ [t]) after
         end) [] ts
  | Meta m (t :: ts) => inside (fun c => Meta m (c :: map (lift 1) ts)) (decompositions known j d t)
  | _ => []
  end.

Definition listed {A} (o : option A) := match o with Some a => [a] | None => [] end.

(** The terms of g fix some metavariables, and then each of its facts may fix more. *)
Definition candidates (known : list fact) (g : sequent) (e : nat) (ts : list term) : list table :=
  let by_fact (f : fact) (found : table) :=
    let open := tl (subjects f) in
    if every (fun x => if entry found x then true else false) (flat_map metas open)
    then [found] else
    let search := match judged f with Fills _ => decompositions | _ => objects end in
    let options :=
      search known (judged f) (depth f + e) (instance (lookup found) (depth f) (subject f)) in
    flat_map (fun ts => listed (across (extend (depth f)) open ts found)) options in
  fold_left (fun found f => flat_map (by_fact f) found) (facts g)
    (listed (across (extend (scope g)) (terms g) ts [])).

(** * Names for filled contexts

    A filled context is no pattern, so a new metavariable takes its place, with a fact that says
    what it stands for. *)

Definition folded (f : fact) (d : nat) (t : term) : option term :=
  match f with
  | Fact (Fills _) n [whole; Bind (Meta _ _ as c); filler] =>
      let ts := assignment n (fill c filler) t in
      if same (subst (given ts d) (fill c filler)) t then Some (subst (given ts d) whole) else None
  | _ => None
  end.

(** t with the whole for each context around its filler that is [known]. *)
Fixpoint fold (known : list fact) (d : nat) (t : term) : term :=
  match t with
  | Var _ => t
  | Bind t => Bind (fold known (S d) t)
  | Fun f ts => Fun f (map (fold known d) ts)
  | Meta m ts =>
      let t := Meta m (map (fold known d) ts) in
      hd t (flat_map (fun f => listed (folded f d t)) known)
  end.

Fixpoint uses (m : N) (d : nat) (t : term) : list (nat * term * list term) :=
  match t with
  | Var _ | Meta _ [] => []
  | Bind t => uses m (S d) t
  | Fun _ ts => flat_map (uses m d) ts
  | Meta m' (t :: ts) => if (m =? m')%N then [(d, t, ts)] else uses m d t
  end.

(** g with a name for the first use of the context m of the grammar c, and what the name stands
    for. *)
Definition name_context (c : nat) (m : N) (g : sequent) : sequent * table :=
  let declares f :=
    match f with Fact (Context _) _ [Bind (Meta m' _)] => (m =? m')%N | _ => false end in
  let others := filter (fun f => negb (declares f)) (facts g) in
  match uses m (scope g) (hd (Var 0) (terms g)) ++
        flat_map (fun f => flat_map (uses m (depth f)) (subjects f)) others with
  | [] => (g, [])
  | (d, filler, ps) :: _ =>
      let filled := Meta m (filler :: ps) in
      let xs := map Var (filter (fun x => free x filled) (seq 0 d)) in
      let name := N.succ (fold_right N.max 0%N (map fst (flat_map metas (all_terms g)))) in
      let named :=
        Fact (Fills c) d [Meta name xs; Bind (Meta m (Var 0 :: map (lift 1) ps)); filler] in
      let in_fact f := Fact (judged f) (depth f) (map (fold [named] (depth f)) (subjects f)) in
      let (before, after) := partition (fun f => if judgement_eq (judged f) Equal then true
        else match judged f with Fills _ => true | _ => false end) (map in_fact others) in
      (Sequent (closed g) (scope g) (map (fold [named] (scope g)) (terms g))
        (before ++ named :: after),
       [((name, length xs), abstraction d xs filled)])
  end.

(** The contexts of g in the order of their first uses, so that outer ones come first. *)
Definition context_metas (g : sequent) : list (nat * N) :=
  let declared := flat_map (fun f =>
    match f with Fact (Context c) _ [Bind (Meta m _)] => [(c, m)] | _ => [] end) (facts g) in
  match declared with
  | [] => []
  | _ => flat_map (fun m => filter (fun d => (snd d =? m)%N) declared)
           (rev (nodup N.eq_dec (rev (map fst (flat_map metas (all_terms g))))))
  end.

Definition named (g : sequent) :=
  fold_left (fun g '(c, m) => fst (name_context c m g)) (context_metas g) g.
