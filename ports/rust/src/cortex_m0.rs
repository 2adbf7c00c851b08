//! Input and output on the Cortex-M0, by semihosting: a breakpoint that asks the simulator for help.

const OPEN: usize = 0x01;
const CLOSE: usize = 0x02;
const WRITE: usize = 0x05;
const READ: usize = 0x06;
const EXIT: usize = 0x18;

const CONSOLE: &core::ffi::CStr = c":tt";
const FOR_READING: usize = 0;
const FOR_WRITING: usize = 4;
const NORMAL_EXIT: usize = 0x20026;

/// Fills `bytes` from the simulator's input. The simulation ends when that does.
pub fn receive(bytes: &mut [u8]) {
    // SAFETY: READ writes only to `bytes`.
    unsafe { transfer(READ, FOR_READING, bytes.as_mut_ptr(), bytes.len()) }
}

/// Writes `bytes` to the simulator's output.
pub fn send(bytes: &[u8]) {
    // SAFETY: WRITE only reads `bytes`.
    unsafe { transfer(WRITE, FOR_WRITING, bytes.as_ptr(), bytes.len()) }
}

/// Ends the simulation.
#[unsafe(no_mangle)]
pub extern "C" fn halt() -> ! {
    loop {
        // SAFETY: EXIT touches no memory.
        unsafe { request(EXIT, NORMAL_EXIT) };
    }
}

/// # Safety
///
/// `operation` must be free to use the `len` bytes at `bytes`.
#[inline(never)]
unsafe fn transfer(operation: usize, mode: usize, bytes: *const u8, len: usize) {
    let name = [CONSOLE.as_ptr() as usize, mode, CONSOLE.count_bytes()];
    // SAFETY: each request has the arguments that it expects, and the caller vouches for `bytes`.
    unsafe {
        let file = request(OPEN, name.as_ptr() as usize);
        let bytes_left = request(operation, [file, bytes as usize, len].as_ptr() as usize);
        request(CLOSE, [file].as_ptr() as usize);
        if bytes_left != 0 {
            halt();
        }
    }
}

/// # Safety
///
/// `argument` must be what `operation` expects.
unsafe fn request(operation: usize, argument: usize) -> usize {
    let result;
    // SAFETY: the simulator changes only r0, and memory that the caller has lent it.
    unsafe { core::arch::asm!("bkpt 0xAB", inout("r0") operation => result, in("r1") argument) };
    result
}
