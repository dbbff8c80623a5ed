//! Structs that start with their size, so that later releases can add fields to them.

use std::{mem::MaybeUninit, ptr, slice};

use crate::boundary::status::{CallResult, bad_argument, null};

/// No struct will ever be this large, so a greater `size` means that the caller left it unset.
const LARGEST_STRUCT: usize = 4096;

/// A struct that starts with its size, and that later releases may lengthen.
///
/// # Safety
///
/// It is `repr(C)`, starts with a `u32`, and any bytes make a value of it if it is ever read.
pub(crate) unsafe trait Extensible: Sized {
    /// Where its last field ended in the first header that had it. This never changes, since
    /// programs that were built against that header still pass that size.
    const FIRST_SIZE: usize;
}

/// `pointer` is null, or points to as many bytes as its first field says.
pub(crate) unsafe fn stated_size<T: Extensible>(
    what: &str,
    pointer: *const T,
) -> CallResult<usize> {
    if pointer.is_null() {
        return Err(null(what));
    }
    // SAFETY: the caller's promise.
    let size = unsafe { pointer.cast::<u32>().read_unaligned() } as usize;
    if !(T::FIRST_SIZE..=LARGEST_STRUCT).contains(&size) {
        return Err(bad_argument(format!("`{what}->size` is {size}; set it to `sizeof *{what}`")));
    }
    Ok(size)
}

/// Reads a struct from an older or newer header. Fields that the caller lacks read as zero, and
/// fields that this library lacks must be zero.
pub(crate) unsafe fn read_struct<T: Extensible>(what: &str, pointer: *const T) -> CallResult<T> {
    // SAFETY: the caller's promise covers `size` bytes, and `Extensible` allows any bytes.
    unsafe {
        let (size, mut value) = (stated_size(what, pointer)?, MaybeUninit::<T>::zeroed());
        let (known, bytes) = (size.min(size_of::<T>()), pointer.cast::<u8>());
        if slice::from_raw_parts(bytes.add(known), size - known).iter().any(|byte| *byte != 0) {
            return Err(bad_argument(format!(
                "`{what}` uses a field that is newer than this library"
            )));
        }
        ptr::copy_nonoverlapping(bytes, value.as_mut_ptr().cast(), known);
        Ok(value.assume_init())
    }
}
