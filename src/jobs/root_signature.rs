//! Reads, compiles and generates root signatures.

use std::str::FromStr;

use super::input::Input;
use super::load::form_of;
use super::reflect::reflect;
use crate::container::digest::DigestState;
use crate::container::{self, Part, PartName, Parts};
use crate::diagnostic::cursor::Cursor;
use crate::diagnostic::{Error, ErrorKind, Result, Span, error, gather, suggest};
use crate::front;
use crate::ir::Name;
use crate::report::listing;
use crate::root_signature::schema::RootSignatureData;
use crate::root_signature::{self, GenerateOptions, RootSignature, RootVersion};
use crate::shader::SubobjectValue;
use crate::text::{Module, Source};

/// How to read a root signature.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RootSignatureOptions {
    /// The version to give it. Otherwise a compiled one keeps its own, and text is 1.1, or 1.2 if it needs that.
    pub version: Option<RootVersion>,
    /// Which one to take: a macro of an HLSL file, or a subobject or an entry point of a library.
    pub name: Option<String>,
}

impl RootSignature {
    /// Reads and validates the root signature in any input: HLSL's syntax, bare or in string literals; an
    /// HLSL file, a module or a container that has one; or a bare RTS0 part.
    ///
    /// ```
    /// use dxmeta::root_signature::RootSignature;
    ///
    /// let signature: RootSignature = "cbv(b0, space = 0), DescriptorTable(SRV(numDescriptors = 4, t0))".parse()?;
    /// assert_eq!(signature.to_string(), "CBV(b0),\nDescriptorTable(SRV(t0, numDescriptors = 4))");
    ///
    /// let compiled = dxmeta::Input::new("root.bin", signature.to_container()?);
    /// assert_eq!(RootSignature::parse(&compiled)?, signature);
    /// # Ok::<(), dxmeta::Error>(())
    /// ```
    pub fn parse(input: &Input) -> std::result::Result<Self, Error> {
        Self::parse_with(input, &RootSignatureOptions::default())
    }

    /// Like [`Self::parse`], with a choice of version and of name.
    pub fn parse_with(input: &Input, options: &RootSignatureOptions) -> std::result::Result<Self, Error> {
        let name = options.name.as_deref();
        let found = match input.bytes() {
            Some(bytes) if is_bare_part(bytes) => input.attempt(|| Self::read_valid(Cursor::new(bytes, 0)))?,
            Some(bytes) if form_of(bytes).is_none() => match Input::new(input.name(), bytes) {
                text if text.is_text() => return Self::parse_with(&text, options),
                _ => input
                    .attempt(|| Err(error(Span::at(0), "this is no root signature").kind(ErrorKind::WrongInput)))?,
            },
            Some(bytes) => input.attempt(|| own_part(bytes))?.map_or_else(|| of_shader(input, name), Ok)?,
            None => input.attempt(|| of_text(input.source()?, options))?.map_or_else(|| of_shader(input, name), Ok)?,
        };
        let converted = found.with_version(options.version.unwrap_or(found.version));
        input.attempt(|| converted.validate()).map(|()| converted)
    }

    /// One that covers all of `shaders`, which are modules or containers.
    pub fn generate(shaders: &[Input], options: &GenerateOptions) -> std::result::Result<Self, Error> {
        let models = shaders.iter().map(reflect).collect::<std::result::Result<Vec<_>, _>>()?;
        root_signature::generate(&models, options).or_else(|(index, faults)| {
            shaders.get(index).unwrap_or(&Input::binary("the shaders", Vec::new())).attempt(|| Err(faults))
        })
    }

    /// The signed container that `CreateRootSignature` loads. Fails if it is invalid.
    pub fn to_container(&self) -> std::result::Result<Vec<u8>, Error> {
        self.check_as_text()?;
        Input::binary(NAME, Vec::new()).attempt(|| self.lone_container())
    }

    /// The bytes of an RTS0 part. Fails if it is invalid.
    pub fn to_part(&self) -> std::result::Result<Vec<u8>, Error> {
        self.check_as_text().map(|()| self.write())
    }

    /// Its [`RootSignatureData`] as JSON.
    pub fn to_json(&self) -> String {
        format!("{:#}\n", serde_json::to_value(RootSignatureData::from(self)).expect("it has no maps"))
    }

