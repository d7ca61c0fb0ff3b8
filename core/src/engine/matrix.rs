//! A linear layer with integer weights.

use super::kernels::{Kernel, Layout, MOST_PANEL, Sums, Tile};
use super::lanes::{LANES, Lanes, ROUNDER, lanes_for, larger, padded, smaller};
use crate::prelude::*;

/// Weights as a file has them: a row for each output, with its scale.
#[derive(Default)]
pub struct Integers {
    pub values: Vec<i8>,
    pub scales: Vec<f32>,
    pub columns: usize,
}

impl Integers {
    pub fn row(&self, index: usize) -> &[i8] {
        &self.values[index * self.columns..][..self.columns]
    }
}

/// Weights in the order in which a kernel reads them: by panel, by four inputs, by tile.
pub struct Matrix {
    tiles: Vec<Tile>,
    /// Whether each byte holds two weights: in its low half, the one for an input four earlier.
    is_int4: bool,
    outputs: Vec<Output>,
    pub input_lanes: usize,
}

/// What turns sixteen integer sums into floats.
struct Output {
    scale: Lanes,
    bias: Lanes,
    /// The sum of each one's weights, by which the activations' zero point is taken off.
    totals: Sums,
}

impl Matrix {
    pub fn new(weights: &Integers, bias: &[f32], layout: Layout) -> Self {
        let (rows, input_lanes) = (weights.scales.len(), lanes_for(weights.columns));
        let is_int4 = weights.values.iter().all(|weight| (-8..8).contains(weight));
        let groups = (input_lanes * LANES / 4) >> u8::from(is_int4);
        let mut tiles =
            vec![Tile([0; 64]); lanes_for(rows).next_multiple_of(layout.panel) * groups];
        let scales = padded(&weights.scales, rows).into_iter().zip(padded(bias, rows));
        let mut outputs: Vec<_> =
            scales.map(|(scale, bias)| Output { scale, bias, totals: [0; LANES] }).collect();
        for row in 0..rows {
            let (tile, lane) = (row / LANES, row % LANES);
            let first = tile / layout.panel * groups * layout.panel + tile % layout.panel;
            let places = [0, 1, 2, 3].map(|input| layout.place(lane, input));
            for (group, four) in weights.row(row).chunks(4).enumerate() {
                let bytes = &mut tiles[first + (group >> u8::from(is_int4)) * layout.panel].0;
                for (&weight, place) in four.iter().zip(places) {
                    bytes[place] |= if is_int4 { (weight & 15) << (group % 2 * 4) } else { weight };
                    outputs[tile].totals[lane] += i32::from(weight);
                }
            }
        }
        Self { tiles, is_int4, outputs, input_lanes }
    }

    pub fn output_lanes(&self) -> usize {
        self.outputs.len()
    }

    /// Multiply each row of `x`, and let `finish` put each product into its place in `out`.
    #[inline(always)]
    pub fn apply<K: Kernel>(
        &self,
        kernel: K,
        x: &[Lanes],
        room: &mut Quantized<K>,
        out: &mut [Lanes],
        finish: impl Fn(Lanes, Lanes) -> Lanes,
    ) {
        room.fill(x, self.input_lanes);
        let (rows, panel) = (x.len() / self.input_lanes, K::LAYOUT.panel);
        let panels = self.tiles.chunks_exact(self.tiles.len() / self.outputs.len().div_ceil(panel));
        for (index, tiles) in panels.enumerate() {
            let mut row = 0;
            while row < rows {
                row += match rows - row {
                    4.. if K::ROWS == 4 => {
                        self.block::<K, 4>(kernel, tiles, index * panel, room, row, out, &finish)
                    }
                    2.. => {
                        self.block::<K, 2>(kernel, tiles, index * panel, room, row, out, &finish)
                    }
                    _ => self.block::<K, 1>(kernel, tiles, index * panel, room, row, out, &finish),
                };
            }
        }
    }

    /// One panel, whose outputs start at `first`, by a few rows. Gives their count.
    #[inline(always)]
    #[allow(clippy::too_many_arguments)]
    fn block<K: Kernel, const ROWS: usize>(
        &self,
        kernel: K,
        tiles: &[Tile],
        first: usize,
        x: &Quantized<K>,
        row: usize,
        out: &mut [Lanes],
        finish: &impl Fn(Lanes, Lanes) -> Lanes,
    ) -> usize {
        let values = &x.values[row * self.input_lanes..][..ROWS * self.input_lanes];
        let mut sums = [[[0; LANES]; MOST_PANEL]; ROWS];
        if self.is_int4 {
            kernel.multiply::<ROWS, true>(tiles, values, &mut sums);
        } else {
            kernel.multiply::<ROWS, false>(tiles, values, &mut sums);
        }
        for tile in 0..K::LAYOUT.panel {
            let Some(Output { scale, bias, totals }) = self.outputs.get(first + tile) else {
                break;
            };
            for (at, sums) in sums.iter().enumerate() {
                let (step, zero) = x.steps_and_zeros[row + at];
                let mut product = Lanes::default();
                for lane in 0..LANES {
                    product.0[lane] =
                        sums[tile][lane].wrapping_sub(zero.wrapping_mul(totals[lane])) as f32;
                }
                let place = &mut out[(row + at) * self.outputs.len() + first + tile];
                *place = finish(*place, product * Lanes::splat(step) * *scale + *bias);
            }
        }
        ROWS
    }
}

/// Rows of activations in 8 bits, each with its own range.
pub struct Quantized<K: Kernel> {
    values: Vec<[K::Activation; LANES]>,
    steps_and_zeros: Vec<(f32, i32)>,
}

impl<K: Kernel> Quantized<K> {
    pub fn new(rows: usize, lanes: usize) -> Self {
        Self {
            values: vec![Default::default(); rows * lanes],
            steps_and_zeros: vec![(0.0, 0); rows],
        }
    }

    #[inline(always)]
    fn fill(&mut self, x: &[Lanes], lanes: usize) {
        let rows = x.chunks_exact(lanes).zip(self.values.chunks_exact_mut(lanes));
        for ((row, values), step_and_zero) in rows.zip(&mut self.steps_and_zeros) {
            let (mut low, mut high) = (Lanes::default(), Lanes::default());
            for &x in row {
                (low, high) = (low.zip(x, smaller), high.zip(x, larger));
            }
            let (low, high) = (low.reduce(smaller), high.reduce(larger));
            let scale = if high > low { 255.0 / (high - low) } else { 1.0 };
            // With `ROUNDER` in it, so that each sum below is rounded.
            let zero = ROUNDER - 128.0 - low * scale;
            for (x, values) in row.iter().zip(values) {
                let rounded = x.map(|x| smaller(x * scale + zero, ROUNDER + 127.0));
                for (value, rounded) in values.iter_mut().zip(rounded.0) {
                    *value = K::activation(rounded.to_bits() as i16);
                }
            }
            *step_and_zero = (1.0 / scale, i32::from(zero.to_bits() as i16) + K::OFFSET);
        }
    }
}
