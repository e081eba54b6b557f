(* Written by critpair export. Claim: improvement. Proof method: coherence.
   Problem SHA-256: 96250b230910bae4816d89b45391f880cbab9050d92703b32eaad224040dce83

   This theory states the certificate's joins and runs, not the claim itself.
   For each case with a join, it proves the fork and the join from the case's
   assumptions, with the numbers of steps.
   It does not prove the other cases, that the cases are exhaustive, or that the
   rule is an improvement.
   Assumptions named granted_N occur in 8 of its 9 lemmas. They are not the case's own:
   the comment beside each says why it holds, and this theory does not prove that.

   Isabelle has not been run on this file, nor on any other output of this exporter.
   Nothing here is checked until this command succeeds: isabelle build -D . *)

theory Certificate
  imports Main
begin

datatype tm =
    Var nat
  | c_lam tm  (* lam ; binds 1 in argument 1 *)
  | c_at tm tm  (* @ *)
  | c_let tm tm  (* let ; binds 1 in argument 2 *)

(* Substitution without capture. Variables are de Bruijn indices. In sub s t, the term s x takes
   the place of each free variable x of t. *)
primrec keep :: "(nat \<Rightarrow> nat) \<Rightarrow> nat \<Rightarrow> nat" where
  "keep f 0 = 0"
| "keep f (Suc x) = Suc (f x)"

primrec rename :: "(nat \<Rightarrow> nat) \<Rightarrow> tm \<Rightarrow> tm" where
  "rename f (Var x) = Var (f x)"
| "rename f (c_lam a) = c_lam (rename (keep f) a)"
| "rename f (c_at a b) = c_at (rename f a) (rename f b)"
| "rename f (c_let a b) = c_let (rename f a) (rename (keep f) b)"

primrec beneath :: "(nat \<Rightarrow> tm) \<Rightarrow> nat \<Rightarrow> tm" where
  "beneath s 0 = Var 0"
| "beneath s (Suc x) = rename Suc (s x)"

primrec sub :: "(nat \<Rightarrow> tm) \<Rightarrow> tm \<Rightarrow> tm" where
  sub_Var: "sub s (Var x) = s x"
| sub_c_lam: "sub s (c_lam a) = c_lam (sub (beneath s) a)"
| sub_c_at: "sub s (c_at a b) = c_at (sub s a) (sub s b)"
| sub_c_let: "sub s (c_let a b) = c_let (sub s a) (sub (beneath s) b)"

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
  sub_c_let

datatype grammar =
    g_V  (* the class V *)
  | g_A  (* the values A *)
  | g_E  (* the evaluation contexts E *)

(* The variables *)
inductive is_variable :: "tm \<Rightarrow> bool" where
  any_variable: "is_variable (Var x)"

(* The members of each grammar. In a context, variable 0 is the hole *)
inductive belongs :: "grammar \<Rightarrow> tm \<Rightarrow> bool" where
  production_1_g_V: "belongs g_V (c_lam a)"
| production_1_g_A: "belongs g_A (c_lam a)"
| production_2_g_A: "belongs g_A b \<Longrightarrow> belongs g_A (c_let a b)"
| hole_g_E: "belongs g_E (Var 0)"
| frame_1_g_E: "belongs g_E C \<Longrightarrow> belongs g_E (c_at C (sub (up (Suc 0)) b))"
| frame_2_g_E: "belongs g_E C \<Longrightarrow> belongs g_E (c_let (sub (up (Suc 0)) a) (sub (dot (Var (Suc 0)) (dot (Var 0) (up (Suc (Suc 0))))) C))"
| frame_3_g_E: "belongs g_E b \<Longrightarrow> belongs g_E C \<Longrightarrow> belongs g_E (c_let C (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) b))"

(* One step of evaluation: a rule, inside any number of frames *)
inductive step :: "tm \<Rightarrow> tm \<Rightarrow> bool" where
  rule_intro: "step (c_at (c_lam M) N) (c_let N M)"  (* intro *)
| rule_copy: "belongs g_V V \<Longrightarrow> belongs g_E E \<Longrightarrow> step (c_let V (sub (dot (Var 0) (up 0)) E)) (c_let V (sub (dot (sub (up (Suc 0)) V) (up 0)) E))"  (* copy *)
| rule_lift: "belongs g_A A \<Longrightarrow> step (c_at (c_let L A) N) (c_let L (c_at A (sub (up (Suc 0)) N)))"  (* lift *)
| rule_assoc: "belongs g_A A \<Longrightarrow> belongs g_E E \<Longrightarrow> step (c_let (c_let L A) (sub (dot (Var 0) (up 0)) E)) (c_let L (c_let A (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"  (* assoc *)
| in_frame_1: "step s t \<Longrightarrow> step (c_at s b) (c_at t b)"
| in_frame_2: "step s t \<Longrightarrow> step (c_let a s) (c_let a t)"
| in_frame_3: "belongs g_E b \<Longrightarrow> step s t \<Longrightarrow> step (c_let s (sub (dot (Var 0) (up 0)) b)) (c_let t (sub (dot (Var 0) (up 0)) b))"

(* Exactly this many steps *)
inductive steps :: "nat \<Rightarrow> tm \<Rightarrow> tm \<Rightarrow> bool" where
  no_step: "steps 0 t t"
| next_step: "steps k s t \<Longrightarrow> step t u \<Longrightarrow> n = k + 1 \<Longrightarrow> steps n s u"

(* One step of refinement: the claimed rule or a further one, anywhere in a term *)
inductive refines :: "tm \<Rightarrow> tm \<Rightarrow> bool" where
  claimed_assoc_needed: "belongs g_E E \<Longrightarrow> refines (c_let (c_let L M) (sub (dot (Var 0) (up 0)) E)) (c_let L (c_let M (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"  (* assoc-needed *)
