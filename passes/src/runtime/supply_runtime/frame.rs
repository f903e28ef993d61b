//! What the body of a supplied function is written with: its arguments, memory, loops and calls.

use gpupasses_bridge::ir::{Builder, Call, Function, Opcode, Type, Value};
use gpupasses_routines::numbers::{Machine, Operand, State};

use super::table;
use crate::emit::{Bool, Int, Ir, supplied};
use crate::framework::context::Cx;
use crate::target::Target;
use crate::target::spaces::GENERIC;

/// Marks a call of the driver's own function, which the pass would otherwise redirect to itself.
pub const DRIVER_CALL: &str = "gpupasses-driver-call";

/// Emits a function's body, and returns its result.
pub type Body = for<'c> fn(Frame<'_, 'c>) -> Option<Value<'c>>;

/// The function being defined, or the call being lowered.
#[derive(Clone, Copy)]
pub struct Frame<'a, 'c> {
    pub cx: &'a Cx<'c>,
    pub target: &'a Target,
    pub name: &'a str,
    pub arguments: &'a [Value<'c>],
    pub result: Type<'c>,
}

impl<'c> Frame<'_, 'c> {
    pub fn builder(self) -> Builder<'c> {
        self.cx.builder
    }

    pub fn int(self, index: usize) -> Int<'c> {
        Int::new(self.builder(), self.arguments[index])
    }

    /// An argument as a `size_t`.
    pub fn size(self, index: usize) -> Int<'c> {
        self.int(index).resize_unsigned(64)
    }

    pub fn bytes(self, index: usize) -> Bytes<'c> {
        self.at(self.arguments[index])
    }

    pub fn at(self, start: Value<'c>) -> Bytes<'c> {
        Bytes { builder: self.builder(), start }
    }

    pub fn constant(self, bits: u32, number: i128) -> Int<'c> {
        Int::constant(self.builder(), bits, number)
    }

    pub fn int_type(self, bits: u32) -> Type<'c> {
        self.builder().context().int(bits)
    }

    pub fn pointer_type(self) -> Type<'c> {
        self.builder().context().pointer(GENERIC)
    }

    pub fn void_type(self) -> Type<'c> {
        self.builder().context().void()
    }

    pub fn null(self) -> Value<'c> {
        self.pointer_type().zero()
    }

    /// `number` as the function's integer result.
    pub fn returning(self, number: Int<'c>) -> Option<Value<'c>> {
        self.result.int_bits().map(|bits| number.resize_signed(bits).value)
    }

    /// `pointer` in the generic address space.
    pub fn generic(self, pointer: Value<'c>) -> Value<'c> {
        self.builder().cast(Opcode::AddrSpaceCast, pointer, self.pointer_type())
    }

    /// Stack memory of at least `size` bytes, aligned to 8.
    pub fn local(self, size: u64) -> Bytes<'c> {
        let words = self.int_type(64).array(size.div_ceil(8));
        self.at(self.generic(self.builder().stack_slot(words)))
    }

    /// Calls a function of the table: the module's own, or else one that the pass supplies next.
    pub fn call(self, name: &str, arguments: &[Value<'c>]) -> Value<'c> {
        let signature = table::signature(self.cx, name);
        self.call_external(name, signature.parts()[0], arguments).value()
    }

    /// Calls a function that the driver or a library defines.
    pub fn call_external(self, name: &str, result: Type<'c>, arguments: &[Value<'c>]) -> Call<'c> {
        let module = self.cx.module;
        // A local function only happens to have the name, and LLVM gives it a suffix.
        let local = module.function(name).filter(|function| function.is_local());
        local.inspect(|local| local.set_name(""));
        let types: Vec<_> = arguments.iter().map(|argument| argument.ty()).collect();
        let callee = (module.function(name))
            .unwrap_or_else(|| module.add_function(name, result.function(&types)));
        local.inspect(|local| local.set_name(name));
        self.builder().call_address(result, callee.value(), arguments)
    }

    /// Calls a function of CUDA's driver that the pass also wraps.
    pub fn call_driver(self, name: &str, result: Type<'c>, arguments: &[Value<'c>]) -> Value<'c> {
        let call = self.call_external(name, result, arguments);
        call.set_attribute(DRIVER_CALL, "");
        call.value()
    }

    /// The internal function `name`, which `body` defines on first use.
    pub fn helper(self, name: &str, signature: Type<'c>, body: Body) -> Function<'c> {
        let result = signature.parts()[0];
        supplied::helper(self.builder(), self.target, name, signature, |arguments| {
            body(Frame { name, arguments, result, ..self })
        })
    }

    /// Calls such a function, which is never inlined.
    pub fn call_outlined(
        self,
        name: &str,
        result: Type<'c>,
        arguments: &[Value<'c>],
        body: Body,
    ) -> Value<'c> {
        let types: Vec<_> = arguments.iter().map(|argument| argument.ty()).collect();
        let helper = self.helper(name, result.function(&types), body);
        helper.add_flag("noinline");
        self.builder().call(helper, arguments).value()
    }

    pub fn trap(self) {
        self.builder().intrinsic("llvm.trap", &[], &[]);
    }

    /// Replaces the state by `body` of it while `condition` holds, and returns the last one.
    pub fn repeat_while<S: State<Ir<'c>>>(
        self,
        first: S,
        condition: impl Fn(S) -> Bool<'c>,
        body: impl Fn(S) -> S,
    ) -> S {
        Ir::from(self.builder()).repeat(first, |state| {
            let goes_on = condition(state);
            (goes_on.if_else(|| body(state), || state), goes_on)
        })
    }

    /// The first index at which `stops` holds, or else `limit`.
    pub fn first_index(
        self,
        limit: Option<Int<'c>>,
        stops: impl Fn(Int<'c>) -> Bool<'c>,
    ) -> Int<'c> {
        let past = Ir::from(self.builder()).repeat(self.constant(64, 0), |index| {
            let is_done = match limit.map(|limit| index.eq(limit)) {
                Some(is_at_limit) => is_at_limit.if_else(|| is_at_limit, || stops(index)),
                None => stops(index),
            };
            (index + 1, !is_done)
        });
        past - 1
    }
}

