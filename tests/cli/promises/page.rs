//! The tests that docs/security.md names must not be renamed or deleted unnoticed.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use walkdir::WalkDir;

/// The names of the tests in this package's own sources.
fn test_names(top: &Path) -> HashSet<String> {
    let entries = ["src", "tests"].into_iter().flat_map(|name| WalkDir::new(top.join(name)));
    let paths = entries.map(|entry| entry.unwrap().into_path());
    let sources = paths.filter(|path| path.extension().is_some_and(|extension| extension == "rs"));
    let name_in = |item: &str| Some(item.split_once("fn ")?.1.split_once('(')?.0.to_owned());
    let names_in = |code: String| Vec::from_iter(code.split("#[test]\n").skip(1).flat_map(name_in));
    sources.flat_map(|path| names_in(fs::read_to_string(path).unwrap())).collect()
}

#[test]
fn every_test_that_the_security_page_names_exists() {
    let top = Path::new(env!("CARGO_MANIFEST_DIR"));
    let page = fs::read_to_string(top.join("docs/security.md")).unwrap();
    // Nothing else on the page is three or more lower-case words that underscores join.
    let is_test_name = |word: &&str| word.matches('_').count() >= 2 && *word == word.to_lowercase();
    let words = page.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
    let (named, known) = (Vec::from_iter(words.filter(is_test_name)), test_names(top));
    assert!(!named.is_empty(), "the page names no test");
    let missing = Vec::from_iter(named.into_iter().filter(|&name| !known.contains(name)));
    assert!(missing.is_empty(), "docs/security.md names tests that do not exist: {missing:?}");
}
