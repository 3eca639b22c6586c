//! Compiling, showing and generating root signatures.

use std::process::Command;

use dxmeta::dxil::ResourceClass;
use dxmeta::root_signature::*;
use dxmeta::{Container, Error, ErrorKind, Input, PartName, RootSignatureOptions};

use crate::support::*;

fn parse(text: &str, name: Option<&str>, version: Option<RootVersion>) -> Result<RootSignature, Error> {
    let mut options = RootSignatureOptions::default();
    (options.name, options.version) = (name.map(String::from), version);
    RootSignature::parse_with(&input(text), &options)
}

#[test]
fn what_is_shown_compiles_to_dxcs_bytes() {
    for name in ["root-tables", "root-descriptors"] {
        let shader = input(bytes(&format!("compiled/{name}.dxil")));
        let shown = RootSignature::parse(&shader).unwrap().to_string();
        let lone = Container::parse(&shader).unwrap().wrap_part(PartName::RTS0).unwrap();
        assert_eq!(shown.parse::<RootSignature>().unwrap().to_container().unwrap(), lone);
        snapshot!(name, shown);
    }
}

#[test]
fn every_form_gives_the_same() {
    let wanted: RootSignature = "CBV(b1), StaticSampler(s0, minLOD = 0.5)".parse().unwrap();
    let texts = [
        "\u{FEFF}cbv( space=+0,b01 ,FLAGS=0),\r\n\t// why\r\nSTATICSAMPLER(minlod=5e-1F, maxLOD=3.402823466e+38f, s0),",
        "\"CBV(b1), \" \\\n  \"Static\" /* x */ \"Sampler(s0,\\n minLOD = .5)\";",
        "#define A \"CBV(b1)\"\n#define N 3\n  # define RS A \", \" \\  \r\n \"StaticSampler(s0, \\\nminLOD = .5)\" // \"x\"\n",
        "// #define RS \"no\"\n#define RS \"CBV(b1),\"\n#define OTHER \"SRV(t0)\"\n[RootSignature(RS\n\"StaticSampler(s0, minLOD=.5)\")]\nvoid main() {}",
    ];
    let utf16 = "\u{FEFF}CBV(b1), StaticSampler(s0, minLOD = 0.5)".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let binaries = [wanted.to_part().unwrap(), wanted.to_container().unwrap(), utf16];
    for bytes in texts.map(|it| it.as_bytes().to_vec()).into_iter().chain(binaries) {
        for input in [Input::new("text", bytes.clone()), Input::binary("data", bytes)] {
            assert_eq!(RootSignature::parse(&input).unwrap(), wanted);
        }
    }
    assert_eq!(parse(texts[3], Some("OTHER"), None).unwrap().to_string(), "SRV(t0)");
}

#[test]
fn modules_and_libraries_have_them_too() {
    let module = edit(&text("check/rootsig-library.ll"), "i32 99", "i32 5");
    let shown = "RootConstants(num32BitConstants = 4, b0, visibility = SHADER_VISIBILITY_PIXEL)";
    assert_eq!(parse(&module, None, None).unwrap().to_string(), shown);
    let (library, mut options) = (input(bytes("reflect/rays.dxil")), RootSignatureOptions::default());
    assert_eq!(RootSignature::parse(&library).unwrap_err().kind(), ErrorKind::Ambiguous);
    options.name = Some("lrs".into());
    assert!(RootSignature::parse_with(&library, &options).unwrap().is_local());
}

#[test]
fn versions() {
    let flagged = "StaticSampler(s0, flags = UINT_BORDER_COLOR | non_normalized_coordinates)";
    let newest = parse(flagged, None, None).unwrap();
    assert_eq!((newest.version, newest.samplers[0].flags), (RootVersion::V1_2, SamplerFlags::all()));
    assert!(newest.to_part().unwrap().ends_with(&[3, 0, 0, 0]));
    assert!(parse(flagged, None, Some(RootVersion::V1_1)).is_err());
    assert!(parse("CBV(b0, flags = 0)", None, Some(RootVersion::V1_0)).is_err());

    let oldest = parse("CBV(b0), DescriptorTable(Sampler(s0))", None, Some(RootVersion::V1_0)).unwrap();
    let raised = oldest.with_version(RootVersion::V1_1);
    let shown = "CBV(b0, flags = DATA_VOLATILE),\nDescriptorTable(Sampler(s0, flags = DESCRIPTORS_VOLATILE))";
    assert_eq!((raised.to_string(), raised.with_version(RootVersion::V1_0)), (shown.into(), oldest));
}

#[test]
fn errors() {
    let doubling: String = (1..40).map(|n| format!("#define M{n} M{0} M{0}\n", n - 1)).collect();
    let texts = [
        "CBV(b0",
        "CBV(b0) SRV(t0)",
        "CBV(b0, space = 0x10)",
        "CBV(t0), SRV(space = 1), UAV(u0, u1)",
        "CVB(b0), RootConstants(b1), RootFlags(1), RootFlags(0)",
        "CBV(b0, visiblity = SHADER_VISIBILITY_ALL), SRV(t0, visibility = SHADER_VISIBILITY_PIXL)",
        "CBV(b0, SRV(t0)), DescriptorTable(SRV(t0, numDescriptors = -1))",
        "StaticSampler(s0, maxLOD = 3.4028235e38), StaticSampler(s1, minLOD = 1e-400)",
        "\"DescriptorTable(SRV(t0, numDescriptors = 4)), \"\n\"SRV(t3)\"",
        "\"CBV(b0)\n",
        "\"CBV(\\x62 0)\"",
        "#define A \"CBV(b0)\"\n#define B \"CBV(b1)\"",
        "#if X\n#define A \"CBV(b0)\"\n#else\n#define A \"CBV(b1)\"\n#endif",
        "#define A \"CBV(b0)\" COMMON",
        "#define A \"CBV(b\" STRING(3) \")\"\n#define STRING(x) #x",
        "#define A A\n[RootSignature(A)]",
        &format!("#define M0 \"{}\"\n{doubling}[RootSignature(M39)]", " ".repeat(1000)),
    ];
    snapshot!("errors", cases(texts.iter().enumerate().map(|(n, text)| (n, refusal(parse(text, None, None))))));
}

