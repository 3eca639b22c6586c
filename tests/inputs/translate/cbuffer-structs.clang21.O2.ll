; ModuleID = 'shader.hlsl'
source_filename = "shader.hlsl"
target datalayout = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"
target triple = "dxilv1.6-pc-shadermodel6.6-compute"

%__cblayout_Lights = type <{ float, target("dx.Layout", %Light, 24, 0, 12, 16), [2 x target("dx.Layout", %Light, 24, 0, 12, 16)], float }>
%Light = type <{ <3 x float>, float, <2 x float> }>

@Lights.cb = local_unnamed_addr global target("dx.CBuffer", target("dx.Layout", %__cblayout_Lights, 108, 0, 16, 48, 104)) poison
@ambient = external hidden local_unnamed_addr addrspace(2) global float, align 4
@key = external hidden local_unnamed_addr addrspace(2) global target("dx.Layout", %Light, 24, 0, 12, 16), align 1
@fill = external hidden local_unnamed_addr addrspace(2) global [2 x target("dx.Layout", %Light, 24, 0, 12, 16)], align 1
@gain = external hidden local_unnamed_addr addrspace(2) global float, align 4
@Lights.str = private unnamed_addr constant [7 x i8] c"Lights\00", align 1
@.str = private unnamed_addr constant [4 x i8] c"Out\00", align 1

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare target("dx.CBuffer", target("dx.Layout", %__cblayout_Lights, 108, 0, 16, 48, 104)) @llvm.dx.resource.handlefrombinding.tdx.CBuffer_tdx.Layout_s___cblayout_Lightss_108_0_16_48_104tt(i32, i32, i32, i32, i1, ptr) #0

; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind willreturn memory(readwrite, argmem: write, inaccessiblemem: none)
define void @main() local_unnamed_addr #1 {
entry:
  %Lights.cb_h.i.i = tail call target("dx.CBuffer", target("dx.Layout", %__cblayout_Lights, 108, 0, 16, 48, 104)) @llvm.dx.resource.handlefrombinding.tdx.CBuffer_tdx.Layout_s___cblayout_Lightss_108_0_16_48_104tt(i32 0, i32 3, i32 1, i32 0, i1 false, ptr nonnull @Lights.str)
  store target("dx.CBuffer", target("dx.Layout", %__cblayout_Lights, 108, 0, 16, 48, 104)) %Lights.cb_h.i.i, ptr @Lights.cb, align 4
  %0 = tail call target("dx.TypedBuffer", float, 1, 0, 0) @llvm.dx.resource.handlefrombinding.tdx.TypedBuffer_f32_1_0_0t(i32 0, i32 0, i32 1, i32 0, i1 false, ptr nonnull @.str)
  %1 = tail call i32 @llvm.dx.flattened.thread.id.in.group()
  %2 = load float, ptr addrspace(2) @ambient, align 4, !tbaa !4
  %3 = load float, ptr addrspace(2) getelementptr inbounds nuw (i8, ptr addrspace(2) @key, i32 16), align 1, !tbaa !8
  %add.i = fadd reassoc nnan ninf nsz arcp afn float %3, %2
  %4 = load float, ptr addrspace(2) getelementptr inbounds nuw (i8, ptr addrspace(2) @fill, i32 52), align 1
  %add1.i = fadd reassoc nnan ninf nsz arcp afn float %add.i, %4
  %5 = load float, ptr addrspace(2) @gain, align 4, !tbaa !4
  %add2.i = fadd reassoc nnan ninf nsz arcp afn float %add1.i, %5
  %6 = tail call noundef nonnull align 4 dereferenceable(4) ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_f32_1_0_0t(target("dx.TypedBuffer", float, 1, 0, 0) %0, i32 %1)
  store float %add2.i, ptr %6, align 4, !tbaa !4
  ret void
}

; Function Attrs: mustprogress nofree nosync nounwind willreturn memory(none)
declare i32 @llvm.dx.flattened.thread.id.in.group() #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare target("dx.TypedBuffer", float, 1, 0, 0) @llvm.dx.resource.handlefrombinding.tdx.TypedBuffer_f32_1_0_0t(i32, i32, i32, i32, i1, ptr) #0

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_f32_1_0_0t(target("dx.TypedBuffer", float, 1, 0, 0), i32) #0

attributes #0 = { mustprogress nocallback nofree nosync nounwind willreturn memory(none) }
attributes #1 = { mustprogress nofree noinline norecurse nosync nounwind willreturn memory(readwrite, argmem: write, inaccessiblemem: none) "approx-func-fp-math"="false" "hlsl.numthreads"="8,4,1" "hlsl.shader"="compute" "no-infs-fp-math"="false" "no-nans-fp-math"="false" "no-signed-zeros-fp-math"="false" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #2 = { mustprogress nofree nosync nounwind willreturn memory(none) }

!hlsl.cbs = !{!0}
!llvm.module.flags = !{!1}
!dx.valver = !{!2}
!llvm.ident = !{!3}

!0 = !{ptr @Lights.cb, ptr addrspace(2) @ambient, ptr addrspace(2) @key, ptr addrspace(2) @fill, ptr addrspace(2) @gain}
!1 = !{i32 1, !"wchar_size", i32 4}
!2 = !{i32 1, i32 8}
!3 = !{!"clang version 21.1.8"}
!4 = !{!5, !5, i64 0}
!5 = !{!"float", !6, i64 0}
!6 = !{!"omnipotent char", !7, i64 0}
!7 = !{!"Simple C++ TBAA"}
!8 = !{!9, !5, i64 16}
!9 = !{!"_ZTS5Light", !6, i64 0, !5, i64 16, !6, i64 20}
