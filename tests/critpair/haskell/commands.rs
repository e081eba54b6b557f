//! What the commands print and return for a module.

use std::process::Command;

use crate::harness::{Scratch, example};
use crate::prerequisites::has;

fn examples() -> Scratch {
    let scratch = Scratch::new();
    for name in ["Firing.hs", "Queue.hs", "Registers.hs", "Tree.hs"] {
        scratch.write(name, example(&format!("haskell/{name}")));
    }
    scratch
}

#[test]
fn each_rule_is_summed_up_in_a_line() {
    let parts = [
        "Queue.hs:29:11: \"toList/fromTree\": equal\n",
        "\"keep/keep\": stricter (may crash or hang a working program)",
        "\"toList/push\": wrong",
        "\"isEmpty/insert\": lazier",
        "Queue.hs: 3 rules: 1 equal, 1 stricter, 1 wrong",
        "Steps are not GHC's run time.",
    ];
    examples().run(&["check", "Queue.hs", "Tree.hs"]).expect(1, &parts);
}

#[test]
fn only_preserves_sets_the_status_unless_a_claim_is_named() {
    let scratch = examples();
    scratch.run(&["check", "Tree.hs"]).expect(0, &["reflects     refuted"]);
    scratch.run(&["check", "Tree.hs", "--claim", "reflects"]).expect(1, &["3 proved, 1 refuted"]);
    scratch.run(&["check", "Queue.hs", "--claim", "total", "--rule", "keep/keep"]).expect(0, &[]);
    scratch
        .run(&["check", "Tree.hs", "--claim", "confluence"])
        .expect(2, &["no claim of this kind"]);
    scratch.run(&["check", "Tree.hs", "--rule", "nope"]).expect(2, &["no rule is named \"nope\""]);
}

#[test]
fn an_unknown_import_stops_only_the_rules_that_use_it() {
    let parts =
        ["\"store/store\": equal", "Reason: Registers.hs:16:64: `xor` may come from `Data.Bits`"];
    examples().run(&["check", "Registers.hs"]).expect(3, &parts);
}

#[test]
fn a_module_without_rules_is_an_error_only_on_its_own() {
    let scratch = examples();
    scratch.write("Bare.hs", "module Bare where\nx = ()\n");
    scratch
        .run(&["check", "Bare.hs", "Tree.hs"])
        .expect(0, &["Bare.hs:1:1: warning: the module has no"]);
    scratch.run(&["check", "Bare.hs"]).expect(2, &["nothing to check"]);
}

#[test]
fn warnings_are_located_and_in_the_records() {
    let outcome = examples().run(&["check", "Firing.hs", "--json"]);
    outcome.expect(0, &["Firing.hs:28:11: warning: [loop]", "Firing.hs:33:1: warning: [order]"]);
    let kinds = outcome
        .records()
        .into_iter()
        .step_by(4)
        .map(|r| r["warnings"][0].as_str().unwrap()[..6].to_owned());
    assert_eq!(kinds.collect::<Vec<_>>(), ["[loop]", "[order", "[order"]);
}

#[test]
fn a_proof_for_the_instances_in_scope_says_so() {
    let scratch = Scratch::new();
    let class = "class C a where { f :: a -> a }\ninstance C Bool where { f = not }\n";
    scratch.write("M.hs", format!("{class}{{-# RULES \"ff\" forall x. f (f x) = x #-}}\n"));
    scratch.run(&["check", "M.hs"]).expect(0, &["equal, for the instances in scope", "a = Bool"]);
}

#[test]
fn a_proof_of_total_says_what_it_leaves_out() {
    let scratch = examples();
    scratch.run(&["check", "Tree.hs"]).expect(0, &["only for instances whose methods are total"]);
    let stream = "data S = Bool :> S\nfirst (x :> _) = x\n";
    scratch
        .write("M.hs", format!("{stream}{{-# RULES \"r\" forall s. id (first s) = first s #-}}\n"));
    let parts = ["says nothing, since `S` has no finite value", "critpair-out/M.r.total.cert"];
    scratch.run(&["check", "M.hs", "--claim", "total"]).expect(0, &parts);
}

