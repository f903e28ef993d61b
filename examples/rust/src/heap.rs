//! Lets `alloc` use the GPU's heap, through the C functions that the plugin supplies.

use core::alloc::{GlobalAlloc, Layout};

unsafe extern "C" {
    fn aligned_alloc(alignment: usize, size: usize) -> *mut u8;
    fn free(block: *mut u8);
}

struct Heap;

// SAFETY: `aligned_alloc` returns null, or an unused block of that alignment and size.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: a layout's alignment is a power of two.
        unsafe { aligned_alloc(layout.align(), layout.size()) }
    }

    unsafe fn dealloc(&self, block: *mut u8, _: Layout) {
        // SAFETY: the caller has the block from `alloc`.
        unsafe { free(block) }
    }
}

#[global_allocator]
static HEAP: Heap = Heap;
