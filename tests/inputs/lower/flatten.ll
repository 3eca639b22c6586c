; passes: dxil-flatten
target triple = "dxil-pc-shadermodel6.5-compute"

%Cell = type { <2 x float>, i32, double }
@cells = external addrspace(3) global [8 x %Cell]
@steps = private constant [2 x [2 x i8]] [[2 x i8] c"\01\02", [2 x i8] c"\03\FF"]

define void @main() #0 {
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %step.at = getelementptr [2 x i8], ptr @steps, i32 %id, i32 1
  %step = load i8, ptr %step.at
  %amount = zext i8 %step to i32
  %index = zext i32 %id to i64
  %cell = getelementptr %Cell, ptr addrspace(3) @cells, i64 %index
  store <2 x float> <float 1.0, float 2.0>, ptr addrspace(3) %cell
  %count = getelementptr i8, ptr addrspace(3) %cell, i32 8
  %old = atomicrmw add ptr addrspace(3) %count, i32 %amount seq_cst
  store double 3.0, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @cells, i32 40)

  %words = alloca [4 x i32]
  %bytes = shl i32 %old, 2
  %word = getelementptr i8, ptr %words, i32 %bytes
  store i64 4294967298, ptr %word
  ret void
}

attributes #0 = { "hlsl.numthreads"="4,1,1" "hlsl.shader"="compute" }
