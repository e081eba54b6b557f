(* Written by critpair export. Claim: improvement. Proof method: coherence.
   Problem SHA-256: 5cc1e0c3b0fe59f4696c33f99ba8f137f2f0da94ea4cfd5aea4ddc9fa69b0567

   This theory states the certificate's joins and runs, not the claim itself.
   For each case with a join, it proves the fork and the join from the case's
   assumptions, with the numbers of steps.
   It does not prove the other cases, that the cases are exhaustive, or that the
   rule is an improvement.

   Isabelle has not been run on this file, nor on any other output of this exporter.
   Nothing here is checked until this command succeeds: isabelle build -D . *)

theory Certificate
  imports Main
begin

datatype tm =
    Var nat
  | c_open_close  (* [] *)
  | c_colon tm tm  (* : *)
  | c_plus_plus tm tm  (* ++ *)

(* Substitution without capture. Variables are de Bruijn indices. In sub s t, the term s x takes
   the place of each free variable x of t. *)
primrec keep :: "(nat \<Rightarrow> nat) \<Rightarrow> nat \<Rightarrow> nat" where
  "keep f 0 = 0"
| "keep f (Suc x) = Suc (f x)"

primrec rename :: "(nat \<Rightarrow> nat) \<Rightarrow> tm \<Rightarrow> tm" where
  "rename f (Var x) = Var (f x)"
| "rename f c_open_close = c_open_close"
| "rename f (c_colon a b) = c_colon (rename f a) (rename f b)"
| "rename f (c_plus_plus a b) = c_plus_plus (rename f a) (rename f b)"

primrec beneath :: "(nat \<Rightarrow> tm) \<Rightarrow> nat \<Rightarrow> tm" where
  "beneath s 0 = Var 0"
| "beneath s (Suc x) = rename Suc (s x)"

primrec sub :: "(nat \<Rightarrow> tm) \<Rightarrow> tm \<Rightarrow> tm" where
  sub_Var: "sub s (Var x) = s x"
| sub_c_open_close: "sub s c_open_close = c_open_close"
| sub_c_colon: "sub s (c_colon a b) = c_colon (sub s a) (sub s b)"
| sub_c_plus_plus: "sub s (c_plus_plus a b) = c_plus_plus (sub s a) (sub s b)"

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
  sub_c_open_close
  sub_c_colon
  sub_c_plus_plus

datatype grammar =
    g_V  (* the values V *)
  | g_E  (* the evaluation contexts E *)

(* The members of each grammar. In a context, variable 0 is the hole *)
inductive belongs :: "grammar \<Rightarrow> tm \<Rightarrow> bool" where
  production_1_g_V: "belongs g_V c_open_close"
| production_2_g_V: "belongs g_V a \<Longrightarrow> belongs g_V b \<Longrightarrow> belongs g_V (c_colon a b)"
| hole_g_E: "belongs g_E (Var 0)"
| frame_1_g_E: "belongs g_E C \<Longrightarrow> belongs g_E (c_plus_plus C (sub (up (Suc 0)) b))"
| frame_2_g_E: "belongs g_V a \<Longrightarrow> belongs g_E C \<Longrightarrow> belongs g_E (c_plus_plus (sub (up (Suc 0)) a) C)"
| frame_3_g_E: "belongs g_E C \<Longrightarrow> belongs g_E (c_colon C (sub (up (Suc 0)) b))"
| frame_4_g_E: "belongs g_V a \<Longrightarrow> belongs g_E C \<Longrightarrow> belongs g_E (c_colon (sub (up (Suc 0)) a) C)"

(* One step of evaluation: a rule, inside any number of frames *)
inductive step :: "tm \<Rightarrow> tm \<Rightarrow> bool" where
  rule_nil: "step (c_plus_plus c_open_close ys) ys"  (* nil *)
| rule_cons: "step (c_plus_plus (c_colon x xs) ys) (c_colon x (c_plus_plus xs ys))"  (* cons *)
| in_frame_1: "step s t \<Longrightarrow> step (c_plus_plus s b) (c_plus_plus t b)"
| in_frame_2: "belongs g_V a \<Longrightarrow> step s t \<Longrightarrow> step (c_plus_plus a s) (c_plus_plus a t)"
| in_frame_3: "step s t \<Longrightarrow> step (c_colon s b) (c_colon t b)"
| in_frame_4: "belongs g_V a \<Longrightarrow> step s t \<Longrightarrow> step (c_colon a s) (c_colon a t)"

