//! A list for an endless stream.

use core::ops::{Index, Range};

use crate::prelude::*;

/// Forgets its oldest items, while every other keeps its index.
pub struct Recent<Item> {
    items: Vec<Item>,
    first: usize,
}

impl<Item> Default for Recent<Item> {
    fn default() -> Self {
        Self { items: Vec::new(), first: 0 }
    }
}

impl<Item> Recent<Item> {
    pub fn len(&self) -> usize {
        self.first + self.items.len()
    }

    /// The items at these indices, less any that are forgotten or yet to come.
    pub fn slice(&self, indices: Range<usize>) -> &[Item] {
        let stop = indices.end.saturating_sub(self.first).min(self.items.len());
        &self.items[indices.start.saturating_sub(self.first).min(stop)..stop]
    }

    pub fn since(&self, index: usize) -> &[Item] {
        self.slice(index..usize::MAX)
    }

    pub fn last(&self) -> Option<&Item> {
        self.items.last()
    }

    pub fn last_mut(&mut self) -> Option<&mut Item> {
        self.items.last_mut()
    }

    pub fn push(&mut self, item: Item) {
        self.items.push(item);
    }

    /// Drop the items from this index on.
    pub fn truncate(&mut self, length: usize) {
        self.items.truncate(length - self.first);
    }

    /// Free the items before this index.
    pub fn forget_before(&mut self, index: usize) {
        self.items.drain(..index.saturating_sub(self.first));
        self.first = self.first.max(index);
    }
}

impl<Item> Index<usize> for Recent<Item> {
    type Output = Item;

    fn index(&self, index: usize) -> &Item {
        &self.items[index - self.first]
    }
}
