//! There and back, and what stays out.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::os::unix::net::UnixListener;

use rustix::fs::XattrFlags;

use super::{
    ADD_HOLES_AND_FRACTIONS, ARCHIVE, FRAME, MAKE_TREE, WHOLE_SECONDS, has_programs, noise,
};
use crate::support::{CHEAP, Outcome, Sandbox, skip, test_data};

#[test]
fn a_tree_comes_back_as_it_was_from_a_file_a_pipe_and_armor() {
    let sandbox = Sandbox::packed();
    for (out, script) in [
        ("a", format!("twinefish unpack -k key {ARCHIVE} -C a")),
        ("b", format!("mkdir b; cd b; cat ../{ARCHIVE} | twinefish unpack -j1 -k ../key")),
        ("c", format!("twinefish unpack -k key - -C c < {ARCHIVE}")),
        (
            "d",
            format!(
                "twinefish pack -a --mode cbc --passphrase-file pw {CHEAP} -o text tree/
                 twinefish unpack --passphrase-file pw text -C d"
            ),
        ),
    ] {
        sandbox.shell(&script).ok();
        assert_eq!(sandbox.describe(&format!("{out}/tree")), sandbox.describe("tree"), "{script}");
    }
    assert_eq!(sandbox.mode(ARCHIVE), 0o600);
}

#[test]
fn members_may_end_anywhere_about_the_end_of_a_frame() {
    let sandbox = Sandbox::new();
    let lens = [FRAME - 1024, 1, FRAME - 511, 0, 2 * FRAME - 512, 7, FRAME - 512];
    for (i, len) in lens.into_iter().enumerate() {
        sandbox.write(format!("tree/{i}"), noise(i, len));
    }
    sandbox.shell(&format!("{WHOLE_SECONDS}; twinefish pack -k key tree")).ok();
    sandbox.run(&format!("unpack -k key {ARCHIVE} -C all")).ok();
    assert_eq!(sandbox.describe("all/tree"), sandbox.describe("tree"));
    sandbox.run(&format!("unpack -k key {ARCHIVE} -C some tree/1 tree/4 tree/6")).ok();
    assert_eq!(sandbox.names("some/tree"), ["1", "4", "6"]);
    assert!([1, 4, 6].iter().all(|&i| sandbox.read(format!("some/tree/{i}")) == noise(i, lens[i])));
}

#[test]
fn root_keeps_owners() {
    if !rustix::process::geteuid().is_root() {
        return skip("only root can give files away");
    }
    let sandbox = Sandbox::new();
    sandbox.shell(&format!("{MAKE_TREE}; chown -hR 3000000:12 tree/{{sub,link}}")).ok();
    sandbox.shell("twinefish pack -k key -c tree | twinefish unpack -k key -C out").ok();
    assert_eq!(sandbox.describe("out/tree"), sandbox.describe("tree"));
}

#[test]
fn it_takes_public_keys_and_signatures() {
    let sandbox = Sandbox::packed();
    for name in ["age-x25519", "age-x25519.pub", "ssh-ed25519", "ssh-ed25519.pub", "ssh-rsa.pub"] {
        fs::copy(test_data(&format!("keys/{name}")), sandbox.path(name)).unwrap();
    }
    sandbox.run("pack -q -T age-x25519.pub --sign ssh-ed25519 -o signed tree").ok();
    let unpack = "unpack -q -i age-x25519 --signer ssh-ed25519.pub signed";
    for (out, flags) in [("all", ""), ("some", "tree"), ("salvaged", "--salvage")] {
        sandbox.run(&format!("{unpack} -C {out} {flags}")).ok();
        assert_eq!(sandbox.describe(&format!("{out}/tree")), sandbox.describe("tree"));
    }
    for flags in ["-C out", "--list", "--salvage -C out"] {
        let distrust =
            format!("twinefish unpack -k key -i age-x25519 --signer ssh-rsa.pub {flags}");
        sandbox.refuses(&format!("{distrust} signed"), 6, "not trusted");
        sandbox.refuses(&format!("{distrust} {ARCHIVE}"), 6, "not signed");
    }
}

#[test]
fn the_frozen_archive_opens() {
    let sandbox = Sandbox::new();
    sandbox.shell(MAKE_TREE).ok();
    fs::copy(test_data("archive-v1/tree.tar.zst.twf"), sandbox.path(ARCHIVE)).unwrap();
    sandbox.run(&format!("unpack -k key {ARCHIVE} -C out")).ok();
    assert_eq!(sandbox.describe("out/tree"), sandbox.describe("tree"));
    let listed = sandbox.run(&format!("unpack -k key --list --json {ARCHIVE}")).ok();
    assert_eq!(listed, fs::read(test_data("archive-v1/tree.jsonl")).unwrap());
}

