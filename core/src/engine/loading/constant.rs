//! A tensor of weights, in any of the types that the converter writes.

use super::flatbuffer::Table;
use crate::engine::matrix::Integers;
use crate::prelude::*;

const FLOAT32: usize = 0;
const FLOAT16: usize = 1;
const INT32: usize = 2;
const INT8: usize = 9;
const INT4: usize = 17;

pub struct Constant<'a> {
    kind: usize,
    data: &'a [u8],
    /// Its first dimension, and the product of the others.
    pub rows: usize,
    pub columns: usize,
    /// One for the tensor or one for each row, or none if it is not quantized.
    scales: &'a [[u8; 4]],
    zero: f32,
}

impl<'a> Constant<'a> {
    pub fn new(tensor: Table<'a>, data: &'a [u8]) -> Option<Self> {
        let mut shape = tensor.vector(0).iter().map(|&size| u32::from_le_bytes(size) as usize);
        let (kind, rows) = (tensor.number::<1>(1), shape.next().unwrap_or(1));
        let columns = shape.try_fold(1, usize::checked_mul)?;
        let bits = match kind {
            FLOAT32 | INT32 => 32,
            FLOAT16 => 16,
            INT8 => 8,
            INT4 => 4,
            _ => return None,
        };
        let quantization = tensor.table(4);
        let scales = quantization.map_or(&[][..], |table| table.vector(2));
        let zero = quantization
            .and_then(|table| table.vector(3).first())
            .map_or(0, |&zero| i64::from_le_bytes(zero));
        let is_by_row =
            scales.len() == rows && quantization.is_some_and(|table| table.number::<4>(6) == 0);
        // Scales for blocks of a row are kept in its details.
        let is_known = (scales.len() <= 1 || is_by_row)
            && quantization.is_none_or(|table| table.table(5).is_none());
        let fits = !data.is_empty()
            && rows.checked_mul(columns)?.checked_mul(bits)?.div_ceil(8) == data.len();
        (is_known && fits).then_some(Self { kind, data, rows, columns, scales, zero: zero as f32 })
    }

    fn scale(&self, row: usize) -> f32 {
        self.scales.get(row).or(self.scales.first()).map_or(1.0, |&scale| f32::from_le_bytes(scale))
    }

    fn small_integers(&self) -> Vec<i8> {
        let bytes = self.data.iter().map(|&byte| byte as i8);
        match self.kind {
            INT4 => bytes
                .flat_map(|byte| [byte << 4 >> 4, byte >> 4])
                .take(self.rows * self.columns)
                .collect(),
            _ => bytes.collect(),
        }
    }

    /// Its values, if it has this many.
    pub fn floats(&self, count: usize) -> Option<Vec<f32>> {
        let stored: Vec<f32> = match self.kind {
            _ if self.rows * self.columns != count => return None,
            FLOAT32 => {
                self.data.as_chunks().0.iter().map(|&value| f32::from_le_bytes(value)).collect()
            }
            FLOAT16 => self
                .data
                .as_chunks()
                .0
                .iter()
                .map(|&value| widened(u16::from_le_bytes(value)))
                .collect(),
            INT32 => self
                .data
                .as_chunks()
                .0
                .iter()
                .map(|&value| i32::from_le_bytes(value) as f32)
                .collect(),
            _ => self.small_integers().into_iter().map(f32::from).collect(),
        };
        Some(
            stored
                .iter()
                .enumerate()
                .map(|(at, value)| (value - self.zero) * self.scale(at / self.columns))
                .collect(),
        )
    }

    /// Its rows in at most 8 bits. Floats are quantized here, with a scale for each row.
    pub fn integers(&self) -> Option<Integers> {
        let columns = self.columns;
        if matches!(self.kind, INT8 | INT4) && self.zero == 0.0 {
            let values = self.small_integers();
            if !values.contains(&i8::MIN) {
                return Some(Integers {
                    values,
                    scales: (0..self.rows).map(|row| self.scale(row)).collect(),
                    columns,
                });
            }
        }
        let mut integers = Integers { columns, ..Integers::default() };
        for row in self.floats(self.rows * columns)?.chunks(columns) {
            let scale = row.iter().fold(0.0, |most, value| value.abs().max(most)) / 127.0;
            integers
                .values
                .extend(row.iter().map(|value| (libm::rintf(value / scale) as i8).max(-127)));
            integers.scales.push(scale);
        }
        Some(integers)
    }
}

/// A finite half's value. Its bits in a float's places are too small by the difference in bias.
fn widened(half: u16) -> f32 {
    let (sign, rest) = (u32::from(half & 0x8000) << 16, u32::from(half & 0x7fff) << 13);
    f32::from_bits(sign | rest) * f32::from_bits((127 + 112) << 23)
}