(* Exactly this many steps *)
inductive steps :: "nat \<Rightarrow> tm \<Rightarrow> tm \<Rightarrow> bool" where
  no_step: "steps 0 t t"
| next_step: "steps k s t \<Longrightarrow> step t u \<Longrightarrow> n = k + 1 \<Longrightarrow> steps n s u"

(* One step of refinement: the claimed rule or a further one, anywhere in a term *)
inductive refines :: "tm \<Rightarrow> tm \<Rightarrow> bool" where
  claimed_assoc: "refines (c_plus_plus (c_plus_plus xs ys) zs) (c_plus_plus xs (c_plus_plus ys zs))"  (* assoc *)
| inside_1_c_colon: "refines s t \<Longrightarrow> refines (c_colon s b) (c_colon t b)"
| inside_2_c_colon: "refines s t \<Longrightarrow> refines (c_colon a s) (c_colon a t)"
| inside_1_c_plus_plus: "refines s t \<Longrightarrow> refines (c_plus_plus s b) (c_plus_plus t b)"
| inside_2_c_plus_plus: "refines s t \<Longrightarrow> refines (c_plus_plus a s) (c_plus_plus a t)"

(* Any number of them *)
inductive refinements :: "tm \<Rightarrow> tm \<Rightarrow> bool" where
  no_refinement: "refinements t t"
| next_refinement: "refinements s t \<Longrightarrow> refines t u \<Longrightarrow> refinements s u"
| next_refinements: "refinements s t \<Longrightarrow> refinements t u \<Longrightarrow> refinements s u"

(* Evaluation and refinement join at no extra cost: rule nil against rule assoc *)
lemma join_0:
  fixes ys zs :: tm
  shows "step (c_plus_plus (c_plus_plus c_open_close ys) zs) (c_plus_plus ys zs)"
    and "refines (c_plus_plus (c_plus_plus c_open_close ys) zs) (c_plus_plus c_open_close (c_plus_plus ys zs))"
    and "steps 0 (c_plus_plus ys zs) (c_plus_plus ys zs)"
    and "refinements (c_plus_plus ys zs) (c_plus_plus ys zs)"
    and "steps 1 (c_plus_plus c_open_close (c_plus_plus ys zs)) (c_plus_plus ys zs)"
    and "(1::nat) \<le> 1 + 0"
proof -
  have f1: "step (c_plus_plus c_open_close ys) ys"
    by (rule rule_nil[where ys = "ys"])
  have f2: "step (c_plus_plus (c_plus_plus c_open_close ys) zs) (c_plus_plus ys zs)"
    by (rule in_frame_1[where b = "zs" and s = "c_plus_plus c_open_close ys" and t = "ys", OF f1])
  have f3: "refines (c_plus_plus (c_plus_plus c_open_close ys) zs) (c_plus_plus c_open_close (c_plus_plus ys zs))"
    by (rule claimed_assoc[where xs = "c_open_close" and ys = "ys" and zs = "zs"])
  have f4: "steps 0 (c_plus_plus ys zs) (c_plus_plus ys zs)"
    by (rule no_step)
  have f5: "refinements (c_plus_plus ys zs) (c_plus_plus ys zs)"
    by (rule no_refinement)
  have f6: "steps 0 (c_plus_plus c_open_close (c_plus_plus ys zs)) (c_plus_plus c_open_close (c_plus_plus ys zs))"
    by (rule no_step)
  have f7: "step (c_plus_plus c_open_close (c_plus_plus ys zs)) (c_plus_plus ys zs)"
    by (rule rule_nil[where ys = "c_plus_plus ys zs"])
  have f8: "steps 1 (c_plus_plus c_open_close (c_plus_plus ys zs)) (c_plus_plus ys zs)"
    by (rule next_step[OF f6 f7]) simp
  have f9: "(1::nat) \<le> 1 + 0"
    by simp
  show "step (c_plus_plus (c_plus_plus c_open_close ys) zs) (c_plus_plus ys zs)"
    by (rule f2)
  show "refines (c_plus_plus (c_plus_plus c_open_close ys) zs) (c_plus_plus c_open_close (c_plus_plus ys zs))"
    by (rule f3)
  show "steps 0 (c_plus_plus ys zs) (c_plus_plus ys zs)"
    by (rule f4)
  show "refinements (c_plus_plus ys zs) (c_plus_plus ys zs)"
    by (rule f5)
  show "steps 1 (c_plus_plus c_open_close (c_plus_plus ys zs)) (c_plus_plus ys zs)"
    by (rule f8)
  show "(1::nat) \<le> 1 + 0"
    by (rule f9)
