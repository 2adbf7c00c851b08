//! Listing, and taking out some members.

use std::os::unix::fs::MetadataExt;

use tar::EntryType;

use super::build::{compress, file, folder, hard_link, member, symlink, tar};
use super::{ARCHIVE, FRAME, noise};
use crate::support::{Outcome, STORED, Sandbox};

#[test]
fn the_index_lists_what_the_headers_do() {
    let sandbox = Sandbox::packed();
    let listed = sandbox.run(&format!("unpack -k key --list --json {ARCHIVE}")).text();
    let piped = sandbox.shell(&format!("cat {ARCHIVE} | twinefish unpack -k key --list --json"));
    assert_eq!(piped.text(), listed);
    assert_eq!(listed.lines().count(), sandbox.describe("tree").len());
    for line in [
        r#"{"path":"tree","type":"directory","bytes":0}"#,
        r#"{"path":"tree/data","type":"file","bytes":300000}"#,
        r#"{"path":"tree/caf�","type":"file","bytes":6}"#,
        r#"{"path":"tree/link","type":"symlink","bytes":0,"target":"sub/one"}"#,
        r#"{"path":"tree/z-same","type":"hardlink","bytes":0,"target":"tree/sub/one"}"#,
    ] {
        assert!(listed.lines().any(|listed| listed == line), "{line} in {listed}");
    }
}

#[test]
fn a_listed_name_cannot_move_the_cursor() {
    let sandbox = Sandbox::new();
    sandbox.seal("a.twf", tar(&[file("a\n\x1b[2Jb", "")]));
    assert_eq!(sandbox.run("unpack -k key --list a.twf").text(), "a\\n\\u{1b}[2Jb\n");
}

#[test]
fn a_folder_means_all_under_it_and_a_missing_member_is_an_error() {
    let sandbox = Sandbox::packed();
    let args = format!("-k key {ARCHIVE} ./tree/sub/ tree/da tree/link");
    let listed =
        sandbox.run(&format!("unpack --list {args}")).says(1, "tree/da: not in the archive");
    assert_eq!(listed, b"tree/link\ntree/sub/\ntree/sub/deep/\ntree/sub/deep/two\ntree/sub/one\n");
    sandbox.run(&format!("unpack -C out {args}")).says(1, "tree/da: not in the archive");
    assert_eq!(sandbox.names("out/tree"), ["link", "sub", "sub/deep", "sub/deep/two", "sub/one"]);
}

#[test]
fn listing_and_one_member_read_no_other_frame() {
    let sandbox = Sandbox::packed_noise(9, FRAME / 3 - 2048);
    // Of three frames, this leaves the middle one, the index, and the chunk that the file starts with.
    let mut archive = sandbox.read(ARCHIVE);
    for chunk in (1..62).chain(140..190) {
        archive[chunk * STORED + 1000] ^= 1;
    }
    sandbox.write(ARCHIVE, archive);
    assert_eq!(sandbox.run(&format!("unpack -k key --list {ARCHIVE}")).text().lines().count(), 10);
    sandbox.run(&format!("unpack -k key {ARCHIVE} -C out tree/04")).ok();
    assert_eq!(sandbox.read("out/tree/04"), noise(4, FRAME / 3 - 2048));
    sandbox
        .run(&format!("unpack -k key {ARCHIVE} -C all"))
        .says(4, "--salvage recovers every intact");
}

#[test]
fn a_hard_link_without_its_target_gets_the_content() {
    let sandbox = Sandbox::new();
    sandbox.write("tree/a", noise(0, FRAME + 1_000_000));
    sandbox.shell("chmod 640 tree/a; ln tree/a tree/b; ln tree/a tree/c").ok();
    sandbox.run("pack -k key tree").ok();
    sandbox.seal("plain.twf", zstd::decode_all(&sandbox.decrypted(ARCHIVE)[..]).unwrap());
    for source in [ARCHIVE.into(), format!("<(cat {ARCHIVE})"), "plain.twf".into()] {
        // A file that happens to be there is not the target.
        sandbox.shell("rm -rf out; mkdir -p out/tree; echo other > out/tree/a").ok();
        sandbox.shell(&format!("twinefish unpack -k key -C out {source} tree/b tree/c")).ok();
        assert!(sandbox.read("out/tree/b") == sandbox.read("tree/a"), "{source}");
        let [a, b, c] = ["a", "b", "c"].map(|name| sandbox.stat(&format!("out/tree/{name}")));
        assert_eq!((a.len(), b.ino(), b.nlink(), b.mode() & 0o777), (6, c.ino(), 2, 0o640));
    }
}

