//! `twinefish keygen`

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};
use twinefish::public_keys::PrivateKey;
use twinefish::{Error, Key, Options};
use zeroize::Zeroizing;

use crate::args::groups::FormatFlags;
use crate::args::secrets::PassphraseFlags;
use crate::args::{Keygen, PairType};
use crate::files::output::{Content, Overwrite, Target, Writer, plan};
use crate::report::{Failure, ui};
use crate::secrets::{
    self, Audience, Holds, KeyFile, Keyring, Origin, SecretReader, parse_identities,
};
use crate::sys::{self, FileKind, Stat};

const WORDS: usize = 10;

pub fn run(args: &Keygen) -> Result<()> {
    let target = plan::text_target(args.output.as_deref(), &[], Overwrite::Never)?;
    let write = |text: &[u8], is_secret| {
        write(text, &target, is_secret).with_context(|| target.name())?.commit()
    };
    let mut options = Options::default();
    (options.armor, options.kdf_limit) = (true, !args.no_kdf_limit);
    FormatFlags::from(&args.cost).apply(&mut options)?;
    if let Some(path) = &args.public {
        return write(public_keys_of(path, &options)?.as_bytes(), false);
    }
    if args.words {
        return write(&as_words(&Key::generate()?), true);
    }
    let pair = args.pair.map(|kind| match kind {
        PairType::Pq => PrivateKey::generate_post_quantum(),
        PairType::X25519 => PrivateKey::generate_x25519(),
    });
    let (comment, secret) = pair.as_ref().map_or_else(new_key_text, identity_text)?;
    let comment = if args.bare { "" } else { &comment };
    let text = Zeroizing::new([comment.as_bytes(), secret.as_bytes(), b"\n"].concat());
    match args.protect {
        true => write(&protected(&text, &args.passphrase, &options)?, true)?,
        false => write(&text, true)?,
    }
    if let Some(private) = pair.filter(|_| io::stderr().is_terminal()) {
        ui::note(format_args!("public key: {}", private.public_key()?));
    }
    Ok(())
}

/// The comment and the secret line of a key file.
fn new_key_text() -> Result<(String, Zeroizing<String>)> {
    let mut digits = Zeroizing::new([0; 64]);
    hex::encode_to_slice(Key::generate()?.as_bytes(), &mut *digits)?;
    let digits = Zeroizing::new(str::from_utf8(&*digits)?.into());
    Ok(("# twinefish key: keep it secret, and keep a copy\n".into(), digits))
}

/// The same of an identity file.
fn identity_text(private: &PrivateKey) -> Result<(String, Zeroizing<String>)> {
    let (public, secret) = (private.public_key()?, private.to_secret_text().context("no key")?);
    Ok((
        format!("# twinefish identity: keep it secret, and keep a copy\n# public key: {public}\n"),
        secret,
    ))
}

fn protected(text: &[u8], flags: &PassphraseFlags, options: &Options) -> Result<Vec<u8>> {
    let mut own = Keyring::of_passphrase_flags(flags, &mut SecretReader::new(&[]))?;
    own.asks |= own.is_empty();
    let secrets = Audience { own, ..Audience::default() }.for_writing("Passphrase: ")?;
    secrets::prepare(&secrets, options)?;
    let mut file = Vec::new();
    twinefish::encrypt(&secrets, options, text, &mut file)?;
    Ok(file)
}

fn public_keys_of(path: &Path, options: &Options) -> Result<String> {
    let origin = Origin::file("--public", path);
    let public_keys = match SecretReader::new(&[]).key_file(&origin, Holds::Identities, options)? {
        KeyFile::Protected(key) if key.public_key().is_some() => Vec::from_iter(key.public_key()),
        file => {
            let keys = parse_identities(&file.open()?, &origin.name())?;
            keys.iter().map(PrivateKey::public_key).collect()
        }
    };
    let lines = public_keys.into_iter().map(|key| Ok(ui::escape(key?.to_string()) + "\n"));
    lines.collect::<Result<_>>().with_context(|| origin.name())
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
    if Stat::of_file(file)?.kind != FileKind::Regular {
        return Ok(());
    }
    sys::set_mode(file, 0o600)?;
    if Stat::of_file(file)?.mode & GROUP_AND_OTHERS != 0 {
        bail!(
            Failure::refusal("the key was not written, as other users could read the output file")
                .hint("write it to a file of your own, on a file system that has permissions")
        );
    }
    Ok(())
}
