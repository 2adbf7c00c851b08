//! The client's side of age's plugin protocol, <https://c2sp.org/age-plugin>.
//!
//! The client sends its whole request. The plugin then sends commands, each of which gets one
//! reply, until it is done.

use std::collections::BTreeSet;
use std::env;
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use zeroize::Zeroizing;

use super::Prompter;
use super::age::StanzaKey;
use super::age::stanza::{self, NoStanza, Stanza};
use crate::error::{Error, Result};

/// The most that a plugin may say in one run. A slot holds a quarter of this.
const MAX_SAID_LEN: usize = 256 * 1024;

/// A recipient or an identity that only its plugin understands.
#[derive(Clone)]
pub struct PluginKey {
    name: String,
    /// The command that hands it to the plugin.
    introduction: Zeroizing<Vec<u8>>,
}

impl PluginKey {
    /// `prefix` is that of the key's `text`. `None` unless it is `age1NAME`.
    pub fn recipient(prefix: &str, text: &str) -> Option<Self> {
        Self::new(prefix.strip_prefix("age1")?, "add-recipient", &text.to_ascii_lowercase())
    }

    /// The same for `age-plugin-NAME-`.
    pub fn identity(prefix: &str, text: &str) -> Option<Self> {
        let name = prefix.strip_prefix("age-plugin-")?.strip_suffix('-')?;
        Self::new(name, "add-identity", &Zeroizing::new(text.to_ascii_uppercase()))
    }

