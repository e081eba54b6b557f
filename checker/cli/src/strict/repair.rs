//! Tries mechanical repairs, and keeps those that check.

use std::path::Path;
use std::time::{Duration, Instant};

use critpair_builtin::Builtin;
use critpair_haskell::Module;
use critpair_repair::{Answer, Candidate, Relation, candidates, relate};
use critpair_strictness::{Finding, Options, Oracles, Progress, Version, compare, progress};

use super::workspace::Workspace;

/// How many findings of a function get a repair.
const REPAIRS: usize = 3;
/// The time that the rule verifier gets for the repairs of one function, as a share of the time
/// that is left to the function.
const PROVING_SHARE: u32 = 75;
const LEAST_PROVING: Duration = Duration::from_millis(100);

/// A change that yields more for a finding's first example. In tests it was equal on total inputs
/// and nowhere stricter, and the rule verifier refuted neither.
pub struct Repair {
    pub candidate: Candidate,
    pub progress: Progress,
    /// What the rule verifier found, or why it could not be asked.
    pub relation: Result<Relation, String>,
}

struct Search<'a> {
    workspace: &'a Workspace,
    path: &'a Path,
    saved: &'a str,
    module: &'a Module,
    expression: &'a str,
    options: Options,
    /// The candidates that were accepted or rejected.
    judged: Vec<(String, Option<Result<Relation, String>>)>,
    proving: Duration,
}

/// A repair for each finding that has one.
#[tracing::instrument(skip_all, name = "repair")]
pub fn find(
    workspace: &Workspace,
    expression: &str,
    findings: &[Finding],
    options: Options,
) -> Vec<Option<Repair>> {
    let (Some(path), Some(saved), Some(module)) =
        (&workspace.path, &workspace.saved, &workspace.module)
    else {
        return Vec::new();
    };
    let left = options.deadline.map(|end| end.saturating_duration_since(Instant::now()));
    let (proving, judged) = (left.unwrap_or_default() / PROVING_SHARE, Vec::new());
    let mut search =
        Search { workspace, path, saved, module, expression, options, judged, proving };
    let wanted = findings.iter().take(REPAIRS);
    wanted.map(|finding| finding.is_sequential.then(|| search.repair(finding))?).collect()
}

impl Search<'_> {
    /// The first that meets the whole proposal or, failing that, a part.
    fn repair(&mut self, finding: &Finding) -> Option<Repair> {
        let mut sites = finding.sites.clone();
        sites.retain(|site| site.file == self.path);
        let mut partial = Vec::new();
        for candidate in candidates(self.path, self.saved, &sites) {
            if self.options.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                break;
            }
            let Ok(module) = Module::load(self.path, candidate.source.as_bytes()) else { continue };
            let oracles =
                Oracles::Two([&mut Builtin::new(self.module), &mut Builtin::new(&module)]);
            match progress(oracles, self.version(), &finding.examples[0], self.options) {
                Ok(Some(progress)) if progress.is_complete => {
                    if let Some(relation) = self.judge(&candidate, &module) {
                        return Some(Repair { candidate, progress, relation });
                    }
                }
                Ok(Some(progress)) => partial.push((candidate, module, progress)),
                _ => (),
            }
        }
        partial.into_iter().find_map(|(candidate, module, progress)| {
            Some(Repair { relation: self.judge(&candidate, &module)?, candidate, progress })
        })
    }

    fn version(&self) -> Version<'_> {
        Version { source: &self.workspace.source, expression: self.expression }
    }

    fn judge(
        &mut self,
        candidate: &Candidate,
        module: &Module,
    ) -> Option<Result<Relation, String>> {
        if let Some((_, known)) = self.judged.iter().find(|(text, _)| *text == candidate.source) {
            return known.clone();
        }
        let oracles = Oracles::Two([&mut Builtin::new(self.module), &mut Builtin::new(module)]);
        let passes = compare(oracles, [self.version(); 2], self.options).is_ok_and(|found| {
            found.different.is_empty() && found.stricter.is_empty() && found.doubt.is_none()
        });
        let relation = passes.then(|| self.prove(candidate)).filter(|relation| {
            let both = relation.iter().flat_map(|relation| [&relation.total, &relation.preserves]);
            !both.into_iter().any(|answer| matches!(answer, Answer::Refuted(_)))
        });
        self.judged.push((candidate.source.clone(), relation.clone()));
        relation
    }

    fn prove(&mut self, candidate: &Candidate) -> Result<Relation, String> {
        let version = |source| critpair_repair::Version {
            path: self.path,
            source,
            expression: self.expression,
        };
        let start = Instant::now();
        let deadline = start + self.proving.max(LEAST_PROVING);
        let relation = relate(version(self.saved), version(&candidate.source), deadline);
        self.proving = self.proving.saturating_sub(start.elapsed());
        relation
    }
}
