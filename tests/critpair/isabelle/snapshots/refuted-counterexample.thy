(* Written by critpair export. Claim: improvement. Proof method: counterexample.
   Problem SHA-256: 5732b54d4573bcde59b3902d64b8a4f6e9415566bccf3c6a86e41641ad11f409

   This theory states the certificate's joins and runs, not the claim itself.
   It proves the term's run to a value, the refinement step, and one run after it.
   It does not prove that every run of the refined term is worse, or that the rule
   is no improvement.

   Isabelle has not been run on this file, nor on any other output of this exporter.
   Nothing here is checked until this command succeeds: isabelle build -D . *)

theory Certificate
  imports Main
begin

datatype tm =
    Var nat
  | c_z  (* z *)
  | c_s tm  (* s *)
  | c_add tm tm  (* add *)
  | c_double tm  (* double *)

(* Substitution without capture. Variables are de Bruijn indices. In sub s t, the term s x takes
   the place of each free variable x of t. *)
primrec keep :: "(nat \<Rightarrow> nat) \<Rightarrow> nat \<Rightarrow> nat" where
  "keep f 0 = 0"
| "keep f (Suc x) = Suc (f x)"

primrec rename :: "(nat \<Rightarrow> nat) \<Rightarrow> tm \<Rightarrow> tm" where
  "rename f (Var x) = Var (f x)"
| "rename f c_z = c_z"
| "rename f (c_s a) = c_s (rename f a)"
| "rename f (c_add a b) = c_add (rename f a) (rename f b)"
| "rename f (c_double a) = c_double (rename f a)"

primrec beneath :: "(nat \<Rightarrow> tm) \<Rightarrow> nat \<Rightarrow> tm" where
  "beneath s 0 = Var 0"
| "beneath s (Suc x) = rename Suc (s x)"

primrec sub :: "(nat \<Rightarrow> tm) \<Rightarrow> tm \<Rightarrow> tm" where
  sub_Var: "sub s (Var x) = s x"
| sub_c_z: "sub s c_z = c_z"
| sub_c_s: "sub s (c_s a) = c_s (sub s a)"
| sub_c_add: "sub s (c_add a b) = c_add (sub s a) (sub s b)"
| sub_c_double: "sub s (c_double a) = c_double (sub s a)"

(* A metavariable M stands for a body whose first variables are its parameters, last first.
   Under n binders, M[a, b] is sub (dot b (dot a (up n))) M. *)
primrec dot :: "tm \<Rightarrow> (nat \<Rightarrow> tm) \<Rightarrow> nat \<Rightarrow> tm" where
  "dot t s 0 = t"
| "dot t s (Suc x) = s x"

definition up :: "nat \<Rightarrow> nat \<Rightarrow> tm" where
  "up n x = Var (n + x)"

(* From here to the list named substitution, everything only serves to calculate with sub. *)
definition through :: "(nat \<Rightarrow> 'a) \<Rightarrow> (nat \<Rightarrow> nat) \<Rightarrow> nat \<Rightarrow> 'a" where
  "through f g x = f (g x)"

definition renamed :: "(nat \<Rightarrow> nat) \<Rightarrow> (nat \<Rightarrow> tm) \<Rightarrow> nat \<Rightarrow> tm" where
  "renamed f s x = rename f (s x)"

definition composed :: "(nat \<Rightarrow> tm) \<Rightarrow> (nat \<Rightarrow> tm) \<Rightarrow> nat \<Rightarrow> tm" where
  "composed s r x = sub s (r x)"

lemma through_keep: "through (keep f) (keep g) = keep (through f g)"
proof (rule ext)
  fix x :: nat
  show "through (keep f) (keep g) x = keep (through f g) x"
    by (cases x) (simp_all add: through_def)
qed

lemma rename_rename: "rename f (rename g t) = rename (through f g) t"
proof (induction t arbitrary: f g)
  case (Var x)
  show ?case by (simp add: through_def)
qed (simp_all add: through_keep)

lemma through_beneath: "through (beneath s) (keep f) = beneath (through s f)"
proof (rule ext)
  fix x :: nat
  show "through (beneath s) (keep f) x = beneath (through s f) x"
    by (cases x) (simp_all add: through_def)
qed

lemma sub_rename: "sub s (rename f t) = sub (through s f) t"
proof (induction t arbitrary: s f)
  case (Var x)
  show ?case by (simp add: through_def)
