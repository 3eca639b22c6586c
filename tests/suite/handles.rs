//! The handles of clang 20 and later. `lists::clang_output` has each version's real output.

pub mod flow;

use dxmeta::Pass;

use crate::lists::translation;
use crate::support::*;

const COUNT_DOWN: &str =
    "  %down = call i32 @llvm.dx.resource.updatecounter(target(\"dx.RawBuffer\", i32, 1, 0) %out, i8 -1)\n";

#[test]
fn a_counter_follows_its_handle_through_select_memory_and_calls() {
    snapshot!("flow", translation(&text("handles.ll")));
}

#[test]
fn implicit_binding_alone_changes_only_the_calls() {
    let module = text("handles.ll");
    snapshot!("implicit", changes(&module, &run_passes(&module, &[Pass::ImplicitBinding]).unwrap().0));
}

#[test]
fn each_kind_of_handle() {
    let handles = [
        r#""dx.TypedBuffer", <2 x i64>, 1, 0, 0"#,
        r#""dx.TypedBuffer", <4 x half>, 1, 1, 0"#,
        r#""dx.RawBuffer", i8, 0, 0"#,
        r#""dx.RawBuffer", %struct.S, 0, 0"#,
        r#""dx.RawBuffer", [3 x [2 x <2 x float>]], 0, 0"#,
        r#""dx.CBuffer", <{ half, target("dx.Padding", 14), <{ [2 x <{ float, target("dx.Padding", 12) }>], float }> }>"#,
        r#""dx.CBuffer", target("dx.Layout", %struct.S, 20, 0, 16)"#,
        r#""dx.Texture", <3 x i32>, 0, 0, 1, 9"#,
        r#""dx.MSTexture", float, 0, 8, 0, 3"#,
        r#""dx.FeedbackTexture", 1, 18"#,
        r#""dx.Sampler", 1"#,
        r#""dx.RTAccelerationStructure""#,
    ];
    let call = |(n, ty)| {
        format!(
            "  %{n} = call target({ty}) @llvm.dx.resource.handlefrombinding.t{n}(i32 0, i32 {n}, i32 1, i32 0, ptr @Name)\n"
        )
    };
    let calls: String = handles.into_iter().enumerate().map(call).collect();
    let module = format!(
        "target triple = \"dxil-pc-shadermodel6.6-pixel\"\n%struct.S = type {{ <4 x float>, i32 }}\n@Name = constant [5 x i8] c\"Name\\00\"\n\
        define void @main() \"hlsl.shader\"=\"pixel\" {{\nentry:\n{calls}  ret void\n}}\n"
    );
    snapshot!("kinds", translation(&module));
}

#[test]
fn faults() {
    let breaks = [
        ("operand is not constant", "store i32 2,", "store i32 %dynamic,"),
        ("overlap", "fromimplicitbinding(i32 7, i32 0,", "frombinding(i32 0, i32 0,"),
        ("no room", "i32 %loaded, i32 1,", "i32 1, i32 -1,"),
        ("register -1", "i32 %loaded, i32 1,", "i32 -1, i32 1,"),
        ("too few arguments", ", i32 3, i32 0, ptr @.str.1", ""),
        ("name is no string", "[3 x i8] c\"In\\00\"", "i32 5"),
        ("unknown handle", "%in = call target(\"dx.RawBuffer\"", "%in = call target(\"dx.Raw\""),
        ("counts both ways", "  call void @count(", &format!("{COUNT_DOWN}  call void @count(")),
        ("counter on a raw buffer", "\"dx.RawBuffer\", i32", "\"dx.RawBuffer\", i8"),
        ("step is not constant", "%buffer, i8 1)", "%buffer, i8 %old)"),
        ("undefined function", "call void @count", "call void @missing"),
    ];
    snapshot!("faults", refusals(&text("handles.ll"), &breaks, dxmeta::translate));
}

#[test]
fn a_later_pass_points_into_the_original_text() {
    let module = edit(&text("handles.ll"), "  call void @count(", &format!("{COUNT_DOWN}  call void @count("));
    let error = run_passes(&module, &[Pass::ImplicitBinding, Pass::TranslateMetadata]).unwrap_err();
    assert!(matches!(error.problems()[0].location(), dxmeta::Location::Text { line: 21, .. }), "{error}");
}

#[test]
fn without_a_data_layout_a_vector_of_three_is_not_padded() {
    let bind =
        |ty| format!("call target({ty}) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)\n");
    let module = format!(
        "target triple = \"dxil-pc-shadermodel6.6-library\"\ndefine void @f() {{\n{}{}ret void\n}}",
        bind("\"dx.RawBuffer\", <3 x float>, 0, 0"),
        bind("\"dx.CBuffer\", <{ <3 x float>, float, <3 x float>, float }>")
    );
    let resources = dxmeta::reflect(&input(module)).unwrap().resources;
    assert_eq!((resources[0].ty.stride, resources[1].ty.size), (Some(12), Some(32)));
}

/// Each `.hlsl` file there says in its first line what clang 22's output for it must give.
#[test]
fn what_clang_writes_gives_the_same_at_each_level_of_optimization() {
    for (name, module) in inputs("flow", "ll") {
        let source = text(&format!("flow/{}.hlsl", name.split('.').next().unwrap()));
        let shader = dxmeta::reflect(&input(module)).unwrap_or_else(|error| panic!("{name}: {error}"));
        let counted: Vec<_> =
            shader.resources.iter().filter(|it| it.ty.has_counter).map(|it| it.name.as_str()).collect();
        let is_wide = shader.flags.contains(dxmeta::dxil::ShaderFlags::TYPED_UAV_LOAD_ADDITIONAL_FORMATS);
        let found = format!("// counters: {counted:?}; typed UAV loads: {is_wide}");
        assert_eq!(source.lines().next().unwrap(), found, "{name}");
    }
}

#[test]
fn a_named_type_that_is_no_struct_is_the_type_that_it_names() {
    let top = "%B = type i8; %I = type i32; %Raw = type target(\"dx.RawBuffer\", %B, 1, 0)";
    let code = "call %Raw @llvm.dx.resource.handlefrombinding(%I 0, %I 3, %I 1, %I 0, ptr null)";
    let resource = &dxmeta::reflect(&input(flow::module("compute", top, code))).unwrap().resources[0];
    assert_eq!((resource.ty.kind, resource.binding.register), (dxmeta::dxil::ResourceKind::RawBuffer, 3));

    let doubling: String = (1..40).map(|n| format!("; %T{n} = type [1 x {{ %T{0}, %T{0} }}]", n - 1)).collect();
    let module = flow::module("compute", &format!("%T0 = type i8{doubling}"), "");
    assert!(refusal(dxmeta::translate(&input(module))).contains("past the limit"));
}

#[test]
fn a_sampler_that_is_compared_with_is_a_comparison_sampler() {
    let shader = dxmeta::reflect(&input(text("translate/textures.clang23.O2.ll"))).unwrap();
    let samplers = shader.resources_of(dxmeta::dxil::ResourceClass::Sampler);
    let modes = Vec::from_iter(samplers.map(|it| format!("{} {}", it.name, it.ty.sampler_mode)));
    assert_eq!(modes, ["Depth Comparison", "Linear Default"]);
}
