//! Checks our simulator against `shc08`, an independent one for the 68HC08. That processor runs
//! 6805 code with the same results, though in other clocks.

use std::fmt::Write;
use std::ops::Range;

use anyhow::{Context, Result};

use super::card::{CALL_LEN, Card};
use super::cpu::Cpu;
use super::instruction::Instruction;
use super::memory::Memory;
use super::registers::Registers;
use super::settings::Settings;
use crate::tool::Tool;
use crate::vectors::{Cipher, vectors};

const SHC08: Tool = Tool { program: "shc08", package: "sdcc-ucsim" };

/// Commands for `shc08`.
struct Script(String);

impl Script {
    fn new() -> Self {
        // It stops when the stack is as low as page zero, unless told not to. And its first step
        // only finishes the reset.
        Self("expression sp_limit=0\nreset\nstep\n".into())
    }

    fn line(&mut self, command: &str) {
        writeln!(self.0, "{command}").unwrap();
    }

    fn put(&mut self, address: u16, bytes: &[u8]) {
        for (address, chunk) in (address..).step_by(32).zip(bytes.chunks(32)) {
            let values: Vec<_> = chunk.iter().map(u8::to_string).collect();
            self.line(&format!("set memory rom {address} {}", values.join(" ")));
        }
    }

    /// Runs the commands, and returns what they printed.
    fn run(mut self) -> Result<String> {
        self.line("quit");
        let directory = tempfile::tempdir()?;
        std::fs::write(directory.path().join("script"), self.0)?;
        SHC08.run(|command| command.current_dir(&directory).args(["-b", "-C", "script"]))
    }

    /// Runs the commands, and returns what they printed and what they left in `addresses`.
    fn run_and_dump(mut self, addresses: Range<u16>) -> Result<(String, Vec<u8>)> {
        self.line(&format!("dump rom {} {} 1", addresses.start, addresses.end - 1));
        let output = self.run()?;
        let lines: Vec<_> = output.lines().filter(|line| line.starts_with("0x")).collect();
        let (_, dump) = lines.split_at(lines.len() - addresses.len());
        let bytes = dump.iter().map(|line| Ok(u8::from_str_radix(&line[23..25], 16)?));
        let bytes = bytes.collect::<Result<_>>()?;
        Ok((output, bytes))
    }
}

/// Reads the registers from what `shc08` prints after "Stop at".
fn parse_registers(report: &str) -> Result<Registers> {
    let after = |label: &str| {
        let (_, rest) = report.split_once(label).with_context(|| format!("no {label}"))?;
        let digits = rest.split(|c: char| !c.is_ascii_hexdigit()).next().unwrap_or_default();
        anyhow::Ok(u16::from_str_radix(digits, 16)?)
    };
    let flags = after("Flags= $")?;
    Ok(Registers {
        pc: after("0x")?,
        sp: after("SP= $")?.try_into()?,
        a: after("A= $")?.try_into()?,
        x: after("X= $")?.try_into()?,
        negative: flags & 4 != 0,
        zero: flags & 2 != 0,
        carry: flags & 1 != 0,
    })
}

#[test]
fn every_opcode_does_what_it_does_in_shc08() -> Result<()> {
    const TRIES: usize = 12;
    const DATA: Range<u16> = 0..0x400;
    const CODE: u16 = 0x1000;
    const STEPS: usize = 6;

    let mut random = fastrand::Rng::with_seed(6805);
    // Half are the bytes at which flags change.
    let mut byte =
        || if random.bool() { random.u8(..) } else { [0, 1, 0x7F, 0x80, 0xFF][random.usize(..5)] };

    let mut ours = Cpu::new(Memory::with_rom(0, &[]));
    let mut script = Script::new();
    let data: Vec<_> = DATA.map(|_| byte()).collect();
    ours.memory.put(DATA.start, &data);
    script.put(DATA.start, &data);

    let mut expected = Vec::new();
    for opcode in (0..=u8::MAX).filter(|&opcode| Instruction::decode(opcode).is_some()) {
        for _ in 0..TRIES {
            let has_long_address = (0xC0..=0xDF).contains(&opcode);
            let operand = if has_long_address { byte() % 3 } else { byte() };
            #[rustfmt::skip]
            let code = [
                0x9C,         // rsp
                0xAD, 0,      // bsr to the next instruction, so that rts has somewhere to go
                0xAE, byte(), // ldx #
                0xA6, byte(), // lda #
                0xAB, byte(), // add #, for the flags
                opcode, operand, byte(),
            ];
            ours.memory.put(CODE, &code);
            ours.registers.pc = CODE;
            for _ in 0..STEPS {
                ours.step()?;
            }
            expected.push((code, ours.registers));
            script.put(CODE, &code);
            script.line(&format!("pc {CODE}\nstep {STEPS}"));
        }
    }

    let (output, data) = script.run_and_dump(DATA)?;
    let reports: Vec<_> = output.split("Stop at").skip(2).collect();
    assert_eq!(reports.len(), expected.len());
    for (report, (code, registers)) in reports.into_iter().zip(expected) {
        assert_eq!(registers, parse_registers(report)?, "after {code:02X?}");
    }
    assert_eq!(ours.memory.get(DATA)?, data);
    Ok(())
}

#[test]
fn every_class_gives_the_same_blocks_in_shc08() -> Result<()> {
    let vector = vectors(Cipher::Twofish128, 0).pop().unwrap();
    let [smallest, others @ ..] = [24, 184, 1208, 3256].map(Settings::class);
    // With no table, the rows count on just which instructions change the carry.
    for settings in [smallest, smallest.mds_tables(0)].into_iter().chain(others) {
        let program = Card::new(settings)?.program;
        let block = program.address("twofish_block")?;
        let process = |label: &str, input: &[u8]| {
            let mut script = Script::new();
            script.put(program.origin, &program.bytes);
            script.put(program.address("twofish_key")?, &vector.key);
            for call in [program.address("call_set_key")?, program.address(label)?] {
                script.put(block, input);
                script.line(&format!("run {call} {}", call + CALL_LEN));
            }
            script.run_and_dump(block..block + 16).map(|(_, block)| block)
        };
        vector.check_encrypted(&process("call_encrypt", &vector.plaintext)?)?;
        vector.check_decrypted(&process("call_decrypt", &vector.ciphertext)?)?;
    }
    Ok(())
}
