//! Finding the transformer layers in a graph.

use super::constant::Constant;
use super::graph::{Node, code};
use crate::engine::kernels::Layout;
use crate::engine::lanes::{LANES, padded};
use crate::engine::matrix::{Integers, Matrix};
use crate::engine::weights::{AttentionBias, Layer, Norm, Norms};
use crate::prelude::*;
use crate::text::repeats::SAME;

/// Sixteen times a 4-bit weight, by an unsigned activation, this often still fits in 32 bits.
const MOST_INPUTS: usize = 16_384;
const MOST_HEADS: usize = 64;

/// How many words a layer takes at once, and how many places each of them sees.
type Pairs = (usize, usize);

pub struct Linear<'a> {
    pub input: Node<'a>,
    pub weights: Constant<'a>,
    pub bias: Vec<f32>,
}

impl<'a> Linear<'a> {
    /// The linear layer that writes a node, if it has this many inputs.
    pub fn of(node: Node<'a>, inputs: usize) -> Option<Self> {
        let weights = node.of(code::FULLY_CONNECTED)?.input(1)?.constant()?;
        let bias = if node.has_input(2) {
            node.input(2)?.constant()?.floats(weights.rows)?
        } else {
            vec![0.0; weights.rows]
        };
        let linear = Self { input: node.input(0)?, weights, bias };
        (linear.weights.columns == inputs && inputs <= MOST_INPUTS).then_some(linear)
    }
}

/// The layers found so far, from the top down.
pub struct Stack {
    pub width: usize,
    pub layout: Layout,
    pub layers: Vec<Layer>,
}

impl Stack {
    /// Take some layers off the node `x`, and give what went into them.
    pub fn peel<'a>(&mut self, x: Node<'a>, count: usize, pairs: Pairs) -> Option<Node<'a>> {
        (0..count).try_fold(x, |x, _| self.peel_layer(x, pairs))
    }

    fn peel_layer<'a>(&mut self, x: Node<'a>, pairs: Pairs) -> Option<Node<'a>> {
        let (width, last_linear) = (self.width, |node: Node<'a>| node.of(code::FULLY_CONNECTED));
        let (contract, residual) = x.of(code::ADD)?.either(last_linear)?;
        let activated = contract.input(0)?;
        // A ReLU is part of the op before it.
        let gelu = activated.of(code::GELU);
        let expand = Linear::of(gelu.map_or(Some(activated), |gelu| gelu.input(0))?, width)?;
        let contract = Linear::of(contract, expand.bias.len())?;
        let (feed_forward_norms, x) = self.norms(expand.input, residual)?;

        let (merge, residual) = x.of(code::ADD)?.either(last_linear)?;
        let merge = Linear::of(merge, width)?;
        let project = Linear::of(merge.input.nearest(&[code::FULLY_CONNECTED])?, width)?;
        let (attention_norms, x) = self.norms(project.input, residual)?;
        let softmax = merge.input.nearest(&[code::SOFTMAX])?;
        let heads =
            softmax.rows().filter(|&heads| heads <= MOST_HEADS && width.is_multiple_of(heads))?;
        if [&project, &merge, &contract].map(|linear| linear.bias.len())
            != [3 * width, width, width]
        {
            return None;
        }

        let size = width / heads;
        let (mut projection, mut merging) =
            (project.weights.integers()?, merge.weights.integers()?);
        let padding = size.next_multiple_of(LANES) - size;
        projection.values = spaced(&projection.values, size * width, padding * width);
        projection.scales = spaced(&projection.scales, size, padding);
        merging = Integers {
            values: spaced(&merging.values, size, padding),
            columns: heads * (size + padding),
            ..merging
        };
        self.layers.push(Layer {
            heads,
            attention_norms,
            project: Matrix::new(&projection, &spaced(&project.bias, size, padding), self.layout),
            bias: attention_bias(softmax.input(0)?, heads, pairs)?,
            merge: Matrix::new(&merging, &merge.bias, self.layout),
            feed_forward_norms,
            expand: Matrix::new(&expand.weights.integers()?, &expand.bias, self.layout),
            has_gelu: gelu.is_some(),
            contract: Matrix::new(&contract.weights.integers()?, &contract.bias, self.layout),
        });
        Some(x)
    }

    /// What makes a half layer's two paths of one node, and that node.
    fn norms<'a>(&self, branch: Node<'a>, residual: Node<'a>) -> Option<(Norms, Node<'a>)> {
        let ((branch, x), (residual, same)) = (self.any_norm(branch), self.any_norm(residual));
        (same.tensor == x.tensor).then_some((Norms { branch, residual }, x))
    }

    /// The norm that writes a node, if one does, and what goes into that.
    pub fn any_norm<'a>(&self, x: Node<'a>) -> (Option<Norm>, Node<'a>) {
        peel_norm(x, self.width).map_or((None, x), |(norm, x)| (Some(norm), x))
    }
}

/// The values with some zeros after each run.
fn spaced<T: Copy + Default>(values: &[T], run: usize, zeros: usize) -> Vec<T> {
    let mut spaced = Vec::new();
    for values in values.chunks(run) {
        spaced.extend(values);
        spaced.resize(spaced.len() + zeros, T::default());
    }
    spaced
}

/// The norm that writes a node, and what goes into it.
pub fn peel_norm(mut x: Node, width: usize) -> Option<(Norm, Node)> {
    let (mut norm, row) =
        (Norm::default(), |node: Node| Some(padded(&node.constant()?.floats(width)?, width)));
    if let Some(sum) = x.of(code::ADD) {
        (norm.bias, x) = sum.either(row)?;
    }
    if let Some(scaled) = x.of(code::MUL)?.either(row) {
        (norm.gain, x) = scaled;
    }
    (_, x) = x.of(code::MUL)?.either(|factor| factor.of(code::RSQRT))?;
    norm.centres = x.code() == Some(code::SUB);
    let x = if norm.centres { x.input(0)? } else { x };
    Some((norm, x))
}

/// From a softmax's input. The causal layers' biases are computed together, and then sliced.
fn attention_bias(scores: Node, heads: usize, (places, seen): Pairs) -> Option<AttentionBias> {
    let (mut terms, mut first) = (scores.terms()?, 0);
    if let Some(slice) = terms.iter().find_map(|term| term.of(code::SLICE)) {
        (terms, first) =
            (slice.input(0)?.terms()?, slice.input(1)?.constant()?.floats(2)?[0] as usize);
    }
    let own_rows = |constant: Constant, columns: usize| {
        let values = constant.floats(constant.rows.checked_mul(columns)?)?;
        Some(values.get(first.checked_mul(columns)?..)?.get(..heads * columns)?.to_vec())
    };
    let (mut fixed, mut by_link) = (None, vec![[0.0; 2]; heads]);
    for term in terms {
        if term.code().is_none() {
            fixed = own_rows(term.constant()?, places * seen);
        } else if let Some(product) = term.of(code::MUL) {
            let (weights, indicator) = product.either(Node::constant)?;
            let link =
                indicator.nearest(&[code::EQUAL])?.either(Node::constant)?.0.floats(1)?[0] as usize;
            // Link 0 is the mask, and the engine leaves those places out.
            for (head, weight) in
                by_link.iter_mut().zip(if link > 0 { own_rows(weights, 1)? } else { vec![] })
            {
                *head.get_mut(link.checked_sub(SAME.into())?)? = weight;
            }
        }
    }
    Some(AttentionBias { places, fixed: padded(&fixed?, seen), by_link })
}
