//! Archives that are built to escape, to lie and to exhaust memory.

use std::os::unix::fs::MetadataExt;

use tar::EntryType;

use super::build::{
    bomb, compress, file, folder, framed, hard_link, header, long_name, member, pax, symlink,
    table, tar,
};
use crate::support::{Outcome, Sandbox, is_emulated};

/// With `outside/victim`, beside which `out` is filled.
fn with_victim() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("outside/victim", "unharmed");
    sandbox.shell("touch -d @5 outside outside/victim").ok();
    sandbox
}

/// Unpacks `plaintext` in 64 MiB of address space, and checks that nothing outside has changed.
#[track_caller]
fn unpack(sandbox: &Sandbox, plaintext: &[u8], args: &str) -> assert_cmd::assert::Assert {
    sandbox.seal("a.twf", plaintext);
    let cap = if is_emulated() { ":" } else { "ulimit -v 65536" };
    let before = sandbox.describe("outside");
    let outcome = sandbox.shell(&format!("{cap}; twinefish unpack -k key a.twf {args}"));
    assert_eq!(sandbox.describe("outside"), before);
    outcome
}

#[test]
fn a_member_that_leads_out_is_named_and_the_rest_are_written() {
    let sandbox = with_victim();
    let absolute = sandbox.path("outside/victim").to_str().unwrap().to_owned();
    let up = || symlink("up", "../outside");
    let device = |kind| member(kind, "device", "", 0o666, b"");
    for (members, message) in [
        (
            vec![long_name(&absolute), file("x", "")],
            "victim: not extracted, as its name is an absolute path",
        ),
        (vec![file("../outside/new", "")], "../outside/new: not extracted, as its name has `..`"),
        (vec![file("a/../../outside/new", "")], "has `..`"),
        (vec![folder("..")], "has `..`"),
        (vec![pax(&["path=..\0/x"]), file("x", "")], "has a NUL"),
        (vec![file(".", "")], ".: is a folder"),
        (vec![up(), file("up/victim", "")], "up/victim: not extracted, as up is a symbolic link"),
        (vec![up(), folder("up/new")], "up is a symbolic link"),
        (vec![up(), symlink("up/new", "x")], "up is a symbolic link"),
        (vec![up(), hard_link("same", "up"), file("same/new", "")], "same is a symbolic link"),
        (vec![folder("up"), up(), file("up/new", "")], "up: is a folder"),
        (vec![up(), hard_link("x", "up/victim")], "up/victim, which was not extracted"),
        (
            vec![hard_link("x", "../outside/victim")],
            "x: not extracted, as its link target has `..`",
        ),
        (vec![hard_link("x", "/nowhere")], "its link target is an absolute path"),
        (vec![hard_link("x", "x")], "x, which was not extracted"),
        (vec![hard_link("x", "mine")], "mine, which was not extracted"),
        (vec![device(EntryType::Char)], "device: not extracted, as it is a device"),
        (vec![device(EntryType::Block)], "device: not extracted, as it is a device"),
        (vec![device(EntryType::Fifo)], "device: not extracted, as it is a FIFO"),
        (vec![long_name(&"a/".repeat(3000)), file("x", "")], "longer than 4,096 bytes"),
        (
            vec![pax(&["uid=4294967296"]), file("x", "1")],
            "x: not extracted, as its owner is malformed",
        ),
    ] {
        for flags in ["", "--force"] {
            sandbox.shell("rm -rf out; mkdir out; ln outside/victim out/mine").ok();
            let archive = tar(&[members.concat(), file("last", "kept")]);
            unpack(&sandbox, &archive, &format!("-C out {flags}")).says(1, message);
            assert_eq!(sandbox.read("out/last"), b"kept");
            assert!(!sandbox.has("out/device") && !sandbox.has("out/x"), "{message}");
        }
    }
}

#[test]
fn force_replaces_a_link_and_does_not_follow_it() {
    let sandbox = with_victim();
    let links = "mkdir out; ln -s ../outside out/d; ln -s ../outside/victim out/f";
    sandbox.shell(&format!("{links}; ln outside/victim out/h; ln -s ../outside/new out/n")).ok();
    let members = [folder("d"), file("d/victim", "1"), file("f", "2"), file("n", "3")];
    unpack(&sandbox, &tar(&members), "-C out").says(1, "f: already exists");
    unpack(&sandbox, &tar(&members), "-C out --force").ok();
    assert_eq!(
        ["out/d/victim", "out/f", "out/n"].map(|name| sandbox.read(name)),
        [b"1", b"2", b"3"]
    );

    sandbox.seal("a.twf", tar(&[file("h", "4")]));
    sandbox.run("unpack -k key a.twf -C out --force").ok();
    assert_eq!(
        (sandbox.read("outside/victim"), sandbox.stat("out/h").nlink()),
        ("unharmed".into(), 1)
    );
}

