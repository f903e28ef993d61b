//! LLVM's plugin interface, for passes written in Rust.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::io::{Write, stderr};
use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::ptr::from_ref;

use llvm_sys::core::LLVMGetVersion;
use llvm_sys::prelude::{LLVMModuleRef, LLVMValueRef};
use llvm_sys::target_machine::LLVMTargetMachineRef;

use crate::LLVM_MAJOR;
use crate::diagnostics::{Severity, diagnose};
use crate::ffi::Text;
use crate::host::Host;
use crate::ir::{Function, Global, HandleScope, Module, OwnedBuilder};
use crate::level::OptLevel;
use crate::machine::Machine;
use crate::panic::{Panic, catch_panic};
use crate::pipeline::run_before_code_generation;

unsafe extern "C" {
    fn gp_register(pass_builder: *mut c_void, hooks: Hooks);
    fn gp_name_pass(instrumentation: *mut c_void, name: Text<'static>);
}

/// Where a host lets a plugin add passes: `Point` in plugin.cpp.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExtensionPoint {
    /// Before anything is inlined, in a compile or at link time.
    Start,
    /// After each `instcombine`. It takes function passes.
    Peephole,
    /// After inlining and simplification, before vectorizing and most unrolling. Full LTO has no
    /// such point.
    Simplified,
    /// The end of a pipeline that a link is known to follow.
    BeforeLink,
    /// The end of any other pipeline.
    Last,
    /// Just before the back end. Hosts offer it from LLVM 22 on.
    BeforeCodeGen,
}

/// A pass with its parameters, ready to run.
pub trait Runnable {
    fn name(&self) -> &'static str;

    /// How a pipeline spells it.
    fn pipeline_text(&self) -> &str;

    /// If not, LLVM skips it under `-opt-bisect-limit`, and as a function pass on `optnone`
    /// functions.
    fn is_required(&self) -> bool;

    /// Runs on `function` if given, or else on the module. Says whether anything changed.
    fn run<'c>(&self, host: Host<'c>, module: Module<'c>, function: Option<Function<'c>>) -> bool;
}

pub trait Plugin {
    fn pass_names(&self) -> impl Iterator<Item = &'static str>;

    /// The pass that one element of a pipeline names, if it is the plugin's.
    fn parse(&self, text: &str, on_functions: bool) -> Option<Box<dyn Runnable>>;

    /// The passes to add at `point` of a standard pipeline.
    fn passes_at(&self, point: ExtensionPoint, level: OptLevel) -> Vec<Box<dyn Runnable>>;
}

/// The plugin that a host gets when it loads the library.
pub trait Loadable: Plugin + Sized + 'static {
    const NAME: &'static CStr;
    const VERSION: &'static CStr;

    fn instance() -> &'static Self;

    /// Returns the plugin that gives the passes at [`ExtensionPoint::BeforeCodeGen`], which do not
    /// see `machine` otherwise.
    fn before_code_generation(&self, module: Module, machine: Machine) -> Self;
}

/// `RustPass` in plugin.cpp.
#[repr(C)]
pub(crate) struct RawPass<'a> {
    name: Text<'static>,
    pipeline_text: Text<'a>,
    is_required: bool,
    state: *mut c_void,
    run: extern "C" fn(*mut c_void, Host, LLVMModuleRef, LLVMValueRef) -> bool,
    drop: extern "C" fn(*mut c_void),
}

impl<'a> RawPass<'a> {
    pub(crate) fn new(pass: Box<dyn Runnable + 'a>) -> Self {
        let state = Box::into_raw(Box::new(pass));
        // SAFETY: the box lives until the shim calls `drop`, after its last use of the text.
        let pass = unsafe { &*state };
        Self {
            name: Text::new(pass.name()),
            pipeline_text: Text::new(pass.pipeline_text()),
            is_required: pass.is_required(),
            state: state.cast(),
            run: run_pass,
            drop: drop_pass,
        }
    }
}

extern "C" fn run_pass(
    state: *mut c_void,
    host: Host,
    module: LLVMModuleRef,
    function: LLVMValueRef,
) -> bool {
    // SAFETY: `state` is the box that `RawPass::new` made, and is not yet dropped.
    let pass = unsafe { &*state.cast::<Box<dyn Runnable>>() };
    let _scope = HandleScope::rust_pass(function);
    let (module, function) = (Module::wrap(module), Function::wrap_nullable(function));
    catch_panic(|| pass.run(host, module, function)).unwrap_or_else(|panic| {
        report_panic(|| pass.name(), &panic, module, function);
        true
    })
}

