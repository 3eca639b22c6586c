; passes: dxil-handles,dxil-resources
target triple = "dxil-pc-shadermodel6.5-compute"

define void @main() #0 {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %first = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 4, i32 0, ptr null)
  %third = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 4, i32 2, ptr null)
  %other = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %odd = trunc i32 %id to i1
  %element = select i1 %odd, target("dx.RawBuffer", i32, 1, 0) %first, target("dx.RawBuffer", i32, 1, 0) %third
  %in = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %element, i32 0)
  %value = load i32, ptr %in
  %late = icmp ugt i32 %id, 1
  %either = select i1 %late, target("dx.RawBuffer", i32, 1, 0) %other, target("dx.RawBuffer", i32, 1, 0) %first
  %out = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %either, i32 %id)
  store i32 %value, ptr %out
  ret void
}

attributes #0 = { "hlsl.numthreads"="4,1,1" "hlsl.shader"="compute" }
