; ModuleID = 'not-inlined.hlsl'
source_filename = "not-inlined.hlsl"
target datalayout = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64-v48:16:16-v96:32:32-v192:64:64"
target triple = "dxilv1.6-pc-shadermodel6.6-compute"

%"class.hlsl::RWStructuredBuffer" = type { target("dx.RawBuffer", i32, 1, 0), target("dx.RawBuffer", i32, 1, 0) }

@.str = private unnamed_addr constant [2 x i8] c"A\00", align 1
@.str.2 = private unnamed_addr constant [2 x i8] c"B\00", align 1

; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind willreturn memory(argmem: readwrite)
define hidden void @_Z4sameN4hlsl18RWStructuredBufferIjEE(ptr dead_on_unwind noalias writable writeonly sret(%"class.hlsl::RWStructuredBuffer") align 4 captures(none) initializes((0, 8)) %agg.result, ptr dead_on_return noundef readonly captures(none) %x) local_unnamed_addr #0 {
entry:
  %0 = load target("dx.RawBuffer", i32, 1, 0), ptr %x, align 4, !tbaa !7
  store target("dx.RawBuffer", i32, 1, 0) %0, ptr %agg.result, align 4, !tbaa !7
  %__counter_handle.i = getelementptr inbounds nuw i8, ptr %x, i32 4
  %1 = load target("dx.RawBuffer", i32, 1, 0), ptr %__counter_handle.i, align 4, !tbaa !9
  %__counter_handle3.i = getelementptr inbounds nuw i8, ptr %agg.result, i32 4
  store target("dx.RawBuffer", i32, 1, 0) %1, ptr %__counter_handle3.i, align 4, !tbaa !9
  ret void
}

; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind willreturn memory(write, inaccessiblemem: readwrite, target_mem0: none, target_mem1: none)
define void @main() local_unnamed_addr #1 {
entry:
  %ref.tmp.i = alloca %"class.hlsl::RWStructuredBuffer", align 4
  %agg.tmp.i = alloca %"class.hlsl::RWStructuredBuffer", align 4
  %ref.tmp1.i = alloca %"class.hlsl::RWStructuredBuffer", align 4
  %agg.tmp2.i = alloca %"class.hlsl::RWStructuredBuffer", align 4
  %0 = tail call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_i32_1_0t(i32 0, i32 0, i32 1, i32 0, ptr nonnull @.str)
  %1 = tail call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_i32_1_0t(i32 0, i32 1, i32 1, i32 0, ptr nonnull @.str.2)
  call void @llvm.lifetime.start.p0(ptr nonnull %agg.tmp.i)
  call void @llvm.lifetime.start.p0(ptr nonnull %agg.tmp2.i)
  call void @llvm.lifetime.start.p0(ptr nonnull %ref.tmp.i) #5
  store target("dx.RawBuffer", i32, 1, 0) %1, ptr %agg.tmp.i, align 4, !tbaa !7
  %__counter_handle3.i1 = getelementptr inbounds nuw i8, ptr %agg.tmp.i, i32 4
  store target("dx.RawBuffer", i32, 1, 0) %1, ptr %__counter_handle3.i1, align 4, !tbaa !9
  call void @_Z4sameN4hlsl18RWStructuredBufferIjEE(ptr dead_on_unwind nonnull writable sret(%"class.hlsl::RWStructuredBuffer") align 4 %ref.tmp.i, ptr dead_on_return noundef nonnull %agg.tmp.i)
  %__counter_handle.i = getelementptr inbounds nuw i8, ptr %ref.tmp.i, i32 4
  %2 = load target("dx.RawBuffer", i32, 1, 0), ptr %__counter_handle.i, align 4, !tbaa !9
  %3 = tail call noundef i32 @llvm.dx.resource.updatecounter.tdx.RawBuffer_i32_1_0t(target("dx.RawBuffer", i32, 1, 0) %2, i8 1)
  call void @llvm.lifetime.start.p0(ptr nonnull %ref.tmp1.i) #5
  store target("dx.RawBuffer", i32, 1, 0) %0, ptr %agg.tmp2.i, align 4, !tbaa !7
  %__counter_handle3.i = getelementptr inbounds nuw i8, ptr %agg.tmp2.i, i32 4
  store target("dx.RawBuffer", i32, 1, 0) %0, ptr %__counter_handle3.i, align 4, !tbaa !9
  call void @_Z4sameN4hlsl18RWStructuredBufferIjEE(ptr dead_on_unwind nonnull writable sret(%"class.hlsl::RWStructuredBuffer") align 4 %ref.tmp1.i, ptr dead_on_return noundef nonnull %agg.tmp2.i)
  %4 = load target("dx.RawBuffer", i32, 1, 0), ptr %ref.tmp1.i, align 4, !tbaa !7
  %5 = tail call noundef nonnull align 4 dereferenceable(4) ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_i32_1_0t(target("dx.RawBuffer", i32, 1, 0) %4, i32 0)
  store i32 %3, ptr %5, align 4, !tbaa !3
  call void @llvm.lifetime.end.p0(ptr nonnull %ref.tmp1.i) #5
  call void @llvm.lifetime.end.p0(ptr nonnull %ref.tmp.i) #5
  call void @llvm.lifetime.end.p0(ptr nonnull %agg.tmp.i)
  call void @llvm.lifetime.end.p0(ptr nonnull %agg.tmp2.i)
  ret void
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_i32_1_0t(i32, i32, i32, i32, ptr) #3

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_i32_1_0t(target("dx.RawBuffer", i32, 1, 0), i32) #3

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite, inaccessiblemem: readwrite)
declare i32 @llvm.dx.resource.updatecounter.tdx.RawBuffer_i32_1_0t(target("dx.RawBuffer", i32, 1, 0), i8) #4

attributes #0 = { mustprogress nofree noinline norecurse nosync nounwind willreturn memory(argmem: readwrite) "no-infs-fp-math"="true" "no-nans-fp-math"="true" "no-signed-zeros-fp-math"="true" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #1 = { mustprogress nofree noinline norecurse nosync nounwind willreturn memory(write, inaccessiblemem: readwrite, target_mem0: none, target_mem1: none) "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" "no-infs-fp-math"="true" "no-nans-fp-math"="true" "no-signed-zeros-fp-math"="true" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #2 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #3 = { mustprogress nocallback nofree nosync nounwind willreturn memory(none) }
attributes #4 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite, inaccessiblemem: readwrite) }
attributes #5 = { nounwind }

!llvm.module.flags = !{!0}
!dx.valver = !{!1}
!llvm.ident = !{!2}
!llvm.errno.tbaa = !{!3}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 1, i32 8}
!2 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!3 = !{!4, !4, i64 0}
!4 = !{!"int", !5, i64 0}
!5 = !{!"omnipotent char", !6, i64 0}
!6 = !{!"Simple C++ TBAA"}
!7 = !{!8, !5, i64 0}
!8 = !{!"_ZTSN4hlsl18RWStructuredBufferIjEE", !5, i64 0, !5, i64 4}
!9 = !{!8, !5, i64 4}
