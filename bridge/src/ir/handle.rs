//! Detects the use of a value after it was erased. The crate's documentation has the design.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::ffi::c_void;
use std::hash::{BuildHasherDefault, Hash, Hasher};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use llvm_sys::prelude::LLVMValueRef;

unsafe extern "C" {
    fn gp_watcher_new(value: LLVMValueRef, on_delete: extern "C" fn(LLVMValueRef)) -> *mut c_void;
    fn gp_watcher_free(watcher: *mut c_void);
}

/// Advances at each erasure. It is shared only because a thread-local is slow to reach from a
/// shared library: another thread's tick costs this one a look-up, and changes no answer.
static CLOCK: AtomicU64 = AtomicU64::new(0);

thread_local! {
    static LOG: RefCell<ErasureLog> = const { RefCell::new(ErasureLog::starting_at(0)) };
    /// While a Rust pass runs, the function that it runs on, which is null for a module pass.
    static RUNNING_PASS: Cell<Option<LLVMValueRef>> = const { Cell::new(None) };
}

fn tick() -> u64 {
    CLOCK.fetch_add(1, Relaxed) + 1
}

/// The address of a value, and a time at which the value was alive.
#[derive(Clone, Copy)]
pub(super) struct Handle {
    address: LLVMValueRef,
    alive_at: u64,
}

impl Handle {
    /// `address` is that of a live value.
    #[inline]
    pub fn new(address: LLVMValueRef) -> Self {
        Self { address, alive_at: CLOCK.load(Relaxed) }
    }

    /// The address, which is that of a live value: anything else panics.
    #[inline]
    pub fn get(self) -> LLVMValueRef {
        if self.alive_at != CLOCK.load(Relaxed) {
            self.assert_alive();
        }
        self.address
    }

    #[cold]
    fn assert_alive(self) {
        if let Some(reason) = self.why_invalid() {
            panic!("a value is used after {reason}");
        }
    }

    pub fn is_alive(self) -> bool {
        self.alive_at == CLOCK.load(Relaxed) || self.why_invalid().is_none()
    }

    fn why_invalid(self) -> Option<&'static str> {
        LOG.with_borrow(|log| {
            if self.alive_at < log.start {
                return Some("the end of its pass, or after LLVM's passes ran");
            }
            let erased_at = *log.erased_at.get(&self.address)?;
            (self.alive_at < erased_at).then_some("it was erased")
        })
    }
}

impl PartialEq for Handle {
    fn eq(&self, other: &Self) -> bool {
        self.address == other.address
    }
}

impl Eq for Handle {}

impl Hash for Handle {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.address.hash(state);
    }
}

/// What this thread has erased since `start`. Older handles have expired.
struct ErasureLog {
    start: u64,
    /// The last erasure at each address.
    erased_at: AddressMap<u64>,
    watchers: AddressMap<Watcher>,
}

impl ErasureLog {
    const fn starting_at(start: u64) -> Self {
        Self {
            start,
            erased_at: HashMap::with_hasher(BuildHasherDefault::new()),
            watchers: HashMap::with_hasher(BuildHasherDefault::new()),
        }
    }
}

/// Invalidates every handle to `value`, which is being erased.
pub(super) extern "C" fn log_erasure(value: LLVMValueRef) {
    LOG.with_borrow_mut(|log| {
        log.erased_at.insert(value, tick());
        log.watchers.remove(&value);
    });
}

/// An `llvm::CallbackVH` that calls [`log_erasure`].
struct Watcher(*mut c_void);

impl Drop for Watcher {
    fn drop(&mut self) {
        // SAFETY: the watcher is ours. It is dropped with its value at the latest, so its context
        // is alive. LLVM lets a value handle be destroyed from within its own callback.
        unsafe { gp_watcher_free(self.0) }
    }
}

/// Has LLVM tell us if it erases the live `value`.
pub(super) fn watch(value: LLVMValueRef) {
    let new = || Watcher(llvm!(gp_watcher_new(value, log_erasure)));
    LOG.with_borrow_mut(|log| _ = log.watchers.entry(value).or_insert_with(new));
}

/// Invalidates all of this thread's handles to values, and so can forget the erasures.
fn expire_all() {
    LOG.set(ErasureLog::starting_at(tick()));
}

/// Whether a function pass is running on `value`, which the pass manager will go on to use.
pub(super) fn is_pass_running_on(value: LLVMValueRef) -> bool {
    RUNNING_PASS.get() == Some(value)
}

/// Held while control passes between LLVM's pass manager and Rust.
pub(crate) struct HandleScope {
    outer_pass: Option<LLVMValueRef>,
    expires_handles: bool,
}

impl HandleScope {
    /// For the run of a Rust pass on `function`, or with null on a module. Handles expire at its
    /// end, unless it is a step of another pass: then none of LLVM's passes runs next.
    pub fn rust_pass(function: LLVMValueRef) -> Self {
        let outer_pass = RUNNING_PASS.replace(Some(function));
        Self { outer_pass, expires_handles: outer_pass.is_none() }
    }

    /// For a run of LLVM's passes, which may erase anything. Handles expire at both ends.
    pub fn llvm_passes() -> Self {
        expire_all();
        Self { outer_pass: RUNNING_PASS.take(), expires_handles: true }
    }
}

impl Drop for HandleScope {
    fn drop(&mut self) {
        RUNNING_PASS.set(self.outer_pass);
        if self.expires_handles {
            expire_all();
        }
    }
}

type AddressMap<T> = HashMap<LLVMValueRef, T, BuildHasherDefault<AddressHasher>>;

/// Fibonacci hashing. The default hasher would be most of the cost of a look-up.
#[derive(Default)]
struct AddressHasher(u64);

impl Hasher for AddressHasher {
    fn write(&mut self, _: &[u8]) {
        unreachable!("an address is hashed as a usize")
    }

    fn write_usize(&mut self, address: usize) {
        self.0 = (address as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
