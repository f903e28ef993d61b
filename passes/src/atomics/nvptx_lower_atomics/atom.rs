//! PTX's `atom` instruction, with its qualifiers and fences.

use std::iter::once;

use gpupasses_bridge::ir::{Builder, Instruction, Opcode, Ordering, Value};

use crate::emit::Int;
use crate::target::constraints::CLOBBERS_MEMORY;
use crate::target::nvptx_atomics::{FIRST_SM_WITH_ORDERINGS, FIRST_SM_WITH_SCOPES, Scope};
use crate::target::spaces::{GLOBAL, SHARED};

/// What all the instructions that replace one atomic have in common.
#[derive(Clone, Copy)]
pub struct Atom<'c> {
    pub builder: Builder<'c>,
    pub ordering: Ordering,
    pub scope: Scope,
    pub sm: u32,
    pub space: u32,
}

impl<'c> Atom<'c> {
    pub fn new(builder: Builder<'c>, atomic: Instruction<'c>, sm: u32, space: u32) -> Self {
        let ordering = atomic.ordering().expect("an atomic");
        Self { builder, ordering, scope: Scope::of(atomic), sm, space }
    }

    /// Surrounds the instructions of `operation` with the fences that their qualifiers cannot
    /// replace. For `seq_cst`, NVIDIA's ABI asks for `fence.sc` and then an acquiring `atom`.
    pub fn ordered(self, operation: impl FnOnce() -> Value<'c>) -> Value<'c> {
        let membar_if = |is_needed: bool| {
            if is_needed && self.sm < FIRST_SM_WITH_ORDERINGS {
                self.builder.intrinsic(self.scope.membar(), &[], &[]);
            }
        };
        if self.ordering == Ordering::Sequential && self.sm >= FIRST_SM_WITH_ORDERINGS {
            let fence = format!("fence.sc{};", self.scope.qualifier(self.sm));
            let void = self.builder.context().void();
            self.builder.assembly_with_effects(void, &fence, CLOBBERS_MEMORY, &[]);
        }
        membar_if(self.ordering.releases());
        let result = operation();
        membar_if(self.ordering.acquires());
        result
    }

    /// `pointer`, in the address space that [`Self::emit`] expects.
    pub fn address(self, pointer: Value<'c>) -> Value<'c> {
        self.builder.cast(
            Opcode::AddrSpaceCast,
            pointer,
            self.builder.context().pointer(self.space),
        )
    }

    /// One instruction, such as `add.u32` or `cas.b64`. Returns the bits that it found.
    pub fn emit(self, operation: &str, address: Value<'c>, operands: &[Int<'c>]) -> Int<'c> {
        let semantics = match self.ordering {
            _ if self.sm < FIRST_SM_WITH_ORDERINGS => "",
            Ordering::Unordered | Ordering::Monotonic => ".relaxed",
            Ordering::Acquire | Ordering::Sequential => ".acquire",
            Ordering::Release => ".release",
            Ordering::AcquireRelease => ".acq_rel",
        };
        let scope = if self.sm < FIRST_SM_WITH_SCOPES { "" } else { self.scope.qualifier(self.sm) };
        let space = match self.space {
            GLOBAL => ".global",
            SHARED => ".shared",
            _ => "",
        };
        let sources = ["$2", "$3"][..operands.len()].join(", ");
        let text = format!("atom{semantics}{scope}{space}.{operation} $0, [$1], {sources};");

        let arguments: Vec<_> = once(address).chain(operands.iter().map(|x| x.value)).collect();
        let inputs: Vec<_> = arguments.iter().map(|&value| self.register(value)).collect();
        let constraints = format!("={},{},{CLOBBERS_MEMORY}", inputs[1], inputs.join(","));
        let call =
            self.builder.assembly_with_effects(arguments[1].ty(), &text, &constraints, &arguments);
        Int::new(self.builder, call.value())
    }

    fn register(self, value: Value<'c>) -> &'static str {
        match self.builder.module().bits_of(value.ty()) {
            16 => "h",
            32 => "r",
            _ => "l",
        }
    }
}
