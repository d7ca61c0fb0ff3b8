//! The forward pass. It computes what `convert/unfalter_convert/step.py` builds as a graph.

use super::attention::{Relations, Seen, relate, softmax};
use super::kernels::Kernel;
use super::lanes::{LANES, Lanes, Vector, lanes_for};
use super::layer::{Work, normalise, sigmoid};
use super::weights::{Layer, Weights};
use crate::Error;
use crate::model::labels::LABELS;
use crate::model::step::{Memory, Scores, Step, ring_slots};
use crate::prelude::*;
use crate::text::pieces::PADDING;
use crate::text::repeats::{SAME, SIMILAR};

/// One stream's ring, and its room to work in.
pub struct Forward<K: Kernel> {
    weights: Arc<Weights>,
    /// For each causal layer, [slots, keys and values].
    rings: Vec<Vec<Lanes>>,
    /// [slots, width]: what the causal layers made of each word.
    states: Vec<Lanes>,
    /// [rows, width]: the residual stream.
    x: Vec<Lanes>,
    /// [rows, queries and keys and values]
    projected: Vec<Lanes>,
    relations: Vec<Relations>,
    work: Work<K>,
}

impl<K: Kernel> Memory for Forward<K> {
    fn step(&mut self, step: &Step, scores: Option<&mut Scores>) -> Result<(), Error> {
        let kernel = self.work.kernel;
        kernel.enter(
            #[inline(always)]
            || self.embed(step),
        );
        self.encode(step);
        if let Some(scores) = scores {
            kernel.enter(
                #[inline(always)]
                || self.gather_window(step),
            );
            self.tag(step);
            kernel.enter(
                #[inline(always)]
                || self.score(scores),
            );
        }
        Ok(())
    }
}

/// The padded length of a layer's queries, and so of its keys and of its values.
fn all_heads(layer: &Layer) -> usize {
    layer.merge.input_lanes
}

impl<K: Kernel> Forward<K> {
    pub fn new(kernel: K, weights: Arc<Weights>) -> Self {
        let (Weights { geometry, layers, .. }, zeros) =
            (&*weights, |lanes| vec![Lanes::default(); lanes]);
        let (rows, slots, width) =
            (geometry.window_words, ring_slots(geometry), lanes_for(geometry.width));
        Self {
            rings: layers[..geometry.causal_layers]
                .iter()
                .map(|layer| zeros(slots * 2 * all_heads(layer)))
                .collect(),
            states: zeros(slots * width),
            x: zeros(rows * width),
            projected: zeros(rows * 3 * layers.iter().map(all_heads).max().unwrap_or(0)),
            relations: vec![
                Relations::default();
                lanes_for(geometry.context_words).max(rows * lanes_for(rows))
            ],
            work: Work::new(kernel, &weights),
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
            let scale = pieces.scales[id] * share;
            for (x, values) in x.iter_mut().zip(pieces.row(id).chunks(LANES)) {
                x.0.iter_mut().zip(values).for_each(|(x, &value)| *x += f32::from(value) * scale);
            }
        }
        for (&flag, row) in step.flags.iter().zip(flags.chunks(x.len())) {
            K::Vector::add_scaled(x, flag, row);
        }
        for (place, &link) in step.links_at(step.own_slot(), geometry).iter().enumerate() {
            add_link::<K::Vector>(x, link_back, link, place);
        }
    }

    /// Take the new word through the causal layers, and keep its keys, values and state.
    fn encode(&mut self, step: &Step) {
        let Weights { geometry, layers, .. } = &*self.weights;
        let (x, own) = (&mut self.x[..lanes_for(geometry.width)], step.own_slot());
        let absent = geometry.context_words - step.slots.len();
        let relations = &mut self.relations[..lanes_for(geometry.context_words)];
        relate(relations, absent, step.links_at(own, geometry)[absent..].iter().copied());
        for (layer, ring) in layers.iter().zip(&mut self.rings) {
            self.work.project(layer, x, &mut self.projected);
            let (query, row) = self.projected[..3 * all_heads(layer)].split_at(all_heads(layer));
            ring[own * row.len()..][..row.len()].copy_from_slice(row);
            let rows: Vec<_> =
                step.slots.iter().map(|slot| &ring[slot * row.len()..][..row.len()]).collect();
            self.work.attend(layer, 0, query, &Seen { rows: &rows, absent, relations, place: 0 });
            self.work.finish(layer, x);
        }
        normalise(self.work.kernel, self.weights.state_norm.as_ref(), x, geometry.width);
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
            K::Vector::add_scaled(x, 1.0, &places[(first_place + word) * width..]);
            if step.ended {
                K::Vector::add_scaled(x, 1.0, ended);
            }
            for later in word + 1..window.len() {
                add_link::<K::Vector>(
                    x,
                    link_on,
                    step.link_between(word, later, geometry),
                    later - word,
                );
            }
        }
    }

    /// The top layers, in which the window's words all see each other.
    fn tag(&mut self, step: &Step) {
        let Weights { geometry, layers, .. } = &*self.weights;
        let (count, each) = (step.window(geometry).len(), lanes_for(geometry.window_words));
        let (x, absent) =
            (&mut self.x[..count * lanes_for(geometry.width)], geometry.window_words - count);
        for (word, relations) in self.relations.chunks_exact_mut(each).take(count).enumerate() {
            relate(
                relations,
                absent,
                (0..count).map(|other| step.link_between(word, other, geometry)),
            );
        }
        for layer in &layers[geometry.causal_layers..] {
            self.work.project(layer, x, &mut self.projected);
            let projected = self.projected.chunks_exact(3 * all_heads(layer)).take(count);
            let (queries, rows): (Vec<_>, Vec<_>) =
                projected.map(|row| row.split_at(all_heads(layer))).unzip();
            for (word, (query, relations)) in
                queries.iter().zip(self.relations.chunks_exact(each)).enumerate()
            {
                self.work.attend(
                    layer,
                    word,
                    query,
                    &Seen { rows: &rows, absent, relations, place: absent + word },
                );
            }
            self.work.finish(layer, x);
        }
    }

    /// The two heads.
    #[inline(always)]
    fn score(&mut self, scores: &mut Scores) {
        let Weights { geometry, label_head, wait_head, .. } = &*self.weights;
        let x = &self.x[..scores.wait.len() * lanes_for(geometry.width)];
        for (labels, logits) in scores.labels.iter_mut().zip(self.work.logits(label_head, x)) {
            softmax::<K::Vector>(core::slice::from_mut(logits));
            labels.copy_from_slice(&logits.0[..LABELS]);
        }
        for (wait, logits) in scores.wait.iter_mut().zip(self.work.logits(wait_head, x)) {
            *wait = sigmoid(logits.0[0]);
        }
    }
}

/// Add a place's row from the half of a table that its link chooses, if it is a repeat.
#[inline(always)]
fn add_link<V: Vector>(x: &mut [Lanes], table: &[Lanes], link: u8, place: usize) {
    if matches!(link, SAME | SIMILAR) && !table.is_empty() {
        V::add_scaled(
            x,
            1.0,
            &table[usize::from(link == SIMILAR) * table.len() / 2 + place * x.len()..],
        );
    }
}
