; passes: dxil-resources,dxil-scalarize
target triple = "dxil-pc-shadermodel6.5-compute"

define void @main() #0 {
  %layers = call target("dx.Texture", <2 x float>, 0, 0, 0, 7) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %target = call target("dx.Texture", <2 x float>, 1, 0, 0, 2) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %linear = call target("dx.Sampler", 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %size = call <3 x i32> @llvm.dx.resource.getdimensions.levels.xy(target("dx.Texture", <2 x float>, 0, 0, 0, 7) %layers, i32 1)
  %loaded = call <2 x float> @llvm.dx.resource.load.level(target("dx.Texture", <2 x float>, 0, 0, 0, 7) %layers, <3 x i32> %size, i32 2, <2 x i32> <i32 -1, i32 1>)
  %sampled = call <2 x float> @llvm.dx.resource.samplegrad.clamp(target("dx.Texture", <2 x float>, 0, 0, 0, 7) %layers, target("dx.Sampler", 0) %linear, <3 x float> <float 0.5, float 0.25, float 3.0>, <2 x float> %loaded, <2 x float> splat (float 2.0), <2 x i32> zeroinitializer, float 4.0)
  %texel = call ptr @llvm.dx.resource.getpointer(target("dx.Texture", <2 x float>, 1, 0, 0, 2) %target, <2 x i32> <i32 5, i32 6>)
  store <2 x float> %sampled, ptr %texel
  ret void
}

attributes #0 = { "hlsl.numthreads"="4,1,1" "hlsl.shader"="compute" }
