//! Plain answers for what only Unix needs care over.

use std::fs::File;
use std::io;
use std::path::Path;

pub fn open_regular(path: &Path, _follows_link: bool) -> io::Result<File> {
    File::open(path)
}
