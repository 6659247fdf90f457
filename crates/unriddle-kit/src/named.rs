//! Enums whose values users choose by name: algorithms, formats and grades.

/// A type with a few values, each with a name. [`named!`](crate::named) declares one.
pub trait Named: Copy + PartialEq + Send + Sync + 'static {
    /// Every value with its name.
    const ALL: &'static [(Self, &'static str)];

    /// This value's name.
    fn name(self) -> &'static str {
        Self::ALL.iter().find(|(value, _)| *value == self).map_or("", |(_, name)| name)
    }

    /// The value with this name.
    fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().find(|(_, known)| *known == name).map(|&(value, _)| value)
    }
}

/// Declares an enum that is [`Named`].
///
/// ```
/// use unriddle_kit::{Named, named};
///
/// named! {
///     enum Algorithm { Quick = "quick", Thorough = "thorough" }
/// }
/// assert_eq!(Algorithm::from_name("quick"), Some(Algorithm::Quick));
/// ```
#[macro_export]
macro_rules! named {
    (
        $(#[$attribute:meta])*
        $visibility:vis enum $type:ident {
            $($(#[$variant_attribute:meta])* $variant:ident = $name:literal),* $(,)?
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $visibility enum $type {
            $($(#[$variant_attribute])* $variant),*
        }

        impl $crate::Named for $type {
            const ALL: &'static [(Self, &'static str)] = &[$((Self::$variant, $name)),*];
        }
    };
}
