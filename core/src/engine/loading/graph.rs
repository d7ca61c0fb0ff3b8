//! A TFLite graph, to be walked from its outputs towards its inputs.

use core::cell::Cell;

use super::constant::Constant;
use super::flatbuffer::{Table, Tables};
use crate::prelude::*;

/// The builtin ops that the walk tells apart.
pub mod code {
    pub const ADD: usize = 0;
    pub const CONCATENATION: usize = 2;
    pub const DEQUANTIZE: usize = 6;
    pub const EMBEDDING_LOOKUP: usize = 7;
    pub const FULLY_CONNECTED: usize = 9;
    pub const LOGISTIC: usize = 14;
    pub const MUL: usize = 18;
    pub const RESHAPE: usize = 22;
    pub const SOFTMAX: usize = 25;
    pub const GATHER: usize = 36;
    pub const SUB: usize = 41;
    pub const SLICE: usize = 65;
    pub const EQUAL: usize = 71;
    pub const RSQRT: usize = 76;
    pub const QUANTIZE: usize = 114;
    pub const GELU: usize = 150;
}

/// What it costs to follow one edge, against reading one weight.
const EDGE_COST: usize = 64;

pub struct Graph<'a> {
    bytes: &'a [u8],
    model: Table<'a>,
    tensors: Tables<'a>,
    ops: Tables<'a>,
    /// For each tensor, the index of the op that writes it.
    producers: Vec<Option<usize>>,
    /// How much more may be read. A hostile graph has cycles, or uses one buffer over and over.
    budget: Cell<usize>,
}

/// A tensor, seen through any ops that only change its shape or its type.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    graph: &'a Graph<'a>,
    pub tensor: usize,
    /// The op that writes it, with its code. An input or a constant has none.
    op: Option<(usize, Table<'a>)>,
}

impl<'a> Graph<'a> {
    pub fn new(bytes: &'a [u8]) -> Option<Self> {
        let model = Table::root(bytes)?;
        let subgraph = model.tables(2)?.get(0)?;
        let (tensors, ops) = (subgraph.tables(0)?, subgraph.tables(3)?);
        let mut producers = vec![None; tensors.count];
        for index in 0..ops.count {
            // No op that matters has more than a split's three outputs.
            for &output in ops.get(index)?.vector(2).iter().take(3) {
                *producers.get_mut(u32::from_le_bytes(output) as usize)? = Some(index);
            }
        }
        let budget = Cell::new(bytes.len().saturating_mul(16));
        Some(Self { bytes, model, tensors, ops, producers, budget })
    }

    /// One of the signature's outputs.
    pub fn output(&'a self, name: &str) -> Option<Node<'a>> {
        let outputs = self.model.tables(7)?.get(0)?.tables(1)?;
        let mut outputs = (0..outputs.count).filter_map(|index| outputs.get(index));
        self.node(
            outputs
                .find(|output| output.vector::<1>(0).as_flattened() == name.as_bytes())?
                .number::<4>(1),
        )
    }

    pub fn count_ops(&self, code: usize) -> usize {
        (0..self.ops.count).filter(|&index| self.op(index).is_some_and(|op| op.0 == code)).count()
    }

    fn op(&self, index: usize) -> Option<(usize, Table<'a>)> {
        let op = self.ops.get(index)?;
        let kind = self.model.tables(1)?.get(op.number::<4>(0))?;
        Some((kind.number::<1>(0).max(kind.number::<4>(3)), op))
    }

    fn spend(&self, cost: usize) -> Option<()> {
        self.budget.get().checked_sub(cost).map(|left| self.budget.set(left))
    }

    fn node(&'a self, mut tensor: usize) -> Option<Node<'a>> {
        loop {
            self.spend(EDGE_COST)?;
            match self.producers.get(tensor)?.and_then(|index| self.op(index)) {
                Some((code::RESHAPE | code::QUANTIZE | code::DEQUANTIZE, op)) => {
                    tensor = input(op, 0)?
                }
                op => return Some(Node { graph: self, tensor, op }),
            }
        }
    }
}

fn input(op: Table, index: usize) -> Option<usize> {
    usize::try_from(i32::from_le_bytes(*op.vector(1).get(index)?)).ok()
}

impl<'a> Node<'a> {
    pub fn code(self) -> Option<usize> {
        self.op.map(|(code, _)| code)
    }

    /// The node, if this op writes it.
    pub fn of(self, code: usize) -> Option<Self> {
        (self.code()? == code).then_some(self)
    }

    pub fn has_input(self, index: usize) -> bool {
        self.op.is_some_and(|(_, op)| input(op, index).is_some())
    }

    pub fn input(self, index: usize) -> Option<Self> {
        self.graph.node(input(self.op?.1, index)?)
    }

    /// Of an op's two inputs, what `pick` makes of the one that it takes, and the other.
    pub fn either<T>(self, pick: impl Fn(Self) -> Option<T>) -> Option<(T, Self)> {
        let (first, second) = (self.input(0)?, self.input(1)?);
        pick(second).zip(Some(first)).or_else(|| pick(first).zip(Some(second)))
    }

    /// The nodes whose sum this is.
    pub fn terms(self) -> Option<Vec<Self>> {
        let (mut terms, mut pending) = (Vec::new(), vec![self]);
        while let Some(node) = pending.pop() {
            match node.of(code::ADD) {
                Some(sum) => pending.extend([sum.input(0)?, sum.input(1)?]),
                None => terms.push(node),
            }
        }
        Some(terms)
    }

    /// The nearest node that one of these ops writes, with no layer or softmax on the way to it.
    pub fn nearest(self, codes: &[usize]) -> Option<Self> {
        let mut pending = alloc::collections::VecDeque::from([self]);
        loop {
            let node = pending.pop_front()?;
            match node.code() {
                Some(code) if codes.contains(&code) => return Some(node),
                Some(code::FULLY_CONNECTED | code::SOFTMAX) => {}
                _ => pending.extend((0..2).filter_map(|index| node.input(index))),
            }
        }
    }

    /// The first of its dimensions.
    pub fn rows(self) -> Option<usize> {
        let shape = self.graph.tensors.get(self.tensor)?.vector(0);
        Some(u32::from_le_bytes(*shape.first()?) as usize)
    }

    pub fn constant(self) -> Option<Constant<'a>> {
        let tensor = self.graph.tensors.get(self.tensor).filter(|_| self.op.is_none())?;
        let buffer = self.graph.model.tables(4)?.get(tensor.number::<4>(2))?;
        let data = match buffer.vector::<1>(0).as_flattened() {
            // Some tools put the weights after the flatbuffer proper.
            [] => self.graph.bytes.get(buffer.number::<8>(1)..)?.get(..buffer.number::<8>(2))?,
            data => data,
        };
        self.graph.spend(data.len())?;
        Constant::new(tensor, data)
    }
}
