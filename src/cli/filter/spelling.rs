//! `opt`'s ways of writing options and lists of passes.

use std::ffi::OsString;

use dxmeta::Pass;

/// Turns `opt`'s `-name` into clap's `--name`, and `-PASS` into `--passes=PASS`.
pub fn respell(mut arguments: Vec<OsString>) -> Vec<OsString> {
    let is_pass = |option: &str| match option.parse::<Pass>() {
        Ok(pass) => pass != Pass::StripDebug,
        Err(unknown) => unknown.counterpart().is_some() || option.starts_with("dxil-") || option.starts_with("print<"),
    };
    for argument in arguments.iter_mut().skip(1).take_while(|argument| *argument != "--") {
        let Some(option) = argument.to_str().and_then(|text| text.strip_prefix('-')) else { continue };
        let option = option.strip_prefix('-').unwrap_or(option);
        *argument = match option.split('=').next().unwrap_or_default().len() {
            0 => continue,
            1 => format!("-{option}"),
            _ if is_pass(option) => format!("--passes={option}"),
            _ => format!("--{option}"),
        }
        .into();
    }
    arguments
}

/// The passes of one `-passes`, in order.
#[derive(Clone)]
pub struct Pipeline(pub Vec<Pass>);

/// Reads names with commas between them. Every pass here works on the whole module, so the groups that
/// say what a pass works on change nothing. Nor does asking for an analysis, since none is kept.
pub fn pipeline(text: &str) -> Result<Pipeline, String> {
    let (mut passes, mut depth) = (Vec::new(), 0usize);
    for piece in text.split_inclusive([',', '(', ')']) {
        match (piece.trim_end_matches([',', '(', ')']).trim(), piece.chars().next_back()) {
            ("module" | "cgscc" | "function" | "function<eager-inv>", Some('(')) => depth += 1,
            (name, Some('(')) => return Err(format!("`{name}(...)` is no group of passes that dxmeta has")),
            (name, end) => {
                let is_analysis = name.starts_with("require<") || name.starts_with("invalidate<");
                if !is_analysis && !matches!(name, "" | "no-op-module" | "no-op-function") {
                    passes.push(name.parse().map_err(|unknown| format!("{unknown}"))?);
                }
                depth = depth.checked_sub(usize::from(end == Some(')'))).ok_or("a `)` closes nothing")?;
            }
        }
    }
    if depth == 0 { Ok(Pipeline(passes)) } else { Err("a `(` is never closed".into()) }
}
