//! `encrypt --update`, and its record.

use super::{MIRROR, with_docs};
use crate::support::fault::{self, Fault};
use crate::support::{CHEAP, HEADER, Outcome, Sandbox, is_emulated};

const ALL: &str = "docs/a docs/sub/b docs/sub/c.tmp";
pub const UPDATE: &str = "encrypt -r docs --output-dir cloud --update";
pub const PULL: &str = "decrypt -k key -r cloud/docs --output-dir back --update";

/// The inputs that an update works on.
pub fn updated_by(sandbox: &Sandbox, args: &str) -> String {
    let script = format!("twinefish {args} -v 2>&1 | sed -n 's/ -> .*//p' | sort | xargs");
    sandbox.shell(&script).text().trim().into()
}

/// With the identities `ann`, `bob` and `cat`, and their public keys in `ann.pub` and so on.
pub fn with_people() -> Sandbox {
    let sandbox = with_docs();
    let script = "twinefish keygen -o key2; ssh-keygen -q -t ed25519 -N '' -f signer
        for who in ann bob cat; do
            twinefish keygen --pair=x25519 -o $who; twinefish keygen --public $who >$who.pub
        done";
    sandbox.shell(script).ok();
    sandbox
}

pub fn lose_records(sandbox: &Sandbox) {
    sandbox.shell("rm -r $XDG_CACHE_HOME/twinefish").ok();
}

#[test]
fn it_takes_what_changed_even_if_its_time_was_put_back() {
    let (sandbox, args) = (with_docs(), &format!("{UPDATE} -k key"));
    assert_eq!(updated_by(&sandbox, args), ALL);
    assert_eq!(sandbox.unchanged_by(|| updated_by(&sandbox, args)), "");
    sandbox
        .shell(
            "cp -p docs/a was; printf docs/A >docs/a; touch -r was docs/a; rm cloud/docs/sub/b.twf",
        )
        .ok();
    assert_eq!(updated_by(&sandbox, args), "docs/a docs/sub/b");
    assert_eq!(sandbox.decrypted("cloud/docs/a.twf"), b"docs/A");
}

#[test]
fn other_secrets_or_settings_write_everything_again_and_only_once() {
    let sandbox = with_people();
    sandbox.write("pw2", "another passphrase");
    for flags in [
        "-k key",
        "-k key2",
        "-k key2 -k key",
        "-k key --cipher twine",
        "-k key --cipher twine --mode cbc",
        "-k key --armor",
        "-k key --sign signer",
        "-k key -T ann.pub",
        "-k key -T bob.pub",
        "-k key -T bob.pub --hide-recipients",
        "-k key2 -T bob.pub --hide-recipients",
        "-T ann.pub",
        "-i bob",
        &format!("--passphrase-file pw {CHEAP}"),
        &format!("--passphrase-file pw2 {CHEAP}"),
        "--passphrase-file pw2 --kdf-memory 64K --kdf-passes 1",
    ] {
        assert_eq!(updated_by(&sandbox, &format!("{UPDATE} {flags}")), ALL, "{flags}");
        assert_eq!(updated_by(&sandbox, &format!("{UPDATE} {flags}")), "", "{flags}");
    }
}

#[test]
fn outputs_that_keep_their_time_under_other_secrets_are_pointed_out() {
    let sandbox = with_people();
    sandbox.shell(&format!("cp data docs; twinefish {UPDATE} -k key")).ok();
    // The one that is too long to be written does not count.
    let limited = format!("ulimit -f 100; twinefish {UPDATE} -k key2");
    sandbox.shell(&limited).says(1, "3 files were encrypted again");
    sandbox.run(&format!("{UPDATE} -k key2")).says(0, "1 file was encrypted again");
}

#[test]
fn a_change_of_access_in_the_mirror_stays_until_the_flags_agree_or_it_is_forced() {
    for (flags, change, agreeing) in [
        ("-k key", "grant -k key --new-key-file key2", "-k key -k key2"),
        ("-k key -k key2", "revoke -k key --old-key-file key2", "-k key"),
        ("-k key", "rekey -k key --new-key-file key2", "-k key2"),
        (
            "-k key -T ann.pub",
            "rekey -k key --new-key-file key --new-to-file bob.pub",
            "-k key -T bob.pub",
        ),
        ("-T ann.pub", "grant -i ann --new-to-file bob.pub", "-T ann.pub -T bob.pub"),
        ("-T ann.pub", "rekey -i ann --new-to-file cat.pub", "-T cat.pub"),
    ] {
        for remedy in [agreeing, &format!("{flags} --force")] {
            let sandbox = with_people();
            sandbox.run(&format!("{UPDATE} {flags}")).ok();
            sandbox.run(&format!("{change} -r cloud")).success();
            sandbox.write("docs/a", "newer");
            sandbox.refuses(
                &format!("twinefish {UPDATE} {flags}"),
                1,
                "may have been changed on purpose",
            );
            assert_eq!(updated_by(&sandbox, &format!("{UPDATE} {remedy}")), ALL, "{change}");
            assert_eq!(updated_by(&sandbox, &format!("{UPDATE} {remedy}")), "", "{change}");
        }
    }
}

