//! The builder, and where it inserts.

use std::cell::Cell;

use llvm_sys::core::*;
use llvm_sys::prelude::{LLVMBuilderRef, LLVMValueRef};

use super::handle::Handle;
use super::owner::Owner;
use super::{Block, Context, FastMath, Instruction, Location, Module, Value};

unsafe extern "C" {
    fn gp_builder_swap_flags(builder: LLVMBuilderRef, flags: u32) -> u32;
}

/// A builder that frees itself.
pub struct OwnedBuilder<'c> {
    raw: LLVMBuilderRef,
    module: Module<'c>,
    /// LLVM's own insertion point dangles once its instruction is erased, so this one is checked
    /// before each use of that.
    anchor: Cell<Option<Handle>>,
}

impl<'c> OwnedBuilder<'c> {
    pub fn new(module: Module<'c>) -> Self {
        let raw = llvm!(LLVMCreateBuilderInContext(module.context().raw()));
        Self { raw, module, anchor: Cell::new(None) }
    }

    pub fn get(&self) -> Builder<'_> {
        Builder(self)
    }
}

impl Drop for OwnedBuilder<'_> {
    fn drop(&mut self) {
        // SAFETY: the builder is ours, and every copy of its handle borrowed from `self`.
        unsafe { LLVMDisposeBuilder(self.raw) }
    }
}

/// Inserts instructions before an anchor, with that anchor's source location. Copies share
/// one position and one set of fast-math flags. Without an anchor it can only fold constants.
#[derive(Clone, Copy)]
pub struct Builder<'c>(&'c OwnedBuilder<'c>);

impl<'c> Builder<'c> {
    pub fn module(self) -> Module<'c> {
        self.0.module
    }

    pub fn context(self) -> Context<'c> {
        self.module().context()
    }

    /// The instruction before which the builder inserts.
    pub fn anchor(self) -> Instruction<'c> {
        Instruction::from_handle(self.0.anchor.get().expect("the builder has no anchor"))
    }

    pub(super) fn assert_can_use(self, value: Value<'c>) {
        Owner::of(self.anchor().value()).assert_can_use(value);
    }

    /// LLVM's builder, ready to insert an instruction that uses `operands`.
    pub(super) fn raw_for(self, operands: &[Value<'c>]) -> LLVMBuilderRef {
        let anchor = self.anchor();
        let owner = Owner::of(anchor.value());
        operands.iter().for_each(|&operand| owner.assert_can_use(operand));
        // Splitting a block or inlining a call may have moved the anchor.
        if llvm!(LLVMGetInsertBlock(self.0.raw)) != anchor.block().raw() {
            self.move_before(Some(anchor.handle()));
        }
        self.0.raw
    }

    /// Runs `build`, which inserts one instruction unless it can fold `operands` to a constant.
    pub(super) fn fold_or_insert(
        self,
        operands: &[Value<'c>],
        build: impl FnOnce(LLVMBuilderRef) -> LLVMValueRef,
    ) -> Value<'c> {
        if self.0.anchor.get().is_some() {
            return Value::wrap(build(self.raw_for(operands)));
        }
        for &operand in operands {
            assert!(operand.is_constant(), "the builder has no anchor");
            Owner::module(self.module()).assert_can_use(operand);
        }
        let result = build(self.0.raw);
        if llvm!(LLVMIsConstant(result)) == 0 {
            // SAFETY: the instruction is new, and has no block, no use and no handle.
            unsafe { LLVMDeleteInstruction(result) };
            panic!("the builder has no anchor");
        }
        Value::wrap(result)
    }

    /// An erased `anchor` panics only when something is to be inserted there.
    fn move_before(self, anchor: Option<Handle>) {
        self.0.anchor.set(anchor);
        let anchor = anchor.filter(|anchor| anchor.is_alive()).map(Instruction::from_handle);
        match anchor {
            Some(anchor) => llvm!(LLVMPositionBuilderBefore(self.0.raw, anchor.raw())),
            None => llvm!(LLVMClearInsertionPosition(self.0.raw)),
        }
        let location = anchor.and_then(Instruction::location);
        llvm!(LLVMSetCurrentDebugLocation2(self.0.raw, Location::raw(location)));
    }

    fn assert_in_module(self, block: Block<'c>) {
        let function = block.function();
        assert!(
            function.module() == self.module(),
            "{} belongs to another module",
            function.value()
        );
    }

    /// Runs `emit` before `anchor`, then returns to where the builder was.
    pub fn before<T>(self, anchor: Instruction<'c>, emit: impl FnOnce() -> T) -> T {
        self.assert_in_module(anchor.block());
        let outer = self.0.anchor.get();
        // A new handle, which needs no look-up until the next erasure.
        self.move_before(Some(Handle::new(anchor.raw())));
        let result = emit();
        self.move_before(outer);
        result
    }

    /// Runs `emit` with `flags` on the floating-point operations that it inserts.
    pub fn with_flags<T>(self, flags: FastMath, emit: impl FnOnce() -> T) -> T {
        let outer = llvm!(gp_builder_swap_flags(self.0.raw, flags.0));
        let result = emit();
        llvm!(gp_builder_swap_flags(self.0.raw, outer));
        result
    }

    /// Ends an empty block with an `unreachable` at `location`, to serve as an anchor.
    pub fn start_block(self, block: Block<'c>, location: Option<Location<'c>>) -> Instruction<'c> {
        self.assert_in_module(block);
        assert!(block.instructions().next().is_none(), "{} is not empty", block.value());
        let is_own = location.is_none_or(|location| location.is_in(self.context()));
        assert!(is_own, "the location belongs to another context");
        let scratch = OwnedBuilder::new(self.module());
        llvm!(LLVMPositionBuilderAtEnd(scratch.raw, block.raw()));
        llvm!(LLVMSetCurrentDebugLocation2(scratch.raw, Location::raw(location)));
        Instruction::wrap(llvm!(LLVMBuildUnreachable(scratch.raw)))
    }

    /// Splits the block at the anchor, and returns the half that now starts with it.
    pub fn split_block(self, name: &str) -> Block<'c> {
        self.anchor().split_block_before(name)
    }
}
