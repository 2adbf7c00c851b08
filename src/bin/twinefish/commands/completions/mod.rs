//! Completion scripts, made from the arguments.

mod bash;

use clap::{Arg, Command, CommandFactory, ValueHint};
use clap_complete::Shell;
use itertools::Itertools;

use crate::args::Cli;

const ZSH_START: &str = "_twinefish() {\n";
/// clap's script would offer nothing at all after options with no command.
const ZSH_FILTER: &str = "    (( CURRENT > 2 )) && case $words[2] in
        -d) words[2]=decrypt ;;
        -e) words[2]=encrypt ;;
        -q | --quiet | -v | --verbose) ;;
        -*) words[1]=($words[1] encrypt); (( CURRENT++ )) ;;
    esac
";

pub fn script(shell: Shell) -> Vec<u8> {
    let mut tool = Cli::command();
    tool.build();
    let mut tool = with_hints(tool);
    let mut by_clap = || {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut tool, "twinefish", &mut script);
        String::from_utf8_lossy(&script).into_owned()
    };
    match shell {
        Shell::Bash => bash::script(&tool),
        Shell::Fish => by_clap() + &fish_operands(&tool),
        Shell::Zsh => by_clap().replacen(ZSH_START, &[ZSH_START, ZSH_FILTER].concat(), 1),
        _ => by_clap(),
    }
    .into()
}

/// Shells offer files for any value, unless they are told that it is something else.
fn with_hints(command: Command) -> Command {
    let hint = |arg: Arg| {
        if !arg.get_action().takes_values() || arg.get_value_hint() != ValueHint::Unknown {
            return arg;
        }
        let mut names = arg.get_value_names().into_iter().flatten();
        let is_path = names.any(|name| ["PATH", "FILE", "DIR"].iter().any(|n| name.contains(n)));
        arg.value_hint(if is_path { ValueHint::AnyPath } else { ValueHint::Other })
    };
    command.mut_args(hint).mut_subcommands(with_hints)
}

/// `command` and all under it, each with the names that lead to it.
fn every_command<'a>(command: &'a Command, path: &[&'a str]) -> Vec<(Vec<&'a str>, &'a Command)> {
    let under = |sub: &'a Command| every_command(sub, &[path, &[sub.get_name()]].concat());
    let mut all = vec![(path.to_vec(), command)];
    all.extend(command.get_subcommands().flat_map(under));
    all
}

/// The words that a value can be, with spaces between, or `None` if it is a file.
fn words_for(arg: &Arg) -> Option<String> {
    let values = arg.get_possible_values();
    let mut words =
        values.iter().filter(|value| !value.is_hide_set()).map(|value| value.get_name());
    (arg.get_value_hint() == ValueHint::Other || !values.is_empty()).then(|| words.join(" "))
}

/// The same for what follows a command and is no option.
fn operands_of(command: &Command) -> Option<String> {
    let shown = command.get_subcommands().filter(|sub| !sub.is_hide_set());
    let commands = shown.map(|sub| Some(sub.get_name().to_owned()));
    let lists: Option<Vec<_>> = commands.chain(command.get_positionals().map(words_for)).collect();
    Some(lists?.join(" "))
}

/// clap's script for fish leaves operands out, so fish would offer files for them all.
fn fish_operands(tool: &Command) -> String {
    let line = |(path, command): (Vec<&str>, &Command)| {
        let words = operands_of(command).filter(|_| !command.has_subcommands())?;
        let path = path.join("; and __fish_seen_subcommand_from ");
        let condition = format!("__fish_twinefish_using_subcommand {path}");
        Some(format!("complete -c twinefish -n \"{condition}\" -f -a \"{words}\"\n"))
    };
    every_command(tool, &[]).into_iter().filter_map(line).collect()
}
