//! Writes the description of vitals and events as the types of the npm package.

use std::collections::BTreeMap;

use woundline::{DamageType, EventKind, Faculty, Layer, Posture, Side, Signs, Vitals};
use woundline_core::describe::{DescribeEvent, DescribeStruct, Field, Kind};

use crate::render::NOTICE;

fn doc(indent: &str, text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("{indent}/** {text} */\n") }
}

fn member(indent: &str, field: &Field) -> String {
    let (name, mark) = (field.name, if field.optional { "?" } else { "" });
    let kind = match field.kind {
        Kind::Flag => "boolean",
        Kind::U32 | Kind::U64 | Kind::F32 | Kind::F64 | Kind::Shape => "number",
        Kind::Name | Kind::Text => "string",
        Kind::Names => "string[]",
        Kind::Word(set) => set.name,
        Kind::Point => "Vector",
        Kind::Tiles | Kind::Voxels => "CellBox",
        Kind::Source => "Source",
        Kind::Body => "BodyKey",
        Kind::Part => "PartKey",
    };
    let body = (field.kind == Kind::Part).then(|| format!("{indent}body{mark}: BodyKey;\n"));
    format!("{}{}{indent}{name}{mark}: {kind};\n", body.unwrap_or_default(), doc(indent, field.doc))
}

pub(crate) fn types() -> String {
    let mut words = BTreeMap::from([
        ("DamageType", Vec::from_iter(DamageType::ALL.iter().map(|each| each.name()))),
        ("Faculty", Vec::from_iter(Faculty::ALL.iter().map(|each| each.name()))),
        ("Layer", Vec::from_iter(Layer::ALL.iter().map(|each| each.name()))),
        ("Posture", Vec::from_iter(Posture::ALL.iter().map(|each| each.name()))),
        ("Side", Vec::from_iter(Side::ALL.iter().map(|each| each.name()))),
    ]);
    for field in
        EventKind::types().flat_map(|event| event.fields).chain(Vitals::FIELDS).chain(Signs::FIELDS)
    {
        if let Kind::Word(set) = field.kind {
            words.insert(set.name, set.words.to_vec());
        }
    }
    let words = words
        .iter()
        .map(|(name, words)| format!("export type {name} = \"{}\";\n", words.join("\" | \"")));
    let events = EventKind::types().map(|event| {
        let fields = String::from_iter(event.fields.iter().map(|field| member("    ", field)));
        format!("{}  {}: {{\n{fields}  }};\n", doc("  ", event.doc), event.name)
    });
    format!(
        "// {NOTICE}\n\n\
         import type {{ BodyKey, CellBox, PartKey, Source, Vector }} from \"./common.js\";\n\n{}\n\
         /** A body at one moment. */\nexport interface Vitals {{\n{}  \
         /** Those bits by name. */\n  conditions: Condition[];\n}}\n\n\
         /** What can be seen, heard and felt of a body. */\nexport interface Signs {{\n{}}}\n\n\
         /** The fields of each event. Later releases may add events and fields. */\n\
         export interface EventFields {{\n{}}}\n\n\
         /** Something that happened, and the ticks that had run by then. */\n\
         export type WorldEvent = {{\n  \
         [Name in keyof EventFields]: {{ event: Name; tick: number }} & EventFields[Name];\n\
         }}[keyof EventFields];\n",
        String::from_iter(words),
        String::from_iter(Vitals::FIELDS.iter().map(|field| member("  ", field))),
        String::from_iter(Signs::FIELDS.iter().map(|field| member("  ", field))),
        String::from_iter(events),
    )
}