#[test]
fn the_frozen_archive_with_holes_and_exact_times_opens() {
    let sandbox = Sandbox::new();
    sandbox.shell(&format!("{MAKE_TREE}; {ADD_HOLES_AND_FRACTIONS}")).ok();
    fs::copy(test_data("archive-v1/holes.tar.zst.twf"), sandbox.path(ARCHIVE)).unwrap();
    sandbox.run(&format!("unpack -k key {ARCHIVE} -C out")).ok();
    assert_eq!(sandbox.describe("out/tree"), sandbox.describe("tree"));
}

#[test]
fn inputs_go_under_their_last_names() {
    let sandbox = Sandbox::new();
    sandbox.shell("mkdir -p a/b.d c/b.d empty; : > a/b.d/x; ln -s a/b.d link").ok();
    for (script, names) in [
        ("twinefish pack -k key a/b.d/; cat a/b.d.tar.zst.twf", "b.d/\nb.d/x\n"),
        ("twinefish pack -k key -c $PWD/a/b.d data", "b.d/\nb.d/x\ndata\n"),
        ("twinefish pack -k key -c link", "link/\nlink/x\n"),
        ("twinefish pack -k key -c empty/..//empty", "empty/\n"),
        ("cd empty; twinefish pack -k ../key .; cat empty.tar.zst.twf", ""),
        ("cd a/b.d; twinefish pack -k ../../key -c .", "x\n"),
    ] {
        let listed =
            sandbox.shell(&format!("({script}) > x.twf; twinefish unpack -k key -l x.twf"));
        assert_eq!(listed.text(), names, "{script}");
    }
    for (args, status, message) in [
        ("-o out a/b.d c/b.d", 2, "c/b.d: another input would have the same name"),
        ("a c", 2, "name the output with -o"),
        ("-", 2, "stdin cannot be packed"),
        ("missing", 1, "missing: No such file"),
        ("a/b.d", 1, "already exists"),
        ("-f -o data data", 1, "the same file as an input"),
        ("--level 23 a", 2, "1..=22"),
    ] {
        sandbox.refuses(&format!("twinefish pack -k key {args}"), status, message);
    }
}

#[test]
fn the_output_the_secrets_and_the_excluded_stay_out() {
    let sandbox = Sandbox::new();
    let make = "mkdir -p t/{build,src/build}; touch t/{a.tmp,b,old,build/c,src/{d.tmp,build/e}}";
    sandbox.shell(&format!("{make}; ln key t/key; mkfifo t/fifo")).ok();
    let pack = "twinefish pack -k key --exclude '*.tmp' --exclude /build/ t";
    for output in ["-f -o t/old", "-c > t/old"] {
        let packed = sandbox.shell(&format!("{pack} {output}"));
        packed.stderr(predicates::str::contains("1 FIFO, t/fifo")).says(0, "t/key: skipped");
        let listed = sandbox.run("unpack -k key --list t/old").text();
        assert_eq!(listed, "t/\nt/b\nt/src/\nt/src/build/\nt/src/build/e\n");
    }
}

#[test]
fn each_sort_of_thing_that_is_not_kept_takes_one_line() {
    if !has_programs("setfacl") {
        return;
    }
    let sandbox = Sandbox::new();
    let make = "mkdir -p t/d; touch t/{a,b}; ln t/a t/same; mkfifo t/fifo{1..3}
        setfacl -m u:7:r t/a; setfacl -d -m u:7:r t/d";
    sandbox.shell(make).ok();
    UnixListener::bind(sandbox.path("t/socket")).unwrap();
    rustix::fs::setxattr(sandbox.path("t/b"), "user.note", b"1", XattrFlags::empty()).unwrap();
    sandbox.run("pack -k key t").success().stderr(
        "warning: left out of the archive: 3 FIFOs, such as t/fifo1\n\
         warning: left out of the archive: 1 socket, t/socket\n\
         warning: left out of the archive: the ACL of 2 members, such as t/a\n\
         warning: left out of the archive: the extended attributes of 1 member, t/b\n",
    );
}

