//! The unit that every later stage works on.

use smol_str::SmolStr;

use super::words::Token;

/// A heard word, or one piece of a joined word such as `we—we`, with what is known of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    pub text: SmolStr,
    /// What the model reads.
    pub token: Token,
    /// The place in the segment of the first part after the last wall.
    pub utterance_start: usize,
    pub sentence_start: usize,
    /// The evidence that it gives against English, for the `language` guard.
    pub foreignness: i32,
    pub follows_line_break: bool,
}

impl Part {
    pub fn key(&self) -> &str {
        &self.token.key
    }
}