qed (simp_all add: through_beneath)

lemma keep_Suc: "through (keep f) Suc = through Suc f"
proof (rule ext)
  fix x :: nat
  show "through (keep f) Suc x = through Suc f x"
    by (cases x) (simp_all add: through_def)
qed

lemma renamed_beneath: "renamed (keep f) (beneath s) = beneath (renamed f s)"
proof (rule ext)
  fix x :: nat
  show "renamed (keep f) (beneath s) x = beneath (renamed f s) x"
    by (cases x) (simp_all add: renamed_def rename_rename keep_Suc)
qed

lemma rename_sub: "rename f (sub s t) = sub (renamed f s) t"
proof (induction t arbitrary: f s)
  case (Var x)
  show ?case by (simp add: renamed_def)
qed (simp_all add: renamed_beneath)

lemma beneath_Suc: "through (beneath s) Suc = renamed Suc s"
proof (rule ext)
  fix x :: nat
  show "through (beneath s) Suc x = renamed Suc s x"
    by (cases x) (simp_all add: through_def renamed_def)
qed

lemma composed_beneath: "composed (beneath s) (beneath r) = beneath (composed s r)"
proof (rule ext)
  fix x :: nat
  show "composed (beneath s) (beneath r) x = beneath (composed s r) x"
    by (cases x) (simp_all add: composed_def sub_rename rename_sub beneath_Suc)
qed

lemma sub_sub: "sub s (sub r t) = sub (composed s r) t"
proof (induction t arbitrary: s r)
  case (Var x)
  show ?case by (simp add: composed_def)
qed (simp_all add: composed_beneath)

lemma beneath_up_0: "beneath (up 0) = up 0"
proof (rule ext)
  fix x :: nat
  show "beneath (up 0) x = up 0 x"
    by (cases x) (simp_all add: up_def)
qed

lemma sub_up_0: "sub (up 0) t = t"
proof (induction t)
  case (Var x)
  show ?case by (simp add: up_def)
qed (simp_all add: beneath_up_0)

lemma up_1: "up (Suc 0) = renamed Suc (up 0)"
proof (rule ext)
  fix x :: nat
  show "up (Suc 0) x = renamed Suc (up 0) x"
    by (cases x) (simp_all add: up_def renamed_def)
qed

lemma sub_up_1: "sub (up (Suc 0)) t = rename Suc t"
  by (simp only: up_1 rename_sub[symmetric] sub_up_0)

lemma beneath_dot: "beneath s = dot (Var 0) (composed (up (Suc 0)) s)"
proof (rule ext)
  fix x :: nat
  show "beneath s x = dot (Var 0) (composed (up (Suc 0)) s) x"
    by (cases x) (simp_all add: composed_def sub_up_1)
qed

lemma sub_dot_0: "sub (dot t s) (Var 0) = t"
  by simp

lemma sub_dot_Suc: "sub (dot t s) (Var (Suc x)) = sub s (Var x)"
  by simp

lemma sub_up_Suc: "sub (up (Suc n)) (Var x) = sub (up n) (Var (Suc x))"
  by (simp add: up_def)

lemma composed_dot: "composed s (dot t r) = dot (sub s t) (composed s r)"
proof (rule ext)
  fix x :: nat
  show "composed s (dot t r) x = dot (sub s t) (composed s r) x"
    by (cases x) (simp_all add: composed_def)
qed

lemma composed_up_0: "composed s (up 0) = s"
proof (rule ext)
  fix x :: nat
  show "composed s (up 0) x = s x"
    by (cases x) (simp_all add: composed_def up_def)
qed

lemma composed_dot_up: "composed (dot t s) (up (Suc n)) = composed s (up n)"
proof (rule ext)
  fix x :: nat
  show "composed (dot t s) (up (Suc n)) x = composed s (up n) x"
    by (cases x) (simp_all add: composed_def up_def)
qed

lemma composed_up_up: "composed (up m) (up (Suc n)) = composed (up (Suc m)) (up n)"
proof (rule ext)
  fix x :: nat
  show "composed (up m) (up (Suc n)) x = composed (up (Suc m)) (up n) x"
    by (cases x) (simp_all add: composed_def up_def)
qed

lemma dot_up: "dot (Var n) (up (Suc n)) = up n"
proof (rule ext)
  fix x :: nat
  show "dot (Var n) (up (Suc n)) x = up n x"
    by (cases x) (simp_all add: up_def)
