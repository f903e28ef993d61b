//! The runtime functions on integers and pointers, with their prototypes.

use gpupasses_bridge::ir::{Function, Type, TypeKind, Value};

use self::CType::*;
use super::frame::{Body, Frame};
use super::heap::{ALIGNED_DELETE, ALIGNED_NEW, DELETE, NEW};
use super::{ctype, heap, integers, per_thread, print, search, sorting, strings};
use crate::framework::context::Cx;
use crate::target::spaces::GENERIC;

#[derive(Clone, Copy)]
enum CType {
    Void,
    Int,
    /// `long`, `long long` or `size_t`, of 64 bits.
    Long,
    /// The same, of 32 or 64 bits.
    AnyLong,
    /// A generic pointer.
    Pointer,
    /// In any address space. A result points into the first argument, and has its type.
    AnyPointer,
}

/// What a function depends on, which decides when it is supplied.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Needs {
    Nothing,
    /// `malloc` and `free`, whoever defines them.
    Malloc,
    /// Data or functions that a C library would have its own versions of.
    State,
    /// The headers that our `malloc` gives its blocks.
    OwnHeap,
    /// The service that prints.
    Host,
}

/// The names that share a body, their prototype with the result type first, and the body.
type Row = (&'static [&'static str], &'static [CType], Body);

const STATELESS: &[Row] = &[
    (&["memcmp", "bcmp"], &[Int, AnyPointer, AnyPointer, AnyLong], strings::memcmp),
    (&["memcpy"], &[AnyPointer, AnyPointer, AnyPointer, AnyLong], strings::memcpy),
    (&["memmove"], &[AnyPointer, AnyPointer, AnyPointer, AnyLong], strings::memmove),
    (&["memset"], &[AnyPointer, AnyPointer, Int, AnyLong], strings::memset),
    (&["mempcpy"], &[Pointer, Pointer, Pointer, Long], strings::mempcpy),
    (&["memccpy"], &[Pointer, Pointer, Pointer, Int, Long], strings::memccpy),
    (&["bcopy"], &[Void, Pointer, Pointer, Long], strings::bcopy),
    (&["bzero"], &[Void, Pointer, Long], strings::bzero),
    (&["strlen"], &[AnyLong, AnyPointer], strings::length),
    (&["strnlen"], &[AnyLong, AnyPointer, AnyLong], strings::length),
    (&["strcmp"], &[Int, AnyPointer, AnyPointer], strings::compare),
    (&["strncmp"], &[Int, AnyPointer, AnyPointer, AnyLong], strings::compare),
    (&["strcasecmp"], &[Int, Pointer, Pointer], strings::compare_ignoring_case),
    (&["strncasecmp"], &[Int, Pointer, Pointer, Long], strings::compare_ignoring_case),
    (&["strcpy"], &[AnyPointer, AnyPointer, AnyPointer], strings::copy),
    (&["strncpy"], &[AnyPointer, AnyPointer, AnyPointer, AnyLong], strings::copy),
    (&["stpcpy"], &[Pointer, Pointer, Pointer], strings::copy_to_end),
    (&["stpncpy"], &[Pointer, Pointer, Pointer, Long], strings::copy_to_end),
    (&["strcat"], &[AnyPointer, AnyPointer, AnyPointer], strings::append),
    (&["strncat"], &[AnyPointer, AnyPointer, AnyPointer, AnyLong], strings::append),
    (&["strlcpy"], &[Long, Pointer, Pointer, Long], strings::strlcpy),
    (&["strlcat"], &[Long, Pointer, Pointer, Long], strings::strlcat),
    (&["memchr"], &[AnyPointer, AnyPointer, Int, AnyLong], search::memchr),
    (&["memrchr"], &[Pointer, Pointer, Int, Long], search::memrchr),
    (&["memmem"], &[Pointer, Pointer, Long, Pointer, Long], search::memmem),
    (&["strchr"], &[AnyPointer, AnyPointer, Int], search::strchr),
    (&["strrchr"], &[AnyPointer, AnyPointer, Int], search::strrchr),
    (&["strchrnul"], &[Pointer, Pointer, Int], search::strchrnul),
    (&["strspn"], &[Long, Pointer, Pointer], search::strspn),
    (&["strcspn"], &[Long, Pointer, Pointer], search::strcspn),
    (&["strpbrk"], &[Pointer, Pointer, Pointer], search::strpbrk),
    (&["strstr"], &[Pointer, Pointer, Pointer], search::strstr),
    (&["strsep"], &[Pointer, Pointer, Pointer], search::strsep),
    (&["strtok_r"], &[Pointer, Pointer, Pointer, Pointer], search::strtok_r),
    (&["isalnum", "isalpha", "isascii", "isblank", "iscntrl"], &[Int, Int], ctype::classify),
    (&["isdigit", "isgraph", "islower", "isprint"], &[Int, Int], ctype::classify),
    (&["ispunct", "isspace", "isupper", "isxdigit"], &[Int, Int], ctype::classify),
    (&["tolower"], &[Int, Int], ctype::tolower),
    (&["toupper"], &[Int, Int], ctype::toupper),
    (&["toascii"], &[Int, Int], ctype::toascii),
    (&["abs"], &[Int, Int], integers::absolute),
    (&["labs", "llabs", "imaxabs"], &[AnyLong, AnyLong], integers::absolute),
    (&["atoi"], &[Int, Pointer], integers::atoi),
    (&["atol", "atoll"], &[Long, Pointer], integers::atoi),
    (&["qsort"], &[Void, Pointer, Long, Long, Pointer], sorting::qsort),
    (&["bsearch"], &[Pointer, Pointer, Pointer, Long, Long, Pointer], sorting::bsearch),
    (&["abort", "__cxa_pure_virtual", "__cxa_deleted_virtual"], &[Void], trap),
];

