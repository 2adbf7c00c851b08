//! The figures that the paper gives for TWINE's strength, recomputed from our own tables.

use super::{PI, S};
use std::prelude::rust_2024::*;

/// The paper's Table 8, for 1 to 20 rounds.
const FEWEST_ACTIVE: [u8; 20] =
    [0, 1, 2, 3, 4, 6, 8, 11, 14, 18, 22, 24, 27, 30, 32, 35, 36, 39, 41, 44];

/// Moves bit `i` of a set of nibbles to bit `permutation[i]`.
fn permute(nibbles: usize, permutation: &[usize; 16]) -> usize {
    (0..16).map(|i| (nibbles >> i & 1) << permutation[i]).sum()
}

/// The fewest active S-boxes in any trail of 1 to 20 rounds, by a shortest-path search over the
/// patterns of active nibbles. In each pair, nibble `from` activates the S-box and spreads to `to`.
fn fewest_active_s_boxes(from: usize, to: usize) -> [u8; 20] {
    const UNREACHABLE: u8 = u8::MAX;
    let moved: Vec<usize> = (0..1 << 16).map(|pattern| permute(pattern, &PI)).collect();
    let mut cost = vec![0; 1 << 16];
    cost[0] = UNREACHABLE;
    core::array::from_fn(|_| {
        for pair in (0..16).step_by(2) {
            let (from, to) = (1 << (pair + from), 1 << (pair + to));
            for alone in (0..1 << 16).filter(|pattern| pattern & (from | to) == from) {
                // An active S-box makes a quiet nibble active, and may or may not cancel an active
                // one.
                let (quiet, active) = (cost[alone], cost[alone | to]);
                cost[alone] = active.saturating_add(1);
                cost[alone | to] = quiet.min(active).saturating_add(1);
            }
        }
        for (&pattern, before) in moved.iter().zip(cost.clone()) {
            cost[pattern] = before;
        }
        *cost.iter().min().unwrap()
    })
}

#[test]
fn differential_trails_activate_as_many_s_boxes_as_published() {
    assert_eq!(fewest_active_s_boxes(0, 1), FEWEST_ACTIVE);
}

#[test]
fn linear_trails_activate_as_many_s_boxes_as_published() {
    // Masks cross an S-box in the opposite direction to differences.
    assert_eq!(fewest_active_s_boxes(1, 0), FEWEST_ACTIVE);
}

/// The rounds after which every input nibble has reached every output nibble.
fn rounds_to_diffuse(permutation: &[usize; 16]) -> usize {
    let round = |&reached: &usize| Some(permute(reached | (reached & 0x5555) << 1, permutation));
    let from = |nibble: usize| {
        let mut reached = core::iter::successors(Some(1 << nibble), round).take(100);
        reached.position(|reached| reached == 0xFFFF).expect("it never diffuses")
    };
    (0..16).map(from).max().unwrap()
}

#[test]
fn diffusion_takes_8_rounds_each_way_where_a_cyclic_shift_takes_16() {
    let inverse = core::array::from_fn(|i| PI.iter().position(|&to| to == i).unwrap());
    assert_eq!(rounds_to_diffuse(&PI), 8);
    assert_eq!(rounds_to_diffuse(&inverse), 8);
    assert_eq!(rounds_to_diffuse(&core::array::from_fn(|i| (i + 15) % 16)), 16);
}

fn s(x: u8) -> u8 {
    S[usize::from(x)]
}

/// The greatest of `probability(input, output)`, over differences or masks that are not zero.
fn greatest(probability: impl Fn(u8, u8) -> f64) -> f64 {
    let pairs = (1..16).flat_map(|input| (1..16).map(move |output| (input, output)));
    pairs.map(|(input, output)| probability(input, output)).fold(0.0, f64::max)
}

/// The share of the S-box's inputs for which `holds`.
fn share(holds: impl Fn(u8) -> bool) -> f64 {
    (0..16).filter(|&x| holds(x)).count() as f64 / 16.0
}

#[test]
fn the_s_box_has_probabilities_of_a_quarter_so_15_rounds_reach_the_block_size() {
    let differential = greatest(|input, output| share(|x| s(x) ^ s(x ^ input) == output));
    let linear = greatest(|input, output| {
        let agreement = share(|x| ((x & input) ^ (s(x) & output)).count_ones().is_multiple_of(2));
        (2.0 * agreement - 1.0).powi(2)
    });
    assert_eq!([differential, linear], [0.25, 0.25]);
    let is_enough = |&active: &u8| differential.powi(active.into()) <= 0.5_f64.powi(64);
    assert_eq!(FEWEST_ACTIVE.iter().position(is_enough), Some(15 - 1));
}

#[test]
fn the_s_box_has_degree_3() {
    // A product of input bits has, as its coefficients, the XOR of the outputs on those bits alone.
    let coefficients = |bits: u8| (0..16).filter(|x| x & !bits == 0).fold(0, |sum, x| sum ^ s(x));
    let terms = (0..16).filter(|&bits| coefficients(bits) != 0);
    assert_eq!(terms.map(u8::count_ones).max(), Some(3));
}
