//! What happens where the vendor's math library is not installed. That is found out only once a
//! lowering needs it. The portable routines then stand in, unless `vendor` rules them out.

use gpupasses_bridge::ir::Instruction;

use super::Lowering;
use crate::framework::context::Cx;
use crate::libraries::Library;
use crate::libraries::files::{self, LibraryError};
use crate::libraries::search::Environment;

/// Why the library was not found, if it was not.
pub fn missing_library<'a>(cx: &'a Cx) -> Option<&'a str> {
    let search = || {
        let (library, environment) = (Library::for_math(cx.gpu), Environment::of_process());
        let error = files::find(cx.module.context(), library, cx.options, &environment).err()?;
        // A file that the user chose badly is an error, which linking reports.
        matches!(error, LibraryError::NotFound { .. }).then(|| error.to_string())
    };
    cx.missing_math_library.get_or_init(search).as_deref()
}

/// Whether `lowering` ends in a function that neither the module nor a library has.
fn lacks_function(lowering: &Lowering) -> bool {
    let is_linked = |symbol: String| {
        let function = lowering.cx.module.function(&symbol);
        function.is_some_and(|function| !function.is_declaration() && !function.is_local())
    };
    !lowering.library_symbol().is_none_or(is_linked) && missing_library(lowering.cx).is_some()
}

/// Whether `lowering` would leave a call that nothing here can define.
pub fn is_unavailable(lowering: &Lowering) -> bool {
    lowering.cx.options.vendor && lacks_function(lowering)
}

/// Whether a portable routine must take the place of the library's function.
pub fn needs_stand_in(lowering: &Lowering) -> bool {
    !lowering.cx.options.vendor && lacks_function(lowering)
}

pub fn warn_of_stand_in<'c>(cx: &Cx<'c>, site: Instruction<'c>) {
    let reason = missing_library(cx).expect("a stand-in for a missing library");
    let message = format!(
        "math uses the portable routines, because {reason}; \
         or give the parameter 'portable' to choose them without this warning"
    );
    cx.warn_once("gpupasses-portable-stand-ins", site, message);
}
