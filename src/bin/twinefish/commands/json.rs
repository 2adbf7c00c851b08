//! What the JSON lines of `inspect` and `verify` share.

use serde_json::{Value, json};

use crate::args::groups::Inputs;
use crate::files::input::{Input, Place};
use crate::report::Failure;

pub fn path(place: &Place) -> Value {
    match place {
        Place::Stdin => "-".into(),
        Place::Path(path) => path.to_string_lossy().into(),
    }
}

pub fn failure(place: &Place, error: &anyhow::Error) -> Value {
    let failure = Failure::of(error);
    json!({ "path": path(place), "error": failure.to_string(), "status": failure.status().code() })
}

/// Why `place`, a FILE argument, was left out of the inputs. That has been reported on stderr.
pub fn unlisted(place: &Place, flags: &Inputs) -> Option<Value> {
    let is_walked = matches!(place, Place::Path(path) if flags.recursive && path.is_dir());
    let error = Input::new(place.clone()).err().filter(|_| !is_walked)?;
    // Its context is the path, which has a field of its own.
    Some(failure(place, &anyhow::anyhow!("{}", error.root_cause())))
}
