; passes: dxil-localize
target triple = "dxil-pc-shadermodel6.5-compute"

@out = external addrspace(3) global i32
@small = internal global [2 x i32] [i32 1, i32 2]
@large = internal global [100 x i32] zeroinitializer

define void @main() #0 {
  %second = load i32, ptr getelementptr (i8, ptr @small, i32 4)
  store i32 %second, ptr @large
  store i32 %second, ptr addrspace(3) @out
  ret void
}

attributes #0 = { "hlsl.numthreads"="4,1,1" "hlsl.shader"="compute" }
