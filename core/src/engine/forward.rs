//! The forward pass. It computes what `convert/unfalter_convert/step.py` builds as a graph.

use super::attention::{MASKED, attend, exponentiate};
use super::kernels::Kernel;
use super::lanes::{LANES, Lanes, add_scaled, dot, lanes_for, larger, sigmoid};
use super::matrix::Quantized;
use super::weights::{Head, Layer, Norm, Norms, Weights};
use crate::Error;
use crate::model::labels::LABELS;
use crate::model::step::{Memory, Scores, Step, ring_slots};
use crate::prelude::*;
use crate::text::pieces::PADDING;
use crate::text::repeats::{SAME, SIMILAR};

const NORM_EPSILON: f32 = 1e-6;

/// One stream's ring, and its room to work in.
pub struct Forward<K: Kernel> {
    weights: Arc<Weights>,
    /// For each causal layer, [slots, keys and values].
    rings: Vec<Vec<Lanes>>,
    /// [slots, width]: what the causal layers made of each word.
    states: Vec<Lanes>,
    /// [rows, width]: the residual stream.
    x: Vec<Lanes>,
    work: Work<K>,
}

/// What lies between the parts of a layer, for as many rows as the window has.
struct Work<K: Kernel> {
    kernel: K,
    width: usize,
    normed: Vec<Lanes>,
    quantized: Quantized<K>,
    /// The output of `project`, and later that of `expand`.
    wide: Vec<Lanes>,
    scores: Vec<Lanes>,
    attended: Vec<Lanes>,
}

impl<K: Kernel> Memory for Forward<K> {
    fn step(&mut self, step: &Step, scores: Option<&mut Scores>) -> Result<(), Error> {
        self.work.kernel.enter(
            #[inline(always)]
            || {
                self.embed(step);
                self.encode(step);
                if let Some(scores) = scores {
                    self.gather_window(step);
                    self.tag(step, scores);
                }
            },
        );
        Ok(())
    }
}

impl<K: Kernel> Forward<K> {
    pub fn new(kernel: K, weights: Arc<Weights>) -> Self {
        let (geometry, zeros) = (weights.geometry, |lanes| vec![Lanes::default(); lanes]);
        let (rows, slots, width) =
            (geometry.window_words, ring_slots(&geometry), lanes_for(geometry.width));
        let widths = weights
            .layers
            .iter()
            .map(|layer| layer.project.output_lanes().max(layer.expand.output_lanes()));
        let widest = widths.fold(width, usize::max);
        let causal = &weights.layers[..geometry.causal_layers];
        Self {
            rings: causal.iter().map(|layer| zeros(slots * 2 * layer.merge.input_lanes)).collect(),
            states: zeros(slots * width),
            x: zeros(rows * width),
            work: Work {
                kernel,
                width: geometry.width,
                normed: zeros(rows * width),
                quantized: Quantized::new(rows, widest),
                wide: zeros(rows * widest),
                scores: zeros(lanes_for(geometry.context_words)),
                attended: zeros(rows * widest),
            },
            weights,
        }
    }

    /// The new word's pooled pieces, its flags, and the earlier words that it says again.
    #[inline(always)]
    fn embed(&mut self, step: &Step) {
        let Weights { geometry, pieces, flags, link_back, .. } = &*self.weights;
        let x = &mut self.x[..lanes_for(geometry.width)];
        x.fill(Lanes::default());
        let ids = step.pieces.iter().filter(|&&id| id != PADDING);
        let share = 1.0 / libm::sqrtf(ids.clone().count() as f32);
        for id in ids.map(|&id| (id as usize).min(pieces.scales.len() - 1)) {
            for (x, values) in x.iter_mut().zip(pieces.row(id).chunks(LANES)) {
                for (x, &value) in x.0.iter_mut().zip(values) {
                    *x += f32::from(value) * (pieces.scales[id] * share);
                }
            }
        }
        for (&flag, row) in step.flags.iter().zip(flags.chunks(x.len())) {
            add_scaled(x, flag, row);
        }
        for (place, &link) in step.links_at(step.own_slot(), geometry).iter().enumerate() {
            add_link(x, link_back, link, place);
        }
    }

