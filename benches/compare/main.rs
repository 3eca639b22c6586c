//! Times the command and the library beside LLVM's tools, and prints the table of `docs/performance.md`.
//!
//! `cargo bench -- WORD` runs the rows that hold `WORD`.

mod generate;
mod measure;

use std::collections::HashMap;
use std::fs;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::time::Duration;

use dxmeta::dxil::ResourceClass;
use dxmeta::report::{self, Format};
use dxmeta::{BuildOptions, Container, Filter, Input, PartName, Pass, RebindOptions};

use self::generate::Clang;

const MB: usize = 1_000_000;
const BLUR_19: &str = include_str!("../../examples/blur.ll");
const BLUR_22: &str = include_str!("../inputs/blur.clang22.ll");
const BLUR_DXC: &str = include_str!("../inputs/blur.dxc.ll");
const SCALE: &str = include_str!("../../examples/scale.ll");

/// What a tool that patches a listing has to run around its edit.
const REASSEMBLE: &str = "llvm-dis-14 BITCODE -o - | llvm-as-14 -o -";

/// Something that dxmeta does. In the two commands, `IN` is the input and `BITCODE` its DXIL.
#[derive(Clone, Copy)]
struct Job {
    name: &'static str,
    arguments: &'static str,
    library: fn(&Input),
}

fn pass(input: &Input, pass: Pass) {
    let filter = Filter { passes: vec![pass], ..Filter::default() };
    filter.run(input).unwrap().write_to(std::io::sink()).unwrap();
}

const fn job(name: &'static str, arguments: &'static str, library: fn(&Input)) -> Job {
    Job { name, arguments, library }
}

const FILTER: Job = job("filter", "-S IN", |input| pass(input, Pass::TranslateMetadata));
const IMPLICIT: Job =
    job("implicit-binding", "-dxil-resource-implicit-binding IN", |input| pass(input, Pass::ImplicitBinding));
const FLAGS: Job = job("print flags", "-print-dx-shader-flags IN", |input| pass(input, Pass::PrintShaderFlags));
const PRINT: Job = job("pretty-printer", "-dxil-pretty-printer IN", |input| pass(input, Pass::PrintResources));
const GLOBALS: Job = job("embed and globals", "-dxil-globals IN", |input| pass(input, Pass::Globals));
const REFLECT: Job =
    job("reflect", "reflect IN", |input| _ = black_box(report::table(&dxmeta::reflect(input).unwrap())));
const CHECK: Job = job("check", "check IN", |input| dxmeta::check(input, None).unwrap());
const BUILD: Job = job("build", "build IN --sign -o -", |input| _ = black_box(build(input)));
const DISASSEMBLE: Job =
    job("disassemble", "disassemble IN", |input| _ = black_box(dxmeta::disassemble(input).unwrap()));
const REBIND: Job = job("rebind", "rebind IN --shift all=3 -o -", |input| _ = black_box(rebind(input)));
const DUMP: Job = job("dump", "dump IN", |input| _ = black_box(Container::parse(input).unwrap().dump(Format::Text)));
const SIGN: Job = job("sign", "sign IN -o -", |input| {
    let mut container = Container::parse(input).unwrap();
    container.sign();
    black_box(container.to_bytes().unwrap());
});
const STRIP: Job = job("parts strip", "parts strip IN --name HASH -o -", |input| {
    let mut container = Container::parse(input).unwrap();
    container.strip(&[PartName::HASH]);
    black_box(container.to_bytes().unwrap());
});

fn build(input: &Input) -> Vec<u8> {
    dxmeta::build(input, &BuildOptions { sign: true, ..BuildOptions::default() }).unwrap()
}

fn rebind(input: &Input) -> Vec<u8> {
    let mut options = RebindOptions::default();
    ResourceClass::ALL.into_iter().for_each(|class| _ = options.moves.shift(class, 3));
    dxmeta::rebind(input, &options).unwrap()
}

fn container(listing: String) -> Vec<u8> {
    build(&Input::new("listing", listing))
}

struct Bench {
    wanted: Vec<String>,
    folder: PathBuf,
}

