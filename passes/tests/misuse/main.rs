//! Each misuse of the bridge must panic with a message that names it, and never crash.

use std::panic::{AssertUnwindSafe, catch_unwind};

use gpupasses_bridge::ir::*;

#[path = "../common/mod.rs"]
mod common;
mod erased;
mod operands;
mod pipelines;

const IR: &str = r#"
@g = global i32 0
@holder = global ptr getelementptr (i8, ptr @g, i64 1)
@spare = global i32 0
@listed = global i32 0
@llvm.used = appending global [1 x ptr] [ptr @listed], section "llvm.metadata"

declare i32 @external(i32)
declare i32 @personality(...)
declare i32 @llvm.ctlz.i32(i32, i1)

define i32 @callee(i32 %n) {
  ret i32 %n
}

define i32 @f(i32 %i, float %x, ptr %p, <2 x i32> %v, {i32, float} %s, i1 %c) {
entry:
  %slot = alloca i32
  store i32 %i, ptr %slot
  %loaded = load i32, ptr %slot
  %unused = add i32 %i, 1
  %called = call i32 @callee(i32 %loaded)
  %zeros = call i32 @llvm.ctlz.i32(i32 %i, i1 false)
  %field = getelementptr {i32, float}, ptr %p, i32 0, i32 1
  br label %end
dead:
  %lost = add i32 %i, 2
  br label %end
end:
  %merged = phi i32 [ %called, %entry ], [ %lost, %dead ]
  ret i32 %merged
}

define i32 @unwinds(i1 %c) personality ptr @personality {
entry:
  br i1 %c, label %left, label %right
left:
  %first = invoke i32 @callee(i32 1) to label %done unwind label %pad
right:
  %second = invoke i32 @callee(i32 2) to label %done unwind label %pad
pad:
  %which = phi i32 [ 1, %left ], [ 2, %right ]
  %caught = landingpad i32 cleanup
  ret i32 %which
done:
  ret i32 0
}
"#;

/// A module parsed from [`IR`], with a builder that has no anchor.
#[derive(Clone, Copy)]
struct Fixture<'c> {
    module: Module<'c>,
    builder: Builder<'c>,
}

impl<'c> Fixture<'c> {
    fn context(self) -> Context<'c> {
        self.module.context()
    }

    fn int(self, bits: u32) -> Type<'c> {
        self.context().int(bits)
    }

    fn function(self, name: &str) -> Function<'c> {
        self.module.function(name).unwrap()
    }

    fn variable(self, name: &str) -> Variable<'c> {
        self.module.variable(name).unwrap()
    }

    fn instruction(self, name: &str) -> Instruction<'c> {
        let mut all = self.module.functions().into_iter().flat_map(Function::instructions);
        all.find(|instruction| instruction.name() == name).unwrap()
    }

    fn call(self, name: &str) -> Call<'c> {
        self.instruction(name).as_call().unwrap()
    }

    /// A parameter of `@f`.
    fn parameter(self, name: &str) -> Value<'c> {
        self.function("f").parameters().into_iter().find(|value| value.name() == name).unwrap()
    }

    /// Runs `emit` with the builder in `@f`.
    fn build<T>(self, emit: impl FnOnce(Builder<'c>) -> T) -> T {
        self.builder.before(self.instruction("called"), || emit(self.builder))
    }
}

fn with_fixture_in(context: Context, test: impl FnOnce(Fixture)) {
    let module = OwnedModule::parse(context, "test", IR.as_bytes()).unwrap();
    let builder = OwnedBuilder::new(module.get());
    test(Fixture { module: module.get(), builder: builder.get() });
}

fn with_fixture(test: impl FnOnce(Fixture)) {
    with_fixture_in(OwnedContext::default().get(), test);
}

#[track_caller]
fn assert_panics<T>(expected: &str, misuse: impl FnOnce() -> T) {
    let Err(panic) = catch_unwind(AssertUnwindSafe(misuse)) else { panic!("no panic") };
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    let message = formatted.or(panic.downcast_ref().copied()).unwrap();
    assert!(message.contains(expected), "{message}");
}
