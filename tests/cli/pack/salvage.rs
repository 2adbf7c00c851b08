//! Damaged archives.

use super::build::{file, member, tar};
use super::{ARCHIVE, FRAME, noise};
use crate::support::{HEADER, Outcome, STORED, Sandbox};

/// Three of these fill a frame.
const LEN: usize = FRAME / 3 - 2048;

/// Salvages `damaged`, and checks that just these files come back. Returns what it said.
#[track_caller]
fn salvage(sandbox: &Sandbox, damaged: &[u8], source: &str, kept: &[usize]) -> String {
    sandbox.write("damaged", damaged);
    let script = format!("rm -rf out; twinefish unpack -k key --salvage -C out {source}");
    let said = sandbox.shell(&script).code(4).get_output().stderr.clone();
    let names: Vec<_> = kept.iter().map(|i| format!("{i:02}")).collect();
    assert_eq!(sandbox.names("out/tree"), names);
    assert!(kept.iter().all(|&i| sandbox.read(format!("out/tree/{i:02}")) == noise(i, LEN)));
    String::from_utf8(said).unwrap()
}

fn flipped(archive: &[u8], places: &[usize]) -> Vec<u8> {
    let mut damaged = archive.to_vec();
    places.iter().for_each(|&at| damaged[at] ^= 1);
    damaged
}

#[test]
fn damage_costs_the_rest_of_its_frame_and_the_lost_are_named() {
    let sandbox = Sandbox::packed_noise(9, LEN);
    let archive = sandbox.read(ARCHIVE);
    for (places, source, kept) in [
        (&[4 * LEN + LEN / 2][..], "damaged", &[0, 1, 2, 3, 6, 7, 8][..]),
        (&[HEADER + 5, 8 * LEN + LEN / 2], "damaged", &[3, 4, 5, 6, 7]),
        // The second frame's marker.
        (&[3 * LEN + 3000], "damaged", &[0, 1, 6, 7, 8]),
    ] {
        let said = salvage(&sandbox, &flipped(&archive, places), source, kept);
        assert!(
            (0..9).all(|i| said.contains(&format!("tree/{i:02}: lost")) != kept.contains(&i)),
            "{said}"
        );
    }
}

#[test]
fn frames_are_found_without_the_index() {
    let sandbox = Sandbox::packed_noise(9, LEN);
    let archive = sandbox.read(ARCHIVE);
    let cut = flipped(&archive[..7 * LEN + LEN / 2], &[LEN + LEN / 2]);
    let said = salvage(&sandbox, &cut, "damaged", &[0, 3, 4, 5, 6]);
    assert!(said.contains("tree/01: lost") && said.contains("members after tree/07 may be lost"));
    sandbox.refuses("twinefish unpack -k key damaged -C none", 4, "--salvage");

    let all = Vec::from_iter(0..9);
    salvage(&sandbox, &flipped(&archive, &[archive.len() - 40]), "<(cat damaged)", &all[..8]);
    let said = salvage(&sandbox, &flipped(&archive, &[HEADER - 20]), "damaged", &all);
    assert!(said.contains("its header is damaged") && !said.contains("lost"));
    sandbox.run(&format!("unpack -k key --salvage {ARCHIVE} -C intact")).ok();
}

#[test]
fn an_archive_inside_a_damaged_member_is_not_taken_for_frames() {
    let sandbox = Sandbox::new();
    sandbox.run("pack -k key --no-pad -o inner pw").ok();
    sandbox
        .write("tree/a", [noise(0, 300_000), sandbox.decrypted("inner"), noise(1, FRAME)].concat());
    sandbox.write("tree/b", "after");
    sandbox.run("pack -k key tree").ok();
    sandbox.flip(ARCHIVE, STORED + 500);
    sandbox.run(&format!("unpack -k key --salvage {ARCHIVE} -C out")).says(4, "tree/a: lost");
    assert_eq!(sandbox.names("out"), ["tree", "tree/b"]);
}

#[test]
fn a_whole_extraction_authenticates_the_padding_too() {
    let sandbox = Sandbox::packed_noise(1, 8_390_000);
    sandbox.flip(ARCHIVE, 130 * STORED + 500);
    for (out, source) in [("a", ARCHIVE.into()), ("b", format!("<(cat {ARCHIVE})"))] {
        sandbox.shell(&format!("twinefish unpack -k key -C {out} {source}")).says(4, "chunk 130");
    }
}

#[test]
fn a_plain_tar_gives_what_comes_before_the_damage_and_no_zeros() {
    let sandbox = Sandbox::new();
    let long = member(tar::EntryType::Regular, "b", "", 0o644, &noise(0, 200_000));
    sandbox.seal("a.twf", tar(&[file("a", "1"), long, file("c", "3")]));
    sandbox.flip("a.twf", STORED + 500);
    sandbox.run("unpack -k key --salvage a.twf -C out").says(4, "members after b may be lost");
    sandbox.run("unpack -k key a.twf -C plain").says(4, "chunk 1 is damaged");
    assert_eq!([sandbox.names("out"), sandbox.names("plain")], [["a"]; 2]);
}

#[test]
fn what_a_cut_may_have_taken_is_called_lost_and_not_absent() {
    let sandbox = Sandbox::packed_noise(2, LEN);
    let archive = sandbox.read(ARCHIVE);
    for len in [LEN / 2, 20_000] {
        sandbox.write("cut", &archive[..len]);
        sandbox
            .run("unpack -k key --salvage cut tree/01 -C out")
            .says(4, "tree/01: not found; it may have been");
    }
    // The index knows what there was.
    sandbox.flip(ARCHIVE, STORED + 500);
    let salvage = format!("unpack -k key --salvage {ARCHIVE} tree/02 -C out");
    sandbox.run(&salvage).says(4, "tree/02: not in the archive");
}

#[test]
fn tar_headers_inside_a_damaged_member_are_not_taken_for_members() {
    let sandbox = Sandbox::new();
    // Its second frame starts with one of them.
    sandbox.write("tree/a", [noise(0, 1 << 20), file("planted", "").repeat(FRAME / 256)].concat());
    sandbox.write("tree/b", "after");
    sandbox.run("pack -k key tree").ok();
    sandbox.flip(ARCHIVE, 3 * STORED + 500);
    let salvage = format!("unpack -k key --salvage {ARCHIVE} -C out");
    sandbox.run(&salvage).says(4, ": 65536 bytes of the archive are damaged");
    assert_eq!(sandbox.names("out"), ["tree", "tree/b"]);
}