fn main() {
    let wanted = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let bench = Bench { wanted, folder: Path::new(env!("CARGO_TARGET_TMPDIR")).join("compare") };
    fs::create_dir_all(&bench.folder).unwrap();
    println!("| Input | Size | Job | Command | Library | Peak memory | Peer | Peer's time | Ratio |");
    println!("|---|--:|---|--:|--:|--:|---|--:|--:|");

    let (opt_19, opt_22) = ("opt-19 -S IN", "opt-22 -S IN");
    let on_text = |opt| [(FILTER, opt), (REFLECT, opt), (CHECK, opt)];
    let all_passes = [on_text(opt_22), [(IMPLICIT, opt_22), (FLAGS, opt_22), (PRINT, opt_22)]].concat();
    bench.rows("typical, clang 19", || BLUR_19, &on_text(opt_19));
    bench.rows("typical, clang 22", || BLUR_22, &all_passes);
    bench.rows("less code, clang 19", || generate::code(Clang::V19, 4 * MB), &[(FILTER, opt_19)]);
    bench.rows("code, clang 19", || generate::code(Clang::V19, 40 * MB), &on_text(opt_19));
    bench.rows("code, clang 22", || generate::code(Clang::V22, 40 * MB), &all_passes);
    bench.rows("debug info", || generate::debug_info(50 * MB), &[(FILTER, opt_19)]);
    for (count, shown) in [(10_000, "10,000"), (100_000, "100,000")] {
        bench.rows(&format!("{shown} resources"), || generate::resources(count), &on_text(opt_19));
        bench.rows(&format!("{shown} handle calls"), || generate::handles(count), &[(FILTER, opt_22)]);
        bench.rows(&format!("calls {shown} deep"), || generate::call_chain(count), &[(FILTER, opt_22)]);
    }

    bench.rows("typical kernel, clang 22", || BLUR_22, &[(BUILD, opt_22)]);
    for megabytes in [1, 10] {
        bench.rows("kernel, clang 22", || generate::code(Clang::V22, megabytes * MB), &[(BUILD, opt_22)]);
    }

    let (assemble, disassemble) = ("llvm-as-14 IN -o -", "llvm-dis-14 BITCODE -o -");
    let on_listing = [(BUILD, assemble), (GLOBALS, assemble), (FILTER, ""), (REFLECT, ""), (CHECK, "")];
    let on_container = [
        (DISASSEMBLE, disassemble),
        (REBIND, REASSEMBLE),
        (REFLECT, disassemble),
        (CHECK, disassemble),
        (DUMP, "obj2yaml-22 IN"),
        (SIGN, ""),
        (STRIP, ""),
    ];
    bench.rows("typical listing", || BLUR_DXC, &on_listing);
    bench.rows("long listing", || generate::listing(SCALE, MB), &on_listing[..1]);
    bench.rows("longer listing", || generate::listing(SCALE, 10 * MB), &on_listing);
    bench.rows("typical container", || container(BLUR_DXC.into()), &on_container);
    bench.rows("large container", || container(generate::listing(SCALE, 10 * MB)), &on_container);
    bench.batch(
        "containers",
        &container(BLUR_DXC.into()),
        &[
            ("reflect", disassemble),
            ("reflect --format json", disassemble),
            ("check", disassemble),
            ("rebind --shift all=3 --out-dir OUT", REASSEMBLE),
        ],
    );
    bench.batch("modules", BLUR_19.as_bytes(), &[("-disable-output", opt_19), ("--out-dir OUT", opt_19)]);
}

fn shown(time: Duration) -> String {
    match time.as_secs_f64() * 1e3 {
        milliseconds @ ..10.0 => format!("{milliseconds:.2} ms"),
        milliseconds => format!("{milliseconds:.0} ms"),
    }
}

/// The last three cells of a row.
fn comparison(ours: Duration, peer: &str, theirs: Option<Duration>) -> String {
    let programs = Vec::from_iter(peer.split(" | ").filter_map(|it| it.split(' ').next())).join(" \\| ");
    theirs.map_or("| |".into(), |theirs| {
        format!("`{programs}` | {} | {:.1}x", shown(theirs), theirs.div_duration_f64(ours))
    })
}