#[test]
fn a_grant_that_came_with_a_restore_is_not_undone_either() {
    let sandbox = with_people();
    sandbox.shell(&format!("twinefish {MIRROR}; twinefish grant -k key --new-key-file key2 -r cloud; twinefish {PULL}")).ok();
    let push = "twinefish encrypt -k key -r back/docs --output-dir cloud --update";
    sandbox.refuses(push, 1, "may have been changed on purpose");
}

#[test]
fn losing_the_record_costs_encrypting_only_time() {
    let sandbox = with_people();
    let after_loss = |flags: &str| {
        lose_records(&sandbox);
        updated_by(&sandbox, &format!("{UPDATE} {flags}"))
    };
    sandbox.run(MIRROR).ok();
    assert_eq!(after_loss("-k key"), "");
    sandbox.shell("cp -p docs/a was; printf docs/A >docs/a; touch -r was docs/a").ok();
    assert_eq!(after_loss("-k key"), "docs/a");
    assert_eq!(after_loss("-T ann.pub"), ALL);
    assert_eq!(after_loss("-T bob.pub"), ALL);
    sandbox.run("grant -i bob --new-to-file ann.pub -r cloud").ok();
    lose_records(&sandbox);
    sandbox.refuses(
        &format!("twinefish {UPDATE} -T bob.pub"),
        1,
        "may have been changed on purpose",
    );
}

#[test]
fn a_damaged_record_is_begun_again_and_a_huge_one_is_refused_under_a_cap_on_memory() {
    let (sandbox, record) = (with_people(), "$XDG_CACHE_HOME/twinefish/mirrors/*");
    let args = &format!("{UPDATE} -T ann.pub");
    // qemu's own memory would count, and it hangs when that runs out.
    let cap = if is_emulated() { ":" } else { "ulimit -v 300000" };
    sandbox.run(args).ok();
    for damage in ["truncate -s -1", "truncate -s 0", "shred -x", "truncate -s 100M"] {
        sandbox.shell(&format!("{damage} {record}; {cap}; twinefish -q {args} -j 1")).ok();
        assert_eq!(updated_by(&sandbox, args), "", "{damage}");
    }
    let script = format!("truncate -s 1T {record}; {cap}; twinefish {args}");
    sandbox.refuses(&script, 1, "the mirror's record is longer than 1 GiB");
}

#[test]
fn a_record_is_private_holds_no_name_and_does_not_grow_for_ever() {
    let sandbox = with_docs();
    let script = format!(
        "for i in {{1..20}}; do echo $i >docs/a; twinefish {UPDATE} -k key; done
         cd $XDG_CACHE_HOME/twinefish/mirrors; ! grep -e docs -e tmp *; stat -c %a *; find -size +1 -type f"
    );
    assert_eq!(sandbox.shell(&script).text(), "600\n");
}

#[test]
fn a_record_that_cannot_be_saved_is_no_failure() {
    let sandbox = with_docs();
    let script = format!("XDG_CACHE_HOME=$PWD/data twinefish {UPDATE} -k key");
    sandbox.shell(&script).says(0, "the record of this run cannot be saved");
    assert_eq!(sandbox.decrypted("cloud/docs/a.twf"), b"docs/a");
}

#[test]
fn a_file_system_that_takes_no_times_takes_the_files() {
    if fault::available() {
        let sandbox = with_docs();
        let output = sandbox
            .faulty(&[Fault::FailWith(&[libc::SYS_utimensat], libc::EIO)], MIRROR)
            .output()
            .unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr).matches("hint").count(), 1);
        assert_cmd::assert::Assert::new(output).says(1, "not all have their times");
        assert_eq!(sandbox.decrypted("cloud/docs/sub/b.twf"), b"docs/sub/b");
    }
}

#[test]
fn a_restore_over_the_source_does_not_hide_that_one_recipient_has_taken_anothers_place() {
    for (flags, loses_records) in [("-i ann -T bob.pub", true), ("-T ann.pub -T bob.pub", false)] {
        let sandbox = with_people();
        let script = format!(
            "twinefish {UPDATE} {flags}
             twinefish rekey -i ann --new-to-file ann.pub --new-to-file cat.pub -r cloud
             twinefish decrypt -i ann -r cloud/docs --output-dir . --update"
        );
        sandbox.shell(&script).ok();
        if loses_records {
            lose_records(&sandbox);
        }
        sandbox.refuses(
            &format!("twinefish {UPDATE} {flags}"),
            1,
            "may have been changed on purpose",
        );
    }
}

#[test]
fn two_disks_take_turns_at_one_path() {
    let push = format!("twinefish {UPDATE} -T ann.pub");
    let script = format!(
        "{push}; mv cloud one; {push}; mv cloud two; mv one cloud; echo new >docs/a; {push}
         twinefish decrypt -i ann -c cloud/docs/a.twf"
    );
    let printed = with_people().shell(&script).success().get_output().stdout.clone();
    assert_eq!(printed, b"new\n");
}

