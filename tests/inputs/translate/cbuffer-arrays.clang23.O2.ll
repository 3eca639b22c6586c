; ModuleID = 'shader.hlsl'
source_filename = "shader.hlsl"
target datalayout = "e-m:e-ve-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"
target triple = "dxilv1.0-pc-shadermodel6.0-compute"

%__cblayout_Weights = type <{ <{ [4 x <{ float, target("dx.Padding", 12) }>], float }>, float, target("dx.Padding", 8), <{ [1 x <{ <2 x float>, target("dx.Padding", 8) }>], <2 x float> }> }>
%__cblayout_Wide = type <{ float, target("dx.Padding", 4), double, <3 x float> }>

@Weights.cb = internal global target("dx.CBuffer", %__cblayout_Weights) poison
@w = external hidden local_unnamed_addr addrspace(2) global <{ [4 x <{ float, target("dx.Padding", 12) }>], float }>, align 4
@bias = external hidden local_unnamed_addr addrspace(2) global float, align 4
@uv = external hidden local_unnamed_addr addrspace(2) global <{ [1 x <{ <2 x float>, target("dx.Padding", 8) }>], <2 x float> }>, align 4
@Weights.str = private unnamed_addr constant [8 x i8] c"Weights\00", align 1
@Wide.cb = internal global target("dx.CBuffer", %__cblayout_Wide) poison
@a = external hidden local_unnamed_addr addrspace(2) global float, align 4
@b = external hidden local_unnamed_addr addrspace(2) global double, align 8
@c = external hidden local_unnamed_addr addrspace(2) global <3 x float>, align 4
@Wide.str = private unnamed_addr constant [5 x i8] c"Wide\00", align 1
@.str = private unnamed_addr constant [4 x i8] c"Out\00", align 1
@llvm.compiler.used = appending global [2 x ptr] [ptr @Weights.cb, ptr @Wide.cb], section "llvm.metadata"

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare target("dx.CBuffer", %__cblayout_Weights) @llvm.dx.resource.handlefrombinding.tdx.CBuffer_s___cblayout_Weightsst(i32, i32, i32, i32, ptr) #0

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare target("dx.CBuffer", %__cblayout_Wide) @llvm.dx.resource.handlefrombinding.tdx.CBuffer_s___cblayout_Widest(i32, i32, i32, i32, ptr) #0

; Function Attrs: convergent mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare token @llvm.experimental.convergence.entry() #1

; Function Attrs: convergent mustprogress nofree noinline norecurse nosync nounwind willreturn memory(readwrite, argmem: write, inaccessiblemem: none, target_mem: none)
define void @main() local_unnamed_addr #2 {
entry:
  %0 = tail call token @llvm.experimental.convergence.entry()
  %Weights.cb_h.i.i = tail call target("dx.CBuffer", %__cblayout_Weights) @llvm.dx.resource.handlefrombinding.tdx.CBuffer_s___cblayout_Weightsst(i32 0, i32 0, i32 1, i32 0, ptr nonnull @Weights.str)
  store target("dx.CBuffer", %__cblayout_Weights) %Weights.cb_h.i.i, ptr @Weights.cb, align 4
  %Wide.cb_h.i.i = tail call target("dx.CBuffer", %__cblayout_Wide) @llvm.dx.resource.handlefrombinding.tdx.CBuffer_s___cblayout_Widest(i32 0, i32 1, i32 1, i32 0, ptr nonnull @Wide.str)
  store target("dx.CBuffer", %__cblayout_Wide) %Wide.cb_h.i.i, ptr @Wide.cb, align 4
  %1 = tail call target("dx.TypedBuffer", float, 1, 0, 0) @llvm.dx.resource.handlefrombinding.tdx.TypedBuffer_f32_1_0_0t(i32 0, i32 0, i32 1, i32 0, ptr nonnull @.str)
  %2 = tail call i32 @llvm.dx.flattened.thread.id.in.group()
  %3 = load float, ptr addrspace(2) getelementptr inbounds nuw (i8, ptr addrspace(2) @w, i32 48), align 16, !tbaa !9
  %4 = load float, ptr addrspace(2) @bias, align 4, !tbaa !9
  %add.i = fadd reassoc nnan ninf nsz arcp afn float %4, %3
  %5 = load float, ptr addrspace(2) getelementptr inbounds nuw (i8, ptr addrspace(2) @uv, i32 16), align 16
  %add1.i = fadd reassoc nnan ninf nsz arcp afn float %add.i, %5
  %6 = load float, ptr addrspace(2) @a, align 4, !tbaa !9
  %add2.i = fadd reassoc nnan ninf nsz arcp afn float %add1.i, %6
  %7 = load double, ptr addrspace(2) @b, align 8, !tbaa !11
  %conv.i = fptrunc reassoc nnan ninf nsz arcp afn double %7 to float
  %add3.i = fadd reassoc nnan ninf nsz arcp afn float %add2.i, %conv.i
  %8 = load float, ptr addrspace(2) @c, align 4
  %add4.i = fadd reassoc nnan ninf nsz arcp afn float %add3.i, %8
  %9 = call noundef nonnull align 4 dereferenceable(4) ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_f32_1_0_0t.i32(target("dx.TypedBuffer", float, 1, 0, 0) %1, i32 %2) [ "convergencectrl"(token %0) ]
  store float %add4.i, ptr %9, align 4, !tbaa !9
  ret void
}

; Function Attrs: mustprogress nofree nosync nounwind willreturn memory(none)
declare i32 @llvm.dx.flattened.thread.id.in.group() #3

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare target("dx.TypedBuffer", float, 1, 0, 0) @llvm.dx.resource.handlefrombinding.tdx.TypedBuffer_f32_1_0_0t(i32, i32, i32, i32, ptr) #0

; Function Attrs: convergent mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_f32_1_0_0t.i32(target("dx.TypedBuffer", float, 1, 0, 0), i32) #1

attributes #0 = { mustprogress nocallback nofree nosync nounwind willreturn memory(none) }
attributes #1 = { convergent mustprogress nocallback nofree nosync nounwind willreturn memory(none) }
attributes #2 = { convergent mustprogress nofree noinline norecurse nosync nounwind willreturn memory(readwrite, argmem: write, inaccessiblemem: none, target_mem: none) "hlsl.numthreads"="8,4,1" "hlsl.shader"="compute" "no-signed-zeros-fp-math"="false" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #3 = { mustprogress nofree nosync nounwind willreturn memory(none) }

!hlsl.cbs = !{!0, !1}
!dx.valver = !{!2}
!llvm.ident = !{!3}
!llvm.errno.tbaa = !{!4}

!0 = !{ptr @Weights.cb, ptr addrspace(2) @w, ptr addrspace(2) @bias, ptr addrspace(2) @uv}
!1 = !{ptr @Wide.cb, ptr addrspace(2) @a, ptr addrspace(2) @b, ptr addrspace(2) @c}
!2 = !{i32 1, i32 8}
!3 = !{!"clang version 23.1.3"}
!4 = !{!5, !6, i64 0}
!5 = !{!"__libc_errno", !6, i64 0}
!6 = !{!"int", !7, i64 0}
!7 = !{!"omnipotent char", !8, i64 0}
!8 = !{!"Simple C++ TBAA"}
!9 = !{!10, !10, i64 0}
!10 = !{!"float", !7, i64 0}
!11 = !{!12, !12, i64 0}
!12 = !{!"double", !7, i64 0}
