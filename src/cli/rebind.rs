//! `dxmeta rebind`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use clap::Args;
use dxmeta::dxil::ResourceClass;
use dxmeta::report::{Snapshot, printable};
use dxmeta::shader::{Register, Unmatched};
use dxmeta::{Error, ErrorKind, RebindOptions, RootSignatureChange};

use super::batch::{self, Outputs};
use super::failure::{Failure, Outcome, tell};
use super::target::TargetOptions;
use super::{files, root_signature};

const EXAMPLES: &str = "\
Examples:
  dxmeta rebind in.dxil --set Albedo=t4,space1 -o out.dxil
  dxmeta rebind in.dxil --set t0=t1 --set t1=t0 -o out.dxil
  dxmeta rebind shaders/*.dxil --shift t=16 --space 0=2 --out-dir moved
  dxmeta rebind pixel.dxil --like vertex.dxil -o pixel.dxil

All moves happen at once. A resource follows --set, or else --like, or else --shift and --space.
If any file is refused, none is written.";

/// How much output waits in memory until every file is known to be good. The rest is made again.
const WAITING_BYTES: usize = 256 << 20;

const CLASSES: [ResourceClass; 4] =
    [ResourceClass::Srv, ResourceClass::Uav, ResourceClass::CBuffer, ResourceClass::Sampler];

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Containers, listings or clang's output; none, or `-`, is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    changes: ChangeOptions,
    #[command(flatten)]
    outputs: Outputs,
    #[command(flatten)]
    target: TargetOptions,
}

#[derive(Args)]
#[group(required = true)]
struct ChangeOptions {
    /// Move a resource, given by its name or first register, to a register such as `t3` or `t3,space1`
    #[arg(long, value_name = "FROM=TO", value_parser = parse_set)]
    set: Vec<(String, Register)>,
    /// Add N, which may be negative, to the registers of a class: t, u, b, s or all
    #[arg(long, value_name = "CLASS=N", value_parser = parse_shift)]
    shift: Vec<(Option<ResourceClass>, i64)>,
    /// Move a whole space
    #[arg(long, value_name = "OLD=NEW", value_parser = parse_space)]
    space: Vec<(u32, u32)>,
    /// Give each resource the register that its name has in the JSON of `reflect`, or in a shader
    #[arg(long, value_name = "SNAPSHOT")]
    like: Option<PathBuf>,
    /// Replace the embedded root signature with this one, as text or compiled
    #[arg(long, value_name = "FILE", conflicts_with = "drop_root_signature")]
    root_signature: Option<PathBuf>,
    /// Remove the embedded root signature
    #[arg(long)]
    drop_root_signature: bool,
}

fn sides<'t>(text: &'t str, example: &str) -> Result<(&'t str, &'t str), String> {
    let sides = text.rsplit_once('=').map(|(left, right)| (left.trim(), right.trim()));
    sides.filter(|(left, _)| !left.is_empty()).ok_or_else(|| format!("write it as in `{example}`"))
}

fn parse_set(text: &str) -> Result<(String, Register), String> {
    let (from, to) = sides(text, "Albedo=t3,space1")?;
    Ok((from.into(), to.parse::<Register>().map_err(|why| why.to_string())?))
}

fn parse_shift(text: &str) -> Result<(Option<ResourceClass>, i64), String> {
    let (class, amount) = sides(text, "t=16")?;
    let amount = amount.parse().map_err(|_| format!("`{}` is not a number of registers", printable(amount)))?;
    match CLASSES.into_iter().find(|it| class.eq_ignore_ascii_case(&it.register_letter().to_string())) {
        None if !class.eq_ignore_ascii_case("all") => Err("the class is `t`, `u`, `b`, `s` or `all`".into()),
        class => Ok((class, amount)),
    }
}

fn parse_space(text: &str) -> Result<(u32, u32), String> {
    let (old, new) = sides(text, "0=2")?;
    let number = |text: &str| {
        let digits = text.strip_prefix("space").unwrap_or(text);
        digits.parse().map_err(|_| format!("`{}` is not the number of a space", printable(text)))
    };
    Ok((number(old)?, number(new)?))
}

/// The pairs of an option, of which no two may say different things of one key.
fn agreeing<K: Ord + Copy, V: PartialEq + Copy>(pairs: &[(K, V)], conflict: &str) -> Outcome<BTreeMap<K, V>> {
    let mut map = BTreeMap::new();
    match pairs.iter().all(|&(key, value)| map.insert(key, value).is_none_or(|earlier| earlier == value)) {
        true => Ok(map),
        false => Err(Failure::Usage(conflict.into())),
    }
}

impl ChangeOptions {
    fn options(&self, target: &TargetOptions) -> Outcome<RebindOptions> {
        let mut options = RebindOptions::default();
        for (from, to) in &self.set {
            options.moves.set(from, *to);
        }
        let shifts = agreeing(&self.shift, "--shift gives one class two amounts")?;
        for class in CLASSES {
            options.moves.shift(class, shifts.get(&Some(class)).or(shifts.get(&None)).copied().unwrap_or(0));
        }
        for (old, new) in agreeing(&self.space, "--space moves one space to two")? {
            options.moves.space(old, new);
        }
        if let Some(path) = &self.like {
            let snapshot = Snapshot::read(&target.read(path)?)?;
            if snapshot.registers().next().is_none() && snapshot.shaders.iter().any(|it| !it.resources.is_empty()) {
                return Err(Failure::Other(format!("{} has no resource with a name and a register", path.display())));
            }
            options.moves.like(snapshot.registers());
        }
        options.root_signature = match &self.root_signature {
            Some(path) => RootSignatureChange::Replace(root_signature::load(path)?),
            None if self.drop_root_signature => RootSignatureChange::Drop,
            None => RootSignatureChange::Keep,
        };
        Ok(options)
    }
}

/// A file's new contents.
struct Rebound {
    bytes: Vec<u8>,
    is_text: bool,
}

impl Arguments {
    pub fn run(self) -> Outcome {
        let standard = [PathBuf::from("-")];
        let paths = if self.files.is_empty() { &standard[..] } else { &self.files };
        batch::read_standard_input_once(paths.iter().chain(&self.changes.like).chain(&self.changes.root_signature))?;
        // A folder is made only once there is something to put in it.
        if self.outputs.out_dir.is_none() {
            self.outputs.prepare(&self.files)?;
        }
        let options = self.changes.options(&self.target)?;
        let [path] = paths else { return self.run_many(&options) };
        let input = self.target.read(path)?;
        let bytes = dxmeta::rebind(&input, &options).map_err(hint)?;
        self.outputs.prepare(&self.files)?;
        self.write(path, &Rebound { bytes, is_text: input.is_text() })
    }

    fn run_many(&self, options: &RebindOptions) -> Outcome {
        let make = |path: &Path| -> Outcome<_> {
            let input = self.target.read(path)?;
            let (bytes, matches) = dxmeta::rebind_one_of_many(&input, options).map_err(hint)?;
            Ok((Rebound { bytes, is_text: input.is_text() }, matches))
        };
        let waiting = AtomicUsize::new(0);
        let (results, outcome) = batch::run(&self.files, |path| {
            let (rebound, matches) = make(path)?;
            // A pipe cannot be read again.
            let waits = waiting.fetch_add(rebound.bytes.len(), Ordering::Relaxed) < WAITING_BYTES || !path.is_file();
            Ok((waits.then_some(rebound), matches))
        });
        outcome.inspect_err(|_| tell("nothing was written\n"))?;
        let unmatched = options.moves.unmatched(results.iter().map(|result| &result.1));
        for Unmatched { message, help, .. } in &unmatched {
            let help = help.as_ref().map_or_else(String::new, |help| format!("  = help: {}\n", printable(help)));
            tell(&format!("error: {} in any of the files\n{help}", printable(message)));
        }
        if !unmatched.is_empty() {
            return Err(Failure::Shown);
        }
        self.outputs.prepare(&self.files)?;
        let ready: BTreeMap<_, _> = self.files.iter().map(PathBuf::as_path).zip(&results).collect();
        let write = |path: &Path| match &ready[path].0 {
            Some(rebound) => self.write(path, rebound),
            None => self.write(path, &make(path)?.0),
        };
        batch::run(&self.files, write).1
    }

    fn write(&self, input: &Path, Rebound { bytes, is_text }: &Rebound) -> Outcome {
        let path = self.outputs.path_of(input);
        if *is_text { files::write(&path, |output| output.write_all(bytes)) } else { files::write_binary(&path, bytes) }
    }
}

fn hint(error: Error) -> Error {
    error.with_help(
        ErrorKind::Mismatch,
        "replace it with --root-signature FILE, or remove it with --drop-root-signature",
    )
}
