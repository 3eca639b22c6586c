; passes: dxil-inline
target triple = "dxil-pc-shadermodel6.5-compute"

@out = external addrspace(3) global i32

define internal i32 @first(ptr byval([2 x i32]) %pair, i1 %clear) {
  %spare = alloca i32
  br i1 %clear, label %yes, label %no
yes:
  store i32 0, ptr %pair
  ret i32 0
no:
  %value = load i32, ptr %pair
  ret i32 %value
}

define void @main() #0 {
entry:
  %pair = alloca [2 x i32]
  br label %loop
loop:
  %again = phi i1 [ true, %entry ], [ false, %loop ]
  %value = call i32 @first(ptr byval([2 x i32]) %pair, i1 %again)
  store i32 %value, ptr addrspace(3) @out
  br i1 %again, label %loop, label %end
end:
  ret void
}

attributes #0 = { "hlsl.numthreads"="4,1,1" "hlsl.shader"="compute" }
