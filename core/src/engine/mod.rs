//! The core's own way to run a step, from the weights in the `.tflite` and with no runtime library.
//!
//! Layers multiply 8-bit or 4-bit weights by activations that are quantized row by row, as LiteRT
//! does it. Integer sums are exact, and floats are always added in one order, so every kernel on
//! every CPU gives the same bits.

mod attention;
mod forward;
mod kernels;
mod lanes;
mod layer;
mod loading;
mod matrix;
mod weights;

use self::forward::Forward;
pub use self::kernels::Kernels;
use self::kernels::{Kernel, Task};
use self::weights::Weights;
use crate::model::step::{Memory, Network};
use crate::prelude::*;
use crate::{Error, ModelFile};

/// Lay a file's weights out for these kernels.
pub fn load(file: &ModelFile, kernels: Kernels) -> Result<Arc<dyn Network>, Error> {
    let unknown = "has a graph that the core's engine does not know; convert it again with this \
                   release, or run it on LiteRT as a backend";
    match kernels.choose(Load(file)) {
        Some(network) => network.ok_or_else(|| Error::new(format!("{} {unknown}", file.source))),
        None => Err(Error::new(format!("this CPU cannot run the {} kernels", kernels.name()))),
    }
}

struct Load<'a>(&'a ModelFile<'a>);

impl Task for Load<'_> {
    type Output = Option<Arc<dyn Network>>;

    fn with<K: Kernel>(self, kernel: K) -> Self::Output {
        let weights = loading::read_weights(self.0.graph(), self.0.geometry(), K::LAYOUT)?;
        Some(Arc::new(Engine { kernel, weights: Arc::new(weights) }))
    }
}

struct Engine<K> {
    kernel: K,
    weights: Arc<Weights>,
}

impl<K: Kernel> Network for Engine<K> {
    fn memory(&self) -> Box<dyn Memory> {
        Box::new(Forward::new(self.kernel, self.weights.clone()))
    }
}
