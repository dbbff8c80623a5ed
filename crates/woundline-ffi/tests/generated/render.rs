//! Writes the description of vitals and events as Rust for C, as C#, and as a page of the manual.

use woundline::{EventKind, Signs, Vitals};
use woundline_core::describe::{Audience, DescribeEvent, DescribeStruct, Field, Kind};

use crate::layout::{Enum, Layout, Struct, rust_type};

pub(crate) const NOTICE: &str = "Generated from the description of vitals and events. Do not edit it: run \
    `WOUNDLINE_REGENERATE=1 cargo test -p woundline-ffi --test generated`.";

fn pascal_case(name: &str) -> String {
    name.split('_').map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}

/// A comment of lines that start with `prefix`, wrapped at 100 columns.
fn comment(prefix: &str, text: &str) -> String {
    let mut lines = vec![String::from(prefix)];
    for word in text.split_whitespace() {
        if lines[lines.len() - 1].len() + word.len() >= 100 {
            lines.push(prefix.into());
        }
        *lines.last_mut().unwrap() += &format!(" {word}");
    }
    lines.join("\n") + "\n"
}

fn rust_enum(Enum { name, doc, values }: &Enum) -> String {
    let (mut variants, mut arms) = (String::new(), String::new());
    for value in values {
        let (variant, default) =
            (pascal_case(value.name), if arms.is_empty() { "#[default] " } else { "" });
        variants += &format!("{}    {default}{variant},\n", comment("    ///", &value.doc));
        arms += &format!("            \"{}\" => Self::{variant},\n", value.name);
    }
    format!(
        "/// {doc}\n#[derive(Clone, Copy, Default, PartialEq)]\n#[repr(u32)]\npub enum {name} {{\n{variants}}}\n\n\
         impl FromValue for {name} {{\n    fn from_value(value: Value<'_>) -> Self {{\n        \
         match if let Value::Word(word) = value {{ word }} else {{ \"none\" }} {{\n\
         {arms}            _ => Self::default(),\n        }}\n    }}\n}}\n"
    )
}

fn rust_struct(Struct { name, members, flags, fields }: &Struct, doc: &str) -> String {
    let (flags_name, flags_doc) = (&flags.name, &flags.doc);
    let bits = String::from_iter(flags.values.iter().enumerate().map(|(bit, flag)| {
        format!(
            "{}    {} = {},\n",
            comment("    ///", &flag.doc),
            pascal_case(flag.name),
            1_u32 << bit
        )
    }));
    let members = String::from_iter(members.iter().map(|member| {
        format!(
            "{}    pub {}: {},\n",
            comment("    ///", &member.doc),
            member.name,
            member.rust_type
        )
    }));
    let arms = String::from_iter(fields.iter().map(|(field, member)| {
        let value = format!("{}::from_value(value)", rust_type(field.kind));
        let statement = match field.kind {
            Kind::Flag => {
                format!("flags |= {value} * {flags_name}::{} as u32", pascal_case(field.name))
            }
            Kind::Word(_) if field.name != *member => format!("{member} = {value} as u32"),
            _ => format!("{member} = {value}"),
        };
        if field.kind == Kind::Point {
            let both = format!("(self.{member}, self.{member}_z) = ({value}, z_of(value))");
            return format!("            \"{}\" => {both},\n", field.name);
        }
        format!("            \"{}\" => self.{statement},\n", field.name)
    }));
    format!(
        "/// {flags_doc}\n#[repr(u32)]\npub enum {flags_name} {{\n    \
         /// None of them.\n    None = 0,\n{bits}}}\n\n\
         {}#[derive(Clone, Copy, Default)]\n#[repr(C)]\npub struct {name} {{\n{members}}}\n\n\
         impl {name} {{\n    /// Callers pass a constant name, so once this is inlined only one arm is left.\n    \
         #[inline(always)]\n    pub(crate) fn store(&mut self, field: &str, value: Value<'_>) {{\n        \
         match field {{\n{arms}            _ => {{}}\n        }}\n    }}\n}}\n",
        comment("///", doc)
    )
}

/// The structs and enums that cbindgen and csbindgen then read, with the code that fills them.
pub(crate) fn rust(layout: &Layout) -> String {
    let imports = "use std::ffi::c_char;\n\nuse woundline_core::describe::Value;\n\n\
        use super::{common::{WlName, WlPath, WlRect, WlSource, WlVec2, WlVoxelBox}, value::{FromValue, z_of}};\n";
    let event_doc = "Something that happened. Its kind says which members are set; the others are \
        zero. \"The body\" is `body`, `body_tag` and `body_name`. \"The part\" is those, with `part`, \
        `part_name` and `WL_EVENT_FLAGS_ATTACHED`.";
    let mut parts = vec![comment("//!", NOTICE), imports.into()];
    parts.extend(layout.enums.iter().map(rust_enum));
    parts.push(rust_struct(&layout.event, event_doc));
    parts.push(rust_struct(&layout.vitals, "A body at one moment."));
    parts.push(rust_struct(&layout.signs, "What can be seen, heard and felt of a body."));
    parts.join("\n")
}

