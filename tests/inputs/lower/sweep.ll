; passes: dxil-sweep
target triple = "dxil-pc-shadermodel6.5-compute"

@out = external addrspace(3) global i32

define void @main() #0 {
entry:
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %lanes = call i32 @llvm.dx.wave.active.countbits(i1 true)
  %unread = load i32, ptr addrspace(3) @out
  br label %loop
loop:
  %idle = phi i32 [ %id, %entry ], [ %next, %loop ]
  %next = add i32 %idle, 1
  call void @llvm.dx.group.memory.barrier.with.group.sync()
  %again = call i1 @llvm.dx.wave.is.first.lane()
  br i1 %again, label %loop, label %end
end:
  ret void
}

attributes #0 = { "hlsl.numthreads"="4,1,1" "hlsl.shader"="compute" }
