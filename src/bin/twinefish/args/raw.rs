//! The arguments of `raw`.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, Subcommand, ValueEnum};

use super::examples;
use super::groups::Engine;

#[derive(Subcommand)]
pub enum RawDirection {
    /// Encrypt, with no header and no authentication
    #[command(after_long_help = examples::RAW)]
    Encrypt(RawFlags),
    /// Decrypt, with no header and no authentication
    #[command(after_long_help = examples::RAW)]
    Decrypt(RawFlags),
}

#[derive(Args)]
#[command(override_usage = "twinefish raw encrypt|decrypt --cipher <NAME> --mode <NAME>\n       \
        <--key <KEY>|--key-file <PATH>> [OPTIONS] [FILE]")]
pub struct RawFlags {
    /// The file to read; with none, or with -, stdin is read
    pub file: Option<PathBuf>,

    /// twofish or twine; the key's length picks the variant
    #[arg(long, value_name = "NAME", ignore_case = true, hide_possible_values = true)]
    pub cipher: FamilyName,

    /// ecb, cbc, cfb, cfb8, ofb, ctr or ctr-le
    ///
    /// cfb and ofb feed back whole blocks, and cfb8 feeds back single bytes. In mcrypt, cfb is
    /// called ncfb, ofb is called nofb, and cfb8 is called cfb. ctr increments the whole block as a
    /// big-endian counter, and ctr-le as a little-endian one.
    #[arg(long, value_name = "NAME", ignore_case = true, hide_possible_values = true)]
    pub mode: ModeName,

    /// The key, in hex by default; `ps` shows it to others
    #[arg(long, value_name = "KEY", required_unless_present = "key_file")]
    pub key: Option<OsString>,

    /// Read the key from a file, in hex by default
    #[arg(short, long, value_name = "PATH", conflicts_with = "key")]
    pub key_file: Option<PathBuf>,

    /// How the key is written: hex, base64, text or bytes
    ///
    /// The default is hex. text uses the characters themselves as the key, without the final
    /// newline. bytes uses every byte as it is.
    #[arg(long, value_name = "NAME", ignore_case = true, hide_possible_values = true)]
    pub key_format: Option<KeyFormat>,

    /// Fill a short Twofish key with zeros, as mcrypt does
    #[arg(long)]
    pub pad_key: bool,

    /// The IV; all modes but ECB need this or --iv-prefix
    #[arg(long, value_name = "HEX")]
    pub iv: Option<String>,

    /// The IV is the first block of the encrypted data
    ///
    /// Decrypting reads the IV from there. Encrypting writes the IV there: the one from --iv, or
    /// else a random one.
    #[arg(long)]
    pub iv_prefix: bool,

    /// The padding for ECB and CBC; pkcs7 by default
    ///
    /// One of pkcs7, pkcs5, iso7816, zero and none.
    ///
    /// pkcs5 is Java's name for pkcs7. iso7816 is 0x80 followed by zeros. Decrypting with `zero`
    /// removes all zero bytes from the end of the last block; decrypt with `none` to keep them.
    #[arg(long, value_name = "NAME", ignore_case = true, hide_possible_values = true)]
    pub padding: Option<PaddingName>,

    /// Where to write; stdout by default
    #[arg(short, long, value_name = "PATH")]
    pub output: Option<PathBuf>,

    /// Replace an existing output
    #[arg(short, long)]
    pub force: bool,

    #[command(flatten)]
    pub engine: Engine,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum FamilyName {
    Twofish,
    Twine,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum ModeName {
    Ecb,
    Cbc,
    Cfb,
    Cfb8,
    Ofb,
    Ctr,
    CtrLe,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum PaddingName {
    Pkcs7,
    Pkcs5,
    Iso7816,
    Zero,
    None,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum KeyFormat {
    Hex,
    Base64,
    Text,
    Bytes,
}

/// The word that stands for `value` on the command line.
pub fn name_of(value: impl ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().into()).unwrap_or_default()
}
