//! The parts of a transformer layer, on one word or on a window's.

use super::attention::{MASKED, Seen, attend};
use super::kernels::Kernel;
use super::lanes::{Lanes, Vector, lanes_for};
use super::matrix::{Finish, Quantized};
use super::weights::{Head, Layer, Norm, Norms, Weights};
use crate::prelude::*;

const NORM_EPSILON: f32 = 1e-6;

/// Room for what lies between the parts, for as many rows as the window has.
pub struct Work<K: Kernel> {
    pub kernel: K,
    width: usize,
    normed: Vec<Lanes>,
    quantized: Quantized<K>,
    scores: Vec<Lanes>,
    attended: Vec<Lanes>,
    expanded: Vec<Lanes>,
    logits: Vec<Lanes>,
}

impl<K: Kernel> Work<K> {
    pub fn new(kernel: K, Weights { geometry, layers, .. }: &Weights) -> Self {
        let inputs =
            layers.iter().map(|layer| layer.merge.input_lanes.max(layer.contract.input_lanes));
        let (rows, widest) = (geometry.window_words, inputs.max().unwrap_or(0));
        let zeros = |lanes| vec![Lanes::default(); lanes];
        Self {
            kernel,
            width: geometry.width,
            normed: zeros(rows * lanes_for(geometry.width)),
            quantized: Quantized::new(rows, widest),
            scores: zeros(widest * lanes_for(geometry.context_words)),
            attended: zeros(rows * widest),
            expanded: zeros(rows * widest),
            logits: zeros(rows),
        }
    }

    /// Each row's queries, keys and values.
    pub fn project(&mut self, layer: &Layer, x: &mut [Lanes], projected: &mut [Lanes]) {
        self.branch(&layer.attention_norms, x);
        layer.project.apply(
            self.kernel,
            &self.normed[..x.len()],
            &mut self.quantized,
            projected,
            Finish::Store,
        );
    }

    /// Attention for one of the rows.
    pub fn attend(&mut self, layer: &Layer, row: usize, query: &[Lanes], seen: &Seen) {
        let out = &mut self.attended[row * query.len()..][..query.len()];
        self.kernel.enter(
            #[inline(always)]
            || attend::<K::Vector>(layer, query, seen, &mut self.scores, out),
        );
    }

    /// The rest of a layer, once each row has attended.
    pub fn finish(&mut self, layer: &Layer, x: &mut [Lanes]) {
        let (kernel, rows) = (self.kernel, x.len() / lanes_for(self.width));
        let attended = &self.attended[..rows * layer.merge.input_lanes];
        layer.merge.apply(kernel, attended, &mut self.quantized, x, Finish::Accumulate);
        self.branch(&layer.feed_forward_norms, x);
        let expanded = &mut self.expanded[..rows * layer.contract.input_lanes];
        let finish = if layer.has_gelu { Finish::Store } else { Finish::Relu };
        layer.expand.apply(kernel, &self.normed[..x.len()], &mut self.quantized, expanded, finish);
        if layer.has_gelu {
            for y in expanded.iter_mut().flat_map(|lanes| &mut lanes.0) {
                // The tanh form, since (1 + tanh z) / 2 is the sigmoid of 2z.
                *y *= sigmoid(1.595_769 * (*y + 0.044_715 * *y * *y * *y));
            }
        }
        layer.contract.apply(kernel, expanded, &mut self.quantized, x, Finish::Accumulate);
    }

    /// Start half a layer: its input goes to `normed`, and `x` is what its output is added to.
    fn branch(&mut self, norms: &Norms, x: &mut [Lanes]) {
        let normed = &mut self.normed[..x.len()];
        normed.copy_from_slice(x);
        normalise(self.kernel, norms.branch.as_ref(), normed, self.width);
        normalise(self.kernel, norms.residual.as_ref(), x, self.width);
    }

    /// A head's outputs for each word, with `MASKED` in the other lanes.
    #[inline(always)]
    pub fn logits(&mut self, head: &Head, x: &[Lanes]) -> &mut [Lanes] {
        let (normed, lanes) = (&mut self.normed[..x.len()], lanes_for(self.width));
        normed.copy_from_slice(x);
        normalise(self.kernel, Some(&head.norm), normed, self.width);
        for (logits, x) in self.logits.iter_mut().zip(normed.chunks_exact(lanes)) {
            *logits = Lanes::splat(MASKED);
            for ((logit, row), bias) in
                logits.0.iter_mut().zip(head.kernel.chunks_exact(lanes)).zip(head.bias)
            {
                *logit = K::Vector::dot(x, row) + bias;
            }
        }
        &mut self.logits
    }
}

pub fn sigmoid(x: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-x))
}

pub fn normalise<K: Kernel>(kernel: K, norm: Option<&Norm>, rows: &mut [Lanes], width: usize) {
    let Some(norm) = norm else { return };
    let (load, splat) = (K::Vector::load, K::Vector::splat);
    kernel.enter(
        #[inline(always)]
        || {
            for x in rows.chunks_exact_mut(lanes_for(width)) {
                if norm.centres {
                    let mean = x.iter().flat_map(|x| x.0).sum::<f32>() / width as f32;
                    x.iter_mut().flat_map(|x| &mut x.0).take(width).for_each(|x| *x -= mean);
                }
                let scale =
                    splat(1.0 / libm::sqrtf(K::Vector::dot(x, x) + width as f32 * NORM_EPSILON));
                for x in &mut *x {
                    *x = (load(x) * scale).store();
                }
                for (x, gain) in x.iter_mut().zip(&norm.gain) {
                    *x = (load(x) * load(gain)).store();
                }
                K::Vector::add_scaled(x, 1.0, &norm.bias);
            }
        },
    );
}
