//! A member whose privacy is its folder's stays private.

use super::build::{file, tar};
use super::{ARCHIVE, FRAME, noise};
use crate::support::{Outcome, STORED, Sandbox};

const MAKE: &str = "mkdir -p tree/private; echo text > tree/private/pay; chmod 751 tree
    chmod 700 tree/private; twinefish pack -k key tree";

#[test]
fn the_folders_above_a_member_get_their_own_modes() {
    let sandbox = Sandbox::new();
    let others = "tar --format=posix -c tree | twinefish -k key > tar.twf
        find tree -depth | tar --format=posix -c --no-recursion -T - | twinefish -k key > depth.twf";
    sandbox.shell(&format!("{MAKE}; {others}")).ok();
    for source in [ARCHIVE, &format!("<(cat {ARCHIVE})"), "tar.twf", "depth.twf"] {
        let script =
            format!("rm -rf out; twinefish unpack -k key {source} tree/private/pay -C out");
        sandbox.shell(&script).ok();
        assert_eq!(sandbox.describe("out/tree"), sandbox.describe("tree"), "{source}");
    }
    sandbox.run(&format!("unpack -k key {ARCHIVE} tree/private/no -C none")).code(1);
    assert!(!sandbox.has("none/tree"));
}

#[test]
fn a_folder_whose_mode_is_lost_is_private() {
    let sandbox = Sandbox::new();
    sandbox.write("tree/first", noise(0, FRAME / 2));
    sandbox.write("tree/sub/late", noise(1, FRAME));
    sandbox.run("pack -k key tree").ok();
    // The header of `sub` is in the first frame, after this.
    sandbox.flip(ARCHIVE, 10 * STORED);
    for (out, args, status) in [("one", "tree/sub/late", 0), ("all", "--salvage", 4)] {
        sandbox.run(&format!("unpack -k key {ARCHIVE} {args} -C {out}")).code(status);
        assert!(sandbox.has(&format!("{out}/tree/sub/late")));
        assert_eq!(sandbox.mode(&format!("{out}/tree/sub")), 0o700);
    }
}

#[test]
fn an_existing_folder_that_is_more_open_takes_members_only_once_it_is_closed() {
    for member in ["", "tree/private/pay"] {
        let sandbox = Sandbox::new();
        sandbox.shell(&format!("{MAKE}; mkdir -p out/tree/private")).ok();
        let unpack = format!("twinefish unpack -k key {ARCHIVE} -C out {member}");
        sandbox.refuses(&unpack, 1, "the existing folder tree/private has wider permissions");
        sandbox.shell(&format!("{unpack} --force")).ok();
        assert!(sandbox.mode("out/tree/private") == 0o700 && sandbox.has("out/tree/private/pay"));
    }
}

#[test]
fn a_new_destination_is_as_private_as_the_top_of_the_archive() {
    let sandbox = Sandbox::new();
    sandbox
        .shell(&format!(
            "{MAKE}; tar --format=posix -c -C tree/private . | twinefish -k key > a; mkdir old"
        ))
        .ok();
    sandbox.shell("cd tree/private; twinefish pack -k ../../key -o ../../b .").ok();
    for args in ["a", "a pay", "b", "b pay"] {
        for (folder, mode) in [("new", 0o700), ("old", 0o755)] {
            sandbox
                .shell(&format!("rm -rf new; twinefish unpack -f -k key {args} -C {folder}"))
                .ok();
            assert_eq!((sandbox.mode(folder), sandbox.names(folder)), (mode, vec!["pay".into()]));
        }
    }
    assert_eq!(sandbox.run("unpack -k key --list b").text(), "pay\n");
}

#[test]
fn a_mirror_and_its_restore_keep_a_folder_private() {
    let sandbox = Sandbox::new();
    sandbox.shell(MAKE).ok();
    sandbox.run("encrypt -k key -r tree --output-dir cloud").ok();
    sandbox.run("decrypt -k key -r cloud/tree --output-dir out").ok();
    for top in ["cloud", "out"] {
        let modes = ["", "/tree", "/tree/private"].map(|it| sandbox.mode(&format!("{top}{it}")));
        assert_eq!(modes, [0o755, 0o751, 0o700]);
    }
}

#[test]
fn a_new_destination_is_closed_to_those_whom_an_acl_or_a_missing_read_bit_kept_out() {
    for (closing, mode) in [("setfacl -m u:1234:--- top", 0o700), ("chmod 711 top", 0o711)] {
        let sandbox = Sandbox::new();
        sandbox.write("top/secret", "s");
        let script = format!(
            "{closing}; twinefish pack -q -k key -c top/. | twinefish unpack -k key -C out"
        );
        sandbox.shell(&script).ok();
        assert_eq!(sandbox.mode("out"), mode, "{closing}");
    }
}

#[test]
fn an_existing_folder_that_is_open_to_the_same_group_takes_members() {
    let script = "mkdir -m 750 -p d out/d; : >d/a
        twinefish pack -k key -c d | twinefish unpack -k key -C out; test -e out/d/a";
    Sandbox::new().shell(script).ok();
}

#[test]
fn a_folder_that_another_programs_archive_leaves_out_is_made_as_mkdir_would() {
    let sandbox = Sandbox::new();
    sandbox.seal("a.twf", tar(&[file("d/a", "1")]));
    sandbox.run("unpack -k key a.twf -C out").ok();
    assert_eq!(sandbox.mode("out/d"), 0o755);
}
