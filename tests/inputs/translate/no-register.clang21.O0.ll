; ModuleID = 'shader.hlsl'
source_filename = "shader.hlsl"
target datalayout = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"
target triple = "dxilv1.0-pc-shadermodel6.0-compute"

%"class.hlsl::RWBuffer" = type { target("dx.TypedBuffer", float, 1, 0, 0) }

@_ZL1A = internal global %"class.hlsl::RWBuffer" poison, align 4
@.str = private unnamed_addr constant [2 x i8] c"A\00", align 1
@_ZL1B = internal global %"class.hlsl::RWBuffer" poison, align 4
@.str.2 = private unnamed_addr constant [2 x i8] c"B\00", align 1
@_ZL1C = internal global %"class.hlsl::RWBuffer" poison, align 4
@.str.4 = private unnamed_addr constant [2 x i8] c"C\00", align 1
@_ZL1D = internal global %"class.hlsl::RWBuffer" poison, align 4
@.str.6 = private unnamed_addr constant [2 x i8] c"D\00", align 1
@_ZL1E = internal global %"class.hlsl::RWBuffer" poison, align 4
@.str.8 = private unnamed_addr constant [2 x i8] c"E\00", align 1

; Function Attrs: convergent noinline norecurse optnone
define void @main() #0 {
entry:
  %this.addr.i48.i = alloca ptr, align 4
  %registerNo.addr.i49.i = alloca i32, align 4
  %spaceNo.addr.i50.i = alloca i32, align 4
  %range.addr.i51.i = alloca i32, align 4
  %index.addr.i52.i = alloca i32, align 4
  %name.addr.i53.i = alloca ptr, align 4
  %this.addr.i41.i = alloca ptr, align 4
  %registerNo.addr.i42.i = alloca i32, align 4
  %spaceNo.addr.i43.i = alloca i32, align 4
  %range.addr.i44.i = alloca i32, align 4
  %index.addr.i45.i = alloca i32, align 4
  %name.addr.i46.i = alloca ptr, align 4
  %this.addr.i34.i = alloca ptr, align 4
  %spaceNo.addr.i35.i = alloca i32, align 4
  %range.addr.i36.i = alloca i32, align 4
  %index.addr.i37.i = alloca i32, align 4
  %orderId.addr.i38.i = alloca i32, align 4
  %name.addr.i39.i = alloca ptr, align 4
  %this.addr.i27.i = alloca ptr, align 4
  %spaceNo.addr.i28.i = alloca i32, align 4
  %range.addr.i29.i = alloca i32, align 4
  %index.addr.i30.i = alloca i32, align 4
  %orderId.addr.i31.i = alloca i32, align 4
  %name.addr.i32.i = alloca ptr, align 4
  %this.addr.i20.i = alloca ptr, align 4
  %spaceNo.addr.i21.i = alloca i32, align 4
  %range.addr.i22.i = alloca i32, align 4
  %index.addr.i23.i = alloca i32, align 4
  %orderId.addr.i24.i = alloca i32, align 4
  %name.addr.i25.i = alloca ptr, align 4
  %this.addr.i.i13.i = alloca ptr, align 4
  %spaceNo.addr.i.i14.i = alloca i32, align 4
  %range.addr.i.i15.i = alloca i32, align 4
  %index.addr.i.i16.i = alloca i32, align 4
  %orderId.addr.i.i17.i = alloca i32, align 4
  %name.addr.i.i18.i = alloca ptr, align 4
  %this.addr.i.i7.i = alloca ptr, align 4
  %registerNo.addr.i.i.i = alloca i32, align 4
  %spaceNo.addr.i.i8.i = alloca i32, align 4
  %range.addr.i.i9.i = alloca i32, align 4
  %index.addr.i.i10.i = alloca i32, align 4
  %name.addr.i.i11.i = alloca ptr, align 4
  %this.addr.i.i.i = alloca ptr, align 4
  %spaceNo.addr.i.i.i = alloca i32, align 4
  %range.addr.i.i.i = alloca i32, align 4
  %index.addr.i.i.i = alloca i32, align 4
  %orderId.addr.i.i.i = alloca i32, align 4
  %name.addr.i.i.i = alloca ptr, align 4
  %this.addr.i1.i = alloca ptr, align 4
  %registerNo.addr.i.i = alloca i32, align 4
  %spaceNo.addr.i2.i = alloca i32, align 4
  %range.addr.i3.i = alloca i32, align 4
  %index.addr.i4.i = alloca i32, align 4
  %name.addr.i5.i = alloca ptr, align 4
  %this.addr.i.i = alloca ptr, align 4
  %spaceNo.addr.i.i = alloca i32, align 4
  %range.addr.i.i = alloca i32, align 4
  %index.addr.i.i = alloca i32, align 4
  %orderId.addr.i.i = alloca i32, align 4
  %name.addr.i.i = alloca ptr, align 4
  %this.addr.i10 = alloca ptr, align 4
  %Index.addr.i11 = alloca i32, align 4
  %this.addr.i7 = alloca ptr, align 4
  %Index.addr.i8 = alloca i32, align 4
  %this.addr.i4 = alloca ptr, align 4
  %Index.addr.i5 = alloca i32, align 4
  %this.addr.i1 = alloca ptr, align 4
  %Index.addr.i2 = alloca i32, align 4
  %this.addr.i = alloca ptr, align 4
  %Index.addr.i = alloca i32, align 4
  %gi.addr.i = alloca i32, align 4
  store ptr @_ZL1A, ptr %this.addr.i.i, align 4
  store i32 0, ptr %spaceNo.addr.i.i, align 4
  store i32 1, ptr %range.addr.i.i, align 4
  store i32 0, ptr %index.addr.i.i, align 4
  store i32 0, ptr %orderId.addr.i.i, align 4
  store ptr @.str, ptr %name.addr.i.i, align 4
  %this1.i.i = load ptr, ptr %this.addr.i.i, align 4
  %0 = load i32, ptr %spaceNo.addr.i.i, align 4
  %1 = load i32, ptr %range.addr.i.i, align 4
  %2 = load i32, ptr %index.addr.i.i, align 4
  %3 = load i32, ptr %orderId.addr.i.i, align 4
  %4 = load ptr, ptr %name.addr.i.i, align 4
  store ptr %this1.i.i, ptr %this.addr.i34.i, align 4
  store i32 %0, ptr %spaceNo.addr.i35.i, align 4
  store i32 %1, ptr %range.addr.i36.i, align 4
  store i32 %2, ptr %index.addr.i37.i, align 4
  store i32 %3, ptr %orderId.addr.i38.i, align 4
  store ptr %4, ptr %name.addr.i39.i, align 4
  %this1.i40.i = load ptr, ptr %this.addr.i34.i, align 4
  %5 = load i32, ptr %spaceNo.addr.i35.i, align 4
  %6 = load i32, ptr %range.addr.i36.i, align 4
  %7 = load i32, ptr %index.addr.i37.i, align 4
  %8 = load i32, ptr %orderId.addr.i38.i, align 4
  %9 = load ptr, ptr %name.addr.i39.i, align 4
  %10 = call target("dx.TypedBuffer", float, 1, 0, 0) @llvm.dx.resource.handlefromimplicitbinding.tdx.TypedBuffer_f32_1_0_0t(i32 %8, i32 %5, i32 %6, i32 %7, i1 false, ptr %9)
  store target("dx.TypedBuffer", float, 1, 0, 0) %10, ptr %this1.i40.i, align 4
  store ptr @_ZL1B, ptr %this.addr.i1.i, align 4
  store i32 1, ptr %registerNo.addr.i.i, align 4
  store i32 0, ptr %spaceNo.addr.i2.i, align 4
  store i32 1, ptr %range.addr.i3.i, align 4
  store i32 0, ptr %index.addr.i4.i, align 4
  store ptr @.str.2, ptr %name.addr.i5.i, align 4
  %this1.i6.i = load ptr, ptr %this.addr.i1.i, align 4
  %11 = load i32, ptr %registerNo.addr.i.i, align 4
  %12 = load i32, ptr %spaceNo.addr.i2.i, align 4
  %13 = load i32, ptr %range.addr.i3.i, align 4
  %14 = load i32, ptr %index.addr.i4.i, align 4
  %15 = load ptr, ptr %name.addr.i5.i, align 4
  store ptr %this1.i6.i, ptr %this.addr.i48.i, align 4
  store i32 %11, ptr %registerNo.addr.i49.i, align 4
  store i32 %12, ptr %spaceNo.addr.i50.i, align 4
  store i32 %13, ptr %range.addr.i51.i, align 4
  store i32 %14, ptr %index.addr.i52.i, align 4
  store ptr %15, ptr %name.addr.i53.i, align 4
  %this1.i54.i = load ptr, ptr %this.addr.i48.i, align 4
  %16 = load i32, ptr %registerNo.addr.i49.i, align 4
  %17 = load i32, ptr %spaceNo.addr.i50.i, align 4
  %18 = load i32, ptr %range.addr.i51.i, align 4
  %19 = load i32, ptr %index.addr.i52.i, align 4
  %20 = load ptr, ptr %name.addr.i53.i, align 4
  %21 = call target("dx.TypedBuffer", float, 1, 0, 0) @llvm.dx.resource.handlefrombinding.tdx.TypedBuffer_f32_1_0_0t(i32 %17, i32 %16, i32 %18, i32 %19, i1 false, ptr %20)
  store target("dx.TypedBuffer", float, 1, 0, 0) %21, ptr %this1.i54.i, align 4
  store ptr @_ZL1C, ptr %this.addr.i.i.i, align 4
  store i32 0, ptr %spaceNo.addr.i.i.i, align 4
  store i32 1, ptr %range.addr.i.i.i, align 4
  store i32 0, ptr %index.addr.i.i.i, align 4
  store i32 1, ptr %orderId.addr.i.i.i, align 4
  store ptr @.str.4, ptr %name.addr.i.i.i, align 4
  %this1.i.i.i = load ptr, ptr %this.addr.i.i.i, align 4
  %22 = load i32, ptr %spaceNo.addr.i.i.i, align 4
  %23 = load i32, ptr %range.addr.i.i.i, align 4
  %24 = load i32, ptr %index.addr.i.i.i, align 4
  %25 = load i32, ptr %orderId.addr.i.i.i, align 4
  %26 = load ptr, ptr %name.addr.i.i.i, align 4
  store ptr %this1.i.i.i, ptr %this.addr.i27.i, align 4
  store i32 %22, ptr %spaceNo.addr.i28.i, align 4
  store i32 %23, ptr %range.addr.i29.i, align 4
  store i32 %24, ptr %index.addr.i30.i, align 4
  store i32 %25, ptr %orderId.addr.i31.i, align 4
  store ptr %26, ptr %name.addr.i32.i, align 4
  %this1.i33.i = load ptr, ptr %this.addr.i27.i, align 4
  %27 = load i32, ptr %spaceNo.addr.i28.i, align 4
  %28 = load i32, ptr %range.addr.i29.i, align 4
  %29 = load i32, ptr %index.addr.i30.i, align 4
  %30 = load i32, ptr %orderId.addr.i31.i, align 4
  %31 = load ptr, ptr %name.addr.i32.i, align 4
  %32 = call target("dx.TypedBuffer", float, 1, 0, 0) @llvm.dx.resource.handlefromimplicitbinding.tdx.TypedBuffer_f32_1_0_0t(i32 %30, i32 %27, i32 %28, i32 %29, i1 false, ptr %31)
  store target("dx.TypedBuffer", float, 1, 0, 0) %32, ptr %this1.i33.i, align 4
  store ptr @_ZL1D, ptr %this.addr.i.i7.i, align 4
  store i32 2, ptr %registerNo.addr.i.i.i, align 4
  store i32 0, ptr %spaceNo.addr.i.i8.i, align 4
  store i32 1, ptr %range.addr.i.i9.i, align 4
  store i32 0, ptr %index.addr.i.i10.i, align 4
  store ptr @.str.6, ptr %name.addr.i.i11.i, align 4
  %this1.i.i12.i = load ptr, ptr %this.addr.i.i7.i, align 4
  %33 = load i32, ptr %registerNo.addr.i.i.i, align 4
  %34 = load i32, ptr %spaceNo.addr.i.i8.i, align 4
  %35 = load i32, ptr %range.addr.i.i9.i, align 4
  %36 = load i32, ptr %index.addr.i.i10.i, align 4
  %37 = load ptr, ptr %name.addr.i.i11.i, align 4
  store ptr %this1.i.i12.i, ptr %this.addr.i41.i, align 4
  store i32 %33, ptr %registerNo.addr.i42.i, align 4
  store i32 %34, ptr %spaceNo.addr.i43.i, align 4
  store i32 %35, ptr %range.addr.i44.i, align 4
  store i32 %36, ptr %index.addr.i45.i, align 4
  store ptr %37, ptr %name.addr.i46.i, align 4
  %this1.i47.i = load ptr, ptr %this.addr.i41.i, align 4
  %38 = load i32, ptr %registerNo.addr.i42.i, align 4
  %39 = load i32, ptr %spaceNo.addr.i43.i, align 4
  %40 = load i32, ptr %range.addr.i44.i, align 4
  %41 = load i32, ptr %index.addr.i45.i, align 4
  %42 = load ptr, ptr %name.addr.i46.i, align 4
  %43 = call target("dx.TypedBuffer", float, 1, 0, 0) @llvm.dx.resource.handlefrombinding.tdx.TypedBuffer_f32_1_0_0t(i32 %39, i32 %38, i32 %40, i32 %41, i1 false, ptr %42)
  store target("dx.TypedBuffer", float, 1, 0, 0) %43, ptr %this1.i47.i, align 4
  store ptr @_ZL1E, ptr %this.addr.i.i13.i, align 4
  store i32 0, ptr %spaceNo.addr.i.i14.i, align 4
  store i32 1, ptr %range.addr.i.i15.i, align 4
  store i32 0, ptr %index.addr.i.i16.i, align 4
  store i32 2, ptr %orderId.addr.i.i17.i, align 4
  store ptr @.str.8, ptr %name.addr.i.i18.i, align 4
  %this1.i.i19.i = load ptr, ptr %this.addr.i.i13.i, align 4
  %44 = load i32, ptr %spaceNo.addr.i.i14.i, align 4
  %45 = load i32, ptr %range.addr.i.i15.i, align 4
  %46 = load i32, ptr %index.addr.i.i16.i, align 4
  %47 = load i32, ptr %orderId.addr.i.i17.i, align 4
  %48 = load ptr, ptr %name.addr.i.i18.i, align 4
  store ptr %this1.i.i19.i, ptr %this.addr.i20.i, align 4
  store i32 %44, ptr %spaceNo.addr.i21.i, align 4
  store i32 %45, ptr %range.addr.i22.i, align 4
  store i32 %46, ptr %index.addr.i23.i, align 4
  store i32 %47, ptr %orderId.addr.i24.i, align 4
  store ptr %48, ptr %name.addr.i25.i, align 4
  %this1.i26.i = load ptr, ptr %this.addr.i20.i, align 4
  %49 = load i32, ptr %spaceNo.addr.i21.i, align 4
  %50 = load i32, ptr %range.addr.i22.i, align 4
  %51 = load i32, ptr %index.addr.i23.i, align 4
  %52 = load i32, ptr %orderId.addr.i24.i, align 4
  %53 = load ptr, ptr %name.addr.i25.i, align 4
  %54 = call target("dx.TypedBuffer", float, 1, 0, 0) @llvm.dx.resource.handlefromimplicitbinding.tdx.TypedBuffer_f32_1_0_0t(i32 %52, i32 %49, i32 %50, i32 %51, i1 false, ptr %53)
  store target("dx.TypedBuffer", float, 1, 0, 0) %54, ptr %this1.i26.i, align 4
  %55 = call i32 @llvm.dx.flattened.thread.id.in.group()
  store i32 %55, ptr %gi.addr.i, align 4
  %56 = load i32, ptr %gi.addr.i, align 4
  store ptr @_ZL1B, ptr %this.addr.i10, align 4
  store i32 %56, ptr %Index.addr.i11, align 4
  %this1.i12 = load ptr, ptr %this.addr.i10, align 4
  %57 = load target("dx.TypedBuffer", float, 1, 0, 0), ptr %this1.i12, align 4
  %58 = load i32, ptr %Index.addr.i11, align 4
  %59 = call noundef nonnull align 4 dereferenceable(4) ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_f32_1_0_0t(target("dx.TypedBuffer", float, 1, 0, 0) %57, i32 %58)
  %60 = load float, ptr %59, align 4
  %61 = load i32, ptr %gi.addr.i, align 4
  store ptr @_ZL1C, ptr %this.addr.i7, align 4
  store i32 %61, ptr %Index.addr.i8, align 4
  %this1.i9 = load ptr, ptr %this.addr.i7, align 4
  %62 = load target("dx.TypedBuffer", float, 1, 0, 0), ptr %this1.i9, align 4
  %63 = load i32, ptr %Index.addr.i8, align 4
  %64 = call noundef nonnull align 4 dereferenceable(4) ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_f32_1_0_0t(target("dx.TypedBuffer", float, 1, 0, 0) %62, i32 %63)
  %65 = load float, ptr %64, align 4
  %add.i = fadd reassoc nnan ninf nsz arcp afn float %60, %65
  %66 = load i32, ptr %gi.addr.i, align 4
  store ptr @_ZL1D, ptr %this.addr.i4, align 4
  store i32 %66, ptr %Index.addr.i5, align 4
  %this1.i6 = load ptr, ptr %this.addr.i4, align 4
  %67 = load target("dx.TypedBuffer", float, 1, 0, 0), ptr %this1.i6, align 4
  %68 = load i32, ptr %Index.addr.i5, align 4
  %69 = call noundef nonnull align 4 dereferenceable(4) ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_f32_1_0_0t(target("dx.TypedBuffer", float, 1, 0, 0) %67, i32 %68)
  %70 = load float, ptr %69, align 4
  %add3.i = fadd reassoc nnan ninf nsz arcp afn float %add.i, %70
  %71 = load i32, ptr %gi.addr.i, align 4
  store ptr @_ZL1E, ptr %this.addr.i1, align 4
  store i32 %71, ptr %Index.addr.i2, align 4
  %this1.i3 = load ptr, ptr %this.addr.i1, align 4
  %72 = load target("dx.TypedBuffer", float, 1, 0, 0), ptr %this1.i3, align 4
  %73 = load i32, ptr %Index.addr.i2, align 4
  %74 = call noundef nonnull align 4 dereferenceable(4) ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_f32_1_0_0t(target("dx.TypedBuffer", float, 1, 0, 0) %72, i32 %73)
  %75 = load float, ptr %74, align 4
  %add5.i = fadd reassoc nnan ninf nsz arcp afn float %add3.i, %75
  %76 = load i32, ptr %gi.addr.i, align 4
  store ptr @_ZL1A, ptr %this.addr.i, align 4
  store i32 %76, ptr %Index.addr.i, align 4
  %this1.i = load ptr, ptr %this.addr.i, align 4
  %77 = load target("dx.TypedBuffer", float, 1, 0, 0), ptr %this1.i, align 4
  %78 = load i32, ptr %Index.addr.i, align 4
  %79 = call noundef nonnull align 4 dereferenceable(4) ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_f32_1_0_0t(target("dx.TypedBuffer", float, 1, 0, 0) %77, i32 %78)
  store float %add5.i, ptr %79, align 4
  ret void
}

