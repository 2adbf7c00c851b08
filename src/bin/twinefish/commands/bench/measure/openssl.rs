//! The yardstick of TWINE's paper: OpenSSL's AES-128 without the CPU's AES instructions.

use std::io;
use std::process::{Command, Stdio};

use twinefish_ciphers::Kernel;

use super::ciphers::MESSAGE_LEN;
use super::meter::{Meter, show_progress, slow_samples};
use super::timing::summary;
use crate::commands::bench::published;
use crate::commands::bench::records::AesRow;
use crate::sys::DependentChild;

/// Each method, and the CPU features that it hides from OpenSSL: bit 57 is AES-NI and 41 is SSSE3.
const AES_METHODS: [(&str, u64); 2] =
    [("aes-vector-permute", 1 << 57), ("aes-tables", 1 << 57 | 1 << 41)];

pub fn aes(meter: &mut Meter) -> Vec<AesRow> {
    let mut rows = Vec::new();
    for (i, (name, hidden)) in AES_METHODS.into_iter().enumerate() {
        if !meter.args.allows(name) {
            continue;
        }
        show_progress(i as f64 / AES_METHODS.len() as f64);
        let hertz = meter.clock.core_ghz() * 1e9;
        let cycles_per_byte = |flags| {
            let samples = (0..slow_samples(meter.args)).map(|_| Ok(hertz / speed(hidden, flags)?));
            Ok(summary(samples.collect::<Result<Vec<_>, String>>()?.into_iter()))
        };
        match cycles_per_byte(&[])
            .and_then(|encrypt| Ok((encrypt, cycles_per_byte(&["-decrypt"])?)))
        {
            Ok((encrypt, decrypt)) => rows.push(AesRow {
                method: name.into(),
                encrypt_cycles_per_byte: encrypt.value,
                decrypt_cycles_per_byte: decrypt.value,
                spread: encrypt.spread.zip(decrypt.spread).map(|(a, b)| a.max(b)),
                published: published::twine(name, 16),
            }),
            Err(reason) => meter.leave_out(name, reason),
        }
    }
    rows
}

/// Bytes for each second of CPU time, or why there is no figure.
fn speed(hidden_features: u64, flags: &[&str]) -> Result<f64, String> {
    if Kernel::named("ssse3").is_none() {
        return Err("it needs an x86-64 CPU with SSSE3".into());
    }
    // In the other modes, OpenSSL turns to bitsliced code.
    let mut command = Command::new("openssl");
    command
        .args(["speed", "-mr", "-seconds", "1", "-bytes", &MESSAGE_LEN.to_string()])
        .args(flags)
        .args(["-evp", "aes-128-ecb"])
        .env("OPENSSL_ia32cap", format!("~{hidden_features:#x}"))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let output = DependentChild::output(&mut command, &[]).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => "openssl is not installed".into(),
        _ => format!("openssl did not start: {error}"),
    })?;
    // The result reads `+F:25:AES-128-ECB:296285364.71`.
    let text = String::from_utf8_lossy(&output.stdout);
    let speed =
        text.lines().find_map(|line| line.strip_prefix("+F:")?.rsplit(':').next()?.parse().ok());
    speed
        .filter(|speed: &f64| speed.is_finite() && *speed >= 1.0)
        .ok_or_else(|| "`openssl speed` gave no figure; it takes OpenSSL 1.1.1 or later".into())
}
