//! The numbers and characters that are tried.

use critpair_oracle::Scalar;

use crate::source::Source;

/// How many of the module's own literals become inputs. Completions use all.
const OWN_INPUTS: usize = 4;
/// Larger ones are often sizes or counts, which would only use up fuel.
const LARGEST_INPUT: i64 = 64;

/// The values in inputs, each with its size.
pub fn inputs(scalar: Scalar, source: &Source) -> Vec<(i64, usize)> {
    let mut all = match scalar {
        Scalar::Char => vec![('a' as i64, 0), ('b' as i64, 1), ('\n' as i64, 1), (' ' as i64, 1)],
        _ => vec![(0, 0), (1, 1), (2, 2), (-1, 2), (3, 3)],
    };
    let mut own = literals(scalar, source).to_vec();
    own.retain(|value| all.iter().all(|(usual, _)| usual != value));
    own.retain(|&value| scalar == Scalar::Char || value <= LARGEST_INPUT);
    all.extend(own.into_iter().take(OWN_INPUTS).map(|value| (value, 2)));
    all.into_iter().filter_map(|(value, size)| Some((encode(scalar, value)?, size))).collect()
}

/// The values in completions, the likeliest to matter first.
pub fn completions(scalar: Scalar, source: &Source) -> Vec<i64> {
    let own = literals(scalar, source);
    let near = own.iter().flat_map(|&n| [n.saturating_add(1), n.saturating_sub(1), -n]);
    let usual: Vec<i64> = match scalar {
        Scalar::Char => "0A.,\té\u{3bb}\u{1f600}".chars().map(|c| c as i64).chain(0..128).collect(),
        _ => {
            let powers = (6..63).step_by(2).flat_map(|bits| [1 << bits, -(1 << bits)]);
            let bounds = if let Scalar::Whole(min, max) = scalar { vec![max, min] } else { vec![] };
            [100, -2, 1_000, -100].into_iter().chain(4..64).chain(bounds).chain(powers).collect()
        }
    };
    let mut all: Vec<i64> = inputs(scalar, source).into_iter().map(|(value, _)| value).collect();
    if scalar == Scalar::Floating {
        let special = [0.5, f64::NAN, f64::INFINITY, -0.5, f64::NEG_INFINITY, -0.0];
        all.extend(special.map(|value| value.to_bits().cast_signed()));
    }
    for value in own.iter().copied().chain(near).chain(usual) {
        all.extend(encode(scalar, value).filter(|value| !all.contains(value)));
    }
    all
}

/// A whole number or code point as a value of a scalar type, if that has it.
pub fn encode(scalar: Scalar, value: i64) -> Option<i64> {
    match scalar {
        Scalar::Whole(min, max) => (min..=max).contains(&value).then_some(value),
        Scalar::Char => u32::try_from(value).ok().and_then(char::from_u32).map(|_| value),
        Scalar::Floating => Some((value as f64).to_bits().cast_signed()),
    }
}

fn literals(scalar: Scalar, source: &Source) -> &[i64] {
    if scalar == Scalar::Char { &source.characters } else { &source.numbers }
}
