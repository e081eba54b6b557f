//! The four verdicts on a rule, in one line.

use critpair_certs::haskell::Property;

use super::Decision;

/// A word for programs and a line for people. `clashes` says that a witness shows two values.
pub fn summary(decisions: &[Decision], clashes: bool) -> (&'static str, &'static str) {
    let holds = |property: Property| {
        let decision = decisions.iter().find(|decision| decision.property == property)?;
        Some(!decision.outcome.as_ref().ok()?.certificate().proof.refutes())
    };
    match [Property::Preserves, Property::Reflects, Property::Total].map(holds) {
        [Some(true), Some(true), _] => ("equal", "equal"),
        [Some(true), _, Some(false)] => {
            ("lazier", "lazier (safe: it yields more, even on some fully defined arguments)")
        }
        [Some(true), Some(false), _] => {
            ("lazier", "lazier (safe: it yields more on partial arguments)")
        }
        [Some(true), None, _] => ("safe", "safe (equal or lazier)"),
        _ if clashes => ("wrong", "wrong (it changes a result)"),
        [Some(false), _, Some(false)] => {
            ("wrong", "wrong (the sides differ on fully defined arguments)")
        }
        [Some(false), Some(false), _] => {
            ("stricter", "stricter (may crash or hang a working program), and elsewhere lazier")
        }
        [Some(false), ..] => ("stricter", "stricter (may crash or hang a working program)"),
        [None, _, Some(true)] => ("unknown", "unknown (equal on fully defined arguments)"),
        [None, ..] => ("unknown", "unknown"),
    }
}
