//! Tests of the port, and of the faults that the simulator must notice in one.

use anyhow::Result;

use super::card::{Card, Expander};
use super::clocks::Clocks;
use super::cpu::Cpu;
use super::measure::measure;
use super::memory::Memory;
use super::program::Program;
use super::{BUILDS, PUBLISHED_WORKING_LEN};
use crate::vectors::{Cipher, vectors};

const PUBLISHED_KEY_SETUP: u64 = 1750;

/// Clocks are counted and not timed, so this does not depend on the machine.
#[test]
fn every_build_is_right_in_constant_time_and_beats_its_published_row() -> Result<()> {
    let vectors = vectors(Cipher::Twofish128, 16);
    for build in &BUILDS {
        let figures = measure(build.class, build.expander, &vectors)?;
        let context = format!("{}: {figures:?}", build.name);
        assert!(figures.working_len <= PUBLISHED_WORKING_LEN, "{context}");
        assert!(figures.key_memory_len <= build.class.into(), "{context}");
        if let Some((rom_len, clocks)) = build.published {
            assert!(figures.rom_len <= rom_len, "{context}");
            assert!(figures.encrypt.hc05.max(figures.decrypt.hc05) < clocks, "{context}");
        }
        if build.class == 24 {
            assert!(figures.set_key.unwrap().hc05 < PUBLISHED_KEY_SETUP, "{context}");
        }
    }
    Ok(())
}

#[test]
fn the_example_encrypts_its_message_and_gets_it_back() -> Result<()> {
    let example = Program::assemble("6805/example.asm", &[])?;
    let mut cpu = example.boot();
    cpu.run(example.address("start")?, example.address("done")?)?;
    let block_at = |symbol| example.address(symbol).and_then(|at| cpu.memory.get(at..at + 16));
    assert_eq!(hex::encode_upper(block_at("ciphertext")?), "5D9D4EEFFA9151575524F115815A12E0");
    assert_eq!(block_at("twofish_block")?, block_at("message")?);
    Ok(())
}

/// A host writes this layout from the README. The words are the designers' for the zero key.
#[test]
fn an_expanded_key_is_laid_out_as_documented() -> Result<()> {
    let expand = |class| {
        let mut card = Card::new(class, Expander::Card)?;
        card.set_key(&[0; 16])?;
        card.expanded_key()
    };
    let expanded = expand(3256)?;
    assert_eq!(expand(1208)?, expanded[..1184]);

    let word = |i: usize| u32::from_le_bytes(expanded.as_chunks().0[i]);
    assert_eq!([word(0), word(7)], [0x52C5_4DDE, 0xCFE1_4BE4]);
    for (i, even, odd) in [(8, 0xF98F_FEF9_u32, 0x9C5B_3C17_u32), (38, 0xF298_311E, 0x696E_A672)] {
        assert_eq!(word(i), even.wrapping_mul(2).wrapping_sub(odd));
        assert_eq!(word(i + 1), odd.wrapping_sub(even));
    }

    let [x01, x5b, xef] = [160, 1184, 2208];
    let mds =
        [[x01, xef, x5b, x5b], [x5b, xef, xef, x01], [xef, x5b, x01, xef], [xef, x01, xef, x5b]];
    let input = word(0).to_le_bytes().map(usize::from);
    let g = mds.map(|row| (0..4).fold(0, |sum, j| sum ^ expanded[row[j] + 256 * j + input[j]]));
    assert_eq!(u32::from_le_bytes(g), 0xC06D_4949);
    Ok(())
}

/// The assembler picks shorter instructions there.
#[test]
fn the_subkeys_may_be_in_page_zero() -> Result<()> {
    let settings = [("TWOFISH_CLASS", 184), ("TWOFISH_RAM", 0x20), ("TWOFISH_EXPANDED", 0x55)];
    let mut card = Card::with_settings(&settings)?;
    for vector in vectors(Cipher::Twofish128, 2) {
        card.set_key(&vector.key)?;
        vector.check_encrypted(&card.encrypt(&vector.plaintext)?.0)?;
        vector.check_decrypted(&card.decrypt(&vector.ciphertext)?.0)?;
    }
    Ok(())
}

#[test]
fn a_wrong_or_missing_setting_stops_the_assembly_and_is_named() {
    let class = |class| ("TWOFISH_CLASS", class);
    let ram = |address| ("TWOFISH_RAM", address);
    for (settings, message) in [
        (&[ram(0x50)][..], "set TWOFISH_CLASS"),
        (&[class(24)], "set TWOFISH_RAM"),
        (&[class(184), ram(0x50)], "set TWOFISH_EXPANDED"),
        (&[class(100), ram(0x50)], "TWOFISH_CLASS must be"),
        (&[class(24), ram(0x50), ("TWOFISH_HOST_EXPANDS", 1)], "needs class 1208 or 3256"),
        (&[class(24), ram(0xCC)], "TWOFISH_RAM is too high"),
    ] {
        let error = Program::assemble("6805/twofish.asm", settings).err().unwrap();
        assert!(error.to_string().contains(message), "{error}");
    }
}

fn run(code: &[u8]) -> Result<Clocks> {
    Cpu::new(Memory::with_rom(0x1000, code)).run(0x1000, 0x1000 + u16::try_from(code.len())?)
}

#[test]
fn a_run_counts_each_instruction_each_time() -> Result<()> {
    // ldx #10, then decx and bne ten times.
    let clocks = run(&[0xAE, 10, 0x5A, 0x26, 0xFD])?;
    assert_eq!(clocks, Clocks { hc05: 2 + 10 * (3 + 3), hmos: 2 + 10 * (4 + 4) });
    Ok(())
}

#[test]
fn the_simulator_refuses_a_faulty_program() {
    for (code, message) in [
        (&[0xB6, 0x50][..], "$0050 is read before it is written"),
        (&[0xC7, 0x10, 0x00], "$1000 is ROM, and is written"),
        (&[0x42], "opcode $42 is not simulated"),
        (&[0x81], "the stack is empty"),
        (&[0xAD, 0xFE, 0x9D], "the stack is full"),
        (&[0x20, 0xFE], "the program does not reach $1002"),
    ] {
        assert_eq!(run(code).unwrap_err().root_cause().to_string(), message);
    }
}