qed

lemmas substitution =
  sub_sub sub_up_0 sub_up_Suc sub_dot_0 sub_dot_Suc beneath_dot
  composed_dot composed_up_0 composed_dot_up composed_up_up dot_up
  sub_c_z
  sub_c_s
  sub_c_add
  sub_c_double

datatype grammar =
    g_V  (* the values V *)
  | g_E  (* the evaluation contexts E *)

(* The members of each grammar. In a context, variable 0 is the hole *)
inductive belongs :: "grammar \<Rightarrow> tm \<Rightarrow> bool" where
  production_1_g_V: "belongs g_V c_z"
| production_2_g_V: "belongs g_V a \<Longrightarrow> belongs g_V (c_s a)"
| hole_g_E: "belongs g_E (Var 0)"
| frame_1_g_E: "belongs g_E C \<Longrightarrow> belongs g_E (c_s C)"
| frame_2_g_E: "belongs g_E C \<Longrightarrow> belongs g_E (c_add C (sub (up (Suc 0)) b))"
| frame_3_g_E: "belongs g_V a \<Longrightarrow> belongs g_E C \<Longrightarrow> belongs g_E (c_add (sub (up (Suc 0)) a) C)"
| frame_4_g_E: "belongs g_E C \<Longrightarrow> belongs g_E (c_double C)"

(* One step of evaluation: a rule, inside any number of frames *)
inductive step :: "tm \<Rightarrow> tm \<Rightarrow> bool" where
  rule_add_z: "belongs g_V V \<Longrightarrow> step (c_add c_z V) V"  (* add-z *)
| rule_add_s: "belongs g_V V1' \<Longrightarrow> belongs g_V V2' \<Longrightarrow> step (c_add (c_s V1') V2') (c_s (c_add V1' V2'))"  (* add-s *)
| rule_double: "belongs g_V V \<Longrightarrow> step (c_double V) (c_add V V)"  (* double *)
| in_frame_1: "step s t \<Longrightarrow> step (c_s s) (c_s t)"
| in_frame_2: "step s t \<Longrightarrow> step (c_add s b) (c_add t b)"
| in_frame_3: "belongs g_V a \<Longrightarrow> step s t \<Longrightarrow> step (c_add a s) (c_add a t)"
| in_frame_4: "step s t \<Longrightarrow> step (c_double s) (c_double t)"

(* Exactly this many steps *)
inductive steps :: "nat \<Rightarrow> tm \<Rightarrow> tm \<Rightarrow> bool" where
  no_step: "steps 0 t t"
| next_step: "steps k s t \<Longrightarrow> step t u \<Longrightarrow> n = k + 1 \<Longrightarrow> steps n s u"

(* One step of refinement: the claimed rule or a further one, anywhere in a term *)
inductive refines :: "tm \<Rightarrow> tm \<Rightarrow> bool" where
  claimed_inline: "refines (c_double M) (c_add M M)"  (* inline *)
| inside_1_c_s: "refines s t \<Longrightarrow> refines (c_s s) (c_s t)"
| inside_1_c_add: "refines s t \<Longrightarrow> refines (c_add s b) (c_add t b)"
| inside_2_c_add: "refines s t \<Longrightarrow> refines (c_add a s) (c_add a t)"
| inside_1_c_double: "refines s t \<Longrightarrow> refines (c_double s) (c_double t)"

(* Any number of them *)
inductive refinements :: "tm \<Rightarrow> tm \<Rightarrow> bool" where
  no_refinement: "refinements t t"
| next_refinement: "refinements s t \<Longrightarrow> refines t u \<Longrightarrow> refinements s u"
| next_refinements: "refinements s t \<Longrightarrow> refinements t u \<Longrightarrow> refinements s u"

(* The term reaches a value *)
lemma original_run:
  shows "steps 4 (c_double (c_double c_z)) c_z"
    and "belongs g_V c_z"
