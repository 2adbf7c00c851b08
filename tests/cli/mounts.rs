//! Disks and odd file systems. Most of these take root.

use std::process::Command;

use crate::support::{Outcome, Sandbox, pattern, skip};

/// A loop device over the sandbox's file `image`, which is detached on drop.
struct Disk(String);

impl Disk {
    fn new(sandbox: &Sandbox) -> Option<Self> {
        let output = sandbox.script("losetup --find --show image").output().unwrap();
        if !output.status.success() {
            skip("no loop device can be had");
            return None;
        }
        Some(Self(String::from_utf8(output.stdout).unwrap().trim().into()))
    }
}

impl Drop for Disk {
    fn drop(&mut self) {
        let _ = Command::new("losetup").args(["--detach", &self.0]).status();
    }
}

/// An exFAT file system on the sandbox's folder `stick`, which is unmounted on drop.
pub struct Exfat<'a> {
    sandbox: &'a Sandbox,
    _disk: Disk,
}

impl<'a> Exfat<'a> {
    pub fn mount(sandbox: &'a Sandbox) -> Option<Self> {
        let format = "command -v mount.exfat-fuse && test -w /dev/fuse && truncate -s 16M image && mkfs.exfat image";
        let disk = can(sandbox, format).then(|| Disk::new(sandbox))??;
        sandbox.shell(&format!("mkdir stick; mount.exfat-fuse {} stick >log 2>&1", disk.0)).ok();
        Some(Self { sandbox, _disk: disk })
    }
}

impl Drop for Exfat<'_> {
    fn drop(&mut self) {
        let _ = self.sandbox.script("umount stick").status();
    }
}

/// Whether `script` works. If not, this says that the test is skipped.
pub fn can(sandbox: &Sandbox, script: &str) -> bool {
    let works = sandbox.script(script).output().unwrap().status.success();
    if !works {
        skip(&format!("`{script}` fails here"));
    }
    works
}

#[test]
fn what_is_written_to_a_disk_is_read_back_without_the_rest_of_the_disk() {
    let sandbox = Sandbox::new();
    sandbox.write("image", pattern(1 << 20));
    let Some(Disk(disk)) = &Disk::new(&sandbox) else { return };
    sandbox.run(&format!("encrypt -k key -o {disk} data")).says(1, "already exists");
    let empty = format!("true | twinefish encrypt -k key -f -o {disk}");
    sandbox.refuses(&empty, 1, "does not replace the data");
    for flags in ["", "--mode cbc --cipher twine"] {
        // The second is shorter, so the end of the first follows it.
        for len in [Sandbox::DATA_LEN, 65_536, 0] {
            sandbox.write("part", pattern(len));
            sandbox.run(&format!("encrypt -k key {flags} -f -o {disk} part")).ok();
            sandbox.run(&format!("verify -k key {disk}")).ok();
            assert!(sandbox.decrypted(disk) == pattern(len));
            let tail = sandbox.run(&format!("decrypt -k key --offset -10 {disk}")).ok();
            assert_eq!(tail, pattern(len)[len.saturating_sub(10)..]);
        }
    }
}

#[test]
fn in_a_file_the_bytes_that_follow_are_counted_and_cost_salvage_nothing() {
    let sandbox = Sandbox::encrypted("-k key");
    sandbox.shell("head -c 1000 /dev/zero >>data.twf").ok();
    sandbox.refuses(
        "twinefish decrypt -k key data.twf",
        4,
        "1000 extra bytes follow an intact file",
    );
    sandbox.run("decrypt -k key --salvage data.twf").says(4, "the extra data was ignored");
    assert!(sandbox.read("data") == Sandbox::data());
}

#[test]
fn a_raw_disk_of_macos_needs_force() {
    let sandbox = Sandbox::new();
    // These are the numbers of Linux's null device.
    if can(&sandbox, "mknod rdisk4 c 1 3 && mknod sink c 1 3 && echo >sink") {
        sandbox.refuses("twinefish encrypt -k key -o rdisk4 data", 1, "already exists");
        sandbox
            .shell("twinefish -e -k key -f -o rdisk4 data; twinefish -e -k key -o sink data")
            .ok();
    }
}

#[test]
fn a_bind_mounted_output_is_explained() {
    let sandbox = Sandbox::new();
    sandbox.shell("touch out").ok();
    if can(&sandbox, "unshare -m mount --bind pw out") {
        let script =
            "unshare -m sh -c 'mount --bind pw out && twinefish encrypt -k key -f -o out data'";
        sandbox.refuses(script, 1, "hint: it is a mount point");
    }
}

