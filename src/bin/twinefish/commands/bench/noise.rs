//! How far a figure can be trusted, and whether two figures differ by more than their noise.

/// A spread above this means that the machine was busy.
const NOISY_SPREAD: f64 = 0.10;

/// Where code and data land in memory changes from run to run. That moves a figure by a few
/// percent, however well the samples of one run agree.
const LEAST_NOISE: f64 = 0.05;

/// Something measured.
#[derive(Clone, Copy)]
pub struct Figure {
    pub value: f64,
    /// The samples' interquartile range over their median, if it is known.
    pub spread: Option<f64>,
}

/// One figure over another.
#[derive(Clone, Copy)]
pub struct Ratio {
    pub value: f64,
    /// By what share noise alone could make either figure exceed the other, if that is known.
    pub noise: Option<f64>,
}

/// Where a ratio lies beside 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Above,
    Below,
    WithinNoise,
    NoiseUnknown,
}

/// A saved run may have a spread of zero for a single sample, which means that it is unknown.
pub fn known(spread: Option<f64>) -> Option<f64> {
    spread.filter(|&spread| spread > 0.0)
}

pub fn is_noisy(spread: Option<f64>) -> bool {
    spread.is_some_and(|spread| spread > NOISY_SPREAD)
}

impl Figure {
    pub fn new(value: f64, spread: Option<f64>) -> Self {
        Self { value, spread: known(spread) }
    }

    pub fn over(self, other: Self) -> Ratio {
        let noise = self.spread.zip(other.spread).map(|(a, b)| (a + b).max(LEAST_NOISE));
        Ratio { value: self.value / other.value, noise }
    }
}

impl Ratio {
    pub fn with_more_noise(self, more: f64) -> Self {
        Self { noise: self.noise.map(|noise| noise + more), ..self }
    }

    /// The geometric mean of those whose noise is known or, if that is under half of them, of all.
    ///
    /// Its noise is theirs on average, and no less: a slow spell moves many figures the same way.
    pub fn mean(ratios: &[Self]) -> Self {
        let known: Vec<_> = ratios.iter().copied().filter(|ratio| ratio.noise.is_some()).collect();
        let counted = if 2 * known.len() >= ratios.len() { &known } else { ratios };
        let count = counted.len() as f64;
        let value = (counted.iter().map(|ratio| ratio.value.ln()).sum::<f64>() / count).exp();
        let noise: Option<f64> = counted.iter().map(|ratio| ratio.noise).sum();
        Self { value, noise: noise.map(|sum| sum / count) }
    }

    pub fn verdict(self) -> Verdict {
        match self.noise {
            None => Verdict::NoiseUnknown,
            Some(noise) if self.value > 1.0 + noise => Verdict::Above,
            Some(noise) if 1.0 / self.value > 1.0 + noise => Verdict::Below,
            Some(_) => Verdict::WithinNoise,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Verdict::*;
    use super::*;

    #[test]
    fn a_difference_counts_only_beyond_both_spreads_and_whichever_way_round() {
        for (value, spreads, verdict, reversed) in [
            (131.0, [Some(0.1), Some(0.2)], Above, Below),
            (129.0, [Some(0.1), Some(0.2)], WithinNoise, WithinNoise),
            (104.0, [Some(0.001); 2], WithinNoise, WithinNoise),
            (900.0, [Some(0.1), None], NoiseUnknown, NoiseUnknown),
            (900.0, [Some(0.1), Some(0.0)], NoiseUnknown, NoiseUnknown),
        ] {
            let (a, b) = (Figure::new(value, spreads[0]), Figure::new(100.0, spreads[1]));
            assert_eq!((a.over(b).verdict(), b.over(a).verdict()), (verdict, reversed), "{value}");
        }
    }

    #[test]
    fn a_ratio_of_unknown_noise_does_not_sway_the_mean() {
        let ratio = |value, noise| Ratio { value, noise };
        let mean = Ratio::mean(&[ratio(2.0, Some(0.25)), ratio(0.5, Some(0.75)), ratio(9.0, None)]);
        assert_eq!((mean.value, mean.noise), (1.0, Some(0.5)));
        let mostly_unknown = [ratio(9.0, Some(0.1)), ratio(1.0, None), ratio(1.0, None)];
        assert_eq!(Ratio::mean(&mostly_unknown).verdict(), NoiseUnknown);
    }
}
