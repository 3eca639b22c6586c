; passes: dxil-pointers
target triple = "dxil-pc-shadermodel6.5-compute"

@a = external addrspace(3) global [4 x i32]
@b = external addrspace(3) global [4 x i32]

define void @main() #0 {
entry:
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %odd = trunc i32 %id to i1
  %in.a = getelementptr i32, ptr addrspace(3) @a, i32 %id
  %either = select i1 %odd, ptr addrspace(3) %in.a, ptr addrspace(3) @b
  %value = load i32, ptr addrspace(3) %either
  br label %loop
loop:
  %cursor = phi ptr addrspace(3) [ @b, %entry ], [ %next, %loop ]
  store i32 %value, ptr addrspace(3) %cursor
  %next = getelementptr i8, ptr addrspace(3) %cursor, i32 4
  %done = icmp eq ptr addrspace(3) %next, getelementptr (i8, ptr addrspace(3) @b, i32 16)
  br i1 %done, label %end, label %loop
end:
  ret void
}

attributes #0 = { "hlsl.numthreads"="4,1,1" "hlsl.shader"="compute" }
