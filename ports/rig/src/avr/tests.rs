use std::process::Command;

use super::*;
use crate::tool;

#[test]
fn each_port_is_right_and_beats_the_paper_with_the_widest_gaps_or_is_marked_behind() -> Result<()> {
    let simulator = Simulator::build()?;
    for (port, cycles_per_byte) in PORTS.iter().zip([130, 150, 700]) {
        let row = port.row(&simulator)?;
        assert!(row.cycles_per_block <= 8 * cycles_per_byte, "{row:?}");
        let extra = |name| row.extra.iter().find(|field| field.0 == name)?.1.as_u64();
        let (rom_gap, ram_gap) = (extra("most_rom_gap").unwrap(), extra("most_ram_gap").unwrap());
        let Size::Memory { rom_bytes, ram_bytes } = row.size else { panic!("{row:?}") };
        for paper in port.published {
            let Size::Memory { rom_bytes: their_rom, ram_bytes: their_ram } = paper.size else {
                panic!("{paper:?}")
            };
            assert!(row.cycles_per_block < paper.cycles_per_block, "{row:?}");
            assert!(rom_bytes + rom_gap < their_rom && ram_bytes < their_ram, "{row:?}");
            assert_eq!(ram_bytes + ram_gap >= their_ram, port.behind.is_some(), "{row:?}");
        }
    }
    Ok(())
}

/// The program's own data ends just before, at or just after a page boundary in both memories.
#[test]
fn a_linked_program_grows_by_no_more_than_the_port_and_its_gaps() -> Result<()> {
    let directory = tempfile::tempdir()?;
    let (source, firmware) = (directory.path().join("main.S"), directory.path().join("main.elf"));
    // The ATmega16's interrupt vectors end at 0x54, and its RAM starts at 0x60.
    for (flash_len, bss_len) in [(0, 0), (0xAA, 0x9C), (0xAC, 0x9D), (0xAE, 0x9E)] {
        let text = format!(
            ".section .progmem.data, \"a\"\n.fill {flash_len}\n\
             .data\n.byte 1\n.section .bss\n.fill {bss_len}\n.section .noinit\n.fill 1\n\
             .text\n.global main\nmain: ret\n"
        );
        std::fs::write(&source, text)?;
        let ends = |inputs: &[&Path]| {
            compile(CHIP, inputs, &[], &firmware)?;
            let elf = Elf::read(&firmware)?;
            anyhow::Ok((elf.address_of("__data_load_end")?, elf.address_of("_end")?))
        };
        let (rom_before, ram_before) = ends(&[&source])?;
        for port in PORTS {
            let object = port.assemble(CHIP, directory.path())?;
            let ours = Elf::read(&object)?.footprint()?;
            let (rom, ram) = ends(&[&source, &object])?;
            let context = format!("{} after {flash_len} and {bss_len} bytes", port.variant);
            assert!(rom - rom_before <= ours.rom_bytes + ours.rom_gap_bytes, "{context}");
            assert!(ram - ram_before <= ours.ram_bytes + ours.ram_gap_bytes, "{context}");
        }
    }
    Ok(())
}

#[test]
fn the_ports_are_right_on_other_chips() -> Result<()> {
    let simulator = Simulator::build()?;
    let directory = tempfile::tempdir()?;
    for chip in ["atmega328p", "atmega1284p"] {
        for port in PORTS {
            let object = port.assemble(chip, directory.path())?;
            assert!(profile(&simulator, chip, &object, 10)?.is_constant_time());
        }
    }
    Ok(())
}

/// Profiles the small port with `instructions` put at the start of its key schedule.
fn profile_with(instructions: &str) -> Result<Profile> {
    let directory = tempfile::tempdir()?;
    let (source, object) = (directory.path().join("port.S"), directory.path().join("port.o"));
    let original = std::fs::read_to_string(ports_path(SMALL.source))?;
    std::fs::write(
        &source,
        original.replace("expand_key", &format!("{instructions}\nexpand_key")),
    )?;
    compile(CHIP, &[&source], &["-c"], &object)?;
    profile(&Simulator::build()?, CHIP, &object, 10)
}

#[test]
fn a_branch_on_the_key_is_noticed_even_if_both_ways_take_as_long() -> Result<()> {
    let profile = profile_with("movw ZL, r22\n ld r0, Z\n sbrc r0, 0\n nop")?;
    let [set_key, ..] = &profile.calls;
    assert!(set_key.iter().all(|call| call.cycles == set_key[0].cycles));
    assert!(!profile.is_constant_time());
    Ok(())
}

#[test]
fn cycles_and_stack_are_counted_as_the_data_sheet_has_them() -> Result<()> {
    let plain = profile_with("")?.calls[0][0];
    let longer =
        profile_with(".rept 5\n push r0\n .endr\n .rept 5\n pop r0\n .endr\n lpm")?.calls[0][0];
    assert_eq!(longer.instructions - plain.instructions, 11);
    assert_eq!(longer.cycles - plain.cycles, 5 * 2 + 5 * 2 + 3);
    assert_eq!(longer.stack_bytes, 2 + 5);
    Ok(())
}

#[test]
fn changing_a_callers_register_is_noticed() {
    // The second and third put back what the harness is likely to have had there.
    for (instruction, register) in [("inc r2", 2), ("clr r3", 3), ("movw YL, r22", 28)] {
        let error = profile_with(instruction).unwrap_err().to_string();
        assert!(
            error.contains(&format!("twine80_set_key did not restore r{register}\n")),
            "{error}"
        );
    }
}

#[test]
fn twinefish_decrypts_the_loggers_output() -> Result<()> {
    let simulator = Simulator::build()?;
    let directory = tempfile::tempdir()?;
    let firmware = directory.path().join("logger.elf");
    let named_program = std::env::var_os("TWINEFISH");
    let expected: String = (0..100)
        .map(|minute| format!("minute {minute}: battery at {} mV\n", 3300 - 2 * minute))
        .collect();

    for port in PORTS {
        let sources = [&*ports_path("avr/example/logger.c"), &ports_path(port.source)];
        compile(CHIP, &sources, port.flags, &firmware)?;
        let (capture, _) = simulator.run(CHIP, &firmware, &[], &[])?;
        let (iv, ciphertext) = capture.split_at(8);
        assert_eq!(hex::encode(iv), "0000000100000000");

        let mut twinefish = Command::new(named_program.clone().unwrap_or("twinefish".into()));
        twinefish.args(["raw", "decrypt", "--cipher", "twine", "--mode", "ctr"]);
        twinefish.args(["--key", "00112233445566778899", "--iv", &hex::encode(iv)]);
        match tool::output(&mut twinefish, ciphertext) {
            Err(error) if tool::is_missing(&error) && named_program.is_none() => {
                eprintln!("SKIPPED: twinefish is not in PATH, and TWINEFISH does not name it");
                break;
            }
            log => assert_eq!(String::from_utf8(log?)?, expected),
        }
    }
    Ok(())
}
