//! Choosing types for a function's type variables.

use fastrand::Rng;

use super::types::{Choice, Scheme, Type};

/// How many random choices a function gets, unless it is a method.
const CHOICES: usize = 2;
const ATTEMPTS: usize = 2000;

fn is_probe(instance: &&Scheme) -> bool {
    instance.body.arguments[0].head.starts_with("Probe.")
}

pub struct Instances(pub Vec<Scheme>);

impl Instances {
    /// The types at which to test a function: one at each instance of its first class if it is a
    /// method, and else one at each probe.
    pub fn types(&self, scheme: &Scheme, is_method: bool, rng: &mut Rng) -> Vec<Type> {
        let fixed: Vec<Option<&Scheme>> = match &scheme.constraints[..] {
            [class, ..] if is_method => self.of(&class.head).into_iter().map(Some).collect(),
            [class, ..] => {
                let probes = self.of(&class.head).into_iter().filter(is_probe);
                probes.map(Some).chain([None; CHOICES]).collect()
            }
            [] => vec![None; CHOICES],
        };
        let choose = |instance| {
            let choice = (0..ATTEMPTS).find_map(|_| self.choose(scheme, instance, 0, rng));
            assert!(choice.is_some() || !is_method, "no types fit {scheme:?} at {instance:?}");
            Some(scheme.body.substitute(&choice?))
        };
        let mut types: Vec<Type> = fixed.into_iter().filter_map(choose).collect();
        types.sort();
        types.dedup();
        types
    }

    fn of(&self, class: &str) -> Vec<&Scheme> {
        self.0.iter().filter(|instance| instance.body.head == class).collect()
    }

    /// Types that meet the constraints, the first of them by `instance` if that is given.
    fn choose(
        &self,
        scheme: &Scheme,
        mut instance: Option<&Scheme>,
        depth: u32,
        rng: &mut Rng,
    ) -> Option<Choice> {
        let mut choice = Choice::new();
        for constraint in &scheme.constraints {
            let variable = &constraint.arguments[0].head;
            if choice.contains_key(variable) {
                continue;
            }
            // The probes show most about a function, so they are chosen most often.
            let mut candidates = self.of(&constraint.head);
            if candidates.iter().any(is_probe)
                && (depth > 0 || !choice.is_empty())
                && rng.u32(..3) > 0
            {
                candidates.retain(is_probe);
            }
            let instance =
                instance.take().or_else(|| rng.choice(candidates)).filter(|_| depth < 3)?;
            let inner = self.choose(instance, None, depth + 1, rng)?;
            choice.insert(variable.clone(), instance.body.arguments[0].substitute(&inner));
        }
        for variable in scheme.body.variables() {
            let plain = if depth == 0 && rng.u32(..5) == 0 { "[Int]" } else { "Int" };
            choice.entry(variable.into()).or_insert_with(|| Scheme::parse(plain).body);
        }
        scheme.constraints.iter().all(|c| self.holds(&c.substitute(&choice))).then_some(choice)
    }

    fn holds(&self, constraint: &Type) -> bool {
        self.0.iter().any(|instance| {
            let mut choice = Choice::new();
            instance.body.matches(constraint, &mut choice)
                && instance.constraints.iter().all(|needed| self.holds(&needed.substitute(&choice)))
        })
    }
}
