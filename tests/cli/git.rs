//! `git setup` and its drivers, under real git.

use assert_cmd::assert::Assert;

use crate::support::terminal::Session;
use crate::support::{CHEAP, Outcome, PASSPHRASE, Sandbox, is_emulated, skip, test_data};

/// `put FLAGS WORD...` makes `$FILE` of those lines and commits it. `show` decrypts it.
pub const PRELUDE: &str = r#"
    export HOME=$PWD GIT_CONFIG_NOSYSTEM=1 GIT_CEILING_DIRECTORIES=${PWD%/*}
    unset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE GIT_CONFIG_GLOBAL XDG_CONFIG_HOME
    FILE="-my 'env'.twf" KEY='-k ../key'
    ALICE='-i ../keys/ssh-ed25519' BOB='-T ../keys/age-x25519.pub'
    commit() { git add -A; git commit -qm change; }
    put() { printf '%s\n' "${@:2}" | twinefish encrypt -q $1 -f --drop-slots -o "./$FILE"; commit; }
    show() { twinefish decrypt -c ${1:-$KEY} -- "$FILE"; }
    mkdir -p clone; cd clone
"#;

const GIT_CONFIG: &str = "[user]\nname = t\nemail = t@example.com\n[init]\ndefaultBranch = main
[merge]\nconflictStyle = diff3\n[core]\nautocrlf = input\n[diff \"twinefish\"]\ncachetextconv = true";

/// A sandbox with a repository in `clone/`, and the test keys in `keys/`.
pub struct Repository(pub Sandbox);

impl Repository {
    pub fn new() -> Option<Self> {
        let sandbox = Sandbox::new();
        let has_git = sandbox.script("git --version").output().unwrap().status.success();
        assert!(has_git || std::env::var_os("CI").is_none(), "CI must install git");
        if !has_git || is_emulated() {
            skip("it needs git, and a program that git can start");
            return None;
        }
        sandbox.write(".gitconfig", GIT_CONFIG);
        let repository = Self(sandbox);
        repository.run(&format!("cp -r {:?} ../keys; git init -q", test_data("keys"))).ok();
        Some(repository)
    }

    /// Set up with `flags`, with the branches `main` and `other`, which part after `base`.
    fn forked(flags: &str, [base, ours, theirs]: [&str; 3]) -> Option<Self> {
        let repository = Self::new()?;
        let script = format!(
            "twinefish git setup {flags}; commit; {base}
            git checkout -qb other; {theirs}; git checkout -q main; {ours}"
        );
        repository.run(&script).ok();
        Some(repository)
    }

    pub fn run(&self, script: &str) -> Assert {
        self.0.shell(&format!("{PRELUDE}\n{script}"))
    }

    /// Checks that the driver refuses like this, and that ours stays byte for byte.
    #[track_caller]
    fn refuses_to_merge(&self, message: &str) {
        let discards = predicates::str::contains("would now discard the other side");
        let remedy = predicates::str::contains("`git checkout --");
        self.run("git merge other").stderr(discards).stderr(remedy).says(1, message);
        self.run(r#"git cat-file blob "main:$FILE" | cmp - "./$FILE"; git merge --abort"#).ok();
    }

    /// Looks through the work tree, `.git`, and all objects unpacked.
    #[track_caller]
    fn holds_no(&self, word: &str) {
        self.run(&format!("grep -r {word} . <(git cat-file --batch-all-objects --batch)")).code(1);
    }
}

#[test]
fn setup_writes_paths_and_no_secret_and_can_be_repeated() {
    let Some(repository) = Repository::new() else { return };
    let setup = "mkdir -p sub; cd sub; export PW=horse
        twinefish git setup -k ../../key --passphrase-env PW -T ../../keys/ssh-rsa.pub";
    repository.run(&format!("printf '*.png binary\\r\\n*.c text' > .gitattributes; {setup}")).ok();
    repository.0.unchanged_by(|| repository.run(setup).ok());
    assert_eq!(
        repository.0.read("clone/.gitattributes"),
        b"*.png binary\r\n*.c text\r\n*.twf diff=twinefish merge=twinefish -text\r\n"
    );
    let driver = repository.run("git config merge.twinefish.driver").text();
    assert!(driver.contains("-env PW --key-file /") && driver.contains("--to-file /"), "{driver}");
    assert!(!driver.contains("/sub/"), "{driver}");
    assert_eq!(repository.run("git config diff.twinefish.cachetextconv").ok(), b"false\n");
    repository.holds_no("-e horse -f ../key");

    let by_default = "TWINEFISH_IDENTITY=../keys/age-pq twinefish git setup -q
        git config --get-all diff.twinefish.textconv";
    let driver = repository.run(by_default).text();
    assert!(driver.lines().count() == 1 && driver.ends_with("keys/age-pq --\n"), "{driver}");
}

#[test]
fn setup_fails_if_git_would_not_use_the_drivers() {
    let Some(repository) = Repository::new() else { return };
    repository.run("twinefish git setup $KEY; mkdir sub new; FILE=sub/a.twf; put \"$KEY\" a").ok();
    for (file, line, message) in [
        (".gitattributes", "* text", "*.twf, whose `text` attribute is set"),
        ("sub/.gitattributes", "a.* text=auto", "sub/a.twf, whose `text`"),
        ("new/.gitattributes", "* merge=union", "new/*.twf, whose `merge`"),
        (".git/info/attributes", "*.twf merge=union", "`merge` attribute is union"),
    ] {
        let setup = "cd sub; twinefish git setup -k ../../key";
        repository.run(&format!("echo '{line}' >> {file}; {setup}")).says(1, message);
        repository
            .run(&format!("head -n 1 .gitattributes > ../line; cat ../line >> {file}; {setup}"))
            .ok();
    }
    repository.run("mkdir vendor; echo '* text=auto' >vendor/.gitattributes").ok();
    repository.run("echo 'a.twf binary' >> .git/info/attributes; twinefish git setup $KEY").ok();
}

#[test]
fn a_verbose_commit_stores_no_plaintext() {
    let Some(repository) = Repository::new() else { return };
    let script = r#"twinefish git setup $KEY; put "$KEY" marlin
        echo swordfish | twinefish $KEY -f -o "./$FILE"
        GIT_EDITOR='sed -i 1itwo' git commit -qva; grep -c '^[-+]twinefish: this' .git/COMMIT_EDITMSG
        GIT_AUTHOR_DATE='@1 +0000' git show | tail -n 2"#;
    assert_eq!(repository.run(script).text(), "2\n-marlin\n+swordfish\n");
    repository.holds_no("-e swordfish -e marlin");
}

#[test]
fn edit_goes_by_the_list_of_setup_and_not_by_a_planted_configuration() {
    let Some(repository) = Repository::new() else { return };
    let edit = |file: &str| {
        repository.run(&format!(
            "cd ..; VISUAL='echo new >' twinefish edit -i keys/ssh-ed25519 clone/{file}"
        ))
    };
    let prepare = r#"list=../$'50% \'t\xff'; cp ../keys/ssh-ed25519.pub "$list"; ln "$list" ../list
        twinefish git setup $ALICE -T "$list"; mkdir sub; echo old | twinefish $ALICE $BOB -o sub/s.twf"#;
    repository.run(prepare).ok();
    edit("sub/s.twf").says(2, "not on the list given to `twinefish git setup`");

    let plant = r#"git init -q --bare planted; cp sub/s.twf planted
        git -C planted config merge.twinefish.driver "x --to $(cat ../keys/age-x25519.pub)""#;
    repository.run(plant).ok();
    edit("planted/s.twf").says(2, "can also be opened by age1nfl2");

    let sign = "--sign keys/ssh-rsa --signer keys/ssh-rsa.pub";
    repository.run("echo old | twinefish $ALICE $BOB --sign ../keys/ssh-rsa -o signed.twf").ok();
    edit(&format!("signed.twf {sign}")).says(2, "not on the list");
    repository.run("cp ../list ../whole; echo '<<<<<<< HEAD' >> ../list").ok();
    edit(&format!("signed.twf {sign}")).says(2, "cannot read the recipients list");

    repository.run("cat ../whole ../keys/age-x25519.pub > ../list").ok();
    edit("sub/s.twf").success();
    // The list counts also where the user's own slot has no note.
    repository.run("echo old | twinefish $KEY -T ../keys/age-x25519.pub -o by-key.twf").ok();
    repository.run("VISUAL='echo new >' twinefish edit $KEY by-key.twf").success();
    assert_eq!(repository.run("twinefish -d -c -i ../keys/age-x25519 sub/s.twf").ok(), b"new\n");
}

#[test]
fn merge_bases_that_cannot_be_merged_give_a_conflict_and_never_a_wrong_text() {
    let long_markers = "echo '* conflict-marker-size=12' > .git/info/attributes";
    for (leaver, markers, text) in [
        ("$BOB", ":", "a b c\n"),
        ("$KEY", ":", "ours A b c a b C theirs\n"),
        ("$KEY", long_markers, "ours A b c a b C theirs\n"),
    ] {
        let steps =
            ["a b c", "A b c", "a b C"].map(|text| format!(r#"put "$ALICE {leaver}" {text}"#));
        let steps = steps.each_ref().map(|step| &**step);
        let Some(repository) = Repository::forked("$ALICE $KEY", steps) else { return };
        // Each side merges the other and takes its own change back. The leaver then leaves both.
        let cross = r#"git merge -q --no-edit other > ../log; put "$ALICE" a b C
            git checkout -q other; git merge -q --no-edit main~2 > ../log; put "$ALICE" A b c
            twinefish git setup -q $ALICE -T ../keys/ssh-ed25519.pub"#;
        repository.run(&format!("{markers}; {cross}")).ok();
        let merge = repository.run("git merge --no-edit main");
        if leaver == "$BOB" {
            merge.ok()
        } else {
            merge.says(1, "no usable merge base")
        };
        assert_eq!(repository.run(r#"show "$ALICE" | tr -d '<=>' | xargs"#).text(), text);
    }
}

#[test]
fn setup_refuses_what_the_drivers_could_not_use() {
    let Some(repository) = Repository::new() else { return };
    let refuses = |script: &str, status, message| {
        repository.0.refuses(&format!("{PRELUDE}\n{script}"), status, message);
    };
    refuses("cd ..; twinefish git setup -k key", 1, "not a git repository");
    refuses("cd .git; twinefish git setup -k ../../key", 1, "not in a git work tree");
    refuses("twinefish git setup -k missing", 1, "No such file");
    refuses("twinefish git setup --key-env $(cat ../key)", 1, "not shown");
    refuses("twinefish git setup $KEY -t $(grep AGE- ../keys/age-x25519)", 1, "private");
    refuses("twinefish git setup -k <(cat ../key)", 2, "must name a regular file");
    refuses("twinefish git setup -k - < ../key", 2, "must name a regular file");
    refuses("twinefish git setup --passphrase-fd 3 3< ../pw", 2, "--passphrase-fd");
    refuses("twinefish git setup $KEY --drop-slots", 2, "--drop-slots");
    repository.0.write("clone/.gitattributes", crate::support::utf16("* text", u16::to_le_bytes));
    refuses("twinefish git setup $KEY", 1, "UTF-16");
    repository.run("ln -sf ../pw .gitattributes").ok();
    refuses("twinefish git setup $KEY", 1, "regular file");
}

#[test]
fn the_drivers_take_every_flag_that_any_release_of_setup_has_written() {
    let Some(repository) = Repository::new() else { return };
    let script = r#"export PW=horse K=$(cat ../key) I=$(cat ../keys/age-pq); own=../keys/ssh-ed25519
        for side in base ours theirs; do echo a | twinefish $KEY --sign $own > $side; done
        reading="--key-file ../key --key-env K --identity $own --identity-env I --signer $own.pub
            --no-kdf-limit --threads 1 --kernel portable"
        for passphrase in --passphrase '--passphrase-file ../pw' '--passphrase-env PW'; do
            twinefish git diff-driver $passphrase $reading -- ours | tail -n 1
        done
        for signing in "--sign $own" --drop-signature; do
            twinefish git merge-driver $reading --to "$(cat $own.pub)" --to-file $own.pub $signing \
                --hide-recipients --marker-size 7 -- base ours theirs name
        done"#;
    assert_eq!(repository.run(script).text(), "a\na\na\n");
    for flag in
        ["--sign x", "--hide-recipients", "--drop-signature", "-t x", "-T x", "--drop-slots"]
    {
        repository.run(&format!("twinefish git diff-driver {flag} ours")).says(2, "unexpected");
    }
}

#[test]
fn any_path_stays_text() {
    let Some(repository) = Repository::new() else { return };
    let script = r#"
        odd=../$'a b\'c"d$(touch hit)`touch hit`;%A%%\\ #\n\xff\xc3\xa9!*'
        mkdir "$odd"; cp ../key "$odd"; program=$(readlink -f "$(command -v twinefish)")
        ln "$program" "$odd" 2> ../log || cp "$program" "$odd"
        "$odd/twinefish" git setup -k "$odd/key"
        FILE='$(touch hit) %A"'\''.twf'
        put "$KEY" a b c; git checkout -qb other; put "$KEY" a b C
        git checkout -q main; put "$KEY" A b c; git merge -q --no-edit other > ../log
        git diff main^ | tail -n 2; show; find .. -name hit"#;
    assert_eq!(repository.run(script).text(), "-c\n+C\nA\nb\nC\n");
}

#[test]
fn diff_and_log_show_access_and_plaintext() {
    let Some(repository) = Repository::new() else { return };
    let history = r#"twinefish git setup $ALICE; put "$ALICE" user=root word=swordfish
        put "$ALICE $BOB --sign ../keys/ssh-rsa" user=root word=swordfish
        VISUAL='sed -i s/swordfish/marlin/' \
            twinefish edit $ALICE --sign ../keys/ssh-rsa -- "$FILE" 2> ../log"#;
    repository.run(history).ok();
    let diff = repository.run("git diff").text();
    assert!(diff.ends_with("\n \n user=root\n-word=swordfish\n+word=marlin\n"), "{diff}");
    let log = repository.run("git log -p").text();
    for line in ["\n+access: age1nfl2", "\n+signer: SHA256:", " ed25519-test\n+\n+user=root\n"] {
        assert!(log.contains(line), "{log}");
    }
    repository.holds_no("-e swordfish -e marlin");
}

#[test]
fn a_version_that_does_not_open_is_one_line_and_git_goes_on() {
    let Some(repository) = Repository::new() else { return };
    let history = r#"twinefish git setup $KEY; twinefish keygen -o ../old
        put '-k ../old' first; put '-k ../old' second; : > "./$FILE"; commit
        seq 30000 | twinefish $KEY | head -c -1 > "./$FILE"; commit
        printf 'a\0b' | twinefish $KEY > "./$FILE"; commit; put "$KEY" last
        git log -p --reverse --format= -- "$FILE" | grep '^+[^+]'"#;
    let added = repository.run(history).text();
    let expected =
        ["wrong key", "wrong key", "empty", "does not open", "access", "binary plaintext", "last"];
    assert_eq!(added.lines().count(), expected.len(), "{added}");
    assert!(added.lines().zip(expected).all(|(line, part)| line.contains(part)), "{added}");
    assert!(repository.run("rm ../key; git log -p").text().contains("No such file"));
}

#[test]
fn changes_to_different_lines_merge_for_every_kind_of_secret() {
    let passphrase = format!("--passphrase-file ../pw {CHEAP}");
    for (own, all, other) in [
        ("$KEY", "$KEY --cipher twine --mode cbc -a", "$KEY"),
        ("--passphrase-file ../pw", &passphrase, "--passphrase-file ../pw"),
        ("$ALICE", "$ALICE $BOB", "-i ../keys/age-x25519"),
        ("$ALICE", "$ALICE --hide-recipients", "$ALICE"),
    ] {
        let versions = ["a swordfish c", "A swordfish c", "a swordfish C"];
        let steps = versions.map(|lines| format!(r#"put "{all}" {lines}"#));
        let Some(repository) = Repository::forked(own, steps.each_ref().map(|step| &**step)) else {
            return;
        };
        let inspect = || repository.run(r#"twinefish inspect -- "$FILE""#).text();
        let before = inspect();
        repository.run("git merge --no-edit other").ok();
        assert_eq!(repository.run(&format!(r#"show "{other}""#)).ok(), b"A\nswordfish\nC\n");
        assert_eq!(inspect(), before);
        assert_eq!(repository.run("git status --porcelain").ok(), b"");
        repository.holds_no("swordfish");
    }
}

#[test]
fn a_conflict_is_marked_inside_without_the_base_and_edit_resolves_it() {
    let steps = [r#"put "$KEY" pike"#, r#"put "$KEY" marlin"#, r#"put "$KEY" swordfish"#];
    let Some(repository) = Repository::forked("$KEY", steps) else { return };
    repository.run("git merge other").says(1, "-my 'env'.twf: merge conflicts are marked");
    let marked = "<<<<<<< ours\nmarlin\n=======\nswordfish\n>>>>>>> theirs\n";
    assert_eq!(repository.run("show").text(), marked);
    repository.holds_no("-e swordfish -e marlin");
    let resolve = r#"VISUAL="sed -i '/^[<=>]/d'" twinefish edit $KEY -- "$FILE"; commit; show"#;
    assert_eq!(repository.run(resolve).says(0, ""), b"marlin\nswordfish\n");
}

#[test]
fn both_sides_can_add_the_file() {
    let markers = "echo '* conflict-marker-size=3' > .git/info/attributes";
    let steps = [markers, r#"put "$KEY" same a"#, r#"put "$KEY" same b"#];
    let Some(repository) = Repository::forked("$KEY", steps) else { return };
    repository.run("git merge other").says(1, "conflicts are marked");
    assert_eq!(repository.run("show").text(), "same\n<<< ours\na\n===\nb\n>>> theirs\n");
}

#[test]
fn a_merge_is_for_those_on_both_sides_and_on_the_allowed_list() {
    let (both, listed) = ("$ALICE $BOB", "$ALICE -T ../keys/ssh-ed25519.pub");
    for (setup, ours, theirs, keeps_bob) in [
        ("$ALICE", "$ALICE", both, false),
        ("$ALICE", both, "$ALICE", false),
        (listed, both, both, false),
        ("$ALICE", both, "$BOB $ALICE", true),
    ] {
        let (ours, theirs) = (format!(r#"put "{ours}" A b c"#), format!(r#"put "{theirs}" a b C"#));
        let steps = [r#"put "$ALICE" a b c"#, &ours, &theirs];
        let Some(repository) = Repository::forked(setup, steps) else { return };
        let said = repository.run("git merge --no-edit other 2>&1").text();
        let names_bob =
            said.contains("cannot be opened by age1nfl2") && said.contains("sync` adds those");
        assert_eq!(names_bob, !keeps_bob, "{said}");
        assert_eq!(repository.run(r#"show "$ALICE""#).ok(), b"A\nb\nC\n");
        repository.run("show '-i ../keys/age-x25519'").code(if keeps_bob { 0 } else { 3 });
    }
}

#[test]
fn a_merge_refuses_to_leave_out_the_user_or_someone_unknown() {
    for (setup, ours, theirs, message) in [
        ("$BOB", "$ALICE $BOB", "$ALICE $BOB", "you could not open the merged file"),
        ("", "$ALICE $KEY", "$ALICE $KEY", "ours: none of the given secrets opens slot 1 (a key)"),
        ("", "$ALICE", "$ALICE $BOB --hide-recipients", "(a hidden recipient)"),
        ("", "$ALICE", "$BOB", "theirs: wrong key"),
    ] {
        let (ours, theirs) = (format!(r#"put "{ours}" A b c"#), format!(r#"put "{theirs}" a b C"#));
        let steps = [r#"put "$ALICE" a b c"#, &ours, &theirs];
        let Some(repository) = Repository::forked(&format!("$ALICE {setup}"), steps) else {
            return;
        };
        repository.refuses_to_merge(message);
    }
}

#[test]
fn the_remedy_of_a_refusal_works_in_a_rebase() {
    let binary = r#"printf 'a\0' | twinefish $ALICE > "./$FILE"; commit"#;
    for (theirs, cure, text) in [
        (r#"put "$ALICE $KEY" a b C"#, "twinefish git setup $ALICE $KEY", "A\nb\nC\n"),
        (binary, ":", "a\0"),
    ] {
        let steps = [r#"put "$ALICE" a b c"#, r#"put "$ALICE" A b c"#, theirs];
        let Some(repository) = Repository::forked("$ALICE", steps) else { return };
        let script = format!(
            r#"git rebase other &> ../said || {cure}; mkdir sub; cd sub
            eval "$(grep -o '`git checkout [^`]*' ../../said | tr -d '`')" 2> ../../log; cd ..
            git add -A; GIT_EDITOR=: git rebase --continue &> ../log; show "$ALICE""#
        );
        assert_eq!(repository.run(&script).text(), text);
    }
}

#[test]
fn setup_outlives_an_upgrade_that_moves_the_program() {
    for program in ["twinefish", "../bin/twinefish"] {
        let Some(repository) = Repository::new() else { return };
        let script = format!(
            r#"mkdir ../bin ../1.0; real=$(readlink -f "$(command -v twinefish)")
            ln "$real" ../1.0 2> ../log || cp "$real" ../1.0
            ln -s ../1.0/twinefish ../bin; PATH=$HOME/bin:$PATH
            {program} git setup $KEY; put "$KEY" marlin
            mv ../1.0 ../1.1; ln -sf ../1.1/twinefish ../bin; git show -- "$FILE" | tail -n 1"#
        );
        assert_eq!(repository.run(&script).text(), "+marlin\n");
    }
}

#[test]
fn a_driver_asks_nothing_on_a_terminal_that_a_pager_has() {
    let Some(repository) = Repository::new() else { return };
    let prepare = format!(
        r#"twinefish keygen --protect --passphrase-file ../pw {CHEAP} -o ../locked
        printf '#!/bin/sh\ncat ~/pw' > ../askpass; chmod +x ../askpass; twinefish git setup -k ../locked
        SSH_ASKPASS=../askpass put '-k ../locked' marlin"#
    );
    repository.run(&prepare).ok();
    let start = |script: &str| {
        Session::start(
            repository.0.script(&format!("{PRELUDE}\nexport GIT_PAGER='sed s/^//'\n{script}")),
        )
    };
    for paged in ["git show", "stty -echo; git show | cat; stty echo"] {
        assert!(!start(paged).ends(0, "a pager is using the terminal").contains("Passphrase for"));
    }
    start("SSH_ASKPASS=~/askpass git show").ends(0, "marlin");
    start("git --no-pager show").answer("Passphrase for", PASSPHRASE).ends(0, "marlin");
}

#[test]
fn binary_plaintext_and_a_base_under_an_old_key_leave_ours() {
    let binary = r#"printf 'a\0' | twinefish $KEY > "./$FILE"; commit"#;
    let old = "twinefish keygen -o ../old; put '-k ../old' a";
    for (base, theirs, message) in [
        (r#"put "$KEY" a"#, binary, "theirs: its plaintext is binary"),
        (old, r#"put "$KEY" c"#, "base: wrong key"),
    ] {
        let steps = [base, r#"put "$KEY" b"#, theirs];
        let Some(repository) = Repository::forked("$KEY", steps) else { return };
        repository.refuses_to_merge(message);
    }
}

#[test]
fn a_merge_signs_only_what_was_vouched_for() {
    let Some(repository) = Repository::new() else { return };
    let versions = r#"printf 'a\nb\nc\n' | twinefish $KEY --sign ../keys/ssh-ed25519 > base
        printf 'A\nb\nc\n' | twinefish $KEY --sign ../keys/ssh-ed25519 > ours
        printf 'a\nb\nC\n' | twinefish $KEY --sign ../keys/ssh-rsa > theirs
        printf 'A\nb\nc\n' | twinefish $KEY > unsigned"#;
    repository.run(versions).ok();
    let (merge, sign) = ("twinefish git merge-driver $KEY", "--sign ../keys/ssh-ed25519");
    let own = "--signer ../keys/ssh-ed25519.pub";
    for (args, status, message) in [
        ("base ours theirs".into(), 1, "the file is signed"),
        ("base unsigned theirs".into(), 1, "theirs: the file is signed"),
        (format!("{sign} base ours theirs"), 6, "theirs: refusing to sign"),
        (format!("{sign} unsigned ours base"), 6, "base: refusing to sign"),
        (format!("{sign} {own} base ours theirs"), 6, "theirs: "),
    ] {
        repository.0.refuses(&format!("{PRELUDE}\n{merge} {args}"), status, message);
    }
    let trusting = format!("{merge} {sign} {own} --signer ../keys/ssh-rsa.pub base ours theirs");
    let merged = repository.run(&format!("{trusting}; twinefish decrypt -c $KEY {own} ours"));
    assert_eq!(merged.ok(), b"A\nb\nC\n");
}