qed

(* Evaluation and refinement join at no extra cost: rule cons against rule assoc *)
lemma join_1:
  fixes ys zs x xs :: tm
  shows "step (c_plus_plus (c_plus_plus (c_colon x xs) ys) zs) (c_plus_plus (c_colon x (c_plus_plus xs ys)) zs)"
    and "refines (c_plus_plus (c_plus_plus (c_colon x xs) ys) zs) (c_plus_plus (c_colon x xs) (c_plus_plus ys zs))"
    and "steps 1 (c_plus_plus (c_colon x (c_plus_plus xs ys)) zs) (c_colon x (c_plus_plus (c_plus_plus xs ys) zs))"
    and "refinements (c_colon x (c_plus_plus (c_plus_plus xs ys) zs)) (c_colon x (c_plus_plus xs (c_plus_plus ys zs)))"
    and "steps 1 (c_plus_plus (c_colon x xs) (c_plus_plus ys zs)) (c_colon x (c_plus_plus xs (c_plus_plus ys zs)))"
    and "(1::nat) \<le> 1 + 1"
proof -
  have f1: "step (c_plus_plus (c_colon x xs) ys) (c_colon x (c_plus_plus xs ys))"
    by (rule rule_cons[where x = "x" and xs = "xs" and ys = "ys"])
  have f2: "step (c_plus_plus (c_plus_plus (c_colon x xs) ys) zs) (c_plus_plus (c_colon x (c_plus_plus xs ys)) zs)"
    by (rule in_frame_1[where b = "zs" and s = "c_plus_plus (c_colon x xs) ys" and t = "c_colon x (c_plus_plus xs ys)", OF f1])
  have f3: "refines (c_plus_plus (c_plus_plus (c_colon x xs) ys) zs) (c_plus_plus (c_colon x xs) (c_plus_plus ys zs))"
    by (rule claimed_assoc[where xs = "c_colon x xs" and ys = "ys" and zs = "zs"])
  have f4: "steps 0 (c_plus_plus (c_colon x (c_plus_plus xs ys)) zs) (c_plus_plus (c_colon x (c_plus_plus xs ys)) zs)"
    by (rule no_step)
  have f5: "step (c_plus_plus (c_colon x (c_plus_plus xs ys)) zs) (c_colon x (c_plus_plus (c_plus_plus xs ys) zs))"
    by (rule rule_cons[where x = "x" and xs = "c_plus_plus xs ys" and ys = "zs"])
  have f6: "steps 1 (c_plus_plus (c_colon x (c_plus_plus xs ys)) zs) (c_colon x (c_plus_plus (c_plus_plus xs ys) zs))"
    by (rule next_step[OF f4 f5]) simp
  have f7: "refinements (c_colon x (c_plus_plus (c_plus_plus xs ys) zs)) (c_colon x (c_plus_plus (c_plus_plus xs ys) zs))"
    by (rule no_refinement)
  have f8: "refines (c_plus_plus (c_plus_plus xs ys) zs) (c_plus_plus xs (c_plus_plus ys zs))"
    by (rule claimed_assoc[where xs = "xs" and ys = "ys" and zs = "zs"])
  have f9: "refines (c_colon x (c_plus_plus (c_plus_plus xs ys) zs)) (c_colon x (c_plus_plus xs (c_plus_plus ys zs)))"
    by (rule inside_2_c_colon[OF f8])
  have f10: "refinements (c_colon x (c_plus_plus (c_plus_plus xs ys) zs)) (c_colon x (c_plus_plus xs (c_plus_plus ys zs)))"
    by (rule next_refinement[OF f7 f9])
  have f11: "steps 0 (c_plus_plus (c_colon x xs) (c_plus_plus ys zs)) (c_plus_plus (c_colon x xs) (c_plus_plus ys zs))"
    by (rule no_step)
  have f12: "step (c_plus_plus (c_colon x xs) (c_plus_plus ys zs)) (c_colon x (c_plus_plus xs (c_plus_plus ys zs)))"
    by (rule rule_cons[where x = "x" and xs = "xs" and ys = "c_plus_plus ys zs"])
  have f13: "steps 1 (c_plus_plus (c_colon x xs) (c_plus_plus ys zs)) (c_colon x (c_plus_plus xs (c_plus_plus ys zs)))"
    by (rule next_step[OF f11 f12]) simp
  have f14: "(1::nat) \<le> 1 + 1"
    by simp
  show "step (c_plus_plus (c_plus_plus (c_colon x xs) ys) zs) (c_plus_plus (c_colon x (c_plus_plus xs ys)) zs)"
    by (rule f2)
  show "refines (c_plus_plus (c_plus_plus (c_colon x xs) ys) zs) (c_plus_plus (c_colon x xs) (c_plus_plus ys zs))"
    by (rule f3)
  show "steps 1 (c_plus_plus (c_colon x (c_plus_plus xs ys)) zs) (c_colon x (c_plus_plus (c_plus_plus xs ys) zs))"
    by (rule f6)
  show "refinements (c_colon x (c_plus_plus (c_plus_plus xs ys) zs)) (c_colon x (c_plus_plus xs (c_plus_plus ys zs)))"
    by (rule f10)
  show "steps 1 (c_plus_plus (c_colon x xs) (c_plus_plus ys zs)) (c_colon x (c_plus_plus xs (c_plus_plus ys zs)))"
    by (rule f13)
  show "(1::nat) \<le> 1 + 1"
    by (rule f14)
