use std::process::Command;

use super::*;
use crate::tool;

/// Checks `port` on every vector, and against limits on its cycles a byte, ROM and RAM.
fn check(port: &Port, cycles_per_byte: u64, rom_limit: u64, ram_limit: u64) -> Result<()> {
    let row = port.row(&Simulator::build()?)?;
    let Size::Memory { rom_bytes, ram_bytes } = row.size else { panic!("{row:?}") };
    assert!(row.extra.contains(&("constant_time", true.into())), "{row:?}");
    assert!(row.cycles_per_block <= 8 * cycles_per_byte, "{row:?}");
    assert!(rom_bytes <= rom_limit && ram_bytes <= ram_limit, "{row:?}");
    Ok(())
}

#[test]
fn fast_is_right_and_constant_time_and_beats_the_paper() -> Result<()> {
    // The linker may leave a gap of 255 bytes, to align the table.
    check(&FAST, 150, 1304 - 255, 191)?;
    check(&FAST_RAM, 130, 1304, 414)
}

#[test]
fn small_is_right_and_constant_time_and_beats_the_paper() -> Result<()> {
    check(&SMALL, 700, 728, 191)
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
    let error = profile_with("inc r2").unwrap_err();
    assert!(error.to_string().contains("twine80_set_key did not restore r2"), "{error}");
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
