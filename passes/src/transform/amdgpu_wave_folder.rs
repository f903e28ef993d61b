//! Constant-folds an AMDGPU function for a given wave size. A "helper" here is a small callee that
//! is evaluated at compile time, because its result may depend on the size.

use std::collections::{HashMap, HashSet};

use gpupasses_bridge::ir::{Builder, Call, Function, Global, Module, Opcode, Value};

use crate::analysis::graph::closure;
use crate::target::WaveSize;
use crate::transform::propagate::propagate;

pub const QUERY: &str = "llvm.amdgcn.wavefrontsize";
pub const BALLOT: &str = "llvm.amdgcn.ballot";

/// A helper is evaluated only if it has at most this many instructions...
const MAX_HELPER_SIZE: usize = 200;
/// ...and is at most this many calls away, which also ends a recursion.
const MAX_HELPER_DEPTH: u32 = 8;
/// How many helpers one call may have evaluated, since each of them can call many more.
const MAX_HELPERS: u32 = 256;

/// A helper, the size it runs with, and those of its arguments that are constants.
type HelperCall<'c> = (Function<'c>, WaveSize, Vec<Option<Value<'c>>>);

pub struct WaveFolder<'c> {
    builder: Builder<'c>,
    /// The functions that query the size, themselves or through their callees.
    querying_functions: HashSet<Function<'c>>,
    results: HashMap<HelperCall<'c>, Option<Value<'c>>>,
    depth: u32,
    /// How many helpers have been evaluated since the outermost call began.
    evaluated: u32,
}

/// The intrinsic that reads the wave size, if the module uses it.
pub fn query(module: Module) -> Option<Function> {
    module.function(QUERY).filter(|query| query.is_used())
}

impl<'c> WaveFolder<'c> {
    pub fn new(builder: Builder<'c>) -> Self {
        let callers =
            |callee: Function<'c>| callee.call_sites().into_iter().map(|call| call.function());
        let querying_functions = closure(query(builder.module()), callers).into_iter().collect();
        Self { builder, querying_functions, results: HashMap::new(), depth: 0, evaluated: 0 }
    }

    pub fn may_query(&self, function: Function<'c>) -> bool {
        self.querying_functions.contains(&function)
    }

    /// Folds the size, and the constants in `known`, into `function`. Returns whether anything was
    /// folded.
    pub fn fold(
        &mut self,
        function: Function<'c>,
        size: WaveSize,
        mut known: Vec<(Value<'c>, Value<'c>)>,
    ) -> bool {
        for call in function.calls().collect::<Vec<_>>() {
            if call.callee().is_some_and(|callee| {
                self.may_query(callee) && (call.is_used() || callee.is_declaration())
            }) {
                known.extend(self.result(call, size).map(|result| (call.value(), result)));
            }
        }
        if !known.is_empty() {
            propagate(self.builder, function, &known, &mut |call| self.result(call, size));
        }
        !known.is_empty()
    }

    /// Calls `inspect` on a folded copy of `function`, and then erases the copy.
    pub fn preview<T>(
        &mut self,
        function: Function<'c>,
        size: WaveSize,
        arguments: &[Option<Value<'c>>],
        inspect: impl FnOnce(Function<'c>) -> T,
    ) -> T {
        let copy = function.duplicate();
        let parameters = copy.parameters().into_iter().zip(arguments);
        self.fold(
            copy,
            size,
            parameters.filter_map(|(parameter, &argument)| Some((parameter, argument?))).collect(),
        );
        let seen = inspect(copy);
        Global::erase_all(&[*copy]);
        seen
    }

    /// The constant that `call` returns, if it is the query itself or a helper that folds to a
    /// constant.
    fn result(&mut self, call: Call<'c>, size: WaveSize) -> Option<Value<'c>> {
        if call.intrinsic() == Some(QUERY) {
            return Some(call.ty().const_int(size.lanes().into()));
        }
        // The result of a `musttail` call must stay what its function returns.
        let callee =
            call.callee().filter(|_| call.ty().int_bits().is_some() && !call.is_must_tail())?;
        let is_small =
            !callee.is_declaration() && callee.instructions().nth(MAX_HELPER_SIZE).is_none();
        if !is_small || callee.is_interposable() || self.depth == MAX_HELPER_DEPTH {
            return None;
        }
        let constants =
            call.arguments().into_iter().map(|argument| argument.as_int().map(|_| argument));
        let key = (callee, size, constants.collect::<Vec<_>>());
        if let Some(&result) = self.results.get(&key) {
            return result;
        }
        self.evaluated = if self.depth == 0 { 1 } else { self.evaluated + 1 };
        if self.evaluated > MAX_HELPERS {
            return None;
        }
        self.depth += 1;
        let result = self.preview(callee, size, &key.2, returned_constant);
        self.depth -= 1;
        self.results.insert(key, result);
        result
    }
}

fn returned_constant(function: Function) -> Option<Value> {
    let mut results =
        function.instructions().filter(|end| end.is(Opcode::Ret)).map(|end| end.operand(0));
    let first = results.next().filter(|first| first.as_int().is_some())?;
    results.all(|result| result == first).then_some(first)
}
