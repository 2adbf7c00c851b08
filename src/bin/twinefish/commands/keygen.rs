//! `twinefish keygen`

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};
use twinefish::public_keys::PrivateKey;
use twinefish::{Error, Key};
use zeroize::Zeroizing;

use crate::args::{Keygen, PairType};
use crate::files::output::{Content, Overwrite, Target, Writer, plan};
use crate::report::{Failure, ui};
use crate::secrets::{Origin, SecretReader, public_keys};
use crate::sys::{self, Kind, Stat};

const WORDS: usize = 10;

pub fn run(args: &Keygen) -> Result<()> {
    let target = plan::text_target(args.output.as_deref(), &[], Overwrite::Never)?;
    let write = |text: &[u8], is_secret| {
        write(text, &target, is_secret).with_context(|| target.name())?.commit()
    };
    let with_comment = |comment: &str, key: &[u8]| {
        let comment = if args.bare { "" } else { comment };
        Zeroizing::new([comment.as_bytes(), key, b"\n"].concat())
    };
    if let Some(path) = &args.public {
        return write(public_keys_of(path)?.as_bytes(), false);
    }
    if let Some(kind) = args.pair {
        let private = match kind {
            PairType::Pq => PrivateKey::generate_post_quantum(),
            PairType::X25519 => PrivateKey::generate_x25519(),
        };
        let (public, secret) = (private.public_key()?, private.to_secret_text().context("no key")?);
        let comment = format!(
            "# twinefish identity: keep it secret, and keep a copy\n# public key: {public}\n"
        );
        write(&with_comment(&comment, secret.as_bytes()), true)?;
        if io::stderr().is_terminal() {
            ui::note(format_args!("public key: {public}"));
        }
        return Ok(());
    }
    let (key, mut digits) = (Key::generate()?, Zeroizing::new([0; 64]));
    if args.words {
        return write(&as_words(&key), true);
    }
    hex::encode_to_slice(key.as_bytes(), &mut *digits)?;
    write(&with_comment("# twinefish key: keep it secret, and keep a copy\n", &*digits), true)
}

fn public_keys_of(path: &Path) -> Result<String> {
    let origin = Origin::file("--public", path);
    let keys = public_keys::private_keys(&SecretReader::new(&[]).bytes(&origin)?, &origin)?;
    let line = |key: &PrivateKey| key.public_key().map(|key| ui::escape(key.to_string()) + "\n");
    keys.iter().map(line).collect::<Result<_, _>>().with_context(|| origin.name())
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

fn write(text: &[u8], target: &Target, is_secret: bool) -> Result<Writer> {
    let mut output = Writer::open(target, Content::Text)?;
    if is_secret {
        make_private(output.file())?;
    }
    output.write_all(text).map_err(Error::Write)?;
    Ok(output)
}

/// This also covers `keygen > key` and `keygen >> keys`, where the shell has opened the file.
fn make_private(file: &File) -> Result<()> {
    const GROUP_AND_OTHERS: u32 = 0o077;
    if Stat::of_file(file)?.kind != Kind::Regular {
        return Ok(());
    }
    sys::set_mode(file, 0o600)?;
    if Stat::of_file(file)?.mode & GROUP_AND_OTHERS != 0 {
        bail!(
            Failure::refusal("other users could read the key there, so it was not written")
                .hint("write it to a file of your own, on a file system that has permissions")
        );
    }
    Ok(())
}
