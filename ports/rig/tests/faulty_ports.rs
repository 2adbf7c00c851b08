//! The rig must fail, and print no figure, for a port that gives right answers in a wrong way.

use std::fs;
use std::process::Command;

use anyhow::Result;
use twinefish_rig::{ports_path, tool};

/// Measures a copy of the port that has `edits` made to `file`, and gives the rig's complaint.
fn complaint_about(port: &str, file: &str, edits: &[(&str, &str)]) -> Result<String> {
    let copy = tempfile::tempdir()?;
    let rig = copy.path().join("rig");
    fs::create_dir(&rig)?;
    for (directory, parent) in [(port, copy.path()), ("rig/src", &rig)] {
        tool::output(Command::new("cp").arg("-R").arg(ports_path(directory)).arg(parent), &[])?;
    }

    let path = copy.path().join(port).join(file);
    let mut source = fs::read_to_string(&path)?;
    for (old, new) in edits {
        assert!(source.contains(old), "{file} has no {old:?}");
        source = source.replace(old, new);
    }
    fs::write(path, source)?;

    let mut command = Command::new(env!("CARGO_BIN_EXE_twinefish-rig"));
    let output = command.arg(port).env("CARGO_MANIFEST_DIR", rig).output()?;
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    assert!(output.stdout.is_empty(), "{output:?}");
    Ok(String::from_utf8(output.stderr)?)
}

/// The harness happens to keep the block's address in Y, which is what the port leaves there.
#[test]
fn an_avr_port_that_does_not_save_y_fails() -> Result<()> {
    let edits = ["push YL", "push YH", "pop YL", "pop YH"].map(|instruction| (instruction, ""));
    let complaint = complaint_about("avr", "small.S", &edits)?;
    assert!(complaint.contains("twine80_encrypt did not restore r28"), "{complaint}");
    Ok(())
}

#[test]
fn an_avr_port_that_branches_on_the_block_fails() -> Result<()> {
    let edit = ("    begin plaintext\n", "    begin plaintext\n sbrc a0, 0\n nop\n");
    let complaint = complaint_about("avr", "fast.S", &[edit])?;
    assert!(complaint.contains("not constant-time"), "{complaint}");
    Ok(())
}

#[test]
fn a_6805_port_that_branches_on_the_key_fails_even_if_both_ways_take_as_long() -> Result<()> {
    let start = "twofish_set_key SUBROUTINE\n";
    let branch = format!("{start} brset 0,twofish_key,.odd\n bra .on\n.odd bra .on\n.on\n");
    let complaint = complaint_about("6805", "set_key.asm", &[(start, &branch)])?;
    assert!(complaint.contains("not constant-time"), "{complaint}");
    Ok(())
}
