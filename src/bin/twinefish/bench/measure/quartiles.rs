//! Summaries that an outlier does not move.

/// The lower quartile, the median and the upper quartile, or zeros of no values.
pub fn quartiles(values: impl IntoIterator<Item = f64>) -> [f64; 3] {
    let mut sorted: Vec<_> = values.into_iter().collect();
    sorted.sort_by(f64::total_cmp);
    [1, 2, 3].map(|quarters| sorted.get(sorted.len() * quarters / 4).copied().unwrap_or(0.0))
}

/// The middle value, or 0 of none.
pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    quartiles(values)[1]
}
