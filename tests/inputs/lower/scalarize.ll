; passes: dxil-scalarize
target triple = "dxil-pc-shadermodel6.5-compute"

@out = external addrspace(3) global i32

define void @main() #0 {
entry:
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %start = insertelement <2 x i32> <i32 1, i32 2>, i32 9, i32 %id
  br label %loop
loop:
  %pair = phi <2 x i32> [ %start, %entry ], [ %next, %loop ]
  %swapped = shufflevector <2 x i32> %pair, <2 x i32> poison, <2 x i32> <i32 1, i32 0>
  %next = add nuw <2 x i32> %swapped, <i32 3, i32 0>
  %large = icmp ugt <2 x i32> %next, splat (i32 50)
  %done = extractelement <2 x i1> %large, i32 %id
  br i1 %done, label %end, label %loop
end:
  %record = insertvalue { i1, <2 x i32> } poison, <2 x i32> %next, 1
  %member = extractvalue { i1, <2 x i32> } %record, 1
  %double = bitcast <2 x i32> %member to double
  store double %double, ptr addrspace(3) @out
  ret void
}

attributes #0 = { "hlsl.numthreads"="4,1,1" "hlsl.shader"="compute" }
