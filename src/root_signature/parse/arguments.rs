//! The arguments of an element or a range, and their values.

use bitflags::Flags;

use super::strings::ExpandedText;
use super::{Pair, Rule, span};
use crate::diagnostic::{Diagnostics, Result, Span, ensure, error, suggest};
use crate::dxil::ResourceClass;
use crate::root_signature::Numbered;

/// A keyword, a key or a value, with its place in the file.
#[derive(Clone, Copy)]
pub struct Word<'t> {
    pub text: &'t str,
    pub span: Span,
}

/// `key = A | B`, or a value alone.
pub struct Argument<'t> {
    key: Option<Word<'t>>,
    values: Vec<Word<'t>>,
    pub span: Span,
}

/// `Keyword(arguments)`.
pub struct Call<'t> {
    pub keyword: Word<'t>,
    pub span: Span,
    pub ranges: Vec<Call<'t>>,
    arguments: Vec<Argument<'t>>,
    /// The keys that were asked for, which are the ones that it can have.
    keys: Vec<&'static str>,
}

impl Word<'_> {
    pub fn is(self, name: &str) -> bool {
        self.text.eq_ignore_ascii_case(name)
    }

    pub fn unknown(self, what: &str, choices: &[impl AsRef<str>]) -> Diagnostics {
        let names: Vec<_> = choices.iter().map(AsRef::as_ref).collect();
        let some = &names[..names.len().min(13)];
        let listed = || format!("expected one of {}{}", some.join(", "), if some == names { "" } else { ", ..." });
        let help = suggest(self.text, &names).unwrap_or_else(listed);
        error(self.span, format!("unknown {what} `{}`", self.text)).help(help)
    }

    fn u32(self) -> Result<u32> {
        let expected = || format!("expected a whole number from 0 to {}, found `{}`", u32::MAX, self.text);
        self.text.parse().map_err(|_| error(self.span, expected()))
    }
}

impl<'t> Argument<'t> {
    fn value(&self) -> Result<Word<'t>> {
        ensure!(self.values.len() == 1, self.span, "only flags can be joined with `|`");
        Ok(self.values[0])
    }

    pub fn u32(&self) -> Result<u32> {
        self.value()?.u32()
    }

    /// A number, or the name of the largest.
    pub fn u32_or(&self, name: &str) -> Result<u32> {
        match self.value()? {
            word if word.is(name) => Ok(u32::MAX),
            word => word.u32().map_err(|faults| faults.help(format!("it can also be `{name}`"))),
        }
    }

    /// As DXC reads it: a whole number must fit in 32 bits, and any other is first rounded to a double.
    pub fn f32(&self) -> Result<f32> {
        let Word { text, span } = self.value()?;
        ensure!(
            !text.starts_with(|it: char| it.is_alphabetic() || it == '_'),
            span,
            "expected a number, found `{text}`"
        );
        let number = match text.contains(['.', 'e', 'E', 'f', 'F']) {
            true => text.trim_end_matches(['f', 'F']).parse().ok().filter(|it: &f64| it.abs() <= f32::MAX.into()),
            false => {
                let whole = text.parse::<i64>().ok().filter(|it| (i32::MIN.into()..=u32::MAX.into()).contains(it));
                whole.map(|it| it as f64)
            }
        };
        let digits = text.split(['e', 'E']).next().unwrap_or_default();
        let underflows = number.is_some_and(|it| !it.is_normal()) && digits.contains(|it| ('1'..='9').contains(&it));
        ensure!(!underflows, span, "`{text}` is too small");
        let too_large =
            || error(span, format!("`{text}` is too large")).help("the largest float is `3.402823466e+38f`");
        number.map(|it| it as f32).ok_or_else(too_large)
    }

    pub fn choice<T: Numbered>(&self) -> Result<T> {
        let word = self.value()?;
        let names = || T::all().map(|it| it.to_string()).collect::<Vec<_>>();
        T::all().find(|it| word.is(&it.to_string())).ok_or_else(|| word.unknown(T::WHAT, &names()))
    }

    /// Names of flags among `allowed`, or `0`.
    pub fn flags<F: Flags + Copy>(&self, allowed: F) -> Result<F> {
        if self.u32().is_ok_and(|number| number == 0) {
            return Ok(F::empty());
        }
        self.values.iter().try_fold(F::empty(), |flags, word| {
            let names = || allowed.iter_names().map(|it| it.0).collect::<Vec<_>>();
            let flag = allowed.iter_names().find(|it| word.is(it.0)).ok_or_else(|| word.unknown("flag", &names()))?;
            Ok(flags.union(flag.1))
        })
    }
}

