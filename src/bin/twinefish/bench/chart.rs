//! The sweep as an SVG chart with log axes.

use super::records::{Report, SweepRow};
use anyhow::{Result, ensure};
use itertools::Itertools;
use plotters::element::DashedPathElement;
use plotters::prelude::*;

use super::cells::suite;
use crate::args::size::format_size;
use crate::ui::escape;

const SIZE: (u32, u32) = (1040, 620);
const LEGEND_WIDTH: u32 = 230;
const FONT: &str = "sans-serif";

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

struct Curve {
    label: String,
    /// Bytes and cycles a byte.
    points: Vec<(f64, f64)>,
    style: ShapeStyle,
    is_dashed: bool,
}

impl Curve {
    fn new(
        label: &str,
        points: impl Iterator<Item = (u64, f64)>,
        style: ShapeStyle,
        is_dashed: bool,
    ) -> Self {
        // A saved run may hold anything, and a log axis cannot.
        let plottable =
            points.filter(|&(bytes, cycles)| bytes > 0 && (1e-3..1e9).contains(&cycles));
        Self {
            label: escape(label),
            points: plottable.map(|(bytes, cycles)| (bytes as f64, cycles)).collect(),
            style,
            is_dashed,
        }
    }
}

fn point(row: &SweepRow) -> (u64, f64) {
    (row.bytes, row.cycles_per_byte)
}

fn curves(report: &Report, earlier: &[Report]) -> Vec<Curve> {
    let methods = || report.sweep.iter().map(|row| row.method.as_str()).unique();
    // A large-table variant is its option's colour, dashed.
    let families: Vec<_> =
        methods().map(|method| method.trim_end_matches("-large")).unique().collect();
    let mut curves = Vec::new();
    for method in methods() {
        let family = method.trim_end_matches("-large");
        let color =
            COLORS[families.iter().position(|&known| known == family).unwrap_or(0) % COLORS.len()];
        let points = report.sweep.iter().filter(|row| row.method == method).map(point);
        curves.push(Curve::new(method, points, color.stroke_width(2), family != method));
    }
    let published = report.sweep.iter().filter_map(|row| {
        Some((row.bytes, *row.published.first()?.figures.get("cycles_per_byte")?))
    });
    curves.push(Curve::new("published (Pentium Pro)", published, BLACK.stroke_width(3), false));
    for (i, run) in earlier.iter().enumerate() {
        let points = run.sweep.iter().filter(|row| row.best).map(point);
        let color = COLORS[COLORS.len() - 1 - i % COLORS.len()];
        curves.push(Curve::new(
            &format!("run {}, best method", i + 2),
            points,
            color.stroke_width(3),
            true,
        ));
    }
    curves.retain(|curve| !curve.points.is_empty());
    curves
}

fn extent(curves: &[Curve], coordinate: fn(&(f64, f64)) -> f64) -> std::ops::Range<f64> {
    let values = || curves.iter().flat_map(|curve| &curve.points).map(coordinate);
    values().fold(f64::MAX, f64::min) / 1.3..values().fold(0.0, f64::max) * 1.3
}

pub fn sweep(report: &Report, earlier: &[Report]) -> Result<String> {
    let curves = curves(report, earlier);
    ensure!(!report.sweep.is_empty() && !curves.is_empty(), "the run has no sweep to plot");
    let mut svg = String::new();
    draw(&SVGBackend::with_string(&mut svg, SIZE).into_drawing_area(), report, earlier, &curves)?;
    Ok(svg)
}

type Area<'a> = DrawingArea<SVGBackend<'a>, plotters::coord::Shift>;

fn draw(page: &Area, report: &Report, earlier: &[Report], curves: &[Curve]) -> Result<()> {
    page.fill(&WHITE)?;
    let title =
        format!("A new key and one message: {}, on {}", suite(&report.sweep), report.machine.cpu);
    let mut notes: Vec<_> = (2..)
        .zip(earlier)
        .map(|(run, other)| format!("Run {run}: {}", other.machine.cpu))
        .collect();
    notes.extend(
        report
            .sweep
            .iter()
            .find_map(|row| row.published.first())
            .map(|book| format!("Published: {}", book.source)),
    );
    let (upper, footer) = page.split_vertically(SIZE.1 - 8 - 16 * notes.len().min(8) as u32);
    let (plot, legend) =
        upper.titled(&escape(title), (FONT, 22))?.split_horizontally(SIZE.0 - LEGEND_WIDTH);

    let (lengths, cycles) = (extent(curves, |point| point.0), extent(curves, |point| point.1));
    let mut chart = ChartBuilder::on(&plot)
        .margin(12)
        .x_label_area_size(48)
        .y_label_area_size(60)
        .build_cartesian_2d(lengths.log_scale().base(2.0), cycles.log_scale())?;
    chart
        .configure_mesh()
        .x_desc("message length")
        .y_desc("cycles a byte, key setup included")
        .x_label_formatter(&|&bytes| format_size(bytes.round() as u64))
        .y_label_formatter(&|cycles| format!("{}", (cycles * 1000.0).round() / 1000.0))
        .label_style((FONT, 16))
        .bold_line_style(BLACK.mix(0.15))
        .light_line_style(BLACK.mix(0.04))
        .draw()?;

    for (y, curve) in (24..).step_by(24).zip(curves) {
        let (dash, gap) = if curve.is_dashed { (6, 4) } else { (u16::MAX.into(), 0) };
        chart.draw_series(DashedLineSeries::new(curve.points.clone(), dash, gap, curve.style))?;
        chart.draw_series(
            curve.points.iter().map(|&point| Circle::new(point, 2, curve.style.filled())),
        )?;
        legend.draw(&DashedPathElement::new([(0, y), (28, y)], dash, gap, curve.style))?;
        legend.draw(&Text::new(&*curve.label, (36, y - 6), (FONT, 16)))?;
    }
    for (y, note) in (0..).step_by(16).zip(notes) {
        footer.draw(&Text::new(escape(note), (12, y), (FONT, 13)))?;
    }
    Ok(page.present()?)
}
