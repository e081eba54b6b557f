//! The finished proof, in the kernel's form.

use critpair_certs::haskell::{self as certs, Inference};
use rustc_hash::FxHashMap;

use crate::prover::Prover;

impl Prover<'_> {
    /// The lemmas that the `claims` rest on, each after those that it uses, and then the claims.
    pub fn certificate(&self, claims: &[usize]) -> Vec<certs::Lemma> {
        let (mut order, mut flat) = (Vec::new(), FxHashMap::default());
        claims.iter().for_each(|&claim| self.gather(claim, &mut flat, &mut order));
        order.retain(|index| !claims.contains(index));
        order.extend(claims);
        let places: FxHashMap<usize, u32> = order.iter().copied().zip(0..).collect();
        let lemma = |index: &usize| {
            let mut proof: Vec<Inference> = flat[index].clone();
            for inference in &mut proof {
                if let Inference::Lemma { index, .. } = inference {
                    *index = places[&(*index as usize)];
                }
            }
            certs::Lemma { statement: self.lemmas[*index].conjecture.write(&self.bank), proof }
        };
        order.iter().map(lemma).collect()
    }

    fn gather(
        &self,
        index: usize,
        flat: &mut FxHashMap<usize, Vec<Inference>>,
        order: &mut Vec<usize>,
    ) {
        if flat.contains_key(&index) {
            return;
        }
        let mut proof = Vec::new();
        self.lemmas[index].proof.iter().for_each(|tree| tree.flatten(&self.bank, &mut proof));
        let used = proof.iter().filter_map(|inference| match inference {
            Inference::Lemma { index, .. } => Some(*index as usize),
            _ => None,
        });
        let used: Vec<usize> = used.collect();
        flat.insert(index, proof);
        used.into_iter().for_each(|used| self.gather(used, flat, order));
        order.push(index);
    }
}
