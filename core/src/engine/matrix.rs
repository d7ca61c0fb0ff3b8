//! A linear layer with integer weights.

use super::kernels::{Kernel, Layout, MOST_PANEL, Tile};
use super::lanes::{LANES, Lanes, ROUNDER, Sums, Vector, lanes_for, padded};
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
        let is_int4 =
            layout.packs_int4 && weights.values.iter().all(|weight| (-8..8).contains(weight));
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

    /// Multiply each row of `x`, which `room` is left holding in 8 bits.
    pub fn apply<K: Kernel>(
        &self,
        kernel: K,
        x: &[Lanes],
        room: &mut Quantized<K>,
        out: &mut [Lanes],
        finish: Finish,
    ) {
        kernel.enter(
            #[inline(always)]
            || room.fill(x, self.input_lanes),
        );
        let (rows, panel) = (x.len() / self.input_lanes, K::LAYOUT.panel);
        let panels = self.tiles.chunks_exact(self.tiles.len() / self.outputs.len().div_ceil(panel));
        kernel.enter(
            #[inline(always)]
            || {
                let mut product = Product { kernel, matrix: self, x: room, out, finish };
                for (index, tiles) in panels.enumerate() {
                    let mut row = 0;
                    while rows - row >= K::ROWS {
                        match K::ROWS {
                            4 => product.block::<4>(tiles, index * panel, row),
                            _ => product.block::<2>(tiles, index * panel, row),
                        }
                        row += K::ROWS;
                    }
                    for row in row..rows {
                        product.block::<1>(tiles, index * panel, row);
                    }
                }
            },
        );
    }
}

/// What becomes of a layer's outputs.
#[derive(Clone, Copy)]
pub enum Finish {
    Store,
    Relu,
    /// Add them to what is there.
    Accumulate,
}

struct Product<'a, K: Kernel> {
    kernel: K,
    matrix: &'a Matrix,
    x: &'a Quantized<K>,
    out: &'a mut [Lanes],
    finish: Finish,
}

impl<K: Kernel> Product<'_, K> {
    /// One panel, whose outputs start at `first`, by a few rows.
    #[inline(always)]
    fn block<const ROWS: usize>(&mut self, tiles: &[Tile], first: usize, row: usize) {
        let Matrix { is_int4, input_lanes, .. } = self.matrix;
        let values = &self.x.values[row * input_lanes..][..ROWS * input_lanes];
        let mut sums = [[[0; LANES]; MOST_PANEL]; ROWS];
        if K::LAYOUT.packs_int4 && *is_int4 {
            self.kernel.multiply::<ROWS, true>(tiles, values, &mut sums);
        } else {
            self.kernel.multiply::<ROWS, false>(tiles, values, &mut sums);
        }
        // Written out, or the compiler leaves a loop, for which the sums must leave their registers.
        self.put(&sums, first, row, 0);
        self.put(&sums, first, row, 1);
        self.put(&sums, first, row, 2);
        self.put(&sums, first, row, 3);
    }

    /// Turn the sums for one of a panel's tiles into outputs, if it has such a tile.
    #[inline(always)]
    fn put<const ROWS: usize>(
        &mut self,
        sums: &[[Sums; MOST_PANEL]; ROWS],
        first: usize,
        row: usize,
        tile: usize,
    ) {
        let (load, splat, outputs) = (K::Vector::load, K::Vector::splat, &self.matrix.outputs);
        let Some(output) = outputs.get(first + tile).filter(|_| tile < K::LAYOUT.panel) else {
            return;
        };
        let (scale, bias, totals) = (load(&output.scale), load(&output.bias), output.totals);
        let (ranges, mut ys) = (&self.x.ranges[row..][..ROWS], [bias; ROWS]);
        for ((y, sums), &Range { step, zero, .. }) in ys.iter_mut().zip(sums).zip(ranges) {
            let zero = i32::from(zero.to_bits() as i16);
            *y = K::Vector::from_sums(&sums[tile], zero, &totals) * splat(step) * scale + bias;
        }
        let (stride, finish) = (outputs.len(), self.finish);
        let out = &mut self.out[row * stride + first + tile..];
        for (at, y) in ys.into_iter().enumerate() {
            let place = &mut out[at * stride];
            *place = match finish {
                Finish::Store => y,
                Finish::Relu => y.max(splat(0.0)),
                Finish::Accumulate => y + load(place),
            }
            .store();
        }
    }
}

/// Rows of activations in 8 bits, each with its own range.
pub struct Quantized<K: Kernel> {
    values: Vec<[K::Activation; LANES]>,
    ranges: Vec<Range>,
}

