//! A call's input as the core's types. `src/requests.ts` has checked it and written it.

use serde_json::Value;
use unfalter::{Error, Options, Speech, TimedWord};

/// The input is a line of JSON with the name that errors give the model, and then its file.
pub fn name_and_file(input: &[u8]) -> Result<(String, &[u8]), Error> {
    let mut parts = input.splitn(2, |&byte| byte == b'\n');
    let name = serde_json::from_slice(parts.next().unwrap_or_default()).map_err(unreadable)?;
    Ok((name, parts.next().unwrap_or_default()))
}

/// The input is a JSON object. What it leaves out has the core's default.
pub fn options(input: &[u8]) -> Result<Options, Error> {
    let mut json: Value = serde_json::from_slice(input).map_err(unreadable)?;
    let mut phrases = |key| serde_json::from_value::<Option<_>>(json[key].take());
    Ok(Options {
        keep: phrases("keep").map_err(unreadable)?.unwrap_or_default(),
        remove: phrases("remove").map_err(unreadable)?.unwrap_or_default(),
        level: json["level"].as_str().map(str::parse).transpose()?.unwrap_or_default(),
        patience: json["patience"].as_f64(),
        caution: json["caution"].as_f64(),
        loops: json["loops"] == true,
    })
}

/// The input is text, or a JSON array with `[text, start, end]` for each word.
pub fn with_speech<T>(
    input: &[u8],
    is_timed: bool,
    hear: impl FnOnce(Speech) -> Result<T, Error>,
) -> Result<T, Error> {
    if !is_timed {
        return hear(Speech::Text(str::from_utf8(input).map_err(unreadable)?));
    }
    let rows: Vec<(String, _, _)> = serde_json::from_slice(input).map_err(unreadable)?;
    let words: Vec<_> =
        rows.iter().map(|&(ref text, start, end)| TimedWord { text, start, end }).collect();
    hear(Speech::Timed(&words))
}

fn unreadable(cause: impl std::error::Error) -> Error {
    Error::new(format!("unfalter.wasm cannot read its input ({cause}); install the package again"))
}