impl<'t> Call<'t> {
    pub fn new(pair: Pair<'t>, text: &ExpandedText) -> Self {
        let word = |pair: Pair<'t>| Word { text: pair.as_str(), span: text.locate(span(&pair)) };
        let (whole, mut inner) = (text.locate(span(&pair)), pair.into_inner());
        let keyword = word(inner.next().expect("a call starts with its keyword"));
        let mut call = Self { keyword, span: whole, ranges: Vec::new(), arguments: Vec::new(), keys: Vec::new() };
        for pair in inner {
            match pair.as_rule() {
                Rule::range => call.ranges.push(Self::new(pair, text)),
                Rule::argument => {
                    let (span, mut inner) = (text.locate(span(&pair)), pair.into_inner().peekable());
                    let key = inner.next_if(|it| it.as_rule() == Rule::key).map(word);
                    call.arguments.push(Argument { key, values: inner.map(word).collect(), span });
                }
                _ => {}
            }
        }
        call
    }

    fn take_where(&mut self, what: &str, is_it: impl Fn(&Argument) -> bool) -> Result<Option<Argument<'t>>> {
        let mut found = self.arguments.extract_if(.., |it| is_it(it));
        match (found.next(), found.next()) {
            (Some(first), Some(second)) => {
                Err(error(second.span, format!("{what} is given twice")).also(first.span, "the first"))
            }
            (first, _) => Ok(first),
        }
    }

    pub fn take(&mut self, key: &'static str) -> Result<Option<Argument<'t>>> {
        self.keys.push(key);
        self.take_where(&format!("`{key}`"), |it| it.key.is_some_and(|own| own.is(key)))
    }

    /// Reads the argument with this key into `target`, if it is given.
    pub fn set<T>(
        &mut self,
        key: &'static str,
        target: &mut T,
        read: impl FnOnce(&Argument<'t>) -> Result<T>,
    ) -> Result<()> {
        self.take(key)?.map_or(Ok(()), |argument| read(&argument).map(|value| *target = value))
    }

    /// The argument that has no key.
    pub fn unnamed(&mut self, what: &str) -> Result<Argument<'t>> {
        let missing = format!("`{}` needs {what}", self.keyword.text);
        self.take_where(what, |it| it.key.is_none())?.ok_or_else(|| error(self.span, missing))
    }

    /// The register and the space.
    pub fn register(&mut self, class: ResourceClass) -> Result<(u32, u32)> {
        let (word, letter, mut space) = (self.unnamed("a register")?.value()?, class.register_letter(), 0);
        let expected = || error(word.span, format!("expected a register such as `{letter}0`, found `{}`", word.text));
        let register = word.text.strip_prefix(letter).and_then(|it| it.parse().ok()).ok_or_else(expected)?;
        self.set("space", &mut space, Argument::u32)?;
        Ok((register, space))
    }

    /// Fails for what has not been taken.
    pub fn finish(self) -> Result<()> {
        match (self.ranges.first(), self.arguments.first()) {
            (Some(range), _) => Err(error(range.span, "only a `DescriptorTable` holds ranges")),
            (_, Some(Argument { key: Some(key), .. })) if !self.keys.is_empty() => {
                Err(key.unknown(&format!("argument of `{}`:", self.keyword.text), &self.keys))
            }
            (_, Some(other)) => Err(error(other.span, format!("`{}` takes no such argument", self.keyword.text))),
            (None, None) => Ok(()),
        }
    }
}
