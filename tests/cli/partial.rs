//! Ranges and salvage.

use assert_cmd::assert::OutputAssertExt;

use crate::support::fault::{self, Fault};
use crate::support::{CHUNK, HEADER, Outcome, STORED, Sandbox, pattern};

#[test]
fn a_range_is_the_same_from_a_file_a_pipe_and_armor() {
    let (sandbox, data) = (Sandbox::encrypted("-k key --mode cbc"), Sandbox::data());
    sandbox.shell("cp data.twf armored; twinefish rekey -a -k key --new-key-file key armored").ok();
    for (flags, range) in [
        ("--offset 64K --length 1k", 65_536..66_560),
        ("--length 10", 0..10),
        ("--offset -100K", 197_600..300_000),
        ("--offset=-1T --length 3", 0..3),
        ("--offset 299999 --length 1G", 299_999..300_000),
        ("--offset 1G", 0..0),
        ("--offset -0", 0..0),
    ] {
        for input in ["data.twf", "< <(cat data.twf)", "armored"] {
            let script = format!("twinefish decrypt -k key {flags} {input}");
            assert!(
                sandbox.unchanged_by(|| sandbox.shell(&script)).ok() == data[range.clone()],
                "{script}"
            );
        }
    }
    sandbox.run("decrypt -k key --offset -2 -o tail data.twf").ok();
    assert_eq!(sandbox.read("tail"), data[299_998..]);
}

#[test]
fn a_long_tail_of_a_pipe_waits_in_a_temporary_file_that_leaves_no_trace() {
    let sandbox = Sandbox::new();
    sandbox.write("big", pattern(12 << 20));
    let script = "twinefish -k key <big | TMPDIR=. twinefish -d -k key --offset -5M | cmp - <(tail -c 5M big)";
    sandbox.unchanged_by(|| sandbox.shell(script)).ok();
}

#[test]
fn a_file_cut_short_has_no_tail() {
    let sandbox = Sandbox::encrypted("-k key");
    for len in [HEADER + 3 * STORED, HEADER + 3 * STORED + 500] {
        sandbox.write("cut", &sandbox.read("data.twf")[..len]);
        for flags in ["--offset -10", "--offset -1M --length 1", "--offset 250000"] {
            sandbox.refuses(&format!("twinefish -d -k key {flags} cut"), 4, "cut short");
            sandbox.refuses(&format!("twinefish -d -k key {flags} < <(cat cut)"), 4, "cut short");
        }
    }
}

#[test]
fn salvage_keeps_every_intact_chunk_in_place_and_lists_the_rest() {
    let (sandbox, mut expected) = (Sandbox::encrypted("-k key"), Sandbox::data());
    assert!(sandbox.run("decrypt -k key --salvage -c data.twf").ok() == expected);
    for at in [HEADER - 20, HEADER, HEADER + 2 * STORED, HEADER + 3 * STORED, HEADER + 4 * STORED] {
        sandbox.flip("data.twf", at);
    }
    sandbox.run("decrypt -q -k key --salvage data.twf").code(4).stderr(
        "error: data.twf: its header is damaged\n\
         error: data.twf: lost bytes 0 to 65535, which were written as zeros\n\
         error: data.twf: lost bytes 131072 to 262143, which were written as zeros\n\
         error: data.twf: lost everything from byte 262144 to the end\n",
    );
    expected.truncate(4 * CHUNK);
    expected[..CHUNK].fill(0);
    expected[2 * CHUNK..].fill(0);
    assert!(sandbox.read("data") == expected);
}

#[test]
fn salvage_goes_past_a_bad_checksum_but_not_a_bad_slot() {
    let sandbox = Sandbox::encrypted("-k key");
    sandbox.flip("data.twf", HEADER - 1);
    assert!(
        sandbox.run("decrypt -k key --salvage -c data.twf").says(4, "its header is damaged")
            == Sandbox::data()
    );
    for at in [40, 12] {
        sandbox.flip("data.twf", at);
        sandbox.refuses("twinefish decrypt -k key --salvage data.twf", 4, "damaged header");
    }
}

#[test]
fn salvage_goes_past_sectors_that_the_disk_cannot_read() {
    if !fault::available() {
        return;
    }
    let sandbox = Sandbox::encrypted("-k key");
    let mut salvage =
        sandbox.faulty(&[Fault::BadSectorsFrom(200_000)], "decrypt -k key --salvage data.twf");
    salvage.assert().says(4, "lost everything from byte 262144");
    assert!(sandbox.read("data") == pattern(4 * CHUNK));
}
