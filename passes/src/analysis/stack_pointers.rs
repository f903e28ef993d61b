//! Which generic pointers may point to the stack.
//!
//! The address of each alloca is tracked through arithmetic, `phi`, `select`, calls, returns and
//! memory. The analysis is field- and context-insensitive, so it errs towards "may". It misses an
//! address that an indirect call returns, that passes through another module, or that is stored and
//! reloaded as an integer.

use std::collections::{HashMap, HashSet};

use gpupasses_bridge::ir::{Call, Function, Instruction, Module, Opcode, Type, Value};

use crate::analysis::graph::closure;
use crate::target::spaces::{GENERIC, STACK};

/// How many loads may lie between a value and the stack address that it leads to.
const MAX_DEPTH: u8 = 4;
/// A `va_list` holds the address of a buffer, which holds the arguments.
const VA_LIST_DEPTH: u8 = 2;

/// The `u8` of each fact is its depth: the number of loads that lead to a stack address.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Fact<'c> {
    /// The value may lead to a stack address. At depth 0 it may be one.
    LeadsToStack(Value<'c>, u8),
    /// The value may lead to a stack address because one was stored through it. This also
    /// propagates backwards, to the values that it was derived from.
    WrittenThrough(Value<'c>, u8),
    /// `WrittenThrough` holds for the pointers that are stored at this address.
    ContentWrittenThrough(Value<'c>, u8),
    /// `LeadsToStack` holds for the result of a function.
    Returns(Function<'c>, u8),
    /// `LeadsToStack` holds for the argument at this index of an indirect call with this signature.
    PassedIndirectly(Type<'c>, usize, u8),
    /// `LeadsToStack` holds for a variadic argument of a function.
    PassedVariadically(Function<'c>, u8),
    /// `WrittenThrough` holds for the result of a function.
    ResultWrittenThrough(Function<'c>, u8),
}
use Fact::*;

pub fn possible_stack_pointers(module: Module) -> HashSet<Value> {
    let mut roots = Vec::new();
    let mut tracer = Tracer::default();
    for function in module.definitions() {
        if function.is_address_taken() && !function.is_kernel() {
            tracer.indirect_callees.entry(function.signature()).or_default().push(function);
        }
        for (parameter, index) in function.parameters().into_iter().zip(0..) {
            tracer.parameter_indices.insert(parameter, index);
            roots.extend(function.by_value_type(index).map(|_| parameter));
        }
        roots.extend(
            function.instructions().map(|i| i.value()).filter(|&value| is_stack_address(value)),
        );
    }
    let roots = roots.into_iter().map(|root| LeadsToStack(root, 0));
    let facts = closure(roots, |fact| tracer.consequences(fact));
    facts
        .into_iter()
        .filter_map(|fact| match fact {
            LeadsToStack(pointer, 0) => Some(pointer),
            _ => None,
        })
        .collect()
}

fn is_stack_address(value: Value) -> bool {
    value.is(Opcode::Alloca)
        || (value.is(Opcode::AddrSpaceCast) && value.operand(0).ty().address_space() == Some(STACK))
}

/// The operands from which an instruction or a constant expression may derive an address.
fn address_operands(user: Value) -> Vec<Value> {
    use Opcode::*;
    match user.opcode() {
        Some(GetElementPtr | ExtractValue | ExtractElement) => vec![user.operand(0)],
        Some(
            AddrSpaceCast | BitCast | PtrToInt | IntToPtr | Freeze | Phi | Select | InsertValue
            | InsertElement | ShuffleVector | Add | Sub | Mul | UDiv | SDiv | Shl | LShr | AShr
            | And | Or | Xor,
        ) => user.operands().collect(),
        _ => Vec::new(),
    }
}

fn derives_from<'c>(user: Value<'c>, operand: Value<'c>) -> bool {
    // A phi may have very many operands, and may yield any of them.
    user.is(Opcode::Phi) || address_operands(user).contains(&operand)
}

fn holds_pointer(value: Value) -> bool {
    value.ty().contains(|part| part.address_space().is_some())
}

/// The destination and the source of a copy of memory.
fn copy_operands(call: Call) -> Option<(Value, Value)> {
    let copies = match call.intrinsic() {
        Some(name) => {
            name.starts_with("llvm.memcpy") || matches!(name, "llvm.memmove" | "llvm.va_copy")
        }
        None => {
            let name = call.callee().filter(|callee| callee.is_declaration())?.name();
            matches!(name.as_str(), "memcpy" | "memmove") && call.arguments().len() == 3
        }
    };
    copies.then(|| (call.operand(0), call.operand(1)))
}

#[derive(Default)]
struct Tracer<'c> {
    /// Each parameter's index in its function.
    parameter_indices: HashMap<Value<'c>, u32>,
    indirect_callees: HashMap<Type<'c>, Vec<Function<'c>>>,
}

impl<'c> Tracer<'c> {
    fn consequences(&self, fact: Fact<'c>) -> Vec<Fact<'c>> {
        match fact {
            // A pointer into global or shared memory is not on the stack, whatever it was computed
            // from.
            LeadsToStack(value, 0)
                if value
                    .ty()
                    .address_space()
                    .is_some_and(|space| ![GENERIC, STACK].contains(&space)) =>
            {
                Vec::new()
            }
            LeadsToStack(value, depth) => {
                value.users().into_iter().flat_map(|user| at_use(user, value, depth)).collect()
            }
            // Constants such as `null` are shared by unrelated code.
            WrittenThrough(value, depth)
                if depth > MAX_DEPTH
                    || value.is_zero()
                    || value.is_undefined()
                    || value.as_int().is_some() =>
            {
                Vec::new()
            }
            WrittenThrough(value, depth) => {
                [vec![LeadsToStack(value, depth)], self.origins(value, depth)].concat()
            }
            ContentWrittenThrough(slot, depth) => {
                let is_store = |user: &Value<'c>| user.is(Opcode::Store) && user.operand(1) == slot;
                let stores = slot.users().into_iter().filter(is_store);
                stores.map(|store| WrittenThrough(store.operand(0), depth)).collect()
            }
            Returns(function, depth) => {
                let calls = function.call_sites().into_iter();
                calls.map(|call| LeadsToStack(call.value(), depth)).collect()
            }
            PassedIndirectly(signature, index, depth) => {
                let callees = self.indirect_callees.get(&signature).into_iter().flatten();
                let parameters =
                    callees.filter_map(|callee| callee.parameters().get(index).copied());
                parameters.map(|parameter| LeadsToStack(parameter, depth)).collect()
            }
            PassedVariadically(function, depth) => {
                let starts =
                    function.calls().filter(|call| call.intrinsic() == Some("llvm.va_start"));
                starts
                    .map(|start| WrittenThrough(start.operand(0), depth + VA_LIST_DEPTH))
                    .collect()
            }
            ResultWrittenThrough(function, depth) => {
                let returns = function.instructions().filter(|end| end.is(Opcode::Ret));
                returns
                    .flat_map(|end| end.operands())
                    .map(|result| WrittenThrough(result, depth))
                    .collect()
            }
        }
    }

    fn origins(&self, value: Value<'c>, depth: u8) -> Vec<Fact<'c>> {
        if let (Some(function), Some(&index)) =
            (value.parameter_of(), self.parameter_indices.get(&value))
        {
            let calls = function.call_sites().into_iter();
            calls.map(|call| WrittenThrough(call.operand(index), depth)).collect()
        } else if let Some(callee) = value.as_call().and_then(Call::callee) {
            vec![ResultWrittenThrough(callee, depth)]
        } else if value.is(Opcode::Load) {
            // Unoptimized code keeps each pointer in a slot, and reloads it for each use.
            let slot = value.operand(0);
            vec![WrittenThrough(slot, depth + 1), ContentWrittenThrough(slot, depth)]
        } else {
            address_operands(value)
                .into_iter()
                .map(|origin| WrittenThrough(origin, depth))
                .collect()
        }
    }
}

fn at_use<'c>(user: Value<'c>, value: Value<'c>, depth: u8) -> Vec<Fact<'c>> {
    if let Some(call) = user.as_call() {
        return at_call(call, value, depth);
    }
    if user.is(Opcode::VaArg) {
        return Vec::from_iter(
            depth.checked_sub(VA_LIST_DEPTH).map(|depth| LeadsToStack(user, depth)),
        );
    }
    let Some(access) = user.as_instruction().and_then(Instruction::access) else {
        return match user.as_instruction().filter(|user| user.is(Opcode::Ret)) {
            Some(end) => vec![Returns(end.function(), depth)],
            None => Vec::from_iter(derives_from(user, value).then_some(LeadsToStack(user, depth))),
        };
    };
    let stored = match user.opcode() {
        Some(Opcode::Load) => None,
        Some(Opcode::Store) => user.operands().next(),
        _ => user.operands().last(),
    };
    let loads_pointer = access.pointer == value && depth > 0 && holds_pointer(user);
    let loaded = loads_pointer.then(|| LeadsToStack(user, depth - 1));
    let written = (stored == Some(value)).then_some(WrittenThrough(access.pointer, depth + 1));
    loaded.into_iter().chain(written).collect()
}

fn at_call<'c>(call: Call<'c>, value: Value<'c>, depth: u8) -> Vec<Fact<'c>> {
    // Also where the call's type differs from its callee's, as without a prototype in C.
    match (copy_operands(call), call.called_value().as_function()) {
        (Some((to, from)), _) if from == value && depth > 0 => vec![WrittenThrough(to, depth)],
        (None, Some(callee)) if !callee.is_declaration() => {
            let mut parameters = callee.parameters().into_iter();
            let pairs = call.arguments().into_iter().map(|argument| (argument, parameters.next()));
            let fact = |(_, parameter)| match parameter {
                Some(parameter) => LeadsToStack(parameter, depth),
                None => PassedVariadically(callee, depth),
            };
            pairs.filter(|&(argument, _)| argument == value).map(fact).collect()
        }
        (None, None) if call.called_value().as_assembly().is_none() => {
            let passed =
                call.arguments().into_iter().enumerate().filter(|&(_, argument)| argument == value);
            passed.map(|(index, _)| PassedIndirectly(call.signature(), index, depth)).collect()
        }
        // Such as `llvm.ptrmask`, or assembly that hides a value from the optimizer.
        (None, _) if call.ty() == value.ty() => vec![LeadsToStack(call.value(), depth)],
        _ => Vec::new(),
    }
}