#[test]
fn a_program_can_make_one_but_not_an_invalid_one() {
    let mut signature = RootSignature::new(RootVersion::V1_1);
    let table = || Parameter::new(ParameterKind::Table(vec![Range::new(ResourceClass::Srv, 2, 0)]), Visibility::Pixel);
    signature.parameters.push(table());
    assert_eq!(RootSignature::parse(&input(signature.to_container().unwrap())).unwrap(), signature);
    signature.parameters.push(table());
    snapshot!("made", refusal(signature.to_container()));
}

/// A shader whose resources are each a name, a register, a count, and for an SRV or a UAV a kind.
fn binding(profile: &str, resources: &[(&str, &str, i32, u32)]) -> Input {
    let list = |letter| {
        let own = resources.iter().filter(|it| it.1.starts_with(letter)).enumerate();
        let records = own.map(|(id, (name, register, count, kind))| {
            let rest = match letter {
                't' => format!("i32 {kind}, i32 0, !{{i32 0, i32 9}}"),
                'u' => format!("i32 {kind}, i1 false, i1 false, i1 false, null"),
                _ => format!("i32 {kind}, null"),
            };
            format!("!{{i32 {id}, null, !\"{name}\", i32 0, i32 {}, i32 {count}, {rest}}}", &register[1..])
        });
        format!("!{{{}}}", records.collect::<Vec<_>>().join(", "))
    };
    let lists = ['t', 'u', 'b', 's'].map(list).join(", ");
    Input::new(
        profile,
        format!("!dx.shaderModel = !{{!{{!\"{profile}\", i32 6, i32 0}}}}\n!dx.resources = !{{!{{{lists}}}}}")
            .into_bytes(),
    )
}

#[test]
fn generating() {
    let (camera, sampler) = (("Camera", "b0", 1, 256), ("Linear", "s0", 1, 0));
    let shaders = [
        binding("vs", &[camera, ("Draw", "b1", 1, 18), ("Bones", "t0", 1, 11), ("Height", "t1", 1, 2), sampler]),
        binding(
            "ps",
            &[
                camera,
                ("Albedo", "t0", 2, 2),
                ("Normal", "t2", 1, 2),
                ("All", "t9", -1, 2),
                ("Log", "u1", 1, 11),
                sampler,
            ],
        ),
    ];
    let generate = |constants: &[&str], descriptors: &[&str]| {
        let mut options = GenerateOptions::default();
        let owned = |names: &[&str]| names.iter().map(|it| it.to_string()).collect();
        (options.root_constants, options.root_descriptors) = (owned(constants), owned(descriptors));
        match RootSignature::generate(&shaders, &options) {
            Ok(signature) => signature.to_string(),
            Err(error) => {
                format!("{}\n{}", error.problems()[0].message(), error.problems()[0].help().unwrap_or_default())
            }
        }
    };
    let shown = [
        ("tables", generate(&[], &[])),
        ("root parameters", generate(&["Draw"], &["b0", "Bones", "u1,space0"])),
        ("too large", generate(&["Camera"], &[])),
        ("texture", generate(&[], &["Normal"])),
        ("array", generate(&[], &["Albedo"])),
        ("no cbuffer", generate(&["Log"], &[])),
        ("both", generate(&["Draw"], &["b1"])),
        ("misspelled", generate(&["camera"], &[])),
    ];
    snapshot!("generate", cases(shown));
}

#[test]
fn what_is_generated_covers_its_shaders() {
    let shaders: Vec<_> = inputs("compiled", "dxil").into_iter().map(|(name, bytes)| Input::new(name, bytes)).collect();
    for set in shaders.chunks(1).chain(shaders.windows(3)).chain([&shaders[..]]) {
        let signature = RootSignature::generate(set, &GenerateOptions::default()).unwrap();
        set.iter().for_each(|shader| dxmeta::check(shader, Some(&signature)).unwrap());
    }
}

#[test]
fn the_command() {
    let run = |arguments: &str, stdin: &[u8]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_dxmeta"));
        piped(command.arg("root-signature").args(arguments.split(' ')).current_dir("tests/inputs"), stdin).unwrap()
    };
    let compiled =
        run("compile --version 1.0 -o -", b"CBV(b0), DescriptorTable(SRV(t0), UAV(u0)), StaticSampler(s0)").stdout;
    let calls = [
        "show",
        "show --format json",
        "show reflect/rays.dxil",
        "show check/link-vs.dxil",
        "generate check/link-vs.dxil compiled/heap-indexing.dxil",
    ];
    let shown = calls.map(|arguments| {
        let output = run(arguments, &compiled);
        (
            format!("{arguments} (exit {})", output.status.code().unwrap()),
            String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
        )
    });
    snapshot!("command", cases(shown));
}
