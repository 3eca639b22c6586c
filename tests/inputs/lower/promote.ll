; passes: dxil-promote
target triple = "dxil-pc-shadermodel6.5-compute"

@out = external addrspace(3) global i32

define void @main() #0 {
entry:
  %sum = alloca i32
  %late = alloca i32
  %scratch = alloca i32
  %id = call i32 @llvm.dx.thread.id(i32 0)
  store i32 0, ptr %sum
  br label %loop
loop:
  %so.far = load i32, ptr %sum
  store i32 %so.far, ptr %scratch
  %odd = trunc i32 %so.far to i1
  br i1 %odd, label %note, label %next
note:
  store i32 %so.far, ptr %late
  br label %next
next:
  %read = load i32, ptr %scratch
  %more = add i32 %read, %id
  store i32 %more, ptr %sum
  %done = icmp ugt i32 %more, 99
  br i1 %done, label %end, label %loop
end:
  %last = load i32, ptr %late
  store i32 %last, ptr addrspace(3) @out
  ret void
}

attributes #0 = { "hlsl.numthreads"="4,1,1" "hlsl.shader"="compute" }
