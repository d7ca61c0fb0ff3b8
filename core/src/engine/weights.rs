//! A model's weights, as the converter folded them. A table has a padded row for each entry.

use super::lanes::Lanes;
use super::matrix::{Integers, Matrix};
use crate::model::labels::LABELS;
use crate::model::model_file::Geometry;
use crate::prelude::*;

pub struct Weights {
    pub geometry: Geometry,
    pub pieces: Integers,
    pub flags: Vec<Lanes>,
    /// For each place that a word looks back to, if it has the same word; then, if a similar one.
    /// A model with no repeat features has none.
    pub link_back: Vec<Lanes>,
    /// The same for each distance ahead within the window.
    pub link_on: Vec<Lanes>,
    pub places: Vec<Lanes>,
    /// Whether the first row of `places` is the first word's. If not, the last is the newest's.
    pub counts_from_first: bool,
    pub ended: Vec<Lanes>,
    /// The causal layers, and then the top ones.
    pub layers: Vec<Layer>,
    /// What ends a post-norm stack's causal layers.
    pub state_norm: Option<Norm>,
    pub label_head: Head,
    pub wait_head: Head,
}

pub struct Layer {
    pub heads: usize,
    pub attention_norms: Norms,
    /// Queries, keys and values side by side, with each head padded.
    pub project: Matrix,
    pub bias: AttentionBias,
    pub merge: Matrix,
    pub feed_forward_norms: Norms,
    pub expand: Matrix,
    pub has_gelu: bool,
    pub contract: Matrix,
}

/// What is added to a word's score for each place that it sees.
pub struct AttentionBias {
    /// How many places the word itself can have: one in a causal layer, or the window's.
    pub places: usize,
    /// [heads, places, places seen]
    pub fixed: Vec<Lanes>,
    /// For each head, if the place has the same word and if it has a similar one.
    pub by_link: Vec<[f32; 2]>,
}

/// Half a layer computes `residual(x) + f(branch(x))`. In a pre-norm stack `residual` is `None`.
pub struct Norms {
    pub branch: Option<Norm>,
    pub residual: Option<Norm>,
}

/// Scales a row to unit length. The converter folds away whichever other parts it can.
#[derive(Default)]
pub struct Norm {
    pub centres: bool,
    pub gain: Vec<Lanes>,
    pub bias: Vec<Lanes>,
}

pub struct Head {
    pub norm: Norm,
    pub kernel: Vec<Lanes>,
    pub bias: [f32; LABELS],
}
