//! What the tests share.

#![allow(dead_code, reason = "each test file uses some of it")]

use serde_json::Value;
use unfalter::{Cleaner, Model, ModelFile, Options};

pub const DEFAULT: &str = "runtime/unfalter/models/open.tflite";
pub const TINY: &str = "tests/released/files/tiny.tflite";

/// A file of the repository.
pub fn read(path: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../{path}", env!("CARGO_MANIFEST_DIR"))).expect(path)
}

pub fn model(path: &str) -> Model {
    Model::new(&ModelFile::read(&read(path), path).unwrap()).unwrap()
}

pub fn cleaner(path: &str) -> Cleaner {
    Cleaner::new(&model(path), &Options::default()).unwrap()
}

pub fn vectors(name: &str) -> Vec<Value> {
    let bytes = read(&format!("tests/vectors/{name}.jsonl"));
    serde_json::Deserializer::from_slice(&bytes).into_iter().map(Result::unwrap).collect()
}

/// How many random cases to try. `UNFALTER_SEEDS` multiplies it, to search for longer.
pub fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..usual * std::env::var("UNFALTER_SEEDS").map_or(1, |times| times.parse().unwrap())
}
