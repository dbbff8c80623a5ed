//! Decides where each described vital and event field goes in C.
//!
//! A field becomes a member of the same name, or a bit of `flags` if it is true or false. A point has a
//! second member for its z. The header that is checked in fixes the order: what it has keeps its place,
//! and anything new goes last. So a struct or an enum only ever grows at its end, whatever order the
//! description is in.

use std::collections::BTreeMap;

use woundline::{EventKind, Signs, Vitals};
use woundline_core::describe::{DescribeEvent, DescribeStruct, EventType, Field, Kind};

/// The members that are not a described field of the same name: their name, Rust type and comment.
type FixedMembers = &'static [(&'static str, &'static str, &'static str)];

const FIXED_IN_VITALS: FixedMembers = &[
    ("size", "u32", "Set this to the struct's size."),
    ("flags", "u32", "`WlBodyFlags`."),
    ("feet", "WlVec2", "Where its feet are, if it is in a world."),
    ("feet_z", "f32", "In a 3D world, the z of `feet`."),
];

const FIXED_IN_SIGNS: FixedMembers =
    &[("size", "u32", "Set this to the struct's size."), ("flags", "u32", "`WlSignFlags`.")];

const FIXED_IN_EVENTS: FixedMembers = &[
    ("kind", "WlEventKind", "What happened."),
    ("flags", "u32", "`WlEventFlags`."),
    ("tick", "u64", "The tick in which it happened."),
    ("body", "u64", "The body that it happened to, or that its part came from."),
    ("body_tag", "u64", "The game's own number for that body."),
    ("body_name", "WlName", "The body's name."),
    ("part", "u64", "The part. By now the id may be stale."),
    ("part_name", "WlName", "The part's name, such as \"arm_left\"."),
    ("text", "*const c_char", "Null, or text that is valid as long as the array."),
    ("name", "WlName", "A name, as the event's kind says."),
    ("detail", "u32", "A value of an enum or an index, as the event's kind says."),
    ("count", "u32", "A number of things, as the event's kind says."),
    ("amount", "f32", "Damage or another figure, as the event's kind says."),
];

/// An event's fields by their names in C. An impact's `detail` holds its material, so its kind needs
/// a member of its own, which `types/event.rs` fills.
fn fields_in_c(event: &EventType) -> impl Iterator<Item = Field> + use<> {
    event.fields.iter().map(|field| match field.kind {
        Kind::Word(set) if set.name == "ImpactKind" => Field { name: "impact_kind", ..*field },
        _ => *field,
    })
}

/// The fixed member of `WlEvent` that holds a field, if one does.
fn shared_member(field: &Field) -> Option<&'static str> {
    Some(match (field.name, field.kind) {
        (_, Kind::Body) => "body",
        (_, Kind::Part) => "part",
        (_, Kind::Text) => "text",
        ("fate", Kind::Word(_)) => "flags",
        ("damage" | "range" | "power", Kind::F32) => "amount",
        ("total_shards", Kind::U32) => "count",
        ("material", Kind::U32) | ("kind" | "cause", Kind::Word(_)) => "detail",
        ("class" | "armour" | "weapon", Kind::Name) => "name",
        _ => return None,
    })
}

/// A member of a struct or a value of an enum.
pub(crate) struct Member {
    pub(crate) name: &'static str,
    /// Empty in an enum.
    pub(crate) rust_type: String,
    pub(crate) doc: String,
}

pub(crate) struct Enum {
    pub(crate) name: String,
    pub(crate) doc: String,
    pub(crate) values: Vec<Member>,
}

