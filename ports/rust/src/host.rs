//! Input and output through the simulator: all that differs between the chips.

// SAFETY: the assembly below defines all three, and they keep to the C calling convention.
unsafe extern "C" {
    /// The next byte of input. The simulation ends when there is none.
    safe fn host_read() -> u8;
    safe fn host_write(byte: u8);
    safe fn halt() -> !;
}

/// Fills `bytes` from the simulator's input.
pub fn receive(bytes: &mut [u8]) {
    bytes.fill_with(|| host_read());
}

/// Writes `bytes` to the simulator's output.
pub fn send(bytes: &[u8]) {
    bytes.iter().for_each(|&byte| host_write(byte));
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    halt()
}

// The rig's simulator steps in when the first two are called. avr-libc's start-up code calls `main`.
#[cfg(target_arch = "avr")]
core::arch::global_asm!(
    "
    .global host_read, host_write, halt
    host_read:
        ret
    host_write:
        ret
    halt:
        cli
        sleep
    "
);

// qemu-arm runs the firmware as a Linux process, so these are system calls.
#[cfg(target_arch = "arm")]
core::arch::global_asm!(
    "
    .global _start, host_read, host_write, halt
    .thumb_func
    _start:
        bl main

    .thumb_func
    host_read:
        push {{r0, r7, lr}}
        movs r0, #{STDIN}
        movs r7, #{READ}
        b 1f

    .thumb_func
    host_write:
        push {{r0, r7, lr}}
        movs r0, #{STDOUT}
        movs r7, #{WRITE}
    1:  mov r1, sp
        movs r2, #1
        svc #0
        cmp r0, #1
        bne halt
        pop {{r0}}
        uxtb r0, r0
        pop {{r7, pc}}

    .thumb_func
    halt:
        movs r0, #0
        movs r7, #{EXIT}
        svc #0
    ",
    STDIN = const 0,
    STDOUT = const 1,
    EXIT = const 1,
    READ = const 3,
    WRITE = const 4,
);
