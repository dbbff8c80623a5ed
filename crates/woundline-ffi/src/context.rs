//! Statuses, and the context that keeps the last error.

use std::{
    ffi::{CStr, CString, c_char},
    sync::{Arc, Mutex},
};

use woundline::{Error, ErrorKind};

use crate::boundary::{self, c_text, lock};

/// Rises with each release that adds to this header. Nothing is ever changed or removed.
pub const WL_ABI_VERSION: u32 = 1;

/// How a call went. Any other than `WL_STATUS_OK` has changed nothing, unless it is `WL_STATUS_PANIC`
/// or a console ran several commands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum WlStatus {
    /// It worked.
    Ok,
    /// A pointer that is needed is null.
    NullPointer,
    /// Text is not UTF-8, a number is in no enum, or a struct's `size` is wrong.
    BadArgument,
    /// The id's object is gone, or never existed.
    StaleId,
    /// A number is NaN or infinite.
    NotFinite,
    /// A number is outside its range, or a point is outside the map.
    OutOfRange,
    /// Nothing has this name.
    UnknownName,
    /// A file or command is malformed.
    Syntax,
    /// A pool is full, or an input is past a limit.
    Limit,
    /// The parts would not form a tree.
    Anatomy,
    /// The call makes no sense for its target.
    NotApplicable,
    /// This world or machine lacks what the call needs.
    Unavailable,
    /// A save or message is cut off, damaged or impossible.
    Corrupt,
    /// The role does not allow it, or the other end has turned it away.
    Refused,
    /// The library has a bug. The world that met it can only be freed.
    Panic,
}

pub(crate) struct Fault(pub(crate) WlStatus, pub(crate) String);

pub(crate) type Outcome<T = ()> = Result<T, Fault>;

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        let status = match error.kind() {
            ErrorKind::StaleId => WlStatus::StaleId,
            ErrorKind::NotFinite => WlStatus::NotFinite,
            ErrorKind::OutOfRange => WlStatus::OutOfRange,
            ErrorKind::UnknownName => WlStatus::UnknownName,
            ErrorKind::Syntax => WlStatus::Syntax,
            ErrorKind::Limit => WlStatus::Limit,
            ErrorKind::Anatomy => WlStatus::Anatomy,
            ErrorKind::Unavailable => WlStatus::Unavailable,
            ErrorKind::Corrupt => WlStatus::Corrupt,
            ErrorKind::Refused => WlStatus::Refused,
            _ => WlStatus::NotApplicable,
        };
        Self(status, error.to_string())
    }
}

/// Keeps the last error of all that is made from it. Give each thread its own.
#[derive(Clone, Default)]
pub struct WlContext(Arc<Mutex<CString>>);

impl WlContext {
    /// Runs a call, and keeps its error or its panic.
    pub(crate) fn guard(&self, call: impl FnOnce() -> Outcome) -> WlStatus {
        let outcome =
            std::panic::catch_unwind(std::panic::AssertUnwindSafe(call)).unwrap_or_else(|panic| {
                let text = panic
                    .downcast_ref::<String>()
                    .map(String::as_str)
                    .or(panic.downcast_ref::<&str>().copied());
                Err(Fault(
                    WlStatus::Panic,
                    format!("Woundline has a bug: {}", text.unwrap_or("it panicked")),
                ))
            });
        let Err(Fault(status, message)) = outcome else { return WlStatus::Ok };
        *lock(&self.0) = c_text(message);
        status
    }
}

/// The `WL_ABI_VERSION` of the library that was loaded.
#[unsafe(no_mangle)]
pub extern "C" fn wl_abi_version() -> u32 {
    WL_ABI_VERSION
}

/// Rises with each release whose results differ from the last one's.
#[unsafe(no_mangle)]
pub extern "C" fn wl_simulation_version() -> u32 {
    woundline::SIMULATION_VERSION
}

/// Checks that this machine and build give the same bits as every other, in about a second. If one
/// differs it gives `WL_STATUS_CORRUPT`. With `threads` above 1, it also starts that many and tries them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_self_test(context: *const WlContext, threads: u32) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { crate::handle::make(context, |_| Ok(woundline::self_test(threads)?)) }
}

/// Never null.
#[unsafe(no_mangle)]
pub extern "C" fn wl_context_new() -> *mut WlContext {
    Box::into_raw(Box::default())
}

/// What was made from it stays valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_context_free(context: *mut WlContext) {
    // SAFETY: the crate's contract.
    unsafe { boundary::free(context) }
}

/// The cause of the latest failure, valid until the next. A call on a null handle has no context to
/// leave one in.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_last_error(context: *const WlContext) -> *const c_char {
    const NO_CONTEXT: &CStr = c"the context is null";
    // SAFETY: the crate's contract.
    unsafe { context.as_ref() }.map_or(NO_CONTEXT.as_ptr(), |context| lock(&context.0).as_ptr())
}
