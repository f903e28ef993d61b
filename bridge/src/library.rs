//! A bitcode library, of which only what is needed is ever read.

use llvm_sys::prelude::{LLVMContextRef, LLVMModuleRef, LLVMValueRef};

use crate::ffi::{Sink, Text};
use crate::ir::{Context, Function, Module, OwnedModule};

unsafe extern "C" {
    fn gp_library_open(context: LLVMContextRef, bitcode: Text, message: Sink) -> LLVMModuleRef;
    fn gp_library_producer(bitcode: Text, out: Sink);
    fn gp_library_read_function(function: LLVMValueRef, message: Sink) -> bool;
    fn gp_library_link_into(library: LLVMModuleRef, module: LLVMModuleRef) -> bool;
}

/// The bitcode's producer string, such as `LLVM15.0.7`.
pub fn producer(bitcode: &[u8]) -> String {
    let mut producer = String::new();
    llvm!(gp_library_producer(Text::new(bitcode), Sink::new(&mut producer)));
    producer
}

pub struct Bitcode<'c>(OwnedModule<'c>);

impl<'c> Bitcode<'c> {
    /// Reads the symbols and no body. The error is LLVM's message.
    pub fn open(context: Context<'c>, bitcode: &'c [u8]) -> Result<Self, String> {
        let mut message = String::new();
        let raw =
            llvm!(gp_library_open(context.raw(), Text::new(bitcode), Sink::new(&mut message)));
        if raw.is_null() { Err(message) } else { Ok(Self(OwnedModule::wrap(raw))) }
    }

    /// Its functions have no blocks until they are [read](Self::read).
    pub fn module(&self) -> Module<'_> {
        self.0.get()
    }

    pub fn read(&self, function: Function) -> Result<(), String> {
        assert!(function.module() == self.module(), "{} is not in this library", function.value());
        let mut message = String::new();
        let read = llvm!(gp_library_read_function(function.raw(), Sink::new(&mut message)));
        if read { Ok(()) } else { Err(message) }
    }

    /// Moves into `module` the definitions that it declares and all that they use. LLVM erases
    /// those declarations, and reports a failure to the host itself.
    pub fn link_into(self, module: Module) -> bool {
        assert!(module.context() == self.module().context(), "the library is in another context");
        let module = module.raw_with_replaceable_globals_watched();
        // SAFETY: the shim takes over the library, to which no handle is left, and what the
        // linker may erase in the module is watched.
        unsafe { gp_library_link_into(self.0.into_raw(), module) }
    }
}
