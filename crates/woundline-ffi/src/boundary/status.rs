//! How a call fails: a status for C, and a message for `wl_last_error`.

use woundline::{Error, ErrorKind};

/// The result of a call. A call that fails changes nothing, unless it returns `WL_STATUS_PANIC` or
/// is a console call that ran several commands.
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
    /// The client's role does not allow the call, or the other end has rejected it.
    Refused,
    /// The library has a bug. The world in which it happened can now only be freed.
    Panic,
}

pub(crate) struct CallError(pub(crate) WlStatus, pub(crate) String);

pub(crate) type CallResult<T = ()> = Result<T, CallError>;

impl From<Error> for CallError {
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

pub(crate) fn null(what: &str) -> CallError {
    CallError(WlStatus::NullPointer, format!("`{what}` is null"))
}

pub(crate) fn bad_argument(why: String) -> CallError {
    CallError(WlStatus::BadArgument, why)
}

pub(crate) fn not_applicable(why: &str) -> CallError {
    Error::new(ErrorKind::NotApplicable, why).into()
}
