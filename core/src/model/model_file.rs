//! The model file: a TFLite flatbuffer with a zip appended.

use rawzip::{CompressionMethod, ZipArchive};
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::policy::Policy;
use crate::Error;
use crate::prelude::*;
use crate::text::pieces::Vocabulary;
use crate::text::words::FLAGS;

const NEWEST_FORMAT: u64 = 2;
/// The zip's comment, and so the file's last bytes: this, then the SHA-256 of all before the digits.
const CHECKSUM_MARK: &[u8] = b"unfalter-sha256:";
const DIGITS: usize = 64;
// Far above any real model. They keep a file from asking for gigabytes for each stream.
const MOST_CONTEXT_WORDS: usize = 512;
const MOST_LAYERS: usize = 64;
const MOST_WIDTH: usize = 4096;
const MOST_CACHED_VALUES: usize = 1 << 22;

/// The sizes that the step graph was built with.
#[derive(Clone, Copy, Debug)]
pub struct Geometry {
    /// The lower layers, whose keys and values are cached.
    pub causal_layers: usize,
    /// The length of a word's state.
    pub width: usize,
    /// How many words a causal layer sees, the newest included.
    pub context_words: usize,
    /// How many words the top layers see.
    pub window_words: usize,
    /// How many of a word's flags the model reads.
    pub flags: usize,
}

/// All of a file but its graph.
pub struct Description {
    pub format_version: u64,
    pub geometry: Geometry,
    pub policy: Policy,
    pub patience_curve: Vec<(f64, f64)>,
    pub vocabulary: Arc<Vocabulary>,
    quantization: String,
}

/// A file from `unfalter convert`, whose checksum and description have been checked.
pub struct ModelFile<'a> {
    graph: &'a [u8],
    pub(crate) description: Arc<Description>,
    pub(crate) source: &'a str,
}

impl<'a> ModelFile<'a> {
    /// Check a file's content. `source` names it in errors.
    pub fn read(bytes: &'a [u8], source: &'a str) -> Result<Self, Error> {
        let refused = |reason: &str| Error::new(format!("{source} {reason}"));
        check(bytes).map_err(refused)?;
        let damaged = |part: &str| {
            refused(&format!(
                "is damaged: its description cannot be read ({part}); convert it again"
            ))
        };
        let json = entry(bytes, "unfalter.json").and_then(|json| serde_json::from_slice(json).ok());
        let json: Value = json.ok_or_else(|| damaged("unfalter.json"))?;
        if let Some(version) =
            json["format_version"].as_u64().filter(|&version| version > NEWEST_FORMAT)
        {
            return Err(refused(&format!(
                "has model format {version}, newer than the {NEWEST_FORMAT} that this unfalter reads; upgrade unfalter"
            )));
        }
        let graph = &bytes[..count(&json, "graph_bytes", 0, bytes.len()).map_err(damaged)?];
        let pieces = entry(bytes, "vocabulary.txt").and_then(|pieces| str::from_utf8(pieces).ok());
        let description =
            describe(&json, pieces.ok_or_else(|| damaged("vocabulary.txt"))?).map_err(damaged)?;
        Ok(Self { graph, description: Arc::new(description), source })
    }

    /// The flatbuffer, which starts the file.
    pub fn graph(&self) -> &'a [u8] {
        self.graph
    }

    /// The sizes of the graph's tensors follow from these.
    pub fn geometry(&self) -> Geometry {
        self.description.geometry
    }

    /// Such as `int8`.
    pub fn quantization(&self) -> &str {
        &self.description.quantization
    }
}

/// Changed weights would load silently.
fn check(bytes: &[u8]) -> Result<(), &'static str> {
    let (body, digits) = bytes.split_at(bytes.len().saturating_sub(DIGITS));
    if body.ends_with(CHECKSUM_MARK) {
        let digest: String =
            Sha256::digest(body).iter().map(|byte| format!("{byte:02x}")).collect();
        let changed = "is damaged: its checksum does not match; copy or convert it again";
        if digest.as_bytes() == digits { Ok(()) } else { Err(changed) }
    } else if bytes.get(4..8) != Some(b"TFL3") {
        Err("is not a TFLite model; make one with 'unfalter convert'")
    } else if bytes.windows(8).any(|word| word == b"unfalter") {
        // The graph's description, near its start, outlives a lost ending.
        Err("is damaged: it is cut short or its end has changed; copy or convert it again")
    } else {
        Err("is a TFLite model, but not one of unfalter's; make one with 'unfalter convert'")
    }
}

/// The converter stores the zip's entries uncompressed.
fn entry<'a>(bytes: &'a [u8], name: &str) -> Option<&'a [u8]> {
    let archive = ZipArchive::from_slice(bytes).ok()?;
    let mut headers = archive.entries().map_while(Result::ok);
    let header = headers.find(|header| header.file_path().as_ref() == name.as_bytes())?;
    let (start, stop) = archive.get_entry(header.wayfinder()).ok()?.compressed_data_range();
    let is_stored = header.compression_method() == CompressionMethod::STORE;
    bytes.get(usize::try_from(start).ok()?..usize::try_from(stop).ok()?).filter(|_| is_stored)
}

/// The error is the name of the first value that is missing or out of range.
fn describe(json: &Value, pieces: &str) -> Result<Description, &'static str> {
    let (sizes, policy) = (&json["geometry"], &json["policy"]);
    let format_version = count(json, "format_version", 1, NEWEST_FORMAT as usize)? as u64;
    let context_words = count(sizes, "context_words", 2, MOST_CONTEXT_WORDS)?;
    let causal_layers = count(sizes, "causal_layers", 0, MOST_LAYERS)?;
    let window_words = count(sizes, "window_words", 2, context_words)?;
    let width = count(
        sizes,
        "width",
        1,
        MOST_WIDTH.min(MOST_CACHED_VALUES / (context_words * causal_layers.max(1))),
    )?;
    let number = |key| policy[key].as_f64().ok_or(key);
    let points = policy["patience_curve"].as_array().into_iter().flatten();
    let patience_curve: Option<_> =
        points.map(|point| point[0].as_f64().zip(point[1].as_f64())).collect();
    Ok(Description {
        format_version,
        geometry: Geometry {
            causal_layers,
            width,
            context_words,
            window_words,
            flags: if format_version == 1 { 2 } else { FLAGS },
        },
        policy: Policy {
            window_words: count(policy, "window_words", window_words, window_words)?,
            disfluent_threshold: number("disfluent_threshold")?,
            wait_threshold: number("wait_threshold")?,
            max_wait_words: count(policy, "max_wait_words", 0, MOST_CONTEXT_WORDS)?,
            caution: if policy["caution"].is_null() { 0.5 } else { number("caution")? },
        },
        patience_curve: patience_curve.ok_or("patience_curve")?,
        vocabulary: Arc::new(Vocabulary::new(pieces)),
        quantization: json["about"]["quantization"].as_str().unwrap_or_default().into(),
    })
}

fn count(
    object: &Value,
    key: &'static str,
    least: usize,
    most: usize,
) -> Result<usize, &'static str> {
    let value = object[key].as_u64().and_then(|value| usize::try_from(value).ok());
    value.filter(|value| (least..=most).contains(value)).ok_or(key)
}