qed

(* Evaluation and refinement join at no extra cost: an assumed step against rule assoc *)
lemma join_2:
  fixes xs ys zs xs' :: tm
  assumes given_1: "step xs xs'"
  shows "step (c_plus_plus (c_plus_plus xs ys) zs) (c_plus_plus (c_plus_plus xs' ys) zs)"
    and "refines (c_plus_plus (c_plus_plus xs ys) zs) (c_plus_plus xs (c_plus_plus ys zs))"
    and "steps 0 (c_plus_plus (c_plus_plus xs' ys) zs) (c_plus_plus (c_plus_plus xs' ys) zs)"
    and "refinements (c_plus_plus (c_plus_plus xs' ys) zs) (c_plus_plus xs' (c_plus_plus ys zs))"
    and "steps 1 (c_plus_plus xs (c_plus_plus ys zs)) (c_plus_plus xs' (c_plus_plus ys zs))"
    and "(1::nat) \<le> 1 + 0"
proof -
  have f1: "step (c_plus_plus xs ys) (c_plus_plus xs' ys)"
    by (rule in_frame_1[where b = "ys" and s = "xs" and t = "xs'", OF given_1])
  have f2: "step (c_plus_plus (c_plus_plus xs ys) zs) (c_plus_plus (c_plus_plus xs' ys) zs)"
    by (rule in_frame_1[where b = "zs" and s = "c_plus_plus xs ys" and t = "c_plus_plus xs' ys", OF f1])
  have f3: "refines (c_plus_plus (c_plus_plus xs ys) zs) (c_plus_plus xs (c_plus_plus ys zs))"
    by (rule claimed_assoc[where xs = "xs" and ys = "ys" and zs = "zs"])
  have f4: "steps 0 (c_plus_plus (c_plus_plus xs' ys) zs) (c_plus_plus (c_plus_plus xs' ys) zs)"
    by (rule no_step)
  have f5: "refinements (c_plus_plus (c_plus_plus xs' ys) zs) (c_plus_plus (c_plus_plus xs' ys) zs)"
    by (rule no_refinement)
  have f6: "refines (c_plus_plus (c_plus_plus xs' ys) zs) (c_plus_plus xs' (c_plus_plus ys zs))"
    by (rule claimed_assoc[where xs = "xs'" and ys = "ys" and zs = "zs"])
  have f7: "refinements (c_plus_plus (c_plus_plus xs' ys) zs) (c_plus_plus xs' (c_plus_plus ys zs))"
    by (rule next_refinement[OF f5 f6])
  have f8: "steps 0 (c_plus_plus xs (c_plus_plus ys zs)) (c_plus_plus xs (c_plus_plus ys zs))"
    by (rule no_step)
  have f9: "step (c_plus_plus xs (c_plus_plus ys zs)) (c_plus_plus xs' (c_plus_plus ys zs))"
    by (rule in_frame_1[where b = "c_plus_plus ys zs" and s = "xs" and t = "xs'", OF given_1])
  have f10: "steps 1 (c_plus_plus xs (c_plus_plus ys zs)) (c_plus_plus xs' (c_plus_plus ys zs))"
    by (rule next_step[OF f8 f9]) simp
  have f11: "(1::nat) \<le> 1 + 0"
    by simp
  show "step (c_plus_plus (c_plus_plus xs ys) zs) (c_plus_plus (c_plus_plus xs' ys) zs)"
    by (rule f2)
  show "refines (c_plus_plus (c_plus_plus xs ys) zs) (c_plus_plus xs (c_plus_plus ys zs))"
    by (rule f3)
  show "steps 0 (c_plus_plus (c_plus_plus xs' ys) zs) (c_plus_plus (c_plus_plus xs' ys) zs)"
    by (rule f4)
  show "refinements (c_plus_plus (c_plus_plus xs' ys) zs) (c_plus_plus xs' (c_plus_plus ys zs))"
    by (rule f7)
  show "steps 1 (c_plus_plus xs (c_plus_plus ys zs)) (c_plus_plus xs' (c_plus_plus ys zs))"
    by (rule f10)
  show "(1::nat) \<le> 1 + 0"
    by (rule f11)
