//! `bench`. Rendering is tested from fixed records, and no test judges a time.

use serde_json::{Value, json};

use crate::support::{Outcome, Sandbox, test_data, utf16};

fn with_saved_run() -> Sandbox {
    let sandbox = Sandbox::new();
    std::fs::copy(test_data("bench/run.json"), sandbox.path("run.json")).unwrap();
    sandbox
}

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
    let methods = |list: &str| {
        run[list].as_array().unwrap().iter().map(|row| row["method"].clone()).collect::<Value>()
    };
    assert_eq!(
        json!([methods("sweep"), methods("unavailable")]),
        json!([["portable"], ["ssse3-single", "ssse3-double"]])
    );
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
    let twine = measure("twine");
    assert!(
        rows(
            &twine,
            "twine",
            "method key_bits key_cycles encrypt_cycles_per_byte decrypt_cycles_per_byte"
        )
        .len()
            >= 2
    );
    let stream = measure("stream --cipher twine --mode cbc -j 3");
    let stream =
        rows(&stream, "stream", "cipher mode encrypt_bytes_per_second decrypt_bytes_per_second");
    assert_eq!(stream.iter().map(|row| &row["threads"]).collect::<Vec<_>>(), [1, 2, 3]);
    let kdf = measure("kdf --target 0.01");
    assert_eq!(
        rows(&kdf, "kdf", "memory_kib passes lanes seconds").last().unwrap()["suggested"],
        true
    );
}

#[test]
fn a_saved_run_is_rendered_as_expected() {
    let sandbox = with_saved_run();
    for (format, expected) in [("table", "run.txt"), ("markdown", "run.md"), ("csv", "run.csv")] {
        let rendered = sandbox
            .run(&format!("bench --from run.json --compare run.json --format {format}"))
            .text();
        assert_eq!(rendered, std::fs::read_to_string(test_data("bench").join(expected)).unwrap());
    }
    let saved = String::from_utf8(sandbox.read("run.json")).unwrap();
    sandbox.write("powershell.json", utf16(&saved, u16::to_le_bytes));
    let again = sandbox.run("bench --from powershell.json --format json").text();
    assert_eq!(again.parse::<Value>().unwrap(), saved.parse::<Value>().unwrap());
    assert!(!sandbox.run("bench kdf --from run.json").text().contains("TWINE"));
}

#[test]
fn a_wide_spread_is_warned_of() {
    let script = r#"sed 's/"spread": 0.0/"spread": 0.3/' run.json | twinefish bench --from -"#;
    with_saved_run().shell(script).says(0, "the machine was noisy");
}

#[test]
fn the_chart_has_a_curve_for_each_method_the_book_and_each_other_run() {
    let sandbox = with_saved_run();
    for _new_and_then_replaced in 0..2 {
        sandbox.run("bench --from run.json --compare run.json --plot chart.svg").ok();
    }
    let svg = String::from_utf8(sandbox.read("chart.svg")).unwrap();
    for label in [
        "\nzero\n",
        "\nfull\n",
        "\navx512\n",
        "published (Pentium Pro)",
        "run 2, best method",
        "Table 5.3",
        "1 KiB",
    ] {
        assert!(svg.contains(label), "{label}");
    }
}

#[test]
fn bad_input_is_refused_before_measuring() {
    let sandbox = with_saved_run();
    sandbox.write(
        "empty.json",
        r#"{"machine": {"cpu": "", "core_ghz": 1, "kernel": "", "clock": ""}}"#,
    );
    for (args, status, message) in [
        ("--lengths 0", 2, "from 1 byte to 64M"),
        ("--lengths 16,1T", 2, "from 1 byte to 64M"),
        ("--lengths abc", 2, "whole number"),
        ("--lengths 24", 2, "whole blocks of 16"),
        ("kdf --target=-1", 2, "above zero"),
        ("--target 1", 2, "for the kdf table"),
        ("twine --plot a.svg", 2, "for the sweep"),
        ("keying --cipher twine", 2, "for the sweep and the stream"),
        ("stream --mode ecb", 2, "no ECB"),
        ("--compare pw", 1, "pw: not a saved run"),
        ("--compare empty.json", 1, "it has no table"),
        ("--from missing", 1, "No such file"),
        ("--plot missing/a.svg", 1, "cannot write in its directory"),
        ("--plot data", 1, "already exists"),
        ("--from run.json --plot run.json", 1, "the same file as an input"),
    ] {
        sandbox.refuses(&format!("twinefish bench {args}"), status, message);
    }
}
