//! `bench`.

mod measuring;
mod noise;
mod saved_runs;

use crate::support::test_data;

/// A made-up run, with every table.
fn saved_run() -> serde_json::Value {
    serde_json::from_slice(&std::fs::read(test_data("bench/run.json")).unwrap()).unwrap()
}
