; passes: dxil-intrinsics,dxil-scalarize,dxil-sweep
target triple = "dxil-pc-shadermodel6.5-compute"

@out = external addrspace(3) global i32

define void @main() #0 {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %v = load <2 x float>, ptr addrspace(3) @out
  %unit = call fast <2 x float> @llvm.dx.normalize.v2f32(<2 x float> %v)
  %peak = call fast <2 x float> @llvm.dx.wave.reduce.max.v2f32(<2 x float> %unit)
  %dot = call fast float @llvm.dx.fdot.v2f32(<2 x float> %peak, <2 x float> %v)
  %precise = call float @llvm.exp.f32(float %dot)
  %cube = call fast float @llvm.powi.f32.i32(float %precise, i32 3)
  store float %cube, ptr addrspace(3) @out
  call void @llvm.dx.all.memory.barrier.with.group.sync()
  %zeros = call i32 @llvm.ctlz.i32(i32 %id, i1 false)
  %sum = call i32 @llvm.dx.wave.prefix.usum.i32(i32 %zeros)
  store i32 %sum, ptr addrspace(3) @out
  ret void
}

attributes #0 = { "hlsl.numthreads"="4,1,1" "hlsl.shader"="compute" }