/// Fails the build, and discards the half-built IR, which would crash whatever runs next.
fn report_panic(
    culprit: impl FnOnce() -> &'static str,
    panic: &Panic,
    module: Module,
    function: Option<Function>,
) {
    let culprit = catch_panic(culprit).unwrap_or(UNKNOWN_PASS);
    // A second panic has been printed by the panic hook, and nothing more can be done about it.
    let _ = catch_panic(|| {
        diagnose(module, function, None, Severity::Error, &format!("{culprit}: {panic}"));
        discard_ir(module, function);
    });
}

const UNKNOWN_PASS: &str = "gpupasses";

/// Takes the place of a pass whose construction panicked. LLVM's callbacks for building a pipeline
/// cannot return an error, so this reports it when it runs.
struct PanickedPass(Panic);

impl Runnable for PanickedPass {
    fn name(&self) -> &'static str {
        UNKNOWN_PASS
    }

    fn pipeline_text(&self) -> &str {
        UNKNOWN_PASS
    }

    fn is_required(&self) -> bool {
        true
    }

    fn run<'c>(&self, _: Host<'c>, module: Module<'c>, function: Option<Function<'c>>) -> bool {
        report_panic(|| UNKNOWN_PASS, &self.0, module, function);
        true
    }
}

/// Erases the body of `function` if given, or else everything in `module`. A host that goes on
/// after an error then finds nothing to crash on.
pub fn discard_ir(module: Module, function: Option<Function>) {
    let Some(function) = function else { return Global::erase_all(&module.globals()) };
    function.erase_blocks();
    OwnedBuilder::new(module).get().start_block(function.append_block(""), None);
}

extern "C" fn drop_pass(state: *mut c_void) {
    // SAFETY: `state` is the box that `RawPass::new` made, and the shim drops it once.
    let pass = unsafe { Box::from_raw(state.cast::<Box<dyn Runnable>>()) };
    // The pass has done its work, so a panic here fails nothing.
    let _ = catch_panic(|| drop(pass));
}

/// `Hooks` in plugin.cpp.
#[repr(C)]
pub(crate) struct Hooks {
    plugin: *const c_void,
    name_passes: extern "C" fn(*const c_void, *mut c_void),
    parse: extern "C" fn(*const c_void, Text, bool, &mut MaybeUninit<RawPass>) -> bool,
    passes_at: extern "C" fn(*const c_void, ExtensionPoint, OptLevel, *mut c_void, AddPass),
}

/// Adds a pass to the pass manager that is its first argument.
type AddPass = extern "C" fn(*mut c_void, RawPass);

impl Hooks {
    /// `plugin` must outlive the pass builder that gets the hooks.
    pub(crate) fn new<P: Plugin>(plugin: &P) -> Self {
        fn borrow<'p, P>(plugin: *const c_void) -> &'p P {
            // SAFETY: this is the pointer that `new` took from a `&P` that is still live.
            unsafe { &*plugin.cast::<P>() }
        }
        fn make_passes<'a, Passes: IntoIterator<Item = Box<dyn Runnable>>>(
            make: impl FnOnce() -> Passes,
        ) -> Vec<RawPass<'a>> {
            catch_panic(|| make().into_iter().map(RawPass::new).collect())
                .unwrap_or_else(|panic| vec![RawPass::new(Box::new(PanickedPass(panic)))])
        }
        extern "C" fn name_passes<P: Plugin>(plugin: *const c_void, instrumentation: *mut c_void) {
            // Only options such as `-print-after` need the names, so a panic here fails nothing.
            let _ = catch_panic(|| {
                for name in borrow::<P>(plugin).pass_names() {
                    llvm!(gp_name_pass(instrumentation, Text::new(name)));
                }
            });
        }
        extern "C" fn parse<P: Plugin>(
            plugin: *const c_void,
            text: Text,
            on_functions: bool,
            out: &mut MaybeUninit<RawPass>,
        ) -> bool {
            let mut parsed =
                make_passes(|| borrow::<P>(plugin).parse(&text.to_str(), on_functions));
            parsed.pop().map(|pass| out.write(pass)).is_some()
        }
        extern "C" fn passes_at<P: Plugin>(
            plugin: *const c_void,
            point: ExtensionPoint,
            level: OptLevel,
            manager: *mut c_void,
            add: AddPass,
        ) {
            for pass in make_passes(|| borrow::<P>(plugin).passes_at(point, level)) {
                add(manager, pass);
            }
        }
        Self {
            plugin: from_ref(plugin).cast(),
            name_passes: name_passes::<P>,
            parse: parse::<P>,
            passes_at: passes_at::<P>,
        }
    }
}

