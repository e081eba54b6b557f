//! Time and memory as rules, proofs and terms grow, and for certificates that are built to be costly.

use std::process::Command;
use std::{fs, path::Path, time::Instant};

use critpair_certs::{
    Certificate, Claim, Divergence, Problem, Proof, Separation, Stage, Status, Symbol, Term,
};
use critpair_syntax::Format;

use crate::{CRITPAIR, measure};

/// A system of some size.
type Family = fn(usize) -> String;

/// What a certificate offers for its problem.
type Prover = fn(&Problem) -> Proof;

/// Copies of a terminating system of five rules, with a critical pair in each.
fn rules(count: usize) -> String {
    let system = "p#(z, y) -> y  p#(s(x), y) -> s(p#(x, y))  p#(x, z) -> x  e#(x, x) -> t  d#(x) -> p#(x, x)\n";
    (0..count / 5).map(|copy| system.replace('#', &copy.to_string())).collect()
}

/// One critical pair, whose join counts down a binary number. That takes about three steps a unit.
fn steps(count: usize) -> String {
    let digits = format!("{:b}", count / 3);
    let number = digits.chars().fold("e".into(), |rest: String, digit| {
        format!("{}({rest})", if digit == '1' { 'i' } else { 'o' })
    });
    format!(
        "a -> done  a -> c({number})  c(e) -> done  c(i(x)) -> c(o(x))  c(o(x)) -> b(x, e)
         b(e, y) -> done  b(o(x), y) -> b(x, i(y))  b(i(x), y) -> u(o(x), y)
         u(x, e) -> c(i(x))  u(x, i(y)) -> u(i(x), y)"
    )
}

/// One critical pair, which joins by a step at the bottom of a term.
fn depth(depth: usize) -> String {
    let deep = |leaf: &str| format!("{}{leaf}{}", "s(".repeat(depth), ")".repeat(depth));
    format!("a -> {}  a -> {}  b -> c", deep("b"), deep("c"))
}

fn source(rules: &str) -> String {
    format!("(VAR x y) (RULES {rules})")
}

pub fn run(scratch: &Path) {
    println!(
        "| Grows | To | Certificate, bytes | Steps | check, ms | MiB | verify, ms | MiB \
         | Kernel alone, ms | report, ms |\n|---|---|---|---|---|---|---|---|---|---|"
    );
    let families: [(&str, Family); 3] = [("rules", rules), ("steps", steps), ("depth", depth)];
    for (name, family) in families {
        for size in [10, 100, 1_000] {
            let file = scratch.join(format!("{name}{size}.trs"));
            fs::write(&file, source(&family(size))).expect("it is written");
            println!("| {name} | {size} | {} |", row(&file));
        }
    }
    costly(scratch);
}

fn critpair(arguments: &[&str], path: &Path) -> Command {
    let mut command = Command::new(CRITPAIR);
    command.args(arguments).arg(path);
    command
}

fn row(file: &Path) -> String {
    let (out, page) = (file.with_extension("out"), file.with_extension("html"));
    let mut check = critpair(&["check", "--fresh", "--json", "--jobs", "1"], file);
    let records = measure::records(check.arg("--out").arg(&out));
    let path = Path::new(records[0]["certificate"].as_str().expect("it is decided"));
    let (verify, mut report) = (critpair(&["verify"], path), critpair(&["report"], &out));
    report.arg("--out").arg(page);
    let bytes = fs::read(path).expect("a certificate");
    let steps =
        Certificate::decode(&bytes).expect("it decodes").to_json().matches("\"position\"").count();
    let kernel = measure::median((0..21).map(|_| {
        let start = Instant::now();
        critpair_kernel::verify(&bytes).expect("it is accepted");
        start.elapsed().as_secs_f64() * 1e3
    }));
    let [check, verify] = [check, verify].map(|command| {
        let memory = measure::memory(&command);
        format!("{:.1} | {memory}", measure::milliseconds(&mut [command]))
    });
    let report = measure::milliseconds(&mut [report]);
    format!("{} | {steps} | {check} | {verify} | {kernel:.2} | {report:.1}", bytes.len())
}

fn costly(scratch: &Path) {
    let list = |count: usize, item: &dyn Fn(usize) -> String| Vec::from_iter((0..count).map(item));
    let variables =
        list(62, &|n| format!("x{n}")).join(" ") + " " + &list(62, &|n| format!("y{n}")).join(" ");
    let doubling = format!(
        "(VAR {variables}) (RULES f({0}, {0}) -> x0  f({1}, {2}) -> y60)",
        list(60, &|n| format!("x{n}")).join(", "),
        list(60, &|n| format!("y{}", n + 1)).join(", "),
        list(60, &|n| format!("g(y{n}, y{n})")).join(", "),
    );
    let wide = |n: usize| format!("f(c{n}, x) -> t  f(x, d{n}) -> t");
    let path_order = |problem: &Problem| {
        let status = |symbol: &Symbol| Status {
            rank: 0,
            arguments: (0..symbol.binders.len() as u32).collect(),
        };
        Proof::KnuthBendix { order: problem.signature.iter().map(status).collect(), pairs: vec![] }
    };
    let cases: [(&str, String, Prover); 4] = [
        ("a unifier of 2^60 symbols", doubling, path_order),
        ("4 million overlaps", source(&list(2_000, &wide).join("\n")), |_| Proof::Orthogonal),
        ("16 million stages", source(""), |_| Proof::Stages(vec![Stage::Orthogonal; 16_000_000])),
        ("16 million empty names", source(""), |_| {
            let (names, separation) = (vec![String::new(); 16_000_000], Separation::NormalForms);
            let (peak, left, right) = (Term(vec![]), vec![], vec![]);
            Proof::Divergence(Divergence { names, peak, left, right, separation })
        }),
    ];
    println!("\n| Certificate | Bytes | Outcome | Seconds | Peak MiB |\n|---|---|---|---|---|");
    for (name, text, proof) in cases {
        let problem = critpair_syntax::parse(Format::Cops, text.as_bytes()).expect("rules").problem;
        let bytes =
            Certificate { proof: proof(&problem), problem, claim: Claim::Confluence }.encode();
        let path = scratch.join("costly.cert");
        fs::write(&path, &bytes).expect("it is written");
        let (record, seconds, memory) =
            measure::observed(&mut critpair(&["verify", "--json"], &path));
        let record: serde_json::Value = serde_json::from_str(&record).expect("one record");
        let outcome = record["reason"].as_str().unwrap_or("accepted");
        println!("| {name} | {} | {outcome} | {seconds:.2} | {memory:.0} |", bytes.len());
    }
}
