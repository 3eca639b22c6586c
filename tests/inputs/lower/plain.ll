; passes: dxil-plain
target triple = "dxil-pc-shadermodel6.5-compute"

%Buffer = type { target("dx.RawBuffer", i32, 1, 0) }
@buffers = internal global [2 x %Buffer] poison

define internal void @bind(ptr %this, i32 %index) {
  %this.addr = alloca ptr
  store ptr %this, ptr %this.addr
  %handle = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 2, i32 %index, ptr null)
  %self = load ptr, ptr %this.addr
  store target("dx.RawBuffer", i32, 1, 0) %handle, ptr %self
  ret void
}

define void @main() #0 {
  call void @bind(ptr @buffers, i32 1)
  call void @bind(ptr getelementptr (%Buffer, ptr @buffers, i32 1), i32 0)
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %slot = getelementptr %Buffer, ptr @buffers, i32 %id
  %handle = load target("dx.RawBuffer", i32, 1, 0), ptr %slot
  %out = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %handle, i32 0)
  store i32 7, ptr %out
  ret void
}

attributes #0 = { "hlsl.numthreads"="4,1,1" "hlsl.shader"="compute" }
