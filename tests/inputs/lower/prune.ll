; passes: dxil-prune
target triple = "dxil-pc-shadermodel6.5-compute"

@out = external addrspace(3) global i32

define internal void @unused() {
  ret void
}

define void @main() #0 {
entry:
  %x = alloca i32
  call void @llvm.lifetime.start.p0(ptr %x)
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %small = icmp ult i32 %id, 4
  call void @llvm.assume(i1 %small)
  %likely = call i32 @llvm.expect.i32(i32 %id, i32 0)
  br label %end
never:
  br label %end
end:
  %value = phi i32 [ %likely, %entry ], [ 9, %never ]
  store i32 %value, ptr addrspace(3) @out
  ret void
}

attributes #0 = { "hlsl.numthreads"="4,1,1" "hlsl.shader"="compute" }
