//! Against GNU tar, bsdtar and zstd, both ways.

use std::os::unix::fs::MetadataExt;

use super::{ARCHIVE, FRAME, MAKE_TREE, has_programs, noise};
use crate::support::{Outcome, Sandbox};

/// Runs each of `scripts` in a folder of its own, where it has to make `tree` again.
fn each_restores(sandbox: &Sandbox, scripts: &[String]) {
    for (i, script) in scripts.iter().enumerate() {
        sandbox.shell(&format!("mkdir {i}; cd {i}; {script}")).success();
        assert_eq!(sandbox.describe(&format!("{i}/tree")), sandbox.describe("tree"), "{script}");
    }
}

fn extracts_ours(tar: &str) {
    if !has_programs(&format!("{tar} zstd")) {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.write("tree/big", noise(0, FRAME + 5));
    // As root, GNU tar counts on overriding permissions, which the sandbox forbids.
    sandbox.shell(&format!("{MAKE_TREE}; chmod u+w tree/sealed; twinefish pack -k key tree")).ok();
    let decrypt = format!("twinefish decrypt -k ../key ../{ARCHIVE}");
    each_restores(
        &sandbox,
        &[format!("{decrypt} -c | zstd -d | {tar} xpf -"), format!("{decrypt} -o x; {tar} xpf x")],
    );
}

fn is_extracted(tar: &str, formats: &[&str]) {
    if !has_programs(&format!("{tar} zstd")) {
        return;
    }
    let sandbox = Sandbox::new();
    let holes = "for i in {1..30}; do echo $i >> tree/holes; truncate -s +99K tree/holes; done";
    sandbox.shell(&format!("mkdir tree; {holes}; {MAKE_TREE}")).ok();
    let script = |(format, filter)| {
        format!(
            "{tar} -c {format} -C .. -f - ./tree | {filter} | twinefish encrypt -k ../key > x
             twinefish unpack -k ../key x"
        )
    };
    let scripts = formats.iter().zip(["cat", "zstd"].into_iter().cycle()).map(script);
    each_restores(&sandbox, &scripts.collect::<Vec<_>>());
    assert!(sandbox.stat("0/tree/holes").blocks() <= 2 * sandbox.stat("tree/holes").blocks());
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
    is_extracted("tar", &["-S", "-S --format=posix", "--format=posix -V label", "--format=oldgnu"]);
}

#[test]
fn bsdtars_are_extracted() {
    is_extracted("bsdtar", &["", "--format=pax"]);
}
