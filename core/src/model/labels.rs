//! The five labels, and the levels that say which of them are removed.

use core::str::FromStr;

use crate::Error;
use crate::prelude::*;

/// How many labels there are.
pub const LABELS: usize = 5;

/// What the model calls a word. The order is that of its outputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    /// All else, repairs included.
    Fluent,
    /// Words that the speaker takes back.
    Reparandum,
    /// Editing terms between a reparandum and its repair.
    Interregnum,
    /// Uh, um and editing terms elsewhere.
    Filler,
    /// You know, like, well.
    Marker,
}

impl Label {
    /// Its name in every language.
    pub fn name(self) -> &'static str {
        ["fluent", "reparandum", "interregnum", "filler", "marker"][self as usize]
    }

    /// Whether the default level cuts it, when the model is sure enough of a whole slip.
    pub(crate) fn is_cut(self) -> bool {
        matches!(self, Self::Reparandum | Self::Interregnum | Self::Filler)
    }
}

/// Which words are removed. Each level parses from its name in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Level {
    /// Uh and um.
    Fillers,
    /// Also exact repeats and cut-off fragments, so that no wording is lost.
    Repeats,
    /// Also the words that a speaker takes back.
    #[default]
    Repairs,
    /// Also discourse markers such as "you know".
    All,
}

impl FromStr for Level {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match name {
            "fillers" => Ok(Self::Fillers),
            "repeats" => Ok(Self::Repeats),
            "repairs" => Ok(Self::Repairs),
            "all" => Ok(Self::All),
            _ => Err(Error::new(format!(
                "unknown level '{name}'; choose from fillers, repeats, repairs, all"
            ))),
        }
    }
}
