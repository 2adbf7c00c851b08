//! `twinefish keygen`

use std::io::Write;

use anyhow::{Context, Result};
use twinefish::{Error, Key};
use zeroize::Zeroizing;

use crate::args::Keygen;
use crate::output::{Content, Overwrite, Target, Writer, plan};
use crate::sys::{self, Kind, Stat};

const WORDS: usize = 10;

pub fn run(args: &Keygen) -> Result<()> {
    let target = plan::text_target(args.output.as_deref(), &[], Overwrite::Never)?;
    let key = Key::generate()?;
    let text = if args.words { as_words(&key) } else { as_key_file(&key)? };
    write(&text, &target).with_context(|| target.name())
}

fn as_key_file(key: &Key) -> Result<Zeroizing<Vec<u8>>> {
    let mut digits = Zeroizing::new([0; 64]);
    hex::encode_to_slice(key.as_bytes(), &mut *digits)?;
    Ok(Zeroizing::new(
        [b"# twinefish key: keep it secret, and keep a copy\n", &digits[..], b"\n"].concat(),
    ))
}

/// The list has 2¹¹ words, so each takes eleven random bits with no bias.
fn as_words(random: &Key) -> Zeroizing<Vec<u8>> {
    let list: &[&str; 2048] = bip39::Language::English.word_list();
    let pairs = &random.as_bytes().as_chunks().0[..WORDS];
    let words = pairs.iter().map(|&pair| list[usize::from(u16::from_le_bytes(pair)) % list.len()]);
    let mut text = Zeroizing::new(Vec::with_capacity(WORDS * 16));
    for (i, word) in (1..).zip(words) {
        text.extend(word.as_bytes());
        text.push(if i == WORDS { b'\n' } else { b' ' });
    }
    text
}

fn write(text: &[u8], target: &Target) -> Result<()> {
    let mut output = Writer::open(target, Content::Text)?;
    // This also covers `keygen > key`, where the shell has made the file.
    if Stat::of_file(output.file()).is_ok_and(|stat| stat.kind == Kind::Regular && stat.len == 0) {
        sys::set_mode(output.file(), 0o600)?;
    }
    output.write_all(text).map_err(Error::Write)?;
    output.commit()
}
