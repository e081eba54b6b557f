(* Written by critpair export. Claim: confluence. Proof method: orthogonal.
   Problem SHA-256: c4c225a97b5718a65292b9bc93c105dd9890764eca3c5531f0cf0b5f0c3c3ba2

   This theory states the certificate's joins and runs, not the claim itself.
   It has no lemma, since an orthogonal system has no critical pair to join.
   It does not prove that the system is orthogonal, or that it is confluent.

   Isabelle has not been run on this file, nor on any other output of this exporter.
   Nothing here is checked until this command succeeds: isabelle build -D . *)

theory Certificate
  imports Main
begin

datatype tm =
    Var nat
  | c_S  (* S *)
  | c_K  (* K *)
  | c_I  (* I *)
  | c_uB7 tm tm  (* {U+B7} *)

(* One step: a rule, anywhere in a term *)
inductive step :: "tm \<Rightarrow> tm \<Rightarrow> bool" where
  rule_S: "step (c_uB7 (c_uB7 (c_uB7 c_S x) y) z) (c_uB7 (c_uB7 x z) (c_uB7 y z))"  (* S *)
| rule_K: "step (c_uB7 (c_uB7 c_K x) y) x"  (* K *)
| rule_I: "step (c_uB7 c_I x) x"  (* I *)
| inside_1_c_uB7: "step s t \<Longrightarrow> step (c_uB7 s b) (c_uB7 t b)"
| inside_2_c_uB7: "step s t \<Longrightarrow> step (c_uB7 a s) (c_uB7 a t)"

(* Exactly this many steps *)
inductive steps :: "nat \<Rightarrow> tm \<Rightarrow> tm \<Rightarrow> bool" where
  no_step: "steps 0 t t"
| next_step: "steps k s t \<Longrightarrow> step t u \<Longrightarrow> n = k + 1 \<Longrightarrow> steps n s u"

end
