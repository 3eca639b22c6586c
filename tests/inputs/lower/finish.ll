; passes: dxil-finish
target triple = "dxil-pc-shadermodel6.5-compute"

@out = external addrspace(3) global i32
@unused = private constant [2 x i8] c"x\00"

define void @main() #0 {
entry:
  %value = load i32, ptr addrspace(3) @out, !range !0
  switch i32 %value, label %never [ i32 0, label %loop  i32 1, label %end ]
never:
  unreachable
loop:
  store i32 poison, ptr addrspace(3) @out
  %again = icmp eq i32 %value, 0
  br i1 %again, label %loop, label %end, !llvm.loop !1
end:
  ret void
}

!0 = !{i32 0, i32 2}
!1 = distinct !{!1, !2, !3}
!2 = !{!"llvm.loop.mustprogress"}
!3 = !{!"llvm.loop.unroll.disable"}

attributes #0 = { "hlsl.numthreads"="4,1,1" "hlsl.shader"="compute" }
