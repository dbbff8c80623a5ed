//! Each macro states something about a public item, and fails to compile if it is not so.

#![allow(unused_macros, reason = "four crates share these, and each needs only some")]

/// A struct's public fields. Without `; ..` they are all that it has, so a game can build one.
macro_rules! fields {
    ($($path:ident)::+ { $($field:ident: $type:ty),* $(; $rest:tt)? }) => {
        const _: fn(&$($path)::+) = |$($path)::+ { $($field,)* $($rest)? }| {
            $(let _: *const $type = std::ptr::from_ref::<_>($field);)*
        };
    };
}

/// An enum's variants, with their fields or numbers. Without `; _` they are all that it has.
macro_rules! variants {
    ($enum:ident: $(
        $variant:ident $(= $number:literal)? $(($item:ty))?
        $({ $($field:ident: $type:ty),* $(; $rest:tt)? })?
    ),* $(; $others:tt)?) => {
        $($(const _: () = assert!($enum::$variant as isize == $number);)?)*
        $($(const _: fn($item) -> $enum = $enum::$variant;)?)*
        const _: fn(&$enum) = |value| match value {
            $($enum::$variant $((any!($item)))? $({ $($field,)* $($rest)? })? => {
                $($(let _: *const $type = std::ptr::from_ref::<_>($field);)*)?
            })*
            $($others => {})?
        };
    };
}

/// The pattern for a field of this type.
macro_rules! any {
    ($type:ty) => {
        _
    };
}

/// A type's functions and constants.
macro_rules! members {
    ($owner:ty: $($name:ident: $type:ty;)*) => { $(const _: $type = <$owner>::$name;)* };
}

/// Functions that call those whose signatures cannot be written as a pointer's.
macro_rules! generic {
    ($($function:item)*) => {
        #[expect(dead_code, reason = "they only have to compile")]
        const _: () = { $($function)* };
    };
}

/// Traits that all of these types implement.
macro_rules! implements {
    ($($type:ty),*: $($bounds:tt)*) => {
        const _: () = {
            const fn check<T: $($bounds)*>() {}
            $(check::<$type>();)*
        };
    };
}

/// Pairs of names for one type.
macro_rules! same {
    ($($left:ty = $right:ty;)*) => { $(const _: fn(*mut $left) -> *mut $right = |it| it;)* };
}