qed

(* Evaluation and refinement join at no extra cost: an assumed step against rule assoc *)
lemma join_3:
  fixes xs ys zs ys' :: tm
  assumes given_1: "belongs g_V xs"
    and given_2: "step ys ys'"
  shows "step (c_plus_plus (c_plus_plus xs ys) zs) (c_plus_plus (c_plus_plus xs ys') zs)"
    and "refines (c_plus_plus (c_plus_plus xs ys) zs) (c_plus_plus xs (c_plus_plus ys zs))"
    and "steps 0 (c_plus_plus (c_plus_plus xs ys') zs) (c_plus_plus (c_plus_plus xs ys') zs)"
    and "refinements (c_plus_plus (c_plus_plus xs ys') zs) (c_plus_plus xs (c_plus_plus ys' zs))"
    and "steps 1 (c_plus_plus xs (c_plus_plus ys zs)) (c_plus_plus xs (c_plus_plus ys' zs))"
    and "(1::nat) \<le> 1 + 0"
proof -
  have f1: "step (c_plus_plus xs ys) (c_plus_plus xs ys')"
    by (rule in_frame_2[where a = "xs" and s = "ys" and t = "ys'", OF given_1 given_2])
  have f2: "step (c_plus_plus (c_plus_plus xs ys) zs) (c_plus_plus (c_plus_plus xs ys') zs)"
    by (rule in_frame_1[where b = "zs" and s = "c_plus_plus xs ys" and t = "c_plus_plus xs ys'", OF f1])
  have f3: "refines (c_plus_plus (c_plus_plus xs ys) zs) (c_plus_plus xs (c_plus_plus ys zs))"
    by (rule claimed_assoc[where xs = "xs" and ys = "ys" and zs = "zs"])
  have f4: "steps 0 (c_plus_plus (c_plus_plus xs ys') zs) (c_plus_plus (c_plus_plus xs ys') zs)"
    by (rule no_step)
  have f5: "refinements (c_plus_plus (c_plus_plus xs ys') zs) (c_plus_plus (c_plus_plus xs ys') zs)"
    by (rule no_refinement)
  have f6: "refines (c_plus_plus (c_plus_plus xs ys') zs) (c_plus_plus xs (c_plus_plus ys' zs))"
    by (rule claimed_assoc[where xs = "xs" and ys = "ys'" and zs = "zs"])
  have f7: "refinements (c_plus_plus (c_plus_plus xs ys') zs) (c_plus_plus xs (c_plus_plus ys' zs))"
    by (rule next_refinement[OF f5 f6])
  have f8: "steps 0 (c_plus_plus xs (c_plus_plus ys zs)) (c_plus_plus xs (c_plus_plus ys zs))"
    by (rule no_step)
  have f9: "step (c_plus_plus ys zs) (c_plus_plus ys' zs)"
    by (rule in_frame_1[where b = "zs" and s = "ys" and t = "ys'", OF given_2])
  have f10: "step (c_plus_plus xs (c_plus_plus ys zs)) (c_plus_plus xs (c_plus_plus ys' zs))"
    by (rule in_frame_2[where a = "xs" and s = "c_plus_plus ys zs" and t = "c_plus_plus ys' zs", OF given_1 f9])
  have f11: "steps 1 (c_plus_plus xs (c_plus_plus ys zs)) (c_plus_plus xs (c_plus_plus ys' zs))"
    by (rule next_step[OF f8 f10]) simp
  have f12: "(1::nat) \<le> 1 + 0"
    by simp
  show "step (c_plus_plus (c_plus_plus xs ys) zs) (c_plus_plus (c_plus_plus xs ys') zs)"
    by (rule f2)
  show "refines (c_plus_plus (c_plus_plus xs ys) zs) (c_plus_plus xs (c_plus_plus ys zs))"
    by (rule f3)
  show "steps 0 (c_plus_plus (c_plus_plus xs ys') zs) (c_plus_plus (c_plus_plus xs ys') zs)"
    by (rule f4)
  show "refinements (c_plus_plus (c_plus_plus xs ys') zs) (c_plus_plus xs (c_plus_plus ys' zs))"
    by (rule f7)
  show "steps 1 (c_plus_plus xs (c_plus_plus ys zs)) (c_plus_plus xs (c_plus_plus ys' zs))"
    by (rule f11)
  show "(1::nat) \<le> 1 + 0"
    by (rule f12)
