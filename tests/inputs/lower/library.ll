; passes: dxil-lower
target triple = "dxil-pc-shadermodel6.5-library"

@buffer = internal global target("dx.RawBuffer", i32, 1, 0) poison
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @construct, ptr null }]

define internal void @construct() {
  %handle = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 3, i32 2, i32 1, ptr null)
  store target("dx.RawBuffer", i32, 1, 0) %handle, ptr @buffer
  %unused = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 1, i32 0, i32 -1, i32 5, ptr null)
  ret void
}

declare void @imported(ptr dereferenceable(8))

define <2 x float> @exported(<2 x float> %v, ptr dereferenceable(4) %count) {
  %handle = load target("dx.RawBuffer", i32, 1, 0), ptr @buffer
  %in = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %handle, i32 0)
  %value = load i32, ptr %in
  store i32 %value, ptr %count
  %copy = alloca <2 x float>
  store <2 x float> %v, ptr %copy
  call void @imported(ptr %copy)
  %result = load <2 x float>, ptr %copy
  ret <2 x float> %result
}

define void @main() #0 {
  call void @construct()
  %handle = load target("dx.RawBuffer", i32, 1, 0), ptr @buffer
  %out = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %handle, i32 0)
  store i32 1, ptr %out
  ret void
}

attributes #0 = { "hlsl.numthreads"="4,1,1" "hlsl.shader"="compute" }
