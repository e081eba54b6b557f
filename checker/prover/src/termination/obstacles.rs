//! What an unfinished proof of termination has to tell the user.

use critpair_certs::notation::{self, meta_name, rule_name};
use critpair_engine::Bank;
use critpair_termination::{Impasse, Remainder};

use super::relation::Relation;
use crate::{Obstacle, Unknown};

/// The most rules or calls that are listed, and the size of the largest call that is written out.
const LISTED: usize = 5;
const SHOWN_SIZE: u32 = 30;

pub fn report(
    bank: &Bank,
    relation: &Relation,
    Remainder { rules, impasse }: &Remainder,
) -> Unknown {
    let system = relation.system();
    let name = |rule: u32| rule_name(&relation.written[rule as usize].name);
    let call = |(rule, position): &(u32, Vec<u32>)| {
        let call = bank.at(system.rules[*rule as usize][1], position);
        let Some(call) = call.filter(|&call| bank.size(call) <= SHOWN_SIZE) else {
            return format!("a call in {}", name(*rule));
        };
        let metas = relation.written[*rule as usize].metas.iter();
        let names: Vec<String> = metas.map(|meta| meta.name.clone()).collect();
        let text = notation::term(system.problem, &bank.export(call), &|x| meta_name(&names, x));
        format!("`{text}` in {}", name(*rule))
    };
    let removal = format!(
        "rule removal: no order was found in which one of these rules decreases and none increases: {}",
        list(rules.iter().map(|&rule| name(rule)))
    );
    let (hypothesis, pairs) = match impasse {
        Impasse::FreshVariable(rule) => {
            ("variables", format!("{} has a variable only on its right", name(*rule)))
        }
        Impasse::Size => ("terminating", "their graph is too large".into()),
        Impasse::Cycle(calls) => {
            let scope = match system {
                _ if system.active.is_some() => "with steps allowed everywhere, ",
                _ if system.strict < system.rules.len() => "with all rules taken as strict, ",
                _ => "",
            };
            let calls = list(calls.iter().map(call));
            ("terminating", format!("{scope}no measure was found for this cycle of calls: {calls}"))
        }
    };
    let pairs = Obstacle::new(hypothesis, format!("dependency pairs: {pairs}"));
    let obstacles = vec![Obstacle::new("decreasing", removal), pairs];
    Unknown { obstacles, ..Unknown::because(super::UNDECIDED) }
}

fn list(items: impl ExactSizeIterator<Item = String>) -> String {
    let more = items.len().saturating_sub(LISTED);
    let listed = items.take(LISTED).collect::<Vec<_>>().join(", ");
    if more == 0 { listed } else { format!("{listed} and {more} more") }
}