/// Forwards to `P::instance()`, which is thereby called only where a panic is caught.
struct Instance<P>(PhantomData<P>);

impl<P: Loadable> Plugin for Instance<P> {
    fn pass_names(&self) -> impl Iterator<Item = &'static str> {
        P::instance().pass_names()
    }

    fn parse(&self, text: &str, on_functions: bool) -> Option<Box<dyn Runnable>> {
        P::instance().parse(text, on_functions)
    }

    fn passes_at(&self, point: ExtensionPoint, level: OptLevel) -> Vec<Box<dyn Runnable>> {
        P::instance().passes_at(point, level)
    }
}

/// What the plugin does when the host is about to run the back end.
pub fn before_code_generation<P: Loadable>(module: Module, machine: Machine) {
    // The host has run its passes before this, and runs more after it.
    let _scope = HandleScope::llvm_passes();
    let outcome = catch_panic(|| {
        let plugin = P::instance().before_code_generation(module, machine);
        run_before_code_generation(&plugin, module, machine);
    });
    if let Err(panic) = outcome {
        report_panic(|| UNKNOWN_PASS, &panic, module, None);
    }
}

/// LLVM's `PassPluginLibraryInfo`.
#[repr(C)]
pub struct PluginInfo {
    api_version: u32,
    name: *const c_char,
    version: *const c_char,
    register: extern "C" fn(*mut c_void),
    /// Only from LLVM 22 on.
    before_code_generation:
        extern "C" fn(LLVMModuleRef, LLVMTargetMachineRef, c_int, *mut c_void) -> bool,
}

/// The major, minor and patch version of the LLVM in this process.
pub fn host_version() -> [u32; 3] {
    let (mut major, mut minor, mut patch) = (0, 0, 0);
    llvm!(LLVMGetVersion(&mut major, &mut minor, &mut patch));
    [major, minor, patch]
}

/// Fails if this process's LLVM is not the one built against. Until it has passed, no C++
/// function of LLVM may be called: it may be missing, or take other arguments.
pub fn check_host_version() -> Result<(), String> {
    let [major, minor, patch] = host_version();
    if major == LLVM_MAJOR {
        return Ok(());
    }
    Err(format!(
        "this gpupasses was built for LLVM {LLVM_MAJOR}, but was loaded into LLVM \
         {major}.{minor}.{patch}; rebuild it with \
         `LLVM_CONFIG=llvm-config-{major} cargo build --release`"
    ))
}

/// Fills in the result of `llvmGetPassPluginInfo`.
///
/// # Safety
/// `out` points to the `PassPluginLibraryInfo` of the LLVM in this process, which is shorter
/// than [`PluginInfo`] before 22.
pub unsafe extern "C" fn describe<P: Loadable>(out: *mut PluginInfo) {
    extern "C" fn register<P: Loadable>(pass_builder: *mut c_void) {
        let plugin: &'static Instance<P> = &Instance(PhantomData);
        llvm!(gp_register(pass_builder, Hooks::new(plugin)));
    }
    extern "C" fn code_generation_hook<P: Loadable>(
        module: LLVMModuleRef,
        machine: LLVMTargetMachineRef,
        _file_type: c_int,
        _output: *mut c_void,
    ) -> bool {
        before_code_generation::<P>(Module::wrap(module), Machine::wrap(machine));
        // The host is still to generate the code.
        false
    }

    if let Err(message) = check_host_version() {
        // `eprintln!` would panic if standard error is a closed pipe.
        let _ = writeln!(stderr(), "error: {message}");
        // SAFETY: every version's struct starts with this field, and none accepts 0.
        unsafe { (&raw mut (*out).api_version).write(0) };
        return;
    }
    let has_code_generation_hook = LLVM_MAJOR >= 22;
    // SAFETY: the host is the LLVM built against, whose struct has each field written.
    unsafe {
        (&raw mut (*out).api_version).write(if has_code_generation_hook { 2 } else { 1 });
        (&raw mut (*out).name).write(P::NAME.as_ptr());
        (&raw mut (*out).version).write(P::VERSION.as_ptr());
        (&raw mut (*out).register).write(register::<P>);
        if has_code_generation_hook {
            (&raw mut (*out).before_code_generation).write(code_generation_hook::<P>);
        }
    }
}
