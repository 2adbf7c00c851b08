//! Seeded histories of a source, its mirror and their secrets.
//!
//! After each run with status 0, a restore equals the source, exactly the given secrets open the
//! mirror, and a second run writes nothing. A run may fail only to keep a change of access.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::time::SystemTime;

use itertools::Itertools;

use crate::mounts::Exfat;
use crate::support::{Dice, Outcome, Sandbox};

const STEPS: usize = 16;
const NAMES: [&str; 7] = ["a", "b", "c.twf", "d/a", "d/b", "e/a", "e/f/a"];
const FOLDERS: [&str; 4] = ["a", "d", "e", "e/f"];

/// For each person: how to write for them, give them access, and open their files.
const PEOPLE: [[&str; 3]; 3] = [
    ["-k key", "--new-key-file key", "-k key"],
    ["-k key2", "--new-key-file key2", "-k key2"],
    ["-T pair.pub", "--new-to-file pair.pub", "-i pair"],
];

struct History {
    dice: Dice,
    source: &'static str,
    mirror: &'static str,
    /// Whom the flags name.
    named: Vec<usize>,
    /// Who has been given access in the mirror since the last run that succeeded.
    changed_to: Option<Vec<usize>>,
    log: Vec<String>,
}

fn flags(people: &[usize], role: usize) -> String {
    people.iter().map(|&person| PEOPLE[person][role]).join(" ")
}

/// Its content and its time.
type File = (Vec<u8>, SystemTime);

/// A folder is `None`.
fn tree(sandbox: &Sandbox, top: &str) -> BTreeMap<PathBuf, Option<File>> {
    let top = sandbox.path(top);
    let describe = |entry: walkdir::DirEntry| {
        let file =
            || (fs::read(entry.path()).unwrap(), entry.metadata().unwrap().modified().unwrap());
        (entry.path().strip_prefix(&top).unwrap().into(), entry.file_type().is_file().then(file))
    };
    walkdir::WalkDir::new(&top).into_iter().map(Result::unwrap).map(describe).collect()
}

impl History {
    fn people(&mut self) -> Vec<usize> {
        let set = 1 + self.dice.below(7);
        (0..3).filter(|person| set >> person & 1 == 1).collect()
    }

    /// Many of these commands fail, as a file is missing or a folder, and then change nothing.
    fn change(&mut self, sandbox: &Sandbox) {
        let Self { source, mirror, .. } = *self;
        let [one, other] = [(); 2].map(|()| NAMES[self.dice.below(NAMES.len())]);
        let [here, there] = [(); 2].map(|()| FOLDERS[self.dice.below(FOLDERS.len())]);
        // All of one length, so that only content tells them apart.
        let write = format!("echo {} >{one}", 1000 + self.dice.below(256));
        let in_source = |script: String| format!("cd {source}; {script}");
        let script = match self.dice.below(16) {
            0 | 1 => in_source(format!("mkdir -p $(dirname {one}); {write}")),
            2 => in_source(format!("time=$(stat -c %y {one}); {write}; touch -d \"$time\" {one}")),
            3 => in_source(format!("mv -T {one} {other}")),
            4 => in_source(format!(
                "test -d {here}; mv {here} x; mv -T {there} {here} || :; mv -T x {there}"
            )),
            5 => in_source(format!("rm -r {one} {here}")),
            6 => in_source(format!("rm -rf {here}; echo file >{here}")),
            7 => in_source(format!("rm -f {here}; mkdir {here}")),
            8 => in_source(format!(
                "touch -c -d {} {one}",
                ["2001-01-01", "2099-01-01"][self.dice.below(2)]
            )),
            9 => in_source(
                "for was in [gG] [hH]; do mv $was x; mv x $(tr gGhH GgHh <<<$was); done".into(),
            ),
            10 => format!(
                "truncate -c -s {} {mirror}/in/{one}.twf",
                ["0", "40", "-1"][self.dice.below(3)]
            ),
            11 => "rm -r $XDG_CACHE_HOME/*".into(),
            12 | 13 => {
                self.named = self.people();
                format!("# now {}", flags(&self.named, 0))
            }
            kind => {
                let (new, all) = (self.people(), flags(&[0, 1, 2], 2));
                let command = if kind == 14 { "grant" } else { "rekey --drop-slots" };
                let script = format!("twinefish {command} {all} {} -r {mirror}", flags(&new, 1));
                self.changed_to = Some(new);
                script
            }
        };
        sandbox.script(&script).output().unwrap();
        self.log.push(script);
    }

