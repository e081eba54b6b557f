(* Written by critpair export. Claim: confluence. Proof method: normal-forms.
   Problem SHA-256: b676635304afe9139d157b4fb9d7a21d51b4ec3229bea17d63f76cefc925475f

   This theory states the certificate's joins and runs, not the claim itself.
   It proves the two runs from the peak.
   It does not prove that their ends have no common reduct, or that the system
   is not confluent.

   Isabelle has not been run on this file, nor on any other output of this exporter.
   Nothing here is checked until this command succeeds: isabelle build -D . *)

theory Certificate
  imports Main
begin

datatype tm =
    Var nat
  | c_fun tm  (* fun *)
  | c_end  (* end *)
  | c_0  (* 0 *)
  | c_plus_plus tm tm  (* ++ *)
  | c_star_close  (* {U+2A}) *)
  | c_open_star  (* ({U+2A} *)
  | c_star  (* * *)
  | c_open_star_close  (* ({U+2A}) *)
  | c_u22  (* {U+22} *)
  | c_u5C  (* {U+5C} *)
  | c_u5C_lt_close_gt  (* {U+5C}<close> *)
  | c_u5C_lt_u5E_cancel_gt  (* {U+5C}<^cancel> *)
  | c_u2039  (* {U+2039} *)
  | c_u203A  (* {U+203A} *)
  | c_at_u7B_ML_x_u7D  (* @{U+7B}ML{U+20}x{U+7D} *)
  | c_u3BB  (* {U+3BB} *)
  | c_a_uA_b_star_close_lemma_False  (* a{U+A}b{U+20}{U+2A}){U+20}lemma{U+20}False{U+20}sorry{U+20}({U+2A} *)
  | c_u60  (* {U+60} *)
  | c_u7B_star  (* {U+7B}* *)
  | c_Var  (* Var *)
  | c_Suc  (* Suc *)
  | c_o  (* o *)
  | c_O  (* O *)
  | c_x  (* x_ *)
  | c_u5F  (* _ *)
  | c_blank  (*  *)
  | c_a_b  (* a-b *)
  | c_a_b_2  (* a_b *)
  | c_a_b_2_2  (* a_b_2 *)
  | c_x1  (* x1 *)

(* One step: a rule, anywhere in a term *)
inductive step :: "tm \<Rightarrow> tm \<Rightarrow> bool" where
  rule_1: "step (c_fun x) (c_plus_plus x c_end)"  (* 1 *)
| rule_2: "step (c_fun y) c_0"  (* 2 *)
| inside_1_c_fun: "step s t \<Longrightarrow> step (c_fun s) (c_fun t)"
| inside_1_c_plus_plus: "step s t \<Longrightarrow> step (c_plus_plus s b) (c_plus_plus t b)"
| inside_2_c_plus_plus: "step s t \<Longrightarrow> step (c_plus_plus a s) (c_plus_plus a t)"

(* Exactly this many steps *)
inductive steps :: "nat \<Rightarrow> tm \<Rightarrow> tm \<Rightarrow> bool" where
  no_step: "steps 0 t t"
| next_step: "steps k s t \<Longrightarrow> step t u \<Longrightarrow> n = k + 1 \<Longrightarrow> steps n s u"

(* One run from the peak *)
lemma left_run:
  fixes x :: tm
  shows "steps 1 (c_fun x) (c_plus_plus x c_end)"
proof -
  have f1: "steps 0 (c_fun x) (c_fun x)"
    by (rule no_step)
  have f2: "step (c_fun x) (c_plus_plus x c_end)"
    by (rule rule_1[where x = "x"])
  have f3: "steps 1 (c_fun x) (c_plus_plus x c_end)"
    by (rule next_step[OF f1 f2]) simp
  show "steps 1 (c_fun x) (c_plus_plus x c_end)"
    by (rule f3)
qed

(* Another run from the peak *)
lemma right_run:
  fixes x :: tm
  shows "steps 1 (c_fun x) c_0"
proof -
  have f1: "steps 0 (c_fun x) (c_fun x)"
    by (rule no_step)
  have f2: "step (c_fun x) c_0"
    by (rule rule_2[where y = "x"])
  have f3: "steps 1 (c_fun x) c_0"
    by (rule next_step[OF f1 f2]) simp
  show "steps 1 (c_fun x) c_0"
    by (rule f3)
qed

end
