//! The promises of docs/security.md that span commands, each tried on all that it applies to.

mod authenticity;
#[cfg(all(feature = "compiled", target_arch = "x86_64"))]
mod generated_code;
mod page;
mod plugins;
mod process;

use std::fs;

use crate::git::Repository;
use crate::support::Outcome;

/// What the files hold, and what no refused run may show.
const PLAINTEXT: &str = "attack at dawn";

/// `place FILE` makes that file `x.twf`, and `team/x.twf` too, whose list has Alice alone.
/// `$TO_BOTH` encrypts for Alice and Bob.
const HELPERS: &str = r#"
    TO_BOTH='-T ../keys/age-x25519.pub -T ../keys/ssh-ed25519.pub'
    export VISUAL='echo more >>' PATH=$PATH:~/plugins
    place() { rm -rf out x; cp $1 x.twf; cp $1 team/x.twf; cp good.twf ours.twf; }
"#;

/// The commands that decrypt `x.twf` or write it anew. `$OPEN` is for the flags that open it,
/// `$CHANGE` for those that allow a change, and `$DROP` for the one that lets slots go.
const READERS: [&str; 19] = [
    "twinefish decrypt $OPEN x.twf",
    "twinefish decrypt $OPEN -c x.twf",
    "twinefish decrypt $OPEN --remove x.twf",
    "twinefish decrypt $OPEN --output-dir out --update x.twf",
    "twinefish decrypt $OPEN --offset 2 --length 50 x.twf",
    "twinefish decrypt $OPEN --offset -50 x.twf",
    "twinefish decrypt $OPEN --offset -50 < <(cat x.twf)",
    "twinefish decrypt $OPEN --salvage -c x.twf",
    "twinefish -d $OPEN < <(cat x.twf)",
    "twinefish verify $OPEN x.twf",
    "twinefish grant $OPEN $CHANGE $DROP --new-key-file ../key x.twf",
    "twinefish grant $OPEN --drop-signature --new-key-file ../key x.twf",
    "twinefish revoke $OPEN $CHANGE $DROP --old-to-file ../keys/ssh-ed25519.pub x.twf",
    "twinefish rekey $OPEN $CHANGE --drop-slots --new-key-file ../key x.twf",
    "twinefish sync $OPEN $CHANGE $DROP --yes team",
    "twinefish edit $OPEN $CHANGE $DROP $TO_BOTH x.twf",
    "twinefish git merge-driver $OPEN $CHANGE x.twf ours.twf good.twf",
    "twinefish git merge-driver $OPEN $CHANGE good.twf x.twf good.twf",
    "twinefish git merge-driver $OPEN $CHANGE good.twf ours.twf x.twf",
];

/// The same for an archive.
const UNPACKERS: [&str; 6] = [
    "twinefish unpack $OPEN -C out x.twf",
    "twinefish unpack $OPEN -C out x.twf text",
    "twinefish unpack $OPEN -C out < <(cat x.twf)",
    "twinefish unpack $OPEN -C out --salvage x.twf",
    "twinefish unpack $OPEN -C out --salvage < <(cat x.twf)",
    "twinefish unpack $OPEN --list x.twf",
];

// These look at the slots of `x.twf`, and change nothing.
const INSPECT: &str = "twinefish inspect $OPEN x.twf";
const DIFF_DRIVER: &str = "twinefish git diff-driver $OPEN x.twf";
const SYNC_CHECK: &str = "twinefish sync $OPEN --check team";
const VIEWERS: [&str; 3] = [INSPECT, DIFF_DRIVER, SYNC_CHECK];

/// A clone that has been set up, after `script` has made `good.twf` and whatever else it needs.
fn clone_with(script: &str) -> Option<Repository> {
    let clone = Repository::new()?;
    clone.0.write("clone/text", format!("At six o'clock we {PLAINTEXT}.\n"));
    let setup = "twinefish git setup -k ../key; mkdir team ~/plugins
        install ../keys/age-plugin-toy ~/plugins; cp ../keys/age-x25519.pub team/.twinefish-recipients";
    clone.run(&format!("{HELPERS}\n{setup}\n{script}")).ok();
    Some(clone)
}

#[test]
fn every_command_that_takes_signer_is_among_those_tried() {
    // The man pages are generated from the arguments, one for each command.
    let pages = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/man")).unwrap();
    let tried = [&READERS[..], &UNPACKERS, &VIEWERS].concat().join("\n").replace(' ', "-");
    let untried = pages.filter_map(|entry| {
        let path = entry.unwrap().path();
        let takes_signer = fs::read_to_string(&path).unwrap().contains(r"[\fB\-\-signer\fR]");
        let name = path.file_stem()?.to_str()?.to_owned();
        (takes_signer && !tried.contains(&format!("{name}-"))).then_some(name)
    });
    // It opens no file, and has a test of its own.
    assert_eq!(Vec::from_iter(untried), ["twinefish-git-setup"]);
}
