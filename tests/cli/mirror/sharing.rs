//! `decrypt --update`, and a mirror that several people write.

use super::update::{PULL, UPDATE, lose_records, updated_by, with_people};
use super::{MIRROR, with_docs};
use crate::support::{Outcome, Sandbox};

#[test]
fn decrypting_never_replaces_a_file_that_is_as_new_as_its_input() {
    let sandbox = Sandbox::encrypted("-k key");
    for age in ["-r data.twf", "-d tomorrow"] {
        sandbox.shell(&format!("echo edited >data; touch {age} data")).ok();
        sandbox.refuses("twinefish decrypt -k key --update -f data.twf", 1, "data: left as it is");
    }
}

#[test]
fn without_a_record_a_newer_edit_does_not_hide_a_change_in_the_mirror() {
    let sandbox = with_docs();
    let script = format!(
        "twinefish {MIRROR}; twinefish {PULL}; echo theirs >docs/a; twinefish {MIRROR} --update
         echo mine >back/docs/a"
    );
    sandbox.shell(&script).ok();
    lose_records(&sandbox);
    sandbox.run(PULL).says(1, "back/docs/a: left as it is");
    assert_eq!(sandbox.read("back/docs/a"), b"mine\n");
}

#[test]
fn decrypting_makes_a_lost_record_again() {
    let sandbox = with_docs();
    sandbox.shell(&format!("twinefish {MIRROR}; twinefish {PULL}")).ok();
    lose_records(&sandbox);
    let script = format!(
        "twinefish {PULL}; echo theirs >docs/a; touch -d tomorrow docs/a
         twinefish {MIRROR} --update; twinefish {PULL}"
    );
    sandbox.shell(&script).ok();
    assert_eq!(sandbox.read("back/docs/a"), b"theirs\n");
}

#[test]
fn decrypting_does_not_take_damage_for_an_edit() {
    let sandbox = Sandbox::encrypted("-k key");
    sandbox.shell("truncate -s -1 data.twf").ok();
    sandbox.refuses("twinefish decrypt -k key --update data.twf", 4, "data.twf: ");
}

#[test]
fn decrypting_takes_a_newer_version_unless_the_plaintext_was_edited() {
    for has_record in [true, false] {
        let sandbox = with_docs();
        let script = format!(
            "touch -d yesterday docs/a docs/sub/b; twinefish {MIRROR}; twinefish {PULL}
             echo mine >back/docs/a; echo theirs | tee docs/a >docs/sub/b
             touch -d tomorrow docs/a docs/sub/b; twinefish {MIRROR} --update"
        );
        sandbox.shell(&script).ok();
        if !has_record {
            lose_records(&sandbox);
        }
        sandbox.run(&format!("{PULL} --force")).says(1, "back/docs/a: left as it is");
        assert_eq!(sandbox.read("back/docs/a"), b"mine\n");
        assert_eq!(sandbox.read("back/docs/sub/b") == b"theirs\n", has_record);
    }
}

#[test]
fn without_a_record_decrypting_keeps_an_edit_that_was_copied_in_with_its_time() {
    let sandbox = Sandbox::encrypted("-k key");
    sandbox.shell("echo mine >elsewhere; touch -d yesterday elsewhere; cp -p elsewhere data").ok();
    sandbox.refuses("twinefish decrypt -k key --update data.twf", 1, "data: left as it is");
}

#[test]
fn decrypting_says_when_its_input_has_gone_back_in_time() {
    let sandbox = with_docs();
    let script = format!(
        "twinefish {MIRROR}; twinefish {PULL}; echo old >docs/a; touch -d 2001-01-01 docs/a; twinefish {MIRROR} --update"
    );
    sandbox.shell(&script).ok();
    sandbox.refuses(&format!("twinefish {PULL}"), 1, "is not newer than the decrypted one");
}

#[test]
fn two_people_share_a_mirror_and_neither_sends_back_what_they_took() {
    let sandbox = with_docs();
    let push = |who: &str| {
        updated_by(&sandbox, &format!("encrypt -k key -r {who}/. --output-dir cloud --update"))
    };
    let pull = |who: &str| {
        updated_by(&sandbox, &format!("decrypt -k key -r cloud/. --output-dir {who} --update"))
    };
    assert_eq!([push("docs"), pull("docs")], ["docs/./a docs/./sub/b docs/./sub/c.tmp", ""]);
    assert_eq!([pull("b").is_empty(), push("b").is_empty()], [false, true]);
    sandbox.write("b/a", "from b");
    assert_eq!([push("b"), pull("docs"), push("docs")], ["b/./a", "cloud/./a.twf", ""]);
    assert_eq!(sandbox.read("docs/a"), b"from b");
}

