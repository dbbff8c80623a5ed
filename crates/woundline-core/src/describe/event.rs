//! Types of event, and the macro that describes an enum of events.

use super::field::{Field, Kind, Value};

/// Which clients a server sends an event to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    /// None. A client's own copy of the terrain and shards raises it.
    Nobody,
    /// All of them in explicit mode, whose clients make no shards and so cannot raise it themselves.
    ExplicitClients,
    /// Those from whom the event's body is not hidden, or all if it has no body.
    Viewers,
    /// Those of its viewers that get the body's full state. No onlooker could tell that it happened.
    Carers,
}

/// One type of event.
#[derive(Debug)]
pub struct EventType {
    /// In snake case. It is the `event` of the JSON record, and names the value in each binding.
    pub name: &'static str,
    /// Its doc comment, which becomes that of each binding.
    pub doc: &'static str,
    /// Who is sent it.
    pub audience: Audience,
    /// In the order of the JSON record.
    pub fields: &'static [Field],
}

impl EventType {
    /// Fails the build unless exactly the events that name a body or a part go to its viewers.
    /// Either mistake would tell a client about a body that is hidden from it.
    pub const fn checked(self) -> Self {
        let (mut fields, mut subjects) = (self.fields, 0);
        while let [field, rest @ ..] = fields {
            subjects += matches!(field.kind, Kind::Body | Kind::Part) as u32;
            fields = rest;
        }
        assert!(
            subjects == matches!(self.audience, Audience::Viewers | Audience::Carers) as u32,
            "an event for `Viewers` or `Carers` names one body or part, and any other event names none"
        );
        Self { doc: self.doc.trim_ascii(), ..self }
    }
}

/// An enum that [`described_events`](crate::described_events) has described.
pub trait DescribeEvent {
    /// Every type of event that it can be.
    fn types() -> impl Iterator<Item = &'static EventType>;

    /// Visits each field with its value, in order, and returns the event's type.
    fn describe(&self, visit: impl FnMut(&'static Field, Value<'_>)) -> &'static EventType;

    /// The event's type.
    fn event_type(&self) -> &'static EventType {
        self.describe(|_, _| {})
    }

    /// The id of the body that the event is about, or that its part came from.
    fn body_bits(&self) -> Option<u64> {
        let mut id = None;
        self.describe(|_, value| match value {
            Value::Body(body) => id = body.id,
            Value::Part(part) => id = part.body.id,
            _ => {}
        });
        id
    }
}

/// Describes an enum of events, with a row for each type of event:
/// `"name" for Audience: PATTERN => { field: Type = value, ... }`.
///
/// The patterns form one `match`, so a variant without a row fails the build. `includes` names a
/// variant that holds another described enum.
#[macro_export]
macro_rules! described_events {
    ($enum:ident $(includes $variant:ident($inner:ty))?;
        $($(#[doc = $doc:literal])* $name:literal for $audience:ident: $pattern:pat => {
            $($(#[doc = $field_doc:literal])* $field:ident: $type:ty = $value:expr),* $(,)?
        })*
    ) => {
        #[doc(hidden)]
        impl $crate::describe::DescribeEvent for $enum {
            fn types() -> impl Iterator<Item = &'static $crate::describe::EventType> {
                let own = [$($crate::described_events!(
                    @type $name $audience [$($doc)*] $($field, $type, [$($field_doc)*])*
                )),*];
                // An included event of the same name is the same event with fewer fields.
                let _is_new = move |each: &&$crate::describe::EventType| {
                    own.iter().all(|known| known.name != each.name)
                };
                own.into_iter()
                    $(.chain(<$inner as $crate::describe::DescribeEvent>::types().filter(_is_new)))?
            }

            #[inline]
            fn describe(
                &self,
                mut visit: impl FnMut(&'static $crate::describe::Field, $crate::describe::Value<'_>),
            ) -> &'static $crate::describe::EventType {
                match *self {
                    $($pattern => {
                        $(visit(
                            &$crate::described_field!($field, $type, $($field_doc)*),
                            <$type as $crate::describe::FieldType>::value(&$value),
                        );)*
                        $crate::described_events!(
                            @type $name $audience [$($doc)*] $($field, $type, [$($field_doc)*])*
                        )
                    })*
                    $(Self::$variant(ref inner) => {
                        $crate::describe::DescribeEvent::describe(inner, visit)
                    })?
                }
            }
        }
    };
    (@type $name:literal $audience:ident [$($doc:literal)*]
        $($field:ident, $type:ty, [$($field_doc:literal)*])*
    ) => {
        &const {
            $crate::describe::EventType {
                name: $name,
                doc: concat!($($doc),*),
                audience: $crate::describe::Audience::$audience,
                fields: &[$($crate::described_field!($field, $type, $($field_doc)*)),*],
            }
            .checked()
        }
    };
}
