//! The memory in which each large value lies, and the copies that replace its instructions.

use std::collections::HashMap;

use gpupasses_bridge::ir::{Instruction, Opcode, Type, TypeKind, Value, Variable};

use crate::analysis::graph::distinct;
use crate::analysis::large_copies::{SCAN_LIMIT, hazard};
use crate::analysis::scalar_counts::ScalarCounts;
use crate::emit::{Bool, supplied};
use crate::framework::context::Cx;
use crate::lowering::transfer::{Place, call_clear, call_copy};
use crate::target::spaces::{GLOBAL, WIDEST_ACCESS, in_one_space};

pub struct Homes<'p, 'c> {
    cx: &'p Cx<'c>,
    sizes: &'p mut ScalarCounts<'c>,
    homes: HashMap<Value<'c>, Place<'c>>,
    /// Where the predecessors of a phi leave its next value. Its home cannot serve, since another
    /// phi or another successor may still read that.
    mailboxes: HashMap<Instruction<'c>, Place<'c>>,
}

impl<'p, 'c> Homes<'p, 'c> {
    pub fn new(cx: &'p Cx<'c>, sizes: &'p mut ScalarCounts<'c>) -> Self {
        Self { cx, sizes, homes: HashMap::new(), mailboxes: HashMap::new() }
    }

    /// Builds the counterparts of `instructions`, in which each follows those that dominate it.
    pub fn demote(&mut self, instructions: &[Instruction<'c>]) {
        let builder = self.cx.builder;
        for &old in instructions {
            builder.before(anchor_for(old), || self.emit(old));
        }
        for phi in instructions.iter().filter_map(|each| each.as_phi()) {
            let edges = phi.operands().zip(0..).map(|(value, i)| (value, phi.incoming_block(i)));
            for (value, from) in distinct(edges) {
                let mailbox = self.mailboxes[&*phi];
                builder.before(from.terminator(), || self.write(value, mailbox, false));
            }
        }
    }

    fn emit(&mut self, old: Instruction<'c>) {
        let (builder, ty) = (self.cx.builder, old.ty());
        let home = match old.opcode().expect("chosen by its opcode") {
            Opcode::Store => return self.store(old),
            Opcode::Load => self.load(old),
            Opcode::ExtractValue => {
                let field = self.field(old.operand(0), old);
                if !self.sizes.is_large(ty) {
                    let load = builder.load(ty, field.pointer);
                    load.set_alignment(field.alignment as u32);
                    return old.replace_uses_with(load.value());
                }
                field
            }
            Opcode::InsertValue => {
                let home = self.writable_slot(old.operand(0), old);
                self.homes.insert(old.value(), home);
                let field = self.field(old.value(), old);
                return self.write(old.operand(1), field, false);
            }
            Opcode::Select => {
                let home = self.new_slot(ty);
                let [yes, no] = [1, 2].map(|arm| self.home(old.operand(arm)));
                let condition = Bool::new(builder, builder.freeze(old.operand(0)));
                let (first, second) = in_one_space(builder, yes.pointer, no.pointer);
                let alignment = yes.alignment.min(no.alignment);
                self.copy(
                    ty,
                    home,
                    Place { pointer: condition.select(first, second), alignment },
                    false,
                );
                home
            }
            Opcode::Phi => {
                let (home, mailbox) = (self.new_slot(ty), self.new_slot(ty));
                self.mailboxes.insert(old, mailbox);
                self.copy(ty, home, mailbox, false);
                home
            }
            // A `freeze`. The bytes in memory do not change between two reads.
            _ => self.writable_slot(old.operand(0), old),
        };
        self.homes.insert(old.value(), home);
    }

    /// A value that is used up before anything is written stays where it was loaded from.
    fn load(&mut self, load: Instruction<'c>) -> Place<'c> {
        let from = Place::accessed_by(load);
        if !load.is_volatile() && self.is_read_at_once(load) {
            return from;
        }
        let home = self.new_slot(load.ty());
        self.copy(load.ty(), home, from, load.is_volatile());
        home
    }

    fn is_read_at_once(&mut self, load: Instruction<'c>) -> bool {
        let mut unread = load.users().len();
        for later in std::iter::successors(load.next(), |last| last.next()).take(SCAN_LIMIT) {
            if later.operands().next() == Some(load.value()) {
                let is_small_field =
                    later.is(Opcode::ExtractValue) && !self.sizes.is_large(later.ty());
                unread -= usize::from(is_small_field || later.is(Opcode::Store));
            }
            if unread == 0 || later.may_write() {
                break;
            }
        }
        unread == 0
    }

    fn store(&mut self, store: Instruction<'c>) {
        let (builder, value, to) = (self.cx.builder, store.operand(0), Place::accessed_by(store));
        let load = value.as_instruction().filter(|each| each.is(Opcode::Load));
        let may_overlap = |&load: &Instruction<'c>| {
            self.homes[&value].pointer == load.operand(0) && hazard(load, store).is_some()
        };
        let Some(from) = load.filter(may_overlap).map(Place::accessed_by) else {
            return self.write(value, to, store.is_volatile());
        };
        let pointers = in_one_space(builder, to.pointer, from.pointer);
        let (to, from) =
            (Place { pointer: pointers.0, ..to }, Place { pointer: pointers.1, ..from });
        let size = self.cx.module.size_of(value.ty());
        call_copy(builder, "llvm.memmove", to, from, size, store.is_volatile());
    }

    /// A slot that holds `value`, and that `user` may change. In a chain of `insertvalue`s, that is
    /// the slot of the one before.
    fn writable_slot(&mut self, value: Value<'c>, user: Instruction<'c>) -> Place<'c> {
        let is_last_use = value.as_instruction().is_some_and(|earlier| {
            let owns_slot = !earlier.is(Opcode::ExtractValue)
                && (!earlier.is(Opcode::Load) || self.homes[&value].pointer != earlier.operand(0));
            owns_slot && earlier.has_one_use() && earlier.block() == user.block()
        });
        if is_last_use {
            return self.homes[&value];
        }
        let slot = self.new_slot(value.ty());
        self.write(value, slot, false);
        slot
    }

