//! Single-stepping this thread with the trap flag of x86-64.
//!
//! The CPU raises SIGTRAP after each instruction. The handler decodes the next one, and adds to a
//! digest all that decides which memory it touches.

use std::arch::asm;
use std::arch::x86_64::__cpuid_count;
use std::cell::Cell;
use std::sync::LazyLock;
use std::{io, mem, ptr, slice};

use anyhow::{Result, ensure};
use iced_x86::{Decoder, DecoderOptions, Instruction, Mnemonic, OpKind, Register};
use libc::{c_int, c_void, mcontext_t, siginfo_t, ucontext_t};

const TRAP_FLAG: i32 = 0x100;
const MAX_INSTRUCTION_LEN: usize = 15;

/// The number of AVX-512's mask registers among the parts of the state that `xsave` stores.
const MASKS_PART: u32 = 5;
/// Where `xsave` notes which parts it has stored. Any other part is all zeros.
const STORED_PARTS_AT: usize = 512;
static MASKS_AT: LazyLock<usize> = LazyLock::new(|| __cpuid_count(0xD, MASKS_PART).ebx as usize);

/// What some work did, apart from the values that it computed.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Trace {
    pub steps: u64,
    digest: u64,
    /// An instruction whose use of memory cannot be followed here, such as a gather.
    unfollowed: Option<Mnemonic>,
}

thread_local! {
    static SO_FAR: Cell<Trace> = Cell::default();
}

/// Runs `work` one instruction at a time.
#[inline(never)]
pub fn trace(work: &mut dyn FnMut()) -> Result<Trace> {
    // What is set up on first use is set up now, as the handler must not allocate.
    SO_FAR.set(Trace::default());
    LazyLock::force(&MASKS_AT);
    let _ = Decoder::new(64, &[], DecoderOptions::NONE).decode();
    // SAFETY: zeros are a valid `sigaction`, and the handler has the form that SA_SIGINFO asks for.
    let status = unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        (action.sa_sigaction, action.sa_flags) = (on_trap as *const () as usize, libc::SA_SIGINFO);
        libc::sigaction(libc::SIGTRAP, &action, ptr::null_mut())
    };
    ensure!(status == 0, io::Error::last_os_error());

    // SAFETY: this changes only the trap flag, whose signal has a handler now.
    unsafe { asm!("pushfq", "or qword ptr [rsp], {}", "popfq", const TRAP_FLAG) };
    work();
    // SAFETY: the same.
    unsafe { asm!("pushfq", "and qword ptr [rsp], {}", "popfq", const !TRAP_FLAG) };

    let trace = SO_FAR.get();
    ensure!(trace.unfollowed.is_none(), "cannot follow the addresses of {:?}", trace.unfollowed);
    Ok(trace)
}

extern "C" fn on_trap(_: c_int, _: *mut siginfo_t, context: *mut c_void) {
    // SAFETY: under SA_SIGINFO the kernel passes the interrupted thread's context.
    let registers = unsafe { &(*context.cast::<ucontext_t>()).uc_mcontext };
    let address = registers.gregs[libc::REG_RIP as usize] as u64;
    // SAFETY: the thread is about to run this code, and other sections follow a program's code.
    let code = unsafe { slice::from_raw_parts(address as *const u8, MAX_INSTRUCTION_LEN) };
    let instruction = Decoder::with_ip(64, code, address, DecoderOptions::NONE).decode();
    let mut trace = SO_FAR.get();
    trace.add_step(&instruction, registers);
    SO_FAR.set(trace);
}

impl Trace {
    fn add_step(&mut self, instruction: &Instruction, registers: &mcontext_t) {
        use Mnemonic::*;
        self.steps += 1;
        self.add(instruction.ip());
        // This covers the addresses of pushes, pops, calls and returns.
        self.add(registers.gregs[libc::REG_RSP as usize] as u64);
        match instruction.mnemonic() {
            // They have the form of an address, and touch no memory.
            Lea | Nop => return,
            // A vector chooses which bytes they touch.
            Vmaskmovps | Vmaskmovpd | Vpmaskmovd | Vpmaskmovq | Maskmovdqu | Vmaskmovdqu
            | INVALID => self.unfollowed = Some(instruction.mnemonic()),
            _ => {}
        }
        for operand in (0..instruction.op_count()).filter(|&at| is_memory(instruction.op_kind(at)))
        {
            match instruction.virtual_address(operand, 0, |name, _, _| value_of(name, registers)) {
                Some(address) => self.add(address),
                None => self.unfollowed = Some(instruction.mnemonic()),
            }
            if instruction.op_mask() != Register::None {
                self.add(mask_in(instruction.op_mask(), registers));
            }
        }
    }

    /// Each step can be undone, so two traces that differ in one value never get the same digest.
    fn add(&mut self, value: u64) {
        self.digest = (self.digest ^ value).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29);
    }
}

fn is_memory(kind: OpKind) -> bool {
    use OpKind::*;
    matches!(kind, Memory | MemorySegRSI | MemorySegESI | MemorySegRDI | MemoryESRDI | MemoryESEDI)
}

/// `None` for a vector register.
fn value_of(register: Register, registers: &mcontext_t) -> Option<u64> {
    use libc::*;
    const BY_NUMBER: [c_int; 16] = [
        REG_RAX, REG_RCX, REG_RDX, REG_RBX, REG_RSP, REG_RBP, REG_RSI, REG_RDI, REG_R8, REG_R9,
        REG_R10, REG_R11, REG_R12, REG_R13, REG_R14, REG_R15,
    ];
    // A segment's base is the same in every run.
    if register.is_segment_register() {
        return Some(0);
    }
    let place = register.is_gpr().then(|| BY_NUMBER[register.full_register().number()])?;
    Some(registers.gregs[place as usize] as u64 & (u64::MAX >> (64 - 8 * register.size())))
}

fn mask_in(mask: Register, registers: &mcontext_t) -> u64 {
    // SAFETY: only a CPU with AVX-512 runs a masked instruction. There `fpregs` points to an
    // `xsave` area in the standard layout, which has both the places that are read below.
    let word_at = |at: usize| unsafe { registers.fpregs.byte_add(at).cast::<u64>().read() };
    let is_stored = word_at(STORED_PARTS_AT) & (1 << MASKS_PART) != 0;
    if is_stored { word_at(*MASKS_AT + 8 * mask.number()) } else { 0 }
}
