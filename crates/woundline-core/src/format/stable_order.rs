//! Hashes of settings and creatures that outlast changes to their structs.

/// Implements `Serialize` for structs that are hashed, with their fields in an order of its own.
///
/// Every field must be listed, so a new one does not compile until it is placed:
///
/// - The first list is release 1's, and never changes.
/// - A `later` field is hashed only when it differs from its type's default, which must be neutral.
/// - A `derived` field follows from the others, and is left out.
#[macro_export]
macro_rules! stable_order {
    ($($type:ident { $($field:ident),* $(,)? }
        $(+ later { $($later:ident),* })? $(- derived { $($derived:ident),* })?;
    )*) => {$(
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, out: S) -> std::result::Result<S::Ok, S::Error> {
                use serde::ser::SerializeStruct;
                let Self { $($field,)* $($($later,)*)? $($($derived: _,)*)? } = self;
                let _is_text = out.is_human_readable();
                let count = [$(stringify!($field),)* $($(stringify!($later),)*)?].len();
                let mut out = out.serialize_struct(stringify!($type), count)?;
                $(out.serialize_field(stringify!($field), $field)?;)*
                $($(if _is_text {
                    out.serialize_field(stringify!($later), $later)?;
                } else if !$crate::format::is_neutral($later) {
                    // With its name, so that the same value in another field hashes differently.
                    out.serialize_field("", &(stringify!($later), $later))?;
                })*)?
                out.end()
            }
        }
    )*};
}

/// Whether a value is its type's default.
pub fn is_neutral<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[cfg(test)]
mod tests {
    use crate::digest::Digest;

    struct Released {
        range: f32,
        speed: f32,
    }

    #[derive(Default)]
    struct Grown {
        arc: f32,
        speed: f32,
        _area: f32,
        range: f32,
        tilt: f32,
    }

    stable_order! {
        Released { range, speed };
        Grown { range, speed } + later { arc, tilt } - derived { _area };
    }

    #[test]
    fn a_new_field_counts_only_when_it_is_not_neutral() {
        let released = Digest::default().value(&Released { range: 1.0, speed: 2.0 }).finish();
        let [neutral, arc, tilt] = [(0.0, 0.0), (3.0, 0.0), (0.0, 3.0)].map(|(arc, tilt)| {
            let grown = Grown { range: 1.0, speed: 2.0, _area: 4.0, arc, tilt };
            Digest::default().value(&grown).finish()
        });
        assert!(neutral == released && arc != released && arc != tilt);
        assert!(toml::to_string(&Grown::default()).unwrap().contains("tilt = 0"));
    }
}
