//! What every chart is made of: colours, text, bars and log axes.

use std::ops::Range;

use anyhow::Result;
use itertools::Itertools;
use plotters::prelude::*;

use crate::commands::bench::noise::Figure;
use crate::commands::bench::records::Published;
use crate::report::ui;

pub const WIDTH: u32 = 1040;
pub const FONT: &str = "sans-serif";

/// More methods or runs than this could not be told apart.
pub const MAX_NAMES: usize = 24;

/// Paul Tol's "muted" scheme, which colour-blind readers can tell apart, and a red.
pub const COLORS: [RGBColor; 10] = [
    RGBColor(0x99, 0x99, 0x33),
    RGBColor(0xDD, 0xCC, 0x77),
    RGBColor(0x88, 0xCC, 0xEE),
    RGBColor(0x44, 0xAA, 0x99),
    RGBColor(0x11, 0x77, 0x33),
    RGBColor(0xAA, 0x44, 0x99),
    RGBColor(0xCC, 0x66, 0x77),
    RGBColor(0x33, 0x22, 0x88),
    RGBColor(0xCC, 0x33, 0x11),
    RGBColor(0x88, 0x22, 0x55),
];

pub type Area<'a> = DrawingArea<SVGBackend<'a>, plotters::coord::Shift>;

pub type Drawing<'a> = Box<dyn Fn(&Area) -> Result<()> + 'a>;

pub struct Chart<'a> {
    pub title: String,
    pub height: u32,
    /// The entries that it shows, to be credited.
    pub published: Vec<&'a Published>,
    pub draw: Drawing<'a>,
}

/// The ends of a bar as long as the figure's spread, centred on it on a log axis.
pub fn bar(Figure { value, spread }: Figure) -> [f64; 2] {
    /// A saved run may hold any number, and this one already spans a hundredfold.
    const WIDEST_SPREAD: f64 = 10.0;
    let half = spread.unwrap_or(0.0).min(WIDEST_SPREAD) / 2.0;
    [-half, half].map(|offset| value * (half.hypot(1.0) + offset))
}

/// Text as XML can hold it. The SVG library escapes the markup.
pub fn escape(text: &str) -> String {
    ui::escape(text).replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}")
}

/// Text that fits beside a chart.
pub fn short(text: &str) -> String {
    console::truncate_str(&escape(text), 26, "...").into()
}

/// A saved run may hold any number, and a log axis cannot.
pub fn is_plottable(cycles: f64) -> bool {
    (1e-3..1e9).contains(&cycles)
}

/// A range for a log axis, with room around `values`.
pub fn extent(values: impl Iterator<Item = f64>) -> Range<f64> {
    let (low, high) = values.minmax().into_option().unwrap_or((1.0, 10.0));
    low / 1.6..high * 1.6
}

/// Ticks at 1, 2 and 5 give even a narrow range a scale. Without `room` for those, only the 1s stay.
pub fn ticks(range: &Range<f64>, room: usize) -> Vec<f64> {
    let at = |digits: &[f64]| {
        let all =
            (-3..9).flat_map(|power| digits.iter().map(move |digit| digit * 10f64.powi(power)));
        all.filter(|tick| range.contains(tick)).collect_vec()
    };
    Some(at(&[1.0, 2.0, 5.0])).filter(|ticks| ticks.len() <= room).unwrap_or_else(|| at(&[1.0]))
}

pub fn tick_label(cycles: &f64) -> String {
    match cycles {
        1000.0.. => format!("{:.0}k", cycles / 1000.0),
        _ => ((cycles * 1000.0).round() / 1000.0).to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bar_is_as_long_as_the_spread() {
        assert_eq!(bar(Figure::new(100.0, Some(1.5))), [50.0, 200.0]);
        assert_eq!(bar(Figure::new(100.0, None)), [100.0; 2]);
    }
}
