//! Keeps `completions/` and `man/` in step with the arguments.
//!
//! After changing those, run `TWINEFISH_REGENERATE=1 cargo test generated`.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use clap::{Command, CommandFactory, ValueEnum};
use clap_complete::{Generator, Shell};
use clap_mangen::Man;

use super::args::Cli;
use super::commands::completions;

/// The date on the manual's pages.
const MANUAL_DATE: &str = "2026-12-25";

const STATUSES: [(&str, &str); 7] = [
    ("0", "Done."),
    (
        "1",
        "The command failed: an I/O error, an existing output, too little memory, or an \
         unusable secret.",
    ),
    ("2", "Wrong usage, which includes having no secret and no terminal to ask on."),
    ("3", "Wrong passphrase or key."),
    ("4", "The input is damaged, altered or cut short."),
    (
        "5",
        "Not a twinefish file, or the file needs a newer twinefish, or the cost of its passphrase \
         is above the limit.",
    ),
    ("6", "\\-\\-signer was given, and none of its keys has signed the file."),
];

const ENVIRONMENT: [(&str, &str); 6] = [
    (
        "TWINEFISH_KEY_FILE, TWINEFISH_IDENTITY",
        "A key file or identity file to use instead of prompting, when no flag gives a secret.",
    ),
    ("VISUAL, EDITOR", "The editor for edit, as a shell command."),
    (
        "XDG_RUNTIME_DIR",
        "Where edit and merges keep temporary plaintext, if this folder is in memory; otherwise \
         /dev/shm or TMPDIR.",
    ),
    (
        "TWINEFISH_KERNEL",
        "The cipher implementation (SIMD kernel) to use, unless \\-\\-kernel names one.",
    ),
    ("NO_COLOR", "Turns colour off."),
    (
        "TMPDIR",
        "Where the end of a piped input is buffered, still encrypted, for a large negative \
         \\-\\-offset.",
    ),
];

fn section(title: &str, entries: &[(&str, &str)]) -> String {
    let entries = entries.iter().map(|(term, meaning)| format!(".TP\n.B {term}\n{meaning}\n"));
    format!(".SH \"{title}\"\n{}", entries.collect::<String>())
}

fn page(command: &Command, name: &str) -> Vec<u8> {
    let man = Man::new(command.clone()).title(name.to_uppercase()).date(MANUAL_DATE);
    let man = man.source("twinefish").manual("User Commands");
    let mut roff = Vec::new();
    man.render_title(&mut roff).unwrap();
    man.render_name_section(&mut roff).unwrap();
    man.render_synopsis_section(&mut roff).unwrap();
    man.render_description_section(&mut roff).unwrap();
    man.render_options_section(&mut roff).unwrap();
    if command.has_subcommands() {
        man.render_subcommands_section(&mut roff).unwrap();
    }

    // Each section comes with its own copy of a two-line preamble.
    let roff = String::from_utf8(roff).unwrap();
    let is_preamble = |line: &str| line.contains(".ds Aq");
    let lines = roff.lines().enumerate().filter(|&(i, line)| i < 2 || !is_preamble(line));
    let mut page: String = lines.map(|(_, line)| format!("{}\n", line.trim_end())).collect();
    let examples = command.get_after_long_help().unwrap().to_string();
    let examples = examples.replace('\\', "\\e").replace('-', "\\-").replace('\'', "\\*(Aq");
    page += &format!("{}\n.fi\n", examples.replacen("Examples:", ".SH EXAMPLES\n.nf", 1));
    page += &section("EXIT STATUS", &STATUSES);
    page += ".PP\nIf several files fail, the status is the first of 4, 6, 1, 3, 5 and 2 that \
        occurred.\n";
    page += &section("ENVIRONMENT", &ENVIRONMENT);
    if name != "twinefish" {
        page += ".SH \"SEE ALSO\"\n.BR twinefish (1)\n";
    }
    page.into_bytes()
}

fn add_pages(command: &Command, pages: &mut BTreeMap<String, Vec<u8>>) {
    let name = command.get_display_name().unwrap_or(command.get_name());
    pages.insert(format!("{name}.1"), page(command, name));
    command.get_subcommands().for_each(|subcommand| add_pages(subcommand, pages));
}

fn check(directory: &str, expected: &BTreeMap<String, Vec<u8>>) {
    let directory = Path::new(env!("CARGO_MANIFEST_DIR")).join(directory);
    if std::env::var_os("TWINEFISH_REGENERATE").is_some() {
        fs::create_dir_all(&directory).unwrap();
        expected
            .iter()
            .for_each(|(name, content)| fs::write(directory.join(name), content).unwrap());
    }
    let read = |entry: fs::DirEntry| {
        (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap())
    };
    let actual: BTreeMap<_, _> =
        fs::read_dir(&directory).unwrap().map(Result::unwrap).map(read).collect();
    assert!(
        actual == *expected,
        "{} is stale: run `TWINEFISH_REGENERATE=1 cargo test generated`",
        directory.display()
    );
}

#[test]
fn the_completions_are_fresh() {
    let scripts = Shell::value_variants()
        .iter()
        .map(|&shell| (shell.file_name("twinefish"), completions::script(shell)));
    check("completions", &scripts.collect());
}

#[test]
fn the_manual_is_fresh() {
    let mut tool = Cli::command().disable_help_subcommand(true);
    tool.build();
    let mut pages = BTreeMap::new();
    add_pages(&tool, &mut pages);
    check("man", &pages);
}