    /// Stores a value of any size.
    fn write(&mut self, value: Value<'c>, to: Place<'c>, is_volatile: bool) {
        let (builder, ty) = (self.cx.builder, value.ty());
        let is_unreachable = !value.is_constant() && !self.homes.contains_key(&value);
        if !self.sizes.is_large(ty) {
            builder.store(value, to.pointer).set_alignment(to.alignment as u32);
        } else if value.is_zero() {
            call_clear(builder, to, self.cx.module.size_of(ty), is_volatile);
        } else if !value.is_undefined() && !is_unreachable {
            let from = self.home(value);
            self.copy(ty, to, from, is_volatile);
        }
    }

    /// A constant gets a variable.
    fn home(&mut self, value: Value<'c>) -> Place<'c> {
        let module = self.cx.module;
        *self.homes.entry(value).or_insert_with(|| {
            let variable =
                supplied::variable(module, "aggregate", GLOBAL, value, Variable::define_constant);
            let alignment = u64::from(variable.alignment()).max(WIDEST_ACCESS);
            variable.set_alignment(alignment as u32);
            Place { pointer: variable.value(), alignment }
        })
    }

    /// The field of `whole` that the `extractvalue` or `insertvalue` `user` names.
    fn field(&mut self, whole: Value<'c>, user: Instruction<'c>) -> Place<'c> {
        let (module, start) = (self.cx.module, self.home(whole));
        let (mut ty, mut offset) = (whole.ty(), 0);
        for index in user.field_indices() {
            let field = ty.field_type(index).expect("a valid index");
            offset += match ty.kind() {
                TypeKind::Struct => module.field_offsets(ty)[index as usize],
                _ => module.size_of(field) * u64::from(index),
            };
            ty = field;
        }
        let (byte, bytes) =
            (module.context().int(8), module.context().int(64).const_int(offset.into()));
        let pointer = self.cx.builder.element_address(byte, start.pointer, bytes);
        Place { pointer, alignment: 1 << (start.alignment | offset).trailing_zeros() }
    }

    fn new_slot(&self, ty: Type<'c>) -> Place<'c> {
        let pointer = self.cx.builder.stack_slot(ty);
        let alignment = u64::from(self.cx.module.alignment_of(ty)).max(WIDEST_ACCESS);
        pointer.as_instruction().expect("an alloca").set_alignment(alignment as u32);
        Place { pointer, alignment }
    }

    fn copy(&self, ty: Type<'c>, to: Place<'c>, from: Place<'c>, is_volatile: bool) {
        call_copy(
            self.cx.builder,
            "llvm.memcpy",
            to,
            from,
            self.cx.module.size_of(ty),
            is_volatile,
        );
    }
}

/// Where the counterpart of `old` goes. Only phis can precede a phi or a landing pad.
fn anchor_for(old: Instruction) -> Instruction {
    let mut later = std::iter::successors(Some(old), |last| last.next());
    later.find(|each| !each.is(Opcode::Phi) && !each.is(Opcode::LandingPad)).expect("a terminator")
}
