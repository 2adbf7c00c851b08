//! `pack` and `unpack`.

mod build;
mod everyday;
mod faults;
mod hostile;
mod members;
mod other_tars;
mod private_folders;
mod salvage;

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;

use crate::support::{Outcome, Sandbox, skip};

const FRAME: usize = 4 << 20;
const ARCHIVE: &str = "tree.tar.zst.twf";

/// Makes `tree`, with one of each thing that an archive keeps.
const MAKE_TREE: &str = r#"
    long=$(printf 'n%.0s' {1..200})
    mkdir -p tree/{empty,sub/deep,sealed} tree/$long/$long
    cp data tree/data; : > tree/nothing; echo one > tree/sub/one; echo two > tree/sub/deep/two
    echo long > tree/$long/$long/$long; echo latin > tree/$'caf\xe9'; echo utf > 'tree/café au lait'
    echo in > tree/sealed/in; ln tree/sub/one tree/z-same; ln tree/$long/$long/$long tree/z-long
    ln -s sub/one tree/link; ln -s /nowhere/$long tree/dangling; ln -s sub tree/folder-link
    chmod 751 tree/data; chmod 400 tree/nothing; chmod 555 tree/sealed; chmod 1777 tree/empty
    find tree -exec touch -h -d @1500000000 {} +
    touch -d @9000000000 tree/data; touch -d @-86400 tree/nothing; touch -d @1000 tree/sub"#;

/// Adds to `tree` what needs more than tar's plain headers.
const ADD_HOLES_AND_FRACTIONS: &str = r#"
    for i in {1..30}; do echo $i >> tree/holes; truncate -s +99K tree/holes; done
    truncate -s 5M tree/only-hole tree/$long/hole-first; echo end >> tree/$long/hole-first
    echo lines > tree/$long/$'two\nlines'
    touch -h -d @1600000000.000000001 tree/{.,holes,only-hole,link,$long/{.,hole-first,two*}}"#;

/// So that each member of `tree` has one block of headers, for tests that count on where frames end.
const WHOLE_SECONDS: &str = "find tree -exec touch -d @1500000000 {} +";

/// Bytes that do not compress.
fn noise(seed: usize, len: usize) -> Vec<u8> {
    let mut bytes = vec![0; len];
    blake3::Hasher::new().update(&seed.to_le_bytes()).finalize_xof().fill(&mut bytes);
    bytes
}

/// False, after saying so, if one of these programs is missing.
fn has_programs(programs: &str) -> bool {
    let status = Sandbox::new().script(&format!("type {programs}")).output().unwrap().status;
    if !status.success() {
        skip(&format!("it needs {programs}"));
    }
    status.success()
}

impl Sandbox {
    /// With `tree`, and that packed.
    fn packed() -> Self {
        let sandbox = Self::new();
        sandbox.shell(MAKE_TREE).ok();
        sandbox.run("pack -k key tree").ok();
        sandbox
    }

    /// With `count` files of noise in `tree`, named from `00` on, and that packed.
    fn packed_noise(count: usize, len: usize) -> Self {
        let sandbox = Self::new();
        (0..count).for_each(|i| sandbox.write(format!("tree/{i:02}"), noise(i, len)));
        sandbox.shell(&format!("{WHOLE_SECONDS}; twinefish pack -k key tree")).ok();
        sandbox
    }

    /// Encrypts `plaintext` as `name`.
    fn seal(&self, name: &str, plaintext: impl AsRef<[u8]>) {
        self.write("plaintext", plaintext);
        self.run(&format!("encrypt -k key -f -o {name} plaintext")).ok();
    }

    /// All that an archive keeps of each thing in `folder`, and of the folder itself.
    fn describe(&self, folder: &str) -> BTreeMap<PathBuf, String> {
        let root = self.path(folder);
        let describe = |entry: walkdir::Result<walkdir::DirEntry>| {
            let path = entry.unwrap().into_path();
            let stat = path.symlink_metadata().unwrap();
            let content = stat.is_file().then(|| blake3::hash(&fs::read(&path).unwrap()));
            let links = (!stat.is_dir()).then(|| stat.nlink());
            let (owner, target) = ((stat.uid(), stat.gid()), fs::read_link(&path).ok());
            let all = (stat.mtime(), stat.mtime_nsec(), owner, links, target, content);
            (path.strip_prefix(&root).unwrap().into(), format!("{:o} {all:?}", stat.mode()))
        };
        walkdir::WalkDir::new(&root).into_iter().map(describe).collect()
    }

    /// The paths under `folder`, in order.
    fn names(&self, folder: &str) -> Vec<String> {
        self.describe(folder).keys().skip(1).map(|path| path.to_string_lossy().into()).collect()
    }
}
