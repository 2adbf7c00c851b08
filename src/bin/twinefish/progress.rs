//! The progress bar and the spinner, shown on a terminal once the work has lasted.
//!
//! Workers only add to a counter. One thread draws.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Mutex, Once};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::sync::lock;

const PATIENCE: Duration = Duration::from_millis(250);
const FRAME: Duration = Duration::from_millis(80);

static HIDDEN: AtomicBool = AtomicBool::new(false);
static POSITION: AtomicU64 = AtomicU64::new(0);
/// What is going on. The last is the one shown.
static ACTIVITIES: Mutex<Vec<Activity>> = Mutex::new(Vec::new());

/// What progress is counted in.
#[derive(Clone, Copy, PartialEq)]
pub enum Measure {
    /// Bytes, out of a total if that is known.
    Bytes(Option<u64>),
    /// Thousandths of the work.
    Permille,
    /// Nothing: a spinner shows that work goes on.
    Unknown,
}

struct Activity {
    label: &'static str,
    measure: Measure,
    since: Instant,
    bar: Option<ProgressBar>,
}

/// Ends its activity on drop.
pub struct Shown(bool);

/// Shows no progress from now on.
pub fn hide() {
    suspend(|| HIDDEN.store(true, Ordering::Relaxed));
}

pub fn start(label: &'static str, measure: Measure) -> Shown {
    static PAINTER: Once = Once::new();
    if HIDDEN.load(Ordering::Relaxed) || !io::stderr().is_terminal() {
        return Shown(false);
    }
    // Without a thread to spare there is no bar, and the work goes on.
    PAINTER.call_once(|| drop(thread::Builder::new().spawn(paint)));
    if measure != Measure::Unknown {
        set_position(0);
    }
    let mut activities = lock(&ACTIVITIES);
    clear(&mut activities);
    activities.push(Activity { label, measure, since: Instant::now(), bar: None });
    Shown(true)
}

pub fn advance(amount: usize) {
    POSITION.fetch_add(amount as u64, Ordering::Relaxed);
}

pub fn set_position(position: u64) {
    POSITION.store(position, Ordering::Relaxed);
}

/// Runs `work` with the terminal to itself.
pub fn suspend<R>(work: impl FnOnce() -> R) -> R {
    let mut activities = lock(&ACTIVITIES);
    clear(&mut activities);
    work()
}

impl Drop for Shown {
    fn drop(&mut self) {
        if self.0 {
            let mut activities = lock(&ACTIVITIES);
            clear(&mut activities);
            activities.pop();
            if let Some(resumed) = activities.last_mut() {
                resumed.since = Instant::now();
            }
        }
    }
}

fn clear(activities: &mut [Activity]) {
    if let Some(bar) = activities.last_mut().and_then(|activity| activity.bar.take()) {
        bar.finish_and_clear();
    }
}

fn paint() {
    let mut drawn = 0;
    loop {
        thread::sleep(FRAME);
        let mut activities = lock(&ACTIVITIES);
        let Some(activity) = activities.last_mut() else { continue };
        let position = POSITION.load(Ordering::Relaxed);
        // A stalled pipeline may have a neighbour, such as ssh, asking for something.
        let is_stalled = position == drawn && activity.measure != Measure::Unknown;
        if activity.since.elapsed() < PATIENCE || is_stalled || HIDDEN.load(Ordering::Relaxed) {
            continue;
        }
        drawn = position;
        let bar =
            activity.bar.get_or_insert_with(|| new_bar(activity.label, activity.measure, position));
        bar.set_position(position);
        bar.tick();
    }
}

fn new_bar(label: &'static str, measure: Measure, position: u64) -> ProgressBar {
    let (template, total) = match measure {
        Measure::Bytes(Some(total)) => {
            ("{msg} {wide_bar:.cyan} {bytes}/{total_bytes}, {bytes_per_sec}, {eta} left", total)
        }
        Measure::Bytes(None) => ("{spinner:.cyan} {msg} {bytes}, {bytes_per_sec}", u64::MAX),
        Measure::Permille => ("{msg} {wide_bar:.cyan} {percent}%", 1000),
        Measure::Unknown => ("{spinner:.cyan} {msg}", u64::MAX),
    };
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(total).with_style(style).with_message(label).with_position(position);
    // What was done before the bar appeared must not count toward its rate.
    bar.reset_eta();
    bar
}
