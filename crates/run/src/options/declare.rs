//! The macros in which options are declared.

/// Declares a struct of options, with its default, its `with_` methods and its [flags](crate::options::Flag).
///
/// `= value` after a field's type gives its default. `#[flag(value = "FILE")]` sets that field of the flag.
#[macro_export]
macro_rules! options {
    (
        $(#[$attribute:meta])*
        pub struct $name:ident {$(
            $(#[doc = $doc:literal])+
            $(#[flag $(($($key:ident = $setting:expr),+))?])?
            pub $field:ident: $outer:ident $(<$inner:ident>)? $(= $default:expr)?,
        )+}
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Debug)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[doc = $doc])+ pub $field: $outer $(<$inner>)?,)+
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $crate::options!(@default $($default)?),)+ }
            }
        }

        impl $name {
            $($crate::options!(@with [$($doc)+] $field: $outer $(<$inner>)?);)+
        }

        impl $crate::options::Options for $name {
            fn flags() -> Vec<$crate::options::Flag<Self>> {
                let flags = [$($crate::options!(@flag [$($doc)+] $field $([$($($key = $setting),+)?])?)),+];
                flags.into_iter().flatten().collect()
            }
        }
    };

    (@default) => { Default::default() };
    (@default $default:expr) => { $default };

    (@flag $docs:tt $field:ident) => { None };
    (@flag [$($doc:literal)+] $field:ident [$($key:ident = $setting:expr),*]) => {
        Some($crate::options::Flag {
            $($key: $setting.into(),)*
            ..$crate::options::Flag::of_field(
                stringify!($field),
                concat!($($doc),+),
                &Self::default().$field,
                |options: &mut Self, word| $crate::options::Field::take(&mut options.$field, word),
            )
        })
    };

    (@with $docs:tt $field:ident: Option<PathBuf>) => {
        $crate::options!(@method $docs $field: impl Into<PathBuf> => Some($field.into()));
    };
    (@with $docs:tt $field:ident: Option<String>) => {
        $crate::options!(@method $docs $field: impl Into<String> => Some($field.into()));
    };
    (@with $docs:tt $field:ident: Option<$inner:ident>) => {
        $crate::options!(@method $docs $field: $inner => Some($field));
    };
    (@with $docs:tt $field:ident: Vec<$inner:ident>) => {
        $crate::options!(@method $docs $field: impl IntoIterator<Item = $inner> => $field.into_iter().collect());
    };
    (@with $docs:tt $field:ident: $plain:ident) => {
        $crate::options!(@method $docs $field: $plain => $field);
    };

    (@method [$($doc:literal)+] $field:ident: $given:ty => $stored:expr) => {
        $crate::options::paste! {
            $(#[doc = $doc])+
            #[must_use]
            pub fn [<with_ $field>](mut self, $field: $given) -> Self {
                self.$field = $stored;
                self
            }
        }
    };
}

/// Names the variants of an enum, for `Display`, `FromStr` and a flag. Names after the first are other spellings.
///
/// ```
/// #[derive(Debug, PartialEq)]
/// enum Ink { Grey, Black }
/// linefree_run::choice!(Ink, "an ink", Grey = "grey" | "gray", Black = "black");
///
/// assert_eq!("Gray".parse::<Ink>()?.to_string(), "grey");
/// assert_eq!("red".parse::<Ink>().unwrap_err().to_string(), "an ink is grey or black, not `red`");
/// # Ok::<(), linefree_run::Error>(())
/// ```
#[macro_export]
macro_rules! choice {
    ($name:ident, $noun:literal, $($variant:ident = $word:literal $(| $spelling:literal)*),+ $(,)?) => {
        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(match self { $(Self::$variant => $word,)+ })
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::Error;

            fn from_str(word: &str) -> $crate::Result<Self> {
                match word.trim().to_ascii_lowercase().as_str() {
                    $($word $(| $spelling)* => Ok(Self::$variant),)+
                    _ => Err($crate::options::no_such_choice($noun, &[$($word),+], word)),
                }
            }
        }

        impl $crate::options::Word for $name {
            const KIND: $crate::options::Kind = $crate::options::Kind::Choice(&[$(&[$word $(, $spelling)*]),+]);

            fn spelled(&self) -> Option<String> {
                Some(self.to_string())
            }
        }
    };
}
