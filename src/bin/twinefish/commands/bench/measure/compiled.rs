//! Compiled keying: full tables, and x86-64 code that has the subkeys as immediate operands.
//!
//! The rounds are assembled once, with a hole for each subkey. Setting a key makes that code
//! writable, fills the holes and makes it executable again; it is never both.
//! The code is not wiped, as `bench` has no secret keys.
#![allow(unsafe_code)]
#![expect(clippy::useless_conversion, reason = "`dynasm!` converts every register number")]

use std::io;

use dynasmrt::mmap::{ExecutableBuffer, MutableBuffer};
use dynasmrt::x64::X64Relocation;
use dynasmrt::{AssemblyOffset, DynasmApi, VecAssembler, dynasm};

use twinefish_ciphers::twofish::BLOCK_LEN;
use twinefish_ciphers::twofish::keying::{Full, Setup};
use twinefish_ciphers::{BlockCipher, KeyLengthError};

const ROUNDS: usize = 16;

/// Where the pairs of subkeys for each purpose start.
const INPUT_PAIR: usize = 0;
const OUTPUT_PAIR: usize = 2;
const ROUND_PAIR: usize = 4;

/// Takes the tables in `rdi` and a block in `rsi`.
type BlockFunction = extern "sysv64" fn(&[[u32; 256]; 4], &mut [u8; BLOCK_LEN]);

/// Too large for the assembler to shorten to one byte.
const HOLE: i32 = i32::MAX;

/// The block's four words live in `r8d` to `r11d`.
const STATE: [u8; 4] = [8, 9, 10, 11];
const EAX: u8 = 0;
const EDX: u8 = 2;

pub struct Compiled<S> {
    full: Full<S>,
    /// `None` after the system refused to change its protection.
    code: Option<ExecutableBuffer>,
    /// Where each hole is, and which subkey fills it.
    holes: Vec<(usize, usize)>,
    encrypt: AssemblyOffset,
    decrypt: AssemblyOffset,
}

struct Generator {
    ops: VecAssembler<X64Relocation>,
    holes: Vec<(usize, usize)>,
}

impl Generator {
    /// Notes that the last instruction ends with a hole for `subkey`.
    fn hole(&mut self, subkey: usize) {
        self.holes.push((self.ops.offset().0 - 4, subkey));
    }

    /// `sum = g(word)`, where the word's lowest byte goes down `first_lane`.
    fn g(&mut self, sum: u8, word: u8, first_lane: i32) {
        let table = |byte: i32| (first_lane + byte) % 4 * 1024;
        dynasm!(self.ops
            ; .arch x64
            ; movzx ecx, Rb(word)
            ; mov Rd(sum), [rdi + rcx * 4 + table(0)]
        );
        for byte in 1..4 {
            dynasm!(self.ops; .arch x64; mov ecx, Rd(word); shr ecx, BYTE 8 * byte as i8);
            if byte < 3 {
                dynasm!(self.ops; .arch x64; movzx ecx, cl);
            }
            dynasm!(self.ops; .arch x64; xor Rd(sum), [rdi + rcx * 4 + table(byte)]);
        }
    }

    fn round(&mut self, [a, b, c, d]: [u8; 4], round: usize, decrypt: bool) {
        self.g(EAX, a, 0);
        self.g(EDX, b, 1);
        dynasm!(self.ops; .arch x64; lea ecx, [DWORD rax + rdx + HOLE]);
        self.hole(2 * (ROUND_PAIR + round));
        dynasm!(self.ops; .arch x64; lea edx, [DWORD rax + rdx * 2 + HOLE]);
        self.hole(2 * (ROUND_PAIR + round) + 1);
        let (rotated_first, rotated_last) = if decrypt { (c, d) } else { (d, c) };
        dynasm!(self.ops
            ; .arch x64
            ; rol Rd(rotated_first), 1
            ; xor Rd(c), ecx
            ; xor Rd(d), edx
            ; ror Rd(rotated_last), 1
        );
    }

    fn whiten(&mut self, state: [u8; 4], pair: usize) {
        for (i, word) in state.into_iter().enumerate() {
            dynasm!(self.ops; .arch x64; xor Rd(word), DWORD HOLE);
            self.hole(2 * pair + i);
        }
    }

    fn function(&mut self, decrypt: bool) -> AssemblyOffset {
        let start = self.ops.offset();
        let mut state = STATE;
        for (i, word) in (0..).zip(state) {
            dynasm!(self.ops; .arch x64; mov Rd(word), [rsi + 4 * i]);
        }
        self.whiten(state, if decrypt { OUTPUT_PAIR } else { INPUT_PAIR });
        for step in 0..ROUNDS {
            self.round(state, if decrypt { ROUNDS - 1 - step } else { step }, decrypt);
            state.rotate_left(2);
        }
        state.rotate_left(2);
        self.whiten(state, if decrypt { INPUT_PAIR } else { OUTPUT_PAIR });
        for (i, word) in (0..).zip(state) {
            dynasm!(self.ops; .arch x64; mov [rsi + 4 * i], Rd(word));
        }
        dynasm!(self.ops; .arch x64; ret);
        start
    }
}

impl<S: Setup> Compiled<S> {
    pub fn new(setup: S) -> io::Result<Self> {
        let mut generator = Generator { ops: VecAssembler::new(0), holes: Vec::new() };
        let (encrypt, decrypt) = (generator.function(false), generator.function(true));
        let template = generator.ops.finalize().map_err(io::Error::other)?;
        let mut code = MutableBuffer::new(template.len())?;
        code.set_len(template.len());
        code.copy_from_slice(&template);
        let code = Some(code.make_exec()?);
        Ok(Self { full: Full::with_setup(setup), code, holes: generator.holes, encrypt, decrypt })
    }

    fn filled_code(&mut self) -> Option<ExecutableBuffer> {
        let mut code = self.code.take()?.make_mut().ok()?;
        let subkeys = self.full.subkeys().as_flattened();
        for &(offset, subkey) in &self.holes {
            code[offset..][..4].copy_from_slice(&subkeys[subkey].to_le_bytes());
        }
        code.make_exec().ok()
    }

    fn run(&self, entry: AssemblyOffset, blocks: &mut [u8]) {
        // Zeros fail the check against the reference, so no time is reported for doing nothing.
        let Some(code) = &self.code else { return blocks.fill(0) };
        // SAFETY: `entry` starts a function that `Generator` made with this signature, and `code`
        // outlives the calls. It changes only scratch registers and the block, and indexes each
        // table with a byte.
        let function = unsafe { std::mem::transmute::<*const u8, BlockFunction>(code.ptr(entry)) };
        for block in blocks.as_chunks_mut().0 {
            function(self.full.tables(), block);
        }
    }
}

impl<S: Setup> BlockCipher for Compiled<S> {
    fn block_len(&self) -> usize {
        BLOCK_LEN
    }

    fn set_key(&mut self, key: &[u8]) -> Result<(), KeyLengthError> {
        self.full.set_key(key)?;
        self.code = self.filled_code();
        Ok(())
    }

    fn encrypt(&self, blocks: &mut [u8]) {
        self.run(self.encrypt, blocks);
    }

    fn decrypt(&self, blocks: &mut [u8]) {
        self.run(self.decrypt, blocks);
    }

    fn state_len(&self) -> usize {
        size_of_val(&self.full) + self.code.as_ref().map_or(0, |code| code.len())
    }
}