#[test]
fn not_even_force_replaces_the_key_or_the_archive() {
    let sandbox = Sandbox::new();
    for (member, message) in [
        (file("key", ""), "key file in use"),
        (symlink("key", "x"), "key file in use"),
        (folder("key"), "key file in use"),
        (file("a.twf", ""), "the same file as an input"),
    ] {
        sandbox.seal("a.twf", tar(&[member]));
        sandbox.refuses("twinefish unpack -f -k key a.twf", 1, message);
    }
}

#[test]
fn no_file_gets_a_set_id_bit_and_the_folder_keeps_its_mode() {
    let sandbox = with_victim();
    let program = |path, mode| member(EntryType::Regular, path, "", mode, b"#!");
    let root = member(EntryType::Directory, "./", "", 0o777, b"");
    let archive = tar(&[root, program("u", 0o4755), program("g", 0o2750)]);
    unpack(&sandbox, &archive, "-f -C out").says(1, "u: written without its set-user-ID");
    assert_eq!(["out", "out/u", "out/g"].map(|name| sandbox.mode(name)), [0o755, 0o755, 0o750]);
}

#[test]
fn an_index_that_lies_is_listed_and_not_extracted() {
    let sandbox = with_victim();
    let frame = compress(&tar(&[file("a", "1"), file("b", "22")]));
    let truth = framed(&frame, &table(&[("a", 1), ("b", 2)]));
    unpack(&sandbox, &truth, "-C true").ok();
    assert_eq!(sandbox.names("true"), ["a", "b"]);

    for (lie, about, written) in [
        (&[("../outside/victim", 1), ("b", 2)][..], "a", &[][..]),
        (&[("a", 1), ("b", 1 << 60)], "b", &["a"]),
        (&[("b", 2), ("a", 1)], "a", &[]),
        (&[("a", 1)], "b", &["a"]),
        (&[("a", 1), ("b", 2), ("c", 0)], "c", &["a", "b"]),
    ] {
        let archive = framed(&frame, &table(lie));
        let listed = unpack(&sandbox, &archive, "--list").text();
        assert!(listed.lines().eq(lie.iter().map(|(path, _)| *path)));
        for members in ["", "a b"] {
            let message = format!("its index and its tar headers disagree about {about}");
            sandbox.shell("rm -rf out").ok();
            unpack(&sandbox, &archive, &format!("-C out {members}")).says(4, &message);
            assert_eq!(sandbox.names("out"), written);
        }
    }
}

/// A sparse file in GNU's form, with 200 MiB of empty extents.
fn endless_gnu_map() -> Vec<u8> {
    let mut first =
        tar::Header::from_byte_slice(&header(EntryType::GNUSparse, "a", "", 0, 0)).clone();
    first.as_mut_bytes()[386..495].fill(b'0');
    first.set_cksum();
    [compress(first.as_bytes()), bomb(b'0', 200)].concat()
}

#[test]
fn bombs_are_refused_in_64_mib() {
    let sandbox = with_victim();
    let (frame, index) = (compress(&tar(&[file("a", "1")])), table(&[("a", 1)]));
    let claim = |kind, len| compress(&header(kind, "a", "", 0o644, len));
    let endless = |kind| [claim(kind, 1 << 40), bomb(b'9', 200)].concat();
    let sparse_lines = |start: &str| {
        let records = compress(&pax(&["GNU.sparse.major=1", "GNU.sparse.realsize=1"]));
        let file = claim(EntryType::Regular, 1 << 40);
        [records, file, compress(start.as_bytes()), bomb(b'0', 200)].concat()
    };
    let with = |at: isize, bytes: &[u8]| {
        let mut archive = framed(&frame, &index);
        let at = at.rem_euclid(archive.len() as isize) as usize;
        archive[at..at + bytes.len()].copy_from_slice(bytes);
        archive
    };
    let window = |log: u8| vec![0x28, 0xB5, 0x2F, 0xFD, 0, (log - 10) << 3, 1, 0, 0];
    let mut bombs = vec![
        (endless(EntryType::GNULongName), 4, "more than 1 MiB of headers"),
        (endless(EntryType::GNULongLink), 4, "more than 1 MiB of headers"),
        (endless(EntryType::XHeader), 4, "more than 1 MiB of headers"),
        (endless(EntryType::XGlobalHeader), 4, "more than 1 MiB of headers"),
        (compress(&pax(&["comment=x"])).repeat(10_000), 4, "more than 1 MiB of headers"),
        (sparse_lines("999999999999\n"), 4, "a: its sparse map has more than 524,288 extents"),
        (sparse_lines(&format!("524288\n{}", "0\n0\n".repeat(524_287))), 4, "map is malformed"),
        (sparse_lines(""), 4, "a: its sparse map is malformed"),
        (endless_gnu_map(), 4, "a: its sparse map has more than 524,288 extents"),
        (claim(EntryType::Regular, 1 << 60), 4, "a: it ends inside a member"),
        (frame[..frame.len() - 1].into(), 4, "ends inside a zstd frame"),
        (window(31), 5, "more than the limit of 128 MiB"),
        (framed(&bomb(0, 200), &index), 4, "damaged archive"),
        (framed(&frame, &bomb(0, 200)), 4, "its index is malformed"),
        (framed(&frame, &compress(&[0xFF; 100])), 4, "its index is malformed"),
        // The marker's length, and where the trailer says that the index starts.
        (with(33, &[0xFF; 4]), 4, "expected a compressed frame at byte 9"),
        (with(-8, &[0xFF; 8]), 4, "its index is malformed"),
        (with(-16, &[0; 16]), 4, "its index is malformed"),
    ];
    if !is_emulated() {
        bombs.push((window(27), 1, "not enough memory"));
    }
    for (archive, status, message) in bombs {
        unpack(&sandbox, &archive, "-C out").says(status, message);
        assert!(!sandbox.has("out/a"), "{message}");
    }
}

