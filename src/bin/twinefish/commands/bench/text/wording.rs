//! Figures and winners in words, each with the noise that it has.

use itertools::Itertools;

use crate::commands::bench::noise::{Figure, Ratio, Verdict, is_noisy, known};

/// The marks that any table may have, each with the note that explains it.
pub const MARKS: [(char, &str); 2] = [
    ('~', "A figure with ~ is noisy: its spread is above 10%."),
    ('!', "A figure with ! is in doubt: it is not the sum of the cycles to key and to encrypt."),
];

/// More methods than this in a tie are counted, and not named.
const MAX_NAMED: usize = 3;

/// Three significant digits, or all those before the point.
pub fn number(value: f64) -> String {
    let decimals = if value < 9.995 { 2 } else { usize::from(value < 99.95) };
    if value.abs() < 1e12 { format!("{value:.decimals$}") } else { "?".into() }
}

/// A number, marked if it is noisy.
pub fn measured(value: f64, spread: Option<f64>) -> String {
    format!("{}{}", if is_noisy(spread) { "~" } else { "" }, number(value))
}

/// A spread or a noise, as a percentage.
pub fn percent(share: Option<f64>) -> String {
    match known(share) {
        Some(share @ 0.01..1e6) => format!("{:.0}%", 100.0 * share),
        Some(..0.01) => "<1%".into(),
        _ => "?".into(),
    }
}

/// What to add to a statement of `ratio`, so that it claims no more than was measured.
pub fn reservation(ratio: Ratio) -> &'static str {
    match ratio.verdict() {
        Verdict::Above | Verdict::Below => "",
        Verdict::WithinNoise => " (within the noise)",
        Verdict::NoiseUnknown => " (noise unknown)",
    }
}

/// The least of some costs.
pub struct Fastest {
    /// Such as "full", or "partial or full (too close to call)".
    pub name: String,
    pub cost: Figure,
    /// Whether another is within the noise of it.
    pub is_tied: bool,
}

impl Fastest {
    pub fn of<N: ToString>(costs: impl IntoIterator<Item = (N, Figure)>) -> Option<Self> {
        let costs = costs.into_iter().map(|(name, cost)| (name.to_string(), cost)).collect_vec();
        let (first, least) = costs.iter().min_by(|a, b| a.1.value.total_cmp(&b.1.value))?;
        let verdict = |cost: &Figure| cost.over(*least).verdict();
        let is_level = |(name, cost): &&(String, Figure)| {
            name == first || verdict(cost) == Verdict::WithinNoise
        };
        let level = costs.iter().filter(is_level).map(|(name, _)| name).unique().collect_vec();
        let runner_up = (costs.iter().filter(|(name, _)| name != first))
            .min_by(|a, b| a.1.value.total_cmp(&b.1.value));
        let name = match level.len() {
            1 => first.clone() + runner_up.map_or("", |(_, cost)| reservation(cost.over(*least))),
            ..=MAX_NAMED => format!("{} (too close to call)", level.iter().join(" or ")),
            count => format!("one of {count} (too close to call)"),
        };
        Some(Self { name, cost: *least, is_tied: level.len() > 1 })
    }

    pub fn cost(&self) -> String {
        measured(self.cost.value, self.cost.spread)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fastest_is_named_alone_only_if_it_is_clear_of_the_rest() {
        let name = |costs: &[f64], spread| {
            let costs = costs.iter().map(|&cost| Figure::new(cost, spread));
            Fastest::of(('a'..).zip(costs)).unwrap().name
        };
        assert_eq!(name(&[13.0, 10.0], Some(0.1)), "b");
        assert_eq!(name(&[11.0, 10.0, 13.0], Some(0.1)), "a or b (too close to call)");
        assert_eq!(name(&[10.0; 4], Some(0.1)), "one of 4 (too close to call)");
        assert_eq!(name(&[13.0, 10.0], None), "b (noise unknown)");
        assert_eq!(name(&[10.0], None), "a");
    }
}
