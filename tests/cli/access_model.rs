//! Seeded histories of changes to one file, beside a plain model of who can open it.
//!
//! After status 0, exactly the model's people open the file. After any other, it is unchanged.

use std::collections::BTreeSet;

use itertools::Itertools;
use twinefish::public_keys::{PrivateKey, PublicKey};
use twinefish::{Key, Options, Passphrase, Secrets};

use crate::public_keys::{WITH_PLUGIN, line_of, with_keys};
use crate::support::{CHEAP, Dice, Outcome, Sandbox};

const HISTORIES: u64 = 12;
const STEPS: usize = 25;

/// Each is named by the file of their secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Person {
    Passphrase(&'static str),
    Key(&'static str),
    Pair(&'static str),
}

const TOKEN: Person = Person::Pair("plugin");
const PEOPLE: [Person; 9] = [
    Person::Passphrase("pw"),
    Person::Passphrase("pw2"),
    Person::Key("key"),
    Person::Key("key2"),
    Person::Pair("age-x25519"),
    Person::Pair("age-pq"),
    Person::Pair("ssh-ed25519"),
    Person::Pair("ssh-rsa"),
    TOKEN,
];

type People = BTreeSet<Person>;

impl Person {
    fn is_passphrase(&self) -> bool {
        matches!(self, Self::Passphrase(_))
    }

    fn is_pair(&self) -> bool {
        matches!(self, Self::Pair(_))
    }

    fn opening_flag(&self) -> String {
        match self {
            Self::Passphrase(name) => format!("--passphrase-file {name}"),
            Self::Key(name) => format!("--key-file {name}"),
            Self::Pair(name) => format!("--identity {name}"),
        }
    }

    /// `prefix` is `--` or `--new-`.
    fn writing_flag(&self, prefix: &str) -> String {
        match self {
            Self::Pair(name) => format!("{prefix}to-file {name}.pub"),
            _ => self.opening_flag().replacen("--", prefix, 1),
        }
    }

    /// The text of the file, if this person can open it.
    fn read(&self, sandbox: &Sandbox) -> Option<Vec<u8>> {
        let mut secrets = Secrets::default();
        match *self {
            TOKEN => {
                let script = format!("{WITH_PLUGIN} twinefish decrypt -c -i plugin file");
                let output = sandbox.script(&script).output().unwrap();
                return output.status.success().then_some(output.stdout);
            }
            Self::Passphrase(name) => secrets = Passphrase::new(sandbox.read(name)).unwrap().into(),
            Self::Key(name) => secrets = Key::parse(sandbox.read(name)).unwrap().into(),
            Self::Pair(name) => {
                secrets.add_identity(PrivateKey::parse_all(&sandbox.read(name)).unwrap().remove(0));
            }
        }
        let (file, mut text) = (sandbox.read("file"), Vec::new());
        twinefish::decrypt(&secrets, &Options::default(), &file[..], &mut text).ok().map(|()| text)
    }
}

impl Dice {
    fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    fn any(&mut self, people: &People) -> Person {
        *people.iter().nth(self.below(people.len())).unwrap()
    }

    /// From one to `most` people, with at most one passphrase.
    fn some(&mut self, most: usize) -> People {
        let count = 1 + self.below(most);
        one_passphrase((0..count).map(|_| self.any(&PEOPLE.into())))
    }
}

fn one_passphrase(people: impl IntoIterator<Item = Person>) -> People {
    let (passphrases, rest): (Vec<_>, Vec<_>) = people.into_iter().partition(Person::is_passphrase);
    passphrases.into_iter().take(1).chain(rest).collect()
}

/// A file: its slots, each with whether its recipient is hidden, and its text.
#[derive(Clone, Default)]
struct Model {
    slots: Vec<(Person, bool)>,
    text: String,
}

impl Model {
    fn people(&self) -> People {
        self.slots.iter().map(|(person, _)| *person).collect()
    }

    /// The recipients whom its notes name.
    fn named(&self) -> People {
        let named = self.slots.iter().filter(|(person, is_hidden)| person.is_pair() && !is_hidden);
        named.map(|(person, _)| *person).collect()
    }
}

/// A command, what its success would make of the file, and what the model says of its status.
struct Step {
    command: String,
    after: Model,
    may_succeed: bool,
    must_succeed: bool,
}

/// The flags that a user brings to a change.
struct Given {
    secrets: People,
    allowed: Option<People>,
    drops_slots: bool,
}

impl Given {
    fn draw(dice: &mut Dice, file: &Model) -> Self {
        let mut secrets = file.people();
        if dice.one_in(2) {
            secrets.retain(|_| dice.one_in(2));
            // A mistyped passphrase, or a key of somebody else's.
            let stray =
                if dice.one_in(2) { Person::Passphrase("typo") } else { dice.any(&PEOPLE.into()) };
            secrets = one_passphrase([stray].into_iter().chain(secrets));
        }
        let mut pairs: People = PEOPLE.into_iter().filter(Person::is_pair).collect();
        if dice.one_in(3) {
            pairs.remove(&dice.any(&pairs));
        }
        Self { secrets, allowed: (!dice.one_in(3)).then_some(pairs), drops_slots: dice.one_in(4) }
    }

    fn opening_flags(&self) -> String {
        let drop = if self.drops_slots { "--drop-slots" } else { "" };
        format!("{} {drop}", self.secrets.iter().map(Person::opening_flag).join(" "))
    }

    fn flags(&self) -> String {
        let list = self.allowed.iter().flatten().map(|person| person.writing_flag("--")).join(" ");
        format!("{} {list}", self.opening_flags())
    }

    fn opens(&self, file: &Model) -> bool {
        !self.secrets.is_disjoint(&file.people())
    }

    fn allows(&self, people: &People) -> bool {
        let is_listed =
            |list: &People| people.iter().filter(|p| p.is_pair()).all(|p| list.contains(p));
        self.allowed.as_ref().is_none_or(is_listed)
    }

    /// The slots of `file` that can be made anew with these flags.
    fn carried(&self, file: &Model) -> Model {
        let can_carry = |&(person, is_hidden): &(Person, bool)| match person {
            TOKEN if !is_hidden => self.allowed.is_some(),
            Person::Pair(_) if !is_hidden => true,
            _ => self.secrets.contains(&person),
        };
        Model { slots: file.slots.iter().copied().filter(can_carry).collect(), ..file.clone() }
    }

    /// A step that writes `staying` anew, where the file opens and `is_sound` holds too.
    fn rewriting(&self, command: String, file: &Model, staying: &Model, is_sound: bool) -> Step {
        let after = self.carried(staying);
        let may_succeed = is_sound
            && self.opens(file)
            && self.allows(&staying.named())
            && !after.slots.is_empty()
            && (self.drops_slots || after.people() == staying.people());
        let has_all_secrets = self.secrets == file.people();
        let must_succeed = may_succeed && has_all_secrets && after.slots == staying.slots;
        Step { command, after, may_succeed, must_succeed }
    }
}

fn slots_for(people: &People, hides: bool) -> impl Iterator<Item = (Person, bool)> {
    people.iter().map(move |person| (*person, hides && person.is_pair()))
}

fn new_flags(people: &People, prefix: &str, hides: bool) -> String {
    let flags = people.iter().map(|person| person.writing_flag(prefix)).join(" ");
    format!("{flags} {CHEAP} {}", if hides { "--hide-recipients" } else { "" })
}

fn encrypt(dice: &mut Dice) -> Step {
    let (people, hides) = (dice.some(6), dice.one_in(6));
    let command = format!(
        "echo a | twinefish encrypt -f --drop-slots {} -o file",
        new_flags(&people, "--", hides)
    );
    let after = Model { slots: slots_for(&people, hides).collect(), text: "a\n".into() };
    Step { command, after, may_succeed: true, must_succeed: true }
}

fn grant(dice: &mut Dice, file: &Model, given: &Given) -> Step {
    let (joining, hides) = (dice.some(2), dice.one_in(6));
    let command =
        format!("twinefish grant {} {} file", given.flags(), new_flags(&joining, "--new-", hides));
    let (mut after, known) = (file.clone(), file.named());
    let is_new = |(person, _): &(Person, bool)| match person {
        Person::Pair(_) => !known.contains(person),
        _ => !file.people().contains(person),
    };
    after.slots.extend(slots_for(&joining, hides).filter(is_new));
    let may_succeed = given.opens(file)
        && given.allows(&(&known | &joining))
        && after.people().iter().filter(|person| person.is_passphrase()).count() <= 1;
    Step { command, after, may_succeed, must_succeed: may_succeed }
}

fn revoke(dice: &mut Dice, file: &Model, given: &Given, sandbox: &Sandbox) -> Step {
    let (mut staying, mut flags, mut all_match) = (file.clone(), Vec::new(), true);
    let count = 1 + dice.below(2);
    let from = if dice.one_in(5) { PEOPLE.into() } else { file.people() };
    for leaver in one_passphrase((0..count).map(|_| dice.any(&from))) {
        let has_hidden = file.slots.iter().any(|(_, is_hidden)| *is_hidden);
        let is_seen = file.named().contains(&leaver)
            || (file.people().contains(&leaver) && given.secrets.contains(&leaver));
        let (flag, matches) = match (leaver, dice.below(3)) {
            (Person::Passphrase(_), _) => {
                ("--old-passphrase".into(), file.people().iter().any(Person::is_passphrase))
            }
            (Person::Key(name), _) => {
                (format!("--old-key-file {name}"), file.people().contains(&leaver))
            }
            (Person::Pair(name @ "ssh-rsa"), 0) => {
                (format!("--old-to {}-test", &name[4..]), is_seen)
            }
            (Person::Pair(name @ ("ssh-ed25519" | "age-pq")), 0) => {
                let key: PublicKey = line_of(sandbox, &format!("{name}.pub")).parse().unwrap();
                (format!("--old-to {}", key.short_form().split(' ').next_back().unwrap()), is_seen)
            }
            // A whole key cannot be mistyped, and a hidden slot may be for it.
            (Person::Pair(name), _) => (format!("--old-to-file {name}.pub"), is_seen || has_hidden),
        };
        flags.push(flag);
        all_match &= matches;
        let is_leaver = |person: &Person| {
            *person == leaver || (person.is_passphrase() && leaver.is_passphrase())
        };
        staying.slots.retain(|(person, _)| !is_leaver(person));
    }
    if dice.one_in(8) {
        flags.push("--old-to mistyped".into());
        all_match = false;
    }
    let command = format!("twinefish revoke {} {} file", given.flags(), flags.join(" "));
    let mut step = given.rewriting(command, file, &staying, all_match);
    // Nothing shows whose a hidden slot is, if a token opens it or nothing does.
    step.must_succeed &= from == file.people() && !file.slots.contains(&(TOKEN, true));
    step
}

fn rekey(dice: &mut Dice, file: &Model, given: &Given) -> Step {
    let mut people = dice.some(6);
    if dice.one_in(2) {
        people = one_passphrase(people.into_iter().chain(file.people()));
    }
    let command = format!(
        "twinefish rekey {} {} file",
        given.opening_flags(),
        new_flags(&people, "--new-", false)
    );
    let after = Model { slots: slots_for(&people, false).collect(), ..file.clone() };
    let has_room = given.drops_slots || people.len() >= file.slots.len();
    let loses_nobody = given.drops_slots || people.len() >= file.people().len();
    let may_succeed = people == file.people() || (given.opens(file) && loses_nobody);
    Step { command, after, may_succeed, must_succeed: given.opens(file) && has_room }
}

fn edit(file: &Model, given: &Given) -> Step {
    let command = format!("VISUAL='echo b >>' twinefish edit {} file", given.flags());
    let edited = Model { text: format!("{}b\n", file.text), ..file.clone() };
    let has_consent =
        given.allowed.is_some() || given.carried(file).named().is_subset(&given.secrets);
    given.rewriting(command, file, &edited, has_consent)
}

#[test]
fn after_success_exactly_the_models_people_open_the_file_and_after_failure_it_is_unchanged() {
    let mut successes = Vec::new();
    for seed in 0..HISTORIES {
        let sandbox = with_keys();
        sandbox.shell("twinefish keygen -o key2; echo other >pw2; echo typo >typo; : >file").ok();
        let mut dice = Dice::new(seed);
        let (mut file, mut history) = (Model::default(), format!("seed {seed}:"));
        for _ in 0..STEPS {
            let given = Given::draw(&mut dice, &file);
            let kind = if file.slots.is_empty() { 0 } else { dice.below(9).div_ceil(2) };
            let step = match kind {
                0 => encrypt(&mut dice),
                1 => grant(&mut dice, &file, &given),
                2 => revoke(&mut dice, &file, &given, &sandbox),
                3 => rekey(&mut dice, &file, &given),
                _ => edit(&file, &given),
            };
            let before = sandbox.read("file");
            let run = sandbox.script(&format!("{WITH_PLUGIN} {}", step.command)).output().unwrap();
            let said = String::from_utf8_lossy(&run.stderr);
            history += &format!("\n{}\n  {}: {}", step.command, run.status, said.trim());
            if !run.status.success() {
                assert!(!step.must_succeed, "this should have worked; {history}");
                assert!(sandbox.read("file") == before, "a failure changed the file; {history}");
                continue;
            }
            assert!(step.may_succeed, "this should have been refused; {history}");
            file = step.after;
            for person in PEOPLE {
                let expected = file.people().contains(&person).then(|| file.text.clone().into());
                assert_eq!(person.read(&sandbox), expected, "{person:?}; {history}");
            }
            successes.push(kind);
        }
    }
    let counts = successes.into_iter().counts();
    assert!((0..5).all(|kind| counts.get(&kind) >= Some(&10)), "too few successes: {counts:?}");
}