proof -
  have f1: "steps 0 (c_double (c_double c_z)) (c_double (c_double c_z))"
    by (rule no_step)
  have f2: "belongs g_V c_z"
    by (rule production_1_g_V)
  have f3: "step (c_double c_z) (c_add c_z c_z)"
    by (rule rule_double[where V = "c_z", OF f2])
  have f4: "step (c_double (c_double c_z)) (c_double (c_add c_z c_z))"
    by (rule in_frame_4[where s = "c_double c_z" and t = "c_add c_z c_z", OF f3])
  have f5: "steps 1 (c_double (c_double c_z)) (c_double (c_add c_z c_z))"
    by (rule next_step[OF f1 f4]) simp
  have f6: "step (c_add c_z c_z) c_z"
    by (rule rule_add_z[where V = "c_z", OF f2])
  have f7: "step (c_double (c_add c_z c_z)) (c_double c_z)"
    by (rule in_frame_4[where s = "c_add c_z c_z" and t = "c_z", OF f6])
  have f8: "steps 2 (c_double (c_double c_z)) (c_double c_z)"
    by (rule next_step[OF f5 f7]) simp
  have f9: "steps 3 (c_double (c_double c_z)) (c_add c_z c_z)"
    by (rule next_step[OF f8 f3]) simp
  have f10: "steps 4 (c_double (c_double c_z)) c_z"
    by (rule next_step[OF f9 f6]) simp
  show "steps 4 (c_double (c_double c_z)) c_z"
    by (rule f10)
  show "belongs g_V c_z"
    by (rule f2)
qed

(* The claimed rule applies to it, and this is one run of the result *)
lemma refined_run:
  shows "refines (c_double (c_double c_z)) (c_add (c_double c_z) (c_double c_z))"
    and "steps 5 (c_add (c_double c_z) (c_double c_z)) c_z"
    and "belongs g_V c_z"
proof -
  have f1: "refines (c_double (c_double c_z)) (c_add (c_double c_z) (c_double c_z))"
    by (rule claimed_inline[where M = "c_double c_z"])
  have f2: "steps 0 (c_add (c_double c_z) (c_double c_z)) (c_add (c_double c_z) (c_double c_z))"
    by (rule no_step)
  have f3: "belongs g_V c_z"
    by (rule production_1_g_V)
  have f4: "step (c_double c_z) (c_add c_z c_z)"
    by (rule rule_double[where V = "c_z", OF f3])
  have f5: "step (c_add (c_double c_z) (c_double c_z)) (c_add (c_add c_z c_z) (c_double c_z))"
    by (rule in_frame_2[where b = "c_double c_z" and s = "c_double c_z" and t = "c_add c_z c_z", OF f4])
  have f6: "steps 1 (c_add (c_double c_z) (c_double c_z)) (c_add (c_add c_z c_z) (c_double c_z))"
    by (rule next_step[OF f2 f5]) simp
  have f7: "step (c_add c_z c_z) c_z"
    by (rule rule_add_z[where V = "c_z", OF f3])
  have f8: "step (c_add (c_add c_z c_z) (c_double c_z)) (c_add c_z (c_double c_z))"
    by (rule in_frame_2[where b = "c_double c_z" and s = "c_add c_z c_z" and t = "c_z", OF f7])
  have f9: "steps 2 (c_add (c_double c_z) (c_double c_z)) (c_add c_z (c_double c_z))"
    by (rule next_step[OF f6 f8]) simp
  have f10: "step (c_add c_z (c_double c_z)) (c_add c_z (c_add c_z c_z))"
    by (rule in_frame_3[where a = "c_z" and s = "c_double c_z" and t = "c_add c_z c_z", OF f3 f4])
  have f11: "steps 3 (c_add (c_double c_z) (c_double c_z)) (c_add c_z (c_add c_z c_z))"
    by (rule next_step[OF f9 f10]) simp
  have f12: "step (c_add c_z (c_add c_z c_z)) (c_add c_z c_z)"
    by (rule in_frame_3[where a = "c_z" and s = "c_add c_z c_z" and t = "c_z", OF f3 f7])
  have f13: "steps 4 (c_add (c_double c_z) (c_double c_z)) (c_add c_z c_z)"
    by (rule next_step[OF f11 f12]) simp
  have f14: "steps 5 (c_add (c_double c_z) (c_double c_z)) c_z"
    by (rule next_step[OF f13 f7]) simp
  show "refines (c_double (c_double c_z)) (c_add (c_double c_z) (c_double c_z))"
    by (rule f1)
  show "steps 5 (c_add (c_double c_z) (c_double c_z)) c_z"
    by (rule f14)
  show "belongs g_V c_z"
    by (rule f3)
qed

end
