//! The sweep: a curve for each method, over the message's length.

use anyhow::{Result, ensure};
use itertools::Itertools;
use plotters::element::DashedPathElement;
use plotters::prelude::*;

use super::parts::{
    Area, COLORS, Chart, FONT, MAX_NAMES, WIDTH, bar, extent, is_plottable, short, tick_label,
    ticks,
};
use crate::args::size::format_size;
use crate::commands::bench::noise::Figure;
use crate::commands::bench::records::{BenchRun, SweepRow};

const LEGEND_WIDTH: u32 = 230;

struct Curve {
    label: String,
    /// Bytes and cycles a byte.
    points: Vec<(f64, Figure)>,
    style: ShapeStyle,
    /// The pixels in a dash and in a gap.
    dashes: (u32, u32),
}

const SOLID: (u32, u32) = (u16::MAX as u32, 0);
const DASHED: (u32, u32) = (6, 4);
const DOTTED: (u32, u32) = (2, 3);

impl Curve {
    fn new(
        label: &str,
        points: impl Iterator<Item = (u64, Figure)>,
        style: ShapeStyle,
        dashes: (u32, u32),
    ) -> Self {
        let points = points.filter(|&(bytes, cycles)| bytes > 0 && is_plottable(cycles.value));
        let points = points.sorted_by_key(|point| point.0).dedup_by(|a, b| a.0 == b.0);
        let points = points.map(|(bytes, cycles)| (bytes as f64, cycles)).collect();
        Self { label: short(label), points, style, dashes }
    }
}

pub fn chart<'a>(report: &'a BenchRun, others: &[BenchRun]) -> Result<Option<Chart<'a>>> {
    let Some(first) = report.sweep.first() else { return Ok(None) };
    let point = |row: &SweepRow| (row.bytes, Figure::new(row.cycles_per_byte, row.spread));
    let methods: Vec<_> = report.sweep.iter().map(|row| row.method.as_str()).unique().collect();
    ensure!(
        methods.len() + others.len() <= MAX_NAMES,
        "a chart can show at most {MAX_NAMES} methods and runs"
    );

    let (mut curves, mut options) = (Vec::new(), Vec::new());
    for method in methods {
        // A variant with fixed tables has its option's colour.
        let (option, dashes) = match method.rsplit_once('-') {
            Some((option, "large")) => (option, DASHED),
            Some((option, "huge")) => (option, DOTTED),
            _ => (method, SOLID),
        };
        let index = options.iter().position(|&known| known == option).unwrap_or(options.len());
        options.extend((index == options.len()).then_some(option));
        let points = report.sweep.iter().filter(|row| row.method == method).map(point);
        curves.push(Curve::new(
            method,
            points,
            COLORS[index % COLORS.len()].stroke_width(2),
            dashes,
        ));
    }
    let book = report.sweep.iter().filter_map(SweepRow::book_point);
    let book = book.map(|(bytes, cycles)| (bytes, Figure::new(cycles, None)));
    curves.push(Curve::new("published (Pentium Pro)", book, BLACK.stroke_width(3), SOLID));
    for ((number, run), color) in (2..).zip(others).zip(COLORS.iter().rev().cycle()) {
        let (label, points) =
            (run.name(number) + ", best method", run.sweep.iter().filter(|row| row.best));
        curves.push(Curve::new(&label, points.map(point), color.stroke_width(3), DASHED));
    }
    curves.retain(|curve| !curve.points.is_empty());
    let other_suites = (2..).zip(others).filter_map(|(number, run)| {
        let suite = run.sweep.first()?.suite();
        (suite != first.suite()).then(|| format!("; {}: {suite}", short(&run.name(number))))
    });
    Ok((!curves.is_empty()).then(|| Chart {
        title: format!(
            "A new key and one message: {}{}",
            first.suite(),
            String::from_iter(other_suites)
        ),
        height: 560,
        published: report.sweep.iter().flat_map(|row| &row.published).collect(),
        draw: Box::new(move |area| draw(area, &curves)),
    }))
}

fn draw(area: &Area, curves: &[Curve]) -> Result<()> {
    let (plot, legend) = area.split_horizontally(WIDTH - LEGEND_WIDTH);
    let points = || curves.iter().flat_map(|curve| &curve.points);
    let (lengths, cycles) =
        (extent(points().map(|point| point.0)), extent(points().flat_map(|point| bar(point.1))));
    let ticks = ticks(&cycles, 16);
    let mut chart = ChartBuilder::on(&plot)
        .margin(12)
        .x_label_area_size(48)
        .y_label_area_size(60)
        .build_cartesian_2d(
            lengths.log_scale().base(2.0),
            cycles.log_scale().with_key_points(ticks),
        )?;
    chart
        .configure_mesh()
        .x_desc("message length")
        .y_desc("cycles a byte, key setup included")
        .x_label_formatter(&|&bytes| format_size(bytes.round() as u64))
        .y_label_formatter(&tick_label)
        .label_style((FONT, 16))
        .bold_line_style(BLACK.mix(0.15))
        .light_line_style(BLACK.mix(0.04))
        .draw()?;

    for (y, Curve { label, points, style, dashes: (dash, gap) }) in (20..).step_by(21).zip(curves) {
        let medians = || points.iter().map(|&(bytes, cycles)| (bytes, cycles.value));
        chart.draw_series(DashedLineSeries::new(medians(), *dash, *gap, *style))?;
        chart.draw_series(medians().map(|point| Circle::new(point, 2, style.filled())))?;
        chart.draw_series(points.iter().map(|&(bytes, cycles)| {
            PathElement::new(bar(cycles).map(|end| (bytes, end)), style.stroke_width(2))
        }))?;
        legend.draw(&DashedPathElement::new([(0, y), (28, y)], *dash, *gap, *style))?;
        legend.draw(&Text::new(&**label, (36, y - 6), (FONT, 16)))?;
    }
    Ok(())
}
