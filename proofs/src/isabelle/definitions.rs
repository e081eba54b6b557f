//! The datatype, substitution and the inductive predicates.

use critpair_certs::Sort;

use super::clauses::{Clause, Predicate};
use super::limits::Result;
use super::names::{argument, commented};
use super::printer::{IMPLIES, Printer, iterated};
use super::script::Script;

const RELATION: &str = "tm \\<Rightarrow> tm \\<Rightarrow> bool";

/// A line `@name` in it stands for one entry for each constructor.
const SUBSTITUTION: &str = include_str!("substitution.txt");

/// A symbol's constructor, and for each argument a variable and the number of binders.
struct Constructor<'a> {
    name: &'a str,
    arguments: Vec<(String, u32)>,
}

impl Constructor<'_> {
    /// The constructor applied to `part` of each argument's place, variable and binders.
    fn applied(&self, part: impl Fn(usize, &str, u32) -> String) -> String {
        let parts = self.arguments.iter().enumerate().map(|(i, (x, binders))| part(i, x, *binders));
        parts.fold(self.name.into(), |text, part| text + " " + &part)
    }

    /// As [`Self::applied`], as an argument itself.
    fn nested(&self, part: impl Fn(usize, &str, u32) -> String) -> String {
        if self.arguments.is_empty() {
            self.name.into()
        } else {
            format!("({})", self.applied(part))
        }
    }

    fn pattern(&self) -> String {
        self.nested(|_, x, _| x.into())
    }

    /// The equation that takes `function` with its `parameter` into the arguments.
    fn equation(&self, function: &str, parameter: &str, lift: &str) -> String {
        let part = |_, x: &str, binders| {
            format!("({function} {} {x})", iterated(lift, binders, parameter))
        };
        format!("\"{function} {parameter} {} = {}\"", self.pattern(), self.applied(part))
    }
}

fn constructors<'a>(script: &Script<'a>) -> impl Iterator<Item = Constructor<'a>> + use<'a> {
    let symbols = script.system.constructors.iter().zip(&script.system.terms.problem.signature);
    symbols.map(|(name, symbol)| {
        let binders = symbol.binders.iter().enumerate();
        Constructor {
            name,
            arguments: binders.map(|(i, b)| (argument(i), b.len() as u32)).collect(),
        }
    })
}

pub fn datatype(script: &mut Script) -> Result<()> {
    // `Var` is there even if no symbol binds, since a datatype must not be empty.
    script.say("\ndatatype tm =\n    Var nat")?;
    for (constructor, symbol) in constructors(script).zip(&script.system.terms.problem.signature) {
        let mut remark = commented(&symbol.name);
        for (place, (_, count)) in (1..).zip(&constructor.arguments).filter(|(_, a)| a.1 > 0) {
            remark += &format!(" ; binds {count} in argument {place}");
        }
        script
            .say(&format!("  | {}  (* {remark} *)", constructor.applied(|_, _, _| "tm".into())))?;
    }
    Ok(())
}

pub fn substitution(script: &mut Script) -> Result<()> {
    script.say("")?;
    // `simp_all` fails if no goal is left for it.
    let has_symbols = !script.system.constructors.is_empty();
    for line in SUBSTITUTION.lines() {
        let entry: fn(&Constructor) -> String = match line {
            "@rename" => |c| format!("| {}", c.equation("rename", "f", "keep")),
            "@sub" => |c| format!("| sub_{}: {}", c.name, c.equation("sub", "s", "beneath")),
            "@names" => |c| format!("  sub_{}", c.name),
            _ => {
                script.say(if has_symbols || !line.starts_with("qed ") { line } else { "qed" })?;
                continue;
            }
        };
        constructors(script).try_for_each(|constructor| script.say(&entry(&constructor)))?;
    }
    Ok(())
}

/// One `inductive` command.
struct Inductive<'s, 'a> {
    script: &'s mut Script<'a>,
    is_empty: bool,
}

impl<'s, 'a> Inductive<'s, 'a> {
    fn start(script: &'s mut Script<'a>, comment: &str, name: &str, kind: &str) -> Result<Self> {
        script.say(&format!("\n(* {comment} *)\ninductive {name} :: \"{kind}\" where"))?;
        Ok(Self { script, is_empty: true })
    }

    fn line(&mut self, line: &str) -> Result<()> {
        let bar = if std::mem::take(&mut self.is_empty) { ' ' } else { '|' };
        self.script.say(&format!("{bar} {line}"))
    }

    fn rule(&mut self, name: &str, facts: &[&str]) -> Result<()> {
        self.line(&format!("{name}: \"{}\"", facts.join(IMPLIES)))
    }

    fn clauses(&mut self, predicate: Predicate) -> Result<()> {
        let system = self.script.system;
        let clauses = system.rules.values().chain(&system.frames);
        clauses.filter(|c| c.conclusion.predicate == predicate).try_for_each(|c| self.clause(c))
    }

    fn clause(&mut self, clause: &Clause) -> Result<()> {
        let mut printer = Printer::new(self.script.system, &[]);
        printer.variables =
            clause.metas.iter().map(|(&meta, (name, _))| (meta, name.clone())).collect();
        let rule = printer.proposition(clause.premises.iter().chain([&clause.conclusion]))?;
        let title = clause.title.as_ref().map(|title| format!("  (* {} *)", commented(title)));
        self.script.substitutes |= printer.substitutes;
        self.line(&format!("{}: {rule}{}", clause.name, title.unwrap_or_default()))
    }

