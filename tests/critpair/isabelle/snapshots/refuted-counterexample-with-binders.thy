(* Written by critpair export. Claim: improvement. Proof method: counterexample.
   Problem SHA-256: 77bab66df98529bc7f28878049b0aa936d699e77b7c0d2a7c29ca494c6fa5ff9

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
  | c_lam tm  (* lam ; binds 1 in argument 1 *)
  | c_at tm tm  (* @ *)

(* Substitution without capture. Variables are de Bruijn indices. In sub s t, the term s x takes
   the place of each free variable x of t. *)
primrec keep :: "(nat \<Rightarrow> nat) \<Rightarrow> nat \<Rightarrow> nat" where
  "keep f 0 = 0"
| "keep f (Suc x) = Suc (f x)"

primrec rename :: "(nat \<Rightarrow> nat) \<Rightarrow> tm \<Rightarrow> tm" where
  "rename f (Var x) = Var (f x)"
| "rename f (c_lam a) = c_lam (rename (keep f) a)"
| "rename f (c_at a b) = c_at (rename f a) (rename f b)"

primrec beneath :: "(nat \<Rightarrow> tm) \<Rightarrow> nat \<Rightarrow> tm" where
  "beneath s 0 = Var 0"
| "beneath s (Suc x) = rename Suc (s x)"

primrec sub :: "(nat \<Rightarrow> tm) \<Rightarrow> tm \<Rightarrow> tm" where
  sub_Var: "sub s (Var x) = s x"
| sub_c_lam: "sub s (c_lam a) = c_lam (sub (beneath s) a)"
| sub_c_at: "sub s (c_at a b) = c_at (sub s a) (sub s b)"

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
  sub_c_lam
  sub_c_at

datatype grammar =
    g_V  (* the values V *)
  | g_E  (* the evaluation contexts E *)

(* The variables *)
inductive is_variable :: "tm \<Rightarrow> bool" where
  any_variable: "is_variable (Var x)"

(* The members of each grammar. In a context, variable 0 is the hole *)
inductive belongs :: "grammar \<Rightarrow> tm \<Rightarrow> bool" where
  variable_g_V: "is_variable t \<Longrightarrow> belongs g_V t"
| production_1_g_V: "belongs g_V (c_lam a)"
| hole_g_E: "belongs g_E (Var 0)"
| frame_1_g_E: "belongs g_E C \<Longrightarrow> belongs g_E (c_at C (sub (up (Suc 0)) b))"
| frame_2_g_E: "belongs g_V a \<Longrightarrow> belongs g_E C \<Longrightarrow> belongs g_E (c_at (sub (up (Suc 0)) a) C)"

(* One step of evaluation: a rule, inside any number of frames *)
inductive step :: "tm \<Rightarrow> tm \<Rightarrow> bool" where
  rule_beta: "belongs g_V V \<Longrightarrow> step (c_at (c_lam M) V) (sub (dot V (up 0)) M)"  (* beta *)
| in_frame_1: "step s t \<Longrightarrow> step (c_at s b) (c_at t b)"
| in_frame_2: "belongs g_V a \<Longrightarrow> step s t \<Longrightarrow> step (c_at a s) (c_at a t)"

(* Exactly this many steps *)
inductive steps :: "nat \<Rightarrow> tm \<Rightarrow> tm \<Rightarrow> bool" where
  no_step: "steps 0 t t"
| next_step: "steps k s t \<Longrightarrow> step t u \<Longrightarrow> n = k + 1 \<Longrightarrow> steps n s u"

(* One step of refinement: the claimed rule or a further one, anywhere in a term *)
inductive refines :: "tm \<Rightarrow> tm \<Rightarrow> bool" where
  claimed_beta: "refines (c_at (c_lam M) N) (sub (dot N (up 0)) M)"  (* beta *)
| inside_1_c_lam: "refines s t \<Longrightarrow> refines (c_lam s) (c_lam t)"
| inside_1_c_at: "refines s t \<Longrightarrow> refines (c_at s b) (c_at t b)"
| inside_2_c_at: "refines s t \<Longrightarrow> refines (c_at a s) (c_at a t)"

(* Any number of them *)
inductive refinements :: "tm \<Rightarrow> tm \<Rightarrow> bool" where
  no_refinement: "refinements t t"
| next_refinement: "refinements s t \<Longrightarrow> refines t u \<Longrightarrow> refinements s u"
| next_refinements: "refinements s t \<Longrightarrow> refinements t u \<Longrightarrow> refinements s u"

(* The term reaches a value *)
lemma original_run:
  shows "steps 4 (c_at (c_lam (c_at (Var 0) (Var 0))) (c_at (c_lam (c_at (Var 0) (Var 0))) (c_lam (Var 0)))) (c_lam (Var 0))"
    and "belongs g_V (c_lam (Var 0))"
proof -
  have f1: "steps 0 (c_at (c_lam (c_at (Var 0) (Var 0))) (c_at (c_lam (c_at (Var 0) (Var 0))) (c_lam (Var 0)))) (c_at (c_lam (c_at (Var 0) (Var 0))) (c_at (c_lam (c_at (Var 0) (Var 0))) (c_lam (Var 0))))"
    by (rule no_step)
  have f2: "belongs g_V (c_lam (c_at (Var 0) (Var 0)))"
    by (rule production_1_g_V[where a = "c_at (Var 0) (Var 0)"])
  have f3: "belongs g_V (c_lam (Var 0))"
    by (rule production_1_g_V[where a = "Var 0"])
  have f4: "step (c_at (c_lam (c_at (Var 0) (Var 0))) (c_lam (Var 0))) (c_at (c_lam (Var 0)) (c_lam (Var 0)))"
    using rule_beta[where M = "c_at (Var 0) (Var 0)" and V = "c_lam (Var 0)", OF f3]
    by (simp only: substitution)
  have f5: "step (c_at (c_lam (c_at (Var 0) (Var 0))) (c_at (c_lam (c_at (Var 0) (Var 0))) (c_lam (Var 0)))) (c_at (c_lam (c_at (Var 0) (Var 0))) (c_at (c_lam (Var 0)) (c_lam (Var 0))))"
    by (rule in_frame_2[where a = "c_lam (c_at (Var 0) (Var 0))" and s = "c_at (c_lam (c_at (Var 0) (Var 0))) (c_lam (Var 0))" and t = "c_at (c_lam (Var 0)) (c_lam (Var 0))", OF f2 f4])
  have f6: "steps 1 (c_at (c_lam (c_at (Var 0) (Var 0))) (c_at (c_lam (c_at (Var 0) (Var 0))) (c_lam (Var 0)))) (c_at (c_lam (c_at (Var 0) (Var 0))) (c_at (c_lam (Var 0)) (c_lam (Var 0))))"
    by (rule next_step[OF f1 f5]) simp
  have f7: "step (c_at (c_lam (Var 0)) (c_lam (Var 0))) (c_lam (Var 0))"
    using rule_beta[where M = "Var 0" and V = "c_lam (Var 0)", OF f3]
    by (simp only: substitution)
  have f8: "step (c_at (c_lam (c_at (Var 0) (Var 0))) (c_at (c_lam (Var 0)) (c_lam (Var 0)))) (c_at (c_lam (c_at (Var 0) (Var 0))) (c_lam (Var 0)))"
    by (rule in_frame_2[where a = "c_lam (c_at (Var 0) (Var 0))" and s = "c_at (c_lam (Var 0)) (c_lam (Var 0))" and t = "c_lam (Var 0)", OF f2 f7])
  have f9: "steps 2 (c_at (c_lam (c_at (Var 0) (Var 0))) (c_at (c_lam (c_at (Var 0) (Var 0))) (c_lam (Var 0)))) (c_at (c_lam (c_at (Var 0) (Var 0))) (c_lam (Var 0)))"
    by (rule next_step[OF f6 f8]) simp
  have f10: "steps 3 (c_at (c_lam (c_at (Var 0) (Var 0))) (c_at (c_lam (c_at (Var 0) (Var 0))) (c_lam (Var 0)))) (c_at (c_lam (Var 0)) (c_lam (Var 0)))"
    by (rule next_step[OF f9 f4]) simp
  have f11: "steps 4 (c_at (c_lam (c_at (Var 0) (Var 0))) (c_at (c_lam (c_at (Var 0) (Var 0))) (c_lam (Var 0)))) (c_lam (Var 0))"
    by (rule next_step[OF f10 f7]) simp
  show "steps 4 (c_at (c_lam (c_at (Var 0) (Var 0))) (c_at (c_lam (c_at (Var 0) (Var 0))) (c_lam (Var 0)))) (c_lam (Var 0))"
    by (rule f11)
  show "belongs g_V (c_lam (Var 0))"
    by (rule f3)
qed

(* The claimed rule applies to it, and this is one run of the result *)
lemma refined_run:
  shows "refines (c_at (c_lam (c_at (Var 0) (Var 0))) (c_at (c_lam (c_at (Var 0) (Var 0))) (c_lam (Var 0)))) (c_at (c_at (c_lam (c_at (Var 0) (Var 0))) (c_lam (Var 0))) (c_at (c_lam (c_at (Var 0) (Var 0))) (c_lam (Var 0))))"
    and "steps 5 (c_at (c_at (c_lam (c_at (Var 0) (Var 0))) (c_lam (Var 0))) (c_at (c_lam (c_at (Var 0) (Var 0))) (c_lam (Var 0)))) (c_lam (Var 0))"
    and "belongs g_V (c_lam (Var 0))"
proof -
  have f1: "refines (c_at (c_lam (c_at (Var 0) (Var 0))) (c_at (c_lam (c_at (Var 0) (Var 0))) (c_lam (Var 0)))) (c_at (c_at (c_lam (c_at (Var 0) (Var 0))) (c_lam (Var 0))) (c_at (c_lam (c_at (Var 0) (Var 0))) (c_lam (Var 0))))"
    using claimed_beta[where M = "c_at (Var 0) (Var 0)" and N = "c_at (c_lam (c_at (Var 0) (Var 0))) (c_lam (Var 0))"]
    by (simp only: substitution)
  have f2: "steps 0 (c_at (c_at (c_lam (c_at (Var 0) (Var 0))) (c_lam (Var 0))) (c_at (c_lam (c_at (Var 0) (Var 0))) (c_lam (Var 0)))) (c_at (c_at (c_lam (c_at (Var 0) (Var 0))) (c_lam (Var 0))) (c_at (c_lam (c_at (Var 0) (Var 0))) (c_lam (Var 0))))"
    by (rule no_step)
  have f3: "belongs g_V (c_lam (Var 0))"
    by (rule production_1_g_V[where a = "Var 0"])
  have f4: "step (c_at (c_lam (c_at (Var 0) (Var 0))) (c_lam (Var 0))) (c_at (c_lam (Var 0)) (c_lam (Var 0)))"
    using rule_beta[where M = "c_at (Var 0) (Var 0)" and V = "c_lam (Var 0)", OF f3]
    by (simp only: substitution)
  have f5: "step (c_at (c_at (c_lam (c_at (Var 0) (Var 0))) (c_lam (Var 0))) (c_at (c_lam (c_at (Var 0) (Var 0))) (c_lam (Var 0)))) (c_at (c_at (c_lam (Var 0)) (c_lam (Var 0))) (c_at (c_lam (c_at (Var 0) (Var 0))) (c_lam (Var 0))))"
    by (rule in_frame_1[where b = "c_at (c_lam (c_at (Var 0) (Var 0))) (c_lam (Var 0))" and s = "c_at (c_lam (c_at (Var 0) (Var 0))) (c_lam (Var 0))" and t = "c_at (c_lam (Var 0)) (c_lam (Var 0))", OF f4])
  have f6: "steps 1 (c_at (c_at (c_lam (c_at (Var 0) (Var 0))) (c_lam (Var 0))) (c_at (c_lam (c_at (Var 0) (Var 0))) (c_lam (Var 0)))) (c_at (c_at (c_lam (Var 0)) (c_lam (Var 0))) (c_at (c_lam (c_at (Var 0) (Var 0))) (c_lam (Var 0))))"
    by (rule next_step[OF f2 f5]) simp
  have f7: "step (c_at (c_lam (Var 0)) (c_lam (Var 0))) (c_lam (Var 0))"
    using rule_beta[where M = "Var 0" and V = "c_lam (Var 0)", OF f3]
    by (simp only: substitution)
  have f8: "step (c_at (c_at (c_lam (Var 0)) (c_lam (Var 0))) (c_at (c_lam (c_at (Var 0) (Var 0))) (c_lam (Var 0)))) (c_at (c_lam (Var 0)) (c_at (c_lam (c_at (Var 0) (Var 0))) (c_lam (Var 0))))"
    by (rule in_frame_1[where b = "c_at (c_lam (c_at (Var 0) (Var 0))) (c_lam (Var 0))" and s = "c_at (c_lam (Var 0)) (c_lam (Var 0))" and t = "c_lam (Var 0)", OF f7])
  have f9: "steps 2 (c_at (c_at (c_lam (c_at (Var 0) (Var 0))) (c_lam (Var 0))) (c_at (c_lam (c_at (Var 0) (Var 0))) (c_lam (Var 0)))) (c_at (c_lam (Var 0)) (c_at (c_lam (c_at (Var 0) (Var 0))) (c_lam (Var 0))))"
    by (rule next_step[OF f6 f8]) simp
  have f10: "step (c_at (c_lam (Var 0)) (c_at (c_lam (c_at (Var 0) (Var 0))) (c_lam (Var 0)))) (c_at (c_lam (Var 0)) (c_at (c_lam (Var 0)) (c_lam (Var 0))))"
    by (rule in_frame_2[where a = "c_lam (Var 0)" and s = "c_at (c_lam (c_at (Var 0) (Var 0))) (c_lam (Var 0))" and t = "c_at (c_lam (Var 0)) (c_lam (Var 0))", OF f3 f4])
  have f11: "steps 3 (c_at (c_at (c_lam (c_at (Var 0) (Var 0))) (c_lam (Var 0))) (c_at (c_lam (c_at (Var 0) (Var 0))) (c_lam (Var 0)))) (c_at (c_lam (Var 0)) (c_at (c_lam (Var 0)) (c_lam (Var 0))))"
    by (rule next_step[OF f9 f10]) simp
  have f12: "step (c_at (c_lam (Var 0)) (c_at (c_lam (Var 0)) (c_lam (Var 0)))) (c_at (c_lam (Var 0)) (c_lam (Var 0)))"
    by (rule in_frame_2[where a = "c_lam (Var 0)" and s = "c_at (c_lam (Var 0)) (c_lam (Var 0))" and t = "c_lam (Var 0)", OF f3 f7])
  have f13: "steps 4 (c_at (c_at (c_lam (c_at (Var 0) (Var 0))) (c_lam (Var 0))) (c_at (c_lam (c_at (Var 0) (Var 0))) (c_lam (Var 0)))) (c_at (c_lam (Var 0)) (c_lam (Var 0)))"
    by (rule next_step[OF f11 f12]) simp
  have f14: "steps 5 (c_at (c_at (c_lam (c_at (Var 0) (Var 0))) (c_lam (Var 0))) (c_at (c_lam (c_at (Var 0) (Var 0))) (c_lam (Var 0)))) (c_lam (Var 0))"
    by (rule next_step[OF f13 f7]) simp
  show "refines (c_at (c_lam (c_at (Var 0) (Var 0))) (c_at (c_lam (c_at (Var 0) (Var 0))) (c_lam (Var 0)))) (c_at (c_at (c_lam (c_at (Var 0) (Var 0))) (c_lam (Var 0))) (c_at (c_lam (c_at (Var 0) (Var 0))) (c_lam (Var 0))))"
    by (rule f1)
  show "steps 5 (c_at (c_at (c_lam (c_at (Var 0) (Var 0))) (c_lam (Var 0))) (c_at (c_lam (c_at (Var 0) (Var 0))) (c_lam (Var 0)))) (c_lam (Var 0))"
    by (rule f14)
  show "belongs g_V (c_lam (Var 0))"
    by (rule f3)
qed

end
