; ModuleID = 'shader.hlsl'
source_filename = "shader.hlsl"
target datalayout = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"
target triple = "dxilv1.0-pc-shadermodel6.0-compute"

%"class.hlsl::RWBuffer" = type { target("dx.TypedBuffer", float, 1, 0, 0) }

@time = external local_unnamed_addr addrspace(2) externally_initialized global float, align 4
@eye = external local_unnamed_addr addrspace(2) externally_initialized global <3 x float>, align 16
@jitter = external local_unnamed_addr addrspace(2) externally_initialized global <2 x float>, align 8
@sun = external local_unnamed_addr addrspace(2) externally_initialized global <3 x float>, align 16
@count = external local_unnamed_addr addrspace(2) externally_initialized global i32, align 4
@Out = local_unnamed_addr global %"class.hlsl::RWBuffer" zeroinitializer, align 4

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare target("dx.TypedBuffer", float, 1, 0, 0) @llvm.dx.resource.handlefrombinding.tdx.TypedBuffer_f32_1_0_0t(i32, i32, i32, i32, i1) #0

; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind willreturn memory(readwrite, argmem: write, inaccessiblemem: none)
define void @main() local_unnamed_addr #1 {
entry:
  %Out_h.i.i = tail call target("dx.TypedBuffer", float, 1, 0, 0) @llvm.dx.resource.handlefrombinding.tdx.TypedBuffer_f32_1_0_0t(i32 0, i32 0, i32 1, i32 0, i1 false)
  store target("dx.TypedBuffer", float, 1, 0, 0) %Out_h.i.i, ptr @Out, align 4
  %0 = tail call i32 @llvm.dx.flattened.thread.id.in.group()
  %1 = load float, ptr addrspace(2) @time, align 4, !tbaa !4
  %2 = load float, ptr addrspace(2) getelementptr inbounds nuw (i8, ptr addrspace(2) @eye, i32 4), align 4
  %add.i = fadd reassoc nnan ninf nsz arcp afn float %2, %1
  %3 = load float, ptr addrspace(2) @jitter, align 8
  %add1.i = fadd reassoc nnan ninf nsz arcp afn float %add.i, %3
  %4 = load float, ptr addrspace(2) getelementptr inbounds nuw (i8, ptr addrspace(2) @sun, i32 8), align 8
  %add2.i = fadd reassoc nnan ninf nsz arcp afn float %add1.i, %4
  %5 = load i32, ptr addrspace(2) @count, align 4, !tbaa !8
  %conv.i = uitofp i32 %5 to float
  %add3.i = fadd reassoc nnan ninf nsz arcp afn float %add2.i, %conv.i
  %6 = tail call noundef nonnull align 4 dereferenceable(4) ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_f32_1_0_0t(target("dx.TypedBuffer", float, 1, 0, 0) %Out_h.i.i, i32 %0)
  store float %add3.i, ptr %6, align 4, !tbaa !4
  ret void
}

; Function Attrs: mustprogress nofree nosync nounwind willreturn memory(none)
declare i32 @llvm.dx.flattened.thread.id.in.group() #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_f32_1_0_0t(target("dx.TypedBuffer", float, 1, 0, 0), i32) #0

attributes #0 = { mustprogress nocallback nofree nosync nounwind willreturn memory(none) }
attributes #1 = { mustprogress nofree noinline norecurse nosync nounwind willreturn memory(readwrite, argmem: write, inaccessiblemem: none) "approx-func-fp-math"="false" "hlsl.numthreads"="8,4,1" "hlsl.shader"="compute" "no-infs-fp-math"="false" "no-nans-fp-math"="false" "no-signed-zeros-fp-math"="false" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #2 = { mustprogress nofree nosync nounwind willreturn memory(none) }

!llvm.module.flags = !{!0}
!dx.valver = !{!1}
!hlsl.cbufs = !{!2}
!llvm.ident = !{!3}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 1, i32 8}
!2 = distinct !{null, i32 13, i32 0, i1 false, i32 2, i32 1}
!3 = !{!"clang version 20.1.8"}
!4 = !{!5, !5, i64 0}
!5 = !{!"float", !6, i64 0}
!6 = !{!"omnipotent char", !7, i64 0}
!7 = !{!"Simple C++ TBAA"}
!8 = !{!9, !9, i64 0}
!9 = !{!"int", !6, i64 0}
