//! The progress bar and the spinner, shown on a terminal once the work has lasted.
//!
//! The work only counts. One thread draws, and so can keep off a screen that is in use.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{LazyLock, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::sync::{lock, side_thread};
use crate::sys;

/// Work that is over sooner shows nothing.
const SHOWN_AFTER: Duration = Duration::from_millis(250);
const FRAME: Duration = Duration::from_millis(80);

static POSITION: AtomicU64 = AtomicU64::new(0);
static SCREEN: Mutex<Screen> = Mutex::new(Screen { is_hidden: false, activities: Vec::new() });

/// Without a thread to spare, the work goes on unseen.
static CAN_DRAW: LazyLock<bool> = LazyLock::new(|| {
    let draw = || loop {
        thread::sleep(FRAME);
        lock(&SCREEN).draw();
    };
    io::stderr().is_terminal()
        && !console::is_dumb()
        && side_thread().and_then(|thread| thread.spawn(draw)).is_ok()
});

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
pub struct Shown(Option<Instant>);

struct Screen {
    is_hidden: bool,
    /// The latest that has lasted is drawn.
    activities: Vec<Activity>,
}

struct Activity {
    start: Instant,
    measure: Measure,
    /// It is hidden unless it is on the screen.
    bar: ProgressBar,
}

/// Shows no progress from now on.
pub fn hide() {
    let mut screen = lock(&SCREEN);
    screen.activities.iter().for_each(Activity::clear);
    screen.is_hidden = true;
}

pub fn start(label: &'static str, measure: Measure) -> Shown {
    let mut screen = lock(&SCREEN);
    if screen.is_hidden || !*CAN_DRAW {
        return Shown(None);
    }
    let (start, bar) = (Instant::now(), ProgressBar::hidden().with_message(label));
    match measure {
        Measure::Bytes(Some(total)) => bar.set_length(total),
        Measure::Permille => bar.set_length(1000),
        Measure::Bytes(None) | Measure::Unknown => {}
    }
    if measure != Measure::Unknown {
        set_position(0);
    }
    screen.activities.push(Activity { start, measure, bar });
    Shown(Some(start))
}

pub fn advance(amount: usize) {
    POSITION.fetch_add(amount as u64, Ordering::Relaxed);
}

pub fn set_position(position: u64) {
    POSITION.store(position, Ordering::Relaxed);
}

/// Runs `work` with the terminal to itself. If that lasts, the bar leaves it out of its rate.
pub fn suspend<R>(work: impl FnOnce() -> R) -> R {
    let (screen, start) = (lock(&SCREEN), Instant::now());
    screen.activities.iter().for_each(Activity::clear);
    let result = work();
    screen.resume(start);
    result
}

impl Drop for Shown {
    fn drop(&mut self) {
        let Some(start) = self.0 else { return };
        let mut screen = lock(&SCREEN);
        if let Some(index) = screen.activities.iter().position(|it| it.start == start) {
            screen.activities.remove(index).clear();
        }
        screen.resume(start);
    }
}

impl Screen {
    fn draw(&self) {
        let has_lasted = |activity: &Activity| activity.start.elapsed() >= SHOWN_AFTER;
        let Some(index) = self.activities.iter().rposition(has_lasted) else { return };
        let (Activity { measure, bar, .. }, position) =
            (&self.activities[index], POSITION.load(Ordering::Relaxed));
        // A stalled pipeline may have a neighbour, such as ssh, asking for something.
        let is_stalled = *measure != Measure::Unknown && bar.position() == position;
        if self.is_hidden || is_stalled || sys::is_screen_in_use() {
            return;
        }
        if bar.is_hidden() {
            self.activities.iter().for_each(Activity::clear);
            bar.set_draw_target(ProgressDrawTarget::stderr());
            bar.set_style(measure.style());
        }
        bar.update(|state| state.set_pos(position));
    }

    fn resume(&self, paused: Instant) {
        if paused.elapsed() >= SHOWN_AFTER {
            self.activities.iter().for_each(|activity| activity.bar.reset_eta());
        }
    }
}

impl Activity {
    fn clear(&self) {
        let was_drawn = !self.bar.is_hidden();
        self.bar.set_draw_target(ProgressDrawTarget::hidden());
        if was_drawn && !sys::is_screen_in_use() {
            let _ = console::Term::stderr().clear_line();
        }
    }
}

impl Measure {
    fn style(self) -> ProgressStyle {
        let template = match self {
            Self::Bytes(Some(_)) => {
                "{msg} {wide_bar:.cyan} {bytes}/{total_bytes}, {bytes_per_sec}, {eta} left"
            }
            Self::Bytes(None) => "{spinner:.cyan} {msg} {bytes}, {bytes_per_sec}",
            Self::Permille => "{msg} {wide_bar:.cyan} {percent}%",
            Self::Unknown => "{spinner:.cyan} {wide_msg}",
        };
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar())
    }
}
