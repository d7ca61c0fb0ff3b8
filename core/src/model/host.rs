//! Running the step graph on a runtime of the host's, such as LiteRT with a delegate.

use super::labels::LABELS;
use super::model_file::Geometry;
use super::step::{Memory, Network, Scores, Step, ring_slots};
use crate::Error;
use crate::prelude::*;

/// The graph's input tensors, flat. `docs/model-file.md` gives their shapes and meanings.
#[allow(missing_docs)]
pub struct Inputs<'a> {
    pub pieces: &'a [i32],
    pub flags: &'a [f32],
    pub links: &'a [i32],
    /// Empty for a model with no causal layers, whose graph has no such input.
    pub cache: &'a [f32],
    pub states: &'a [f32],
    pub present: &'a [i32],
    pub ended: &'a [f32],
}

/// Room for its output tensors.
#[allow(missing_docs)]
pub struct Outputs<'a> {
    pub labels: &'a mut [f32],
    pub wait: &'a mut [f32],
    /// Empty for a model with no causal layers.
    pub cache_row: &'a mut [f32],
    pub state: &'a mut [f32],
}

/// A runtime with a model's graph loaded. Each thread that runs a stream calls it.
pub trait Backend: Send + Sync {
    /// Run the graph's one signature. It keeps nothing from one run to the next.
    fn step(&self, inputs: &Inputs, outputs: &mut Outputs) -> Result<(), Error>;
}

#[derive(Clone)]
pub struct Hosted {
    pub backend: Arc<dyn Backend>,
    pub geometry: Geometry,
}

impl Network for Hosted {
    fn memory(&self) -> Box<dyn Memory> {
        let Geometry { causal_layers, width, context_words, window_words, .. } = self.geometry;
        let (ring, row) = (ring_slots(&self.geometry), 2 * causal_layers * width);
        Box::new(Rows {
            hosted: self.clone(),
            ring_cache: vec![0.0; ring * row],
            ring_states: vec![0.0; ring * width],
            cache: vec![0.0; (context_words - 1) * row],
            states: vec![0.0; (window_words - 1) * width],
            labels: vec![[0.0; LABELS]; window_words],
            wait: vec![0.0; window_words],
        })
    }
}

/// The ring, and the tensors that are laid out from it in order for each run.
struct Rows {
    hosted: Hosted,
    ring_cache: Vec<f32>,
    ring_states: Vec<f32>,
    cache: Vec<f32>,
    states: Vec<f32>,
    labels: Vec<[f32; LABELS]>,
    wait: Vec<f32>,
}

impl Memory for Rows {
    fn step(&mut self, step: &Step, scores: Option<&mut Scores>) -> Result<(), Error> {
        let geometry = &self.hosted.geometry;
        let (row, width) = (2 * geometry.causal_layers * geometry.width, geometry.width);
        let (window, own) = (step.window(geometry), step.own_slot());
        let absent = geometry.window_words - window.len();
        lay_out(&mut self.cache, &self.ring_cache, row, &step.slots[..step.slots.len() - 1]);
        lay_out(&mut self.states, &self.ring_states, width, &window[..window.len() - 1]);
        let mut links = vec![0; absent * geometry.context_words];
        links.extend(
            window
                .iter()
                .flat_map(|&slot| step.links_at(slot, geometry))
                .map(|&link| i32::from(link)),
        );
        let present: Vec<_> =
            (0..geometry.window_words).map(|at| i32::from(at >= absent)).collect();
        let inputs = Inputs {
            pieces: &step.pieces,
            flags: step.flags,
            links: &links,
            cache: &self.cache,
            states: &self.states,
            present: &present,
            ended: &[step.ended.into()],
        };
        let mut outputs = Outputs {
            labels: self.labels.as_flattened_mut(),
            wait: &mut self.wait,
            cache_row: &mut self.ring_cache[own * row..][..row],
            state: &mut self.ring_states[own * width..][..width],
        };
        self.hosted.backend.step(&inputs, &mut outputs)?;
        if let Some(scores) = scores {
            scores.labels.copy_from_slice(&self.labels[absent..]);
            scores.wait.copy_from_slice(&self.wait[absent..]);
        }
        Ok(())
    }
}

/// Copy some of a ring's rows to the end of a tensor. Masked rows are still multiplied, so the
/// rest is zeros.
fn lay_out(tensor: &mut [f32], ring: &[f32], row: usize, slots: &[usize]) {
    let (absent, present) = tensor.split_at_mut(tensor.len() - slots.len() * row);
    absent.fill(0.0);
    for (at, slot) in slots.iter().enumerate() {
        present[at * row..][..row].copy_from_slice(&ring[slot * row..][..row]);
    }
}
