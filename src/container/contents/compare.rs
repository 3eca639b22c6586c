//! Finds the field in which two parts' contents differ.

use serde::Serialize;

/// Where a part says something else than the module does.
pub struct Difference {
    /// Such as `.resources[2].space`.
    pub path: String,
    /// Such as `is 1, but the module gives 0`.
    pub detail: String,
}

impl Difference {
    pub fn between<T: Serialize + ?Sized>(stated: &T, derived: &T) -> Self {
        let [stated, derived] = [stated, derived].map(|value| serde_json::to_string(value).unwrap_or_default());
        Self::of(format!("is {stated}, but the module gives {derived}"))
    }

    pub fn of(detail: String) -> Self {
        Self { path: String::new(), detail }
    }

    pub fn in_item(self, label: &str) -> Self {
        Self { path: format!("[{label}]{}", self.path), ..self }
    }

    pub fn in_field(self, name: impl std::fmt::Display) -> Self {
        Self { path: format!(".{name}{}", self.path), ..self }
    }
}

/// Contents that are held against what the module gives. By default they are compared whole.
pub trait Compare: PartialEq + Serialize {
    /// The first difference.
    fn difference(&self, derived: &Self) -> Option<Difference> {
        (self != derived).then(|| Difference::between(self, derived))
    }

    /// What names it in a list, in place of its index.
    fn label(&self) -> Option<&str> {
        None
    }
}

impl Compare for bool {}
impl Compare for u8 {}
impl Compare for u16 {}
impl Compare for u32 {}
impl Compare for String {}

impl<T: Compare> Compare for Option<T> {
    fn difference(&self, derived: &Self) -> Option<Difference> {
        match (self, derived) {
            (Some(stated), Some(derived)) => stated.difference(derived),
            _ => (self != derived).then(|| Difference::between(self, derived)),
        }
    }
}

impl<T: Compare> Compare for Vec<T> {
    fn difference(&self, derived: &Self) -> Option<Difference> {
        if self == derived {
            return None;
        }
        if let Some(name) = first_absent(derived, self) {
            return Some(Difference::of(format!("lacks `{name}`, which the module has")));
        }
        if let Some(name) = first_absent(self, derived) {
            return Some(Difference::of(format!("has `{name}`, which the module lacks")));
        }
        if self.len() != derived.len() {
            let entries = if self.len() == 1 { "entry" } else { "entries" };
            return Some(Difference::of(format!(
                "has {} {entries}, but the module gives {}",
                self.len(),
                derived.len()
            )));
        }
        self.iter().zip(derived).enumerate().find_map(|(n, (stated, derived))| {
            Some(stated.difference(derived)?.in_item(&stated.label().map_or(n.to_string(), Into::into)))
        })
    }
}

/// The first label of `these` that none of `those` has.
fn first_absent<'t, T: Compare>(these: &'t [T], those: &[T]) -> Option<&'t str> {
    let labels: rustc_hash::FxHashSet<_> = those.iter().filter_map(T::label).collect();
    these.iter().filter_map(T::label).find(|label| !labels.contains(label))
}

/// Declares contents that `dump` shows and that `check` compares field by field.
/// `named by` gives the field that is its [`Compare::label`].
macro_rules! contents {
    ($(#[$meta:meta])* pub struct $name:ident $(named by $label:ident)? {
        $($(#[$field_meta:meta])* pub $field:ident: $ty:ty,)*
    }) => {
        $(#[$meta])*
        #[derive(Clone, PartialEq, serde::Serialize)]
        pub struct $name {
            $($(#[$field_meta])* pub $field: $ty,)*
        }

        impl $crate::container::contents::Compare for $name {
            fn difference(&self, derived: &Self) -> Option<$crate::container::contents::Difference> {
                $(if let Some(found) = $crate::container::contents::Compare::difference(&self.$field, &derived.$field) {
                    return Some(found.in_field(stringify!($field).trim_start_matches("r#")));
                })*
                None
            }

            $(fn label(&self) -> Option<&str> {
                Some(self.$label.as_str()).filter(|label| !label.is_empty())
            })?
        }
    };
}
pub(crate) use contents;
