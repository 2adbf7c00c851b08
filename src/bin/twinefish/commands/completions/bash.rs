//! The script for bash. clap's own offers options where a file is wanted, and splits names at
//! spaces. This one leaves files to readline, which quotes them.

use clap::{Arg, Command};
use itertools::Itertools;

use super::words::{every_command, operands_of, words_for};

pub fn script(tool: &Command) -> String {
    let (mut steps, mut options, mut values, mut operands) = (vec![], vec![], vec![], vec![]);
    for (path, command) in every_command(tool, &["twinefish"]) {
        let path = path.join(" ");
        for sub in command.get_subcommands() {
            let flag = sub.get_short_flag().map(|short| format!("-{short}"));
            let names = flag.into_iter().chain([sub.get_name().to_owned()]);
            steps.push(arm(&path, names, &format!("command+=' {}'", sub.get_name())));
        }
        let shown = || command.get_arguments().filter(|arg| !arg.is_hide_set());
        let all_spellings = shown().flat_map(spellings).join(" ");
        if !all_spellings.is_empty() {
            options.push(format!("'{path}') words='{all_spellings}' ;;"));
        }
        for arg in shown().filter(|arg| !arg.is_positional() && arg.get_action().takes_values()) {
            values.push(arm(&path, spellings(arg), &offer(words_for(arg))));
        }
        operands.push(format!("'{path}') {} ;;", offer(operands_of(command))));
    }
    let indented = |arms: Vec<String>, depth: usize| arms.join(&format!("\n{:depth$}", ""));
    format!(
        include_str!("template.bash"),
        steps = indented(steps, 8),
        values = indented(values, 4),
        options = indented(options, 12),
        operands = indented(operands, 12),
    )
}

fn spellings(arg: &Arg) -> impl Iterator<Item = String> {
    let shorts = arg.get_short_and_visible_aliases().into_iter().flatten();
    let longs = arg.get_long_and_visible_aliases().into_iter().flatten();
    shorts.map(|short| format!("-{short}")).chain(longs.map(|long| format!("--{long}")))
}

/// An arm of a `case` that matches any of `words` after the command at `path`.
fn arm(path: &str, words: impl Iterator<Item = String>, action: &str) -> String {
    format!("{}) {action} ;;", words.map(|word| format!("'{path} {word}'")).join(" | "))
}

fn offer(words: Option<String>) -> String {
    words.map_or("return".into(), |words| format!("words='{words}'"))
}
