//! Versions, the self-test, and making and freeing a context.

use std::ffi::{CStr, c_char};

use crate::{
    boundary::{arguments::free, status::WlStatus},
    handles::context::{WlContext, with_context},
};

/// Rises with each release that adds to this header. Nothing in it is ever changed or removed.
pub const WL_ABI_VERSION: u32 = 2;

/// The `WL_ABI_VERSION` of the library that was loaded.
#[unsafe(no_mangle)]
pub extern "C" fn wl_abi_version() -> u32 {
    WL_ABI_VERSION
}

/// The version of the simulation. It rises with each release whose results differ from the last
/// one's.
#[unsafe(no_mangle)]
pub extern "C" fn wl_simulation_version() -> u32 {
    woundline::SIMULATION_VERSION
}

/// Checks that this machine and build compute the same results as every other, bit for bit, in
/// about a second. It returns `WL_STATUS_CORRUPT` if not. With `threads` above 1, it also checks on
/// that many threads.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_self_test(context: *const WlContext, threads: u32) -> WlStatus {
    // SAFETY: the crate's contract.
    unsafe { with_context(context, |_| Ok(woundline::self_test(threads)?)) }
}

/// Creates a context. It never returns null.
#[unsafe(no_mangle)]
pub extern "C" fn wl_context_new() -> *mut WlContext {
    Box::into_raw(Box::default())
}

/// Frees a context. Objects that were created from it stay valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_context_free(context: *mut WlContext) {
    // SAFETY: the crate's contract.
    unsafe { free(context) }
}

/// The message of the latest failure, valid until the next failure. A call on a null handle leaves
/// no message, since it has no context.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_last_error(context: *const WlContext) -> *const c_char {
    const NO_CONTEXT: &CStr = c"the context is null";
    // SAFETY: the crate's contract.
    unsafe { context.as_ref() }.map_or(NO_CONTEXT.as_ptr(), |context| context.last_error().as_ptr())
}
