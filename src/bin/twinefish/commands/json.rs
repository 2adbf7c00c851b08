//! What the JSON lines of `inspect` and `verify` share.

use serde_json::{Value, json};

use crate::files::input::Place;
use crate::report::Failure;

pub fn path(place: &Place) -> Value {
    place.path().map_or("-".into(), |path| path.to_string_lossy().into())
}

pub fn failure(place: &Place, failure: &Failure) -> Value {
    json!({ "path": path(place), "error": failure.to_string(), "status": failure.status().code() })
}
