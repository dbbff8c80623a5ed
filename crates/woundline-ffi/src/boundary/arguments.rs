//! Checking the pointers, enums and flags that C passes in.

use std::{
    ffi::{CStr, c_char},
    mem::MaybeUninit,
    slice,
    time::Duration,
};

use woundline::Name;

use crate::boundary::status::{CallError, CallResult, bad_argument, null};

/// Element `number` of `all`, which lists a C enum's values in order.
pub(crate) fn enum_value<T: Copy>(what: &str, number: u32, all: &[T]) -> CallResult<T> {
    all.get(number as usize).copied().ok_or_else(|| no_such_value(what, number))
}

pub(crate) fn no_such_value(what: &str, number: u32) -> CallError {
    bad_argument(format!("{number} is no value of `{what}`"))
}

pub(crate) fn check_flags(flags: u32, known: u32) -> CallResult {
    if flags & !known == 0 {
        Ok(())
    } else {
        Err(bad_argument(format!("`flags` has unknown bits: {:#x}", flags & !known)))
    }
}

/// `pointer` is null, or came from `Box::into_raw` and is not used again.
pub(crate) unsafe fn free<T>(pointer: *mut T) {
    if !pointer.is_null() {
        // SAFETY: the caller's promise.
        drop(unsafe { Box::from_raw(pointer) });
    }
}

/// `None` for null. Otherwise `pointer` starts a string that ends in a zero.
pub(crate) unsafe fn optional_text<'a>(
    what: &str,
    pointer: *const c_char,
) -> CallResult<Option<&'a str>> {
    // SAFETY: the caller's promise.
    let text = (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) }.to_str());
    text.transpose().map_err(|error| {
        bad_argument(format!("`{what}` is not UTF-8, at byte {}", error.valid_up_to()))
    })
}

/// Like [`optional_text`], but null is an error.
pub(crate) unsafe fn text<'a>(what: &str, pointer: *const c_char) -> CallResult<&'a str> {
    // SAFETY: the caller's promise.
    unsafe { optional_text(what, pointer) }?.ok_or_else(|| null(what))
}

/// Like [`optional_text`]. Null and the empty string give the empty name.
pub(crate) unsafe fn optional_name(what: &str, pointer: *const c_char) -> CallResult<Name> {
    // SAFETY: the caller's promise.
    let text = unsafe { optional_text(what, pointer) }?.filter(|text| !text.is_empty());
    Ok(text.map(Name::new).transpose()?.unwrap_or_default())
}

/// `pointer` is null, or points to `count` values. Null is allowed when `count` is 0.
pub(crate) unsafe fn items<'a, T>(
    what: &str,
    pointer: *const T,
    count: usize,
) -> CallResult<&'a [T]> {
    match count {
        0 => Ok(&[]),
        _ if pointer.is_null() => Err(null(what)),
        _ if count > isize::MAX as usize / size_of::<T>() || !pointer.is_aligned() => {
            Err(bad_argument(format!("`{what}` is misaligned, or cannot be {count} long")))
        }
        // SAFETY: the caller's promise, and the checks above.
        _ => Ok(unsafe { slice::from_raw_parts(pointer, count) }),
    }
}

/// Like [`items`], for a buffer that the call fills.
pub(crate) unsafe fn items_mut<'a, T>(
    what: &str,
    pointer: *mut T,
    count: usize,
) -> CallResult<&'a mut [MaybeUninit<T>]> {
    // SAFETY: the caller's promise. No value is read, and `items` has checked the rest.
    unsafe {
        let checked = items(what, pointer.cast::<MaybeUninit<T>>(), count)?;
        Ok(if checked.is_empty() {
            &mut []
        } else {
            slice::from_raw_parts_mut(pointer.cast(), count)
        })
    }
}

/// Like [`items`], for the bytes of a text file in any encoding.
pub(crate) unsafe fn file<'a>(
    what: &str,
    pointer: *const c_char,
    length: usize,
) -> CallResult<&'a [u8]> {
    // SAFETY: the caller's promise.
    unsafe { items(what, pointer.cast(), length) }
}

pub(crate) fn span(what: &str, seconds: f64) -> CallResult<Duration> {
    Ok(Duration::from_secs_f64(woundline_core::check::within(what, seconds, 0.0..=1e12)?))
}

pub(crate) fn duration(now_s: f64) -> CallResult<Duration> {
    span("the time in seconds", now_s)
}
