//! `bench` claims no more than a run's figures bear out, in every form that it shows them.

use serde_json::{Value, json};

use super::saved_run;
use crate::support::{Outcome, Sandbox};

const TABLES: [&str; 7] = ["sweep", "keying", "twine", "aes", "hash", "stream", "kdf"];

fn rows<'a>(run: &'a mut Value, table: &str) -> &'a mut Vec<Value> {
    run[table].as_array_mut().unwrap()
}

fn with_spread(spread: f64) -> Value {
    let mut run = saved_run();
    for table in TABLES {
        rows(&mut run, table).iter_mut().for_each(|row| row["spread"] = spread.into());
    }
    run
}

/// `run` with every time in its sweep multiplied by `factor`.
fn slower(mut run: Value, factor: f64) -> Value {
    for row in rows(&mut run, "sweep") {
        for field in ["key_cycles", "encrypt_cycles", "cycles_per_byte"] {
            row[field] = (factor * row[field].as_f64().unwrap()).into();
        }
    }
    run
}

fn with_runs(run: &Value, other: &Value) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("run.json", run.to_string());
    sandbox.write("other.json", other.to_string());
    sandbox
}

/// The part of the Markdown that compares the runs in `table`.
fn compared(table: &str, run: &Value, other: &Value) -> String {
    let args = format!("bench {table} -q --from run.json --compare other.json --format markdown");
    with_runs(run, other).run(&args).text().split_once("### Compared with").unwrap().1.into()
}

#[test]
fn each_doubt_is_in_every_format_and_the_chart_even_when_warnings_are_silenced() {
    let with = |field: &str, value: Value| {
        let mut run = saved_run();
        run[field] = value;
        run
    };
    let mut user_mode = saved_run();
    user_mode["machine"]["clock"] = "hardware counter, user mode only".into();
    user_mode["keying"][0]["method"] = "compiled".into();
    for (run, doubt) in [
        (with_spread(0.6), "the machine was noisy"),
        (with_spread(0.0), "too few samples"),
        (with("busy", true.into()), "other programs were using the cores"),
        (with("shared_core", true.into()), "using the same core"),
        (with("debug_build", true.into()), "a debug build"),
        (user_mode, "system calls of compiled keying"),
    ] {
        let sandbox = with_runs(&saved_run(), &run);
        for (runs, is_in_doubt) in
            [("run.json", false), ("other.json", true), ("run.json --compare other.json", true)]
        {
            for format in ["table", "markdown", "csv"] {
                let args = format!("bench -q --from {runs} --format {format} --plot a.svg");
                let text = sandbox.run(&args).text().replace("\n  ", " ");
                assert_eq!(text.contains(doubt), is_in_doubt, "{args}: {doubt}");
            }
            let svg = String::from_utf8(sandbox.read("a.svg")).unwrap();
            assert_eq!(svg.contains(doubt), is_in_doubt, "{runs}: {doubt}");
        }
    }
}

#[test]
fn each_table_marks_its_noisy_figures_and_explains_the_mark() {
    let noisy = with_spread(0.6);
    let text = with_runs(&noisy, &noisy).run("bench -q --from run.json --format markdown").text();
    let measured = text.split("### ").skip(2).filter(|table| !table.contains("as published"));
    let is_marked = |table: &str| table.contains(r"| \~") && table.contains(r"with \~ is noisy");
    assert_eq!(measured.map(is_marked).collect::<Vec<_>>(), [true; 8], "{text}");
}

#[test]
fn a_comparison_has_a_winner_only_beyond_the_noise_of_both_runs() {
    for (spreads, factor, cell, finding) in [
        (
            [0.1, 0.2],
            1.4,
            "1.40x",
            "1.40 times as fast as Made-up run, which is beyond their noise of 30%",
        ),
        ([0.1, 0.2], 0.7, "0.70x", "0.70 times as fast"),
        (
            [0.1, 0.2],
            1.25,
            "(1.25)",
            "No winner: the geometric mean of the ratios, 1.25, is within",
        ),
        ([0.2, 0.1], 0.8, "(0.80)", "within the two runs' noise of 30%"),
        ([0.1, 0.0], 1.4, "1.40?", "but the noise is unknown"),
    ] {
        let other = slower(with_spread(spreads[1]), factor);
        let text = compared("sweep", &with_spread(spreads[0]), &other);
        assert_eq!([cell, finding].map(|part| text.matches(part).count()), [10, 3], "{text}");
        assert_eq!(text.contains("No winner"), !cell.ends_with('x'), "{text}");
    }
}

#[test]
fn a_machine_that_was_slower_throughout_loses_only_to_another_machine() {
    let (mut run, mut other) = (with_spread(0.01), slower(with_spread(0.01), 1.3));
    (run["control"], other["control"]) = (json!({"sweep": 100.0}), json!({"sweep": 130.0}));
    let text = compared("sweep", &run, &other);
    assert!(text.contains("differed by 30%") && !text.contains("1.30x"), "{text}");
    other["machine"]["cpu"] = "Another CPU".into();
    assert!(compared("sweep", &run, &other).contains("1.30x"));
}

#[test]
fn busy_cores_leave_the_tables_that_need_them_without_a_winner() {
    let (run, mut other) = (with_spread(0.01), with_spread(0.01));
    other["stream"][0]["encrypt_bytes_per_second"] = 1e9.into();
    assert!(compared("stream", &run, &other).contains("5.00x"));
    other["busy"] = true.into();
    let text = compared("stream", &run, &other);
    assert!(text.contains("5.00?") && text.contains("No winner"), "{text}");
}

#[test]
fn a_comparison_of_unlike_things_names_both() {
    let (mut run, mut other) = (saved_run(), saved_run());
    rows(&mut other, "sweep").iter_mut().for_each(|row| row["mode"] = "cbc".into());
    other["sweep"][0]["method"] = "minimal".into();
    (run["kdf"][0]["max_threads"], other["kdf"][0]["max_threads"]) = (json!(4), json!(1));
    let text = compared("all", &run, &other);
    for part in ["against Made-up run (twofish-128 in CBC)", "| minimal", "4 threads", "1 thread "]
    {
        assert!(text.contains(part), "{part}: {text}");
    }
}

#[test]
fn methods_within_the_noise_of_each_other_share_the_win() {
    let run = with_spread(0.4);
    let text = with_runs(&run, &run).run("bench -q --from run.json --format markdown").text();
    for part in [
        "| (zero) ",
        "Winner: zero or avx512 (too close to call) from 16 B, avx512 from 1 KiB.",
        "250 cycles more than full-large (within the noise)",
    ] {
        assert!(text.contains(part), "{part}: {text}");
    }
}

#[test]
fn a_run_that_did_not_count_its_threads_says_so() {
    let says_so = |run: &Value| {
        let text = with_runs(run, run).run("bench stream -q --from run.json").text();
        text.contains("the threads that were asked for")
    };
    let mut run = saved_run();
    assert!(says_so(&run));
    run["stream"][0]["bytes"] = json!(4 << 20);
    assert!(!says_so(&run));
}

#[test]
fn a_suggested_cost_says_when_it_is_weak() {
    let mut run = saved_run();
    (run["busy"], run["kdf"][1]["memory_kib"]) = (json!(true), json!(2048));
    let text = with_runs(&run, &run).run("bench kdf -q --from run.json --format markdown").text();
    assert!(text.contains("weaker than the default") && text.contains("too weak"), "{text}");
}
