use std::collections::HashMap;
use std::iter::successors;

use llvm_sys::prelude::{LLVMBasicBlockRef, LLVMValueRef};

use super::{List, LoopId, ValueMap};
use crate::host::Host;
use crate::ir::{Block, Function, Value};

unsafe extern "C" {
    fn gp_analyze_loops(
        host: Host,
        function: LLVMValueRef,
        loops: List<RawLoop>,
        blocks: List<LLVMBasicBlockRef>,
    );
}

/// `LoopSummary` in loops.cpp. The loop's blocks, latches and exits follow each other in one list.
#[repr(C)]
#[derive(Clone, Copy)]
struct RawLoop {
    preheader: LLVMBasicBlockRef,
    block_count: usize,
    latch_count: usize,
    exit_count: usize,
    /// For these two, 0 stands for unknown.
    trip_count: u32,
    max_trip_count: u32,
}

struct LoopData<'c> {
    parent: Option<usize>,
    preheader: Option<Block<'c>>,
    blocks: Vec<Block<'c>>,
    latches: Vec<Block<'c>>,
    exits: Vec<Block<'c>>,
    trip_count: Option<u32>,
    max_trip_count: Option<u32>,
}

/// A snapshot of a function's natural loops. It panics on a block that the function did not have.
pub struct Loops<'c> {
    loops: Vec<LoopData<'c>>,
    /// For every block of the function, the index of its innermost loop.
    innermost: ValueMap<'c, Option<usize>>,
}

impl Host<'_> {
    pub fn loops<'c>(self, function: Function<'c>) -> Loops<'c> {
        self.reset_analyses(function);
        let (mut summaries, mut listed) = (Vec::new(), Vec::new());
        llvm!(gp_analyze_loops(
            self,
            function.raw(),
            List::new(&mut summaries),
            List::new(&mut listed)
        ));
        let mut listed = listed.into_iter().map(Block::wrap);
        let mut innermost: HashMap<_, _> =
            function.blocks().map(|block| (block.value(), None)).collect();
        let mut loops = Vec::new();
        for raw in summaries {
            let [blocks, latches, exits] = [raw.block_count, raw.latch_count, raw.exit_count]
                .map(|count| listed.by_ref().take(count).collect::<Vec<_>>());
            // Outer loops come first, so the header still maps to the parent.
            let parent = innermost[&blocks[0].value()];
            innermost.extend(blocks.iter().map(|&block| (block.value(), Some(loops.len()))));
            let known = |count| (count != 0).then_some(count);
            loops.push(LoopData {
                parent,
                preheader: Block::wrap_nullable(raw.preheader),
                blocks,
                latches,
                exits,
                trip_count: known(raw.trip_count),
                max_trip_count: known(raw.max_trip_count),
            });
        }
        Loops { loops, innermost: ValueMap(innermost) }
    }
}

impl<'c> Loops<'c> {
    /// Every loop, each before the loops that it contains.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Loop<'_, 'c>> {
        (0..self.loops.len()).map(|index| Loop { all: self, index })
    }

    /// The innermost loop that contains `block`.
    pub fn containing(&self, block: Block<'c>) -> Option<Loop<'_, 'c>> {
        let index = *self.innermost.get(block.value()).expect("the block is newer than the loops");
        Some(Loop { all: self, index: index? })
    }
}

/// One of [`Loops`].
#[derive(Clone, Copy)]
pub struct Loop<'a, 'c> {
    all: &'a Loops<'c>,
    index: usize,
}

impl<'a, 'c> Loop<'a, 'c> {
    fn data(self) -> &'a LoopData<'c> {
        &self.all.loops[self.index]
    }

    pub fn parent(self) -> Option<Self> {
        Some(Self { index: self.data().parent?, ..self })
    }

    /// The loops directly inside this one.
    pub fn children(self) -> impl Iterator<Item = Self> {
        let inside = self.all.iter().skip(self.index + 1);
        inside
            .take_while(move |other| self.contains(other.header()))
            .filter(move |other| other.data().parent == Some(self.index))
    }

    pub fn header(self) -> Block<'c> {
        self.blocks()[0]
    }

    /// The only block outside the loop that branches to the header, if it branches nowhere else.
    pub fn preheader(self) -> Option<Block<'c>> {
        self.data().preheader
    }

    /// The blocks that branch back to the header.
    pub fn latches(self) -> &'a [Block<'c>] {
        &self.data().latches
    }

    /// Its blocks, the header first, with those of inner loops.
    pub fn blocks(self) -> &'a [Block<'c>] {
        &self.data().blocks
    }

    /// The blocks outside the loop that it branches to, each once.
    pub fn exits(self) -> &'a [Block<'c>] {
        &self.data().exits
    }

    pub fn contains(self, block: Block<'c>) -> bool {
        successors(self.all.containing(block), |inner| inner.parent())
            .any(|outer| outer.index == self.index)
    }

    /// Whether `value` is defined outside the loop.
    pub fn is_invariant(self, value: Value<'c>) -> bool {
        value.as_instruction().is_none_or(|instruction| !self.contains(instruction.block()))
    }

    /// How often the header runs each time the loop is entered, if that is a 32-bit constant.
    pub fn trip_count(self) -> Option<u32> {
        self.data().trip_count
    }

    /// A constant upper bound of the trip count.
    pub fn max_trip_count(self) -> Option<u32> {
        self.data().max_trip_count
    }

    /// The metadata that its latches have now, if they agree.
    pub fn id(self) -> Option<LoopId<'c>> {
        let mut ids = self.latches().iter().map(|latch| latch.terminator().loop_id());
        let first = ids.next()??;
        ids.all(|id| id == Some(first)).then_some(first)
    }

    pub fn set_id(self, id: Option<LoopId<'c>>) {
        self.latches().iter().for_each(|latch| latch.terminator().set_loop_id(id));
    }
}
