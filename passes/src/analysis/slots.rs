//! Store-to-load forwarding of constants through allocas. Unoptimized code keeps each local
//! variable in one.

use std::collections::{HashMap, HashSet};
use std::iter::successors;

use gpupasses_bridge::ir::{Instruction, Opcode, Value};

use crate::target::intrinsics::LIFETIME;

/// An alloca whose address does not escape: it is only loaded from and stored to.
pub struct Slot<'c> {
    /// What it holds after each store, and at each load that has been queried.
    contents: HashMap<Instruction<'c>, Content<'c>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Content<'c> {
    Unwritten,
    Constant(Value<'c>),
    Unknown,
}

impl<'c> Content<'c> {
    fn of(stored: Value<'c>) -> Self {
        if stored.is_constant() { Self::Constant(stored) } else { Self::Unknown }
    }

    /// The content where two control-flow paths join.
    fn join(self, other: Self) -> Self {
        match (self, other) {
            (Self::Unwritten, only) | (only, Self::Unwritten) => only,
            _ if self == other => self,
            _ => Self::Unknown,
        }
    }
}

/// The `alloca` that remains when the address space casts of `pointer` are stripped.
pub fn alloca_behind(mut pointer: Value) -> Option<Value> {
    // In an unreachable block a cast may be its own operand, so the search is bounded.
    for _ in 0..4 {
        match pointer.opcode()? {
            Opcode::Alloca => return Some(pointer),
            Opcode::AddrSpaceCast => pointer = pointer.operand(0),
            _ => break,
        }
    }
    None
}

/// The bytes that `slot` reserves, if it is an `alloca` of constant size.
pub fn static_size(slot: Instruction) -> Option<u64> {
    let (ty, _) = slot.allocation().filter(|(ty, _)| ty.has_fixed_size())?;
    let count = u64::try_from(slot.operand(0).as_int()?).ok()?;
    slot.function().module().size_of(ty).checked_mul(count)
}

/// Whether `object` is a `byval` parameter. NVPTX copies one to the stack if its address is taken.
pub fn is_by_value(object: Value) -> bool {
    object.parameter_of().is_some_and(|function| {
        let mut parameters = (0..).zip(function.parameters());
        parameters.any(|(index, own)| own == object && function.by_value_type(index).is_some())
    })
}

impl<'c> Slot<'c> {
    pub fn of(alloca: Value<'c>) -> Option<Self> {
        let mut contents = HashMap::new();
        let mut addresses = vec![alloca];
        while let Some(address) = addresses.pop() {
            for user in address.users() {
                let user = user.as_instruction().filter(|user| !user.is_volatile())?;
                match user.opcode()? {
                    Opcode::AddrSpaceCast => addresses.push(user.value()),
                    Opcode::Load => {}
                    Opcode::Store if user.operand(0) != address => {
                        contents.insert(user, Content::of(user.operand(0)));
                    }
                    Opcode::Call if user.intrinsic()?.starts_with(LIFETIME) => {}
                    _ => return None,
                }
            }
        }
        Some(Self { contents })
    }

    /// The constant that `load` reads, if every store that reaches it writes the same one. Query
    /// the loads in layout order, so that each backward search stops at the previous load.
    pub fn constant_at(&mut self, load: Instruction<'c>) -> Option<Value<'c>> {
        let mut content = Content::Unwritten;
        let mut visited = HashSet::new();
        let mut path_ends = vec![load];
        while let Some(end) = path_ends.pop().filter(|_| content != Content::Unknown) {
            let mut earlier = successors(Some(end), |instruction| instruction.previous());
            match earlier.find_map(|instruction| self.contents.get(&instruction)) {
                Some(&found) => content = content.join(found),
                None => {
                    let predecessors = end.block().predecessors().into_iter();
                    let unseen = predecessors.filter(|&block| visited.insert(block));
                    path_ends.extend(unseen.map(|block| block.terminator()));
                }
            }
        }
        self.contents.insert(load, content);
        match content {
            Content::Constant(constant) if constant.ty() == load.ty() => Some(constant),
            _ => None,
        }
    }
}
