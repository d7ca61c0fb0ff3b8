//! A `Vector` made of a CPU's own registers.
//!
//! Left to vectorise plain loops, the compiler gathers across them, and a step takes twice as long.

/// Define a vector from the intrinsics that work on one of its registers.
///
/// Only its kernel may name the type, so that no value is made unless the CPU has them.
macro_rules! vector {
    (
        $name:ident = [$floats:ty | $integers:ty; $count:literal],
        splat: $splat:expr, add: $add:expr, sub: $sub:expr, mul: $mul:expr,
        min: $min:expr, max: $max:expr, sum: $sum:expr, four_sums: $four_sums:expr, highest: $highest:expr,
        from_sums: $from_sums:expr, into_exponent: $into_exponent:expr $(,)?
    ) => {
        #[derive(Clone, Copy)]
        pub struct $name([$floats; $count]);

        #[allow(unused_unsafe, reason = "WebAssembly's intrinsics are safe")]
        const _: () = {
            use core::mem::transmute;
            use core::ops::{Add, Mul, Sub};

            use $crate::engine::kernels::registers::each_register;
            use $crate::engine::lanes::{Lanes, Sums, Vector};

            impl Add for $name {
                type Output = Self;
                each_register!(add, $add);
            }

            impl Sub for $name {
                type Output = Self;
                each_register!(sub, $sub);
            }

            impl Mul for $name {
                type Output = Self;
                each_register!(mul, $mul);
            }

            impl Vector for $name {
                each_register!(min, $min);
                each_register!(max, $max);

                #[inline(always)]
                fn load(lanes: &Lanes) -> Self {
                    // SAFETY: both are sixteen floats.
                    unsafe { transmute::<Lanes, Self>(*lanes) }
                }

                #[inline(always)]
                fn store(self) -> Lanes {
                    // SAFETY: both are sixteen floats.
                    unsafe { transmute::<Self, Lanes>(self) }
                }

                #[inline(always)]
                fn splat(value: f32) -> Self {
                    // SAFETY: the kernel has checked the CPU.
                    Self([unsafe { $splat(value) }; $count])
                }

                #[inline(always)]
                fn sum(self) -> f32 {
                    // SAFETY: the kernel has checked the CPU.
                    unsafe { $sum(self.0) }
                }

                #[inline(always)]
                fn four_sums([a, b, c, d]: [Self; 4]) -> [f32; 4] {
                    // SAFETY: the kernel has checked the CPU, and gives four floats.
                    unsafe { core::mem::transmute_copy(&$four_sums([a.0, b.0, c.0, d.0])) }
                }

                #[inline(always)]
                fn highest(self) -> f32 {
                    // SAFETY: the kernel has checked the CPU.
                    unsafe { $highest(self.0) }
                }

                #[inline(always)]
                fn from_sums(sums: &Sums, zero: i32, totals: &Sums) -> Self {
                    let mut floats = Self::splat(0.0);
                    // SAFETY: the kernel has checked the CPU, and any bits are valid integers.
                    unsafe {
                        let sums = transmute::<Sums, [$integers; $count]>(*sums);
                        let totals = transmute::<Sums, [$integers; $count]>(*totals);
                        for at in 0..$count {
                            floats.0[at] = $from_sums(sums[at], zero, totals[at]);
                        }
                    }
                    floats
                }

                #[inline(always)]
                fn into_exponent(mut self) -> Self {
                    for register in &mut self.0 {
                        // SAFETY: the kernel has checked the CPU.
                        *register = unsafe { $into_exponent(*register) };
                    }
                    self
                }
            }
        };
    };
}

macro_rules! each_register {
    ($method:ident, $intrinsic:expr) => {
        #[inline(always)]
        fn $method(mut self, other: Self) -> Self {
            for (register, other) in self.0.iter_mut().zip(other.0) {
                // SAFETY: the kernel has checked the CPU.
                *register = unsafe { $intrinsic(*register, other) };
            }
            self
        }
    };
}

pub(super) use {each_register, vector};
