; passes: dxil-copies
target triple = "dxil-pc-shadermodel6.5-compute"

@out = external addrspace(3) global i32
%Item = type { <2 x float>, i32, double }

define void @main() #0 {
  %item = alloca %Item
  %bytes = alloca [24 x i8]
  call void @llvm.memset.p0.i32(ptr %item, i8 1, i32 12, i1 false)
  call void @llvm.memcpy.p0.p0.i32(ptr %bytes, ptr %item, i32 24, i1 false)
  %next = getelementptr i8, ptr %bytes, i32 4
  call void @llvm.memmove.p0.p0.i32(ptr %next, ptr %bytes, i32 8, i1 false)
  %old = call i32 @llvm.dx.interlocked.add.i32.p3(ptr addrspace(3) @out, i32 1)

  %handle = alloca target("dx.RawBuffer", i32, 1, 0)
  %copy = alloca target("dx.RawBuffer", i32, 1, 0)
  %bits = load i32, ptr %handle
  store i32 %bits, ptr %copy
  ret void
}

attributes #0 = { "hlsl.numthreads"="4,1,1" "hlsl.shader"="compute" }
