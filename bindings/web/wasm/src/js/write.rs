//! Writing results as plain objects, which can go into JSON or to a worker.

use std::fmt::Debug;

use js_sys::{Array, Object, Reflect};
use wasm_bindgen::{JsCast, JsValue};
use woundline::{MaterialId, Name, Source};
use woundline_core::{
    describe::{BodyKey, Value},
    point::Point,
};

pub(crate) trait ToJs {
    fn to_js(&self) -> JsValue;
}

/// Apart from `ToJs`, which must work as a trait object.
pub(crate) trait Typed: ToJs {
    /// As the TypeScript type that a call declares.
    fn typed<T: JsCast>(&self) -> T {
        self.to_js().unchecked_into()
    }
}

impl<T: ToJs + ?Sized> Typed for T {}

pub(crate) fn put(object: &JsValue, key: &str, value: &dyn ToJs) {
    Reflect::set(object, &key.into(), &value.to_js()).expect("the object is our own");
}

pub(crate) fn object(fields: &[(&str, &dyn ToJs)]) -> JsValue {
    let object = Object::new().into();
    fields.iter().for_each(|(key, value)| put(&object, key, *value));
    object
}

/// The word for a variant that has none of its own: `StaleId` is `stale_id`.
pub(crate) fn snake_case(variant: &dyn Debug) -> String {
    let mut word = String::new();
    for letter in format!("{variant:?}").chars() {
        word.extend((letter.is_ascii_uppercase() && !word.is_empty()).then_some('_'));
        word.push(letter.to_ascii_lowercase());
    }
    word
}

macro_rules! plain {
    ($($type:ty: $value:ident => $js:expr,)*) => {$(
        impl ToJs for $type {
            fn to_js(&self) -> JsValue {
                let $value = self;
                $js.into()
            }
        }
    )*};
}

plain! {
    JsValue: value => value.clone(),
    bool: flag => *flag,
    u8: number => *number,
    u16: number => *number,
    u32: number => *number,
    u64: number => (*number as f64),
    usize: number => (*number as f64),
    f32: number => *number,
    f64: number => *number,
    str: text => text,
    String: text => text,
    Name: name => name.as_str(),
    MaterialId: id => id.index().to_js(),
    Point: point => point.coordinates().to_js(),
}

impl<T: ToJs + ?Sized> ToJs for &T {
    fn to_js(&self) -> JsValue {
        T::to_js(self)
    }
}

impl<T: ToJs> ToJs for Option<T> {
    fn to_js(&self) -> JsValue {
        self.as_ref().map_or(JsValue::UNDEFINED, T::to_js)
    }
}

impl<T: ToJs> ToJs for [T] {
    fn to_js(&self) -> JsValue {
        Array::from_iter(self.iter().map(T::to_js)).into()
    }
}

impl<T: ToJs> ToJs for Vec<T> {
    fn to_js(&self) -> JsValue {
        self[..].to_js()
    }
}

impl<T: ToJs, const N: usize> ToJs for [T; N] {
    fn to_js(&self) -> JsValue {
        self[..].to_js()
    }
}

impl ToJs for Source {
    fn to_js(&self) -> JsValue {
        object(&[
            ("kind", &self.kind.name()),
            ("weapon", &self.weapon),
            ("burst", &self.burst),
            ("shard", &self.shard.map(|id| id.to_bits() as u32)),
            ("instigator", &self.instigator),
            ("tag", &self.tag),
        ])
    }
}

impl ToJs for BodyKey {
    fn to_js(&self) -> JsValue {
        object(&[
            ("id", &self.id.map(woundline::BodyId::from_bits)),
            ("name", &self.name),
            ("tag", &self.tag),
        ])
    }
}

impl ToJs for Value<'_> {
    fn to_js(&self) -> JsValue {
        match self {
            Self::None => JsValue::UNDEFINED,
            Self::Flag(flag) => flag.to_js(),
            Self::U32(number) => number.to_js(),
            Self::U64(number) => number.to_js(),
            Self::F32(number) => number.to_js(),
            Self::F64(number) => number.to_js(),
            Self::Name(name) => name.to_js(),
            Self::Text(text) | Self::Word(text) => text.to_js(),
            Self::Names(names) => Vec::from_iter(names.split_whitespace()).to_js(),
            Self::Point(point) => point.to_js(),
            Self::Tiles([x, y, width, height]) => {
                object(&[("first", &[x, y]), ("size", &[width, height])])
            }
            Self::Voxels(all) => object(&[("first", &&all[..3]), ("size", &&all[3..])]),
            Self::Source(source) => source.to_js(),
            Self::Shape(shape) => woundline::ShapeId::from_bits(shape.0).to_js(),
            Self::Body(body) => body.to_js(),
            Self::Part(part) => {
                object(&[("id", &woundline::PartId::from_bits(part.id)), ("name", &part.name)])
            }
        }
    }
}
