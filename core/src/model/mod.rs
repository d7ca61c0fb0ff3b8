//! The model file, and what the decode loop asks of whatever runs it.

pub mod cache;
pub mod host;
pub mod labels;
pub mod model_file;
pub mod policy;
pub mod step;

use self::host::{Backend, Hosted};
use self::model_file::{Description, ModelFile};
use self::step::Network;
use crate::Error;
use crate::engine::{self, Kernels};
use crate::prelude::*;

/// A loaded model. Clones share it, and it needs nothing more of the file's bytes.
#[derive(Clone)]
pub struct Model {
    pub(crate) description: Arc<Description>,
    pub(crate) network: Arc<dyn Network>,
}

impl Model {
    /// Load a file into the core's own engine, with the fastest kernels that this CPU has.
    pub fn new(file: &ModelFile) -> Result<Self, Error> {
        Self::with_kernels(file, Kernels::fastest())
    }

    /// The same with other kernels, all of which give the same bits.
    pub fn with_kernels(file: &ModelFile, kernels: Kernels) -> Result<Self, Error> {
        Ok(Self { description: file.description.clone(), network: engine::load(file, kernels)? })
    }

    /// Run a file on a runtime of your own, into which you have loaded [`ModelFile::graph`].
    pub fn with_backend(file: &ModelFile, backend: impl Backend + 'static) -> Self {
        let network = Arc::new(Hosted { backend: Arc::new(backend), geometry: file.geometry() });
        Self { description: file.description.clone(), network }
    }
}
