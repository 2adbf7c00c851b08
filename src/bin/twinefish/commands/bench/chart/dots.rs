//! A table of methods: a panel for each figure, with a line of dots for each method.

use anyhow::{Result, ensure};
use itertools::Itertools;
use plotters::prelude::*;

use super::parts::{
    Area, COLORS, Chart, FONT, MAX_NAMES, bar, extent, is_plottable, short, tick_label, ticks,
};
use crate::commands::bench::noise::Figure;
use crate::commands::bench::records::BenchRun;
use crate::commands::bench::view::{Case, View};

const NAMES_WIDTH: u32 = 170;
const LEGEND_HEIGHT: u32 = 28;
const LINE_HEIGHT: u32 = 30;
const AXIS_HEIGHT: u32 = 56;
const TICK_WIDTH: u32 = 40;

/// Three colours that differ most, for the key sizes.
const VARIANT_COLORS: [RGBColor; 3] = [COLORS[7], COLORS[3], COLORS[8]];

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Measured,
    Published,
    OtherRun,
}

struct Dot {
    panel: usize,
    cycles: Figure,
    /// Down from the top, in lines.
    depth: f64,
    color: RGBColor,
    mark: Mark,
}

pub fn chart<'a>(
    view: &'static View,
    report: &'a BenchRun,
    others: &[BenchRun],
) -> Result<Option<Chart<'a>>> {
    let cases = (view.cases)(report);
    let names: Vec<_> = cases.iter().map(|case| case.name.clone()).unique().collect();
    let variants: Vec<_> = cases.iter().map(|case| case.variant.clone()).unique().collect();
    ensure!(names.len() <= MAX_NAMES, "a chart can show at most {MAX_NAMES} methods and runs");
    ensure!(variants.len() <= VARIANT_COLORS.len(), "a chart can show at most three key sizes");

    let mut dots = Vec::new();
    let mut add = |case: &Case, mark, panel, cycles: Figure| {
        let line = names.iter().position(|name| *name == case.name);
        let variant = variants.iter().position(|variant| *variant == case.variant);
        if let (Some(line), Some(variant), true) = (line, variant, is_plottable(cycles.value)) {
            // Each key size has its own height in the line, so that equal figures do not hide.
            let depth = line as f64 + (variant + 1) as f64 / (variants.len() + 1) as f64;
            dots.push(Dot { panel, cycles, depth, color: VARIANT_COLORS[variant], mark });
        }
    };
    let other_cases: Vec<_> = others.iter().flat_map(view.cases).collect();
    for (panel, &(_, field)) in view.figures.iter().enumerate() {
        other_cases.iter().for_each(|case| add(case, Mark::OtherRun, panel, case.figure(panel)));
        for case in &cases {
            let published = case.published.iter().filter_map(|entry| entry.figures.get(field));
            published
                .for_each(|&cycles| add(case, Mark::Published, panel, Figure::new(cycles, None)));
            add(case, Mark::Measured, panel, case.figure(panel));
        }
    }

    let mut legend: Vec<_> = (variants.iter().zip(VARIANT_COLORS))
        .map(|(name, color)| {
            (
                if name.is_empty() { "measured".into() } else { short(name) + " key" },
                Mark::Measured,
                color,
            )
        })
        .collect();
    let other_names = (2..).zip(others).map(|(number, run)| run.name(number)).join(", ");
    for (label, mark) in [("published", Mark::Published), (&other_names, Mark::OtherRun)] {
        legend.extend(dots.iter().any(|dot| dot.mark == mark).then(|| (short(label), mark, BLACK)));
    }
    Ok((!dots.is_empty()).then(|| Chart {
        title: format!("{}, in cycles", view.title),
        height: LEGEND_HEIGHT + LINE_HEIGHT * names.len() as u32 + AXIS_HEIGHT,
        published: cases.iter().flat_map(|case| case.published).collect(),
        draw: Box::new(move |area| {
            let (top, area) = area.split_vertically(LEGEND_HEIGHT);
            for (x, (label, mark, color)) in (NAMES_WIDTH as i32 + 16..).step_by(140).zip(&legend) {
                draw_mark(&top, (x, 10), *mark, *color)?;
                top.draw(&Text::new(&**label, (x + 12, 4), (FONT, 16)))?;
            }
            let (left, panels) = area.split_horizontally(NAMES_WIDTH);
            for (y, name) in (9..).step_by(LINE_HEIGHT as usize).zip(&names) {
                left.draw(&Text::new(short(name), (12, y), (FONT, 16)))?;
            }
            for (i, panel) in panels.split_evenly((1, view.figures.len())).iter().enumerate() {
                let dots: Vec<_> = dots.iter().filter(|dot| dot.panel == i).collect();
                draw_panel(panel, view.figures[i].0, names.len(), &dots)?;
            }
            Ok(())
        }),
    }))
}

fn draw_panel(panel: &Area, heading: &str, lines: usize, dots: &[&Dot]) -> Result<()> {
    let cycles = extent(dots.iter().flat_map(|dot| bar(dot.cycles)));
    let ticks = ticks(&cycles, (panel.dim_in_pixel().0 / TICK_WIDTH) as usize);
    let mut chart = ChartBuilder::on(panel)
        .margin_left(12)
        .margin_right(24)
        .margin_bottom(12)
        .x_label_area_size(AXIS_HEIGHT - 12)
        .build_cartesian_2d(cycles.clone().log_scale().with_key_points(ticks), lines as f64..0.0)?;
    chart.draw_series((0..lines).step_by(2).map(|line| {
        let corners = [(cycles.start, line as f64), (cycles.end, line as f64 + 1.0)];
        Rectangle::new(corners, BLACK.mix(0.04).filled())
    }))?;
    chart
        .configure_mesh()
        .disable_y_mesh()
        .x_desc(heading)
        .x_label_formatter(&tick_label)
        .label_style((FONT, 15))
        .bold_line_style(BLACK.mix(0.15))
        .draw()?;
    chart.draw_series(dots.iter().map(|dot| {
        PathElement::new(bar(dot.cycles).map(|end| (end, dot.depth)), dot.color.stroke_width(2))
    }))?;
    let (left, top) = panel.get_base_pixel();
    dots.iter().try_for_each(|dot| {
        let (x, y) = chart.backend_coord(&(dot.cycles.value, dot.depth));
        draw_mark(panel, (x - left, y - top), dot.mark, dot.color)
    })
}

fn draw_mark(area: &Area, at: (i32, i32), mark: Mark, color: RGBColor) -> Result<()> {
    Ok(match mark {
        Mark::Measured => area.draw(&Circle::new(at, 4, color.filled())),
        Mark::Published => area.draw(&Cross::new(at, 3, color)),
        Mark::OtherRun => area.draw(&Circle::new(at, 6, color)),
    }?)
}