/// A property for each field that has a member of its own. Flags are read through `Flags`.
fn c_sharp_properties(of: &Struct) -> String {
    let properties = of.members.iter().filter_map(|member| {
        let (field, _) = of
            .fields
            .iter()
            .find(|(field, held_in)| field.name == member.name && *held_in == member.name)?;
        let raw = format!("Raw.{}", field.name);
        let wrapped = |name: &'static str| (name, format!("new {name}({raw})"));
        let (kind, value) = match field.kind {
            Kind::U32 => ("uint", raw),
            Kind::U64 if field.name == "mesh" => ("MeshId", format!("(MeshId){raw}")),
            Kind::U64 => ("ulong", raw),
            Kind::F32 => ("float", raw),
            Kind::F64 => ("double", raw),
            Kind::Word(_) => (&member.rust_type["Wl".len()..], raw),
            Kind::Shape => ("ShapeId", format!("(ShapeId){raw}")),
            Kind::Name => wrapped("Name"),
            Kind::Names => wrapped("TrackPath"),
            Kind::Point => wrapped("Vec2"),
            Kind::Tiles => wrapped("TileRect"),
            Kind::Voxels => wrapped("VoxelBox"),
            Kind::Source => wrapped("Source"),
            Kind::Flag | Kind::Text | Kind::Body | Kind::Part => unreachable!("it has no member"),
        };
        let words = field.name.split('_').map(|word| match word {
            "min" => "Minute".into(),
            "s" => "Seconds".into(),
            _ => pascal_case(word),
        });
        let (name, doc) =
            (String::from_iter(words), member.doc.replace('&', "&amp;").replace('<', "&lt;"));
        let mut property = format!(
            "        /// <summary>{doc}</summary>\n        public {kind} {name} => {value};\n"
        );
        if field.kind == Kind::Point {
            property += &format!(
                "\n        /// <summary>The same, in a 3D world.</summary>\n        \
                 public Vec3 {name}3d => new Vec3(Raw.{0}, Raw.{0}_z);\n",
                field.name
            );
        }
        Some(property)
    });
    Vec::from_iter(properties).join("\n")
}

pub(crate) fn c_sharp(layout: &Layout) -> String {
    let [vitals, signs, event] =
        [&layout.vitals, &layout.signs, &layout.event].map(c_sharp_properties);
    format!(
        "{}namespace Woundline\n{{\n    public readonly partial struct Vitals\n    {{\n{vitals}    }}\n\n    \
         public readonly partial struct Signs\n    {{\n{signs}    }}\n\n    \
         public readonly partial struct WorldEvent\n    {{\n{event}    }}\n}}\n",
        comment("//", NOTICE)
    )
}

fn field_in_manual(field: &Field) -> String {
    let name = if field.kind == Kind::Part {
        "`body`, `part`".into()
    } else {
        format!("`{}`", field.name)
    };
    match field.kind {
        Kind::Word(set) => format!("{name} (`{}`)", set.words.join("`, `")),
        _ => name,
    }
}

pub(crate) fn manual() -> String {
    let events = String::from_iter(EventKind::types().map(|event| {
        let fields = Vec::from_iter(event.fields.iter().map(field_in_manual)).join(", ");
        let audience = match event.audience {
            Audience::Nobody => "none",
            Audience::ExplicitClients => "explicit",
            Audience::Viewers => "viewers",
            Audience::Carers => "carers",
        };
        format!("| `{}` | {} | {fields} | {audience} |\n", event.name, event.doc)
    }));
    let [vitals, signs] = [Vitals::FIELDS, Signs::FIELDS].map(|fields| {
        String::from_iter(
            fields.iter().map(|field| format!("| {} | {} |\n", field_in_manual(field), field.doc)),
        )
    });
    format!(
        "<!-- {NOTICE} -->\n\
         # Events and vitals\n\n\
         Every event that a world raises, and every vital of a body. [JSON](commands.md#output), [C](c.md) and\n\
         [C#](unity.md) use these names, apart from the exceptions on their own pages.\n\n\
         ## Events\n\n\
         The last column says which [clients](network.md) a server sends the event to: those from whom its body is not\n\
         hidden (viewers), those of them that get its full state (carers), all in explicit mode (explicit), or none. A client's own copy of the world raises the rest.\n\n\
         | Event | Meaning | Fields | Sent to |\n|---|---|---|---|\n{events}\n\
         ## Vitals\n\n| Vital | Meaning |\n|---|---|\n{vitals}\n\
         ## Signs\n\nWhat [a medic](medicine.md#for-the-game) can find out without instruments.\n\n\
         | Sign | Meaning |\n|---|---|\n{signs}"
    )
}