    /// Take the new word through the causal layers, and keep its keys, values and state.
    #[inline(always)]
    fn encode(&mut self, step: &Step) {
        let (Weights { geometry, layers, .. }, work) = (&*self.weights, &mut self.work);
        let (x, own) = (&mut self.x[..lanes_for(geometry.width)], step.own_slot());
        let absent = geometry.context_words - step.slots.len();
        let links = &step.links_at(own, geometry)[absent..];
        for (layer, ring) in layers.iter().zip(&mut self.rings) {
            work.project(layer, x);
            let (all, size) = (layer.merge.input_lanes, layer.merge.input_lanes / layer.heads);
            ring[own * 2 * all..][..2 * all].copy_from_slice(&work.wide[all..3 * all]);
            for head in 0..layer.heads {
                set_biases(
                    &mut work.scores,
                    layer,
                    head,
                    head * geometry.context_words + absent,
                    links.iter().copied(),
                );
                let keys = step.slots.iter().map(|slot| slot * 2 * all + head * size);
                let (query, out) =
                    (&work.wide[head * size..][..size], &mut work.attended[head * size..][..size]);
                attend(query, ring, keys, all, &mut work.scores, out);
            }
            work.finish(layer, x);
        }
        self.states[own * x.len()..][..x.len()].copy_from_slice(x);
    }

    /// The top layers' input: each word's state, its place, and the later words that say it again.
    #[inline(always)]
    fn gather_window(&mut self, step: &Step) {
        let Weights { geometry, places, counts_from_first, ended, link_on, .. } = &*self.weights;
        let (window, width) = (step.window(geometry), lanes_for(geometry.width));
        let first_place = if *counts_from_first { 0 } else { geometry.window_words - window.len() };
        for (word, (x, slot)) in self.x.chunks_exact_mut(width).zip(window).enumerate() {
            x.copy_from_slice(&self.states[slot * width..][..width]);
            add_scaled(x, 1.0, &places[(first_place + word) * width..]);
            if step.ended {
                add_scaled(x, 1.0, ended);
            }
            for later in word + 1..window.len() {
                add_link(x, link_on, step.link_between(word, later, geometry), later - word);
            }
        }
    }

    /// The top layers, in which the window's words all see each other, and the two heads.
    #[inline(always)]
    fn tag(&mut self, step: &Step, scores: &mut Scores) {
        let (Weights { geometry, layers, label_head, wait_head, .. }, work) =
            (&*self.weights, &mut self.work);
        let (count, places, width) =
            (step.window(geometry).len(), geometry.window_words, lanes_for(geometry.width));
        let (x, absent) = (&mut self.x[..count * width], places - count);
        for layer in &layers[geometry.causal_layers..] {
            work.project(layer, x);
            let (all, size) = (layer.merge.input_lanes, layer.merge.input_lanes / layer.heads);
            for word in 0..count {
                for head in 0..layer.heads {
                    let links = (0..count).map(|other| step.link_between(word, other, geometry));
                    set_biases(
                        &mut work.scores,
                        layer,
                        head,
                        (head * places + absent + word) * places + absent,
                        links,
                    );
                    let keys = (0..count).map(|other| (3 * other + 1) * all + head * size);
                    let query = &work.wide[3 * word * all + head * size..][..size];
                    let out = &mut work.attended[word * all + head * size..][..size];
                    attend(query, &work.wide, keys, all, &mut work.scores, out);
                }
            }
            work.finish(layer, x);
        }
        for ((x, labels), wait) in
            x.chunks_exact(width).zip(&mut scores.labels).zip(&mut scores.wait)
        {
            let mut logits = [work.logits(label_head, x)];
            let sum = exponentiate(&mut logits);
            *labels = core::array::from_fn::<_, LABELS, _>(|label| logits[0].0[label] / sum);
            *wait = sigmoid(work.logits(wait_head, x).0[0]);
        }
    }
}

impl<K: Kernel> Work<K> {
    /// Each row's queries, keys and values.
    #[inline(always)]
    fn project(&mut self, layer: &Layer, x: &mut [Lanes]) {
        self.branch(&layer.attention_norms, x);
        layer.project.apply(
            self.kernel,
            &self.normed[..x.len()],
            &mut self.quantized,
            &mut self.wide,
            |_, y| y,
        );
    }

