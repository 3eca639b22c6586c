; ModuleID = 'blur.hlsl'
source_filename = "blur.hlsl"
target datalayout = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64-v48:16:16-v96:32:32-v192:64:64"
target triple = "dxilv1.5-pc-shadermodel6.5-compute"

@.str = private unnamed_addr constant [7 x i8] c"Source\00", align 1
@.str.2 = private unnamed_addr constant [8 x i8] c"Blurred\00", align 1
@.str.4 = private unnamed_addr constant [6 x i8] c"Depth\00", align 1
@.str.6 = private unnamed_addr constant [9 x i8] c"Settings\00", align 1

; Function Attrs: alwaysinline mustprogress nofree norecurse nosync nounwind willreturn memory(none)
define hidden noundef nofpclass(nan inf) float @_Z7falloffff(float noundef nofpclass(nan inf) %difference, float noundef nofpclass(nan inf) %sharpness) local_unnamed_addr #0 {
entry:
  %mul = fmul reassoc nnan ninf nsz arcp afn float %sharpness, %difference
  %mul1 = fmul reassoc nnan ninf nsz arcp afn float %mul, %mul
  %add = fadd reassoc nnan ninf nsz arcp afn float %mul1, 1.000000e+00
  %div = fdiv reassoc nnan ninf nsz arcp afn float 1.000000e+00, %add
  ret float %div
}

; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind willreturn memory(readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none)
define void @main() local_unnamed_addr #1 {
entry:
  %0 = tail call target("dx.TypedBuffer", <4 x float>, 1, 0, 0) @llvm.dx.resource.handlefrombinding.tdx.TypedBuffer_v4f32_1_0_0t(i32 0, i32 0, i32 1, i32 0, ptr nonnull @.str)
  %1 = tail call target("dx.TypedBuffer", <4 x float>, 1, 0, 0) @llvm.dx.resource.handlefrombinding.tdx.TypedBuffer_v4f32_1_0_0t(i32 0, i32 1, i32 1, i32 0, ptr nonnull @.str.2)
  %2 = tail call target("dx.TypedBuffer", float, 1, 0, 0) @llvm.dx.resource.handlefrombinding.tdx.TypedBuffer_f32_1_0_0t(i32 1, i32 2, i32 1, i32 0, ptr nonnull @.str.4)
  %3 = tail call target("dx.TypedBuffer", i32, 1, 0, 0) @llvm.dx.resource.handlefrombinding.tdx.TypedBuffer_i32_1_0_0t(i32 0, i32 5, i32 1, i32 0, ptr nonnull @.str.6)
  %4 = tail call i32 @llvm.dx.thread.id(i32 0)
  %5 = tail call noundef nonnull align 4 dereferenceable(4) ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_i32_1_0_0t(target("dx.TypedBuffer", i32, 1, 0, 0) %3, i32 0)
  %6 = load i32, ptr %5, align 4, !tbaa !3
  %7 = tail call noundef nonnull align 4 dereferenceable(4) ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_i32_1_0_0t(target("dx.TypedBuffer", i32, 1, 0, 0) %3, i32 1)
  %8 = load i32, ptr %7, align 4, !tbaa !3
  %tobool.not.i = icmp eq i32 %8, 0
  %cond.i = select i1 %tobool.not.i, i32 1, i32 %6
  %9 = tail call noundef nonnull align 4 dereferenceable(4) ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_i32_1_0_0t(target("dx.TypedBuffer", i32, 1, 0, 0) %3, i32 2)
  %10 = load i32, ptr %9, align 4, !tbaa !3
  %conv.i = uitofp i32 %10 to float
  %mul.i = fmul reassoc nnan ninf nsz arcp afn float %conv.i, 0x3F847AE140000000
  %11 = tail call noundef nonnull align 4 dereferenceable(4) ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_f32_1_0_0t(target("dx.TypedBuffer", float, 1, 0, 0) %2, i32 %4)
  %12 = load float, ptr %11, align 4, !tbaa !7
  %13 = tail call noundef nonnull align 16 dereferenceable(16) ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_v4f32_1_0_0t(target("dx.TypedBuffer", <4 x float>, 1, 0, 0) %0, i32 %4)
  %14 = load <4 x float>, ptr %13, align 16, !tbaa !9
  %sub.i = sub i32 %4, %cond.i
  %add.i = add i32 %cond.i, %4
  %15 = tail call noundef nonnull align 4 dereferenceable(4) ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_f32_1_0_0t(target("dx.TypedBuffer", float, 1, 0, 0) %2, i32 %sub.i)
  %16 = load float, ptr %15, align 4, !tbaa !7
  %sub8.i = fsub reassoc nnan ninf nsz arcp afn float %16, %12
  %mul.i48.i = fmul reassoc nnan ninf nsz arcp afn float %sub8.i, %mul.i
  %mul1.i49.i = fmul reassoc nnan ninf nsz arcp afn float %mul.i48.i, %mul.i48.i
  %add.i50.i = fadd reassoc nnan ninf nsz arcp afn float %mul1.i49.i, 1.000000e+00
  %div.i = fdiv reassoc nnan ninf nsz arcp afn float 1.000000e+00, %add.i50.i
  %17 = tail call noundef nonnull align 4 dereferenceable(4) ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_f32_1_0_0t(target("dx.TypedBuffer", float, 1, 0, 0) %2, i32 %add.i)
  %18 = load float, ptr %17, align 4, !tbaa !7
  %sub12.i = fsub reassoc nnan ninf nsz arcp afn float %18, %12
  %mul.i.i = fmul reassoc nnan ninf nsz arcp afn float %sub12.i, %mul.i
  %mul1.i.i = fmul reassoc nnan ninf nsz arcp afn float %mul.i.i, %mul.i.i
  %add.i.i = fadd reassoc nnan ninf nsz arcp afn float %mul1.i.i, 1.000000e+00
  %div15.i = fdiv reassoc nnan ninf nsz arcp afn float 1.000000e+00, %add.i.i
  %19 = tail call noundef nonnull align 16 dereferenceable(16) ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_v4f32_1_0_0t(target("dx.TypedBuffer", <4 x float>, 1, 0, 0) %0, i32 %sub.i)
  %20 = load <4 x float>, ptr %19, align 16, !tbaa !9
  %splat.splatinsert.i = insertelement <4 x float> poison, float %div.i, i64 0
  %splat.splat.i = shufflevector <4 x float> %splat.splatinsert.i, <4 x float> poison, <4 x i32> zeroinitializer
  %mul17.i = fmul reassoc nnan ninf nsz arcp afn <4 x float> %splat.splat.i, %20
  %21 = tail call noundef nonnull align 16 dereferenceable(16) ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_v4f32_1_0_0t(target("dx.TypedBuffer", <4 x float>, 1, 0, 0) %0, i32 %add.i)
  %22 = load <4 x float>, ptr %21, align 16, !tbaa !9
  %splat.splatinsert19.i = insertelement <4 x float> poison, float %div15.i, i64 0
  %splat.splat20.i = shufflevector <4 x float> %splat.splatinsert19.i, <4 x float> poison, <4 x i32> zeroinitializer
  %mul21.i = fmul reassoc nnan ninf nsz arcp afn <4 x float> %splat.splat20.i, %22
  %add22.i = fadd reassoc nnan ninf nsz arcp afn <4 x float> %mul17.i, %14
  %add23.i = fadd reassoc nnan ninf nsz arcp afn <4 x float> %add22.i, %mul21.i
  %add24.i = fadd reassoc nnan ninf nsz arcp afn float %div.i, 1.000000e+00
  %add25.i = fadd reassoc nnan ninf nsz arcp afn float %add24.i, %div15.i
  %mul5.i.1 = shl i32 %cond.i, 1
  %sub.i.1 = sub i32 %4, %mul5.i.1
  %add.i.1 = add i32 %mul5.i.1, %4
  %23 = tail call noundef nonnull align 4 dereferenceable(4) ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_f32_1_0_0t(target("dx.TypedBuffer", float, 1, 0, 0) %2, i32 %sub.i.1)
  %24 = load float, ptr %23, align 4, !tbaa !7
  %sub8.i.1 = fsub reassoc nnan ninf nsz arcp afn float %24, %12
  %mul.i48.i.1 = fmul reassoc nnan ninf nsz arcp afn float %sub8.i.1, %mul.i
  %mul1.i49.i.1 = fmul reassoc nnan ninf nsz arcp afn float %mul.i48.i.1, %mul.i48.i.1
  %25 = fmul reassoc nnan ninf nsz arcp afn float %mul1.i49.i.1, 2.000000e+00
  %26 = fadd reassoc nnan ninf nsz arcp afn float %25, 2.000000e+00
  %div.i.1 = fdiv reassoc nnan ninf nsz arcp afn float 1.000000e+00, %26
  %27 = tail call noundef nonnull align 4 dereferenceable(4) ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_f32_1_0_0t(target("dx.TypedBuffer", float, 1, 0, 0) %2, i32 %add.i.1)
  %28 = load float, ptr %27, align 4, !tbaa !7
  %sub12.i.1 = fsub reassoc nnan ninf nsz arcp afn float %28, %12
  %mul.i.i.1 = fmul reassoc nnan ninf nsz arcp afn float %sub12.i.1, %mul.i
  %mul1.i.i.1 = fmul reassoc nnan ninf nsz arcp afn float %mul.i.i.1, %mul.i.i.1
  %29 = fmul reassoc nnan ninf nsz arcp afn float %mul1.i.i.1, 2.000000e+00
  %30 = fadd reassoc nnan ninf nsz arcp afn float %29, 2.000000e+00
  %div15.i.1 = fdiv reassoc nnan ninf nsz arcp afn float 1.000000e+00, %30
  %31 = tail call noundef nonnull align 16 dereferenceable(16) ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_v4f32_1_0_0t(target("dx.TypedBuffer", <4 x float>, 1, 0, 0) %0, i32 %sub.i.1)
  %32 = load <4 x float>, ptr %31, align 16, !tbaa !9
  %splat.splatinsert.i.1 = insertelement <4 x float> poison, float %div.i.1, i64 0
  %splat.splat.i.1 = shufflevector <4 x float> %splat.splatinsert.i.1, <4 x float> poison, <4 x i32> zeroinitializer
  %mul17.i.1 = fmul reassoc nnan ninf nsz arcp afn <4 x float> %splat.splat.i.1, %32
  %33 = tail call noundef nonnull align 16 dereferenceable(16) ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_v4f32_1_0_0t(target("dx.TypedBuffer", <4 x float>, 1, 0, 0) %0, i32 %add.i.1)
  %34 = load <4 x float>, ptr %33, align 16, !tbaa !9
  %splat.splatinsert19.i.1 = insertelement <4 x float> poison, float %div15.i.1, i64 0
  %splat.splat20.i.1 = shufflevector <4 x float> %splat.splatinsert19.i.1, <4 x float> poison, <4 x i32> zeroinitializer
  %mul21.i.1 = fmul reassoc nnan ninf nsz arcp afn <4 x float> %splat.splat20.i.1, %34
  %add22.i.1 = fadd reassoc nnan ninf nsz arcp afn <4 x float> %mul17.i.1, %add23.i
  %add23.i.1 = fadd reassoc nnan ninf nsz arcp afn <4 x float> %add22.i.1, %mul21.i.1
  %add24.i.1 = fadd reassoc nnan ninf nsz arcp afn float %div.i.1, %add25.i
  %add25.i.1 = fadd reassoc nnan ninf nsz arcp afn float %add24.i.1, %div15.i.1
  %mul5.i.2 = mul i32 %cond.i, 3
  %sub.i.2 = sub i32 %4, %mul5.i.2
  %add.i.2 = add i32 %mul5.i.2, %4
  %35 = tail call noundef nonnull align 4 dereferenceable(4) ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_f32_1_0_0t(target("dx.TypedBuffer", float, 1, 0, 0) %2, i32 %sub.i.2)
  %36 = load float, ptr %35, align 4, !tbaa !7
  %sub8.i.2 = fsub reassoc nnan ninf nsz arcp afn float %36, %12
  %mul.i48.i.2 = fmul reassoc nnan ninf nsz arcp afn float %sub8.i.2, %mul.i
  %mul1.i49.i.2 = fmul reassoc nnan ninf nsz arcp afn float %mul.i48.i.2, %mul.i48.i.2
  %37 = fmul reassoc nnan ninf nsz arcp afn float %mul1.i49.i.2, 3.000000e+00
  %38 = fadd reassoc nnan ninf nsz arcp afn float %37, 3.000000e+00
  %div.i.2 = fdiv reassoc nnan ninf nsz arcp afn float 1.000000e+00, %38
  %39 = tail call noundef nonnull align 4 dereferenceable(4) ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_f32_1_0_0t(target("dx.TypedBuffer", float, 1, 0, 0) %2, i32 %add.i.2)
  %40 = load float, ptr %39, align 4, !tbaa !7
  %sub12.i.2 = fsub reassoc nnan ninf nsz arcp afn float %40, %12
  %mul.i.i.2 = fmul reassoc nnan ninf nsz arcp afn float %sub12.i.2, %mul.i
  %mul1.i.i.2 = fmul reassoc nnan ninf nsz arcp afn float %mul.i.i.2, %mul.i.i.2
  %41 = fmul reassoc nnan ninf nsz arcp afn float %mul1.i.i.2, 3.000000e+00
  %42 = fadd reassoc nnan ninf nsz arcp afn float %41, 3.000000e+00
  %div15.i.2 = fdiv reassoc nnan ninf nsz arcp afn float 1.000000e+00, %42
  %43 = tail call noundef nonnull align 16 dereferenceable(16) ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_v4f32_1_0_0t(target("dx.TypedBuffer", <4 x float>, 1, 0, 0) %0, i32 %sub.i.2)
  %44 = load <4 x float>, ptr %43, align 16, !tbaa !9
  %splat.splatinsert.i.2 = insertelement <4 x float> poison, float %div.i.2, i64 0
  %splat.splat.i.2 = shufflevector <4 x float> %splat.splatinsert.i.2, <4 x float> poison, <4 x i32> zeroinitializer
  %mul17.i.2 = fmul reassoc nnan ninf nsz arcp afn <4 x float> %splat.splat.i.2, %44
  %45 = tail call noundef nonnull align 16 dereferenceable(16) ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_v4f32_1_0_0t(target("dx.TypedBuffer", <4 x float>, 1, 0, 0) %0, i32 %add.i.2)
  %46 = load <4 x float>, ptr %45, align 16, !tbaa !9
  %splat.splatinsert19.i.2 = insertelement <4 x float> poison, float %div15.i.2, i64 0
  %splat.splat20.i.2 = shufflevector <4 x float> %splat.splatinsert19.i.2, <4 x float> poison, <4 x i32> zeroinitializer
  %mul21.i.2 = fmul reassoc nnan ninf nsz arcp afn <4 x float> %splat.splat20.i.2, %46
  %add22.i.2 = fadd reassoc nnan ninf nsz arcp afn <4 x float> %mul17.i.2, %add23.i.1
  %add23.i.2 = fadd reassoc nnan ninf nsz arcp afn <4 x float> %add22.i.2, %mul21.i.2
  %add24.i.2 = fadd reassoc nnan ninf nsz arcp afn float %div.i.2, %add25.i.1
  %add25.i.2 = fadd reassoc nnan ninf nsz arcp afn float %add24.i.2, %div15.i.2
  %mul5.i.3 = shl i32 %cond.i, 2
  %sub.i.3 = sub i32 %4, %mul5.i.3
  %add.i.3 = add i32 %mul5.i.3, %4
  %47 = tail call noundef nonnull align 4 dereferenceable(4) ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_f32_1_0_0t(target("dx.TypedBuffer", float, 1, 0, 0) %2, i32 %sub.i.3)
  %48 = load float, ptr %47, align 4, !tbaa !7
  %sub8.i.3 = fsub reassoc nnan ninf nsz arcp afn float %48, %12
  %mul.i48.i.3 = fmul reassoc nnan ninf nsz arcp afn float %sub8.i.3, %mul.i
  %mul1.i49.i.3 = fmul reassoc nnan ninf nsz arcp afn float %mul.i48.i.3, %mul.i48.i.3
  %49 = fmul reassoc nnan ninf nsz arcp afn float %mul1.i49.i.3, 4.000000e+00
  %50 = fadd reassoc nnan ninf nsz arcp afn float %49, 4.000000e+00
  %div.i.3 = fdiv reassoc nnan ninf nsz arcp afn float 1.000000e+00, %50
  %51 = tail call noundef nonnull align 4 dereferenceable(4) ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_f32_1_0_0t(target("dx.TypedBuffer", float, 1, 0, 0) %2, i32 %add.i.3)
  %52 = load float, ptr %51, align 4, !tbaa !7
  %sub12.i.3 = fsub reassoc nnan ninf nsz arcp afn float %52, %12
  %mul.i.i.3 = fmul reassoc nnan ninf nsz arcp afn float %sub12.i.3, %mul.i
  %mul1.i.i.3 = fmul reassoc nnan ninf nsz arcp afn float %mul.i.i.3, %mul.i.i.3
  %53 = fmul reassoc nnan ninf nsz arcp afn float %mul1.i.i.3, 4.000000e+00
  %54 = fadd reassoc nnan ninf nsz arcp afn float %53, 4.000000e+00
  %div15.i.3 = fdiv reassoc nnan ninf nsz arcp afn float 1.000000e+00, %54
  %55 = tail call noundef nonnull align 16 dereferenceable(16) ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_v4f32_1_0_0t(target("dx.TypedBuffer", <4 x float>, 1, 0, 0) %0, i32 %sub.i.3)
  %56 = load <4 x float>, ptr %55, align 16, !tbaa !9
  %splat.splatinsert.i.3 = insertelement <4 x float> poison, float %div.i.3, i64 0
  %splat.splat.i.3 = shufflevector <4 x float> %splat.splatinsert.i.3, <4 x float> poison, <4 x i32> zeroinitializer
  %mul17.i.3 = fmul reassoc nnan ninf nsz arcp afn <4 x float> %splat.splat.i.3, %56
  %57 = tail call noundef nonnull align 16 dereferenceable(16) ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_v4f32_1_0_0t(target("dx.TypedBuffer", <4 x float>, 1, 0, 0) %0, i32 %add.i.3)
  %58 = load <4 x float>, ptr %57, align 16, !tbaa !9
  %splat.splatinsert19.i.3 = insertelement <4 x float> poison, float %div15.i.3, i64 0
  %splat.splat20.i.3 = shufflevector <4 x float> %splat.splatinsert19.i.3, <4 x float> poison, <4 x i32> zeroinitializer
  %mul21.i.3 = fmul reassoc nnan ninf nsz arcp afn <4 x float> %splat.splat20.i.3, %58
  %add22.i.3 = fadd reassoc nnan ninf nsz arcp afn <4 x float> %mul17.i.3, %add23.i.2
  %add23.i.3 = fadd reassoc nnan ninf nsz arcp afn <4 x float> %add22.i.3, %mul21.i.3
  %add24.i.3 = fadd reassoc nnan ninf nsz arcp afn float %div.i.3, %add25.i.2
  %add25.i.3 = fadd reassoc nnan ninf nsz arcp afn float %add24.i.3, %div15.i.3
  %splat.splatinsert26.i = insertelement <4 x float> poison, float %add25.i.3, i64 0
  %splat.splat27.i = shufflevector <4 x float> %splat.splatinsert26.i, <4 x float> poison, <4 x i32> zeroinitializer
  %div28.i = fdiv reassoc nnan ninf nsz arcp afn <4 x float> %add23.i.3, %splat.splat27.i
  %59 = tail call noundef nonnull align 16 dereferenceable(16) ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_v4f32_1_0_0t(target("dx.TypedBuffer", <4 x float>, 1, 0, 0) %1, i32 %4)
  store <4 x float> %div28.i, ptr %59, align 16, !tbaa !9
  ret void
}

