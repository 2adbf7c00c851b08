//! `bench` as it measures. No test judges a time.

use serde_json::{Value, json};

use crate::support::{Outcome, Sandbox, is_emulated, skip};

fn measure(args: &str) -> Value {
    serde_json::from_slice(
        &Sandbox::new().run(&format!("bench -q --quick --format json {args}")).ok(),
    )
    .unwrap()
}

fn rows<'a>(run: &'a Value, table: &str, fields: &str) -> &'a [Value] {
    let rows = run[table].as_array().unwrap();
    for (row, field) in rows.iter().flat_map(|row| fields.split(' ').map(move |field| (row, field)))
    {
        assert!(!row[field].is_null(), "{table} has no {field}: {row}");
    }
    rows
}

fn methods<'a>(run: &'a Value, table: &str) -> Vec<&'a str> {
    rows(run, table, "method").iter().map(|row| row["method"].as_str().unwrap()).collect()
}

#[test]
fn the_sweep_marks_the_fastest_method_and_the_fastest_of_the_books() {
    let run = measure("--lengths 1K,16,16");
    assert!(
        ["cpu", "core_ghz", "kernel", "clock"].iter().all(|field| !run["machine"][field].is_null())
    );
    let sweep = rows(
        &run,
        "sweep",
        "cipher mode bytes method key_cycles encrypt_cycles cycles_per_byte ns best best_classic",
    );
    let is_classic = |row: &&Value| {
        ["zero", "minimal", "partial", "full", "compiled"].iter().any(|name| row["method"] == *name)
    };
    for (len, published) in [(16, 131.9), (1024, 24.5)] {
        let mut ranked: Vec<_> = sweep.iter().filter(|row| row["bytes"] == len).collect();
        ranked.sort_by(|a, b| {
            a["cycles_per_byte"].as_f64().partial_cmp(&b["cycles_per_byte"].as_f64()).unwrap()
        });
        assert_eq!(ranked.len(), sweep.len() / 2);
        let marked =
            |mark| ranked.iter().copied().filter(|row| row[mark] == true).collect::<Vec<_>>();
        assert_eq!(marked("best"), [ranked[0]]);
        assert_eq!(marked("best_classic"), [ranked.iter().copied().find(is_classic).unwrap()]);
        assert_eq!(marked("best_classic")[0]["published"][0]["cycles_per_byte"], published);
    }
}

#[test]
fn the_sweep_takes_twine_and_the_other_modes_and_says_what_cannot_run() {
    let run = measure("--cipher twine-80 --mode ctr --lengths 5 --kernel portable");
    assert_eq!(methods(&run, "sweep"), ["portable"]);
    assert_eq!(methods(&run, "unavailable"), ["ssse3-single", "ssse3-double"]);
    let chained = measure("--mode cbc --lengths 32");
    assert!(
        rows(&chained, "sweep", "ns")
            .iter()
            .all(|row| row["mode"] == "cbc" && row["published"].is_null())
    );
}

#[test]
fn the_other_tables_have_their_fields() {
    let keying = measure("keying");
    let keying = rows(&keying, "keying", "method key_bits key_cycles block_cycles state_bytes");
    let full = keying.iter().find(|row| row["method"] == "full" && row["key_bits"] == 192).unwrap();
    assert_eq!(
        [&full["published"][0]["key_cycles"], &full["published"][1]["key_cycles"]],
        [10_400.0, 11_200.0]
    );
    let twine = measure("twine --methods portable");
    assert!(
        rows(
            &twine,
            "twine",
            "method key_bits key_cycles encrypt_cycles_per_byte decrypt_cycles_per_byte"
        )
        .len()
            == 2
    );
    let kdf = measure("kdf --target 0.01");
    assert_eq!(
        rows(&kdf, "kdf", "memory_kib passes lanes seconds").last().unwrap()["suggested"],
        true
    );
}

#[test]
fn the_stream_table_names_the_threads_that_worked_and_not_those_asked_for() {
    let threads_under = |limit: &str| {
        let script = format!(
            "{limit} twinefish bench stream -q --quick --format json --cipher twine --mode cbc -j 300"
        );
        let run: Value = serde_json::from_slice(&Sandbox::new().shell(&script).ok()).unwrap();
        assert_eq!(methods(&run, "unavailable"), ["300 threads"]);
        assert!(run["control"]["stream"].as_f64() > Some(0.0));
        let fields = "cipher mode encrypt_bytes_per_second decrypt_bytes_per_second bytes";
        Vec::from_iter(
            rows(&run, "stream", fields).iter().map(|row| row["threads"].as_u64().unwrap()),
        )
    };
    let (threads, cores) = (threads_under(""), std::thread::available_parallelism().unwrap());
    assert!(
        threads[0] == 1 && threads.iter().all(|&count| count <= cores.get() as u64),
        "{threads:?}"
    );
    if is_emulated() || !cfg!(target_os = "linux") {
        return skip("a limit on address space needs Linux, without an emulator");
    }
    // There are cores for more threads, but there is no room for them.
    assert_eq!(threads_under("ulimit -v 100000;"), [1]);
}