    /// A program may have changed it, so its faults are shown in its text rather than in an input.
    fn check_as_text(&self) -> std::result::Result<(), Error> {
        self.validate().or_else(|faults| {
            let input = Input::new(NAME, self.to_string().into_bytes());
            Self::parse_with(&input, &RootSignatureOptions { version: Some(self.version), name: None })?;
            input.attempt(|| Err(faults.relocated(|_| Span::at(0))))
        })
    }

    /// The signed container that holds it alone.
    pub(crate) fn lone_container(&self) -> Result<Vec<u8>> {
        Parts::new(vec![Part::new(PartName::RTS0, self.write(), self.span)]).write_as(DigestState::Signed)
    }
}

/// What errors call a root signature that is in no file.
const NAME: &str = "<root signature>";

impl FromStr for RootSignature {
    type Err = Error;

    fn from_str(text: &str) -> std::result::Result<Self, Error> {
        Self::parse(&Input::new(NAME, text.as_bytes()))
    }
}

/// It starts with its version, a small 32-bit number.
pub(super) fn is_bare_part(bytes: &[u8]) -> bool {
    matches!(bytes, [_, 0, 0, 0, ..]) && form_of(bytes).is_none()
}

fn is_module(file: &str) -> bool {
    file.lines().any(|line| ["target triple", "!dx."].iter().any(|start| line.trim_start().starts_with(start)))
}

fn own_part(bytes: &[u8]) -> Result<Option<RootSignature>> {
    if !bytes.starts_with(&container::MAGIC) {
        return Ok(None);
    }
    Parts::read(bytes)?.find(PartName::RTS0).map(|part| RootSignature::read_valid(part.cursor())).transpose()
}

/// `None` for a translated module that has no `!dx.rootsignatures`.
fn of_text(source: &Source, options: &RootSignatureOptions) -> Result<Option<RootSignature>> {
    let (file, name) = (source.to_text(), options.name.as_deref());
    if !is_module(&file) {
        return RootSignature::from_text(&file, name, options.version).map(Some);
    }
    let module = Module::parse(source)?;
    let defined = front::root_signature::read_all(&module)?;
    if defined.is_empty() && front::is_finished(&module)? {
        return listing::root_signature(source);
    }
    let text = |function: Name| String::from_utf8_lossy(function.bytes()).into_owned();
    let named = defined.into_iter().map(|(function, it)| (function.map(text).unwrap_or_default(), it));
    choose(named.collect(), name).map(Some)
}

/// One that the records of a shader or the subobjects of a library hold.
fn of_shader(input: &Input, name: Option<&str>) -> std::result::Result<RootSignature, Error> {
    let shader = reflect(input)?;
    let of_entries = shader.entry_points.iter().filter_map(|entry| {
        Some((entry.source_name(), entry.root_signature.as_ref().or(shader.root_signature.as_ref())?, entry.span))
    });
    let of_subobjects = shader.subobjects.iter().filter_map(|it| match &it.value {
        SubobjectValue::GlobalRootSignature(bytes) | SubobjectValue::LocalRootSignature(bytes) => {
            Some((it.name.as_str(), bytes, it.span))
        }
        _ => None,
    });
    let read = |(name, bytes, at): (&str, &Vec<u8>, Span)| Ok((name.into(), RootSignature::read_embedded(bytes, at)?));
    input.attempt(|| choose(gather(of_entries.chain(of_subobjects).map(read))?, name))
}

fn choose(mut found: Vec<(String, RootSignature)>, name: Option<&str>) -> Result<RootSignature> {
    let names: Vec<_> = found.iter().map(|it| it.0.clone()).collect();
    let listed = format!("it has `{}`", names.join("`, `"));
    let refuse = |message: String, kind| error(Span::at(0), message).kind(kind);
    found.retain(|it| name.is_none_or(|name| it.0 == name));
    match (found.first(), name) {
        (Some((_, first)), _) if found.iter().all(|it| it.1 == *first) => Ok(first.clone()),
        (Some(_), _) => Err(refuse(format!("this has more than one root signature: {listed}"), ErrorKind::Ambiguous)),
        (None, Some(name)) if !names.is_empty() => {
            Err(refuse(format!("this has no root signature `{name}`"), ErrorKind::NotFound)
                .help(suggest(name, &names).unwrap_or(listed)))
        }
        (None, _) => Err(refuse("this has no root signature".into(), ErrorKind::NotFound)),
    }
}
