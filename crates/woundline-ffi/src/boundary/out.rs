//! Writing results through the pointers that C provides.

use std::{ffi::CString, mem::MaybeUninit, ptr};

use crate::boundary::{
    status::{CallResult, null},
    structs::{Extensible, stated_size},
};

pub(crate) fn c_text(text: impl Into<String>) -> CString {
    CString::new(text.into().replace('\0', "\\0")).unwrap_or_default()
}

/// Where a result goes. It is checked before the call does anything.
pub(crate) struct Out<T> {
    pointer: *mut T,
    /// The size that the caller stated, for an [`Extensible`] struct.
    size: Option<usize>,
}

impl<T> Out<T> {
    /// `pointer` is null, or may be written for as long as this lives.
    pub(crate) unsafe fn optional(pointer: *mut T) -> Self {
        Self { pointer, size: None }
    }

    /// Like [`optional`](Self::optional), but null is an error.
    pub(crate) unsafe fn required(what: &str, pointer: *mut T) -> CallResult<Self> {
        if pointer.is_null() { Err(null(what)) } else { Ok(Self { pointer, size: None }) }
    }

    pub(crate) fn put(self, value: T) -> CallResult {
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

impl<T: Extensible> Out<T> {
    /// Like [`required`](Self::required), for as many bytes as the struct's first field says.
    pub(crate) unsafe fn sized(what: &str, pointer: *mut T) -> CallResult<Self> {
        // SAFETY: the caller's promise.
        Ok(Self { pointer, size: Some(unsafe { stated_size(what, pointer) }?) })
    }

    /// Like [`sized`](Self::sized), but null is allowed.
    pub(crate) unsafe fn optional_sized(what: &str, pointer: *mut T) -> CallResult<Self> {
        // SAFETY: the caller's promise.
        unsafe {
            if pointer.is_null() { Ok(Self::optional(pointer)) } else { Self::sized(what, pointer) }
        }
    }
}

impl<T> Out<*mut T> {
    /// Like [`required`](Self::required). It writes null at once, so a failed call leaves no
    /// dangling handle.
    pub(crate) unsafe fn handle(what: &str, pointer: *mut *mut T) -> CallResult<Self> {
        // SAFETY: the caller's promise.
        unsafe {
            Self::required(what, pointer)?
                .put(ptr::null_mut())
                .and_then(|()| Self::required(what, pointer))
        }
    }

    pub(crate) fn put_boxed(self, value: T) -> CallResult {
        self.put(Box::into_raw(Box::new(value)))
    }
}

/// Zeroes a buffer from C, which may be uninitialised, so that safe code can write to it.
pub(crate) fn zeroed(buffer: &mut [MaybeUninit<u8>]) -> &mut [u8] {
    buffer.fill(MaybeUninit::new(0));
    // SAFETY: every byte has just been written.
    unsafe { buffer.assume_init_mut() }
}
