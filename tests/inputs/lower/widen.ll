; passes: dxil-widen
target triple = "dxil-pc-shadermodel6.5-compute"

@out = external addrspace(3) global i32

define void @main() #0 {
entry:
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %byte = trunc i32 %id to i8
  %sum = add nsw i8 %byte, 100
  %third = sdiv i8 %sum, 3
  %low = trunc i8 %third to i2
  switch i2 %low, label %end [ i2 -1, label %wide ]
wide:
  %long = zext i32 %id to i33
  %square = mul i33 %long, %long
  %half = lshr i33 %square, 1
  %short = trunc i33 %half to i16
  br label %end
end:
  %either = phi i16 [ -2, %entry ], [ %short, %wide ]
  %result = zext i16 %either to i32
  store i32 %result, ptr addrspace(3) @out
  ret void
}

attributes #0 = { "hlsl.numthreads"="4,1,1" "hlsl.shader"="compute" }