qed

(* Two steps of evaluation meet evenly: rule nil against an assumed step *)
lemma diamond_7:
  fixes ys ys' :: tm
  assumes given_1: "step ys ys'"
  shows "step (c_plus_plus c_open_close ys) ys"
    and "step (c_plus_plus c_open_close ys) (c_plus_plus c_open_close ys')"
    and "steps 1 ys ys'"
    and "steps 1 (c_plus_plus c_open_close ys') ys'"
proof -
  have f1: "step (c_plus_plus c_open_close ys) ys"
    by (rule rule_nil[where ys = "ys"])
  have f2: "belongs g_V c_open_close"
    by (rule production_1_g_V)
  have f3: "step (c_plus_plus c_open_close ys) (c_plus_plus c_open_close ys')"
    by (rule in_frame_2[where a = "c_open_close" and s = "ys" and t = "ys'", OF f2 given_1])
  have f4: "steps 0 ys ys"
    by (rule no_step)
  have f5: "steps 1 ys ys'"
    by (rule next_step[OF f4 given_1]) simp
  have f6: "steps 0 (c_plus_plus c_open_close ys') (c_plus_plus c_open_close ys')"
    by (rule no_step)
  have f7: "step (c_plus_plus c_open_close ys') ys'"
    by (rule rule_nil[where ys = "ys'"])
  have f8: "steps 1 (c_plus_plus c_open_close ys') ys'"
    by (rule next_step[OF f6 f7]) simp
  show "step (c_plus_plus c_open_close ys) ys"
    by (rule f1)
  show "step (c_plus_plus c_open_close ys) (c_plus_plus c_open_close ys')"
    by (rule f3)
  show "steps 1 ys ys'"
    by (rule f5)
  show "steps 1 (c_plus_plus c_open_close ys') ys'"
    by (rule f8)
qed

(* Two steps of evaluation meet evenly: rule cons against an assumed step *)
lemma diamond_8:
  fixes x xs ys x' :: tm
  assumes given_1: "step x x'"
  shows "step (c_plus_plus (c_colon x xs) ys) (c_colon x (c_plus_plus xs ys))"
    and "step (c_plus_plus (c_colon x xs) ys) (c_plus_plus (c_colon x' xs) ys)"
    and "steps 1 (c_colon x (c_plus_plus xs ys)) (c_colon x' (c_plus_plus xs ys))"
    and "steps 1 (c_plus_plus (c_colon x' xs) ys) (c_colon x' (c_plus_plus xs ys))"