    fn run_and_check(&mut self, sandbox: &Sandbox, time_step: u64) {
        let Self { source, mirror, .. } = *self;
        let args = format!(
            "encrypt {} -r {source} --output-dir {mirror} --update --delete",
            flags(&self.named, 0)
        );
        self.log.push(args.clone());
        let (first, log) = (sandbox.command(&args).output().unwrap(), self.log.join("\n"));
        if !first.status.success() {
            let errors = String::from_utf8_lossy(&first.stderr);
            let mut errors = errors
                .lines()
                .filter(|line| line.starts_with("error") && !line.contains("nothing is removed"));
            assert!(errors.all(|line| line.contains("changed on purpose")), "{log}\n{first:?}");
            assert!(self.changed_to.is_some() || log.contains("XDG"), "{log}\n{first:?}");
            sandbox.run(&format!("{args} --force")).success();
        }
        self.changed_to = None;

        let restore =
            format!("decrypt {} -r {mirror}/in --output-dir back", flags(&self.named[..1], 2));
        sandbox.shell(&format!("rm -rf back; twinefish {restore}")).ok();
        let (original, restored) = (tree(sandbox, source), tree(sandbox, "back/in"));
        assert_eq!(original.keys().collect_vec(), restored.keys().collect_vec(), "{log}");
        for (name, (old, new)) in original.keys().zip(original.values().zip(restored.values())) {
            let is_same = |(old, new): (&File, &File)| {
                old.0 == new.0
                    && old
                        .1
                        .duration_since(new.1)
                        .is_ok_and(|lost| lost.as_nanos() < time_step.into())
            };
            assert!(
                old.as_ref().zip(new.as_ref()).map_or(old == new, is_same),
                "{name:?}: {old:?} {new:?}\n{log}"
            );
        }
        for person in 0..PEOPLE.len() {
            let verify = format!("verify --json {} -r {mirror}", flags(&[person], 2));
            let lines =
                String::from_utf8(sandbox.command(&verify).output().unwrap().stdout).unwrap();
            let status =
                if self.named.contains(&person) { r#""status":0"# } else { r#""status":3"# };
            assert_eq!(
                lines.matches(status).count(),
                original.values().flatten().count(),
                "{lines}\n{log}"
            );
        }
        let stamp = || {
            let stat = sandbox.stat(&format!("{mirror}/in"));
            (tree(sandbox, mirror), stat.ctime(), stat.ctime_nsec())
        };
        let before = stamp();
        sandbox.run(&args).ok();
        assert!(stamp() == before, "{log}");
    }
}

/// The mirror's times are in steps of `time_step` nanoseconds.
fn run_history(
    sandbox: &Sandbox,
    seed: u64,
    source: &'static str,
    mirror: &'static str,
    time_step: u64,
) {
    let script = format!(
        "rm -rf {source} {mirror} key2 pair; mkdir -p {source}/{{d,e/f,g}}
         twinefish keygen -o key2; twinefish keygen --pair=x25519 -o pair
         twinefish keygen --public pair >pair.pub
         cd {source}; for name in {} g/a h; do echo $((1000 + RANDOM % 9000)) >$name; done
         touch -d 2020-02-02 a d/*",
        NAMES.join(" ")
    );
    sandbox.shell(&format!("RANDOM={seed}; {script}")).ok();
    let (dice, log) = (Dice::new(seed), vec![format!("# seed {seed}")]);
    let mut history = History { dice, source, mirror, named: vec![0], changed_to: None, log };
    for _ in 0..STEPS {
        history.run_and_check(sandbox, time_step);
        (0..3).for_each(|_| history.change(sandbox));
    }
}

#[test]
fn a_mirror_is_true_after_any_history() {
    (0..4).for_each(|seed| run_history(&Sandbox::new(), seed, "in", "out", 1));
}

#[test]
fn a_mirror_of_a_source_on_exfat_is_true() {
    let sandbox = Sandbox::new();
    let Some(_stick) = Exfat::mount(&sandbox) else { return };
    (10..12).for_each(|seed| run_history(&sandbox, seed, "stick/in", "out", 1));
}

#[test]
fn a_mirror_on_exfat_is_true() {
    let sandbox = Sandbox::new();
    let Some(_stick) = Exfat::mount(&sandbox) else { return };
    (20..22).for_each(|seed| run_history(&sandbox, seed, "in", "stick/out", 2_000_000_000));
}
