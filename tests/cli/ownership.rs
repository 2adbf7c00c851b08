//! What replaces a file keeps its owner, group and ACL where it may, and never widens access.

use std::os::unix::fs::MetadataExt;

use assert_cmd::assert::OutputAssertExt;
use rustix::fs::{XattrFlags, getxattr, setxattr};

use crate::support::fault::{self, Fault};
use crate::support::{Outcome, Sandbox, skip};

const ACL: &str = "system.posix_acl_access";
const REKEY: &str = "rekey -k key --new-key-file key data.twf";
const NO_CHOWN: Fault = Fault::FailWith(&[libc::SYS_fchown], libc::EIO);

/// As Linux stores `user::rw- user:1234:rw- group::--- mask::rw- other::---`, which shows as 0660.
fn acl() -> Vec<u8> {
    let entries: [(u16, u16, u32); 5] =
        [(1, 6, !0), (2, 6, 1234), (4, 0, !0), (16, 6, !0), (32, 0, !0)];
    let encode = |(tag, rights, id): (u16, u16, u32)| {
        [&tag.to_le_bytes()[..], &rights.to_le_bytes(), &id.to_le_bytes()].concat()
    };
    [vec![2, 0, 0, 0], entries.map(encode).concat()].concat()
}

fn set_acl(sandbox: &Sandbox, name: &str, attribute: &str) -> bool {
    let result = setxattr(sandbox.path(name), attribute, &acl(), XattrFlags::empty());
    result.inspect_err(|_| skip("this file system has no ACLs")).is_ok()
}

fn acl_of(sandbox: &Sandbox, name: &str) -> Option<Vec<u8>> {
    let mut bytes = [0; 256];
    getxattr(sandbox.path(name), ACL, &mut bytes).ok().map(|len| bytes[..len].to_vec())
}

fn give_away(sandbox: &Sandbox, name: &str, group: u32) -> bool {
    let result = std::os::unix::fs::chown(sandbox.path(name), Some(1234), Some(group));
    result.inspect_err(|_| skip("only root can give a file away")).is_ok()
}

fn access(sandbox: &Sandbox, name: &str) -> (u32, u32, u32) {
    (sandbox.stat(name).uid(), sandbox.stat(name).gid(), sandbox.mode(name))
}

#[test]
fn root_leaves_a_users_file_with_that_user() {
    let sandbox = Sandbox::new();
    if !give_away(&sandbox, "data", 2000) {
        return;
    }
    sandbox.shell("chmod 644 data; twinefish encrypt -k key --remove data").ok();
    assert_eq!(access(&sandbox, "data.twf"), (1234, 2000, 0o644));
    sandbox.shell("chmod 664 pw; twinefish encrypt -k key -f -o data.twf pw").ok();
    assert_eq!(access(&sandbox, "data.twf"), (1234, 2000, 0o644));
    sandbox.run("decrypt -k key --remove data.twf").ok();
    assert_eq!(access(&sandbox, "data"), (1234, 2000, 0o600));
}

#[test]
fn a_stranger_gains_nothing_by_planting_a_file_in_a_shared_directory() {
    let sandbox = Sandbox::encrypted("-k key");
    sandbox.shell("mkdir -m 1777 tmp; touch tmp/out").ok();
    if give_away(&sandbox, "tmp/out", 2000) {
        sandbox.run("decrypt -k key -f -o tmp/out data.twf").ok();
        assert_eq!(access(&sandbox, "tmp/out"), (0, 0, 0o600));
    }
}

#[test]
fn a_group_that_cannot_be_kept_passes_its_rights_to_no_other() {
    let sandbox = Sandbox::encrypted("-k key");
    if fault::available() && give_away(&sandbox, "data.twf", 2000) {
        sandbox.shell("chmod 2664 data.twf").ok();
        sandbox.faulty(&[NO_CHOWN], REKEY).assert().says(0, "its owner or group cannot be kept");
        assert_eq!(access(&sandbox, "data.twf"), (0, 0, 0o644));
    }
}

