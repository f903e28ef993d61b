//! Orderings and scopes of atomic instructions.

use llvm_sys::LLVMAtomicOrdering;
use llvm_sys::core::*;
use llvm_sys::prelude::{LLVMBuilderRef, LLVMValueRef};

use super::{Builder, Instruction, Opcode, Value};
use crate::ffi::{Sink, Text};

unsafe extern "C" {
    fn gp_atomic_operation(instruction: LLVMValueRef, out: Sink);
    fn gp_atomic_scope(instruction: LLVMValueRef, out: Sink);
    fn gp_atomic_set_scope(instruction: LLVMValueRef, name: Text);
    fn gp_builder_atomic_update(
        builder: LLVMBuilderRef,
        atomic: LLVMValueRef,
        loaded: LLVMValueRef,
    ) -> LLVMValueRef;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ordering {
    Unordered,
    Monotonic,
    Acquire,
    Release,
    AcquireRelease,
    Sequential,
}

impl Ordering {
    /// Whether it orders no other access.
    pub fn is_relaxed(self) -> bool {
        matches!(self, Self::Unordered | Self::Monotonic)
    }

    pub fn acquires(self) -> bool {
        !self.is_relaxed() && self != Self::Release
    }

    pub fn releases(self) -> bool {
        !self.is_relaxed() && self != Self::Acquire
    }
}

const ORDERINGS: [(Ordering, LLVMAtomicOrdering); 6] = [
    (Ordering::Unordered, LLVMAtomicOrdering::LLVMAtomicOrderingUnordered),
    (Ordering::Monotonic, LLVMAtomicOrdering::LLVMAtomicOrderingMonotonic),
    (Ordering::Acquire, LLVMAtomicOrdering::LLVMAtomicOrderingAcquire),
    (Ordering::Release, LLVMAtomicOrdering::LLVMAtomicOrderingRelease),
    (Ordering::AcquireRelease, LLVMAtomicOrdering::LLVMAtomicOrderingAcquireRelease),
    (Ordering::Sequential, LLVMAtomicOrdering::LLVMAtomicOrderingSequentiallyConsistent),
];

impl Instruction<'_> {
    /// None unless it is atomic. For `cmpxchg` this covers both success and failure.
    pub fn ordering(self) -> Option<Ordering> {
        use Opcode::{AtomicRmw, CmpXchg, Fence, Load, Store};
        use Ordering::*;
        let ours = |raw| ORDERINGS.into_iter().find(|&(_, theirs)| theirs == raw).map(|row| row.0);
        match self.opcode()? {
            Load | Store | AtomicRmw | Fence => ours(llvm!(LLVMGetOrdering(self.raw()))),
            CmpXchg => {
                let success = ours(llvm!(LLVMGetCmpXchgSuccessOrdering(self.raw())))?;
                Some(match (success, ours(llvm!(LLVMGetCmpXchgFailureOrdering(self.raw())))?) {
                    (_, Sequential) => Sequential,
                    (Monotonic, Acquire) => Acquire,
                    (Release, Acquire) => AcquireRelease,
                    _ => success,
                })
            }
            _ => None,
        }
    }

    /// Sets the ordering of a load or a store. None makes it an ordinary one.
    pub fn set_ordering(self, ordering: Option<Ordering>) {
        assert!(self.is(Opcode::Load) || self.is(Opcode::Store), "neither a load nor a store");
        let found = ORDERINGS.into_iter().find(|&(ours, _)| Some(ours) == ordering);
        let raw = found.map_or(LLVMAtomicOrdering::LLVMAtomicOrderingNotAtomic, |(_, raw)| raw);
        llvm!(LLVMSetOrdering(self.raw(), raw));
        if ordering.is_none() {
            self.set_scope("");
        }
    }

    /// Makes any atomic access `monotonic`.
    pub fn relax(self) {
        assert!(self.access().is_some(), "not a memory access");
        let monotonic = LLVMAtomicOrdering::LLVMAtomicOrderingMonotonic;
        if self.is(Opcode::CmpXchg) {
            llvm!(LLVMSetCmpXchgSuccessOrdering(self.raw(), monotonic));
            llvm!(LLVMSetCmpXchgFailureOrdering(self.raw(), monotonic));
        } else {
            llvm!(LLVMSetOrdering(self.raw(), monotonic));
        }
    }

    /// The operation of an `atomicrmw`, as textual IR spells it: `add`, `umax`, `fadd`.
    pub fn atomic_operation(self) -> Option<String> {
        self.is(Opcode::AtomicRmw).then(|| {
            let mut name = String::new();
            llvm!(gp_atomic_operation(self.raw(), Sink::new(&mut name)));
            name
        })
    }

    /// The name in `syncscope`, which is empty for the whole system.
    pub fn scope(self) -> String {
        let mut name = String::new();
        llvm!(gp_atomic_scope(self.raw(), Sink::new(&mut name)));
        name
    }

    pub fn set_scope(self, name: &str) {
        llvm!(gp_atomic_set_scope(self.raw(), Text::new(name)));
    }
}

impl<'c> Builder<'c> {
    /// Computes the value that the `atomicrmw` would store after reading `loaded`.
    pub fn atomic_update(self, atomic: Instruction<'c>, loaded: Value<'c>) -> Value<'c> {
        assert!(
            atomic.is(Opcode::AtomicRmw) && atomic.ty() == loaded.ty(),
            "not an atomicrmw of {}",
            loaded.ty()
        );
        let builder = self.raw_for(&[atomic.operand(1), loaded]);
        Value::wrap(llvm!(gp_builder_atomic_update(builder, atomic.raw(), loaded.raw())))
    }

    /// A `cmpxchg` of integers on the memory of an `atomicrmw`, with its ordering and scope.
    /// Returns what was found there.
    pub fn compare_exchange_like(
        self,
        atomic: Instruction<'c>,
        expected: Value<'c>,
        new: Value<'c>,
    ) -> Value<'c> {
        let ty = new.ty();
        assert!(atomic.is(Opcode::AtomicRmw), "not an atomicrmw");
        assert!(
            ty == expected.ty() && ty.int_bits().is_some() && ty.lanes().is_none(),
            "cannot exchange {} for {ty}",
            expected.ty()
        );
        let (pointer, ordering) = (atomic.operand(0), llvm!(LLVMGetOrdering(atomic.raw())));
        let builder = self.raw_for(&[pointer, expected, new]);
        let exchange = Instruction::wrap(llvm!(LLVMBuildAtomicCmpXchg(
            builder,
            pointer.raw(),
            expected.raw(),
            new.raw(),
            ordering,
            LLVMAtomicOrdering::LLVMAtomicOrderingMonotonic,
            0
        )));
        exchange.set_scope(&atomic.scope());
        self.field(exchange.accessing_like(atomic).value(), 0)
    }
}
