//! `bench`.

mod measuring;
mod saved_runs;
