//! Whether the vendor's math library is installed, found out only once a lowering needs it.

use std::cell::OnceCell;

use super::Lowering;
use crate::framework::context::Cx;
use crate::libraries::Library;
use crate::libraries::files::{self, LibraryError};
use crate::libraries::search::Environment;

#[derive(Default)]
pub struct Availability {
    not_found: OnceCell<Option<LibraryError>>,
}

impl Availability {
    pub fn is_missing(&self, cx: &Cx) -> bool {
        let search = || {
            let (library, environment) = (Library::for_math(cx.gpu), Environment::of_process());
            let error = files::find(cx.module.context(), library, cx.options, &environment).err();
            // A file that the user chose badly is an error, which linking reports.
            error.filter(|error| matches!(error, LibraryError::NotFound { .. }))
        };
        self.not_found.get_or_init(search).is_some()
    }

    /// Whether `lowering` ends in a function that neither the module nor a library has.
    pub fn prevents(&self, lowering: &Lowering) -> bool {
        let is_linked = |symbol: String| {
            let function = lowering.cx.module.function(&symbol);
            function.is_some_and(|function| !function.is_declaration() && !function.is_local())
        };
        !lowering.library_symbol().is_none_or(is_linked) && self.is_missing(lowering.cx)
    }

    /// Why the library is missing, if that has been found.
    pub fn error(&self) -> Option<&LibraryError> {
        self.not_found.get()?.as_ref()
    }
}
