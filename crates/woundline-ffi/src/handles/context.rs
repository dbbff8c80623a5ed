//! The context, which keeps the last error and catches panics.

use std::{
    ffi::CString,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use crate::boundary::{
    out::c_text,
    status::{CallError, CallResult, WlStatus},
};

/// Ignores poisoning: a panic cannot leave the values that are locked this way half written.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Holds the last error of every object that was created from it. Give each thread its own.
#[derive(Clone, Default)]
pub struct WlContext(Arc<Mutex<CString>>);

impl WlContext {
    pub(crate) fn last_error(&self) -> MutexGuard<'_, CString> {
        lock(&self.0)
    }

    /// Runs a call, and stores the message of its error or its panic.
    pub(crate) fn guard(&self, call: impl FnOnce() -> CallResult) -> WlStatus {
        let outcome =
            std::panic::catch_unwind(std::panic::AssertUnwindSafe(call)).unwrap_or_else(|panic| {
                let text = panic
                    .downcast_ref::<String>()
                    .map(String::as_str)
                    .or(panic.downcast_ref::<&str>().copied());
                Err(CallError(
                    WlStatus::Panic,
                    format!("Woundline has a bug: {}", text.unwrap_or("it panicked")),
                ))
            });
        let Err(CallError(status, message)) = outcome else { return WlStatus::Ok };
        *self.last_error() = c_text(message);
        status
    }
}

/// Runs a call that makes something from a context, which is null or live.
pub(crate) unsafe fn with_context(
    context: *const WlContext,
    call: impl FnOnce(&WlContext) -> CallResult,
) -> WlStatus {
    // SAFETY: the caller's promise.
    unsafe { context.as_ref() }
        .map_or(WlStatus::NullPointer, |context| context.guard(|| call(context)))
}
