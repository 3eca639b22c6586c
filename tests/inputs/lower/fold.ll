; passes: dxil-fold
target triple = "dxil-pc-shadermodel6.5-compute"

@out = external addrspace(3) global i32

define void @main() #0 {
entry:
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %six = mul i32 2, 3
  switch i32 %six, label %other [ i32 6, label %taken ]
other:
  store i32 1, ptr addrspace(3) @out
  br label %join
taken:
  br label %join
join:
  %scale = phi float [ 4.0, %other ], [ 0.5, %taken ]
  %twice = fmul float %scale, 2.0
  %one = fptoui float %twice to i32
  %same = mul i32 %id, %one
  %vector = insertelement <2 x i32> poison, i32 %same, i32 1
  %lane = extractelement <2 x i32> %vector, i64 1
  store i32 %lane, ptr addrspace(3) @out
  %endless = udiv i32 %id, 0
  store i32 %endless, ptr addrspace(3) @out
  ret void
}

attributes #0 = { "hlsl.numthreads"="4,1,1" "hlsl.shader"="compute" }