const STRTOL: &[CType] = &[Long, Pointer, Pointer, Int];

const STATEFUL: &[Row] = &[
    (&["__errno_location"], &[Pointer], per_thread::errno_location),
    (&["__ctype_b_loc"], &[Pointer], ctype::class_table),
    (&["__ctype_tolower_loc"], &[Pointer], ctype::lower_table),
    (&["__ctype_toupper_loc"], &[Pointer], ctype::upper_table),
    (&["strtok"], &[Pointer, Pointer, Pointer], search::strtok),
    (&["strtol", "strtoll", "strtoimax"], STRTOL, integers::strtol),
    (&["strtoul", "strtoull", "strtoumax"], STRTOL, integers::strtoul),
    (&["__isoc23_strtol", "__isoc23_strtoll", "__isoc23_strtoimax"], STRTOL, integers::strtol),
    (&["__isoc23_strtoul", "__isoc23_strtoull", "__isoc23_strtoumax"], STRTOL, integers::strtoul),
    (&["__assert_fail"], &[Void, Pointer, Pointer, Int, Pointer], print::assert_fail),
    (&["fflush"], &[Int, Pointer], print::fflush),
    // Only landing pads call these, and the last may have its address taken.
    (&["__cxa_guard_abort"], &[Void, AnyPointer], trap),
    (&["__cxa_end_catch", "_ZSt9terminatev"], &[Void], trap),
];

const ON_MALLOC: &[Row] = &[
    (&["calloc"], &[Pointer, Long, Long], heap::calloc),
    (&["strdup"], &[Pointer, Pointer], strings::duplicate),
    (&["strndup"], &[Pointer, Pointer, Long], strings::duplicate),
    (&["reallocarray"], &[Pointer, Pointer, Long, Long], heap::reallocarray),
    (&["posix_memalign"], &[Int, Pointer, Long, Long], heap::posix_memalign),
    (&[NEW], &[Pointer, Long], heap::new),
    (&[ALIGNED_NEW], &[Pointer, Long, Long], heap::new),
    (&["_Znam"], &[Pointer, Long], heap::new_array),
    (&["_ZnamSt11align_val_t"], &[Pointer, Long, Long], heap::new_array),
    (&["_ZnwmRKSt9nothrow_t", "_ZnamRKSt9nothrow_t"], &[Pointer, Long, Pointer], heap::new_nothrow),
    (
        &["_ZnwmSt11align_val_tRKSt9nothrow_t", "_ZnamSt11align_val_tRKSt9nothrow_t"],
        &[Pointer, Long, Long, Pointer],
        heap::new_nothrow,
    ),
    (&[DELETE], &[Void, Pointer], heap::delete),
    (&[ALIGNED_DELETE], &[Void, Pointer, Long], heap::delete),
    (&["_ZdaPv"], &[Void, Pointer], heap::other_delete),
    (&["_ZdlPvm", "_ZdaPvm", "_ZdaPvSt11align_val_t"], &[Void, Pointer, Long], heap::other_delete),
    (
        &["_ZdlPvmSt11align_val_t", "_ZdaPvmSt11align_val_t"],
        &[Void, Pointer, Long, Long],
        heap::other_delete,
    ),
    (
        &["_ZdlPvRKSt9nothrow_t", "_ZdaPvRKSt9nothrow_t"],
        &[Void, Pointer, Pointer],
        heap::other_delete,
    ),
    (
        &["_ZdlPvSt11align_val_tRKSt9nothrow_t", "_ZdaPvSt11align_val_tRKSt9nothrow_t"],
        &[Void, Pointer, Long, Pointer],
        heap::other_delete,
    ),
];

