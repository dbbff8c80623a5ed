//! Visits every number in a value through serde, so that neither a check nor a checksum can forget
//! a field.

use serde::{Serialize, Serializer, ser};

type Walked<T = ()> = postcard::Result<T>;

/// Text, lengths and the variants of enums arrive as integers.
pub(crate) trait Visitor {
    fn integer(&mut self, value: u64);
    fn float(&mut self, value: f64);
}

#[inline]
pub(crate) fn visit<T: Serialize + ?Sized>(value: &T, visitor: &mut impl Visitor) {
    value.serialize(Walk(visitor)).expect("no value of ours refuses to be serialised");
}

pub(crate) fn is_finite<T: Serialize + ?Sized>(value: &T) -> bool {
    struct AllFinite(bool);

    impl Visitor for AllFinite {
        #[inline]
        fn integer(&mut self, _: u64) {}

        #[inline]
        fn float(&mut self, value: f64) {
            self.0 &= value.is_finite();
        }
    }

    let mut all = AllFinite(true);
    visit(value, &mut all);
    all.0
}

struct Walk<'a, V>(&'a mut V);

type Label = &'static str;

/// Each method visits the integers that it lists, and then the value that it is given, if any.
macro_rules! methods {
    (leaves $($method:ident($($name:tt: $type:ty),*) [$($integer:expr)?];)*) => {$(
        #[inline]
        fn $method(self, $($name: $type),*) -> Walked {
            $(self.0.integer($integer as u64);)?
            Ok(())
        }
    )*};
    (compounds $($method:ident($($name:tt: $type:ty),*) [$($integer:expr)?];)*) => {$(
        #[inline]
        fn $method(self, $($name: $type),*) -> Walked<Self> {
            $(self.0.integer($integer as u64);)?
            Ok(self)
        }
    )*};
    (wrappers $($method:ident($($name:tt: $type:ty),*) [$($integer:expr)?];)*) => {$(
        #[inline]
        fn $method<T: Serialize + ?Sized>(self, $($name: $type,)* value: &T) -> Walked {
            $(self.0.integer($integer as u64);)?
            value.serialize(self)
        }
    )*};
}

impl<V: Visitor> Serializer for Walk<'_, V> {
    type Ok = ();
    type Error = postcard::Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    #[inline]
    fn serialize_f32(self, value: f32) -> Walked {
        self.serialize_f64(value.into())
    }

    #[inline]
    fn serialize_f64(self, value: f64) -> Walked {
        self.0.float(value);
        Ok(())
    }

    #[inline]
    fn serialize_str(self, text: &str) -> Walked {
        self.serialize_bytes(text.as_bytes())
    }

    #[inline]
    fn serialize_bytes(self, bytes: &[u8]) -> Walked {
        bytes.iter().for_each(|byte| self.0.integer((*byte).into()));
        self.serialize_u64(bytes.len() as u64)
    }

    fn is_human_readable(&self) -> bool {
        false
    }

    methods! { leaves
        serialize_bool(value: bool) [value];
        serialize_i8(value: i8) [value];
        serialize_i16(value: i16) [value];
        serialize_i32(value: i32) [value];
        serialize_i64(value: i64) [value];
        serialize_u8(value: u8) [value];
        serialize_u16(value: u16) [value];
        serialize_u32(value: u32) [value];
        serialize_u64(value: u64) [value];
        serialize_char(value: char) [value];
        serialize_none() [0];
        serialize_unit() [];
        serialize_unit_struct(_: Label) [];
        serialize_unit_variant(_: Label, variant: u32, _: Label) [variant];
    }

    methods! { compounds
        serialize_seq(length: Option<usize>) [length.unwrap_or(0)];
        serialize_tuple(_: usize) [];
        serialize_tuple_struct(_: Label, _: usize) [];
        serialize_tuple_variant(_: Label, variant: u32, _: Label, _: usize) [variant];
        serialize_map(length: Option<usize>) [length.unwrap_or(0)];
        serialize_struct(_: Label, _: usize) [];
        serialize_struct_variant(_: Label, variant: u32, _: Label, _: usize) [variant];
    }

    methods! { wrappers
        serialize_some() [1];
        serialize_newtype_struct(_: Label) [];
        serialize_newtype_variant(_: Label, variant: u32, _: Label) [variant];
    }
}

macro_rules! members {
    ($($trait:ident { $($method:ident($($key:ty)?)),* })*) => {$(
        impl<V: Visitor> ser::$trait for Walk<'_, V> {
            type Ok = ();
            type Error = postcard::Error;

            $(#[inline(always)]
            fn $method<T: Serialize + ?Sized>(&mut self, $(_: $key,)? value: &T) -> Walked {
                value.serialize(Walk(&mut *self.0))
            })*

            #[inline]
            fn end(self) -> Walked {
                Ok(())
            }
        }
    )*};
}

members! {
    SerializeSeq { serialize_element() }
    SerializeTuple { serialize_element() }
    SerializeTupleStruct { serialize_field() }
    SerializeTupleVariant { serialize_field() }
    SerializeMap { serialize_key(), serialize_value() }
    SerializeStruct { serialize_field(Label) }
    SerializeStructVariant { serialize_field(Label) }
}
