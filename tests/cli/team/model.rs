//! Seeded histories under real git, beside a twin repository that holds the plaintext.

use std::collections::BTreeSet;

use super::{PEOPLE, Team};
use crate::support::{Dice, Outcome};

const SEEDS: u64 = 4;
const STEPS: usize = 24;
const BRANCHES: [&str; 3] = ["main", "one", "two"];

/// Each step runs in the clone, where the file is `s/a.twf`, and in the twin, where it is `s/a`.
/// Lines that change lie far apart, so that any algorithm for diffs gives the same merge.
const STEP: &str = r##"
    export GIT_EDITOR=: GIT_AUTHOR_DATE="@$((10 ** 9 + N)) +0000"
    export GIT_COMMITTER_DATE=$GIT_AUTHOR_DATE
    both() { "$@"; cd ../twin; "$@"; cd ../clone; }
    is_twin() { [[ $PWD == */twin ]]; }
    save() { is_twin || twinefish sync --yes; git add -A; git commit -q --allow-empty -m $N; }
    change() { if is_twin; then sed -i "$1" s/a; else VISUAL="sed -i '$1'" twinefish edit s/a.twf; fi; }
    start() {
        list s alice
        for name in bob carol mallory; do seq -f "# $name %g" 5; echo "# $name"; done >> s/$LIST
        seq -f 'line%g=0' 24 > s/a; is_twin || twinefish encrypt --remove s/a
        save; join_or_leave bob; join_or_leave mallory; git branch one; git branch two
    }
    edit() { change "s/^line$1=.*/line$1=$N/"; save; }
    join_or_leave() { sed -i "s/^# $1$/$(cat ~/$1.pub)/; t; s/^age.* $1$/# $1/" s/$LIST; save; }
    merge() { settle git merge --no-ff -m "merge $N" $1; }
    rebase() { settle git rebase --reapply-cherry-picks --empty=keep $1; }
    pick() {
        picked=$(git rev-list --first-parent --min-parents=1 --max-parents=1 -n 2 $1 | tail -n 1)
        [[ -z $picked ]] || settle git cherry-pick --keep-redundant-commits $picked
    }
    # Follows the remedy of each refusal, and resolves each conflict for their side.
    settle() {
        "$@" &> ~/said && { is_twin || cat ~/said; return; }
        is_twin || cat ~/said
        grep -q CONFLICT ~/said
        if remedy=$(grep -o '`git checkout [^`]*' ~/said); then
            twinefish git setup; eval "${remedy#?}"
        fi
        theirs='/^<<<<<<< /,/^=======/d; /^>>>>>>> /d'
        sed -i "$theirs" s/$LIST; change "$theirs"
        git add -A; git commit -q --allow-empty --no-edit
        [[ $2 != rebase ]] || settle git rebase --continue
    }
"##;

/// Returns all that git and the drivers said.
fn play(team: &Team, seed: u64) -> String {
    let (mut dice, mut history, mut said) = (Dice::new(seed), Vec::new(), String::new());
    let mut run = |script: String| {
        history.push(script.clone());
        let result = team.run(&format!("N={}\n{STEP}\n{script}", history.len()));
        let (output, context) = (result.get_output(), format!("seed {seed}: {history:#?}"));
        assert!(output.status.success(), "{context}\n{output:?}");
        (String::from_utf8_lossy(&output.stdout).into_owned(), context)
    };
    run("twinefish git setup; git init -q ../twin; git config --global merge.conflictStyle merge
        both start"
        .into());
    for _ in 0..STEPS {
        let own = dice.below(3);
        let other = BRANCHES[(own + 1 + dice.below(2)) % 3];
        let on = format!("both git checkout -q {}", BRANCHES[own]);
        let combine = match dice.below(10) {
            0..3 => {
                run(format!("{on}; both edit {}", 6 * (1 + dice.below(4))));
                continue;
            }
            3..5 => {
                run(format!("{on}; both join_or_leave {}", PEOPLE[1 + dice.below(3)]));
                continue;
            }
            5..8 => "merge",
            8 => "rebase",
            _ => "pick",
        };
        // Drivers with the wrong key refuse. Among several bases that also ends the twin's likeness.
        let wrong_key = match dice.below(3) {
            0 => format!(
                "(($(git merge-base -a HEAD {other} | wc -l) > 1)) || twinefish git setup $KEY"
            ),
            _ => ":".into(),
        };
        said += &run(format!("{on}; {wrong_key}; both {combine} {other}; twinefish git setup")).0;

        let names = |text: String| BTreeSet::from_iter(text.split_whitespace().map(String::from));
        let listed = names(team.run("grep ^age s/$LIST | cut -d ' ' -f 2").text());
        let readers = names(team.readers("s/a.twf"));
        team.run("twinefish sync --check").code(i32::from(readers != listed));
        let (_, context) =
            run("twinefish -d -c s/a.twf | cmp - ../twin/s/a; cmp {.,../twin}/s/$LIST; both save"
                .into());
        assert!(readers.is_subset(&listed), "{readers:?} can open it; {context}");
        assert_eq!(names(team.readers("s/a.twf")), listed, "{context}");
    }
    said
}

#[test]
fn a_merge_gives_the_twins_text_and_opens_the_file_to_nobody_whom_the_list_omits() {
    let mut said = String::new();
    for seed in 0..SEEDS {
        let Some(team) = Team::cloned() else { return };
        said += &play(&team, seed);
    }
    for event in
        ["cannot be opened by", "conflicts are marked", "would now discard", "Successfully rebased"]
    {
        assert!(said.contains(event), "no history has {event:?}");
    }
}

#[test]
fn a_leaver_stays_out_after_a_cherry_picked_join() {
    let Some(team) = Team::cloned() else { return };
    // Carol joins on both branches and leaves on one, so their base has never heard of her.
    let history = "twinefish git setup; start; join_or_leave carol
        git checkout -q one; N=2; edit 6; settle git cherry-pick main; save; readers s/a.twf | grep carol
        git checkout -q main; join_or_leave carol; git checkout -q one; merge main";
    team.run(&format!("N=1\n{STEP}\n{history}")).success();
    assert_eq!(team.readers("s/a.twf"), "alice bob mallory");
    assert!(team.run("twinefish -d -c s/a.twf").text().contains("line6=2\n"));
}
