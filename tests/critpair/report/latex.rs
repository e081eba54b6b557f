//! The report in pdfLaTeX.

use super::{mixed, of_samples};
use crate::prerequisites::has;

#[test]
fn each_kind_of_proof_and_any_name_is_typeset_within_the_margins() {
    if !has("pdflatex") || !has("pdftotext") {
        return;
    }
    let [odd, samples] = [mixed("r.tex"), of_samples("r.tex")].map(|scratch| {
        let typeset = scratch.shell("pdflatex -no-shell-escape -halt-on-error r.tex </dev/null");
        typeset.expect(0, &["Output written on r.pdf"]);
        assert!(!typeset.out.contains("Overfull"), "{}", typeset.out);
        assert!(scratch.text("r.tex").contains("\\begin{critpairfork}"));
        scratch.shell("pdftotext r.pdf -").out.replace([' ', '\n'], "")
    });
    for part in ["\\input{x}$%&#_^~", "end{document}%^^5c$", "U+6F22", "Whatistrusted"] {
        assert!(odd.contains(part), "`{part}` is missing from {odd}");
    }
    assert!(samples.contains("therulesdonotterminate"));
}
