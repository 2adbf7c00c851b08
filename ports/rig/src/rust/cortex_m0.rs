//! Runs Cortex-M0 firmware in QEMU, and works out its cycles from a log of each instruction.

use std::ffi::OsStr;
use std::path::Path;

use anyhow::{Context, Result};

use crate::elf::Elf;
use crate::profile::{self, Call, Profile};
use crate::tool::Tool;
use crate::vectors::Vector;

const QEMU: Tool = Tool { program: "qemu-system-arm", package: "qemu-system-arm" };

/// The log is slow to write, so it covers only the first vectors.
const TIMED_VECTORS: usize = 10;

/// The lowest bit of a function's address only marks it as Thumb code.
const THUMB_BIT: u64 = 1;
const BL_CYCLES: u64 = 4;

/// The registers before an instruction.
struct Step {
    sp: u64,
    lr: u64,
    pc: u64,
}

/// Checks `firmware` on `vectors`, and times its `functions`, named in [`Profile`]'s order.
pub fn profile(firmware: &Path, functions: [&str; 3], vectors: &[Vector]) -> Result<Profile> {
    run(firmware, vectors, &[])?;
    let timed = &vectors[..TIMED_VECTORS];
    let steps = trace(firmware, timed)?;

    let elf = Elf::read(firmware)?;
    let text = elf.text()?;
    let mut profile = Profile { stack_bytes: stack_bytes(&steps), ..Profile::default() };
    for (function, calls) in functions.iter().zip(&mut profile.calls) {
        let entry = elf.address_of(function)? & !THUMB_BIT;
        for start in (0..steps.len()).filter(|&i| steps[i].pc == entry) {
            calls.push(measure_call(&steps[start..], text)?);
        }
    }
    profile.check_complete(timed)?;
    Ok(profile)
}

fn run(firmware: &Path, vectors: &[Vector], options: &[&OsStr]) -> Result<()> {
    let output = QEMU.pipe(&profile::input(vectors), |qemu| {
        qemu.args(["-machine", "microbit", "-nodefaults", "-display", "none", "-semihosting"]);
        qemu.arg("-kernel").arg(firmware).args(options)
    })?;
    profile::check_output(vectors, &output)
}

fn trace(firmware: &Path, vectors: &[Vector]) -> Result<Vec<Step>> {
    // QEMU 8.1 renamed the switch.
    let is_old = QEMU.run(|qemu| qemu.arg("-help"))?.contains("\n-singlestep");
    let stepping =
        if is_old { &["-singlestep"][..] } else { &["-accel", "tcg,one-insn-per-tb=on"] };
    let log = tempfile::NamedTempFile::new()?;
    let options = stepping.iter().chain(&["-d", "cpu,nochain", "-D"]).map(OsStr::new);
    run(firmware, vectors, &options.chain([log.path().as_os_str()]).collect::<Vec<_>>())?;

    let log = std::fs::read_to_string(log)?;
    let lines = log.lines().filter(|line| line.starts_with("R12="));
    lines.map(|line| parse_step(line).with_context(|| format!("QEMU logged {line}"))).collect()
}

/// Reads `R12=00000000 R13=40800000 R14=00020101 R15=00020200`.
fn parse_step(line: &str) -> Option<Step> {
    let mut values =
        line.split(' ').skip(1).map(|word| u64::from_str_radix(word.get(4..)?, 16).ok());
    Some(Step { sp: values.next()??, lr: values.next()??, pc: values.next()?? })
}

/// Measures the call with which `steps` begin.
fn measure_call(steps: &[Step], (text_address, text): (u64, &[u8])) -> Result<Call> {
    let return_address = steps[0].lr & !THUMB_BIT;
    let end =
        steps.iter().position(|step| step.pc == return_address).context("it never returned")?;
    let mut call = Call {
        instructions: 1,
        cycles: BL_CYCLES,
        stack_bytes: stack_bytes(&steps[..end]),
        path: 0,
    };
    for [step, next] in steps[..=end].array_windows() {
        let offset = (step.pc - text_address) as usize;
        let opcode = u16::from_le_bytes([text[offset], text[offset + 1]]);
        call.instructions += 1;
        call.cycles += cycles(opcode, next.pc != step.pc + 2);
        call.path = call.path.wrapping_mul(1_000_003).wrapping_add(step.pc);
    }
    Ok(call)
}

fn stack_bytes(steps: &[Step]) -> u64 {
    steps.iter().map(|step| steps[0].sp - step.sp).fold(0, u64::max)
}

/// An instruction's cycles on a Cortex-M0 with no wait states and the one-cycle multiplier.
fn cycles(opcode: u16, jumped: bool) -> u64 {
    let registers = |list: u16| u64::from((opcode & list).count_ones());
    match opcode >> 8 {
        // ADD and MOV to the PC, BX and BLX.
        0x44 | 0x46 if opcode & 0x87 == 0x87 => 3,
        0x47 => 3,
        // Loads and stores.
        0x48..=0x9F => 2,
        // PUSH and POP, and POP with the PC.
        0xB4 | 0xB5 | 0xBC => 1 + registers(0x1FF),
        0xBD => 4 + registers(0x1FF),
        // LDM and STM.
        0xC0..=0xCF => 1 + registers(0xFF),
        // Conditional branches that are taken, and plain ones.
        0xD0..=0xDD if jumped => 3,
        0xE0..=0xE7 => 3,
        0xF0..=0xF7 => BL_CYCLES,
        _ => 1,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_instruction_has_its_cycles() {
        for (instruction, opcode, jumped, expected) in [
            ("eors r0, r1", 0x4048, false, 1),
            ("mov r8, r0", 0x4680, false, 1),
            ("mov pc, r0", 0x4687, true, 3),
            ("bx lr", 0x4770, true, 3),
            ("ldrb r0, [r1, r2]", 0x5C88, false, 2),
            ("str r0, [sp]", 0x9000, false, 2),
            ("sub sp, #8", 0xB082, false, 1),
            ("push {r4, r5, lr}", 0xB530, false, 4),
            ("pop {r4, r5, pc}", 0xBD30, true, 7),
            ("ldm r1!, {r2, r3}", 0xC90C, false, 3),
            ("bne", 0xD1FC, false, 1),
            ("bne", 0xD1FC, true, 3),
            ("bl", 0xF000, true, 4),
        ] {
            assert_eq!(cycles(opcode, jumped), expected, "{instruction}");
        }
    }
}
