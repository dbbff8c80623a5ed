//! Pointers from C, wrapped so that safe code can check and use them.

use std::{
    ffi::{CStr, CString, c_char},
    mem::MaybeUninit,
    ptr, slice,
    sync::{Mutex, MutexGuard, PoisonError},
};

use woundline::Name;

use crate::context::{Fault, Outcome, WlStatus};

/// Far past any struct that there will ever be, so a greater `size` was left unset.
const LARGEST_STRUCT: usize = 4096;

fn null(what: &str) -> Fault {
    Fault(WlStatus::NullPointer, format!("`{what}` is null"))
}

pub(crate) fn bad_argument(why: String) -> Fault {
    Fault(WlStatus::BadArgument, why)
}

/// For what is whole whatever a panic interrupted.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn c_text(text: impl Into<String>) -> CString {
    CString::new(text.into().replace('\0', "\\0")).unwrap_or_default()
}

/// The value of an enum that has this number.
pub(crate) fn choose<T: Copy>(what: &str, number: u32, all: &[T]) -> Outcome<T> {
    all.get(number as usize)
        .copied()
        .ok_or_else(|| bad_argument(format!("{number} is no value of `{what}`")))
}

pub(crate) fn check_flags(flags: u32, known: u32) -> Outcome {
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
) -> Outcome<Option<&'a str>> {
    // SAFETY: the caller's promise.
    let text = (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) }.to_str());
    text.transpose().map_err(|error| {
        bad_argument(format!("`{what}` is not UTF-8, at byte {}", error.valid_up_to()))
    })
}

/// As [`optional_text`].
pub(crate) unsafe fn text<'a>(what: &str, pointer: *const c_char) -> Outcome<&'a str> {
    // SAFETY: the caller's promise.
    unsafe { optional_text(what, pointer) }?.ok_or_else(|| null(what))
}

/// As [`optional_text`]. Null and the empty string are no name.
pub(crate) unsafe fn name(what: &str, pointer: *const c_char) -> Outcome<Name> {
    // SAFETY: the caller's promise.
    let text = unsafe { optional_text(what, pointer) }?.filter(|text| !text.is_empty());
    Ok(text.map(Name::new).transpose()?.unwrap_or_default())
}

/// `pointer` is null, or starts `count` values. With none, it may be null.
pub(crate) unsafe fn items<'a, T>(what: &str, pointer: *const T, count: usize) -> Outcome<&'a [T]> {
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

/// As [`items`], to be written.
pub(crate) unsafe fn room<'a, T>(
    what: &str,
    pointer: *mut T,
    count: usize,
) -> Outcome<&'a mut [MaybeUninit<T>]> {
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

/// A struct that starts with its size, and that later releases may lengthen.
///
/// # Safety
///
/// It is `repr(C)`, starts with a `u32`, and any bytes make a value of it if it is ever read.
pub(crate) unsafe trait Growing: Sized {
    /// Its size in the first header that had it. Fix this number when a field is first added.
    const FIRST_SIZE: usize = size_of::<Self>();
}

/// `pointer` is null, or starts as many bytes as its first field says.
unsafe fn stated_size<T: Growing>(what: &str, pointer: *const T) -> Outcome<usize> {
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

/// Fields that the caller's header lacks are zero, and those that this library lacks must be.
pub(crate) unsafe fn read<T: Growing>(what: &str, pointer: *const T) -> Outcome<T> {
    // SAFETY: the caller's promise covers `size` bytes, and `Growing` says that any make a value.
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

/// Where a result goes. It is checked before the call does anything.
pub(crate) struct Out<T> {
    pointer: *mut T,
    /// The caller's, for a struct that has one.
    size: Option<usize>,
}

impl<T> Out<T> {
    /// `pointer` is null, or may be written for as long as this lives.
    pub(crate) unsafe fn optional(pointer: *mut T) -> Self {
        Self { pointer, size: None }
    }

    /// As [`optional`](Self::optional).
    pub(crate) unsafe fn needed(what: &str, pointer: *mut T) -> Outcome<Self> {
        if pointer.is_null() { Err(null(what)) } else { Ok(Self { pointer, size: None }) }
    }

    pub(crate) fn put(self, value: T) -> Outcome {
        // SAFETY: the promise under which this was made. A struct with a size gets no more than that.
        unsafe {
            match self.size {
                Some(size) => {
                    let (bytes, known) = (self.pointer.cast::<u8>(), size.min(size_of::<T>()));
                    ptr::copy_nonoverlapping(ptr::from_ref(&value).cast(), bytes, known);
                    bytes.add(known).write_bytes(0, size - known);
                    bytes.cast::<u32>().write_unaligned(size as u32);
                }
                None if self.pointer.is_null() => {}
                None => self.pointer.write_unaligned(value),
            }
        }
        Ok(())
    }
}

impl<T: Growing> Out<T> {
    /// As [`optional`](Self::optional), for as many bytes as its first field says.
    pub(crate) unsafe fn sized(what: &str, pointer: *mut T) -> Outcome<Self> {
        // SAFETY: the caller's promise.
        Ok(Self { pointer, size: Some(unsafe { stated_size(what, pointer) }?) })
    }
}

impl<T> Out<*mut T> {
    /// As [`needed`](Self::needed). The handle is null until it is made.
    pub(crate) unsafe fn handle(what: &str, pointer: *mut *mut T) -> Outcome<Self> {
        // SAFETY: the caller's promise.
        unsafe {
            Self::needed(what, pointer)?
                .put(ptr::null_mut())
                .and_then(|()| Self::needed(what, pointer))
        }
    }

    pub(crate) fn give(self, value: T) -> Outcome {
        self.put(Box::into_raw(Box::new(value)))
    }
}

/// As [`items`], for a text file in any encoding.
pub(crate) unsafe fn file<'a>(
    what: &str,
    pointer: *const c_char,
    length: usize,
) -> Outcome<&'a [u8]> {
    // SAFETY: the caller's promise.
    unsafe { items(what, pointer.cast(), length) }
}
