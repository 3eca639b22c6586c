; passes: dxil-split
target triple = "dxil-pc-shadermodel6.5-compute"

@out = external addrspace(3) global i32
@table = internal constant [2 x float] [float 1.0, float 2.0]

define void @main() #0 {
  %pair = alloca { float, i32 }
  %indexed = alloca [4 x i32]
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %both = load <2 x float>, ptr @table
  store <2 x float> %both, ptr %pair
  %second = getelementptr i8, ptr %pair, i32 4
  %bits = load i32, ptr %second
  %slot = getelementptr i32, ptr %indexed, i32 %id
  store i32 %bits, ptr %slot
  ret void
}

attributes #0 = { "hlsl.numthreads"="4,1,1" "hlsl.shader"="compute" }
