(* Written by critpair export. Claim: confluence. Proof method: tcap.
   Problem SHA-256: 93344f90643cab919bc7c55c03426838d3d52d5586a5098a5cd7a9d2f5af00f7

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
  | c_bits  (* bits *)
  | c_zeros  (* zeros *)
  | c_ones  (* ones *)
  | c_cons tm tm  (* cons *)
  | c_0  (* 0 *)
  | c_1  (* 1 *)

(* One step: a rule, anywhere in a term *)
inductive step :: "tm \<Rightarrow> tm \<Rightarrow> bool" where
  rule_1: "step c_bits c_zeros"  (* 1 *)
| rule_2: "step c_bits c_ones"  (* 2 *)
| rule_3: "step c_zeros (c_cons c_0 c_zeros)"  (* 3 *)
| rule_4: "step c_ones (c_cons c_1 c_ones)"  (* 4 *)
| inside_1_c_cons: "step s t \<Longrightarrow> step (c_cons s b) (c_cons t b)"
| inside_2_c_cons: "step s t \<Longrightarrow> step (c_cons a s) (c_cons a t)"

(* Exactly this many steps *)
inductive steps :: "nat \<Rightarrow> tm \<Rightarrow> tm \<Rightarrow> bool" where
  no_step: "steps 0 t t"
| next_step: "steps k s t \<Longrightarrow> step t u \<Longrightarrow> n = k + 1 \<Longrightarrow> steps n s u"

(* One run from the peak *)
lemma left_run:
  shows "steps 2 c_bits (c_cons c_0 c_zeros)"
proof -
  have f1: "steps 0 c_bits c_bits"
    by (rule no_step)
  have f2: "step c_bits c_zeros"
    by (rule rule_1)
  have f3: "steps 1 c_bits c_zeros"
    by (rule next_step[OF f1 f2]) simp
  have f4: "step c_zeros (c_cons c_0 c_zeros)"
    by (rule rule_3)
  have f5: "steps 2 c_bits (c_cons c_0 c_zeros)"
    by (rule next_step[OF f3 f4]) simp
  show "steps 2 c_bits (c_cons c_0 c_zeros)"
    by (rule f5)
qed

(* Another run from the peak *)
lemma right_run:
  shows "steps 2 c_bits (c_cons c_1 c_ones)"
proof -
  have f1: "steps 0 c_bits c_bits"
    by (rule no_step)
  have f2: "step c_bits c_ones"
    by (rule rule_2)
  have f3: "steps 1 c_bits c_ones"
    by (rule next_step[OF f1 f2]) simp
  have f4: "step c_ones (c_cons c_1 c_ones)"
    by (rule rule_4)
  have f5: "steps 2 c_bits (c_cons c_1 c_ones)"
    by (rule next_step[OF f3 f4]) simp
  show "steps 2 c_bits (c_cons c_1 c_ones)"
    by (rule f5)
qed

end