#[test]
fn decrypting_does_not_hide_a_change_behind_the_times() {
    for (change, message) in [
        ("echo theirs >docs/a; push; echo mine >back/docs/a", "both may have been changed"),
        (
            "echo theirs >docs/a; touch -r back/docs/a docs/a; push",
            "is not newer than the decrypted one",
        ),
    ] {
        let sandbox = with_docs();
        let push = format!("push() {{ twinefish {UPDATE} -k key; }}");
        sandbox.shell(&format!("{push}; push; twinefish {PULL}; {change}")).ok();
        sandbox.refuses(&format!("twinefish {PULL}"), 1, message);
    }
}

#[test]
fn decrypting_sees_that_a_change_of_access_has_changed_no_content() {
    let sandbox = with_people();
    let script = format!(
        "twinefish {MIRROR}; twinefish {PULL}; twinefish grant -k key --new-key-file key2 -r cloud
         twinefish {PULL}; twinefish {UPDATE} -k key -k key2"
    );
    sandbox.shell(&script).ok();
    sandbox.unchanged_by(|| sandbox.run(PULL).ok());
}

#[test]
fn overlapping_turns_at_a_shared_mirror_lose_no_edit() {
    let helpers = "
        pull() { twinefish decrypt -k key -r cloud/docs --output-dir $1 --update; }
        push() { twinefish encrypt -k key -r $1/docs --output-dir cloud --update ${2:-}; }";
    // A file that both change, one that both make, and one that only the first changes.
    for (name, second) in
        [("a", "echo bob >back/docs/a"), ("n", "echo bob >back/docs/n"), ("a", ":")]
    {
        let sandbox = with_docs();
        let script = format!(
            "{helpers}; push .; pull .; pull back; echo ann >docs/{name}; {second}; push ."
        );
        sandbox.shell(&script).ok();
        sandbox.shell(&format!("{helpers}; push back")).says(1, "someone else may have changed it");
        assert_eq!(sandbox.decrypted(&format!("cloud/docs/{name}.twf")), b"ann\n");

        sandbox.shell(&format!("{helpers}; push back --force")).code(0);
        let ours = sandbox.read(format!("back/docs/{name}"));
        assert_eq!(sandbox.decrypted(&format!("cloud/docs/{name}.twf")), ours);
    }
}

#[test]
fn a_conflict_is_settled_by_moving_the_file_away_and_copying_it_back() {
    let sandbox = with_docs();
    let script = format!(
        "twinefish {MIRROR}; twinefish {PULL}; echo ann >docs/a; twinefish {MIRROR} --update
         echo bob >mine; rm back/docs/a; twinefish {PULL}; cp mine back/docs/a; twinefish {PULL}
         twinefish encrypt -k key -r back/docs --output-dir cloud --update"
    );
    sandbox.shell(&script).ok();
    assert_eq!(sandbox.decrypted("cloud/docs/a.twf"), b"bob\n");
}

#[test]
fn a_copy_of_the_mirror_is_no_change_that_an_edit_conflicts_with() {
    let sandbox = with_docs();
    let script = format!(
        "twinefish {MIRROR}; twinefish {PULL}; echo mine >back/docs/a
         mv cloud was; cp -a was cloud; twinefish {PULL}"
    );
    sandbox.shell(&script).ok();
    assert_eq!(sandbox.read("back/docs/a"), b"mine\n");
}

#[test]
fn the_signer_is_checked_for_files_that_are_up_to_date() {
    for (flags, status) in [("", 6), ("--sign signer", 0)] {
        let sandbox = with_people();
        sandbox.shell(&format!("twinefish {MIRROR} {flags}; twinefish {PULL}")).ok();
        sandbox.run(&format!("{PULL} --signer signer.pub")).code(status);
    }
}

#[test]
fn a_grant_does_not_hide_an_edit_from_someone_who_has_not_seen_it() {
    let sandbox = with_people();
    let script = format!(
        "twinefish {MIRROR}; twinefish {PULL}; echo ann >docs/a; twinefish {MIRROR} --update
         twinefish grant -k key --new-key-file key2 -r cloud"
    );
    sandbox.shell(&script).ok();
    let push = "encrypt -k key -k key2 -r back/docs --output-dir cloud --update";
    sandbox.run(push).says(1, "someone else may have changed it");
    sandbox.shell(&format!("twinefish {PULL}; twinefish {push}")).ok();
    assert_eq!(sandbox.decrypted("cloud/docs/a.twf"), b"ann\n");
}
