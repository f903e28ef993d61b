//! Serves functions that the module uses and does not define.

use std::cell::{OnceCell, RefCell};

use gpupasses_bridge::ir::{Function, Linkage, Value};

use crate::context::Cx;
use crate::supplied;
use crate::target::Target;
use crate::vendor::Library;
use crate::vendor::files::{self, LibraryError};
use crate::vendor::search::Environment;

pub fn used_declarations<'c>(cx: &Cx<'c>) -> Vec<Function<'c>> {
    let mut functions = cx.module.functions();
    functions.retain(|function| function.is_declaration() && function.is_used());
    functions
}

fn first_user(declaration: Function) -> Option<Function> {
    declaration.users().into_iter().rev().find_map(|user| Some(user.as_instruction()?.function()))
}

/// What a body for `declaration` is compiled for: the same as code that uses it.
pub fn target_for<'c>(cx: &Cx<'c>, declaration: Function<'c>) -> Target {
    let model = first_user(declaration).or_else(|| cx.functions().first().copied());
    cx.target(model.unwrap_or(declaration))
}

/// Gives `declaration` a body, over which a strong definition in another file wins.
pub fn define_weak<'c>(
    cx: &Cx<'c>,
    declaration: Function<'c>,
    target: &Target,
    body: impl FnOnce(&[Value<'c>]) -> Option<Value<'c>>,
) {
    declaration.set_linkage(Linkage::Weak);
    // A declaration's debug information is not valid on a definition.
    declaration.clear_metadata();
    declaration.remove_flag("strictfp");
    // Or an optimizer could recognize the body, and replace it by a call to itself.
    declaration.set_attribute("no-builtins", "");
    supplied::mark(declaration, target);
    supplied::define(cx.builder, declaration, body);
    cx.remark(declaration, || format!("supplied a weak definition of {}", declaration.value()));
}

/// Leaves to a later link the functions that need a vendor library which is not installed.
pub struct LibraryCheck<'a, 'c> {
    cx: &'a Cx<'c>,
    not_found: OnceCell<Option<LibraryError>>,
    left: RefCell<Vec<Function<'c>>>,
}

impl<'a, 'c> LibraryCheck<'a, 'c> {
    pub fn new(cx: &'a Cx<'c>) -> Self {
        Self { cx, not_found: OnceCell::new(), left: RefCell::default() }
    }

    /// Whether `declaration`, which needs the library, can be served.
    pub fn can_serve(&self, declaration: Function<'c>) -> bool {
        let cx = self.cx;
        let not_found = self.not_found.get_or_init(|| {
            let (library, environment) = (Library::for_math(cx.gpu), Environment::of_process());
            let error = files::find(cx.module.context(), library, cx.options, &environment).err();
            // A file that the user chose badly is an error, which linking reports.
            error.filter(|error| matches!(error, LibraryError::NotFound { .. }))
        });
        let mut left = self.left.borrow_mut();
        if not_found.is_some() && !left.contains(&declaration) {
            left.push(declaration);
        }
        not_found.is_none()
    }

    /// One warning for all that was left.
    pub fn warn(self) {
        let left = self.left.into_inner();
        if let (Some(&first), Some(Some(error))) = (left.first(), self.not_found.get()) {
            let names: Vec<_> = left.iter().map(|function| function.value().to_string()).collect();
            let message = format!("another file must define {}, because {error}", names.join(", "));
            self.cx.warn(first_user(first).unwrap_or(first), message);
        }
    }
}