fn size(bytes: u64) -> String {
    if bytes < MB as u64 {
        format!("{} KB", bytes.div_ceil(1000))
    } else {
        format!("{:.1} MB", bytes as f64 / MB as f64)
    }
}

impl Bench {
    fn wants(&self, row: &str) -> bool {
        self.wanted.iter().all(|word| row.contains(word))
    }

    /// Splits a command, and puts the file or folder of that name for each word in capitals.
    fn words(&self, command: &str, input: &str) -> Vec<String> {
        let word = |word: &str| match word {
            "dxmeta" => env!("CARGO_BIN_EXE_dxmeta").into(),
            "IN" => self.folder.join(input).display().to_string(),
            "BITCODE" | "OUT" => self.folder.join(word).display().to_string(),
            _ => word.into(),
        };
        let words: Vec<String> = command.split_whitespace().map(word).collect();
        if command.contains('|') { vec!["sh".into(), "-c".into(), words.join(" ")] } else { words }
    }

    fn write_input(&self, file: &str, bytes: &[u8]) {
        fs::write(self.folder.join(file), bytes).unwrap();
        if let Ok(container) = Container::parse(&Input::new(file, bytes)) {
            fs::write(self.folder.join("BITCODE"), container.bitcode(PartName::DXIL).unwrap()).unwrap();
        }
    }

    fn rows<T: Into<Vec<u8>>>(&self, name: &str, make: impl FnOnce() -> T, jobs: &[(Job, &str)]) {
        let jobs: Vec<_> = jobs.iter().filter(|(job, _)| self.wants(&format!("{name} {}", job.name))).collect();
        if jobs.is_empty() {
            return;
        }
        let (bytes, file) = (make().into(), name.replace(',', "").replace(' ', "-"));
        self.write_input(&file, &bytes);
        let command = |job: &Job| self.words(&format!("dxmeta {}", job.arguments), &file);
        let (mut tasks, mut peers) = (Vec::new(), HashMap::new());
        for (job, _) in &jobs {
            tasks.push(measure::process(command(job)).unwrap());
            tasks.push(Box::new(|| (job.library)(&Input::new(name, bytes.clone()))));
        }
        for &&(_, peer) in jobs.iter().filter(|(_, peer)| !peer.is_empty()) {
            peers.entry(peer).or_insert_with(|| {
                tasks.push(measure::process(self.words(peer, &file))?);
                Some(tasks.len() - 1)
            });
        }
        let times = measure::medians(&tasks);
        for (&(job, peer), &[time, library]) in jobs.iter().zip(times.as_chunks().0) {
            let memory = measure::peak_memory(&command(job)).map_or(String::new(), size);
            let theirs = peers.get(peer).and_then(|&task| Some(times[task?]));
            let comparison = comparison(time, peer, theirs);
            println!(
                "| {name} | {} | {} | {} | {} | {memory} | {comparison} |",
                size(bytes.len() as u64),
                job.name,
                shown(time),
                shown(library)
            );
        }
    }

    /// A peer takes one file for each process, so its time is that of one, times the count.
    fn batch(&self, what: &str, bytes: &[u8], commands: &[(&str, &str)]) {
        const COUNT: usize = 10_000;
        let (name, folder) = (format!("10,000 {what}"), self.folder.join(what));
        if !self.wants(&name) {
            return;
        }
        fs::create_dir_all(&folder).unwrap();
        let files: Vec<_> = (0..COUNT).map(|n| folder.join(n.to_string()).display().to_string()).collect();
        files.iter().for_each(|file| fs::write(file, bytes).unwrap());
        self.write_input("one", bytes);
        for &(arguments, peer) in commands {
            let command = [self.words(&format!("dxmeta {arguments}"), ""), files.clone()].concat();
            let memory = measure::peak_memory(&command).map_or(String::new(), size);
            let time = measure::medians(&[measure::process(command).unwrap()])[0];
            let theirs =
                measure::process(self.words(peer, "one")).map(|task| measure::medians(&[task])[0] * COUNT as u32);
            let (total, comparison) = (size((COUNT * bytes.len()) as u64), comparison(time, peer, theirs));
            println!("| {name} | {total} | `{arguments}` | {} | | {memory} | {comparison} |", shown(time));
        }
    }
}
