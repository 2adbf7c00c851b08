use anyhow::Result;

use super::check::check;
use super::cores::CORES;
use super::synthesis::{Cells, as_written, synthesise};
use crate::ports_path;
use crate::tool::Tool;

const IVERILOG: Tool = Tool { program: "iverilog", package: "iverilog" };
const VVP: Tool = Tool { program: "vvp", package: "iverilog" };

/// What an example prints in Icarus Verilog, where an unset flip-flop would show as `x`.
fn run_example(name: &str, options: &[&str]) -> Result<String> {
    let scratch = tempfile::tempdir()?;
    let compiled = scratch.path().join("example");
    IVERILOG.run(|iverilog| {
        iverilog.current_dir(ports_path("verilog")).args(["-y", "."]).args(options);
        iverilog.arg("-o").arg(&compiled).arg(format!("examples/{name}.v"))
    })?;
    VVP.run(|vvp| vvp.arg(&compiled))
}

#[test]
fn the_twine_examples_print_the_published_vector() -> Result<()> {
    assert_eq!(run_example("twine", &["-y", "twine"])?, "7c1f0f80b1df9c28\n0123456789abcdef\n");
    assert_eq!(run_example("twine_serial", &["-y", "twine"])?, "7c1f0f80b1df9c28\n");
    Ok(())
}

#[test]
fn the_twofish_example_prints_the_published_vector_with_either_core() -> Result<()> {
    for core in ["-DCORE=twofish", "-DCORE=twofish_serial"] {
        assert_eq!(
            run_example("twofish", &["-y", "twofish", core])?,
            "019f9809de1711858faac3a3ba20fbc3\nd491db16e7b1c39e86cb086b789f5419\n"
        );
    }
    Ok(())
}

#[test]
fn a_key_length_that_twine_lacks_does_not_compile() {
    let compiled = IVERILOG.run(|iverilog| {
        iverilog.current_dir(ports_path("verilog")).args(["-t", "null", "-y", ".", "-y", "twine"]);
        iverilog.args(["-Ptwine.KEY_BITS=96", "twine/twine.v"])
    });
    let error = compiled.unwrap_err().to_string();
    assert!(error.contains("KEY_BITS_must_be_80_or_128"), "{error}");
}

#[test]
fn every_core_matches_the_reference_in_the_documented_clocks() -> Result<()> {
    let clocks = CORES.iter().map(|core| check(core, &mut as_written(core)?));
    assert_eq!(clocks.collect::<Result<Vec<_>>>()?, [36, 36, 36, 36, 380, 290, 16]);
    Ok(())
}

#[test]
fn each_kind_of_cell_gives_a_netlist_that_passes() -> Result<()> {
    let serial = &CORES[4];
    // Its key and block alone fill 144 flip-flops, and its S-box four look-up tables.
    for (cells, floor) in
        [(Cells::Priced, 144.0 * 5.5), (Cells::Osu018, 144.0 * 96.0), (Cells::Ice40, 4.0)]
    {
        let (size, mut netlist) = synthesise(serial, cells)?;
        assert_eq!(check(serial, &mut netlist)?, 380);
        assert!(size > floor, "{size} in {cells:?}");
    }
    Ok(())
}

#[test]
fn a_wrong_netlist_fails_the_check() -> Result<()> {
    let [encrypts, both, long_key, ..] = &CORES;
    let error = check(both, &mut as_written(encrypts)?).unwrap_err().to_string();
    assert!(error.starts_with("decrypting 7c1f0f80b1df9c28 "), "{error}");
    let error = check(long_key, &mut as_written(encrypts)?).unwrap_err().to_string();
    assert!(error.starts_with("encrypting 0123456789abcdef "), "{error}");
    Ok(())
}