pub fn when<'c>(condition: Bool<'c>, body: impl FnOnce()) {
    condition.if_else(body, || ());
}

/// `first && second`, which evaluates `second` only if it must.
pub fn both<'c>(first: Bool<'c>, second: impl FnOnce() -> Bool<'c>) -> Bool<'c> {
    first.if_else(second, || first)
}

/// Whether `character` is one of the ASCII characters in `set`.
pub fn is_any_of<'c>(character: Int<'c>, set: &str) -> Bool<'c> {
    let tests = set.bytes().map(|member| character.eq(u32::from(member)));
    tests.reduce(|any, test| any | test).expect("the set is not empty")
}

pub fn for_each_index<'c>(count: Int<'c>, body: impl Fn(Int<'c>)) {
    when(count.ne(0), || {
        count.machine.repeat(count.like(0), |index| {
            body(index);
            (index + 1, (index + 1).ne(count))
        });
    });
}

/// The memory from an address on. Indices have 64 bits.
#[derive(Clone, Copy)]
pub struct Bytes<'c> {
    builder: Builder<'c>,
    pub start: Value<'c>,
}

impl<'c> Bytes<'c> {
    pub fn skip(self, count: impl Operand<Int<'c>>) -> Self {
        let count = Int::constant(self.builder, 64, 0).like(count);
        let byte = self.builder.context().int(8);
        Self { start: self.builder.element_address(byte, self.start, count.value), ..self }
    }

    pub fn get(self, index: impl Operand<Int<'c>>) -> Int<'c> {
        self.skip(index).load(8)
    }

    pub fn set(self, index: impl Operand<Int<'c>>, byte: impl Operand<Int<'c>>) {
        let byte = Int::constant(self.builder, 8, 0).like(byte).resize_unsigned(8);
        self.skip(index).store(byte.value);
    }

    pub fn load(self, bits: u32) -> Int<'c> {
        let ty = self.builder.context().int(bits);
        Int::new(self.builder, self.builder.load(ty, self.start).value())
    }

    /// What the generic pointer that is stored here points to.
    pub fn follow(self) -> Self {
        let ty = self.builder.context().pointer(GENERIC);
        Self { start: self.builder.load(ty, self.start).value(), ..self }
    }

    pub fn store(self, value: Value<'c>) {
        self.builder.store(value, self.start);
    }

    pub fn address(self) -> Int<'c> {
        let word = self.builder.context().int(64);
        Int::new(self.builder, self.builder.cast(Opcode::PtrToInt, self.start, word))
    }

    pub fn is_null(self) -> Bool<'c> {
        self.address().eq(0)
    }

    pub fn copy_from(self, source: Self, count: Int<'c>) {
        for_each_index(count, |index| self.set(index, source.get(index)));
    }

    /// The address of byte `index`, or null.
    pub fn address_if(self, is_found: Bool<'c>, index: Int<'c>) -> Option<Value<'c>> {
        Some(is_found.select(self.skip(index).start, self.start.ty().zero()))
    }
}
