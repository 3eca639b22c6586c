//! Attributes.

use std::borrow::Cow;

use super::Convention;
use crate::diagnostic::Span;

/// An attribute, or a keyword of the same form, such as a linkage or `align 4`.
#[derive(Clone, Debug)]
pub struct Attribute<'a> {
    pub span: Span,
    /// A group reference has the key `#`.
    pub key: Cow<'a, [u8]>,
    /// Whether the key is a string rather than a keyword.
    pub quoted: bool,
    /// What follows the key, without quotes or parentheses.
    pub value: Cow<'a, [u8]>,
}

impl<'a> Attribute<'a> {
    pub fn find<'s>(attributes: &'s [Self], key: &str) -> Option<&'s Self> {
        attributes.iter().rfind(|attribute| *attribute.key == *key.as_bytes())
    }

    /// The key, unless it is a string.
    pub fn keyword(&self) -> Option<&str> {
        str::from_utf8(&self.key).ok().filter(|_| !self.quoted)
    }

    pub fn convention(&self) -> Option<Convention> {
        match self.keyword()? {
            "cc" => Convention::from_number(self.number()?),
            keyword => Convention::from_keyword(keyword),
        }
    }

    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.value)
    }

    pub fn number(&self) -> Option<u64> {
        self.text().trim().parse().ok()
    }
}