#[test]
fn holes_are_neither_read_nor_written() {
    let sandbox = Sandbox::new();
    let make = "mkdir tree; truncate -s 1T tree/huge; truncate -s 100K tree/small
        dd if=data of=tree/huge bs=1M seek=600000 conv=notrunc status=none; echo end >> tree/small";
    sandbox.shell(&format!("{make}; twinefish pack -k key tree")).ok();
    sandbox.run(&format!("unpack -k key {ARCHIVE} -C out")).ok();
    for name in ["tree/huge", "tree/small"] {
        let [old, new] = [name, &format!("out/{name}")].map(|name| sandbox.stat(name));
        assert!(new.len() == old.len() && new.blocks() <= 2 * old.blocks(), "{name}");
    }
    sandbox.shell("cmp {.,out}/tree/small; cmp -n 300000 -i 0:600000M data out/tree/huge").ok();
}

#[test]
fn padding_hides_small_differences_of_length() {
    let sandbox = Sandbox::new();
    let plaintext_len = |len, flags| {
        sandbox.write("tree/file", noise(0, len));
        sandbox.run(&format!("pack -f -k key {flags} tree")).ok();
        sandbox.decrypted(ARCHIVE).len()
    };
    assert_eq!([0, 3000].map(|len| plaintext_len(len, "")), [4096; 2]);
    // The second has several frames of padding.
    assert_eq!([8_600_000, 8_390_000].map(|len| plaintext_len(len, "")), [33 << 18; 2]);
    sandbox.run(&format!("unpack -k key -C out {ARCHIVE}")).ok();
    assert!((3000..3400).contains(&plaintext_len(3000, "--no-pad")));
}

#[test]
fn a_higher_level_compresses_better() {
    let sandbox = Sandbox::new();
    sandbox.shell("seq 30000 > numbers").ok();
    let len = |level| sandbox.run(&format!("pack -k key -c --level {level} numbers")).ok().len();
    assert!(len(19) < len(1));
}

#[test]
fn nothing_is_replaced_without_force() {
    let sandbox = Sandbox::packed();
    let (before, unpack) = (sandbox.describe("tree"), format!("twinefish unpack -k key {ARCHIVE}"));
    let change = "echo new > tree/data; chmod 700 tree/sub; chmod u+w tree/sealed
        rm -r tree/{link,z-same,empty}; ln -s ../pw tree/z-same; echo a | tee tree/link > tree/empty";
    sandbox.shell(change).ok();
    sandbox.refuses(&unpack, 1, "tree/data: already exists");
    assert_eq!(sandbox.mode("tree/sub"), 0o700);
    sandbox.shell(&format!("{unpack} --force")).ok();
    assert_eq!(sandbox.describe("tree"), before);
    assert_eq!(sandbox.read("pw"), crate::support::PASSPHRASE.as_bytes());
}

#[test]
fn force_fills_a_read_only_folder_and_leaves_it_so() {
    let sandbox = Sandbox::packed();
    let before = sandbox.describe("tree/sealed");
    for member in ["", "tree/sealed/in"] {
        sandbox.shell("echo changed > tree/sealed/in").ok();
        sandbox.run(&format!("unpack -f -k key {ARCHIVE} {member}")).ok();
        assert_eq!(sandbox.describe("tree/sealed"), before, "{member}");
    }
}

#[test]
fn verbose_names_each_member() {
    let sandbox = Sandbox::packed();
    sandbox.run("pack -v -k key -o again tree").says(0, "tree/sub/deep/two");
    sandbox.run("unpack -v -k key again -C out").says(0, "tree/sub/deep/two");
}

#[test]
fn what_is_no_archive_is_refused() {
    let sandbox = Sandbox::encrypted("-k key");
    sandbox.seal("empty.twf", "");
    sandbox.write("other", "11".repeat(32));
    for (args, status, message) in [
        ("-k key data.twf", 5, "data.twf: the decrypted data is neither a .tar nor a .tar.zst"),
        ("-k key empty.twf", 5, "neither"),
        ("-k key pw -C out", 5, "not a twinefish file"),
        ("-k other data.twf -C out", 3, "wrong key"),
        ("-k key data.twf --json", 2, "--list"),
    ] {
        sandbox.refuses(&format!("twinefish unpack {args}"), status, message);
    }
}

