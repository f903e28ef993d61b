//! LLVM's plugin interface, for passes written in Rust.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::{from_ref, null};

use llvm_sys::core::LLVMGetVersion;
use llvm_sys::prelude::{LLVMModuleRef, LLVMValueRef};
use llvm_sys::target_machine::LLVMTargetMachineRef;

use crate::LLVM_MAJOR;
use crate::diagnostics::{Severity, diagnose};
use crate::ffi::{Sink, Text};
use crate::host::Host;
use crate::ir::{Function, Global, HandleScope, Module, OwnedBuilder};
use crate::machine::Machine;

unsafe extern "C" {
    fn gp_register(pass_builder: *mut c_void, hooks: Hooks);
    fn gp_name_pass(instrumentation: *mut c_void, name: Text<'static>);
    fn gp_run_pipeline(
        module: LLVMModuleRef,
        machine: LLVMTargetMachineRef,
        hooks: Hooks,
        pipeline: *const Text,
        error: Sink,
    ) -> bool;
}

/// Where a host lets a plugin add passes: `Point` in plugin.cpp.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExtensionPoint {
    /// Before anything is inlined, in a compile or at link time.
    Start,
    /// After each `instcombine`. It takes function passes.
    Peephole,
    /// After inlining and simplification, before vectorizing and most unrolling. A full link
    /// has no such point.
    Simplified,
    /// The end of a pipeline that a link is known to follow.
    BeforeLink,
    /// The end of any other pipeline.
    Last,
    BeforeCodeGen,
}

/// A pass with its parameters, ready to run.
pub trait Runnable {
    fn name(&self) -> &'static str;

    /// How a pipeline spells it.
    fn pipeline_text(&self) -> &str;

    /// Runs on `function`, or with none on the module, and says whether anything changed.
    fn run<'c>(&self, host: Host<'c>, module: Module<'c>, function: Option<Function<'c>>) -> bool;
}

pub trait Plugin {
    fn pass_names(&self) -> impl Iterator<Item = &'static str>;

    /// The pass that one element of a pipeline names, if it is the plugin's.
    fn parse(&self, text: &str, on_functions: bool) -> Option<Box<dyn Runnable>>;

    fn pass_at(&self, point: ExtensionPoint) -> Option<Box<dyn Runnable>>;
}

/// The plugin that a host gets when it loads the library.
pub trait Loadable: Plugin + Sized + 'static {
    const NAME: &'static CStr;
    const VERSION: &'static CStr;

    fn instance() -> &'static Self;

    /// Lets the plugin pass on what `machine` knows, before the last passes run.
    fn before_code_generation(&self, module: Module, machine: Machine);
}

/// `RustPass` in plugin.cpp.
#[repr(C)]
pub(crate) struct RawPass<'a> {
    name: Text<'static>,
    pipeline_text: Text<'a>,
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
    // A panic that reached C++ would abort the host.
    catch_unwind(AssertUnwindSafe(|| pass.run(host, module, function))).unwrap_or_else(|panic| {
        let reason =
            panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        let message = format!(
            "{}: internal error: {}; please report it",
            pass.name(),
            reason.unwrap_or("a panic")
        );
        diagnose(module, function, None, Severity::Error, &message);
        // What the pass left half built would crash whatever the host runs next.
        discard_ir(module, function);
        true
    })
}

/// Erases the body of `function`, or with none all of `module`, so that a host which goes on
/// after an error finds nothing to crash on.
pub fn discard_ir(module: Module, function: Option<Function>) {
    let Some(function) = function else { return Global::erase_all(&module.globals()) };
    function.erase_blocks();
    OwnedBuilder::new(module).get().start_block(function.append_block(""), None);
}

extern "C" fn drop_pass(state: *mut c_void) {
    // SAFETY: `state` is the box that `RawPass::new` made, and the shim drops it once.
    drop(unsafe { Box::from_raw(state.cast::<Box<dyn Runnable>>()) });
}

/// `Hooks` in plugin.cpp.
#[repr(C)]
struct Hooks {
    plugin: *const c_void,
    name_passes: extern "C" fn(*const c_void, *mut c_void),
    parse: extern "C" fn(*const c_void, Text, bool, &mut MaybeUninit<RawPass>) -> bool,
    pass_at: extern "C" fn(*const c_void, ExtensionPoint, &mut MaybeUninit<RawPass>) -> bool,
}

impl Hooks {
    /// `plugin` must outlive the pass builder that gets the hooks.
    fn new<P: Plugin>(plugin: &P) -> Self {
        fn borrow<'p, P>(plugin: *const c_void) -> &'p P {
            // SAFETY: this is the pointer that `new` took from a `&P` which still holds.
            unsafe { &*plugin.cast::<P>() }
        }
        fn answer(pass: Option<Box<dyn Runnable>>, out: &mut MaybeUninit<RawPass>) -> bool {
            pass.map(|pass| out.write(RawPass::new(pass))).is_some()
        }
        extern "C" fn name_passes<P: Plugin>(plugin: *const c_void, instrumentation: *mut c_void) {
            for name in borrow::<P>(plugin).pass_names() {
                llvm!(gp_name_pass(instrumentation, Text::new(name)));
            }
        }
        extern "C" fn parse<P: Plugin>(
            plugin: *const c_void,
            text: Text,
            on_functions: bool,
            out: &mut MaybeUninit<RawPass>,
        ) -> bool {
            answer(borrow::<P>(plugin).parse(&text.to_str(), on_functions), out)
        }
        extern "C" fn pass_at<P: Plugin>(
            plugin: *const c_void,
            point: ExtensionPoint,
            out: &mut MaybeUninit<RawPass>,
        ) -> bool {
            answer(borrow::<P>(plugin).pass_at(point), out)
        }
        Self {
            plugin: from_ref(plugin).cast(),
            name_passes: name_passes::<P>,
            parse: parse::<P>,
            pass_at: pass_at::<P>,
        }
    }
}

/// Runs `pipeline`, or with none the passes that precede code generation, in a pass manager
/// of its own. The error is that of LLVM's parser. The passes may erase anything.
pub fn run_pipeline(
    plugin: &impl Plugin,
    module: Module,
    machine: Option<Machine>,
    pipeline: Option<&str>,
) -> Result<(), String> {
    let _scope = HandleScope::llvm_passes();
    let mut error = String::new();
    let pipeline = pipeline.map(Text::new);
    let pipeline = pipeline.as_ref().map_or(null(), from_ref);
    let (machine, hooks) = (Machine::raw(machine), Hooks::new(plugin));
    let ran = llvm!(gp_run_pipeline(module.raw(), machine, hooks, pipeline, Sink::new(&mut error)));
    if ran { Ok(()) } else { Err(error) }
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
        llvm!(gp_register(pass_builder, Hooks::new(P::instance())));
    }
    extern "C" fn before_code_generation<P: Loadable>(
        module: LLVMModuleRef,
        machine: LLVMTargetMachineRef,
        _file_type: c_int,
        _output: *mut c_void,
    ) -> bool {
        let (plugin, module, machine) =
            (P::instance(), Module::wrap(module), Machine::wrap(machine));
        plugin.before_code_generation(module, machine);
        // With no text to parse there is no error.
        let _ = run_pipeline(plugin, module, Some(machine), None);
        false
    }

    if let Err(message) = check_host_version() {
        eprintln!("error: {message}");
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
            (&raw mut (*out).before_code_generation).write(before_code_generation::<P>);
        }
    }
}
