//! A run as one SVG picture: a chart for each table that has one, with log axes.

mod curves;
mod dots;
mod parts;

use anyhow::{Result, ensure};
use itertools::Itertools;
use plotters::prelude::*;

use self::parts::{Chart, FONT, WIDTH, escape};
use super::published::smart_card_note;
use super::records::{BenchRun, Published};
use super::text::{self, describe, not_measured};
use super::view::{HASH, KEYING, TWINE};

const NOTE_HEIGHT: u32 = 16;
const DOUBT_HEIGHT: u32 = 22;
const DOUBT_COLOR: RGBColor = RGBColor(0xB0, 0x20, 0x00);

pub fn draw(report: &BenchRun, others: &[BenchRun]) -> Result<String> {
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
fn doubts(report: &BenchRun, others: &[BenchRun]) -> Vec<String> {
    let theirs = (2..).zip(others).flat_map(|(number, run)| {
        let line = move |doubt| format!("In doubt, for {}: {doubt}.", run.name(number));
        run.doubts().into_iter().map(line)
    });
    text::doubts(report).chain(theirs).collect()
}

/// What stands below the charts.
fn notes(report: &BenchRun, others: &[BenchRun], charts: &[Chart]) -> Vec<String> {
    let origin = |run: &BenchRun| format!("{}. Cycles: {}.", describe(run), run.machine.clock);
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
