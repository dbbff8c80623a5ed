//! Enums that users also write as words.

/// Defines an enum whose variants are also words in files and commands.
macro_rules! keywords {
    ($(#[$doc:meta])* $name:ident, $what:literal { $($(#[doc = $each:literal])* $variant:ident = $word:literal,)* }) => {
        woundline_core::described_words! {
            $(#[$doc])*
            #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
            #[non_exhaustive]
            pub enum $name {
                $($(#[doc = $each])* $variant = $word #[serde(rename = $word)],)*
            }
        }

        impl $name {
            /// Every one, in order.
            pub const ALL: &'static [Self] = &[$(Self::$variant),*];

            /// Its word in files and commands.
            pub fn name(self) -> &'static str {
                self.word()
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $name {
            type Err = woundline_core::Error;

            fn from_str(word: &str) -> woundline_core::Result<Self> {
                let found = Self::ALL.iter().find(|each| each.name().eq_ignore_ascii_case(word));
                found.copied().ok_or_else(|| woundline_core::Error::unknown($what, word, [$($word),*]))
            }
        }
    };
}

pub(super) use keywords;