    fn new(name: &str, command: &str, text: &str) -> Option<Self> {
        // This keeps a path out of the program's name.
        let is_allowed = |c: char| c.is_ascii_alphanumeric() || "-_.+".contains(c);
        (!name.is_empty() && name.chars().all(is_allowed)).then(|| Self {
            name: name.into(),
            introduction: stanza::encode(&[command, text], &[]),
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The first program of its name on the `PATH`. The current directory is never searched, and
    /// a link is not resolved, as one program may serve under several names.
    pub fn program(&self) -> Result<PathBuf> {
        // Under WSL, a token is reached by a plugin for Windows.
        let endings: &[_] = if cfg!(windows) { &[".exe", ".bat", ".cmd"] } else { &["", ".exe"] };
        let (name, path) = (format!("age-plugin-{}", self.name), env::var_os("PATH"));
        let folders = path.iter().flat_map(env::split_paths).filter(|folder| folder.is_absolute());
        let programs_in = |folder: PathBuf| {
            Vec::from_iter(endings.iter().map(|ending| folder.join(name.clone() + ending)))
        };
        let found = folders.flat_map(programs_in).find(|program| is_executable(program));
        found.ok_or_else(|| Error::key_failed(format_args!("the plugin {name} is not on the PATH")))
    }

    /// The stanzas that wrap `key`, and their labels.
    pub fn wrap(
        &self,
        key: &StanzaKey,
        prompter: &dyn Prompter,
    ) -> Result<(Vec<Stanza>, BTreeSet<String>)> {
        let request = [
            stanza::encode(&["wrap-file-key"], key.bytes()),
            stanza::encode(&["extension-labels"], &[]),
        ];
        let (mut stanzas, mut labels) = (Vec::new(), None);
        for result in self.run("recipient-v1", &request, prompter)? {
            match result.words()[..] {
                ["recipient-stanza", "0", kind, ..] => {
                    let (kind, arguments) = (kind.into(), result.arguments[2..].into());
                    stanzas.push(Stanza { kind, arguments, body: result.body });
                }
                ["labels", ..] if labels.is_none() => labels = Some(result.arguments),
                _ => return Err(self.refusal(&result)),
            }
        }
        if stanzas.is_empty() {
            return Err(self.failure("the plugin returned no wrapped key"));
        }
        Ok((stanzas, labels.into_iter().flatten().collect()))
    }

    /// The key in one of the `stanzas`, if any is for this identity.
    pub fn unwrap(&self, stanzas: &[Stanza], prompter: &dyn Prompter) -> Result<Option<StanzaKey>> {
        let offer = |stanza: &Stanza| {
            stanza::encode(&[vec!["recipient-stanza", "0"], stanza.words()].concat(), &stanza.body)
        };
        let results =
            self.run("identity-v1", &Vec::from_iter(stanzas.iter().map(offer)), prompter)?;
        let key = results.iter().find(|result| result.words() == ["file-key", "0"]);
        match (key.and_then(|key| StanzaKey::copy_of(&key.body)), results.first()) {
            (None, Some(result)) => Err(self.refusal(result)),
            (key, _) => Ok(key),
        }
    }

    /// Runs one of the plugin's state machines, and returns its results and errors.
    fn run(
        &self,
        state_machine: &str,
        request: &[Zeroizing<Vec<u8>>],
        prompter: &dyn Prompter,
    ) -> Result<Vec<Stanza>> {
        let program = self.program()?;
        let mut command = Command::new(&program);
        // Not ours, which may hold anyone's files.
        command.current_dir(program.parent().unwrap_or(&program));
        command.arg(format!("--age-plugin={state_machine}"));

        let mut results = Err(ErrorKind::UnexpectedEof.into());
        let status = prompter.run_plugin(&mut command, &mut |to_plugin, from_plugin| {
            let done = stanza::encode(&["done"], &[]);
            let mut commands = [&self.introduction].into_iter().chain(request).chain([&done]);
            results = commands
                .try_for_each(|command| to_plugin.write_all(command))
                .and_then(|()| serve(to_plugin, from_plugin, prompter));
        });
        let status = status.map_err(|error| match error.kind() {
            // The program itself was found a moment ago.
            ErrorKind::NotFound => {
                self.failure("the plugin cannot start: its interpreter is missing")
            }
            _ => self.failure(format_args!("the plugin cannot start: {error}")),
        })?;
        results.map_err(|error| match error.kind() {
            ErrorKind::UnexpectedEof | ErrorKind::BrokenPipe => {
                self.failure(format_args!("the plugin ended before it was done ({status})"))
            }
            _ => self.failure(error),
        })
    }

    /// For a `result` that is not the one that was asked for.
    fn refusal(&self, result: &Stanza) -> Error {
        match &result.kind[..] {
            "error" => self.failure(String::from_utf8_lossy(&result.body).trim()),
            kind => self.failure(format_args!(
                "the plugin sent an unexpected `{kind}` message, which breaks the plugin protocol"
            )),
        }
    }

    fn failure(&self, cause: impl std::fmt::Display) -> Error {
        Error::key_failed(format_args!("age-plugin-{}: {cause}", self.name))
    }
}

/// Replies to the plugin's commands until it is done, and returns those that are not for the user.
fn serve(
    to_plugin: &mut dyn Write,
    from_plugin: &mut dyn Read,
    prompter: &dyn Prompter,
) -> io::Result<Vec<Stanza>> {
    let (mut said, mut results) = (Zeroizing::new(vec![0; MAX_SAID_LEN]), Vec::new());
    let mut unread = 0..0;
    loop {
        match Stanza::parse(&said[unread.clone()]) {
            Ok((command, _)) if command.kind == "done" => return Ok(results),
            Ok((command, rest)) => {
                unread.start = unread.end - rest.len();
                if let "recipient-stanza" | "labels" | "file-key" | "error" = &command.kind[..] {
                    results.push(command);
                    to_plugin.write_all(&stanza::encode(&["ok"], &[]))?;
                } else {
                    let reply = users_reply(&command, prompter);
                    to_plugin.write_all(&reply.unwrap_or(stanza::encode(&["fail"], &[])))?;
                }
            }
            Err(NoStanza::Incomplete) if unread.end < said.len() => {
                match from_plugin.read(&mut said[unread.end..]) {
                    Ok(0) => return Err(ErrorKind::UnexpectedEof.into()),
                    Ok(len) => unread.end += len,
                    Err(error) if error.kind() == ErrorKind::Interrupted => {}
                    Err(error) => return Err(error),
                }
            }
            Err(NoStanza::Incomplete) => {
                return Err(io::Error::other("the plugin sent too much data"));
            }
            Err(NoStanza::Malformed) => {
                return Err(io::Error::other("the plugin does not speak age's plugin protocol"));
            }
        }
    }
}

/// `None` if the user could not be asked. The plugin decides what follows from that.
fn users_reply(command: &Stanza, prompter: &dyn Prompter) -> Option<Zeroizing<Vec<u8>>> {
    let message = String::from_utf8_lossy(&command.body);
    Some(match command.words()[..] {
        ["msg", ..] => {
            prompter.tell(&message);
            stanza::encode(&["ok"], &[])
        }
        ["request-public", ..] => stanza::encode(&["ok"], prompter.ask(&message).ok()?.as_bytes()),
        ["request-secret", ..] => stanza::encode(&["ok"], &prompter.ask_secret(&message).ok()?),
        ["confirm", ref choices @ ..] => {
            let choice =
                |index: usize| String::from_utf8(stanza::decode(choices.get(index)?)?).ok();
            let (yes, no) = (choice(0)?, choice(1).unwrap_or("cancel".into()));
            let answer = prompter.ask(&format!("{message} (y: {yes}; n: {no})")).ok()?;
            let is_yes = answer.trim_start().starts_with(['y', 'Y']);
            stanza::encode(&["ok", if is_yes { "yes" } else { "no" }], &[])
        }
        _ => stanza::encode(&["unsupported"], &[]),
    })
}

fn is_executable(path: &Path) -> bool {
    path.metadata().is_ok_and(|about| {
        #[cfg(unix)]
        if std::os::unix::fs::MetadataExt::mode(&about) & 0o111 == 0 {
            return false;
        }
        about.is_file()
    })
}
