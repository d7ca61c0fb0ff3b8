//! The one error.

use crate::prelude::*;

/// Bad input, described in one line that names the cause and what to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(String);

impl Error {
    /// An error with this message, for a [`Backend`](crate::Backend) or a binding to give.
    pub fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }

    /// The line to show.
    pub fn message(&self) -> &str {
        &self.0
    }
}

impl core::fmt::Display for Error {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl core::error::Error for Error {}
