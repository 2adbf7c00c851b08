//! The one line of the terminal that the bar and the spinner share.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{io, mem};

use console::Term;
use indicatif::TermLike;

use crate::sync::lock;
use crate::sys;

/// Work that is over sooner shows nothing.
pub const SHOWN_AFTER: Duration = Duration::from_millis(250);

/// A ticker locks this while it holds its bar's lock, so no bar may be called under it.
pub static SCREEN: Mutex<Screen> =
    Mutex::new(Screen { is_hidden: false, is_drawn: false, bar_since: None, waits: Vec::new() });
/// Whether the bar has moved since it was last drawn.
pub static HAS_MOVED: AtomicBool = AtomicBool::new(false);

pub struct Screen {
    pub is_hidden: bool,
    is_drawn: bool,
    pub bar_since: Option<Instant>,
    /// The oldest comes first.
    pub waits: Vec<Wait>,
}

pub struct Wait {
    pub label: &'static str,
    pub since: Instant,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Bar,
    Spinner,
}

impl Screen {
    pub fn clear(&mut self) {
        if mem::take(&mut self.is_drawn) && !sys::is_screen_in_use() {
            let _ = Term::stderr().clear_line();
        }
    }

    fn is_turn_of(&self, role: Role) -> bool {
        let has_lasted = |since: Instant| since.elapsed() >= SHOWN_AFTER;
        let is_waiting = self.waits.first().is_some_and(|wait| has_lasted(wait.since));
        match role {
            Role::Spinner => is_waiting,
            Role::Bar if is_waiting || !self.bar_since.is_some_and(has_lasted) => false,
            // A stalled pipeline may have a neighbour, such as ssh, asking for something.
            Role::Bar => HAS_MOVED.swap(false, Ordering::Relaxed),
        }
    }

    fn offer(&mut self, role: Role, frame: &str) -> io::Result<()> {
        if self.is_hidden || frame.is_empty() || !self.is_turn_of(role) || sys::is_screen_in_use() {
            return Ok(());
        }
        self.is_drawn = true;
        let terminal = Term::buffered_stderr();
        terminal.clear_line()?;
        terminal.write_str(frame)?;
        terminal.flush()
    }
}

/// What indicatif draws on. It offers each finished frame to the screen.
#[derive(Debug)]
pub struct Frames {
    role: Role,
    frame: Mutex<String>,
}

impl Frames {
    pub fn new(role: Role) -> Self {
        Self { role, frame: Mutex::default() }
    }
}

impl TermLike for Frames {
    fn width(&self) -> u16 {
        Term::stderr().size().1
    }

    fn write_str(&self, text: &str) -> io::Result<()> {
        lock(&self.frame).push_str(text);
        Ok(())
    }

    fn flush(&self) -> io::Result<()> {
        let frame = mem::take(&mut *lock(&self.frame));
        // A frame that wrapped could not be cleared.
        let frame = console::truncate_str(frame.trim_end(), self.width().into(), "");
        lock(&SCREEN).offer(self.role, &frame)
    }

    // The cursor is the screen's to move.

    fn move_cursor_up(&self, _: usize) -> io::Result<()> {
        Ok(())
    }

    fn move_cursor_down(&self, _: usize) -> io::Result<()> {
        Ok(())
    }

    fn move_cursor_right(&self, _: usize) -> io::Result<()> {
        Ok(())
    }

    fn move_cursor_left(&self, _: usize) -> io::Result<()> {
        Ok(())
    }

    fn write_line(&self, _: &str) -> io::Result<()> {
        Ok(())
    }

    fn clear_line(&self) -> io::Result<()> {
        Ok(())
    }
}
