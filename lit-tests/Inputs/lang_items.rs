//! What rustc needs of `core`, for the tests that do without it.

#[lang = "pointee_sized"]
pub trait PointeeSized {}
#[lang = "meta_sized"]
pub trait MetaSized: PointeeSized {}
#[lang = "sized"]
pub trait Sized: MetaSized {}
#[lang = "copy"]
pub trait Copy {}
impl Copy for bool {}
impl Copy for f64 {}
impl Copy for i32 {}
impl Copy for u32 {}
impl<T> Copy for *mut T {}
