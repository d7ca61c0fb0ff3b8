//! Repeat features: which earlier words a word says again.

use super::parts::Part;
use super::words::Token;

pub const ABSENT: u8 = 0;
pub const UNRELATED: u8 = 1;
pub const SAME: u8 = 2;
pub const SIMILAR: u8 = 3;

/// Fill in a word's links to the places that end with its own, oldest first.
///
/// `earlier` are the words of its utterance just before it, and are fewer than the places.
pub fn write_links(token: &Token, earlier: &[Part], links: &mut [u8]) {
    let (absent, present) = links.split_at_mut(links.len() - 1 - earlier.len());
    absent.fill(ABSENT);
    present.fill(UNRELATED);
    let key = token.key.as_str();
    for (link, other) in present.iter_mut().zip(earlier) {
        if key.is_empty() || other.key().as_bytes().first() != key.as_bytes().first() {
            continue;
        }
        if other.key() == key {
            *link = SAME;
        } else if key.starts_with(other.key())
            || (other.key().contains('\'') && other.token.stem() == token.stem())
        {
            *link = SIMILAR;
        }
    }
}
