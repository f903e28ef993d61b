use std::ptr::null_mut;

use llvm_sys::prelude::{LLVMContextRef, LLVMMetadataRef, LLVMValueRef};

use super::List;
use crate::ffi::Text;
use crate::ir::{Context, Instruction};

unsafe extern "C" {
    fn gp_loop_id_get(terminator: LLVMValueRef) -> LLVMMetadataRef;
    fn gp_loop_id_set(terminator: LLVMValueRef, id: LLVMMetadataRef);
    fn gp_loop_id_options<'c>(id: LLVMMetadataRef, names: List<Text<'c>>);
    fn gp_loop_id_edit(
        context: LLVMContextRef,
        id: LLVMMetadataRef,
        removed: *const Text,
        removed_count: usize,
        added: *const Text,
        added_count: usize,
    ) -> LLVMMetadataRef;
}

/// The `!llvm.loop` node on the latches of a loop, which lists options such as
/// `llvm.loop.unroll.disable`. It lives as long as its context.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct LoopId<'c>(LLVMMetadataRef, Context<'c>);

impl<'c> LoopId<'c> {
    fn wrap_nullable(context: Context<'c>, raw: LLVMMetadataRef) -> Option<Self> {
        (!raw.is_null()).then_some(Self(raw, context))
    }

    fn raw(context: Context<'c>, id: Option<Self>) -> LLVMMetadataRef {
        assert!(
            id.is_none_or(|id| id.1 == context),
            "the loop metadata belongs to another context"
        );
        id.map_or(null_mut(), |id| id.0)
    }

    /// Whether `is_wanted` accepts the name of any option.
    pub fn has_option(self, is_wanted: impl Fn(&str) -> bool) -> bool {
        let mut names = Vec::new();
        llvm!(gp_loop_id_options(self.0, List::new(&mut names)));
        names.into_iter().any(|name| is_wanted(&name.to_str()))
    }

    /// A new node: the options of `id`, less those whose names start with one of `removed`, plus
    /// the `added` flags. None if that leaves it empty.
    pub fn edit(
        context: Context<'c>,
        id: Option<Self>,
        removed: &[&str],
        added: &[&str],
    ) -> Option<Self> {
        let [removed, added] =
            [removed, added].map(|names| names.iter().map(Text::new).collect::<Vec<_>>());
        Self::wrap_nullable(
            context,
            llvm!(gp_loop_id_edit(
                context.raw(),
                Self::raw(context, id),
                removed.as_ptr(),
                removed.len(),
                added.as_ptr(),
                added.len()
            )),
        )
    }
}

impl<'c> Instruction<'c> {
    pub fn loop_id(self) -> Option<LoopId<'c>> {
        LoopId::wrap_nullable(self.context(), llvm!(gp_loop_id_get(self.raw())))
    }

    /// All latches of a loop must get the same node.
    pub fn set_loop_id(self, id: Option<LoopId<'c>>) {
        llvm!(gp_loop_id_set(self.raw(), LoopId::raw(self.context(), id)));
    }
}