#[test]
fn a_later_version_of_a_file_wins_and_a_link_keeps_the_one_before_it() {
    let sandbox = Sandbox::new();
    let members = [file("a", "1"), file("a", "2"), hard_link("b", "a"), file("a", "3")];
    sandbox.seal("a.twf", compress(&tar(&members)));
    sandbox.run("unpack -k key a.twf -C all").ok();
    sandbox.run("unpack -k key a.twf -C one b").ok();
    assert_eq!(["all/a", "all/b", "one/b"].map(|name| sandbox.read(name)), [b"3", b"2", b"2"]);
}

#[test]
fn a_later_member_replaces_a_link_and_a_link_may_come_twice() {
    let sandbox = Sandbox::new();
    let links = ["l", "f", "d"].map(|name| symlink(name, "old")).concat();
    let later = [symlink("l", "new"), file("f", "1"), folder("d"), hard_link("same", "f")].concat();
    let again = [hard_link("l", "l"), hard_link("f", "f"), hard_link("same", "f")].concat();
    sandbox.seal("a.twf", tar(&[links, later, again]));
    sandbox.run("unpack -k key a.twf -C out").ok();
    assert_eq!(sandbox.names("out"), ["d", "f", "l", "same"]);
    assert_eq!(sandbox.path("out/l").read_link().unwrap().as_os_str(), "new");
    assert!(sandbox.stat("out/d").is_dir() && sandbox.stat("out/f").nlink() == 2);
}

#[test]
fn a_member_can_be_asked_for_as_the_list_shows_it() {
    let script = r#"mkdir -p -m 750 in/$'caf\xe9'; echo text >in/$'caf\xe9/a\nb'; twinefish pack -k key in
        twinefish unpack -k key in.tar.zst.twf "$(twinefish unpack -k key -l in.tar.zst.twf | tail -n 1)" -C out
        diff -r in out/in; stat -c %a out/in/*"#;
    assert_eq!(Sandbox::new().shell(script).text(), "750\n");
}

#[test]
fn a_hard_link_that_cannot_be_written_costs_the_next_only_if_the_content_is_gone() {
    let sandbox = Sandbox::new();
    let long = member(EntryType::Regular, "a", "", 0o644, &noise(0, 200_000));
    sandbox.seal("a.twf", tar(&[long, hard_link("b", "a"), hard_link("c", "a")]));
    sandbox.write("out/b", "mine");
    let unpack = "twinefish unpack -k key a.twf -C out b c";
    let script = format!("ulimit -f 100; {unpack} --force");
    sandbox.refuses(&script, 1, "c: it is a hard link to b, which was not extracted");
    sandbox.shell(unpack).says(1, "b: already exists");
    assert_eq!([sandbox.read("out/b"), sandbox.read("out/c")], [b"mine".into(), noise(0, 200_000)]);
}

#[test]
fn a_folder_above_a_member_stays_as_its_owner_has_it_even_by_force() {
    let sandbox = Sandbox::new();
    sandbox.seal("a.twf", tar(&[folder("d"), file("d/a", "1")]));
    for mode in [0o700, 0o500] {
        let script = format!(
            "rm -rf out; mkdir out; mkdir -m {mode:o} out/d; twinefish unpack -f -k key a.twf -C out d/a"
        );
        sandbox.shell(&script).ok();
        assert_eq!((sandbox.mode("out/d"), sandbox.read("out/d/a")), (mode, b"1".into()));
    }
}

#[test]
fn a_file_in_the_place_of_a_folder_is_not_called_a_link() {
    let sandbox = Sandbox::new();
    sandbox.seal("a.twf", tar(&[file("data/a", "1")]));
    sandbox.refuses("twinefish unpack -k key a.twf", 1, "data/a: cannot open data");
}
