//! Against GNU tar, bsdtar, Python's tarfile and zstd, both ways.

use std::os::unix::fs::MetadataExt;

use tar::EntryType;

use super::build::{file, header, pax, tar};
use super::{ADD_HOLES_AND_FRACTIONS, ARCHIVE, FRAME, MAKE_TREE, has_programs, noise};
use crate::support::{Outcome, Sandbox};

/// A tree that every format can hold.
const MAKE_PLAIN_TREE: &str = "mkdir -p tree/{empty,sub}; cp data tree/sub; : > tree/nothing
    ln tree/sub/data tree/same; ln -s sub/data tree/link; chmod 751 tree/nothing";

/// A path that fits a POSIX header only if it is split in two.
const ADD_SPLIT_PATH: &str =
    "half=$(printf 'h%.0s' {1..90}); mkdir tree/$half; : > tree/$half/$half";

const PYTHON_TAR: &str = r#"python3 -c 'import sys, tarfile
with tarfile.open(fileobj=sys.stdout.buffer, mode="w|", format=getattr(tarfile, sys.argv[1]),
                  pax_headers={"comment": "global"}) as archive:
    archive.add("tree")'"#;

/// As root, GNU tar counts on overriding permissions, which the sandbox forbids.
fn make_full_tree() -> String {
    format!("{MAKE_TREE}; chmod u+w tree/sealed; {ADD_HOLES_AND_FRACTIONS}")
}

#[track_caller]
fn assert_has_holes(sandbox: &Sandbox, folder: &str) {
    for name in ["holes", "only-hole"] {
        let blocks = |folder| sandbox.stat(&format!("{folder}/tree/{name}")).blocks();
        assert!(blocks(folder) <= 2 * blocks("."), "{folder}: {name}");
    }
}

/// Checks that the archive `a.tar` comes out in `ours` as GNU tar gives it.
#[track_caller]
fn assert_as_gnu_tar(sandbox: &Sandbox, filter: &str, about: &str) {
    let script = format!(
        "rm -rf gnu ours; mkdir gnu; tar xpf a.tar --numeric-owner --delay-directory-restore -C gnu
         {filter} < a.tar | twinefish encrypt -k key | twinefish unpack -k key -C ours
         touch -r gnu ours"
    );
    sandbox.shell(&script).success();
    assert_eq!(sandbox.describe("ours"), sandbox.describe("gnu"), "{about}");
    assert!(!sandbox.names("ours").is_empty());
}