#[test]
fn no_number_in_a_header_is_too_large_to_handle() {
    let sandbox = with_victim();
    for records in [
        &["uid=4294967295", "gid=4294967295"][..],
        &["mtime=9223372036854775807.999999999"],
        &["mtime=-9223372036854775808.999999999"],
        &["GNU.sparse.size=18446744073709551615", "GNU.sparse.map=0,0"],
    ] {
        let members = [file("a", ""), folder("b"), symlink("c", "a")];
        let members = members.map(|member| [pax(records), member].concat()).concat();
        sandbox.shell("rm -rf out").ok();
        let outcome = unpack(&sandbox, &tar(&[members, file("last", "kept")]), "-C out");
        outcome.code(predicates::iter::in_iter([0, 1]));
        assert_eq!(sandbox.read("out/last"), b"kept");
    }
}

#[test]
fn much_content_and_deep_folders_fit_in_64_mib_and_few_descriptors() {
    let sandbox = with_victim();
    let zeros =
        [compress(&header(EntryType::Regular, "zeros", "", 0o644, 300 << 20)), bomb(0, 300)];
    let deep = format!("{}f", "d/".repeat(300));
    let archive = [zeros.concat(), compress(&tar(&[long_name(&deep), file("", "1")]))].concat();
    unpack(&sandbox, &archive, "-C out d").ok();
    sandbox.shell("ulimit -n 48; twinefish unpack -k key a.twf -f -C out d").ok();
    assert_eq!(sandbox.read(format!("out/{deep}")), b"1");
}

#[test]
fn no_link_on_the_way_to_a_key_in_use_is_replaced() {
    let sandbox = Sandbox::new();
    let script = "mkdir -p home/store theirs/keys; cp key home/store
        ln -s store home/keys; ln -s keys/key home/middle; ln -s middle home/key
        twinefish keygen -o theirs/key; cp theirs/key theirs/middle; cp theirs/key theirs/keys
        twinefish pack -k key -o theirs.twf theirs/.";
    sandbox.shell(script).ok();
    for member in ["key", "middle", "keys"] {
        let unpack = format!("twinefish unpack -f -k home/key -C home theirs.twf {member}");
        sandbox.refuses(&unpack, 1, "is a link on the way to a passphrase or key file");
    }
}

/// A folder whose path has 3,764 bytes, and a header that names what is in it.
fn long_way() -> (String, impl Fn(usize) -> Vec<u8>) {
    let way = vec!["d".repeat(250); 15].join("/");
    (way.clone(), move |number| long_name(&format!("{way}/{number}")))
}

#[test]
fn more_folders_than_can_wait_for_their_modes_all_get_them() {
    let (sandbox, (way, name)) = (Sandbox::new(), long_way());
    let sealed = member(EntryType::Directory, "", "", 0o555, b"");
    let folders = (0..3400).flat_map(|number| [name(number), sealed.clone()]).collect();
    sandbox.seal("a.twf", compress(&tar(&[vec![long_name(&way), sealed], folders].concat())));
    sandbox.run("unpack -k key a.twf -C out").ok();
    let script = format!("cd out/{way}; find -printf '%m %Ts\\n' | uniq -c; chmod u+w .");
    assert_eq!(sandbox.shell(&script).text().trim(), "3401 555 0");
}

#[test]
fn more_hard_links_than_can_wait_for_their_content_all_get_it() {
    let (sandbox, (way, name)) = (Sandbox::new(), long_way());
    let links = (0..1200).flat_map(|number| [name(number), hard_link("", "target")]);
    let members = Vec::from_iter([file("target", "1")].into_iter().chain(links));
    let script = format!("cd out/{way}; cat * | wc -c");
    sandbox.seal("a.twf", compress(&tar(&members)));
    for source in ["a.twf", "<(cat a.twf)"] {
        sandbox.shell(&format!("rm -rf out; twinefish unpack -k key {source} -C out {way}")).ok();
        assert_eq!(sandbox.shell(&script).text(), "1200\n");
    }
}

#[test]
fn many_files_are_replaced_with_few_descriptors() {
    let sandbox = Sandbox::packed_noise(300, 1);
    sandbox.shell("ulimit -n 100; twinefish unpack -f -k key tree.tar.zst.twf").ok();
}
