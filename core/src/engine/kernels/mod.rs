//! The arithmetic, written once for each instruction set. All of the crate's `unsafe` is here.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod cpu;
#[cfg(target_arch = "aarch64")]
mod neon;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
mod registers;
mod scalar;
#[cfg(target_feature = "simd128")]
mod wasm;

use super::lanes::{LANES, Lanes, Sums, Vector};

/// The weights of sixteen outputs for four inputs, or in 4 bits for eight.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Tile(pub [i8; 64]);

pub const MOST_PANEL: usize = 4;

/// How a kernel wants its weights.
#[derive(Clone, Copy)]
pub struct Layout {
    /// How many tiles' outputs it sums at once. They are interleaved, so it reads straight on.
    pub panel: usize,
    /// How many inputs lie side by side for each output.
    pub adjacent: usize,
    /// Whether 4-bit weights stay two to a byte. That pays only where memory is the limit.
    pub packs_int4: bool,
}

impl Layout {
    /// Where a weight is within its tile.
    pub fn place(self, output: usize, input: usize) -> usize {
        (input / self.adjacent * LANES + output) * self.adjacent + input % self.adjacent
    }
}

/// A value of such a type exists only if the CPU has its instructions.
pub trait Kernel: Copy + Send + Sync + 'static {
    const LAYOUT: Layout = Layout { panel: 1, adjacent: 4, packs_int4: false };
    /// The most rows whose sums fit in its registers: 2 or 4.
    const ROWS: usize;
    /// Activations run from this to 255 more.
    const LEAST_ACTIVATION: i16 = -128;
    type Activation: Copy + Default + Send;
    type Vector: Vector;

    /// The integers in the low bits of floats to which `ROUNDER` has been added.
    fn activations(rounded: Self::Vector) -> [Self::Activation; LANES];

    /// Run code that is inlined here, and so compiled for these instructions.
    #[inline(always)]
    fn enter(self, work: impl FnOnce()) {
        work();
    }

    /// One panel of weights, none of which is -128, by `ROWS` rows that lie end to end in `x`.
    ///
    /// `INT4` is set only for a kernel whose layout packs such weights.
    fn multiply<const ROWS: usize, const INT4: bool>(
        self,
        tiles: &[Tile],
        x: &[[Self::Activation; LANES]],
        sums: &mut [[Sums; MOST_PANEL]; ROWS],
    );
}

/// A set of instructions that the engine can run on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kernels {
    /// x86-64 with AVX-512 and its VNNI dot product.
    Avx512Vnni,
    /// x86-64 with AVX2.
    Avx2,
    /// 64-bit ARM with the dot product of ARMv8.2.
    NeonDot,
    /// Any 64-bit ARM.
    Neon,
    /// WebAssembly's 128-bit SIMD.
    WasmSimd,
    /// Plain Rust, which runs anywhere. The others are tested against it.
    Scalar,
}

/// Work that is generic over the kernel.
pub trait Task {
    type Output;

    fn with<K: Kernel>(self, kernel: K) -> Self::Output;
}

impl Task for () {
    type Output = ();

    fn with<K: Kernel>(self, _: K) {}
}

impl Kernels {
    /// Those that this CPU can run, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let all =
            [Self::Avx512Vnni, Self::Avx2, Self::NeonDot, Self::Neon, Self::WasmSimd, Self::Scalar];
        all.into_iter().filter(|kernels| kernels.choose(()).is_some())
    }

    /// What [`Model::new`](crate::Model::new) takes.
    pub fn fastest() -> Self {
        Self::available().next().unwrap_or(Self::Scalar)
    }

    /// Such as `neon-dot`.
    pub fn name(self) -> &'static str {
        ["avx512-vnni", "avx2", "neon-dot", "neon", "wasm-simd", "scalar"][self as usize]
    }

    /// Do a task with these kernels, if the CPU can.
    pub(super) fn choose<T: Task>(self, task: T) -> Option<T::Output> {
        Some(match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512Vnni => task.with(avx512::Avx512::detect()?),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => task.with(avx2::Avx2::detect()?),
            #[cfg(target_arch = "aarch64")]
            Self::NeonDot => task.with(neon::NeonDot::detect()?),
            #[cfg(target_arch = "aarch64")]
            Self::Neon => task.with(neon::Neon),
            #[cfg(target_feature = "simd128")]
            Self::WasmSimd => task.with(wasm::WasmSimd),
            Self::Scalar => task.with(scalar::Scalar),
            _ => return None,
        })
    }
}

/// For each sixteen inputs, their tiles and their activations in each row.
#[inline(always)]
fn steps<'a, A, const ROWS: usize>(
    tiles: &'a [Tile],
    each: usize,
    x: &'a [A],
) -> impl Iterator<Item = (&'a [Tile], [&'a A; ROWS])> {
    let length = x.len() / ROWS;
    // SAFETY: `at` is less than `length`, and `row` less than `ROWS`.
    let inputs =
        move |at| core::array::from_fn(|row| unsafe { x.get_unchecked(row * length + at) });
    tiles.chunks_exact(each).zip((0..length).map(inputs))
}

/// The floats one by one.
#[inline(always)]
pub fn flat(lanes: &mut [Lanes]) -> &mut [f32] {
    // SAFETY: `Lanes` is `repr(C)`, and holds that many floats with no padding.
    unsafe { core::slice::from_raw_parts_mut(lanes.as_mut_ptr().cast(), lanes.len() * LANES) }
}
