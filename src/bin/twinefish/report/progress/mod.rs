//! The progress bar and the spinner, shown on a terminal once the work has lasted.
//!
//! indicatif ticks both and lays out their frames, and `screen` decides which of those are drawn.

mod screen;

use std::fmt;
use std::io::{self, IsTerminal};
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::Ordering;
use std::sync::{Mutex, MutexGuard, OnceLock};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};

use crate::sync::lock;
use screen::{Frames, HAS_MOVED, Role, SCREEN, SHOWN_AFTER, Screen, Wait};

const FRAME: Duration = Duration::from_millis(80);

static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);
/// One serves every wait, so that starting another costs no thread.
static SPINNER: OnceLock<Option<ProgressBar>> = OnceLock::new();

/// What progress is counted in.
#[derive(Clone, Copy, PartialEq)]
pub enum Measure {
    /// Bytes, out of a total if that is known.
    Bytes(Option<u64>),
    /// Thousandths of the work.
    Permille,
    /// Nothing. If this lasts, a spinner takes the bar's place meanwhile.
    Unknown,
}

/// Ends its activity on drop.
pub struct Shown(Option<Activity>);

enum Activity {
    Bar,
    Wait { since: Instant },
}

/// Shows no progress from now on.
pub fn hide() {
    let mut screen = lock(&SCREEN);
    screen.clear();
    screen.is_hidden = true;
}

pub fn start(label: &'static str, measure: Measure) -> Shown {
    if lock(&SCREEN).is_hidden || !io::stderr().is_terminal() || console::is_dumb() {
        return Shown(None);
    }
    let (template, total) = match measure {
        Measure::Bytes(Some(total)) => {
            ("{msg} {wide_bar:.cyan} {bytes}/{total_bytes}, {bytes_per_sec}, {eta} left", total)
        }
        Measure::Bytes(None) => ("{spinner:.cyan} {msg} {bytes}, {bytes_per_sec}", u64::MAX),
        Measure::Permille => ("{msg} {wide_bar:.cyan} {percent}%", 1000),
        Measure::Unknown => return start_waiting(label),
    };
    let mut bar = lock(&BAR);
    if bar.is_some() {
        return Shown(None);
    }
    *bar = ticking(ProgressBar::new(total).with_message(label), style(template), Role::Bar);
    lock(&SCREEN).bar_since = Some(Instant::now());
    Shown(Some(Activity::Bar))
}

fn start_waiting(label: &'static str) -> Shown {
    SPINNER.get_or_init(|| {
        let write_label = |_: &ProgressState, frame: &mut dyn fmt::Write| {
            let _ = frame.write_str(lock(&SCREEN).waits.first().map_or("", |wait| wait.label));
        };
        let style = style("{spinner:.cyan} {label}").with_key("label", write_label);
        ticking(ProgressBar::no_length(), style, Role::Spinner)
    });
    let since = Instant::now();
    lock(&SCREEN).waits.push(Wait { label, since });
    Shown(Some(Activity::Wait { since }))
}

pub fn advance(amount: usize) {
    move_bar(|bar| bar.inc(amount as u64));
}

pub fn set_position(position: u64) {
    move_bar(|bar| bar.set_position(position));
}

fn move_bar(step: impl FnOnce(&ProgressBar)) {
    if let Some(bar) = &*lock(&BAR) {
        step(bar);
        HAS_MOVED.store(true, Ordering::Relaxed);
    }
}

/// Runs `work` with the terminal to itself.
pub fn suspend<R>(work: impl FnOnce() -> R) -> R {
    let mut screen = lock(&SCREEN);
    screen.clear();
    let since = Instant::now();
    let result = work();
    resume(screen, since);
    result
}

/// After a pause that has lasted, the bar waits its while again, and leaves it out of its rate.
fn resume(mut screen: MutexGuard<Screen>, paused: Instant) {
    if paused.elapsed() >= SHOWN_AFTER {
        screen.clear();
        screen.bar_since = screen.bar_since.map(|_| Instant::now());
        drop(screen);
        let bar = lock(&BAR).clone();
        bar.inspect(ProgressBar::reset_eta);
    }
}

impl Drop for Shown {
    fn drop(&mut self) {
        match self.0 {
            Some(Activity::Bar) => {
                let bar = lock(&BAR).take();
                drop(bar);
                let mut screen = lock(&SCREEN);
                screen.bar_since = None;
                screen.clear();
            }
            Some(Activity::Wait { since }) => {
                let mut screen = lock(&SCREEN);
                if let Some(index) = screen.waits.iter().position(|wait| wait.since == since) {
                    screen.waits.remove(index);
                }
                resume(screen, since);
            }
            None => {}
        }
    }
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar())
}

/// `None` without a thread to spare, and then the work goes on unseen.
fn ticking(bar: ProgressBar, style: ProgressStyle, role: Role) -> Option<ProgressBar> {
    // A style takes its use of colour from the target, which is still stderr.
    let bar = bar.with_style(style);
    bar.set_draw_target(ProgressDrawTarget::term_like(Box::new(Frames::new(role))));
    // indicatif has no other way than a panic to say that its thread did not start.
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let started = panic::catch_unwind(AssertUnwindSafe(|| bar.enable_steady_tick(FRAME)));
    panic::set_hook(hook);
    started.ok().map(|()| bar)
}
