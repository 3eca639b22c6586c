; passes: dxil-resources
target triple = "dxil-pc-shadermodel6.6-compute"

%Item = type { i32, <2 x float>, double }

define void @main() #0 {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %varying = call i32 @llvm.dx.resource.nonuniformindex(i32 %id)
  %items = call target("dx.RawBuffer", %Item, 1, 0) @llvm.dx.resource.handlefrombinding(i32 1, i32 4, i32 8, i32 %varying, ptr null)
  %bytes = call target("dx.RawBuffer", i8, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %colours = call target("dx.TypedBuffer", <4 x float>, 1, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %doubles = call target("dx.TypedBuffer", double, 1, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %index = call i32 @llvm.dx.resource.updatecounter(target("dx.RawBuffer", %Item, 1, 0) %items, i8 1)
  %item = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", %Item, 1, 0) %items, i32 %index)
  %source = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i8, 0, 0) %bytes, i32 16)
  %wide = load double, ptr %source
  %last = getelementptr %Item, ptr %item, i32 0, i32 2
  store double %wide, ptr %last
  %size = call i32 @llvm.dx.resource.getdimensions.x(target("dx.RawBuffer", i8, 0, 0) %bytes)
  %old = atomicrmw sub ptr %item, i32 %size monotonic
  %double = call ptr @llvm.dx.resource.getpointer(target("dx.TypedBuffer", double, 1, 0, 0) %doubles, i32 %old)
  store double %wide, ptr %double
  %colour = call ptr @llvm.dx.resource.getpointer(target("dx.TypedBuffer", <4 x float>, 1, 0, 0) %colours, i32 %id)
  %green = getelementptr i8, ptr %colour, i32 4
  store float 1.0, ptr %green
  ret void
}

attributes #0 = { "hlsl.numthreads"="4,1,1" "hlsl.shader"="compute" }