#[test]
fn an_acl_goes_with_the_file_and_its_mask_never_becomes_the_groups_rights() {
    let sandbox = Sandbox::new();
    if !set_acl(&sandbox, "data", ACL) {
        return;
    }
    sandbox.run("encrypt -k key -o copy data").ok();
    assert_eq!((acl_of(&sandbox, "copy"), sandbox.mode("copy")), (None, 0o600));
    for args in ["encrypt -k key --remove data", REKEY] {
        sandbox.run(args).ok();
        assert_eq!((acl_of(&sandbox, "data.twf"), sandbox.mode("data.twf")), (Some(acl()), 0o660));
    }
    if fault::available() {
        sandbox.faulty(&[Fault::NoHardLinks], REKEY).assert().ok();
        assert_eq!(acl_of(&sandbox, "data.twf"), Some(acl()));
        let mut no_acls =
            sandbox.faulty(&[Fault::FailWith(&[libc::SYS_fsetxattr], libc::EIO)], REKEY);
        sandbox.unchanged_by(|| no_acls.assert()).says(1, "would be locked out");
    }
}

#[test]
fn a_file_is_not_replaced_if_its_owner_could_no_longer_read_it() {
    let sandbox = Sandbox::encrypted("-k key");
    // We read it by way of its group, which its owner is not in.
    if fault::available() && give_away(&sandbox, "data.twf", 0) {
        sandbox.shell("chmod 660 data.twf").ok();
        for args in [REKEY, "edit -k key data.twf"] {
            let mut command = sandbox.faulty(&[NO_CHOWN], args);
            command.env("VISUAL", "touch opened; :");
            sandbox.unchanged_by(|| command.assert()).says(1, "would be locked out");
        }
    }
}

#[test]
fn an_archive_gives_nobody_what_an_acl_kept_from_them() {
    let sandbox = Sandbox::new();
    sandbox.write("tree/pay", "text");
    if set_acl(&sandbox, "tree/pay", ACL) {
        sandbox.shell("twinefish pack -q -k key -c tree | twinefish unpack -k key -C out").ok();
        assert_eq!((sandbox.mode("tree/pay"), sandbox.mode("out/tree/pay")), (0o660, 0o600));
    }
}

#[test]
fn an_archived_groups_rights_pass_to_no_other_group() {
    let sandbox = Sandbox::new();
    sandbox.shell("mkdir -m 755 tree; cp data tree/pay; chmod 764 tree/pay").ok();
    if fault::available() && give_away(&sandbox, "tree/pay", 2000) {
        sandbox.run("pack -k key -o a tree").ok();
        let mut unpack = sandbox.faulty(&[NO_CHOWN], "unpack -k key a -C out");
        unpack.assert().says(1, "their owners could not be set");
        assert_eq!(access(&sandbox, "out/tree/pay"), (0, 0, 0o744));
    }
}

#[test]
fn a_replacement_takes_no_acl_from_its_directory() {
    let sandbox = Sandbox::encrypted("-k key");
    if set_acl(&sandbox, ".", "system.posix_acl_default") {
        sandbox.run(REKEY).ok();
        assert_eq!((acl_of(&sandbox, "data.twf"), sandbox.mode("data.twf")), (None, 0o644));
    }
}

#[test]
fn an_owner_who_is_in_the_files_group_is_not_locked_out() {
    let sandbox = Sandbox::encrypted("-k key");
    if crate::mounts::can(&sandbox, "chown daemon: data.twf; chmod 660 data.twf") {
        // As another member of that group, who cannot give a file away.
        let member = "setpriv --regid daemon --clear-groups --bounding-set -chown";
        sandbox.shell(&format!("{member} twinefish {REKEY}")).says(0, "its owner or group");
    }
}

#[test]
fn a_file_that_cannot_be_read_is_replaced_by_a_private_one() {
    let sandbox = Sandbox::new();
    sandbox.shell("touch out; chmod 066 out; twinefish encrypt -k key -f -o out data").ok();
    assert_eq!(sandbox.mode("out"), 0o600);
}

#[test]
fn a_user_gives_a_member_its_group_or_else_none_of_that_groups_rights() {
    let sandbox = Sandbox::new();
    if fault::available() && give_away(&sandbox, "data", 2000) {
        // A copy, since that user may be unable to reach the build's folder.
        let script =
            "chmod 664 data; twinefish pack -k key -o a data; cp $(which twinefish) program
            chmod 644 a; chmod 777 .
            for groups in 2000 3000; do
                setpriv --reuid 5 --regid 5 --groups $groups ./program unpack -k key a -C $groups
            done";
        sandbox.shell(script).ok();
        assert_eq!(access(&sandbox, "2000/data"), (5, 2000, 0o664));
        assert_eq!(access(&sandbox, "3000/data"), (5, 5, 0o644));
    }
}