#[test]
fn on_exfat_no_other_spelling_of_a_name_gets_past_the_checks() {
    let sandbox = Sandbox::new();
    let Some(_stick) = Exfat::mount(&sandbox) else { return };
    sandbox.shell("mkdir two; echo upper >two/A; echo lower >two/a").ok();
    let on_stick = |script: &str| {
        sandbox.shell(&format!(
            "cd stick; cp ../key Backup.key; cp ../data doc; s=0; twinefish {script} || s=$?
             cmp Backup.key ../key; test ! -e doc || cmp doc ../data; ls; rm -r *; exit $s"
        ))
    };
    sandbox.shell("twinefish pack -k key -o two.twf two/.").ok();
    for (args, status, message, left) in [
        ("unpack -k ../key -f ../two.twf", 1, "another member's", "A\nBackup.key\ndoc\n"),
        ("-e -k backup.key -r --remove .", 0, "holds a secret in use", "Backup.key\ndoc.twf\n"),
        ("-e -k backup.key -f -o BACKUP.KEY doc", 1, "key file in use", "Backup.key\ndoc\n"),
        ("-e -k ../key -f --remove -o DOC doc", 1, "same file as an input", "Backup.key\ndoc\n"),
        (
            "-e -k ../key -f --output-dir . ../two/A ../two/a",
            1,
            "another input too",
            "A.twf\nBackup.key\ndoc\n",
        ),
        ("keygen -o new", 1, "other users could read the output", "Backup.key\ndoc\n"),
    ] {
        assert_eq!(on_stick(args).says(status, message), left.as_bytes(), "{args}");
    }
}

#[test]
fn unpacking_over_old_files_needs_no_room_for_two_of_each() {
    let sandbox = Sandbox::new();
    sandbox
        .shell("mkdir tree disk; for i in {10..29}; do head -c 1M /dev/zero >tree/$i; done")
        .ok();
    let mount = "mount -t tmpfs -o size=23m none disk";
    if can(&sandbox, &format!("unshare -m {mount}")) {
        let unpack = "twinefish unpack -f -k key -C disk tree.tar.zst.twf";
        let twice =
            format!("unshare -m sh -ec '{mount}; {unpack}; {unpack}; diff -r tree disk/tree'");
        sandbox.shell(&format!("twinefish pack -k key tree; {twice}")).ok();
    }
}

/// Commands that mount `real` on `mounted`.
const THROUGH_FUSE: [&str; 2] = [
    "bindfs real mounted",
    // In place of ssh and a server, the server's own program.
    "printf '#!/bin/sh\\nexec /usr/lib/openssh/sftp-server\\n' >server; chmod +x server
     sshfs -o ssh_command=$PWD/server :$PWD/real mounted",
];

/// Gives `test` the means to have a script run in each of those mounts.
fn on_fuse(test: impl Fn(&Sandbox, &dyn Fn(&str) -> String)) {
    for mount in THROUGH_FUSE {
        let sandbox = Sandbox::new();
        let mounted = |script: &str| {
            format!(
                "{{ {mount}; }} >log 2>&1; trap 'cd ..; umount mounted' EXIT; cd mounted; {script}"
            )
        };
        if can(&sandbox, &format!("mkdir real mounted; {}", mounted("true"))) {
            test(&sandbox, &mounted);
        }
    }
}

#[test]
fn through_fuse_files_are_removed_and_replaced_and_leave_nothing_hidden() {
    on_fuse(|sandbox, mounted| {
        let script = "cp ../data doc; twinefish encrypt -k ../key --remove doc; ls -A ../real
            twinefish rekey -k ../key --new-key-file ../key doc.twf; ls -A ../real
            echo old >doc; twinefish decrypt -k ../key -f --remove doc.twf; ls -A ../real";
        assert_eq!(sandbox.shell(&mounted(script)).text(), "doc.twf\ndoc.twf\ndoc\n");
        assert!(sandbox.read("real/doc") == Sandbox::data());
    });
}

#[test]
fn plaintext_that_fuse_keeps_for_another_reader_is_named() {
    on_fuse(|sandbox, mounted| {
        let script = "cp ../data doc; twinefish encrypt -k ../key --remove doc 5<doc";
        sandbox.shell(&mounted(script)).says(1, "keeps its old content as .fuse_hidden");
    });
}

#[test]
fn in_a_container_a_lower_layers_file_with_hard_links_does_not_look_changed() {
    let sandbox = Sandbox::new();
    let in_container = |script: &str| {
        format!(
            "unshare -Urm bash -ec 'mount -t tmpfs none layers; cd layers; mkdir lower upper work all
             cp ../data lower/a; twinefish -k ../key <../data >lower/b.twf
             ln lower/a lower/a2; ln lower/b.twf lower/b2.twf
             mount -t overlay -o userxattr,lowerdir=lower,upperdir=upper,workdir=work none all; cd all; {script}'"
        )
    };
    if !can(&sandbox, &format!("mkdir layers; {}", in_container("true"))) {
        return;
    }
    for (args, left) in [
        ("encrypt -k ../../key -f -o b.twf a", "a a2 b.twf b2.twf"),
        ("encrypt -k ../../key --remove a a2", "a.twf a2.twf b.twf b2.twf"),
        ("rekey -k ../../key --new-key-file ../../key b.twf b2.twf", "a a2 b.twf b2.twf"),
    ] {
        let listed = sandbox.shell(&in_container(&format!("twinefish {args}; ls -A | xargs")));
        assert_eq!(listed.text().trim(), left, "{args}");
    }
}