| inside_1_c_lam: "refines s t \<Longrightarrow> refines (c_lam s) (c_lam t)"
| inside_1_c_at: "refines s t \<Longrightarrow> refines (c_at s b) (c_at t b)"
| inside_2_c_at: "refines s t \<Longrightarrow> refines (c_at a s) (c_at a t)"
| inside_1_c_let: "refines s t \<Longrightarrow> refines (c_let s b) (c_let t b)"
| inside_2_c_let: "refines s t \<Longrightarrow> refines (c_let a s) (c_let a t)"

(* Any number of them *)
inductive refinements :: "tm \<Rightarrow> tm \<Rightarrow> bool" where
  no_refinement: "refinements t t"
| next_refinement: "refinements s t \<Longrightarrow> refines t u \<Longrightarrow> refinements s u"
| next_refinements: "refinements s t \<Longrightarrow> refinements t u \<Longrightarrow> refinements s u"

(* Evaluation and refinement join at no extra cost: rule assoc against rule assoc-needed *)
lemma join_3:
  fixes L M E :: tm
  assumes given_1: "belongs g_E E"
    and given_2: "belongs g_A M"
  shows "step (c_let (c_let L M) (sub (dot (Var 0) (up 0)) E)) (c_let L (c_let M (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    and "refines (c_let (c_let L M) (sub (dot (Var 0) (up 0)) E)) (c_let L (c_let M (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    and "steps 0 (c_let L (c_let M (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E))) (c_let L (c_let M (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    and "refinements (c_let L (c_let M (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E))) (c_let L (c_let M (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    and "steps 0 (c_let L (c_let M (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E))) (c_let L (c_let M (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    and "(0::nat) \<le> 1 + 0"
proof -
  have f1: "step (c_let (c_let L M) (sub (dot (Var 0) (up 0)) E)) (c_let L (c_let M (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    using rule_assoc[where L = "L" and A = "M" and E = "E", OF given_2 given_1]
    by (simp only: substitution)
  have f2: "refines (c_let (c_let L M) (sub (dot (Var 0) (up 0)) E)) (c_let L (c_let M (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    using claimed_assoc_needed[where L = "L" and M = "M" and E = "E", OF given_1]
    by (simp only: substitution)
  have f3: "steps 0 (c_let L (c_let M (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E))) (c_let L (c_let M (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    by (rule no_step)
  have f4: "refinements (c_let L (c_let M (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E))) (c_let L (c_let M (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    by (rule no_refinement)
  have f5: "(0::nat) \<le> 1 + 0"
    by simp
  show "step (c_let (c_let L M) (sub (dot (Var 0) (up 0)) E)) (c_let L (c_let M (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    by (rule f1)
  show "refines (c_let (c_let L M) (sub (dot (Var 0) (up 0)) E)) (c_let L (c_let M (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    by (rule f2)
  show "steps 0 (c_let L (c_let M (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E))) (c_let L (c_let M (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    by (rule f3)
  show "refinements (c_let L (c_let M (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E))) (c_let L (c_let M (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    by (rule f4)
  show "steps 0 (c_let L (c_let M (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E))) (c_let L (c_let M (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    by (rule f3)
  show "(0::nat) \<le> 1 + 0"
    by (rule f5)
qed

(* Evaluation and refinement join at no extra cost: rule copy against rule assoc-needed *)
lemma join_7:
  fixes L E E1 :: tm
  assumes given_1: "belongs g_E E"
    and given_2: "belongs g_E E1"
    and given_3: "belongs g_V L"
    and granted_1: "belongs g_E (sub (dot (Var 0) (dot (Var (Suc 0)) (up (Suc (Suc (Suc 0)))))) E)"  (* an assumption, by the substitution lemma *)
  shows "step (c_let (c_let L (sub (dot (Var 0) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let (c_let L (sub (dot (sub (up (Suc 0)) L) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E))"
    and "refines (c_let (c_let L (sub (dot (Var 0) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let L (c_let (sub (dot (Var 0) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    and "steps 0 (c_let (c_let L (sub (dot (sub (up (Suc 0)) L) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let (c_let L (sub (dot (sub (up (Suc 0)) L) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E))"
    and "refinements (c_let (c_let L (sub (dot (sub (up (Suc 0)) L) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let L (c_let (sub (dot (sub (up (Suc 0)) L) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    and "steps 1 (c_let L (c_let (sub (dot (Var 0) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E))) (c_let L (c_let (sub (dot (sub (up (Suc 0)) L) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    and "(1::nat) \<le> 1 + 0"
proof -
  have f1: "step (c_let L (sub (dot (Var 0) (up 0)) E1)) (c_let L (sub (dot (sub (up (Suc 0)) L) (up 0)) E1))"
    using rule_copy[where V = "L" and E = "E1", OF given_3 given_2]
    by (simp only: substitution)
  have f2: "step (c_let (c_let L (sub (dot (Var 0) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let (c_let L (sub (dot (sub (up (Suc 0)) L) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E))"
    using in_frame_3[where b = "E" and s = "c_let L (sub (dot (Var 0) (up 0)) E1)" and t = "c_let L (sub (dot (sub (up (Suc 0)) L) (up 0)) E1)", OF given_1 f1]
    by (simp only: substitution)
  have f3: "refines (c_let (c_let L (sub (dot (Var 0) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let L (c_let (sub (dot (Var 0) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    using claimed_assoc_needed[where L = "L" and M = "sub (dot (Var 0) (up 0)) E1" and E = "E", OF given_1]
    by (simp only: substitution)
  have f4: "steps 0 (c_let (c_let L (sub (dot (sub (up (Suc 0)) L) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let (c_let L (sub (dot (sub (up (Suc 0)) L) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E))"
    by (rule no_step)
  have f5: "refinements (c_let (c_let L (sub (dot (sub (up (Suc 0)) L) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let (c_let L (sub (dot (sub (up (Suc 0)) L) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E))"
    by (rule no_refinement)
  have f6: "refines (c_let (c_let L (sub (dot (sub (up (Suc 0)) L) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let L (c_let (sub (dot (sub (up (Suc 0)) L) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    using claimed_assoc_needed[where L = "L" and M = "sub (dot (sub (up (Suc 0)) L) (up 0)) E1" and E = "E", OF given_1]
    by (simp only: substitution)
  have f7: "refinements (c_let (c_let L (sub (dot (sub (up (Suc 0)) L) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let L (c_let (sub (dot (sub (up (Suc 0)) L) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    by (rule next_refinement[OF f5 f6])
  have f8: "steps 0 (c_let L (c_let (sub (dot (Var 0) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E))) (c_let L (c_let (sub (dot (Var 0) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    by (rule no_step)
  have f9: "belongs g_E (c_let E1 (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc (Suc 0)))))) E))"
    using frame_3_g_E[where b = "sub (dot (Var 0) (dot (Var (Suc 0)) (up (Suc (Suc (Suc 0)))))) E" and C = "E1", OF granted_1 given_2]
    by (simp only: substitution)
  have f10: "step (c_let L (c_let (sub (dot (Var 0) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E))) (c_let L (c_let (sub (dot (sub (up (Suc 0)) L) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    using rule_copy[where V = "L" and E = "c_let E1 (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc (Suc 0)))))) E)", OF given_3 f9]
    by (simp only: substitution)
  have f11: "steps 1 (c_let L (c_let (sub (dot (Var 0) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E))) (c_let L (c_let (sub (dot (sub (up (Suc 0)) L) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    by (rule next_step[OF f8 f10]) simp
  have f12: "(1::nat) \<le> 1 + 0"
    by simp
  show "step (c_let (c_let L (sub (dot (Var 0) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let (c_let L (sub (dot (sub (up (Suc 0)) L) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E))"
    by (rule f2)
  show "refines (c_let (c_let L (sub (dot (Var 0) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let L (c_let (sub (dot (Var 0) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    by (rule f3)
  show "steps 0 (c_let (c_let L (sub (dot (sub (up (Suc 0)) L) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let (c_let L (sub (dot (sub (up (Suc 0)) L) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E))"
    by (rule f4)
  show "refinements (c_let (c_let L (sub (dot (sub (up (Suc 0)) L) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let L (c_let (sub (dot (sub (up (Suc 0)) L) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    by (rule f7)
  show "steps 1 (c_let L (c_let (sub (dot (Var 0) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E))) (c_let L (c_let (sub (dot (sub (up (Suc 0)) L) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    by (rule f11)
  show "(1::nat) \<le> 1 + 0"
    by (rule f12)
qed

(* Evaluation and refinement join at no extra cost: rule assoc against rule assoc-needed *)
lemma join_8:
  fixes E L A E1 :: tm
  assumes given_1: "belongs g_E E"
    and given_2: "belongs g_E E1"
    and given_3: "belongs g_A A"
    and granted_1: "belongs g_E (sub (dot (Var 0) (dot (Var (Suc 0)) (up (Suc (Suc (Suc 0)))))) E)"  (* an assumption, by the substitution lemma *)
  shows "step (c_let (c_let (c_let L A) (sub (dot (Var 0) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let (c_let L (c_let A (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E1))) (sub (dot (Var 0) (up 0)) E))"
    and "refines (c_let (c_let (c_let L A) (sub (dot (Var 0) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let (c_let L A) (c_let (sub (dot (Var 0) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    and "steps 0 (c_let (c_let L (c_let A (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E1))) (sub (dot (Var 0) (up 0)) E)) (c_let (c_let L (c_let A (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E1))) (sub (dot (Var 0) (up 0)) E))"
    and "refinements (c_let (c_let L (c_let A (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E1))) (sub (dot (Var 0) (up 0)) E)) (c_let L (c_let A (c_let (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc (Suc 0)))))) E))))"
    and "steps 1 (c_let (c_let L A) (c_let (sub (dot (Var 0) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E))) (c_let L (c_let A (c_let (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc (Suc 0)))))) E))))"
    and "(1::nat) \<le> 1 + 0"
proof -
  have f1: "step (c_let (c_let L A) (sub (dot (Var 0) (up 0)) E1)) (c_let L (c_let A (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E1)))"
    using rule_assoc[where L = "L" and A = "A" and E = "E1", OF given_3 given_2]
    by (simp only: substitution)
  have f2: "step (c_let (c_let (c_let L A) (sub (dot (Var 0) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let (c_let L (c_let A (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E1))) (sub (dot (Var 0) (up 0)) E))"
    using in_frame_3[where b = "E" and s = "c_let (c_let L A) (sub (dot (Var 0) (up 0)) E1)" and t = "c_let L (c_let A (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E1))", OF given_1 f1]
    by (simp only: substitution)
  have f3: "refines (c_let (c_let (c_let L A) (sub (dot (Var 0) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let (c_let L A) (c_let (sub (dot (Var 0) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    using claimed_assoc_needed[where L = "c_let L A" and M = "sub (dot (Var 0) (up 0)) E1" and E = "E", OF given_1]
    by (simp only: substitution)
  have f4: "steps 0 (c_let (c_let L (c_let A (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E1))) (sub (dot (Var 0) (up 0)) E)) (c_let (c_let L (c_let A (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E1))) (sub (dot (Var 0) (up 0)) E))"
    by (rule no_step)
  have f5: "refinements (c_let (c_let L (c_let A (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E1))) (sub (dot (Var 0) (up 0)) E)) (c_let (c_let L (c_let A (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E1))) (sub (dot (Var 0) (up 0)) E))"
    by (rule no_refinement)
  have f6: "refines (c_let (c_let L (c_let A (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E1))) (sub (dot (Var 0) (up 0)) E)) (c_let L (c_let (c_let A (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E1)) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    using claimed_assoc_needed[where L = "L" and M = "c_let A (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E1)" and E = "E", OF given_1]
    by (simp only: substitution)
  have f7: "refinements (c_let (c_let L (c_let A (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E1))) (sub (dot (Var 0) (up 0)) E)) (c_let L (c_let (c_let A (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E1)) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    by (rule next_refinement[OF f5 f6])
  have f8: "refines (c_let (c_let A (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E1)) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)) (c_let A (c_let (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc (Suc 0)))))) E)))"
    using claimed_assoc_needed[where L = "A" and M = "sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E1" and E = "sub (dot (Var 0) (dot (Var (Suc 0)) (up (Suc (Suc (Suc 0)))))) E", OF granted_1]
    by (simp only: substitution)
  have f9: "refines (c_let L (c_let (c_let A (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E1)) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E))) (c_let L (c_let A (c_let (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc (Suc 0)))))) E))))"
    by (rule inside_2_c_let[OF f8])
  have f10: "refinements (c_let (c_let L (c_let A (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E1))) (sub (dot (Var 0) (up 0)) E)) (c_let L (c_let A (c_let (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc (Suc 0)))))) E))))"
    by (rule next_refinement[OF f7 f9])
  have f11: "steps 0 (c_let (c_let L A) (c_let (sub (dot (Var 0) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E))) (c_let (c_let L A) (c_let (sub (dot (Var 0) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    by (rule no_step)
  have f12: "belongs g_E (c_let E1 (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc (Suc 0)))))) E))"
    using frame_3_g_E[where b = "sub (dot (Var 0) (dot (Var (Suc 0)) (up (Suc (Suc (Suc 0)))))) E" and C = "E1", OF granted_1 given_2]
    by (simp only: substitution)
  have f13: "step (c_let (c_let L A) (c_let (sub (dot (Var 0) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E))) (c_let L (c_let A (c_let (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc (Suc 0)))))) E))))"
    using rule_assoc[where L = "L" and A = "A" and E = "c_let E1 (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc (Suc 0)))))) E)", OF given_3 f12]
    by (simp only: substitution)
  have f14: "steps 1 (c_let (c_let L A) (c_let (sub (dot (Var 0) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E))) (c_let L (c_let A (c_let (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc (Suc 0)))))) E))))"
    by (rule next_step[OF f11 f13]) simp
  have f15: "(1::nat) \<le> 1 + 0"
    by simp
  show "step (c_let (c_let (c_let L A) (sub (dot (Var 0) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let (c_let L (c_let A (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E1))) (sub (dot (Var 0) (up 0)) E))"
    by (rule f2)
  show "refines (c_let (c_let (c_let L A) (sub (dot (Var 0) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let (c_let L A) (c_let (sub (dot (Var 0) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    by (rule f3)
  show "steps 0 (c_let (c_let L (c_let A (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E1))) (sub (dot (Var 0) (up 0)) E)) (c_let (c_let L (c_let A (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E1))) (sub (dot (Var 0) (up 0)) E))"
    by (rule f4)
  show "refinements (c_let (c_let L (c_let A (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E1))) (sub (dot (Var 0) (up 0)) E)) (c_let L (c_let A (c_let (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc (Suc 0)))))) E))))"
    by (rule f10)
  show "steps 1 (c_let (c_let L A) (c_let (sub (dot (Var 0) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E))) (c_let L (c_let A (c_let (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc (Suc 0)))))) E))))"
    by (rule f14)
  show "(1::nat) \<le> 1 + 0"
    by (rule f15)
qed

(* Evaluation and refinement join at no extra cost: an assumed step against rule assoc-needed *)
lemma join_9:
  fixes L M E M' :: tm
  assumes given_1: "belongs g_E E"
    and given_2: "step M M'"
    and granted_1: "belongs g_E (sub (dot (Var 0) (dot (Var (Suc 0)) (up (Suc (Suc (Suc 0)))))) E)"  (* an assumption, by the substitution lemma *)
  shows "step (c_let (c_let L M) (sub (dot (Var 0) (up 0)) E)) (c_let (c_let L M') (sub (dot (Var 0) (up 0)) E))"
    and "refines (c_let (c_let L M) (sub (dot (Var 0) (up 0)) E)) (c_let L (c_let M (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    and "steps 0 (c_let (c_let L M') (sub (dot (Var 0) (up 0)) E)) (c_let (c_let L M') (sub (dot (Var 0) (up 0)) E))"
    and "refinements (c_let (c_let L M') (sub (dot (Var 0) (up 0)) E)) (c_let L (c_let M' (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    and "steps 1 (c_let L (c_let M (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E))) (c_let L (c_let M' (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    and "(1::nat) \<le> 1 + 0"
proof -
  have f1: "step (c_let L M) (c_let L M')"
    by (rule in_frame_2[where a = "L" and s = "M" and t = "M'", OF given_2])
  have f2: "step (c_let (c_let L M) (sub (dot (Var 0) (up 0)) E)) (c_let (c_let L M') (sub (dot (Var 0) (up 0)) E))"
    using in_frame_3[where b = "E" and s = "c_let L M" and t = "c_let L M'", OF given_1 f1]
    by (simp only: substitution)
  have f3: "refines (c_let (c_let L M) (sub (dot (Var 0) (up 0)) E)) (c_let L (c_let M (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    using claimed_assoc_needed[where L = "L" and M = "M" and E = "E", OF given_1]
    by (simp only: substitution)
  have f4: "steps 0 (c_let (c_let L M') (sub (dot (Var 0) (up 0)) E)) (c_let (c_let L M') (sub (dot (Var 0) (up 0)) E))"
    by (rule no_step)
  have f5: "refinements (c_let (c_let L M') (sub (dot (Var 0) (up 0)) E)) (c_let (c_let L M') (sub (dot (Var 0) (up 0)) E))"
    by (rule no_refinement)
  have f6: "refines (c_let (c_let L M') (sub (dot (Var 0) (up 0)) E)) (c_let L (c_let M' (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    using claimed_assoc_needed[where L = "L" and M = "M'" and E = "E", OF given_1]
    by (simp only: substitution)
  have f7: "refinements (c_let (c_let L M') (sub (dot (Var 0) (up 0)) E)) (c_let L (c_let M' (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    by (rule next_refinement[OF f5 f6])
  have f8: "steps 0 (c_let L (c_let M (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E))) (c_let L (c_let M (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    by (rule no_step)
  have f9: "step (c_let M (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)) (c_let M' (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E))"
    using in_frame_3[where b = "sub (dot (Var 0) (dot (Var (Suc 0)) (up (Suc (Suc (Suc 0)))))) E" and s = "M" and t = "M'", OF granted_1 given_2]
    by (simp only: substitution)
  have f10: "step (c_let L (c_let M (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E))) (c_let L (c_let M' (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    by (rule in_frame_2[where a = "L" and s = "c_let M (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)" and t = "c_let M' (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)", OF f9])
  have f11: "steps 1 (c_let L (c_let M (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E))) (c_let L (c_let M' (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    by (rule next_step[OF f8 f10]) simp
  have f12: "(1::nat) \<le> 1 + 0"
    by simp
  show "step (c_let (c_let L M) (sub (dot (Var 0) (up 0)) E)) (c_let (c_let L M') (sub (dot (Var 0) (up 0)) E))"
    by (rule f2)
  show "refines (c_let (c_let L M) (sub (dot (Var 0) (up 0)) E)) (c_let L (c_let M (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    by (rule f3)
  show "steps 0 (c_let (c_let L M') (sub (dot (Var 0) (up 0)) E)) (c_let (c_let L M') (sub (dot (Var 0) (up 0)) E))"
    by (rule f4)
  show "refinements (c_let (c_let L M') (sub (dot (Var 0) (up 0)) E)) (c_let L (c_let M' (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    by (rule f7)
  show "steps 1 (c_let L (c_let M (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E))) (c_let L (c_let M' (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    by (rule f11)
  show "(1::nat) \<le> 1 + 0"
    by (rule f12)
qed

(* Evaluation and refinement join at no extra cost: an assumed step against rule assoc-needed *)
lemma join_10:
  fixes L E E1 L' :: tm
  assumes given_1: "belongs g_E E"
    and given_2: "belongs g_E E1"
    and given_3: "step L L'"
    and granted_1: "belongs g_E (sub (dot (Var 0) (dot (Var (Suc 0)) (up (Suc (Suc (Suc 0)))))) E)"  (* an assumption, by the substitution lemma *)
  shows "step (c_let (c_let L (sub (dot (Var 0) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let (c_let L' (sub (dot (Var 0) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E))"
    and "refines (c_let (c_let L (sub (dot (Var 0) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let L (c_let (sub (dot (Var 0) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    and "steps 0 (c_let (c_let L' (sub (dot (Var 0) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let (c_let L' (sub (dot (Var 0) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E))"
    and "refinements (c_let (c_let L' (sub (dot (Var 0) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let L' (c_let (sub (dot (Var 0) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    and "steps 1 (c_let L (c_let (sub (dot (Var 0) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E))) (c_let L' (c_let (sub (dot (Var 0) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    and "(1::nat) \<le> 1 + 0"
proof -
  have f1: "step (c_let L (sub (dot (Var 0) (up 0)) E1)) (c_let L' (sub (dot (Var 0) (up 0)) E1))"
    using in_frame_3[where b = "E1" and s = "L" and t = "L'", OF given_2 given_3]
    by (simp only: substitution)
  have f2: "step (c_let (c_let L (sub (dot (Var 0) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let (c_let L' (sub (dot (Var 0) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E))"
    using in_frame_3[where b = "E" and s = "c_let L (sub (dot (Var 0) (up 0)) E1)" and t = "c_let L' (sub (dot (Var 0) (up 0)) E1)", OF given_1 f1]
    by (simp only: substitution)
  have f3: "refines (c_let (c_let L (sub (dot (Var 0) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let L (c_let (sub (dot (Var 0) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    using claimed_assoc_needed[where L = "L" and M = "sub (dot (Var 0) (up 0)) E1" and E = "E", OF given_1]
    by (simp only: substitution)
  have f4: "steps 0 (c_let (c_let L' (sub (dot (Var 0) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let (c_let L' (sub (dot (Var 0) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E))"
    by (rule no_step)
  have f5: "refinements (c_let (c_let L' (sub (dot (Var 0) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let (c_let L' (sub (dot (Var 0) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E))"
    by (rule no_refinement)
  have f6: "refines (c_let (c_let L' (sub (dot (Var 0) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let L' (c_let (sub (dot (Var 0) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    using claimed_assoc_needed[where L = "L'" and M = "sub (dot (Var 0) (up 0)) E1" and E = "E", OF given_1]
    by (simp only: substitution)
  have f7: "refinements (c_let (c_let L' (sub (dot (Var 0) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let L' (c_let (sub (dot (Var 0) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    by (rule next_refinement[OF f5 f6])
  have f8: "steps 0 (c_let L (c_let (sub (dot (Var 0) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E))) (c_let L (c_let (sub (dot (Var 0) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    by (rule no_step)
  have f9: "belongs g_E (c_let E1 (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc (Suc 0)))))) E))"
    using frame_3_g_E[where b = "sub (dot (Var 0) (dot (Var (Suc 0)) (up (Suc (Suc (Suc 0)))))) E" and C = "E1", OF granted_1 given_2]
    by (simp only: substitution)
  have f10: "step (c_let L (c_let (sub (dot (Var 0) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E))) (c_let L' (c_let (sub (dot (Var 0) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    using in_frame_3[where b = "c_let E1 (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc (Suc 0)))))) E)" and s = "L" and t = "L'", OF f9 given_3]
    by (simp only: substitution)
  have f11: "steps 1 (c_let L (c_let (sub (dot (Var 0) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E))) (c_let L' (c_let (sub (dot (Var 0) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    by (rule next_step[OF f8 f10]) simp
  have f12: "(1::nat) \<le> 1 + 0"
    by simp
  show "step (c_let (c_let L (sub (dot (Var 0) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let (c_let L' (sub (dot (Var 0) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E))"
    by (rule f2)
  show "refines (c_let (c_let L (sub (dot (Var 0) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let L (c_let (sub (dot (Var 0) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    by (rule f3)
  show "steps 0 (c_let (c_let L' (sub (dot (Var 0) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let (c_let L' (sub (dot (Var 0) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E))"
    by (rule f4)
  show "refinements (c_let (c_let L' (sub (dot (Var 0) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let L' (c_let (sub (dot (Var 0) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    by (rule f7)
  show "steps 1 (c_let L (c_let (sub (dot (Var 0) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E))) (c_let L' (c_let (sub (dot (Var 0) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    by (rule f11)
  show "(1::nat) \<le> 1 + 0"
    by (rule f12)
qed

(* Refinement leaves a context around the filler: rule assoc-needed *)
lemma context_kept_15:
  fixes L E E1 h :: tm
  assumes given_1: "belongs g_E E"
    and given_2: "belongs g_E E1"
    and granted_1: "belongs g_E (sub (dot (Var 0) (dot (Var (Suc 0)) (up (Suc (Suc (Suc 0)))))) E)"  (* an assumption, by the substitution lemma *)
  shows "refines (c_let (c_let L (sub (dot (Var (Suc 0)) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let L (c_let (sub (dot (Var (Suc 0)) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    and "refinements (c_let (c_let L (sub (dot (sub (up (Suc (Suc 0))) h) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let L (c_let (sub (dot (sub (up (Suc (Suc 0))) h) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    and "belongs g_E (c_let (sub (up (Suc 0)) L) (c_let (sub (dot (Var (Suc 0)) (dot (Var 0) (up (Suc (Suc 0))))) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc (Suc 0)))))) E)))"
    and "c_let L (c_let (sub (dot (Var (Suc 0)) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)) = sub (dot (Var 0) (up 0)) (c_let (sub (up (Suc 0)) L) (c_let (sub (dot (Var (Suc 0)) (dot (Var 0) (up (Suc (Suc 0))))) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc (Suc 0)))))) E)))"
    and "c_let L (c_let (sub (dot (sub (up (Suc (Suc 0))) h) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)) = sub (dot (sub (up (Suc 0)) h) (up 0)) (c_let (sub (up (Suc 0)) L) (c_let (sub (dot (Var (Suc 0)) (dot (Var 0) (up (Suc (Suc 0))))) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc (Suc 0)))))) E)))"
proof -
  have f1: "refines (c_let (c_let L (sub (dot (Var (Suc 0)) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let L (c_let (sub (dot (Var (Suc 0)) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    using claimed_assoc_needed[where L = "L" and M = "sub (dot (Var (Suc 0)) (up 0)) E1" and E = "E", OF given_1]
    by (simp only: substitution)
  have f2: "refinements (c_let (c_let L (sub (dot (sub (up (Suc (Suc 0))) h) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let (c_let L (sub (dot (sub (up (Suc (Suc 0))) h) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E))"
    by (rule no_refinement)
  have f3: "refines (c_let (c_let L (sub (dot (sub (up (Suc (Suc 0))) h) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let L (c_let (sub (dot (sub (up (Suc (Suc 0))) h) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    using claimed_assoc_needed[where L = "L" and M = "sub (dot (sub (up (Suc (Suc 0))) h) (up 0)) E1" and E = "E", OF given_1]
    by (simp only: substitution)
  have f4: "refinements (c_let (c_let L (sub (dot (sub (up (Suc (Suc 0))) h) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let L (c_let (sub (dot (sub (up (Suc (Suc 0))) h) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    by (rule next_refinement[OF f2 f3])
  have f5: "belongs g_E (c_let E1 (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc (Suc 0)))))) E))"
    using frame_3_g_E[where b = "sub (dot (Var 0) (dot (Var (Suc 0)) (up (Suc (Suc (Suc 0)))))) E" and C = "E1", OF granted_1 given_2]
    by (simp only: substitution)
  have f6: "belongs g_E (c_let (sub (up (Suc 0)) L) (c_let (sub (dot (Var (Suc 0)) (dot (Var 0) (up (Suc (Suc 0))))) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc (Suc 0)))))) E)))"
    using frame_2_g_E[where a = "L" and C = "c_let E1 (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc (Suc 0)))))) E)", OF f5]
    by (simp only: substitution)
  have f7: "c_let L (c_let (sub (dot (Var (Suc 0)) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)) = sub (dot (Var 0) (up 0)) (c_let (sub (up (Suc 0)) L) (c_let (sub (dot (Var (Suc 0)) (dot (Var 0) (up (Suc (Suc 0))))) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc (Suc 0)))))) E)))"
    by (simp only: substitution)
  have f8: "c_let L (c_let (sub (dot (sub (up (Suc (Suc 0))) h) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)) = sub (dot (sub (up (Suc 0)) h) (up 0)) (c_let (sub (up (Suc 0)) L) (c_let (sub (dot (Var (Suc 0)) (dot (Var 0) (up (Suc (Suc 0))))) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc (Suc 0)))))) E)))"
    by (simp only: substitution)
  show "refines (c_let (c_let L (sub (dot (Var (Suc 0)) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let L (c_let (sub (dot (Var (Suc 0)) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    by (rule f1)
  show "refinements (c_let (c_let L (sub (dot (sub (up (Suc (Suc 0))) h) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let L (c_let (sub (dot (sub (up (Suc (Suc 0))) h) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    by (rule f4)
  show "belongs g_E (c_let (sub (up (Suc 0)) L) (c_let (sub (dot (Var (Suc 0)) (dot (Var 0) (up (Suc (Suc 0))))) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc (Suc 0)))))) E)))"
    by (rule f6)
  show "c_let L (c_let (sub (dot (Var (Suc 0)) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)) = sub (dot (Var 0) (up 0)) (c_let (sub (up (Suc 0)) L) (c_let (sub (dot (Var (Suc 0)) (dot (Var 0) (up (Suc (Suc 0))))) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc (Suc 0)))))) E)))"
    by (rule f7)
  show "c_let L (c_let (sub (dot (sub (up (Suc (Suc 0))) h) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)) = sub (dot (sub (up (Suc 0)) h) (up 0)) (c_let (sub (up (Suc 0)) L) (c_let (sub (dot (Var (Suc 0)) (dot (Var 0) (up (Suc (Suc 0))))) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc (Suc 0)))))) E)))"
    by (rule f8)
qed

(* Refinement leaves a context around the filler: rule assoc-needed *)
lemma context_kept_16:
  fixes E E1 E2 h :: tm
  assumes given_1: "belongs g_E E"
    and given_2: "belongs g_E E1"
    and given_3: "belongs g_E E2"
    and granted_1: "belongs g_E (sub (dot (Var 0) (dot (Var (Suc 0)) (up (Suc (Suc (Suc 0)))))) E)"  (* an assumption, by the substitution lemma *)
  shows "refines (c_let (c_let (sub (dot (Var 0) (up 0)) E2) (sub (dot (Var 0) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let (sub (dot (Var 0) (up 0)) E2) (c_let (sub (dot (Var 0) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    and "refinements (c_let (c_let (sub (dot (sub (up (Suc 0)) h) (up 0)) E2) (sub (dot (Var 0) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let (sub (dot (sub (up (Suc 0)) h) (up 0)) E2) (c_let (sub (dot (Var 0) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    and "belongs g_E (c_let E2 (c_let (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc (Suc 0)))))) E)))"
    and "c_let (sub (dot (Var 0) (up 0)) E2) (c_let (sub (dot (Var 0) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)) = sub (dot (Var 0) (up 0)) (c_let E2 (c_let (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc (Suc 0)))))) E)))"
    and "c_let (sub (dot (sub (up (Suc 0)) h) (up 0)) E2) (c_let (sub (dot (Var 0) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)) = sub (dot (sub (up (Suc 0)) h) (up 0)) (c_let E2 (c_let (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc (Suc 0)))))) E)))"
proof -
  have f1: "refines (c_let (c_let (sub (dot (Var 0) (up 0)) E2) (sub (dot (Var 0) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let (sub (dot (Var 0) (up 0)) E2) (c_let (sub (dot (Var 0) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    using claimed_assoc_needed[where L = "sub (dot (Var 0) (up 0)) E2" and M = "sub (dot (Var 0) (up 0)) E1" and E = "E", OF given_1]
    by (simp only: substitution)
  have f2: "refinements (c_let (c_let (sub (dot (sub (up (Suc 0)) h) (up 0)) E2) (sub (dot (Var 0) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let (c_let (sub (dot (sub (up (Suc 0)) h) (up 0)) E2) (sub (dot (Var 0) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E))"
    by (rule no_refinement)
  have f3: "refines (c_let (c_let (sub (dot (sub (up (Suc 0)) h) (up 0)) E2) (sub (dot (Var 0) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let (sub (dot (sub (up (Suc 0)) h) (up 0)) E2) (c_let (sub (dot (Var 0) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    using claimed_assoc_needed[where L = "sub (dot (sub (up (Suc 0)) h) (up 0)) E2" and M = "sub (dot (Var 0) (up 0)) E1" and E = "E", OF given_1]
    by (simp only: substitution)
  have f4: "refinements (c_let (c_let (sub (dot (sub (up (Suc 0)) h) (up 0)) E2) (sub (dot (Var 0) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let (sub (dot (sub (up (Suc 0)) h) (up 0)) E2) (c_let (sub (dot (Var 0) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    by (rule next_refinement[OF f2 f3])
  have f5: "belongs g_E (c_let E1 (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc (Suc 0)))))) E))"
    using frame_3_g_E[where b = "sub (dot (Var 0) (dot (Var (Suc 0)) (up (Suc (Suc (Suc 0)))))) E" and C = "E1", OF granted_1 given_2]
    by (simp only: substitution)
  have f6: "belongs g_E (c_let E2 (c_let (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc (Suc 0)))))) E)))"
    using frame_3_g_E[where b = "c_let E1 (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc (Suc 0)))))) E)" and C = "E2", OF f5 given_3]
    by (simp only: substitution)
  have f7: "c_let (sub (dot (Var 0) (up 0)) E2) (c_let (sub (dot (Var 0) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)) = sub (dot (Var 0) (up 0)) (c_let E2 (c_let (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc (Suc 0)))))) E)))"
    by (simp only: substitution)
  have f8: "c_let (sub (dot (sub (up (Suc 0)) h) (up 0)) E2) (c_let (sub (dot (Var 0) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)) = sub (dot (sub (up (Suc 0)) h) (up 0)) (c_let E2 (c_let (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc (Suc 0)))))) E)))"
    by (simp only: substitution)
  show "refines (c_let (c_let (sub (dot (Var 0) (up 0)) E2) (sub (dot (Var 0) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let (sub (dot (Var 0) (up 0)) E2) (c_let (sub (dot (Var 0) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    by (rule f1)
  show "refinements (c_let (c_let (sub (dot (sub (up (Suc 0)) h) (up 0)) E2) (sub (dot (Var 0) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let (sub (dot (sub (up (Suc 0)) h) (up 0)) E2) (c_let (sub (dot (Var 0) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    by (rule f4)
  show "belongs g_E (c_let E2 (c_let (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc (Suc 0)))))) E)))"
    by (rule f6)
  show "c_let (sub (dot (Var 0) (up 0)) E2) (c_let (sub (dot (Var 0) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)) = sub (dot (Var 0) (up 0)) (c_let E2 (c_let (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc (Suc 0)))))) E)))"
    by (rule f7)
  show "c_let (sub (dot (sub (up (Suc 0)) h) (up 0)) E2) (c_let (sub (dot (Var 0) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)) = sub (dot (sub (up (Suc 0)) h) (up 0)) (c_let E2 (c_let (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc (Suc 0)))))) E)))"
    by (rule f8)
qed

(* Refinement leaves a context around the filler: rule assoc-needed *)
lemma context_kept_20:
  fixes L E E1 :: tm
  assumes given_1: "belongs g_E E"
    and given_2: "belongs g_E E1"
    and granted_1: "belongs g_E (sub (dot (Var 0) (dot (Var (Suc 0)) (up (Suc (Suc (Suc 0)))))) E)"  (* an assumption, by the substitution lemma *)
  shows "refines (c_let (c_let L (sub (dot (Var (Suc 0)) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let L (c_let (sub (dot (Var (Suc 0)) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    and "belongs g_E (c_let (sub (up (Suc 0)) L) (c_let (sub (dot (Var (Suc 0)) (dot (Var 0) (up (Suc (Suc 0))))) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc (Suc 0)))))) E)))"
    and "c_let L (c_let (sub (dot (Var (Suc 0)) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)) = sub (dot (Var 0) (up 0)) (c_let (sub (up (Suc 0)) L) (c_let (sub (dot (Var (Suc 0)) (dot (Var 0) (up (Suc (Suc 0))))) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc (Suc 0)))))) E)))"
proof -
  have f1: "refines (c_let (c_let L (sub (dot (Var (Suc 0)) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let L (c_let (sub (dot (Var (Suc 0)) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    using claimed_assoc_needed[where L = "L" and M = "sub (dot (Var (Suc 0)) (up 0)) E1" and E = "E", OF given_1]
    by (simp only: substitution)
  have f2: "belongs g_E (c_let E1 (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc (Suc 0)))))) E))"
    using frame_3_g_E[where b = "sub (dot (Var 0) (dot (Var (Suc 0)) (up (Suc (Suc (Suc 0)))))) E" and C = "E1", OF granted_1 given_2]
    by (simp only: substitution)
  have f3: "belongs g_E (c_let (sub (up (Suc 0)) L) (c_let (sub (dot (Var (Suc 0)) (dot (Var 0) (up (Suc (Suc 0))))) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc (Suc 0)))))) E)))"
    using frame_2_g_E[where a = "L" and C = "c_let E1 (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc (Suc 0)))))) E)", OF f2]
    by (simp only: substitution)
  have f4: "c_let L (c_let (sub (dot (Var (Suc 0)) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)) = sub (dot (Var 0) (up 0)) (c_let (sub (up (Suc 0)) L) (c_let (sub (dot (Var (Suc 0)) (dot (Var 0) (up (Suc (Suc 0))))) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc (Suc 0)))))) E)))"
    by (simp only: substitution)
  show "refines (c_let (c_let L (sub (dot (Var (Suc 0)) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let L (c_let (sub (dot (Var (Suc 0)) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    by (rule f1)
  show "belongs g_E (c_let (sub (up (Suc 0)) L) (c_let (sub (dot (Var (Suc 0)) (dot (Var 0) (up (Suc (Suc 0))))) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc (Suc 0)))))) E)))"
    by (rule f3)
  show "c_let L (c_let (sub (dot (Var (Suc 0)) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)) = sub (dot (Var 0) (up 0)) (c_let (sub (up (Suc 0)) L) (c_let (sub (dot (Var (Suc 0)) (dot (Var 0) (up (Suc (Suc 0))))) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc (Suc 0)))))) E)))"
    by (rule f4)
qed

(* Refinement leaves a context around the filler: rule assoc-needed *)
lemma context_kept_21:
  fixes E E1 E2 :: tm
  assumes given_1: "belongs g_E E"
    and given_2: "belongs g_E E1"
    and given_3: "belongs g_E E2"
    and granted_1: "belongs g_E (sub (dot (Var 0) (dot (Var (Suc 0)) (up (Suc (Suc (Suc 0)))))) E)"  (* an assumption, by the substitution lemma *)
  shows "refines (c_let (c_let (sub (dot (Var 0) (up 0)) E2) (sub (dot (Var 0) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let (sub (dot (Var 0) (up 0)) E2) (c_let (sub (dot (Var 0) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    and "belongs g_E (c_let E2 (c_let (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc (Suc 0)))))) E)))"
    and "c_let (sub (dot (Var 0) (up 0)) E2) (c_let (sub (dot (Var 0) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)) = sub (dot (Var 0) (up 0)) (c_let E2 (c_let (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc (Suc 0)))))) E)))"
proof -
  have f1: "refines (c_let (c_let (sub (dot (Var 0) (up 0)) E2) (sub (dot (Var 0) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let (sub (dot (Var 0) (up 0)) E2) (c_let (sub (dot (Var 0) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    using claimed_assoc_needed[where L = "sub (dot (Var 0) (up 0)) E2" and M = "sub (dot (Var 0) (up 0)) E1" and E = "E", OF given_1]
    by (simp only: substitution)
  have f2: "belongs g_E (c_let E1 (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc (Suc 0)))))) E))"
    using frame_3_g_E[where b = "sub (dot (Var 0) (dot (Var (Suc 0)) (up (Suc (Suc (Suc 0)))))) E" and C = "E1", OF granted_1 given_2]
    by (simp only: substitution)
  have f3: "belongs g_E (c_let E2 (c_let (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc (Suc 0)))))) E)))"
    using frame_3_g_E[where b = "c_let E1 (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc (Suc 0)))))) E)" and C = "E2", OF f2 given_3]
    by (simp only: substitution)
  have f4: "c_let (sub (dot (Var 0) (up 0)) E2) (c_let (sub (dot (Var 0) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)) = sub (dot (Var 0) (up 0)) (c_let E2 (c_let (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc (Suc 0)))))) E)))"
    by (simp only: substitution)
  show "refines (c_let (c_let (sub (dot (Var 0) (up 0)) E2) (sub (dot (Var 0) (up 0)) E1)) (sub (dot (Var 0) (up 0)) E)) (c_let (sub (dot (Var 0) (up 0)) E2) (c_let (sub (dot (Var 0) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)))"
    by (rule f1)
  show "belongs g_E (c_let E2 (c_let (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc (Suc 0)))))) E)))"
    by (rule f3)
  show "c_let (sub (dot (Var 0) (up 0)) E2) (c_let (sub (dot (Var 0) (up 0)) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E)) = sub (dot (Var 0) (up 0)) (c_let E2 (c_let (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc 0))))) E1) (sub (dot (Var 0) (dot (Var 0) (up (Suc (Suc (Suc 0)))))) E)))"
    by (rule f4)
qed

end