proof -
  have f1: "step (c_plus_plus (c_colon x xs) ys) (c_colon x (c_plus_plus xs ys))"
    by (rule rule_cons[where x = "x" and xs = "xs" and ys = "ys"])
  have f2: "step (c_colon x xs) (c_colon x' xs)"
    by (rule in_frame_3[where b = "xs" and s = "x" and t = "x'", OF given_1])
  have f3: "step (c_plus_plus (c_colon x xs) ys) (c_plus_plus (c_colon x' xs) ys)"
    by (rule in_frame_1[where b = "ys" and s = "c_colon x xs" and t = "c_colon x' xs", OF f2])
  have f4: "steps 0 (c_colon x (c_plus_plus xs ys)) (c_colon x (c_plus_plus xs ys))"
    by (rule no_step)
  have f5: "step (c_colon x (c_plus_plus xs ys)) (c_colon x' (c_plus_plus xs ys))"
    by (rule in_frame_3[where b = "c_plus_plus xs ys" and s = "x" and t = "x'", OF given_1])
  have f6: "steps 1 (c_colon x (c_plus_plus xs ys)) (c_colon x' (c_plus_plus xs ys))"
    by (rule next_step[OF f4 f5]) simp
  have f7: "steps 0 (c_plus_plus (c_colon x' xs) ys) (c_plus_plus (c_colon x' xs) ys)"
    by (rule no_step)
  have f8: "step (c_plus_plus (c_colon x' xs) ys) (c_colon x' (c_plus_plus xs ys))"
    by (rule rule_cons[where x = "x'" and xs = "xs" and ys = "ys"])
  have f9: "steps 1 (c_plus_plus (c_colon x' xs) ys) (c_colon x' (c_plus_plus xs ys))"
    by (rule next_step[OF f7 f8]) simp
  show "step (c_plus_plus (c_colon x xs) ys) (c_colon x (c_plus_plus xs ys))"
    by (rule f1)
  show "step (c_plus_plus (c_colon x xs) ys) (c_plus_plus (c_colon x' xs) ys)"
    by (rule f3)
  show "steps 1 (c_colon x (c_plus_plus xs ys)) (c_colon x' (c_plus_plus xs ys))"
    by (rule f6)
  show "steps 1 (c_plus_plus (c_colon x' xs) ys) (c_colon x' (c_plus_plus xs ys))"
    by (rule f9)
qed

(* Two steps of evaluation meet evenly: rule cons against an assumed step *)
lemma diamond_9:
  fixes x xs ys xs' :: tm
  assumes given_1: "belongs g_V x"
    and given_2: "step xs xs'"
  shows "step (c_plus_plus (c_colon x xs) ys) (c_colon x (c_plus_plus xs ys))"
    and "step (c_plus_plus (c_colon x xs) ys) (c_plus_plus (c_colon x xs') ys)"
    and "steps 1 (c_colon x (c_plus_plus xs ys)) (c_colon x (c_plus_plus xs' ys))"
    and "steps 1 (c_plus_plus (c_colon x xs') ys) (c_colon x (c_plus_plus xs' ys))"
proof -
  have f1: "step (c_plus_plus (c_colon x xs) ys) (c_colon x (c_plus_plus xs ys))"
    by (rule rule_cons[where x = "x" and xs = "xs" and ys = "ys"])
  have f2: "step (c_colon x xs) (c_colon x xs')"
    by (rule in_frame_4[where a = "x" and s = "xs" and t = "xs'", OF given_1 given_2])
  have f3: "step (c_plus_plus (c_colon x xs) ys) (c_plus_plus (c_colon x xs') ys)"
    by (rule in_frame_1[where b = "ys" and s = "c_colon x xs" and t = "c_colon x xs'", OF f2])
  have f4: "steps 0 (c_colon x (c_plus_plus xs ys)) (c_colon x (c_plus_plus xs ys))"
    by (rule no_step)
  have f5: "step (c_plus_plus xs ys) (c_plus_plus xs' ys)"
    by (rule in_frame_1[where b = "ys" and s = "xs" and t = "xs'", OF given_2])
  have f6: "step (c_colon x (c_plus_plus xs ys)) (c_colon x (c_plus_plus xs' ys))"
    by (rule in_frame_4[where a = "x" and s = "c_plus_plus xs ys" and t = "c_plus_plus xs' ys", OF given_1 f5])
  have f7: "steps 1 (c_colon x (c_plus_plus xs ys)) (c_colon x (c_plus_plus xs' ys))"
    by (rule next_step[OF f4 f6]) simp
  have f8: "steps 0 (c_plus_plus (c_colon x xs') ys) (c_plus_plus (c_colon x xs') ys)"
    by (rule no_step)
  have f9: "step (c_plus_plus (c_colon x xs') ys) (c_colon x (c_plus_plus xs' ys))"
    by (rule rule_cons[where x = "x" and xs = "xs'" and ys = "ys"])
  have f10: "steps 1 (c_plus_plus (c_colon x xs') ys) (c_colon x (c_plus_plus xs' ys))"
    by (rule next_step[OF f8 f9]) simp
  show "step (c_plus_plus (c_colon x xs) ys) (c_colon x (c_plus_plus xs ys))"
    by (rule f1)
  show "step (c_plus_plus (c_colon x xs) ys) (c_plus_plus (c_colon x xs') ys)"
    by (rule f3)
  show "steps 1 (c_colon x (c_plus_plus xs ys)) (c_colon x (c_plus_plus xs' ys))"
    by (rule f7)
  show "steps 1 (c_plus_plus (c_colon x xs') ys) (c_colon x (c_plus_plus xs' ys))"
    by (rule f10)
