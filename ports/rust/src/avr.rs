//! Input and output on the AVR, through the rig's simulator. avr-libc's start-up code calls `main`.

// The simulator steps in when either of the first two is called.
core::arch::global_asm!(
    ".global host_read, host_write, halt",
    "host_read: ret",
    "host_write: ret",
    "halt: cli",
    "sleep",
);

// SAFETY: the assembly above defines all three, and they keep to the C calling convention.
unsafe extern "C" {
    safe fn host_read() -> u8;
    safe fn host_write(byte: u8);
    /// Ends the simulation.
    pub safe fn halt() -> !;
}

/// Fills `bytes` from the simulator's input. The simulation ends when that does.
pub fn receive(bytes: &mut [u8]) {
    bytes.fill_with(|| host_read());
}

/// Writes `bytes` to the simulator's output.
pub fn send(bytes: &[u8]) {
    bytes.iter().for_each(|&byte| host_write(byte));
}
