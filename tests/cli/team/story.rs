//! Runs the commands of `docs/git.md`, so that they cannot go stale.

use assert_cmd::assert::Assert;

use crate::git::Repository;
use crate::support::Outcome;

const PAGE: &str = include_str!("../../../docs/git.md");

fn section(heading: &str) -> &str {
    PAGE.split("\n## ").find(|section| section.starts_with(heading)).unwrap()
}

fn blocks<const N: usize>(heading: &str) -> [&str; N] {
    let blocks = section(heading).split("```sh\n").skip(1);
    Vec::from_iter(blocks.map(|block| block.split("```").next().unwrap())).try_into().unwrap()
}

/// Each person has a home with a key, and a clone of one repository.
struct Story(Repository);

impl Story {
    /// After Alice's first commit.
    fn begun() -> Option<Self> {
        let story = Self(Repository::new()?);
        let people = "git commit -q --allow-empty -m start; cd ..; git clone -q --bare clone origin
            for name in alice bob ci; do
                mkdir -p $name/.ssh; cp .gitconfig $name; git clone -q origin $name/shop
            done
            for name in alice bob; do ssh-keygen -q -N '' -t ed25519 -C $name -f $name/.ssh/id_ed25519; done
            cp bob/.ssh/id_ed25519.pub alice/bob.pub";
        story.0.run(people).ok();
        story.by("alice", blocks::<1>("Alice starts")[0]).success();
        Some(story)
    }

    fn by(&self, name: &str, script: &str) -> Assert {
        self.0.run(&format!(
            "HOME=$HOME/{name}; cd ~/shop; export VISUAL='echo {name}=1 >>'\n{script}"
        ))
    }

    /// As a person at a terminal, who answers yes.
    fn agreed_by(&self, name: &str, script: &str) -> Assert {
        self.by(name, &script.replace("twinefish sync\n", "twinefish sync --yes\n"))
    }
}

#[test]
fn a_team_starts_grows_narrows_checks_and_shrinks() {
    let Some(story) = Story::begun() else { return };
    let read =
        |name, file| story.by(name, &format!("git pull -q; twinefish -d -c secrets/{file}.twf"));
    story
        .by(
            "alice",
            "git switch -qc topic; VISUAL='sed -i 1itopic=1' twinefish edit secrets/.env.twf
        git commit -qam topic; git switch -q main",
        )
        .success();
    read("bob", ".env").code(2);

    let [invite, accept, merge] = blocks("Bob joins");
    story.by("alice", invite).says(2, "needs your confirmation");
    story.agreed_by("alice", &format!("git checkout -q .\n{invite}")).success();
    story.by("bob", accept).success();
    story.agreed_by("alice", merge).says(0, "bob; `twinefish sync` adds those who");
    assert_eq!(read("bob", ".env").text(), "topic=1\nalice=1\nbob=1\n");

    story.by("alice", blocks::<1>("Production")[0]).success();
    read("bob", "prod/.env").code(2);
    story.by("bob", "twinefish sync --check").says(0, "prod/.env.twf: skipped");

    let [prepare, job] = blocks("A check in CI");
    story.agreed_by("alice", prepare).success();
    let job = format!("git pull -q; export CI_IDENTITY=$(cat ../../alice/ci.key)\n{job}");
    story.by("ci", &job).success();

    story.by("alice", blocks::<1>("A hook")[0]).ok();
    story.by("alice", "twinefish -d secrets/.env.twf; commit").says(1, "could be committed");
    story.by("alice", "git rm -qf secrets/.env").ok();

    let [leave] = blocks("Bob leaves");
    story.by("alice", &leave.replace("twinefish sync\n", "")).says(1, "not on the allowed list");
    story.by("alice", "git commit -qam 'No sync'").says(1, "differs from its list");
    story.by("alice", leave).success();
    read("bob", ".env").code(2);
    story.by("ci", &job).success();
}

#[test]
fn git_shows_plaintext_where_the_page_says_and_its_patches_apply() {
    let Some(story) = Story::begun() else { return };
    let change = "VISUAL='echo marlin >>' twinefish edit secrets/.env.twf";
    story
        .by(
            "alice",
            &format!(
                "{change}; commit; git branch offer; {change}; git stash -q; {change}; git add -A"
            ),
        )
        .success();
    let page = section("Where git shows");
    for (command, arguments, shows) in [
        ("git diff", "HEAD", true),
        ("git show", "", true),
        ("git log -p", "", true),
        ("git reflog -p", "", true),
        ("git stash list -p", "", true),
        ("git status -v", "", true),
        ("git commit --dry-run -v", "", true),
        ("git diff --binary", "HEAD", true),
        ("git blame", "secrets/.env.twf", true),
        ("git grep --textconv", "marlin", true),
        ("git cat-file --textconv", "HEAD:secrets/.env.twf", true),
        ("git range-diff", "--creation-factor=999 @~..@ @..stash", true),
        ("git request-pull -p", "@~ . offer", true),
        ("git log -p --format=email", "", true),
        ("git format-patch --range-diff", "@..stash --creation-factor=999 -1 --stdout", true),
        ("git format-patch", "-1 --stdout", false),
        ("git format-patch --textconv", "-1 --stdout", true),
        ("git diff --no-textconv --binary", "HEAD", false),
        ("git add -p", "", false),
        ("git archive", "HEAD", false),
        ("git bundle", "create -q - HEAD", false),
    ] {
        assert!(page.contains(&format!("`{command}`")), "{command}");
        let output =
            story.by("alice", &format!("{command} {arguments}")).success().get_output().clone();
        assert_eq!(String::from_utf8_lossy(&output.stdout).contains("marlin"), shows, "{command}");
    }
    let [make, apply] = blocks("Where git shows");
    story
        .by("alice", &format!("{make}\ncp ../*.patch ../../ci; ! grep marlin ../*.patch"))
        .success();
    story
        .by("ci", &format!("git pull -q\n{apply}\ncmp {{.,../../alice/shop}}/secrets/.env.twf"))
        .success();
}