    /// The rest of a layer, once attention has filled `attended`.
    #[inline(always)]
    fn finish(&mut self, layer: &Layer, x: &mut [Lanes]) {
        let (kernel, rows) = (self.kernel, x.len() / lanes_for(self.width));
        let attended = &self.attended[..rows * layer.merge.input_lanes];
        layer.merge.apply(kernel, attended, &mut self.quantized, x, |x, y| x + y);
        self.branch(&layer.feed_forward_norms, x);
        let wide = &mut self.wide[..rows * layer.expand.output_lanes()];
        let floor = if layer.has_gelu { f32::MIN } else { 0.0 };
        layer.expand.apply(kernel, &self.normed[..x.len()], &mut self.quantized, wide, |_, y| {
            y.map(|y| larger(y, floor))
        });
        if layer.has_gelu {
            for y in &mut *wide {
                // The tanh form, since (1 + tanh z) / 2 is the sigmoid of 2z.
                *y = y.map(|y| y * sigmoid(1.595_769 * (y + 0.044_715 * y * y * y)));
            }
        }
        layer.contract.apply(kernel, wide, &mut self.quantized, x, |x, y| x + y);
    }

    /// Start half a layer: its input goes to `normed`, and `x` is what its output is added to.
    #[inline(always)]
    fn branch(&mut self, norms: &Norms, x: &mut [Lanes]) {
        let lanes = lanes_for(self.width);
        for (x, normed) in x.chunks_exact_mut(lanes).zip(self.normed.chunks_exact_mut(lanes)) {
            normed.copy_from_slice(x);
            normalise(&norms.branch, normed, self.width);
            if let Some(residual) = &norms.residual {
                normalise(residual, x, self.width);
            }
        }
    }

    /// A head's outputs for one word, with `MASKED` in the other lanes.
    #[inline(always)]
    fn logits(&mut self, head: &Head, x: &[Lanes]) -> Lanes {
        let (normed, mut logits) = (&mut self.normed[..x.len()], Lanes::splat(MASKED));
        normed.copy_from_slice(x);
        normalise(&head.norm, normed, self.width);
        for ((logit, row), bias) in
            logits.0.iter_mut().zip(head.kernel.chunks_exact(x.len())).zip(head.bias)
        {
            *logit = dot(normed, row) + bias;
        }
        logits
    }
}

#[inline(always)]
fn normalise(norm: &Norm, x: &mut [Lanes], width: usize) {
    if norm.centres {
        let mean = x.iter().map(|x| x.sum()).sum::<f32>() / width as f32;
        x.iter_mut().flat_map(|x| &mut x.0).take(width).for_each(|x| *x -= mean);
    }
    let scale = Lanes::splat(1.0 / libm::sqrtf(dot(x, x) + width as f32 * NORM_EPSILON));
    for x in &mut *x {
        *x = *x * scale;
    }
    for (x, &gain) in x.iter_mut().zip(&norm.gain) {
        *x = *x * gain;
    }
    add_scaled(x, 1.0, &norm.bias);
}

/// Add a place's row from the half of a table that its link chooses, if it is a repeat.
#[inline(always)]
fn add_link(x: &mut [Lanes], table: &[Lanes], link: u8, place: usize) {
    if matches!(link, SAME | SIMILAR) && !table.is_empty() {
        add_scaled(
            x,
            1.0,
            &table[usize::from(link == SIMILAR) * table.len() / 2 + place * x.len()..],
        );
    }
}

/// Start a head's scores from the biases of the pairs with these links, from the pair `first` on.
#[inline(always)]
fn set_biases(
    scores: &mut [Lanes],
    layer: &Layer,
    head: usize,
    first: usize,
    links: impl Iterator<Item = u8>,
) {
    let by_link = layer.bias.by_link[head];
    scores.fill(Lanes::splat(MASKED));
    for (at, (link, fixed)) in links.zip(&layer.bias.fixed[first..]).enumerate() {
        scores[at / LANES].0[at % LANES] = fixed + by_link[usize::from(link % 4)];
    }
}