; Function Attrs: nounwind willreturn memory(none)
declare i32 @llvm.dx.flattened.thread.id.in.group() #1

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
declare target("dx.TypedBuffer", float, 1, 0, 0) @llvm.dx.resource.handlefromimplicitbinding.tdx.TypedBuffer_f32_1_0_0t(i32, i32, i32, i32, i1, ptr) #2

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
declare target("dx.TypedBuffer", float, 1, 0, 0) @llvm.dx.resource.handlefrombinding.tdx.TypedBuffer_f32_1_0_0t(i32, i32, i32, i32, i1, ptr) #2

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
declare ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_f32_1_0_0t(target("dx.TypedBuffer", float, 1, 0, 0), i32) #2

attributes #0 = { convergent noinline norecurse optnone "approx-func-fp-math"="true" "hlsl.numthreads"="8,4,1" "hlsl.shader"="compute" "no-infs-fp-math"="true" "no-nans-fp-math"="true" "no-signed-zeros-fp-math"="true" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #1 = { nounwind willreturn memory(none) }
attributes #2 = { nocallback nofree nosync nounwind willreturn memory(none) }

!llvm.module.flags = !{!0}
!dx.valver = !{!1}
!llvm.ident = !{!2}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 1, i32 8}
!2 = !{!"clang version 21.1.8"}
