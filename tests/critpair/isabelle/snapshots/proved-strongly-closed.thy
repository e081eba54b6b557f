(* Written by critpair export. Claim: confluence. Proof method: strongly-closed.
   Problem SHA-256: 0e3b133c2414968d0ea083fc7b2d33386b8cb3602cbc809a6d47ad2b1a94607e

   This theory states the certificate's joins and runs, not the claim itself.
   For each critical pair, it proves the two steps of the peak and each valley.
   It does not prove that these are all the critical pairs, that the system
   terminates or is linear, or that it is confluent.

   Isabelle has not been run on this file, nor on any other output of this exporter.
   Nothing here is checked until this command succeeds: isabelle build -D . *)

theory Certificate
  imports Main
begin

datatype tm =
    Var nat
  | c_max tm tm  (* max *)
  | c_0  (* 0 *)

(* One step: a rule, anywhere in a term *)
inductive step :: "tm \<Rightarrow> tm \<Rightarrow> bool" where
  rule_1: "step (c_max x y) (c_max y x)"  (* 1 *)
| rule_2: "step (c_max c_0 x) x"  (* 2 *)
| rule_3: "step (c_max x c_0) x"  (* 3 *)
| inside_1_c_max: "step s t \<Longrightarrow> step (c_max s b) (c_max t b)"
| inside_2_c_max: "step s t \<Longrightarrow> step (c_max a s) (c_max a t)"

(* Exactly this many steps *)
inductive steps :: "nat \<Rightarrow> tm \<Rightarrow> tm \<Rightarrow> bool" where
  no_step: "steps 0 t t"
| next_step: "steps k s t \<Longrightarrow> step t u \<Longrightarrow> n = k + 1 \<Longrightarrow> steps n s u"

(* The peak and its join: rule 2 against rule 1 *)
lemma critical_pair_1:
  fixes y :: tm
  shows "step (c_max c_0 y) y"
    and "step (c_max c_0 y) (c_max y c_0)"
    and "steps 0 y y"
    and "steps 1 (c_max y c_0) y"
proof -
  have f1: "step (c_max c_0 y) y"
    by (rule rule_2[where x = "y"])
  have f2: "step (c_max c_0 y) (c_max y c_0)"
    by (rule rule_1[where x = "c_0" and y = "y"])
  have f3: "steps 0 y y"
    by (rule no_step)
  have f4: "steps 0 (c_max y c_0) (c_max y c_0)"
    by (rule no_step)
  have f5: "step (c_max y c_0) y"
    by (rule rule_3[where x = "y"])
  have f6: "steps 1 (c_max y c_0) y"
    by (rule next_step[OF f4 f5]) simp
  show "step (c_max c_0 y) y"
    by (rule f1)
  show "step (c_max c_0 y) (c_max y c_0)"
    by (rule f2)
  show "steps 0 y y"
    by (rule f3)
  show "steps 1 (c_max y c_0) y"
    by (rule f6)
qed

(* The peak and its join: rule 3 against rule 1 *)
lemma critical_pair_2:
  fixes x :: tm
  shows "step (c_max x c_0) x"
    and "step (c_max x c_0) (c_max c_0 x)"
    and "steps 0 x x"
    and "steps 1 (c_max c_0 x) x"
proof -
  have f1: "step (c_max x c_0) x"
    by (rule rule_3[where x = "x"])
  have f2: "step (c_max x c_0) (c_max c_0 x)"
    by (rule rule_1[where x = "x" and y = "c_0"])
  have f3: "steps 0 x x"
    by (rule no_step)
  have f4: "steps 0 (c_max c_0 x) (c_max c_0 x)"
    by (rule no_step)
  have f5: "step (c_max c_0 x) x"
    by (rule rule_2[where x = "x"])
  have f6: "steps 1 (c_max c_0 x) x"
    by (rule next_step[OF f4 f5]) simp
  show "step (c_max x c_0) x"
    by (rule f1)
  show "step (c_max x c_0) (c_max c_0 x)"
    by (rule f2)
  show "steps 0 x x"
    by (rule f3)
  show "steps 1 (c_max c_0 x) x"
    by (rule f6)
qed

end
