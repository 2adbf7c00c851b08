//! Times our kernels beside libgcrypt and nettle, interleaved in one run on one core.
//!
//! Usage: `peers LIBGCRYPT LIBNETTLE`, each the path of a shared library.

use std::ffi::{CStr, c_char, c_int, c_uint, c_void};
use std::ptr::{null, null_mut};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use libloading::{Library, Symbol};
use twinefish_ciphers::twofish::keying::{Full, Minimal, OnTheFly, Partial, Zero};
use twinefish_ciphers::{BlockCipher, Family, Kernel, Twofish};
use twinefish_tools::work::{self, Work};
use twinefish_tools::{Task, least_cycles, noise, unkeyed};

const LEN: usize = 64 * 1024;
const TIME_FOR_A_TABLE: Duration = Duration::from_secs(10);

type Handle = *mut c_void;

/// libgcrypt's Twofish in one mode.
struct Gcrypt<'a> {
    handle: Handle,
    set_key: Symbol<'a, unsafe extern "C" fn(Handle, *const u8, usize) -> c_uint>,
    encrypt: Symbol<'a, unsafe extern "C" fn(Handle, *mut u8, usize, *const u8, usize) -> c_uint>,
}

impl<'a> Gcrypt<'a> {
    const ECB: c_int = 1;
    const CTR: c_int = 6;

    fn version(library: &Library) -> Result<String> {
        type CheckVersion = unsafe extern "C" fn(*const c_char) -> *const c_char;
        // SAFETY: the signature is that of gcrypt.h, and the result is a static string.
        let version =
            unsafe { CStr::from_ptr(library.get::<CheckVersion>(b"gcry_check_version")?(null())) };
        Ok(version.to_string_lossy().into())
    }

    fn open(library: &'a Library, mode: c_int) -> Result<Self> {
        const TWOFISH: c_int = 10;
        type Open = unsafe extern "C" fn(&mut Handle, c_int, c_int, c_uint) -> c_uint;
        let mut handle = null_mut();
        // SAFETY: the signatures are those of gcrypt.h.
        unsafe {
            ensure!(library.get::<Open>(b"gcry_cipher_open")?(&mut handle, TWOFISH, mode, 0) == 0);
            Ok(Self {
                handle,
                set_key: library.get(b"gcry_cipher_setkey")?,
                encrypt: library.get(b"gcry_cipher_encrypt")?,
            })
        }
    }

    fn run(&self, key: Option<&[u8]>, message: &mut [u8]) {
        // SAFETY: the handle is open, and each pointer goes with its slice's length.
        let status = unsafe {
            key.map_or(0, |key| (self.set_key)(self.handle, key.as_ptr(), key.len()))
                | (self.encrypt)(self.handle, message.as_mut_ptr(), message.len(), null(), 0)
        };
        assert_eq!(status, 0, "libgcrypt failed");
    }
}

/// nettle's Twofish in ECB, under one key.
fn nettle<'a>(library: &'a Library, key: &[u8]) -> Result<impl Fn(&mut [u8]) + use<'a>> {
    /// `struct twofish_ctx`: 40 subkeys and four tables.
    type Schedule = [u32; 40 + 4 * 256];
    type SetKey = unsafe extern "C" fn(&mut Schedule, usize, *const u8);
    type Encrypt = unsafe extern "C" fn(&Schedule, usize, *mut u8, *const u8);
    let mut schedule = [0; _];
    // SAFETY: the signatures are those of nettle/twofish.h.
    let encrypt = unsafe {
        library.get::<SetKey>(b"nettle_twofish_set_key")?(&mut schedule, key.len(), key.as_ptr());
        library.get::<Encrypt>(b"nettle_twofish_encrypt")?
    };
    Ok(move |blocks: &mut [u8]| {
        let at = blocks.as_mut_ptr();
        // SAFETY: nettle may work in place, and the length is the slice's.
        unsafe { encrypt(&schedule, blocks.len(), at, at) }
    })
}

fn peer_task<'a>(len: usize, mut work: impl FnMut(&mut [u8]) + 'a) -> Task<'a> {
    let mut message = noise(2, len);
    Box::new(move || work(&mut message))
}

/// Sets `key` every time if `is_rekeyed`, and otherwise once.
fn our_task<'a>(
    mut cipher: Box<dyn BlockCipher>,
    key: &'a [u8],
    is_rekeyed: bool,
    work: Work,
    len: usize,
) -> Task<'a> {
    work::run(&mut *cipher, Work::KeySetup, key, &[], &mut []);
    let (key, input) = (if is_rekeyed { key } else { &[] }, noise(2, len));
    peer_task(len, move |output| work::run(&mut *cipher, work, key, &input, output))
}