#[test]
fn certificates_do_not_depend_on_the_jobs_or_the_other_claims() {
    let scratch = examples();
    scratch.run(&["check", "Queue.hs", "Tree.hs", "--jobs", "4", "--out", "all"]).expect(1, &[]);
    scratch
        .run(&["check", "Tree.hs", "Queue.hs", "--jobs", "1", "--claim", "total", "--out", "one"]);
    assert!(scratch.list("one").contains(&"Tree.mirror%2Fmirror.total.cert".into()));
    for name in scratch.list("one") {
        assert_eq!(scratch.read(&format!("one/{name}")), scratch.read(&format!("all/{name}")));
    }
}

#[test]
fn a_certificate_is_verified_shown_and_tied_to_its_source() {
    let (scratch, path) = (examples(), "critpair-out/Tree.mirror%2Fmirror.preserves.cert");
    scratch.run(&["check", "Tree.hs"]);
    let statement = [
        "proved: the rule \"mirror/mirror\" preserves.",
        "mirror (mirror t) = t",
        "mirror Leaf = Leaf",
    ];
    scratch.run(&["verify", path, "--source", "Tree.hs"]).expect(0, &statement);
    scratch.run(&["show", path]).expect(0, &["claim: ", "by induction"]);
    scratch
        .run(&["show", "critpair-out/Tree.isEmpty%2Finsert.reflects.cert"])
        .expect(0, &["t = undefined"]);
    scratch.write("form.json", scratch.run(&["show", path, "--json"]).out);
    scratch.run(&["verify", "form.json"]).expect(0, &statement);
    for assistant in ["coq", "isabelle"] {
        scratch
            .run(&["export", path, "--to", assistant, "--out", "x"])
            .expect(3, &["Haskell rules"]);
    }
    let changed = example("haskell/Tree.hs").replace("Node (mirror r) x (mirror l)", "Node r x l");
    scratch.write("Tree.hs", changed);
    scratch.run(&["verify", path, "--source", "Tree.hs"]).expect(1, &["[source]"]);
}

#[test]
fn run_prints_a_partial_value() {
    let scratch = examples();
    let outcome = scratch.run(&["run", "Tree.hs", "flatten (Node Leaf 1 undefined)"]);
    assert_eq!((outcome.status, &*outcome.out), (0, "1 : undefined\n"));
    scratch.run(&["run", "Tree.hs", "flatten 'a'"]).expect(2, &["<expression>:1:"]);
}

#[test]
fn the_emitted_translation_is_a_source_file() {
    let scratch = examples();
    let emitted = scratch.run(&["check", "Tree.hs", "--emit-ters"]);
    assert_eq!((emitted.status, scratch.list("critpair-out").len()), (0, 0));
    scratch.write("tree.ters", emitted.out);
    assert_eq!(
        scratch.run(&["check", "tree.ters", "--json", "--timeout", "0.2"]).records().len(),
        4
    );
}

#[test]
fn ghc_agrees_with_each_witness() {
    if has("ghc") {
        let records =
            examples().run(&["check", "Queue.hs", "Tree.hs", "--ghc", "--json"]).records();
        let refuted = records.iter().filter(|record| record["verdict"] == "refuted");
        assert_eq!(
            refuted.map(|record| record["ghc"].as_str().unwrap()).collect::<Vec<_>>(),
            ["agrees"; 8]
        );
    }
}

#[test]
fn without_ghc_the_verdicts_stand() {
    let mut command = Command::new(crate::harness::CRITPAIR);
    let scratch = examples();
    command.args(["check", "Queue.hs", "--ghc"]).current_dir(scratch.path("")).env("PATH", "");
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8(output.stdout).unwrap().contains("Not replayed in GHC: "));
}

#[test]
fn each_printed_line_can_be_pasted_into_ghci() {
    if !has("ghc") {
        return;
    }
    let scratch = examples();
    let out = scratch.run(&["check", "Queue.hs"]).out;
    let lines: Vec<&str> =
        out.lines().filter_map(|line| line.trim().strip_prefix("ghci> ")).collect();
    scratch.write("lines", lines.join("\n"));
    let mut ghci = Command::new("ghc");
    ghci.args(["--interactive", "-v0", "-w", "-ignore-dot-ghci", "Queue.hs"])
        .current_dir(scratch.path(""));
    let output = ghci.stdin(std::fs::File::open(scratch.path("lines")).unwrap()).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(
        lines.len() == 10 && !err.contains("error:") && out.contains("[1,0]\n[0,1]"),
        "{out}{err}"
    );
    assert_eq!(err.matches("*** Exception: Prelude.undefined").count(), 6, "{err}");
}
