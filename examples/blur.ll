; ModuleID = 'blur.hlsl'
source_filename = "blur.hlsl"
target datalayout = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"
target triple = "dxilv1.5-pc-shadermodel6.5-compute"

%"class.hlsl::RWBuffer" = type { ptr }
%"class.hlsl::RWBuffer.0" = type { ptr }
%"class.hlsl::RWBuffer.1" = type { ptr }

@"?Source@@3V?$RWBuffer@T?$__vector@M$03@__clang@@@hlsl@@A" = local_unnamed_addr global %"class.hlsl::RWBuffer" zeroinitializer, align 4
@"?Blurred@@3V?$RWBuffer@T?$__vector@M$03@__clang@@@hlsl@@A" = local_unnamed_addr global %"class.hlsl::RWBuffer" zeroinitializer, align 4
@"?Depth@@3V?$RWBuffer@M@hlsl@@A" = local_unnamed_addr global %"class.hlsl::RWBuffer.0" zeroinitializer, align 4
@"?Settings@@3V?$RWBuffer@I@hlsl@@A" = local_unnamed_addr global %"class.hlsl::RWBuffer.1" zeroinitializer, align 4

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(none)
define noundef float @"?falloff@@YAMMM@Z"(float noundef %difference, float noundef %sharpness) local_unnamed_addr #0 {
entry:
  %mul = fmul float %difference, %sharpness
  %mul1 = fmul float %mul, %mul
  %add = fadd float %mul1, 1.000000e+00
  %div = fdiv float 1.000000e+00, %add
  ret float %div
}

; Function Attrs: norecurse nounwind
define void @main() local_unnamed_addr #1 {
entry:
  %0 = tail call ptr @llvm.dx.create.handle(i8 1)
  store ptr %0, ptr @"?Source@@3V?$RWBuffer@T?$__vector@M$03@__clang@@@hlsl@@A", align 4, !tbaa !6
  %1 = tail call ptr @llvm.dx.create.handle(i8 1)
  store ptr %1, ptr @"?Blurred@@3V?$RWBuffer@T?$__vector@M$03@__clang@@@hlsl@@A", align 4, !tbaa !6
  %2 = tail call ptr @llvm.dx.create.handle(i8 1)
  store ptr %2, ptr @"?Depth@@3V?$RWBuffer@M@hlsl@@A", align 4, !tbaa !11
  %3 = tail call ptr @llvm.dx.create.handle(i8 1)
  store ptr %3, ptr @"?Settings@@3V?$RWBuffer@I@hlsl@@A", align 4, !tbaa !13
  %4 = tail call i32 @llvm.dx.thread.id(i32 0)
  %5 = load i32, ptr %3, align 4, !tbaa !15
  %arrayidx.i48.i = getelementptr inbounds i8, ptr %3, i32 4
  %6 = load i32, ptr %arrayidx.i48.i, align 4, !tbaa !15
  %tobool.not.i = icmp eq i32 %6, 0
  %cond.i = select i1 %tobool.not.i, i32 1, i32 %5
  %arrayidx.i.i = getelementptr inbounds i8, ptr %3, i32 8
  %7 = load i32, ptr %arrayidx.i.i, align 4, !tbaa !15
  %conv.i = uitofp i32 %7 to float
  %mul.i = fmul float %conv.i, 0x3F847AE140000000
  %8 = load ptr, ptr @"?Depth@@3V?$RWBuffer@M@hlsl@@A", align 4, !tbaa !11
  %arrayidx.i52.i = getelementptr inbounds float, ptr %8, i32 %4
  %9 = load float, ptr %arrayidx.i52.i, align 4, !tbaa !17
  %10 = load ptr, ptr @"?Source@@3V?$RWBuffer@T?$__vector@M$03@__clang@@@hlsl@@A", align 4, !tbaa !6
  %arrayidx.i56.i = getelementptr inbounds <4 x float>, ptr %10, i32 %4
  %11 = load <4 x float>, ptr %arrayidx.i56.i, align 16, !tbaa !19
  br label %for.body.i