fn bulk(gcrypt: &Library, nettle_library: &Library) -> Result<()> {
    let key = noise(1, 32);
    let (gcrypt, nettle) = (Gcrypt::open(gcrypt, Gcrypt::CTR)?, nettle(nettle_library, &key)?);
    let mut first_blocks = [[0; 16]; 3];
    gcrypt.run(Some(&key), &mut first_blocks[0]);
    nettle(&mut first_blocks[1]);
    Twofish::new(&key)?.encrypt(&mut first_blocks[2]);
    ensure!(first_blocks == [first_blocks[0]; 3], "the libraries disagree");

    let mut tasks = vec![peer_task(LEN, |data| gcrypt.run(None, data)), peer_task(LEN, &nettle)];
    for kernel in Kernel::variants() {
        tasks.extend([
            our_task(unkeyed(Family::Twofish, kernel), &key, false, Work::Ctr, LEN),
            our_task(unkeyed(Family::Twofish, kernel), &key, true, Work::KeySetup, 0),
            our_task(unkeyed(Family::Twine, kernel), &key[..16], false, Work::Ctr, LEN),
            our_task(unkeyed(Family::Twine, kernel), &key[..16], false, Work::Encrypt, LEN),
        ]);
    }
    let (cycles, _) = least_cycles(tasks, TIME_FOR_A_TABLE);
    let per_byte = |cycles: f64| cycles / LEN as f64;
    println!(
        "Cycles a byte on 64 KiB: libgcrypt CTR {:.2}, nettle ECB {:.2}\n",
        per_byte(cycles[0]),
        per_byte(cycles[1])
    );
    println!(
        "| Kernel | Twofish-256 CTR | × libgcrypt | × nettle | Key setup | TWINE CTR | TWINE ECB |"
    );
    println!("| --- | ---: | ---: | ---: | ---: | ---: | ---: |");
    for (kernel, &[twofish, key, twine, twine_ecb]) in
        Kernel::variants().zip(cycles[2..].as_chunks().0)
    {
        let (over_gcrypt, over_nettle) = (cycles[0] / twofish, cycles[1] / twofish);
        let [twofish, twine, twine_ecb] = [twofish, twine, twine_ecb].map(per_byte);
        println!(
            "| {kernel:?} | {twofish:.2} | {over_gcrypt:.2} | {over_nettle:.2} | {key:.0} | {twine:.2} | {twine_ecb:.2} |"
        );
    }
    Ok(())
}

/// Every way that we have to run Twofish.
fn methods() -> Vec<(String, Box<dyn BlockCipher>)> {
    let options: [(_, Box<dyn BlockCipher>); _] = [
        ("on-the-fly", Box::new(OnTheFly::default())),
        ("zero", Box::new(Zero::default())),
        ("minimal", Box::new(Minimal::default())),
        ("partial", Box::new(Partial::default())),
        ("full", Box::new(Full::default())),
    ];
    let kernel = |kernel| (format!("{kernel:?}"), unkeyed(Family::Twofish, kernel));
    let options = options.map(|(name, cipher)| (name.into(), cipher));
    Kernel::variants().map(kernel).chain(options).collect()
}

fn sweep(gcrypt: &Library) -> Result<()> {
    let (gcrypt, key) = (Gcrypt::open(gcrypt, Gcrypt::ECB)?, noise(1, 16));
    // Those of the Twofish book.
    let lens = [16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768, 65536, 1 << 20];
    let names: Vec<String> = methods().into_iter().map(|(name, _)| name).collect();
    let mut tasks = Vec::new();
    for len in lens {
        tasks.push(peer_task(len, |data| gcrypt.run(Some(&key), data)));
        tasks.extend(
            methods()
                .into_iter()
                .map(|(_, cipher)| our_task(cipher, &key, true, Work::Encrypt, len)),
        );
    }
    let (cycles, hertz) = least_cycles(tasks, TIME_FOR_A_TABLE);
    println!("\nTwofish-128, a new key and one message in ECB, cycles a byte\n");
    println!(
        "| Bytes | Our best | Cycles a byte | libgcrypt | Ratio |\n| ---: | --- | ---: | ---: | ---: |"
    );
    for (len, cycles) in lens.into_iter().zip(cycles.chunks(1 + names.len())) {
        let best = cycles[1..].iter().zip(&names).min_by(|a, b| a.0.total_cmp(b.0));
        let (ours, name) = best.context("no method")?;
        let (ours, theirs) = (ours / len as f64, cycles[0] / len as f64);
        println!("| {len} | {name} | {ours:.2} | {theirs:.2} | {:.1} |", theirs / ours);
    }
    println!("\nThe core ran at {:.2} GHz", hertz / 1e9);
    Ok(())
}

fn main() -> Result<()> {
    let load = |position| {
        let path = std::env::args_os().nth(position).context("usage: peers LIBGCRYPT LIBNETTLE")?;
        // SAFETY: the user vouches that this is the library, whose initialisers are harmless.
        anyhow::Ok(unsafe { Library::new(path) }?)
    };
    let (gcrypt, nettle) = (load(1)?, load(2)?);
    println!("libgcrypt {}", Gcrypt::version(&gcrypt)?);
    bulk(&gcrypt, &nettle)?;
    sweep(&gcrypt)
}
