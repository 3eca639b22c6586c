; passes: dxil-resources
target triple = "dxil-pc-shadermodel6.5-compute"

%Point = type <{ [2 x float], float }>
%Block = type <{ float, [3 x target("dx.Layout", %Point, 24, 0, 20)] }>
@out = external addrspace(3) global i32
@block = global target("dx.CBuffer", target("dx.Layout", %Block, 104, 0, 16)) poison
@points = external addrspace(2) global [3 x target("dx.Layout", %Point, 24, 0, 20)]

define void @main() #0 {
  %handle = call target("dx.CBuffer", target("dx.Layout", %Block, 104, 0, 16)) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  store target("dx.CBuffer", target("dx.Layout", %Block, 104, 0, 16)) %handle, ptr @block
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %weight = getelementptr %Point, ptr addrspace(2) @points, i32 %id, i32 1
  %a = load float, ptr addrspace(2) %weight
  %b = load float, ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @points, i32 28)
  %sum = fadd float %a, %b
  store float %sum, ptr addrspace(3) @out
  ret void
}

!hlsl.cbs = !{!0}
!0 = !{ptr @block, null, ptr addrspace(2) @points}

attributes #0 = { "hlsl.numthreads"="4,1,1" "hlsl.shader"="compute" }
