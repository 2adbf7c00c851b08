//! Hostile headers, and machines with little to give.

use assert_cmd::assert::OutputAssertExt;

use crate::support::fault::{self, Fault};
use crate::support::{CHEAP, Outcome, Sandbox, is_emulated, pattern, skip, test_data};

/// The address space in which a hostile header must be refused, in KiB.
const CAP: &str = "ulimit -v 65536";

fn header_with(slots: &[u8]) -> Vec<u8> {
    let len = (55 + slots.len()) as u32;
    let mut header =
        [&b"\x89TWF\r\n\x1A\n"[..], &len.to_le_bytes(), &[1, 3, 1], slots, &[0; 32]].concat();
    header.extend_from_slice(&blake3::hash(&header).as_bytes()[..8]);
    header
}

#[test]
fn hostile_headers_are_refused_in_64_mib() {
    let sandbox = Sandbox::new();
    let cap = if is_emulated() { ":" } else { CAP };
    let key_slot = [&[2, 64, 0][..], &[7; 64]].concat();
    let frozen = |name| std::fs::read(test_data(&format!("format-v1/bad-{name}.twf"))).unwrap();
    for (header, status, message) in [
        (frozen("too-costly"), 5, "--no-kdf-limit"),
        (frozen("too-many-passes"), 5, "--no-kdf-limit"),
        (frozen("too-many-lanes"), 5, "--no-kdf-limit"),
        (frozen("header-length"), 4, "length is out of range"),
        (header_with(&key_slot.repeat(256)), 3, "wrong key"),
        (header_with(&key_slot.repeat(257)), 4, "more than 256"),
        (header_with(&[9, 0, 0].repeat(349_507)), 4, "more than 256"),
        (header_with(&[9, 0, 0].repeat(349_508)), 4, "length is out of range"),
        (header_with(&[&[2, 65, 0][..], &[7; 65]].concat()), 4, "not valid"),
    ] {
        sandbox.write("hostile.twf", header);
        sandbox.refuses(
            &format!("{cap}; twinefish decrypt -k key --passphrase-file pw hostile.twf"),
            status,
            message,
        );
    }
}

#[test]
fn a_memory_cap_below_the_cost_is_an_error_that_gives_the_amount() {
    if is_emulated() {
        return skip("the emulator needs more memory than the cap");
    }
    let sandbox = Sandbox::new();
    std::fs::copy(test_data("format-v1/default-cost.twf"), sandbox.path("costly.twf")).unwrap();
    for command in ["encrypt data", "decrypt costly.twf"] {
        sandbox.refuses(
            &format!("{CAP}; twinefish {command} --passphrase-file pw"),
            1,
            "not enough memory: 256 MiB needed",
        );
    }
}

#[test]
fn under_any_memory_cap_it_works_on_fewer_threads_or_says_why_not() {
    if is_emulated() {
        return skip("the emulator needs more memory than the cap");
    }
    let sandbox = Sandbox::new();
    sandbox.shell("cp data a; cp data b; cat data data data data >large").ok();
    let encrypt = "twinefish encrypt -f -j 200 --passphrase-file pw --kdf-memory 16M --kdf-passes 1 --kdf-lanes 200";
    let works = |mib: usize| {
        let output = sandbox
            .script(&format!("ulimit -v {}; {encrypt} a b large", mib << 10))
            .output()
            .unwrap();
        let works = output.status.success();
        output.assert().says(i32::from(!works), if works { "" } else { "not enough memory" });
        works
    };
    assert!([1000, 300, 170, 100, 64].into_iter().all(works));
    assert!((20..48).rev().any(|mib| !works(mib)));
}

#[test]
fn a_thread_is_not_started_where_it_would_take_the_last_of_the_address_space() {
    if is_emulated() {
        return skip("the emulator needs more memory than the cap");
    }
    let sandbox = Sandbox::new();
    let run = |kib: usize| {
        let script = format!("ulimit -v {kib}; exec twinefish encrypt -f -k key data");
        sandbox.script(&script).output().unwrap().status.code()
    };
    // The least in which it works, and from there up past the size of a thread's stack.
    let caps: Vec<_> = (0..1 << 14).map(|step| 16 * step).collect();
    let least = caps.partition_point(|&kib| run(kib) != Some(0));
    for &kib in &caps[least..least + 400] {
        assert!(matches!(run(kib), Some(0 | 1)), "under {kib} KiB");
    }
}

#[test]
fn the_limit_on_costs_can_be_lifted_both_ways() {
    let sandbox = Sandbox::encrypted(
        "--passphrase-file pw --kdf-memory 2040K --kdf-lanes 255 --kdf-passes 17 --no-kdf-limit",
    );
    sandbox.refuses(
        "twinefish decrypt --passphrase-file pw data.twf",
        5,
        "passes times lanes is over 4,096",
    );
    sandbox.run("verify --passphrase-file pw --no-kdf-limit data.twf").ok();
}

#[test]
fn with_no_thread_to_be_had_one_does_all() {
    if !fault::available() {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.write("big", pattern(2 << 20));
    sandbox.write("small", "x");
    sandbox.run(&format!("encrypt --passphrase-file pw {CHEAP} --remove small")).ok();
    let run =
        |args: &str| sandbox.faulty(&[Fault::NoThreads, Fault::NoUnnamedFiles], args).assert().ok();
    run(&format!("encrypt -j 8 --passphrase-file pw {CHEAP} --remove big data"));
    run("decrypt -j 8 --passphrase-file pw big.twf data.twf small.twf");
    assert!(sandbox.read("big") == pattern(2 << 20) && sandbox.read("small") == b"x");
}

#[test]
fn few_descriptors_are_enough_for_many_files() {
    let sandbox = Sandbox::new();
    (0..300).for_each(|i| sandbox.write(format!("many/{}/{i}", i % 60), pattern(i)));
    let script =
        "ulimit -n 32; for way in -e -d; do twinefish $way -k key -j 16 -r --remove many; done";
    sandbox.unchanged_by(|| sandbox.shell(script)).ok();
}
