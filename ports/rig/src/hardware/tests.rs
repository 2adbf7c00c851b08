use anyhow::Result;

use super::check::{check, pulse_and_wait, stays_idle};
use super::cores::CORES;
use super::synthesis::{Cells, Mapped, as_written, synthesise};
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
    assert_eq!(run_example("twine80_serial", &["-y", "twine"])?, "7c1f0f80b1df9c28\n");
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
fn the_interleaved_example_prints_the_published_vectors() -> Result<()> {
    let results = [
        "9f589f5cf6122c32b6bfec2f2ae8c35a\n",
        "00000000000000000000000000000000\n",
        "d491db16e7b1c39e86cb086b789f5419\n",
        "9f589f5cf6122c32b6bfec2f2ae8c35a\n",
    ];
    for blocks in 2..=4 {
        let options = ["-y", "twofish", &format!("-Pexample.BLOCKS={blocks}")];
        assert_eq!(run_example("twofish_interleaved", &options)?, results[..blocks].concat());
    }
    Ok(())
}

#[test]
fn a_parameter_out_of_range_does_not_compile() {
    for (core, parameter, message) in [
        ("twine", "KEY_BITS=96", "KEY_BITS_must_be_80_or_128"),
        ("twofish", "BLOCKS=0", "BLOCKS_must_be_1_to_4"),
        ("twofish", "BLOCKS=5", "BLOCKS_must_be_1_to_4"),
    ] {
        let compiled = IVERILOG.run(|iverilog| {
            iverilog.current_dir(ports_path("verilog")).args(["-t", "null", "-y", ".", "-y", core]);
            iverilog.args([format!("-P{core}.{parameter}"), format!("{core}/{core}.v")])
        });
        let error = compiled.unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_new_key_abandons_every_interleaved_block() -> Result<()> {
    let [.., four_blocks] = &CORES;
    let mut netlist = as_written(four_blocks)?;
    netlist.set_flag("start", false)?;
    pulse_and_wait(&mut netlist, "load_key", "ready")?;
    for _ in 0..4 {
        netlist.set_flag("start", true)?;
        netlist.clock()?;
    }
    netlist.set_flag("start", false)?;
    netlist.set_flag("load_key", true)?;
    netlist.clock()?;
    netlist.set_flag("load_key", false)?;
    // Key setup, and then time for a stray block's five-bit count to go all the way round.
    stays_idle(&mut netlist, 16 + 4 * 32)
}

#[test]
fn every_core_matches_the_reference_in_the_documented_clocks() -> Result<()> {
    let clocks = CORES.iter().map(|core| check(core, &mut as_written(core)?));
    assert_eq!(clocks.collect::<Result<Vec<_>>>()?, [36, 36, 36, 36, 380, 290, 16, 32, 48, 64]);
    Ok(())
}

#[test]
fn each_kind_of_cell_gives_a_netlist_that_passes() -> Result<()> {
    let serial = &CORES[4];
    // Its key and block alone fill 144 flip-flops, and its S-box four look-up tables. Its longest
    // path goes through the S-box, so it has five cells at least, and none takes under 30 ps.
    for (cells, least_size, least_path) in [
        (Cells::Priced, 144.0 * 5.5, Some(5.0)),
        (Cells::Osu018, 144.0 * 96.0, Some(5.0 * 0.03)),
        (Cells::Ice40, 4.0, None),
    ] {
        let Mapped { size, longest_path, mut netlist } = synthesise(serial, cells)?;
        assert_eq!(check(serial, &mut netlist)?, 380);
        assert!(size > least_size, "{size} in {cells:?}");
        assert!(longest_path >= least_path, "{longest_path:?} in {cells:?}");
    }
    Ok(())
}

#[test]
fn serial_twine_is_smaller_than_the_published_core() -> Result<()> {
    let size = synthesise(&CORES[4], Cells::Priced)?.size;
    assert!(size < 1_011.0, "{size}");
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
