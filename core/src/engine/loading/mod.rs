//! Finding a model's weights by their places in its graph.
//!
//! The walk undoes what `convert/unfalter_convert/step.py` builds, from the outputs down. So a
//! file needs no index, and those of earlier releases run too. A graph of any other form gives
//! `None`, and so does any size that would not fit the forward pass.

mod constant;
mod flatbuffer;
mod graph;
mod layers;

use self::graph::{Graph, Node, code};
use self::layers::{Linear, Stack, peel_norm};
use super::kernels::Layout;
use super::lanes::{Lanes, padded};
use super::weights::{Head, Weights};
use crate::model::labels::LABELS;
use crate::model::model_file::Geometry;
use crate::prelude::*;

pub fn read_weights(bytes: &[u8], geometry: Geometry, layout: Layout) -> Option<Weights> {
    let Geometry { causal_layers, width, context_words, window_words, .. } = geometry;
    let graph = Graph::new(bytes)?;
    let (label_head, top) = head(graph.output("labels")?.of(code::SOFTMAX)?, LABELS, width)?;
    let (wait_head, _) = head(graph.output("wait")?.of(code::LOGISTIC)?, 1, width)?;
    // Each layer has a softmax, and so have the labels.
    let top_layers = graph.count_ops(code::SOFTMAX).checked_sub(causal_layers + 1)?;
    let mut stack = Stack { width, layout, layers: Vec::new() };

    let (mut state, mut places, mut counts_from_first, mut ended, mut link_on) = Default::default();
    let rows =
        |node: Node, count: usize| Some(padded(&node.constant()?.floats(count * width)?, width));
    for term in stack.peel(top, top_layers, (window_words, window_words))?.terms()? {
        match term.code() {
            Some(code::CONCATENATION) => state = term.input(1),
            None => places = rows(term, window_words),
            Some(code::GATHER | code::EMBEDDING_LOOKUP) => {
                (places, counts_from_first) = (rows(looked_up(term)?, window_words), true);
            }
            Some(code::MUL) => ended = term.either(|factor| rows(factor, 1))?.0,
            _ => link_on = table(term, 2 * window_words, width)?,
        }
    }

    let (mut pieces, mut flags, mut link_back) = Default::default();
    let (state_norm, state) = stack.any_norm(state?);
    for term in stack.peel(state, causal_layers, (1, context_words))?.terms()? {
        match term.code()? {
            code::MUL => {
                let table = looked_up(term.nearest(&[code::GATHER, code::EMBEDDING_LOOKUP])?)?;
                pieces = table.constant()?.integers().filter(|table| table.columns == width);
            }
            _ if term.input(0)?.code().is_none() => flags = table(term, geometry.flags, width)?,
            _ => link_back = table(term, 2 * context_words, width)?,
        }
    }
    let (pieces, places, layers) = (pieces?, places?, stack.layers.into_iter().rev().collect());
    Some(Weights {
        geometry,
        pieces,
        flags,
        link_back,
        link_on,
        places,
        counts_from_first,
        ended,
        layers,
        state_norm,
        label_head,
        wait_head,
    })
}

/// A head, and what it reads.
fn head(activation: Node, outputs: usize, width: usize) -> Option<(Head, Node)> {
    let linear =
        Linear::of(activation.input(0)?, width).filter(|linear| linear.bias.len() == outputs)?;
    let (norm, x) = peel_norm(linear.input, width)?;
    let kernel = padded(&linear.weights.floats(outputs * width)?, width);
    let bias = core::array::from_fn(|at| linear.bias.get(at).copied().unwrap_or(0.0));
    Some((Head { norm, kernel, bias }, x))
}

/// The table in which an op looks rows up.
fn looked_up(op: Node) -> Option<Node> {
    op.input(usize::from(op.code()? == code::EMBEDDING_LOOKUP))
}

/// A linear layer whose inputs are 0 or 1, as the row that each adds.
fn table(node: Node, inputs: usize, width: usize) -> Option<Vec<Lanes>> {
    let linear =
        Linear::of(node, inputs).filter(|linear| linear.bias.iter().all(|&bias| bias == 0.0))?;
    let weights = linear.weights.floats(width * inputs)?;
    let rows: Vec<_> =
        (0..inputs * width).map(|at| weights[at % width * inputs + at / width]).collect();
    Some(padded(&rows, width))
}