    /// The rules that carry `relation` into each argument of each symbol.
    fn congruences(&mut self, relation: &str) -> Result<()> {
        for constructor in constructors(self.script) {
            for place in 0..constructor.arguments.len() {
                let [before, after] = ["s", "t"].map(|inner| {
                    constructor.nested(|i, x, _| if i == place { inner } else { x }.into())
                });
                let facts = [&*format!("{relation} s t"), &format!("{relation} {before} {after}")];
                self.rule(&format!("inside_{}_{}", place + 1, constructor.name), &facts)?;
            }
        }
        Ok(())
    }
}

pub fn predicates(script: &mut Script) -> Result<()> {
    let evaluates = script.system.anywhere == Predicate::Refines;
    if evaluates {
        grammars(script)?;
    }
    let comment = match evaluates {
        true => "One step of evaluation: a rule, inside any number of frames",
        false => "One step: a rule, anywhere in a term",
    };
    let mut step = Inductive::start(script, comment, "step", RELATION)?;
    step.clauses(Predicate::Step)?;
    if !evaluates {
        step.congruences("step")?;
    }
    // A rule that never applies, so that `where` has something after it.
    if step.is_empty {
        step.rule("never_steps", &["False", "step s t"])?;
    }

    let kind = format!("nat \\<Rightarrow> {RELATION}");
    let mut steps = Inductive::start(script, "Exactly this many steps", "steps", &kind)?;
    steps.rule("no_step", &["steps 0 t t"])?;
    steps.rule("next_step", &["steps k s t", "step t u", "n = k + 1", "steps n s u"])?;
    if evaluates { refinement(script) } else { Ok(()) }
}

fn grammars(script: &mut Script) -> Result<()> {
    let (system, problem) = (script.system, script.system.terms.problem);
    script.say("\ndatatype grammar =")?;
    let titles =
        problem.classes.iter().map(|c| &c.name).chain(problem.contexts.iter().map(|c| &c.name));
    for (index, ((sort, name), title)) in system.grammars.iter().zip(titles).enumerate() {
        let kind = match *sort {
            Sort::Class(class) if Some(class) == problem.values => "the values",
            Sort::Contexts(0) => "the evaluation contexts",
            Sort::Contexts(_) => "the contexts",
            _ => "the class",
        };
        let bar = if index == 0 { ' ' } else { '|' };
        script.say(&format!("  {bar} {name}  (* {kind} {} *)", commented(title)))?;
    }
    if problem.has_binders() || problem.classes.iter().any(|class| class.variables) {
        Inductive::start(script, "The variables", "is_variable", "tm \\<Rightarrow> bool")?
            .rule("any_variable", &["is_variable (Var x)"])?;
    }
    let comment = "The members of each grammar. In a context, variable 0 is the hole";
    let kind = "grammar \\<Rightarrow> tm \\<Rightarrow> bool";
    let mut belongs = Inductive::start(script, comment, "belongs", kind)?;
    for (&sort, name) in &system.grammars {
        match sort.class().and_then(|class| problem.classes.get(class as usize)) {
            Some(class) if class.variables => {
                belongs.rule(
                    &format!("variable_{name}"),
                    &["is_variable t", &format!("belongs {name} t")],
                )?;
            }
            Some(_) => {}
            None => belongs.rule(&format!("hole_{name}"), &[&format!("belongs {name} (Var 0)")])?,
        }
        system.productions.get(&sort).into_iter().flatten().try_for_each(|c| belongs.clause(c))?;
    }
    Ok(())
}

fn refinement(script: &mut Script) -> Result<()> {
    let mut premises = script.system.rules.values().flat_map(|rule| &rule.premises);
    if premises.any(|premise| matches!(premise.predicate, Predicate::Scoped(_))) {
        scoped(script)?;
    }
    let comment = "One step of refinement: the claimed rule or a further one, anywhere in a term";
    let mut refines = Inductive::start(script, comment, "refines", RELATION)?;
    refines.clauses(Predicate::Refines)?;
    refines.congruences("refines")?;

    let mut many = Inductive::start(script, "Any number of them", "refinements", RELATION)?;
    many.rule("no_refinement", &["refinements t t"])?;
    many.rule("next_refinement", &["refinements s t", "refines t u", "refinements s u"])?;
    many.rule("next_refinements", &["refinements s t", "refinements t u", "refinements s u"])
}

fn scoped(script: &mut Script) -> Result<()> {
    let (comment, kind) =
        ("No free variable but the first n", "nat \\<Rightarrow> tm \\<Rightarrow> bool");
    let mut scoped = Inductive::start(script, comment, "scoped", kind)?;
    scoped.rule("scoped_0", &["scoped (Suc n) (Var 0)"])?;
    scoped.rule("scoped_Suc", &["scoped n (Var x)", "scoped (Suc n) (Var (Suc x))"])?;
    for constructor in constructors(scoped.script) {
        let part =
            |(x, binders): &(String, u32)| format!("scoped {} {x}", iterated("Suc", *binders, "n"));
        let whole = format!("scoped n {}", constructor.pattern());
        let facts: Vec<String> = constructor.arguments.iter().map(part).chain([whole]).collect();
        scoped.rule(&format!("scoped_{}", constructor.name), &[&facts.join(IMPLIES)])?;
    }
    Ok(())
}