const OWN_HEAP: &[Row] = &[
    (&["malloc"], &[Pointer, Long], heap::malloc),
    (&["free"], &[Void, Pointer], heap::free),
    (&["realloc"], &[Pointer, Pointer, Long], heap::realloc),
    (&["aligned_alloc", "memalign"], &[Pointer, Long, Long], heap::aligned_alloc),
];

const PRINTING: &[Row] = &[
    (&["printf"], &[Int, Pointer], print::printf),
    (&["fprintf"], &[Int, Pointer, Pointer], print::printf),
    (&["vprintf"], &[Int, Pointer, Pointer], print::vprintf),
    (&["vfprintf"], &[Int, Pointer, Pointer, Pointer], print::vprintf),
    (&["puts"], &[Int, Pointer], print::puts),
    (&["fputs"], &[Int, Pointer, Pointer], print::puts),
    (&["putchar"], &[Int, Int], print::putchar),
    (&["putc", "fputc"], &[Int, Int, Pointer], print::putchar),
    (&["fwrite"], &[Long, Pointer, Long, Long, Pointer], print::fwrite),
];

const GROUPS: [(Needs, &[Row]); 5] = [
    (Needs::Nothing, STATELESS),
    (Needs::State, STATEFUL),
    (Needs::Malloc, ON_MALLOC),
    (Needs::OwnHeap, OWN_HEAP),
    (Needs::Host, PRINTING),
];

fn named(name: &str) -> Option<(Needs, &'static Row)> {
    let mut rows = GROUPS.iter().flat_map(|(needs, rows)| rows.iter().map(|row| (*needs, row)));
    rows.find(|(_, (names, ..))| names.contains(&name))
}

/// The type of the function `name`, as C on a 64-bit target declares it.
pub fn signature<'c>(cx: &Cx<'c>, name: &str) -> Type<'c> {
    let (_, (_, prototype, _)) = named(name).expect("a function of the table");
    let context = cx.module.context();
    let type_of = |part: &CType| match part {
        Void => context.void(),
        Int => context.int(32),
        Long | AnyLong => context.int(64),
        Pointer | AnyPointer => context.pointer(GENERIC),
    };
    type_of(&prototype[0]).function(&prototype[1..].iter().map(type_of).collect::<Vec<_>>())
}

/// The function that has the name and the prototype of `declaration`.
pub fn row_for(cx: &Cx, declaration: Function) -> Option<(Needs, Body)> {
    let name = declaration.name();
    let (needs, &(_, prototype, body)) = named(&name)?;
    let types = declaration.signature().parts();
    let fits = |(expected, ty): (&CType, &Type)| match (expected, ty.kind()) {
        (Pointer, _) => *ty == cx.module.context().pointer(GENERIC),
        (Void, TypeKind::Void)
        | (Int, TypeKind::Int(32))
        | (Long, TypeKind::Int(64))
        | (AnyLong, TypeKind::Int(32 | 64))
        | (AnyPointer, TypeKind::Pointer { .. }) => true,
        _ => false,
    };
    let is_standard = prototype.len() == types.len()
        && prototype.iter().zip(&types).all(fits)
        && (!matches!(prototype[0], AnyPointer) || types[0] == types[1]);
    let can_define = print::format_index(&name).is_none()
        || (declaration.signature().is_variadic() && print::can_define_variadic(cx));
    (is_standard && can_define).then_some((needs, body))
}

fn trap<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    frame.trap();
    None
}
