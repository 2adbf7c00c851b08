//! Tests of the port, and of the faults that the simulator must notice in one.

use anyhow::Result;

use super::builds::{BUILDS, PUBLISHED_WORKING_LEN};
use super::card::Card;
use super::clocks::Clocks;
use super::cpu::Cpu;
use super::measure::measure;
use super::memory::Memory;
use super::program::Program;
use super::settings::Settings;
use crate::vectors::{Cipher, vectors};

/// Clocks are counted and not timed, so this does not depend on the machine.
#[test]
fn every_build_is_right_in_constant_time_and_beats_its_published_rows() -> Result<()> {
    for build in BUILDS {
        let outside = (!build.settings.host_expands).then(|| build.settings.key_outside());
        for settings in [build.settings].into_iter().chain(outside) {
            let figures = measure(settings, 4)?;
            let context = format!("{settings:?}: {figures:?}");
            assert!(figures.working_len <= PUBLISHED_WORKING_LEN, "{context}");
            for published in build.published {
                assert!(figures.key_memory_len <= published.key_memory_len, "{context}");
                assert!(figures.rom_len < published.rom_len, "{context}");
                assert!(figures.block.hc05 < published.clocks, "{context}");
                if let Some(key_setup) = published.key_setup {
                    assert!(figures.set_key.unwrap().hc05 < key_setup, "{context}");
                }
            }
        }
    }
    Ok(())
}

/// The key lengths take turns, to keep this quick.
#[test]
fn every_other_choice_of_tables_and_subroutines_is_right_with_a_long_key() -> Result<()> {
    let [class_24, class_184, class_1208, class_3256] = [24, 184, 1208, 3256].map(Settings::class);
    let shapes =
        [class_24, class_184, class_184.subroutines(), class_1208, class_1208.subroutines()];
    let choices = shapes.into_iter().flat_map(|shape| [0, 1, 2].map(|n| shape.mds_tables(n)));
    let ciphers = [Cipher::Twofish256, Cipher::Twofish192].into_iter().cycle();
    for (settings, cipher) in choices.chain([class_3256]).zip(ciphers) {
        measure(settings.cipher(cipher).key_outside(), 0)?;
    }
    Ok(())
}

#[test]
fn page_zero_holds_what_the_readme_says() -> Result<()> {
    let class_24 = Settings::class(24);
    for (settings, len) in [
        (class_24, 53),
        (class_24.cipher(Cipher::Twofish192), 65),
        (class_24.cipher(Cipher::Twofish256), 77),
        (class_24.key_outside(), 29),
        (Settings::class(3256).host_expands(), 29),
    ] {
        let page_zero = Card::new(settings)?.program.between("TWOFISH_RAM", "twofish_ram_end")?;
        assert_eq!(page_zero.len(), len, "{settings:?}");
    }
    Ok(())
}

/// A host that puts them in ROM follows the README. The key and the words are the designers'.
#[test]
fn the_s_words_are_laid_out_as_documented() -> Result<()> {
    let mut card = Card::new(Settings::class(24).cipher(Cipher::Twofish256))?;
    card.set_key(&hex::decode(
        "0123456789ABCDEFFEDCBA987654321000112233445566778899AABBCCDDEEFF",
    )?)?;
    let words = [0xB89F_F6F2_u32, 0xB255_BC4B, 0x4566_1061, 0x8E44_47F7];
    assert_eq!(card.s_words()?, words.map(u32::to_le_bytes).concat());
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
        let mut card = Card::new(Settings::class(class))?;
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
    let mut card = Card::with_symbols(&settings)?;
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
        (&[class(24), ram(0x50), ("TWOFISH_KEY_BITS", 160)], "must be 128 or 192 or 256"),
        (&[class(24), ram(0x50), ("TWOFISH_MDS_TABLES", 3)], "must be 0 or 1 or 2"),
        (&[class(3256), ram(0x50), ("TWOFISH_MDS_TABLES", 1)], "must be 2 in class 3256"),
        (&[class(24), ram(0x50), ("TWOFISH_SUBROUTINES", 1)], "needs class 184 or 1208"),
        (&[class(24), ram(0xCC)], "TWOFISH_RAM is too high"),
    ] {
        let error = Program::assemble("6805/twofish.asm", settings).err().unwrap();
        assert!(error.to_string().contains(message), "{error}");
    }
}

#[test]
fn areas_of_memory_may_touch_but_not_overlap() {
    let assemble = |moved: (&'static str, u16)| {
        let mut settings = vec![
            ("TWOFISH_CLASS", 184),
            ("TWOFISH_RAM", 0x50),
            ("TWOFISH_KEY", 0x200),
            ("TWOFISH_S_WORDS", 0x300),
            ("TWOFISH_EXPANDED", 0x400),
        ];
        settings.retain(|setting| setting.0 != moved.0);
        settings.push(moved);
        Program::assemble("rig/src/m6805/image.asm", &settings)
    };
    for (setting, touching, overlapping) in [
        ("TWOFISH_KEY", 0x6D, 0x6C),
        ("TWOFISH_S_WORDS", 0x48, 0x49),
        ("TWOFISH_S_WORDS", 0x210, 0x20F),
        ("TWOFISH_EXPANDED", 0x6D, 0x6C),
        ("TWOFISH_EXPANDED", 0x160, 0x161),
        ("TWOFISH_EXPANDED", 0x308, 0x307),
    ] {
        assemble((setting, touching)).unwrap();
        let error = assemble((setting, overlapping)).err().unwrap().to_string();
        assert!(error.contains(&format!("the memory at ${overlapping:x} overlaps")), "{error}");
    }
}

fn run(code: &[u8]) -> Result<Clocks> {
    let end = 0x1000 + u16::try_from(code.len())?;
    Ok(Cpu::new(Memory::with_rom(0x1000, code)).run(0x1000, end)?.clocks)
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
