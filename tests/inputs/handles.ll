target triple = "dxil-pc-shadermodel6.6-compute"

@.str = private constant [4 x i8] c"Out\00"
@.str.1 = private constant [3 x i8] c"In\00"
@saved = internal global target("dx.RawBuffer", i32, 1, 0) poison

define void @count(target("dx.RawBuffer", i32, 1, 0) %buffer) {
  %old = call i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", i32, 1, 0) %buffer, i8 1)
  ret void
}

define void @main(i1 %which, i32 %dynamic) "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %register = alloca i32
  store i32 2, ptr %register
  %loaded = load i32, ptr %register
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 %loaded, i32 1, i32 0, ptr @.str)
  %in = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefromimplicitbinding(i32 7, i32 0, i32 3, i32 0, ptr @.str.1)
  %either = select i1 %which, target("dx.RawBuffer", i32, 1, 0) %out, target("dx.RawBuffer", i32, 1, 0) %out
  store target("dx.RawBuffer", i32, 1, 0) %either, ptr @saved
  %again = load target("dx.RawBuffer", i32, 1, 0), ptr @saved
  call void @count(target("dx.RawBuffer", i32, 1, 0) %again)
  ret void
}