#[test]
fn a_run_has_its_label_date_and_version_and_only_the_named_methods() {
    let run = measure("--lengths 16 --methods Full,zero --label desk");
    assert_eq!([&run["label"], &run["version"]], ["desk", env!("CARGO_PKG_VERSION")]);
    let date: jiff::Timestamp = run["date"].as_str().unwrap().parse().unwrap();
    assert!(jiff::Timestamp::now().duration_since(date).as_hours() == 0);
    assert_eq!(methods(&run, "sweep"), ["zero", "full"]);
    assert_eq!((&run["quick"], run["debug_build"] == true), (&json!(true), cfg!(debug_assertions)));
    assert!(run["control"]["sweep"].as_f64() > Some(0.0));
}

#[test]
fn the_hash_table_has_the_books_figures_and_blake3() {
    let run = measure("hash");
    let zero = &rows(&run, "hash", "method cycles_per_byte")[1];
    assert_eq!([0, 1].map(|i| &zero["published"][i]["cycles_per_byte"]), [132.0, 175.0]);
    let methods = methods(&run, "hash");
    assert!(methods.contains(&"blake3") && !methods.contains(&"full-huge"), "{methods:?}");
}

#[test]
fn the_huge_table_passes_the_check_against_the_reference_and_takes_only_128_bit_keys() {
    let run = measure("keying --methods full-huge");
    assert_eq!(
        (methods(&run, "keying"), &run["keying"][0]["key_bits"]),
        (vec!["full-huge"], &json!(128))
    );
    let script = "twinefish bench --cipher twofish-256 --methods full-huge";
    Sandbox::new().refuses(script, 1, "full-huge, as it takes only 128-bit keys");
}

#[test]
fn aes_is_timed_by_openssl_or_listed_as_unavailable() {
    if twinefish::Kernel::named("ssse3").is_none() {
        return skip("the AES rows need an x86-64 CPU with SSSE3");
    }
    let sandbox = Sandbox::new();
    let run = || -> Value {
        let args =
            "bench twine -q --quick --format json --methods portable,aes-vector-permute,aes-tables";
        let output = sandbox.command(args).env("PATH", sandbox.path("")).output().unwrap();
        serde_json::from_slice(&output.stdout).unwrap()
    };
    let without = run();
    assert_eq!(methods(&without, "unavailable"), ["aes-vector-permute", "aes-tables"]);
    // Under qemu, starting a missing program seems to succeed, and the program then fails.
    if !is_emulated() {
        assert_eq!(without["unavailable"][0]["reason"], "openssl is not installed");
    }

    let stand_in = r#"#!/bin/sh
        case "$OPENSSL_ia32cap $*" in
            "~0x200000000000000 "*-decrypt*) echo +F:25:AES-128-ECB:250000000.00 ;;
            "~0x200000000000000 "*) echo +F:25:AES-128-ECB:1000000000.00 ;;
        esac"#;
    sandbox.write("stand-in", stand_in);
    sandbox.shell("install -m 755 stand-in openssl").ok();
    let with = run();
    let ghz = with["machine"]["core_ghz"].as_f64().unwrap();
    for (field, ns) in [("encrypt_cycles_per_byte", 1.0), ("decrypt_cycles_per_byte", 4.0)] {
        assert!((with["aes"][0][field].as_f64().unwrap() - ns * ghz).abs() < 1e-6, "{with}");
    }
    assert_eq!(with["aes"][0]["published"][0]["encrypt_cycles_per_byte"], 6.66);
    assert_eq!(methods(&with, "unavailable"), ["aes-tables"]);

    assert!(with["aes"][0]["spread"].is_null());
    let mut full = sandbox.command("bench twine -q --format json --methods aes-vector-permute");
    let full = full.env("PATH", sandbox.path("")).output().unwrap().stdout;
    rows(&serde_json::from_slice(&full).unwrap(), "aes", "spread");
}
