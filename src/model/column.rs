//! A list that grows without moving what it holds.
//!
//! A `Vec` doubles, and wasm never gives memory back, so ten million events would cost three times their size.
//! Equal blocks leave no holes, and those freed by one list are reused by the next.

use std::ops::{Index, IndexMut};

/// Each block makes the wasm's memory grow once, which takes as long as reading several thousand events.
pub const BLOCK: usize = 1 << 16;

#[derive(Clone)]
pub struct Column<T> {
    blocks: Vec<Vec<T>>,
    len: u32,
}

impl<T> Default for Column<T> {
    fn default() -> Self {
        Self { blocks: Vec::new(), len: 0 }
    }
}

impl<T> Column<T> {
    #[inline(always)]
    pub fn len(&self) -> u32 {
        self.len
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) {
        self.len += 1;
        match self.blocks.last_mut() {
            Some(block) if block.len() < BLOCK => block.push(item),
            _ => self.push_block(item),
        }
    }

    #[cold]
    fn push_block(&mut self, item: T) {
        // The first block starts small, since a trace can have 100,000 short tracks.
        let mut block = Vec::with_capacity(if self.blocks.is_empty() { 4 } else { BLOCK });
        block.push(item);
        self.blocks.push(block);
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.blocks.iter().flatten()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.blocks.iter_mut().flatten()
    }

    /// Empties the list, and frees each block as soon as it has been read.
    pub fn drain(&mut self) -> impl Iterator<Item = T> + use<T> {
        std::mem::take(self).blocks.into_iter().flatten()
    }
}

impl<T> Index<u32> for Column<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: u32) -> &T {
        &self.blocks[index as usize / BLOCK][index as usize % BLOCK]
    }
}

impl<T> IndexMut<u32> for Column<T> {
    #[inline(always)]
    fn index_mut(&mut self, index: u32) -> &mut T {
        &mut self.blocks[index as usize / BLOCK][index as usize % BLOCK]
    }
}
