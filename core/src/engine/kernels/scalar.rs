//! The definition of what the other kernels compute.

use super::{Kernel, LANES, MOST_PANEL, Sums, Tile, steps};

#[derive(Clone, Copy)]
pub struct Scalar;

impl Kernel for Scalar {
    const LAYOUT: super::Layout = super::Layout { panel: 1, adjacent: 1 };
    const ROWS: usize = 2;
    type Activation = i8;

    fn activation(value: i16) -> i8 {
        value as i8
    }

    fn multiply<const ROWS: usize, const INT4: bool>(
        self,
        tiles: &[Tile],
        x: &[[i8; LANES]],
        sums: &mut [[Sums; MOST_PANEL]; ROWS],
    ) {
        let mut totals = [[0_i32; LANES]; ROWS];
        for (tiles, x) in steps::<_, ROWS>(tiles, if INT4 { 2 } else { 4 }, x) {
            for input in 0..LANES {
                let tile = &tiles[input / if INT4 { 8 } else { 4 }];
                for (output, &byte) in tile.0[input % 4 * LANES..][..LANES].iter().enumerate() {
                    let weight = match (INT4, input % 8 < 4) {
                        (false, _) => byte,
                        (true, true) => byte << 4 >> 4,
                        (true, false) => byte >> 4,
                    };
                    for row in 0..ROWS {
                        totals[row][output] += i32::from(weight) * i32::from(x[row][input]);
                    }
                }
            }
        }
        for row in 0..ROWS {
            sums[row][0] = totals[row];
        }
    }
}
