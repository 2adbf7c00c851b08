//! Completion scripts, made from the arguments.

mod bash;
mod words;

use clap::{Arg, Command, CommandFactory, ValueHint};
use clap_complete::Shell;

use self::words::{every_command, operands_of};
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
