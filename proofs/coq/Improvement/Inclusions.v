(** One class is part of another if each production is, given all inclusions for its parts. *)
From Critpair Require Export Improvement.Splitting.

Section Inclusions.
Variable L : language.
Variable limit : nat.
Variable inclusions : list (nat * nat).

Definition is_in_class (d : nat) (g : sequent) :=
  follows L [] limit false (knowledge inclusions g) (Fact (Member d) 0 (terms g)).

Definition are_included :=
  every (fun '(c, d) => every (is_in_class d) (class_clauses L c)) inclusions.

Hypothesis OK : language_ok L = true.

Lemma is_in_class_sound d g v t : is_in_class d g = true -> over (symbols L) v ->
  map (instance v 0) (terms g) = [t] ->
    (forall f, In f (knowledge inclusions g) -> holds L [] v f) ->
  member L (Class d) t.
Proof.
  intros H V%valid_open E K. apply (follows_sound L [] limit false _ OK ltac:(easy) v V K) in H.
  unfold holds in H. simpl in H. rewrite E in H. now inversion H.
Qed.

Theorem inclusions_hold : are_included = true -> included L inclusions.
Proof.
  intros H c d t I M. unfold are_included, class_clauses in H. rewrite every_spec in H.
  remember (Class c) as s eqn:E. revert s t M c d E I.
  refine (member_induction L _ _ _ _ _); try easy.
  - intros ? x V%(among_spec Nat.eq_dec) c d [= ->] I%H. rewrite V, every_spec in I.
    apply (is_in_class_sound d variable_clause (fun _ _ => Var x)); auto using in_elt.
    + constructor.
    + cbn [map terms variable_clause clause]. now rewrite instance_itself.
    + intros f [<- | []]. unfold holds. cbn [map subjects depth judged]. rewrite instance_itself.
      constructor.
  - intros ? p v P F IH c d [= ->] I%H. rewrite every_spec in I.
    apply (is_in_class_sound d (production_clause p) v); auto using in_or_app, in_map; [apply F|].
    intros k (f & J & K)%in_flat_map. apply (views_hold L [] inclusions v f); auto.
    + clear K. revert f J. eapply holds_ranges; eauto using production_good. apply F.
    + apply in_map_iff in J as ([[m n] [a|]] & <- & J); [|easy]. intros ? b t [= <-] Included.
      cbn [range_fact subjects depth map]. rewrite instance_itself. intros [= <-] _. eauto.
Qed.
End Inclusions.