pub(crate) struct Struct {
    pub(crate) name: &'static str,
    pub(crate) members: Vec<Member>,
    pub(crate) flags: Enum,
    /// Each described field once, with the member that holds it.
    pub(crate) fields: Vec<(Field, &'static str)>,
}

pub(crate) struct Layout {
    pub(crate) vitals: Struct,
    pub(crate) signs: Struct,
    pub(crate) event: Struct,
    /// `WlEventKind`, and an enum for each set of words.
    pub(crate) enums: Vec<Enum>,
}

pub(crate) fn rust_type(kind: Kind) -> String {
    String::from(match kind {
        Kind::Flag | Kind::U32 => "u32",
        Kind::U64 | Kind::Shape | Kind::Body | Kind::Part => "u64",
        Kind::F32 => "f32",
        Kind::F64 => "f64",
        Kind::Name => "WlName",
        Kind::Names => "WlPath",
        Kind::Text => "*const c_char",
        Kind::Point => "WlVec2",
        Kind::Tiles => "WlRect",
        Kind::Voxels => "WlVoxelBox",
        Kind::Source => "WlSource",
        // `WlAir` is what `wl_bodies_set_air` takes, and has other values.
        Kind::Word(set) if set.name == "Air" => "WlAirQuality",
        Kind::Word(set) => return format!("Wl{}", set.name),
    })
}

/// `WlEventKind` and `hit` give `WL_EVENT_KIND_HIT`.
fn constant(type_name: &str, value: &str) -> String {
    let snake =
        type_name.chars().flat_map(|c| c.is_uppercase().then_some('_').into_iter().chain([c]));
    format!("{}_{value}", String::from_iter(snake.skip(1))).to_uppercase()
}

/// Puts the members of a type in the order in which `header` has them, with new ones last.
fn in_header_order(header: &str, type_name: &str, mut members: Vec<Member>) -> Vec<Member> {
    let openings = [format!("struct {type_name} {{"), format!("enum {type_name}\n")];
    let block = header.split("\n\n").find(|block| openings.iter().any(|each| block.contains(each)));
    let code = block.unwrap_or_default().lines().filter(|line| !line.trim().starts_with("//"));
    let words = Vec::from_iter(code.flat_map(|line| line.split([' ', '*', ',', ';'])));
    members.sort_by_key(|member| {
        let constant = constant(type_name, member.name);
        words
            .iter()
            .position(|word| *word == member.name || *word == constant)
            .unwrap_or(usize::MAX)
    });
    for (index, Member { name, doc, .. }) in members.iter().enumerate() {
        assert!(!doc.is_empty(), "give `{name}` a doc comment where it is described");
        assert!(
            members[..index].iter().all(|each| each.name != *name),
            "`{type_name}` has `{name}` twice"
        );
    }
    members
}

fn c_enum(
    header: &str,
    name: &str,
    doc: &str,
    values: impl Iterator<Item = (&'static str, String)>,
) -> Enum {
    let values = values.map(|(name, doc)| Member { name, rust_type: String::new(), doc });
    Enum {
        name: name.into(),
        doc: doc.into(),
        values: in_header_order(header, name, values.collect()),
    }
}

/// Events may share a field. Its first doc comment then serves for all.
fn distinct(fields: impl Iterator<Item = Field>) -> Vec<Field> {
    let mut all: Vec<Field> = Vec::new();
    for field in fields {
        let Some(first) = all.iter_mut().find(|each| each.name == field.name) else {
            all.push(field);
            continue;
        };
        assert!(
            first.kind == field.kind,
            "two events give `{}` different types; rename one",
            field.name
        );
        first.optional &= field.optional;
        if first.doc.is_empty() {
            first.doc = field.doc;
        }
    }
    all
}

fn c_struct(
    header: &str,
    [name, flags_name]: [&'static str; 2],
    fixed: FixedMembers,
    fields: Vec<(Field, &'static str)>,
) -> Struct {
    let (flags, own): (Vec<_>, Vec<_>) = (fields.iter())
        .filter(|(field, member)| field.name == *member)
        .partition(|(field, _)| field.kind == Kind::Flag);
    let depths =
        own.iter().filter(|(field, _)| field.kind == Kind::Point).map(|(field, _)| Member {
            name: format!("{}_z", field.name).leak(),
            rust_type: "f32".into(),
            doc: format!("In a 3D world, the z of `{}`.", field.name),
        });
    let own = own.iter().map(|(field, _)| Member {
        name: field.name,
        rust_type: rust_type(field.kind),
        doc: format!(
            "{}{}",
            field.doc,
            if field.optional && !field.doc.is_empty() { " Zero where absent." } else { "" }
        ),
    });
    let fixed = fixed.iter().map(|&(name, rust_type, doc)| Member {
        name,
        rust_type: rust_type.into(),
        doc: doc.into(),
    });
    let flags = flags.into_iter().map(|(field, _)| (field.name, field.doc.into()));
    let members = in_header_order(header, name, fixed.chain(own).chain(depths).collect());
    Struct {
        name,
        members,
        flags: c_enum(header, flags_name, &format!("Bits of `{name}.flags`."), flags),
        fields,
    }
}

/// An event's comment in `WlEventKind`, which says where each of its fields is.
fn event_doc(event: &EventType) -> String {
    let mut used = Vec::new();
    let places = fields_in_c(event).map(|field| {
        let member = shared_member(&field);
        assert!(
            member.is_none() || !used.contains(&member),
            "two fields of `{}` need {member:?}",
            event.name
        );
        used.push(member);
        match (member, field.kind) {
            (Some(subject @ ("body" | "part")), _) => format!("the {subject}"),
            (Some("flags"), _) => format!("`{}`", constant("WlEventFlags", "dropped")),
            (Some(member), Kind::Word(set)) => format!("`{member}` (a `Wl{}`)", set.name),
            (Some(member), _) => format!("`{member}` (the {})", field.name.replace('_', " ")),
            (None, Kind::Flag) => format!("`{}`", constant("WlEventFlags", field.name)),
            (None, _) => format!("`{}`", field.name),
        }
    });
    format!("{} Sets {}.", event.doc, Vec::from_iter(places).join(", "))
}

impl Layout {
    pub(crate) fn new(header: &str) -> Self {
        let physiology = Field::of::<bool>(
            "physiology",
            "It has a physiology, and so a pressure, a breath rate and a saturation.",
        );
        let vitals = Vitals::FIELDS.iter().chain([&physiology]);
        let vitals = Vec::from_iter(vitals.map(|field| (*field, field.name)));

        let signs = Vec::from_iter(Signs::FIELDS.iter().map(|field| (*field, field.name)));

        let events = EventKind::types;
        // `types/event.rs` stores these by hand, since none is a plain copy into one member.
        let by_hand = |field: &Field| {
            matches!(shared_member(field), Some("body" | "part" | "text" | "flags"))
        };
        let fields = events().flat_map(fields_in_c).filter(|field| !by_hand(field));
        let fields = distinct(fields).into_iter();
        let fields = Vec::from_iter(
            fields.map(|field| (field, shared_member(&field).unwrap_or(field.name))),
        );

        let mut word_sets = BTreeMap::new();
        for (field, _) in vitals.iter().chain(&signs).chain(&fields) {
            if let Kind::Word(set) = field.kind {
                word_sets.entry(rust_type(field.kind)).or_insert((set, field.doc, false)).2 |=
                    field.optional;
            }
        }
        let unknown = [("unknown", String::from("An event that this header has no name for."))];
        let kinds = unknown.into_iter().chain(events().map(|event| (event.name, event_doc(event))));
        let mut enums = vec![c_enum(
            header,
            "WlEventKind",
            "The kinds of event. Skip any that you do not know.",
            kinds,
        )];
        for (name, (set, doc, optional)) in word_sets {
            let none = optional.then_some((&"none", &"There is none."));
            let values = none.into_iter().chain(set.words.iter().zip(set.docs));
            enums.push(c_enum(
                header,
                &name,
                doc,
                values.map(|(word, doc)| (*word, String::from(*doc))),
            ));
        }
        Self {
            vitals: c_struct(header, ["WlVitals", "WlBodyFlags"], FIXED_IN_VITALS, vitals),
            signs: c_struct(header, ["WlSigns", "WlSignFlags"], FIXED_IN_SIGNS, signs),
            event: c_struct(header, ["WlEvent", "WlEventFlags"], FIXED_IN_EVENTS, fields),
            enums,
        }
    }
}

#[test]
fn a_new_member_goes_last_wherever_it_is_described() {
    let header = std::fs::read_to_string("tests/c/first/woundline.h").unwrap();
    let member = |name| Member { name, rust_type: String::new(), doc: String::from("A comment.") };
    let sorted =
        in_header_order(&header, "WlVitals", Vec::from(["new", "name", "tag"].map(member)));
    assert_eq!(Vec::from_iter(sorted.iter().map(|member| member.name)), ["tag", "name", "new"]);
}