; Function Attrs: mustprogress nofree nosync nounwind willreturn memory(none)
declare i32 @llvm.dx.thread.id(i32) #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare target("dx.TypedBuffer", <4 x float>, 1, 0, 0) @llvm.dx.resource.handlefrombinding.tdx.TypedBuffer_v4f32_1_0_0t(i32, i32, i32, i32, ptr) #3

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare target("dx.TypedBuffer", float, 1, 0, 0) @llvm.dx.resource.handlefrombinding.tdx.TypedBuffer_f32_1_0_0t(i32, i32, i32, i32, ptr) #3

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare target("dx.TypedBuffer", i32, 1, 0, 0) @llvm.dx.resource.handlefrombinding.tdx.TypedBuffer_i32_1_0_0t(i32, i32, i32, i32, ptr) #3

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_i32_1_0_0t(target("dx.TypedBuffer", i32, 1, 0, 0), i32) #3

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_f32_1_0_0t(target("dx.TypedBuffer", float, 1, 0, 0), i32) #3

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_v4f32_1_0_0t(target("dx.TypedBuffer", <4 x float>, 1, 0, 0), i32) #3

attributes #0 = { alwaysinline mustprogress nofree norecurse nosync nounwind willreturn memory(none) "no-infs-fp-math"="true" "no-nans-fp-math"="true" "no-signed-zeros-fp-math"="true" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #1 = { mustprogress nofree noinline norecurse nosync nounwind willreturn memory(readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) "hlsl.numthreads"="64,1,1" "hlsl.shader"="compute" "no-infs-fp-math"="true" "no-nans-fp-math"="true" "no-signed-zeros-fp-math"="true" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #2 = { mustprogress nofree nosync nounwind willreturn memory(none) }
attributes #3 = { mustprogress nocallback nofree nosync nounwind willreturn memory(none) }

!llvm.module.flags = !{!0}
!dx.valver = !{!1}
!llvm.ident = !{!2}
!llvm.errno.tbaa = !{!3}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 1, i32 8}
!2 = !{!"clang version 22.1.8"}
!3 = !{!4, !4, i64 0}
!4 = !{!"int", !5, i64 0}
!5 = !{!"omnipotent char", !6, i64 0}
!6 = !{!"Simple C++ TBAA"}
!7 = !{!8, !8, i64 0}
!8 = !{!"float", !5, i64 0}
!9 = !{!5, !5, i64 0}
