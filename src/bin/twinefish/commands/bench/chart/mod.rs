//! A run as one SVG picture: a chart for each table that has one, with log axes.

mod curves;
mod dots;

use std::ops::Range;

use anyhow::{Result, ensure};
use itertools::Itertools;
use plotters::prelude::*;

use super::noise::Figure;
use super::published::smart_card_note;
use super::records::{Published, Report};
use super::text::{self, describe, not_measured};
use super::view::{HASH, KEYING, TWINE};
use crate::report::ui;

const WIDTH: u32 = 1040;
const FONT: &str = "sans-serif";
const NOTE_HEIGHT: u32 = 16;
const DOUBT_HEIGHT: u32 = 22;
const DOUBT_COLOR: RGBColor = RGBColor(0xB0, 0x20, 0x00);

/// More methods or runs than this could not be told apart.
const MAX_NAMES: usize = 24;

/// Paul Tol's "muted" scheme, which colour-blind readers can tell apart, and a red.
const COLORS: [RGBColor; 10] = [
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

type Area<'a> = DrawingArea<SVGBackend<'a>, plotters::coord::Shift>;

type Drawing<'a> = Box<dyn Fn(&Area) -> Result<()> + 'a>;

struct Chart<'a> {
    title: String,
    height: u32,
    /// The entries that it shows, to be credited.
    published: Vec<&'a Published>,
    draw: Drawing<'a>,
}

pub fn draw(report: &Report, others: &[Report]) -> Result<String> {
    const TITLE_HEIGHT: u32 = 40;
    let mut charts = Vec::from_iter(curves::chart(report, others)?);
    for view in [&KEYING, &TWINE, &HASH] {
        charts.extend(dots::chart(view, report, others)?);
    }
    ensure!(!charts.is_empty(), "the run has nothing to plot");

    let (doubts, notes) = (doubts(report, others), notes(report, others, &charts));
    let doubts = doubts.iter().flat_map(|doubt| textwrap::wrap(doubt, 125)).collect_vec();
    let notes = notes.iter().flat_map(|note| textwrap::wrap(note, 165)).collect_vec();

    let doubts_height = DOUBT_HEIGHT * doubts.len() as u32;
    let height = charts.iter().map(|chart| TITLE_HEIGHT + chart.height).sum::<u32>();
    let size = (WIDTH, doubts_height + height + NOTE_HEIGHT * (notes.len() as u32 + 1));
    let mut svg = String::new();
    {
        let page = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        page.fill(&WHITE)?;
        let style = (FONT, 18).into_font().color(&DOUBT_COLOR);
        for (y, doubt) in (10..).step_by(DOUBT_HEIGHT as usize).zip(doubts) {
            page.draw(&Text::new(escape(&doubt), (12, y), &style))?;
        }
        let mut rest = page.split_vertically(doubts_height).1;
        for chart in &charts {
            rest.draw(&Text::new(escape(&chart.title), (12, 14), (FONT, 22)))?;
            let (area, below) =
                rest.split_vertically(TITLE_HEIGHT).1.split_vertically(chart.height);
            (chart.draw)(&area)?;
            rest = below;
        }
        for (y, note) in (4..).step_by(NOTE_HEIGHT as usize).zip(notes) {
            rest.draw(&Text::new(escape(&note), (12, y), (FONT, 13)))?;
        }
        rest.present()?;
    }
    Ok(svg)
}

/// What stands above the charts, where nobody can miss it.
fn doubts(report: &Report, others: &[Report]) -> Vec<String> {
    let theirs = (2..).zip(others).flat_map(|(number, run)| {
        let line = move |doubt| format!("In doubt, for {}: {doubt}.", run.name(number));
        run.doubts().into_iter().map(line)
    });
    text::doubts(report).chain(theirs).collect()
}

/// What stands below the charts.
fn notes(report: &Report, others: &[Report], charts: &[Chart]) -> Vec<String> {
    let origin = |run: &Report| format!("{}. Cycles: {}.", describe(run), run.machine.clock);
    let mut notes = vec![
        "A mark is the median of its samples, and the bar through it is as long as their \
         interquartile range, where that is known."
            .into(),
        format!("Measured: {}", origin(report)),
    ];
    notes.extend(not_measured(report));
    notes.extend((2..).zip(others).map(|(number, run)| format!("Run {number}: {}", origin(run))));
    let published = || charts.iter().flat_map(|chart| &chart.published).copied();
    let sources = published().map(Published::source_parts).unique();
    for (publication, entries) in &sources.chunk_by(|&(publication, _)| publication) {
        notes
            .push(format!("Published: {publication}: {}.", entries.map(|(_, cpu)| cpu).join(", ")));
    }
    notes.extend(smart_card_note(published()));
    notes
}

/// The ends of a bar as long as the figure's spread, centred on it on a log axis.
fn bar(Figure { value, spread }: Figure) -> [f64; 2] {
    /// A saved run may hold any number, and this one already spans a hundredfold.
    const WIDEST_SPREAD: f64 = 10.0;
    let half = spread.unwrap_or(0.0).min(WIDEST_SPREAD) / 2.0;
    [-half, half].map(|offset| value * (half.hypot(1.0) + offset))
}

/// Text as XML can hold it. The SVG library escapes the markup.
fn escape(text: &str) -> String {
    ui::escape(text).replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}")
}

/// Text that fits beside a chart.
fn short(text: &str) -> String {
    console::truncate_str(&escape(text), 26, "...").into()
}

/// A saved run may hold any number, and a log axis cannot.
fn is_plottable(cycles: f64) -> bool {
    (1e-3..1e9).contains(&cycles)
}

/// A range for a log axis, with room around `values`.
fn extent(values: impl Iterator<Item = f64>) -> Range<f64> {
    let (low, high) = values.minmax().into_option().unwrap_or((1.0, 10.0));
    low / 1.6..high * 1.6
}

/// Ticks at 1, 2 and 5 give even a narrow range a scale. Without `room` for those, only the 1s stay.
fn ticks(range: &Range<f64>, room: usize) -> Vec<f64> {
    let at = |digits: &[f64]| {
        let all =
            (-3..9).flat_map(|power| digits.iter().map(move |digit| digit * 10f64.powi(power)));
        all.filter(|tick| range.contains(tick)).collect_vec()
    };
    Some(at(&[1.0, 2.0, 5.0])).filter(|ticks| ticks.len() <= room).unwrap_or_else(|| at(&[1.0]))
}

fn tick_label(cycles: &f64) -> String {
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