/// Has `program` write the tree that `make` makes, with each of `flags`.
fn each_is_extracted(make: &str, program: &str, flags: &[&str], keeps_holes: bool) {
    let name = program.split(' ').next().unwrap();
    if !has_programs(&format!("{name} tar zstd")) {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.shell(make).ok();
    for (flags, filter) in flags.iter().zip(["cat", "zstd"].into_iter().cycle()) {
        let members = if name == "python3" { "" } else { "./tree" };
        sandbox.shell(&format!("{program} {flags} {members} > a.tar")).success();
        assert_as_gnu_tar(&sandbox, filter, flags);
        sandbox.shell("diff -r --no-dereference tree ours/tree").ok();
        if keeps_holes {
            assert_has_holes(&sandbox, "ours");
        }
    }
}

fn extracts_ours(tar: &str) {
    if !has_programs(&format!("{tar} zstd")) {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.write("tree/big", noise(0, FRAME + 5));
    sandbox.shell(&format!("{}; twinefish pack -k key tree", make_full_tree())).ok();
    let decrypt = format!("twinefish decrypt -k ../key ../{ARCHIVE}");
    for (out, script) in [
        ("a", format!("{decrypt} -c | zstd -d | {tar} xpf -")),
        ("b", format!("{decrypt} -o x; {tar} xpf x")),
    ] {
        sandbox.shell(&format!("mkdir {out}; cd {out}; {script}")).success();
        assert_eq!(sandbox.describe(&format!("{out}/tree")), sandbox.describe("tree"), "{script}");
        assert_has_holes(&sandbox, out);
    }
}

#[test]
fn gnu_tar_extracts_ours() {
    extracts_ours("tar");
}

#[test]
fn bsdtar_extracts_ours() {
    extracts_ours("bsdtar");
}

#[test]
fn gnu_tars_are_extracted() {
    let flags = ["-Hgnu", "-Holdgnu -V label", "-Hposix -V label", "-g snar", "-Hposix -g snar2"];
    each_is_extracted(&make_full_tree(), "tar -c", &flags, false);
    each_is_extracted(MAKE_PLAIN_TREE, "tar -c", &["-Hv7"], false);
    let make = format!("{MAKE_PLAIN_TREE}; {ADD_SPLIT_PATH}");
    each_is_extracted(&make, "tar -c", &["-Hustar", "-Hposix --pax-option=mtime=5.5"], false);
}

#[test]
fn gnu_tars_keep_their_holes_in_every_form() {
    let pax = |version| format!("-Hposix --sparse-version={version}");
    let flags = ["-Hgnu", "-Holdgnu", &pax("0.0"), &pax("0.1"), &pax("1.0")];
    each_is_extracted(&make_full_tree(), "tar -cS", &flags, true);
}

#[test]
fn bsdtars_are_extracted() {
    let (full, program) = (make_full_tree(), "bsdtar -cf -");
    each_is_extracted(&full, program, &["", "--format=pax"], true);
    each_is_extracted(&format!("{full}; touch tree/nothing"), program, &["--format=gnutar"], false);
    each_is_extracted(MAKE_PLAIN_TREE, program, &["--format=v7"], false);
    let make = format!("{MAKE_PLAIN_TREE}; {ADD_SPLIT_PATH}");
    each_is_extracted(&make, program, &["--format=ustar"], false);
}

#[test]
fn pythons_are_extracted() {
    each_is_extracted(&make_full_tree(), PYTHON_TAR, &["GNU_FORMAT", "PAX_FORMAT"], false);
    let make = format!("{MAKE_PLAIN_TREE}; {ADD_SPLIT_PATH}");
    each_is_extracted(&make, PYTHON_TAR, &["USTAR_FORMAT"], false);
}

#[test]
fn odd_headers_are_read_as_gnu_tar_reads_them() {
    if !has_programs("tar") {
        return;
    }
    let sized = |kind, path, target, len| header(kind, path, target, 0o755, len);
    let mut blank = tar::Header::from_byte_slice(&file("blank", "")).clone();
    blank.as_old_mut().size.fill(0);
    blank.set_cksum();
    let after_a_line_end = pax(&["comment=two\nlines\n", "path=real", "size=1024", "mtime=7.5"]);
    let sandbox = Sandbox::new();
    for (about, members) in [
        ("a folder's size", vec![sized(EntryType::Directory, "d", "", 255)]),
        ("a hard link's size", vec![sized(EntryType::Link, "link", "first", 4)]),
        ("a blank size", vec![blank.as_bytes().into()]),
        ("a folder by its slash", vec![sized(EntryType::Regular, "d/", "", 0)]),
        ("records after a line end", vec![after_a_line_end, file("short", ""), vec![0; 1024]]),
    ] {
        sandbox.write("a.tar", tar(&[file("first", "text"), members.concat(), file("last", "1")]));
        assert_as_gnu_tar(&sandbox, "cat", about);
    }
}

#[test]
fn a_file_that_spans_volumes_is_named_in_each() {
    if !has_programs("tar") {
        return;
    }
    let sandbox = Sandbox::new();
    for format in ["gnu", "posix"] {
        let make = format!("tar -cM -L 200 -H{format} -f 1.tar -f 2.tar key data pw");
        sandbox.shell(&format!("{make}; twinefish encrypt -f -k key 1.tar 2.tar")).ok();
        let unpack = |volume| sandbox.run(&format!("unpack -k key {volume}.tar.twf -C {format}"));
        unpack(1).says(4, "data: it ends inside a member");
        unpack(2)
            .says(1, "data: not extracted, as it is the rest of a file that starts in an earlier");
        assert_eq!(sandbox.names(format), ["key", "pw"]);
    }
}

#[test]
fn an_incremental_archive_that_renames_is_listed_and_refused() {
    if !has_programs("tar") {
        return;
    }
    for format in ["gnu", "posix"] {
        let sandbox = Sandbox::new();
        let dump = format!("tar -c -H{format} -g snar tree | twinefish encrypt -k key");
        let script = format!(
            "mkdir -p tree/old; cp data tree/old; {dump} | twinefish unpack -k key -C out
             mv tree/old tree/new; {dump} -o second"
        );
        sandbox.shell(&script).ok();
        sandbox.refuses("twinefish unpack -f -k key second -C out", 5, "renames folders");
        assert!(
            sandbox.run("unpack -k key --list second").text().starts_with("tree/\ntree/new/\n")
        );
    }
}

#[test]
fn a_link_that_waits_for_its_content_does_not_replace_a_later_member() {
    let script = "echo 1 >a; ln a b; tar -cf r.tar a b; rm b; echo 3 >b; tar -rf r.tar b
        twinefish -k key <r.tar | twinefish unpack -k key - b -C out; cat out/b";
    assert_eq!(Sandbox::new().shell(script).text(), "3\n");
}

#[test]
fn zeros_in_place_of_a_header_are_not_taken_for_the_end() {
    for (block, status, message) in [(2, 4, "a tar header is all zeros"), (0, 5, "neither a .tar")]
    {
        let script = format!(
            "echo hi | tee a b >c; tar -cf z.tar a b c
             head -c 512 /dev/zero | dd of=z.tar bs=512 seek={block} conv=notrunc status=none
             twinefish -k key <z.tar | twinefish unpack -k key -C out"
        );
        Sandbox::new().shell(&script).says(status, message);
    }
}

#[test]
fn an_odd_pax_value_costs_at_most_its_own_member() {
    let sandbox = Sandbox::new();
    let make = |record: &str, global: &str| {
        format!(
            r#"python3 -c 'import tarfile
with tarfile.open("p.tar", "w", pax_headers={{{global}}}) as tar:
    odd = tarfile.TarInfo("odd"); odd.pax_headers = {{{record}}}
    tar.addfile(odd); tar.addfile(tarfile.TarInfo("next"))'
rm -rf out; twinefish -k key <p.tar | twinefish unpack -k key -C out"#
        )
    };
    sandbox.shell(&make(r#""mtime": "1e-09""#, "")).ok();
    assert_eq!(sandbox.shell("stat -c %.9Y out/odd").text(), "0.000000001\n");
    for (record, field) in [(r#""mtime": "9" * 30"#, "time"), (r#""uid": "me""#, "owner")] {
        sandbox.shell(&make(record, "")).says(1, &format!("odd: not extracted, as its {field} is"));
        assert!(sandbox.has("out/next"));
    }
    sandbox.shell(&make("", r#""path": "n" * 5000"#)).says(4, "longer than 4,096 bytes");
}
