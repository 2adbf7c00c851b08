//! A team's secrets: `.twinefish-recipients`, `sync`, and merges across a join or a leave.

mod lists;
mod model;
mod story;
mod sync;

use assert_cmd::assert::Assert;

use crate::git::{PRELUDE, Repository};
use crate::support::Outcome;
use crate::support::terminal::Session;

const PEOPLE: [&str; 4] = ["alice", "bob", "carol", "mallory"];

/// `list FOLDER NAME...` writes a list, and `readers FILE` prints who can open it. The user is
/// Alice, by her default identity.
const HELPERS: &str = r#"
    LIST=.twinefish-recipients; export VISUAL='echo new >>'
    list() { mkdir -p $1; for name in "${@:2}"; do cat ~/$name.pub; done > $1/$LIST; }
    readers() {
        for name in alice bob carol mallory; do
            if twinefish verify -i ~/$name $1 2> ~/log; then echo $name; fi
        done | xargs
    }
"#;

struct Team(Repository);

impl Team {
    /// With a clone where `git setup` has not been run.
    fn cloned() -> Option<Self> {
        let team = Self(Repository::new()?);
        let keys = format!(
            r#"for name in {}; do
                twinefish keygen --pair=x25519 -o ~/$name 2> ~/log
                echo "$(twinefish keygen --public ~/$name) $name" > ~/$name.pub
            done; mkdir -p ~/.config/twinefish; cp ~/alice ~/.config/twinefish/identity"#,
            PEOPLE.join(" ")
        );
        team.run(&keys).ok();
        Some(team)
    }

    /// Set up, with `s/a.twf` under a list of Alice and Bob.
    fn new() -> Option<Self> {
        let team = Self::cloned()?;
        let start =
            "twinefish git setup; list s alice bob; echo old | twinefish encrypt -o s/a.twf";
        team.run(start).success();
        Some(team)
    }

    fn run(&self, script: &str) -> Assert {
        self.0.run(&format!("{HELPERS}\n{script}"))
    }

    fn on_terminal(&self, script: &str) -> Session {
        Session::start(self.0.0.script(&format!("{PRELUDE}\n{HELPERS}\n{script}")))
    }

    fn readers(&self, file: &str) -> String {
        self.run(&format!("readers {file}")).text().trim().into()
    }

    /// Checks that `script` ends like this and changes nothing. Returns its stdout.
    #[track_caller]
    fn only_says(&self, script: &str, status: i32, message: &str) -> String {
        String::from_utf8(self.0.0.unchanged_by(|| self.run(script)).says(status, message)).unwrap()
    }
}
