; passes: dxil-resources
target triple = "dxil-pc-shadermodel6.5-compute"

%Point = type <{ <2 x float>, target("dx.Padding", 8) }>
%Block = type <{ float, target("dx.Padding", 12), [3 x %Point] }>
@out = external addrspace(3) global i32
@block = global target("dx.CBuffer", %Block) poison
@points = external addrspace(2) global [3 x %Point]

define void @main() #0 {
  %handle = call target("dx.CBuffer", %Block) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  store target("dx.CBuffer", %Block) %handle, ptr @block
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %y = getelementptr %Point, ptr addrspace(2) @points, i32 %id, i32 0, i32 1
  %a = load float, ptr addrspace(2) %y
  %lane = getelementptr float, ptr addrspace(2) @points, i32 %id
  %b = load float, ptr addrspace(2) %lane
  %sum = fadd float %a, %b
  store float %sum, ptr addrspace(3) @out
  ret void
}

!hlsl.cbs = !{!0}
!0 = !{ptr @block, null, ptr addrspace(2) @points}

attributes #0 = { "hlsl.numthreads"="4,1,1" "hlsl.shader"="compute" }