#[test]
fn arguments_get_the_paths_that_a_mirror_gives_them() {
    let sandbox = Sandbox::new();
    sandbox.shell("mkdir -p d/sub; touch d/sub/a b.tmp").ok();
    for (i, (arguments, expected)) in [
        ("d", "d/sub/a"),
        ("d/", "d/sub/a"),
        ("d/.", "sub/a"),
        ("d/./", "sub/a"),
        ("d/sub/..", "sub/a"),
        ("d/sub b.tmp --exclude '*.tmp'", "sub/a"),
    ]
    .into_iter()
    .enumerate()
    {
        let script = format!(
            "twinefish pack -k key -c {arguments} | twinefish unpack -k key -C packed{i}
             twinefish encrypt -k key -r {arguments} --output-dir mirror{i}
             find packed{i} mirror{i} -type f -printf '%P '"
        );
        assert_eq!(sandbox.shell(&script).text(), format!("{expected} {expected}.twf "));
    }
}

#[test]
fn a_tree_that_is_deeper_than_the_folders_kept_open_comes_back() {
    let sandbox = Sandbox::new();
    let make = "p=tree; for i in {1..70}; do p+=/d; mkdir -p $p $p-side; echo $i | tee $p/{a,z} >$p-side/f; done";
    sandbox.shell(&format!("{make}; find tree -exec touch -d @1000 {{}} +")).ok();
    sandbox.shell("twinefish pack -k key -c tree | twinefish unpack -k key -C out").ok();
    assert_eq!(sandbox.describe("out/tree"), sandbox.describe("tree"));
}

#[test]
fn members_of_several_folders_go_each_into_their_own() {
    let sandbox = Sandbox::new();
    ["a/x/1", "b/x/2"].iter().for_each(|name| sandbox.write(name, name));
    sandbox.shell("twinefish pack -k key -c a b | twinefish unpack -k key -C out").ok();
    assert_eq!(sandbox.names("out"), ["a", "a/x", "a/x/1", "b", "b/x", "b/x/2"]);
}

#[test]
fn a_file_that_is_named_twice_is_packed_under_both_names() {
    let script =
        "ln -s data link; twinefish pack -k key -c data link | twinefish unpack -k key -C out
        cmp data out/data; cmp data out/link";
    Sandbox::new().shell(script).ok();
}

#[test]
fn the_tar_has_its_end_and_a_top_only_if_that_is_private() {
    let sandbox = Sandbox::new();
    ["a/1", "b/2"].iter().for_each(|name| sandbox.write(name, "text"));
    for (mode, expected) in [("755", "1 2"), ("750", "./ 1 2")] {
        let script = format!("chmod {mode} a b; twinefish pack -f -k key -o both a/. b/.");
        sandbox.shell(&script).ok();
        let bytes = zstd::decode_all(&sandbox.decrypted("both")[..]).unwrap();
        assert!(bytes.len().is_multiple_of(512) && bytes.ends_with(&[0; 1024 + 508]));
        let mut archive = tar::Archive::new(&bytes[..]);
        let names = archive.entries().unwrap().map(|entry| entry.unwrap().path_bytes().to_vec());
        assert_eq!(Vec::from_iter(names).join(&b' '), expected.as_bytes());
    }
}

#[test]
fn a_path_may_have_4096_bytes() {
    for (last_name_len, status) in [(75, 0), (76, 1), (200, 1)] {
        // With `tree` and the slashes, the folders take 4,021 bytes.
        let script = format!(
            "(mkdir tree; cd tree; for _ in {{1..16}}; do mkdir {0}; cd {0}; done; : >{1})
             trap 'rm -r tree' EXIT; twinefish pack -k key tree",
            "d".repeat(250),
            "f".repeat(last_name_len)
        );
        let message = if status == 0 { "" } else { "longer than 4,096 bytes" };
        Sandbox::new().shell(&script).says(status, message);
    }
}

#[test]
fn a_link_keeps_a_time_before_1970() {
    let script = "mkdir d; ln -s x d/l; touch -h -d @-1000.25 d/l
        twinefish pack -k key -c d | twinefish unpack -k key -C out";
    let sandbox = Sandbox::new();
    sandbox.shell(script).ok();
    assert_eq!(sandbox.describe("out/d"), sandbox.describe("d"));
}

#[test]
fn zeros_alone_are_an_empty_archive_and_zeros_before_data_are_none() {
    let sandbox = Sandbox::new();
    sandbox.seal("empty.twf", [0; 10_240]);
    assert_eq!(sandbox.run("unpack -k key --list empty.twf").ok(), b"");
    sandbox.seal("disk.twf", [&[0; 10_240][..], b"data"].concat());
    sandbox.refuses("twinefish unpack -k key disk.twf", 5, "neither");
}
