//! How arguments and results cross into LLVM and the shim.

use std::borrow::Cow;
use std::ffi::{CStr, CString, c_char, c_void};
use std::marker::PhantomData;

/// Calls a function of LLVM or the shim that erases and frees nothing that has a handle. A call
/// that does has an `unsafe` block and an argument of its own.
macro_rules! llvm {
    ($function:ident($($argument:expr),* $(,)?)) => {{
        // SAFETY: a handle's `raw` gives only a live object of the handle's class, and any other
        // pointer is borrowed for this statement. What more the function requires, the calling
        // method has asserted.
        unsafe { $function($($argument),*) }
    }};
}

/// The name of a value that needs none.
pub const UNNAMED: *const c_char = c"".as_ptr();

/// Borrowed bytes: `Text` in shim.h.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Text<'a> {
    data: *const u8,
    size: usize,
    borrow: PhantomData<&'a [u8]>,
}

impl<'a> Text<'a> {
    pub fn new(bytes: &'a (impl AsRef<[u8]> + ?Sized)) -> Self {
        let bytes = bytes.as_ref();
        Self { data: bytes.as_ptr(), size: bytes.len(), borrow: PhantomData }
    }

    pub fn as_bytes(self) -> &'a [u8] {
        // SAFETY: whoever made the `Text`, here or in the shim, borrowed it for `'a`.
        unsafe { bytes(self.data.cast(), self.size) }
    }

    pub fn to_str(self) -> Cow<'a, str> {
        lossy(self.as_bytes())
    }
}

/// Lets the shim append to a string: `Sink` in shim.h.
#[repr(C)]
pub struct Sink<'a> {
    string: *mut c_void,
    append: extern "C" fn(*mut c_void, Text),
    borrow: PhantomData<&'a mut String>,
}

impl<'a> Sink<'a> {
    pub fn new(string: &'a mut String) -> Self {
        extern "C" fn append(string: *mut c_void, text: Text) {
            // SAFETY: `new` took this pointer from a string that stays borrowed.
            unsafe { &mut *string.cast::<String>() }.push_str(&text.to_str());
        }
        Self { string: std::ptr::from_mut(string).cast(), append, borrow: PhantomData }
    }
}

/// # Safety
/// `data` is null, or points to `size` bytes that stay as they are for `'a`.
pub unsafe fn bytes<'a>(data: *const c_char, size: usize) -> &'a [u8] {
    if data.is_null() {
        return &[];
    }
    // SAFETY: the caller's promise.
    unsafe { std::slice::from_raw_parts(data.cast(), size) }
}

/// `String::from_utf8_lossy`, which by itself is slow on the valid text that nearly all is.
fn lossy(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
}

/// Copies a string that LLVM returns together with its length.
pub fn copy_sized<N: Default + TryInto<usize>>(
    get: impl FnOnce(&mut N) -> *const c_char,
) -> String {
    let mut size = N::default();
    let data = get(&mut size);
    // SAFETY: every caller passes on LLVM's own pointer and length, and it is copied at once.
    lossy(unsafe { bytes(data, size.try_into().unwrap_or(0)) }).into_owned()
}

/// Copies a C string that LLVM keeps.
pub fn copy(string: *const c_char) -> String {
    if string.is_null() {
        return String::new();
    }
    // SAFETY: every caller passes on a terminated string that LLVM has just returned.
    unsafe { CStr::from_ptr(string) }.to_string_lossy().into_owned()
}

/// Copies and frees a C string that LLVM handed over.
pub fn take(message: *mut c_char) -> String {
    let string = copy(message);
    // SAFETY: the string was ours, and nothing refers to it any more.
    unsafe { llvm_sys::core::LLVMDisposeMessage(message) };
    string
}

/// `string` up to its first NUL.
pub fn c_string(string: &str) -> CString {
    CString::new(string.split('\0').next().unwrap_or_default()).unwrap_or_default()
}

/// Lets the shim append to a vector: `List` in shim.h.
#[repr(C)]
pub struct List<'a, T> {
    vector: *mut c_void,
    push: extern "C" fn(*mut c_void, &T),
    borrow: PhantomData<&'a mut Vec<T>>,
}

impl<'a, T: Copy> List<'a, T> {
    pub fn new(vector: &'a mut Vec<T>) -> Self {
        // It cannot panic: running out of memory aborts.
        extern "C" fn push<T: Copy>(vector: *mut c_void, item: &T) {
            // SAFETY: `new` took this pointer from a vector that stays borrowed.
            unsafe { &mut *vector.cast::<Vec<T>>() }.push(*item);
        }
        Self { vector: std::ptr::from_mut(vector).cast(), push, borrow: PhantomData }
    }
}