/// An activation is `x * scale + zero`, and stands for so many steps above that zero.
#[derive(Clone, Copy, Default)]
struct Range {
    scale: f32,
    step: f32,
    /// With `ROUNDER` added.
    zero: f32,
}

impl<K: Kernel> Quantized<K> {
    pub fn new(rows: usize, lanes: usize) -> Self {
        Self {
            values: vec![Default::default(); rows * lanes],
            ranges: vec![Range::default(); rows],
        }
    }

    #[inline(always)]
    fn fill(&mut self, x: &[Lanes], lanes: usize) {
        let (load, splat) = (K::Vector::load, K::Vector::splat);
        // With `ROUNDER` in it, so that each sum below is rounded.
        let least = ROUNDER + f32::from(K::LEAST_ACTIVATION);
        // Two passes, so that no row waits for the division of the one before.
        for (row, range) in x.chunks_exact(lanes).zip(&mut self.ranges) {
            let (mut low, mut high) = (splat(0.0), splat(0.0));
            for x in row {
                (low, high) = (low.min(load(x)), high.max(load(x)));
            }
            let (low, high) = (-(splat(0.0) - low).highest(), high.highest());
            let scale = if high > low { 255.0 / (high - low) } else { 1.0 };
            *range = Range { scale, step: 1.0 / scale, zero: least - low * scale };
        }
        let rows = x.chunks_exact(lanes).zip(self.values.chunks_exact_mut(lanes));
        for ((row, values), &Range { scale, zero, .. }) in rows.zip(&self.ranges) {
            for (x, values) in row.iter().zip(values) {
                *values = K::activations(
                    (load(x) * splat(scale) + splat(zero)).min(splat(least + 255.0)),
                );
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::super::kernels::{Kernels, Task};
    use super::*;

    /// A random layer by random rows, among which are the most extreme values.
    struct Case {
        weights: Integers,
        bias: Vec<f32>,
        x: Vec<f32>,
    }

    impl Case {
        fn new(seed: u64) -> Self {
            let mut random = Rng::with_seed(seed);
            let (outputs, columns, rows) =
                (random.usize(1..150), random.usize(1..530), random.usize(1..12));
            let (least, most) = if seed.is_multiple_of(2) { (-127, 127) } else { (-8, 7) };
            let mut draw = |count, least: i8, most: i8| -> Vec<_> {
                (0..count)
                    .map(|_| [least, most, random.i8(least..=most)][random.usize(..3)])
                    .collect()
            };
            let values = draw(outputs * columns, least, most);
            let mut floats = |count| -> Vec<_> {
                draw(count, -100, 100).into_iter().map(|n| f32::from(n) / 70.0).collect()
            };
            let weights = Integers { values, scales: floats(outputs), columns };
            Self { weights, bias: floats(outputs), x: floats(rows * columns) }
        }
    }

    impl Task for &Case {
        type Output = Vec<Vec<f32>>;

        fn with<K: Kernel>(self, kernel: K) -> Self::Output {
            let (matrix, x) = (
                Matrix::new(&self.weights, &self.bias, K::LAYOUT),
                padded(&self.x, self.weights.columns),
            );
            let (rows, lanes) = (x.len() / matrix.input_lanes, matrix.outputs.len());
            let mut out = vec![Lanes::default(); rows * lanes];
            matrix.apply(
                kernel,
                &x,
                &mut Quantized::new(rows, matrix.input_lanes),
                &mut out,
                Finish::Store,
            );
            out.chunks(lanes).map(|row| row.iter().flat_map(|lanes| lanes.0).collect()).collect()
        }
    }

    #[test]
    fn every_kernel_gives_the_scalar_ones_bits() {
        for case in (0..40).map(Case::new) {
            for kernels in Kernels::available() {
                assert_eq!(kernels.choose(&case), Kernels::Scalar.choose(&case), "{kernels:?}");
            }
        }
    }

    #[test]
    fn the_scalar_kernel_is_right_to_within_half_a_step_of_each_activation() {
        for case in (0..10).map(Case::new) {
            let products = Kernels::Scalar.choose(&case).unwrap();
            for (x, products) in case.x.chunks(case.weights.columns).zip(products) {
                for (output, scale) in case.weights.scales.iter().enumerate() {
                    let weights =
                        case.weights.row(output).iter().map(|&weight| f32::from(weight) * scale);
                    let exact: f32 = weights.clone().zip(x).map(|(weight, x)| weight * x).sum();
                    let allowed =
                        weights.map(f32::abs).sum::<f32>() * (200.0 / 70.0 / 255.0) * 0.51;
                    assert!((products[output] - exact - case.bias[output]).abs() <= allowed + 1e-4);
                }
            }
        }
    }
}
