//! The process's logger belongs to the host. One test, since a logger can be set only once.

use std::ffi::{CStr, c_char, c_void};
use std::ptr::{null, null_mut};
use std::sync::Mutex;

use gpupasses::Error;
use gpupasses::tooling::module_ref;
use gpupasses_bridge::ir::{OwnedContext, OwnedModule};
use log::{LevelFilter, Log, Metadata, Record};

gpupasses_bridge::link_llvm!();

unsafe extern "C" {
    fn LLVMContextCreate() -> *mut c_void;
    fn LLVMContextDispose(context: *mut c_void);
    fn LLVMModuleCreateWithNameInContext(name: *const c_char, context: *mut c_void) -> *mut c_void;
    fn LLVMSetTarget(module: *mut c_void, triple: *const c_char);
    fn gpupasses_run(
        module: *mut c_void,
        machine: *mut c_void,
        pipeline: *const c_char,
        parameters: *const c_char,
    ) -> *mut c_char;
    fn gpupasses_dispose_message(message: *mut c_char);
}

/// Keeps the messages, and panics on one that mentions `no-op-module`.
struct HostLogger(Mutex<Vec<String>>);

impl Log for HostLogger {
    fn enabled(&self, _: &Metadata) -> bool {
        true
    }

    fn log(&self, record: &Record) {
        let message = record.args().to_string();
        assert!(!message.contains("no-op-module"), "a faulty logger");
        self.0.lock().unwrap().push(message);
    }

    fn flush(&self) {}
}

fn run(pipeline: &str) -> Result<(), Error> {
    let context = OwnedContext::default();
    let ir = br#"target triple = "nvptx64-nvidia-cuda""#;
    let module = OwnedModule::parse(context.get(), "test", ir).unwrap();
    gpupasses::run(module_ref(module.get()), None, pipeline, None)
}

fn error_of_c_api(pipeline: &CStr) -> String {
    // SAFETY: each handle and string is live where it is used, and is disposed of once.
    unsafe {
        let context = LLVMContextCreate();
        let module = LLVMModuleCreateWithNameInContext(c"test".as_ptr(), context);
        LLVMSetTarget(module, c"nvptx64-nvidia-cuda".as_ptr());
        let message = gpupasses_run(module, null_mut(), pipeline.as_ptr(), null());
        assert!(!message.is_null());
        let text = CStr::from_ptr(message).to_string_lossy().into_owned();
        gpupasses_dispose_message(message);
        LLVMContextDispose(context);
        text
    }
}

#[test]
fn the_host_sets_its_logger_later_and_gets_the_records() {
    static LOGGER: HostLogger = HostLogger(Mutex::new(Vec::new()));
    run("gpu-clean-up").unwrap();
    assert_eq!(log::max_level(), LevelFilter::Off);
    log::set_logger(&LOGGER).unwrap();

    log::set_max_level(LevelFilter::Info);
    run("gpu-clean-up").unwrap();
    assert!(LOGGER.0.lock().unwrap().is_empty());
    log::set_max_level(LevelFilter::Trace);
    run("gpu-clean-up").unwrap();
    assert_eq!(*LOGGER.0.lock().unwrap(), ["running gpu-clean-up", "gpu-clean-up changed nothing"]);

    // The logger is also the way to panic outside a pass.
    assert!(matches!(run("no-op-module"), Err(Error::Internal(_))));
    assert!(error_of_c_api(c"no-op-module").starts_with("internal error: a faulty logger"));
}
