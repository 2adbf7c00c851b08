//! Asking on the controlling terminal, never on stdin.

use std::sync::OnceLock;

use anyhow::{Context, Result, bail};
use twinefish::{Passphrase, text};
use zeroize::Zeroizing;

use crate::report::{Failure, progress, ui};
use crate::sys::Terminal;

/// A space that was pasted or saved by accident would be missing when the passphrase is typed.
pub const OUTER_SPACE: &str = "the new passphrase starts or ends with a space";

const TRIES: u8 = 3;
/// A terminal puts these round a paste, if some program asked it to and never took that back.
const PASTE_MARKERS: [&[u8]; 2] = [b"\x1B[200~", b"\x1B[201~"];

/// Why the terminal is not ours to ask on.
static GIVEN_UP: OnceLock<&str> = OnceLock::new();

/// From now on it is as if there were no terminal, and messages say `why`.
pub fn give_up_terminal(why: &'static str) {
    GIVEN_UP.get_or_init(|| why);
}

/// Asks for a file's passphrase. A stored file's passphrase may include a terminal's paste markers,
/// so they are kept if it `opens` the file only with them.
pub fn ask(prompt: &str, opens: impl Fn(&Passphrase) -> bool) -> Result<Passphrase> {
    let as_typed = progress::suspend(|| read_as_typed(&mut open_hidden()?, &ui::escape(prompt)))?;
    let meant = passphrase(&without_paste_markers(&as_typed))?;
    let marked = Passphrase::new(&*as_typed).ok().filter(|marked| *marked != meant);
    Ok(marked.filter(|marked| !opens(&meant) && opens(marked)).unwrap_or(meant))
}

/// Asks for a secret that may be any bytes, or none.
pub fn ask_hidden(prompt: &str) -> Result<Zeroizing<Vec<u8>>> {
    progress::suspend(|| read(&mut open_hidden()?, &ui::escape(prompt)))
}

/// Asks for a key whose file, called `name`, is a terminal. It may have several lines.
pub fn ask_for_lines(name: &str) -> Result<Zeroizing<Vec<u8>>> {
    const END: &str = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
    progress::suspend(|| {
        let mut terminal = open_hidden()?;
        // With room for the longest, it is never moved, and so leaves no copy.
        let mut lines = Zeroizing::new(Vec::with_capacity(2 * text::MAX_LEN));
        let mut prompt = format!("Key for {name} (not shown; end with {END}): ");
        while !terminal.is_at_end() && lines.len() <= text::MAX_LEN {
            lines.extend(&*read(&mut terminal, &std::mem::take(&mut prompt))?);
            lines.extend((!terminal.is_at_end()).then_some(b'\n'));
        }
        Ok(lines)
    })
}

/// Asks for something that is no secret, and shows it as it is typed.
pub fn ask_shown(prompt: &str) -> Result<String> {
    progress::suspend(|| {
        let line = open(true, "a question")?.ask(&ui::escape(prompt));
        let line = without_paste_markers(&line.context("cannot read the answer")?);
        Ok(str::from_utf8(&line).context("the answer cannot be used")?.into())
    })
}

/// Shows the `facts`, one a line, and asks for a yes. With no terminal, the answer is no.
pub fn confirm(facts: &[String], question: &str) -> Result<bool> {
    let lines = facts.iter().map(|fact| ui::escape(fact) + "\n");
    let prompt = lines.collect::<String>() + question + " [y/N] ";
    progress::suspend(|| {
        let Ok(mut terminal) = open(true, question) else { return Ok(false) };
        let answer = terminal.ask(&prompt).context("cannot read the answer")?;
        Ok(matches!(&answer.trim_ascii().to_ascii_lowercase()[..], b"y" | b"yes"))
    })
}

/// Asks for a new passphrase. The echo stays off throughout, so that typing ahead shows nothing.
pub fn ask_twice(prompt: &str) -> Result<Passphrase> {
    progress::suspend(|| {
        let mut terminal = open_hidden()?;
        let mut complaint = String::new();
        let mut tries_left = TRIES;
        loop {
            let line = read(&mut terminal, &(complaint + &ui::escape(prompt)))?;
            let first = passphrase(&line)?;
            let mistake = if has_control_keys(&line) {
                "the passphrase has an arrow key, Esc or another control key in it"
            } else if first.has_outer_space() {
                OUTER_SPACE
            } else {
                let again = read(&mut terminal, "Confirm passphrase: ")?;
                if passphrase(&again).is_ok_and(|again| again == first) {
                    return Ok(first);
                }
                "the passphrases do not match"
            };
            tries_left -= 1;
            if tries_left == 0 {
                bail!(Failure::refusal(mistake));
            }
            complaint = format!("Try again: {mistake}.\n");
        }
    })
}

fn open_hidden() -> Result<Terminal, Failure> {
    let hint = "give the passphrase with --passphrase-file or --passphrase-env, or use a key with \
        --key-file";
    open(false, "for a passphrase").map_err(|failure| failure.hint(hint))
}

/// `what` is what is to be asked.
pub(super) fn open(echoes: bool, what: &str) -> Result<Terminal, Failure> {
    let none = |why: &str| Failure::usage(format_args!("no terminal to ask {what}{why}"));
    match GIVEN_UP.get() {
        Some(why) => Err(none(&format!(", as {why}"))),
        None => Terminal::open(echoes).map_err(|_| none("")),
    }
}

fn read(terminal: &mut Terminal, prompt: &str) -> Result<Zeroizing<Vec<u8>>> {
    Ok(without_paste_markers(&read_as_typed(terminal, prompt)?))
}

fn read_as_typed(terminal: &mut Terminal, prompt: &str) -> Result<Zeroizing<Vec<u8>>> {
    terminal.ask(prompt).context("cannot read the passphrase")
}

fn passphrase(line: &[u8]) -> Result<Passphrase> {
    Passphrase::new(line).context("the passphrase cannot be used")
}

fn without_paste_markers(mut line: &[u8]) -> Zeroizing<Vec<u8>> {
    let mut kept = Zeroizing::new(Vec::with_capacity(line.len()));
    while let Some((&first, rest)) = line.split_first() {
        line = PASTE_MARKERS.iter().find_map(|&marker| line.strip_prefix(marker)).unwrap_or_else(
            || {
                kept.push(first);
                rest
            },
        );
    }
    kept
}

/// Such a key was meant to edit the line, and another terminal sends other bytes for it.
fn has_control_keys(line: &[u8]) -> bool {
    line.iter().any(|byte| byte.is_ascii_control() && !matches!(byte, b'\t' | b'\r'))
}
