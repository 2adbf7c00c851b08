//! The words that a shell can offer.

use clap::{Arg, Command, ValueHint};
use itertools::Itertools;

/// `command` and all under it, each with the names that lead to it.
pub fn every_command<'a>(
    command: &'a Command,
    path: &[&'a str],
) -> Vec<(Vec<&'a str>, &'a Command)> {
    let under = |sub: &'a Command| every_command(sub, &[path, &[sub.get_name()]].concat());
    let mut all = vec![(path.to_vec(), command)];
    all.extend(command.get_subcommands().flat_map(under));
    all
}

/// The words that a value can be, with spaces between, or `None` if it is a file.
pub fn words_for(arg: &Arg) -> Option<String> {
    let values = arg.get_possible_values();
    let mut words =
        values.iter().filter(|value| !value.is_hide_set()).map(|value| value.get_name());
    (arg.get_value_hint() == ValueHint::Other || !values.is_empty()).then(|| words.join(" "))
}

/// The same for what follows a command and is no option.
pub fn operands_of(command: &Command) -> Option<String> {
    let shown = command.get_subcommands().filter(|sub| !sub.is_hide_set());
    let commands = shown.map(|sub| Some(sub.get_name().to_owned()));
    let lists: Option<Vec<_>> = commands.chain(command.get_positionals().map(words_for)).collect();
    Some(lists?.join(" "))
}