for.body.i:                                       ; preds = %for.body.i, %entry
  %sum.063.i = phi <4 x float> [ %11, %entry ], [ %add23.i, %for.body.i ]
  %total.062.i = phi float [ 1.000000e+00, %entry ], [ %add25.i, %for.body.i ]
  %tap.061.i = phi i32 [ 1, %entry ], [ %inc.i, %for.body.i ]
  %mul5.i = mul i32 %tap.061.i, %cond.i
  %sub.i = sub i32 %4, %mul5.i
  %add.i = add i32 %mul5.i, %4
  %arrayidx.i51.i = getelementptr inbounds float, ptr %8, i32 %sub.i
  %12 = load float, ptr %arrayidx.i51.i, align 4, !tbaa !17
  %sub8.i = fsub float %12, %9
  %mul.i.i = fmul float %mul.i, %sub8.i
  %mul1.i.i = fmul float %mul.i.i, %mul.i.i
  %add.i.i = fadd float %mul1.i.i, 1.000000e+00
  %div.i.i = fdiv float 1.000000e+00, %add.i.i
  %conv10.i = uitofp nneg i32 %tap.061.i to float
  %div.i = fdiv float %div.i.i, %conv10.i
  %arrayidx.i50.i = getelementptr inbounds float, ptr %8, i32 %add.i
  %13 = load float, ptr %arrayidx.i50.i, align 4, !tbaa !17
  %sub12.i = fsub float %13, %9
  %mul.i57.i = fmul float %mul.i, %sub12.i
  %mul1.i58.i = fmul float %mul.i57.i, %mul.i57.i
  %add.i59.i = fadd float %mul1.i58.i, 1.000000e+00
  %div.i60.i = fdiv float 1.000000e+00, %add.i59.i
  %div15.i = fdiv float %div.i60.i, %conv10.i
  %arrayidx.i55.i = getelementptr inbounds <4 x float>, ptr %10, i32 %sub.i
  %14 = load <4 x float>, ptr %arrayidx.i55.i, align 16, !tbaa !19
  %splat.splatinsert.i = insertelement <4 x float> poison, float %div.i, i64 0
  %splat.splat.i = shufflevector <4 x float> %splat.splatinsert.i, <4 x float> poison, <4 x i32> zeroinitializer
  %mul17.i = fmul <4 x float> %14, %splat.splat.i
  %arrayidx.i54.i = getelementptr inbounds <4 x float>, ptr %10, i32 %add.i
  %15 = load <4 x float>, ptr %arrayidx.i54.i, align 16, !tbaa !19
  %splat.splatinsert19.i = insertelement <4 x float> poison, float %div15.i, i64 0
  %splat.splat20.i = shufflevector <4 x float> %splat.splatinsert19.i, <4 x float> poison, <4 x i32> zeroinitializer
  %mul21.i = fmul <4 x float> %15, %splat.splat20.i
  %add22.i = fadd <4 x float> %mul17.i, %mul21.i
  %add23.i = fadd <4 x float> %sum.063.i, %add22.i
  %add24.i = fadd float %div.i, %div15.i
  %add25.i = fadd float %total.062.i, %add24.i
  %inc.i = add nuw nsw i32 %tap.061.i, 1
  %exitcond.not.i = icmp eq i32 %inc.i, 5
  br i1 %exitcond.not.i, label %"?main@@YAXI@Z.exit", label %for.body.i

"?main@@YAXI@Z.exit":                             ; preds = %for.body.i
  %splat.splatinsert26.i = insertelement <4 x float> poison, float %add25.i, i64 0
  %splat.splat27.i = shufflevector <4 x float> %splat.splatinsert26.i, <4 x float> poison, <4 x i32> zeroinitializer
  %div28.i = fdiv <4 x float> %add23.i, %splat.splat27.i
  %16 = load ptr, ptr @"?Blurred@@3V?$RWBuffer@T?$__vector@M$03@__clang@@@hlsl@@A", align 4, !tbaa !6
  %arrayidx.i53.i = getelementptr inbounds <4 x float>, ptr %16, i32 %4
  store <4 x float> %div28.i, ptr %arrayidx.i53.i, align 16, !tbaa !19
  ret void
}

; Function Attrs: mustprogress nofree nosync nounwind willreturn memory(none)
declare i32 @llvm.dx.thread.id(i32) #2

; Function Attrs: mustprogress nounwind willreturn
declare ptr @llvm.dx.create.handle(i8) #3

attributes #0 = { mustprogress nofree norecurse nosync nounwind willreturn memory(none) "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #1 = { norecurse nounwind "hlsl.numthreads"="64,1,1" "hlsl.shader"="compute" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #2 = { mustprogress nofree nosync nounwind willreturn memory(none) }
attributes #3 = { mustprogress nounwind willreturn }

!hlsl.uavs = !{!0, !1, !2, !3}
!llvm.module.flags = !{!4}
!llvm.ident = !{!5}

!0 = !{ptr @"?Source@@3V?$RWBuffer@T?$__vector@M$03@__clang@@@hlsl@@A", i32 10, i32 9, i1 false, i32 0, i32 0}
!1 = !{ptr @"?Blurred@@3V?$RWBuffer@T?$__vector@M$03@__clang@@@hlsl@@A", i32 10, i32 9, i1 false, i32 1, i32 0}
!2 = !{ptr @"?Depth@@3V?$RWBuffer@M@hlsl@@A", i32 10, i32 9, i1 false, i32 2, i32 1}
!3 = !{ptr @"?Settings@@3V?$RWBuffer@I@hlsl@@A", i32 10, i32 5, i1 false, i32 5, i32 0}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{!"clang version 19.1.7"}
!6 = !{!7, !8, i64 0}
!7 = !{!"?AV?$RWBuffer@T?$__vector@M$03@__clang@@@hlsl@@", !8, i64 0}
!8 = !{!"any pointer", !9, i64 0}
!9 = !{!"omnipotent char", !10, i64 0}
!10 = !{!"Simple C++ TBAA"}
!11 = !{!12, !8, i64 0}
!12 = !{!"?AV?$RWBuffer@M@hlsl@@", !8, i64 0}
!13 = !{!14, !8, i64 0}
!14 = !{!"?AV?$RWBuffer@I@hlsl@@", !8, i64 0}
!15 = !{!16, !16, i64 0}
!16 = !{!"int", !9, i64 0}
!17 = !{!18, !18, i64 0}
!18 = !{!"float", !9, i64 0}
!19 = !{!9, !9, i64 0}
