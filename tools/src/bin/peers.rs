//! Times our kernels beside libgcrypt and nettle, interleaved in one run on one core.
//!
//! Usage: `peers LIBGCRYPT LIBNETTLE`, each the path of a shared library.

use std::ffi::{CStr, c_char, c_int, c_uint, c_void};
use std::ptr::{null, null_mut};

use anyhow::{Context, Result, ensure};
use libloading::{Library, Symbol};
use twinefish::bench::BOOK_LENGTHS;
use twinefish::bench::clock::Clock;
use twinefish::bench::measure::{Effort, Task, interleaved};
use twinefish::bench::methods::{Message, Method, Transform, noise};
use twinefish::bench::{Bench, SweepMode};
use twinefish::internal::{Family, ctr};
use twinefish::{Cipher, Kernel, Options, Twofish};

const LEN: usize = 64 * 1024;
const CTR: Transform = |cipher, output, input| ctr::apply(cipher, 0, input, output);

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
    let mut message = noise("message", len);
    Box::new(move |repeats| {
        (0..repeats).for_each(|_| work(&mut message));
        Ok(())
    })
}

fn cycles(tasks: &mut [Task]) -> Result<Vec<f64>> {
    let measured = interleaved(&mut Clock::new(), tasks, Effort::FULL, &|_| {})?;
    Ok(measured.iter().map(|measurement| measurement.cycles).collect())
}

fn bulk(gcrypt: &Library, nettle_library: &Library) -> Result<()> {
    let key = noise("key", 32);
    let (gcrypt, nettle) = (Gcrypt::open(gcrypt, Gcrypt::CTR)?, nettle(nettle_library, &key)?);
    let mut first_blocks = [[0; 16]; 3];
    gcrypt.run(Some(&key), &mut first_blocks[0]);
    nettle(&mut first_blocks[1]);
    Twofish::new(&key)?.encrypt_blocks(&mut first_blocks[2..]);
    ensure!(first_blocks == [first_blocks[0]; 3], "the libraries disagree");

    let message = Message::new(LEN);
    let mut methods = Vec::new();
    for kernel in Kernel::variants() {
        let checked = |family: Family, key_len| {
            Method::checked(kernel.name(), family.on(kernel), family, key_len)
        };
        methods.push((kernel, checked(Family::Twofish, 32)?, checked(Family::Twine, 16)?));
    }
    let mut tasks = vec![peer_task(LEN, |data| gcrypt.run(None, data)), peer_task(LEN, &nettle)];
    for (_, twofish, twine) in &methods {
        tasks.extend([twofish.task(None, CTR, &message, LEN), twofish.key_task(32, &message)]);
        tasks.extend([
            twine.task(None, CTR, &message, LEN),
            twine.task(None, |c, m, _| c.encrypt(m), &message, LEN),
        ]);
    }
    let cycles = cycles(&mut tasks)?;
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
    for ((kernel, ..), &[twofish, key, twine, twine_ecb]) in
        methods.iter().zip(cycles[2..].as_chunks().0)
    {
        let (over_gcrypt, over_nettle) = (cycles[0] / twofish, cycles[1] / twofish);
        let [twofish, twine, twine_ecb] = [twofish, twine, twine_ecb].map(per_byte);
        println!(
            "| {kernel:?} | {twofish:.2} | {over_gcrypt:.2} | {over_nettle:.2} | {key:.0} | {twine:.2} | {twine_ecb:.2} |"
        );
    }
    Ok(())
}

fn sweep(gcrypt: &Library) -> Result<()> {
    let (gcrypt, key) = (Gcrypt::open(gcrypt, Gcrypt::ECB)?, noise("key", 16));
    let theirs =
        cycles(&mut BOOK_LENGTHS.map(|len| peer_task(len, |data| gcrypt.run(Some(&key), data))))?;
    let options = Options::default();
    let mut bench = Bench::new(&options, false, &|_| {});
    bench.sweep(Cipher::Twofish128, SweepMode::Ecb, &BOOK_LENGTHS)?;
    let report = bench.finish();
    println!("\nTwofish-128, a new key and one message in ECB, cycles a byte\n");
    println!(
        "| Bytes | Our best | Cycles a byte | libgcrypt | Ratio |\n| ---: | --- | ---: | ---: | ---: |"
    );
    for (ours, theirs) in report.sweep.iter().filter(|row| row.best).zip(theirs) {
        let (per_byte, theirs) = (ours.cycles_per_byte, theirs / ours.bytes as f64);
        println!(
            "| {} | {} | {per_byte:.2} | {theirs:.2} | {:.1} |",
            ours.bytes,
            ours.method,
            theirs / per_byte
        );
    }
    println!("\n{} at {:.2} GHz", report.machine.cpu, report.machine.core_ghz);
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
