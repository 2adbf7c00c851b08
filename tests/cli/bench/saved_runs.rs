//! `bench` as it shows saved runs, whose figures are fixed.

use serde_json::{Value, json};

use super::saved_run;
use crate::support::{Outcome, Sandbox, test_data, utf16};

fn with_saved_run() -> Sandbox {
    let sandbox = Sandbox::new();
    std::fs::copy(test_data("bench/run.json"), sandbox.path("run.json")).unwrap();
    sandbox
}

#[test]
fn a_saved_run_is_rendered_as_expected() {
    let sandbox = with_saved_run();
    let mut other = saved_run();
    other["label"] = "before".into();
    other["sweep"][0]["key_cycles"] = 1200.0.into();
    other["sweep"][0]["cycles_per_byte"] = 100.0.into();
    other["keying"][0]["block_cycles"] = 100.0.into();
    other["stream"][0]["encrypt_bytes_per_second"] = 1e9.into();
    other["kdf"][0]["seconds"] = 0.75.into();
    sandbox.write("other.json", other.to_string());
    for (format, expected) in [("table", "run.txt"), ("markdown", "run.md"), ("csv", "run.csv")] {
        let rendered = sandbox
            .run(&format!("bench --from run.json --compare other.json --format {format}"))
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
        "Made-up run, best method",
        "\nssse3-double\n",
        "\nblake3\n",
        "Cycles a block",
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
    sandbox.write("run.SVG", sandbox.read("run.json"));
    for (args, status, message) in [
        ("--lengths 0", 2, "from 1 byte to 64M"),
        ("--lengths 16,1T", 2, "from 1 byte to 64M"),
        ("--lengths abc", 2, "whole number"),
        ("--lengths 24", 2, "whole blocks of 16"),
        ("kdf --target=-1", 2, "above zero"),
        ("--target 1", 2, "only to the kdf table"),
        ("kdf --plot a.svg", 2, "--plot applies only to the sweep"),
        ("twine --lengths 16", 2, "--lengths applies only to the sweep"),
        ("--plot a.png", 2, "must end in .svg"),
        ("--methods ful", 2, "similar value exists: 'full'"),
        ("twine --methods zero", 2, "no method zero"),
        ("--methods blake3", 2, "no method blake3"),
        ("kdf --methods avx2", 2, "no method avx2"),
        ("--from run.json keying --methods minimal", 1, "does not have those methods"),
        ("--label=", 2, "1 to 100 characters"),
        ("keying --cipher twine", 2, "only to the sweep and stream"),
        ("stream --mode ecb", 2, "no ECB"),
        ("--compare pw", 1, "pw: not a saved run"),
        ("--compare empty.json", 1, "it has no table"),
        ("--from missing", 1, "No such file"),
        ("--plot missing/a.svg", 1, "cannot write in its folder"),
        ("--plot data", 2, "must end in .svg"),
        ("--from run.SVG --plot run.SVG", 1, "the same file as an input"),
    ] {
        sandbox.refuses(&format!("twinefish bench {args}"), status, message);
    }
}

#[test]
fn a_run_of_the_first_release_loads_unchanged_and_keeps_its_csv_columns() {
    let (sandbox, frozen) =
        (Sandbox::new(), |name| std::fs::read_to_string(test_data(name)).unwrap());
    let (json, csv) = (frozen("bench/release-0.1.json"), frozen("bench/release-0.1.csv"));
    sandbox.write("old.json", &json);
    let show = |format| sandbox.run(&format!("bench -q --from old.json --format {format}")).text();
    assert_eq!(show("json"), json);
    assert!(show("table").contains("Twofish's keying options"));
    let new_csv = show("csv");
    assert_eq!(new_csv.lines().count(), csv.lines().count());
    for (new, old) in new_csv.lines().zip(csv.lines()) {
        assert!(new.starts_with(&format!("{old},")), "{new}");
    }
}

#[test]
fn a_run_saved_without_marks_gets_the_books_recomputed_cells_marked_and_keeps_its_csv_columns() {
    let sandbox = Sandbox::new();
    std::fs::copy(test_data("bench/unmarked.json"), sandbox.path("old.json")).unwrap();
    let show = |format| sandbox.run(&format!("bench -q --from old.json --format {format}")).text();
    let text = show("markdown");
    for part in [
        r"| 3440\* ",
        r"| 5760\* ",
        r"| 16908288\* ",
        "4690 at 64 B, 6880 at 128 B (where the recomputed row adds up to 63.75), 270532608 at 1 MiB.",
    ] {
        assert!(text.contains(part), "{part}: {text}");
    }
    assert_eq!(text.matches(r"\*").count(), 4);
    assert_eq!(show("json").matches("encrypt_cycles_as_printed").count(), 3);

    let (new, old) =
        (show("csv"), std::fs::read_to_string(test_data("bench/unmarked.csv")).unwrap());
    assert!(new.contains(",published_encrypt_cycles_as_printed\n") && new.contains(",6880.0\n"));
    assert_eq!(new.lines().count(), old.lines().count());
    for (new, old) in new.lines().zip(old.lines()) {
        assert!(new.starts_with(&format!("{old},")), "{new}");
    }
}

#[test]
fn an_unknown_spread_and_a_row_that_contradicts_itself_are_marked() {
    let (sandbox, mut run) = (Sandbox::new(), saved_run());
    run["sweep"][0]["cycles_per_byte"] = 8.67.into();
    run["sweep"][0]["spread"] = Value::Null;
    sandbox.write("run.json", run.to_string());
    for warning in ["too few samples", "disagrees with the time for both"] {
        sandbox.run("bench --from run.json").says(0, warning);
    }
    let text = sandbox.run("bench -q --from run.json").text();
    assert!(text.contains("8.67!       ?") && text.contains("with ! is in doubt"), "{text}");
}

#[test]
fn choosing_methods_of_a_saved_run_finds_the_winners_anew() {
    let text = with_saved_run().run("bench sweep --from run.json --methods full,avx512").text();
    assert!(text.contains("Winner: full from 16 B.") && text.contains("Winner: avx512 from 16 B."));
    // The book's figures were saved with the row of zero keying.
    assert!(text.contains("131.9") && text.contains("the best of 1 of the book's 5"), "{text}");
    let args = "bench --from run.json --methods full,neon --format csv";
    with_saved_run().run(args).says(0, "the run has no figures for neon");
}

#[test]
fn a_runs_text_stays_text_in_every_format() {
    let (sandbox, mut run) = (Sandbox::new(), saved_run());
    run["label"] = "=1+1 <b>\u{1b}[2J\u{ffff}".into();
    sandbox.write("run.json", run.to_string());
    let show =
        |flags| sandbox.run(&format!("bench --from run.json --compare run.json {flags}")).text();
    assert!(show("--plot chart.svg").starts_with("=1+1 <b>\\u{1b}[2J"));
    assert!(show("--format markdown").starts_with(r"### =1+1 \<b>\\u{1b}\[2J"));
    assert!(show("--format csv").contains(",'=1+1 <b>\\u{1b}"));
    let svg = String::from_utf8(sandbox.read("chart.svg")).unwrap();
    assert!(svg.contains("=1+1 &lt;b&gt;") && !svg.contains(['\u{1b}', '\u{ffff}']));
}

#[test]
fn an_outsized_run_is_shown_in_proportion_or_refused() {
    let (sandbox, mut run) = (Sandbox::new(), saved_run());
    let model = run["sweep"][1].clone();
    let row = |i: usize| {
        let mut row = model.clone();
        (row["bytes"], row["method"]) = (json!(i), json!(format!("m{i}")));
        row
    };
    run["sweep"] = (0..3000).map(row).collect();
    sandbox.write("many.json", run.to_string());
    assert!(sandbox.run("bench -q --from many.json --compare many.json").text().len() < 2 << 20);
    sandbox.run("bench -q --from many.json --plot a.svg").says(1, "a chart can show at most 24");

    run["sweep"][0]["method"] = "m".repeat(1 << 16).into();
    sandbox.write("long.json", run.to_string());
    sandbox.run("bench --from long.json").says(1, "a name is over 400 bytes");
    sandbox.shell("head -c 17000000 /dev/zero | twinefish bench --from -").says(1, "over 16 MiB");
}
