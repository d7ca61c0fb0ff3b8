//! Remove disfluencies from speech transcripts as the words arrive.
//!
//! ```
//! use unfalter::{Cleaner, Model, ModelFile, Options};
//!
//! let bytes = std::fs::read("../runtime/unfalter/models/open.tflite")?;
//! let model = Model::new(&ModelFile::read(&bytes, "open.tflite")?)?;
//! let mut stream = Cleaner::new(&model, &Options::default())?.stream();
//! stream.update("i think the real", false)?;
//! let result = stream.update("i think the real uh the principal reason", true)?;
//! assert_eq!(result.text(), "i think the principal reason");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The Python runtime is the reference. Apart from `engine`, each module here has the name of the
//! Python one that it follows, where the reasons for its rules are given in full.

#![cfg_attr(not(any(feature = "std", test)), no_std)]
#![deny(unsafe_code)]

extern crate alloc;

mod cleaner;
mod decoding;
mod engine;
mod error;
mod guards;
mod model;
mod packed;
mod rendering;
mod results;
mod segment;
mod stream;
mod text;

pub use cleaner::{Cleaner, Options};
pub use decoding::decisions::Rule;
pub use decoding::hypothesis::{Speech, TimedWord};
pub use engine::Kernels;
pub use error::Error;
pub use guards::rules::Guard;
pub use model::Model;
pub use model::host::{Backend, Inputs, Outputs};
pub use model::labels::{Label, Level};
pub use model::model_file::{Geometry, ModelFile};
pub use packed::Packer;
pub use results::{Cleaned, State, Word};
pub use stream::Stream;

/// What `std` would bring into every module.
mod prelude {
    pub use alloc::borrow::ToOwned;
    pub use alloc::boxed::Box;
    pub use alloc::string::String;
    pub use alloc::sync::Arc;
    pub use alloc::vec::Vec;
    pub use alloc::{format, vec};
}