qed

(* Two steps of evaluation meet evenly: rule cons against an assumed step *)
lemma diamond_11:
  fixes x xs ys ys' :: tm
  assumes given_1: "step ys ys'"
    and given_2: "belongs g_V x"
    and given_3: "belongs g_V xs"
  shows "step (c_plus_plus (c_colon x xs) ys) (c_colon x (c_plus_plus xs ys))"
    and "step (c_plus_plus (c_colon x xs) ys) (c_plus_plus (c_colon x xs) ys')"
    and "steps 1 (c_colon x (c_plus_plus xs ys)) (c_colon x (c_plus_plus xs ys'))"
    and "steps 1 (c_plus_plus (c_colon x xs) ys') (c_colon x (c_plus_plus xs ys'))"
proof -
  have f1: "step (c_plus_plus (c_colon x xs) ys) (c_colon x (c_plus_plus xs ys))"
    by (rule rule_cons[where x = "x" and xs = "xs" and ys = "ys"])
  have f2: "belongs g_V (c_colon x xs)"
    by (rule production_2_g_V[where a = "x" and b = "xs", OF given_2 given_3])
  have f3: "step (c_plus_plus (c_colon x xs) ys) (c_plus_plus (c_colon x xs) ys')"
    by (rule in_frame_2[where a = "c_colon x xs" and s = "ys" and t = "ys'", OF f2 given_1])
  have f4: "steps 0 (c_colon x (c_plus_plus xs ys)) (c_colon x (c_plus_plus xs ys))"
    by (rule no_step)
  have f5: "step (c_plus_plus xs ys) (c_plus_plus xs ys')"
    by (rule in_frame_2[where a = "xs" and s = "ys" and t = "ys'", OF given_3 given_1])
  have f6: "step (c_colon x (c_plus_plus xs ys)) (c_colon x (c_plus_plus xs ys'))"
    by (rule in_frame_4[where a = "x" and s = "c_plus_plus xs ys" and t = "c_plus_plus xs ys'", OF given_2 f5])
  have f7: "steps 1 (c_colon x (c_plus_plus xs ys)) (c_colon x (c_plus_plus xs ys'))"
    by (rule next_step[OF f4 f6]) simp
  have f8: "steps 0 (c_plus_plus (c_colon x xs) ys') (c_plus_plus (c_colon x xs) ys')"
    by (rule no_step)
  have f9: "step (c_plus_plus (c_colon x xs) ys') (c_colon x (c_plus_plus xs ys'))"
    by (rule rule_cons[where x = "x" and xs = "xs" and ys = "ys'"])
  have f10: "steps 1 (c_plus_plus (c_colon x xs) ys') (c_colon x (c_plus_plus xs ys'))"
    by (rule next_step[OF f8 f9]) simp
  show "step (c_plus_plus (c_colon x xs) ys) (c_colon x (c_plus_plus xs ys))"
    by (rule f1)
  show "step (c_plus_plus (c_colon x xs) ys) (c_plus_plus (c_colon x xs) ys')"
    by (rule f3)
  show "steps 1 (c_colon x (c_plus_plus xs ys)) (c_colon x (c_plus_plus xs ys'))"
    by (rule f7)
  show "steps 1 (c_plus_plus (c_colon x xs) ys') (c_colon x (c_plus_plus xs ys'))"
    by (rule f10)
qed

end