#[test]
fn an_output_with_no_input_is_named_while_earlier_secrets_open_it() {
    for (change, flags) in [("rm docs/a", ""), ("true", "--exclude a --delete")] {
        let sandbox = with_people();
        sandbox
            .shell(&format!("twinefish {MIRROR}; {change}; twinefish {UPDATE} -k key {flags}"))
            .ok();
        let rotate = || sandbox.run(&format!("{UPDATE} -q -k key2 {flags}"));
        for _ in 0..2 {
            rotate().says(
                1,
                "cloud/docs/a.twf: still encrypted with the secrets or settings of an earlier run",
            );
        }
        sandbox.run("rekey -k key --new-key-file key2 cloud/docs/a.twf").ok();
        rotate().ok();
    }
}

#[test]
fn an_output_with_no_input_is_found_in_a_subfolder_too() {
    let sandbox = with_people();
    sandbox.shell(&format!("twinefish {MIRROR}; rm docs/sub/b")).ok();
    let message = "cloud/docs/sub/b.twf: still encrypted with the secrets";
    sandbox.run(&format!("{UPDATE} -k key2")).says(1, message);
}

#[test]
fn a_damaged_output_is_written_again() {
    for has_record in [true, false] {
        let sandbox = with_docs();
        sandbox.run(MIRROR).ok();
        let output = "cloud/docs/a.twf";
        sandbox.flip(output, sandbox.read(output).len() - 1);
        sandbox.shell(&format!("touch -r docs/a {output}")).ok();
        // Behind a checksum that holds, only the key shows that the header is damaged.
        let mut file = sandbox.read("cloud/docs/sub/b.twf");
        file[HEADER - 9] ^= 1;
        let checksum = blake3::hash(&file[..HEADER - 8]);
        file[HEADER - 8..HEADER].copy_from_slice(&checksum.as_bytes()[..8]);
        sandbox.write("cloud/docs/sub/b.twf", file);
        if !has_record {
            lose_records(&sandbox);
        }
        assert_eq!(updated_by(&sandbox, &format!("{UPDATE} -k key")), "docs/a docs/sub/b");
        sandbox.run("verify -k key -r cloud").ok();
    }
}

#[test]
fn a_mode_that_has_changed_reaches_the_mirror() {
    let sandbox = with_docs();
    sandbox.shell(&format!("twinefish {MIRROR}; chmod 600 docs/a")).ok();
    assert_eq!(updated_by(&sandbox, &format!("{UPDATE} -k key")), "docs/a");
    assert_eq!(sandbox.mode("cloud/docs/a.twf"), 0o600);
}

#[test]
fn without_a_record_recipients_that_can_be_read_cost_no_writing_and_hidden_ones_do() {
    let sandbox = with_people();
    sandbox.run(&format!("{UPDATE} -k key -T ann.pub")).ok();
    for (flags, written) in [("", ""), ("--hide-recipients", ALL)] {
        lose_records(&sandbox);
        assert_eq!(updated_by(&sandbox, &format!("{UPDATE} -k key -T ann.pub {flags}")), written);
    }
}

#[test]
fn one_record_serves_a_whole_mirror_and_is_added_to_until_it_holds_what_is_gone() {
    let sandbox = with_docs();
    (0..10).for_each(|i| sandbox.write(format!("docs/sub/more/{i}"), "text"));
    let record_after = |change: &str| {
        let record = "$XDG_CACHE_HOME/twinefish/mirrors/*";
        let script = format!("{change}; twinefish {UPDATE} -k key --delete; stat -c %s {record}");
        sandbox.shell(&script).text().trim().parse::<usize>().unwrap() / 64
    };
    assert_eq!(record_after(":"), 13);
    assert_eq!(record_after(":"), 13);
    assert_eq!(record_after("echo new >docs/a"), 14);
    assert_eq!(record_after("rm -r docs/sub/more"), 3);
}

#[test]
fn a_restore_over_the_source_does_not_hide_a_grant_on_one_file() {
    let sandbox = with_people();
    let script = format!(
        "twinefish {MIRROR}; twinefish grant -k key --new-key-file key2 cloud/docs/sub/b.twf
         twinefish decrypt -k key -r cloud/docs --output-dir . --update"
    );
    sandbox.shell(&script).ok();
    for change in [":", "echo newer >docs/sub/b"] {
        sandbox.shell(change).ok();
        let push = format!("twinefish {UPDATE} -k key");
        sandbox.refuses(&push, 1, "b.twf: left as it is, because its access differs");
    }
}

#[test]
fn a_run_that_is_killed_has_recorded_what_it_had_written() {
    if !fault::available() {
        return;
    }
    let (sandbox, args) = (with_people(), &format!("{UPDATE} -T ann.pub --delete"));
    sandbox.shell(&format!("twinefish {args}; rm docs/a; touch docs/new")).ok();
    // Removing comes last.
    let killed = sandbox.faulty(&[Fault::KillAt(fault::UNLINKS)], args).status().unwrap();
    assert!(killed.code().is_none() && sandbox.has("cloud/docs/new.twf"));
    assert_eq!(updated_by(&sandbox, args), "");
}
