; ModuleID = 'uncalled.hlsl'
source_filename = "uncalled.hlsl"
target datalayout = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64-v48:16:16-v96:32:32-v192:64:64"
target triple = "dxilv1.6-pc-shadermodel6.6-compute"

%"class.hlsl::RWStructuredBuffer" = type { target("dx.RawBuffer", i32, 1, 0), target("dx.RawBuffer", i32, 1, 0) }
%"class.hlsl::ByteAddressBuffer" = type { target("dx.RawBuffer", i8, 0, 0) }

@_ZL1A = internal global %"class.hlsl::RWStructuredBuffer" poison, align 4
@.str = private unnamed_addr constant [2 x i8] c"A\00", align 1
@_ZL1B = internal global %"class.hlsl::RWStructuredBuffer" poison, align 4
@.str.2 = private unnamed_addr constant [2 x i8] c"B\00", align 1
@_ZL5Bytes = internal global %"class.hlsl::ByteAddressBuffer" poison, align 4
@.str.4 = private unnamed_addr constant [6 x i8] c"Bytes\00", align 1

; Function Attrs: alwaysinline convergent mustprogress norecurse nounwind
define hidden void @_ZN4hlsl17ByteAddressBuffer19__createFromBindingEjjijPKc(ptr dead_on_unwind noalias writable sret(%"class.hlsl::ByteAddressBuffer") align 4 %agg.result, i32 noundef %registerNo, i32 noundef %spaceNo, i32 noundef %range, i32 noundef %index, ptr noundef %name) #0 align 2 {
entry:
  %this.addr.i1 = alloca ptr, align 4
  %other.addr.i2 = alloca ptr, align 4
  %this.addr.i = alloca ptr, align 4
  %other.addr.i = alloca ptr, align 4
  %registerNo.addr = alloca i32, align 4
  %spaceNo.addr = alloca i32, align 4
  %range.addr = alloca i32, align 4
  %index.addr = alloca i32, align 4
  %name.addr = alloca ptr, align 4
  %tmp = alloca %"class.hlsl::ByteAddressBuffer", align 4
  store i32 %registerNo, ptr %registerNo.addr, align 4
  store i32 %spaceNo, ptr %spaceNo.addr, align 4
  store i32 %range, ptr %range.addr, align 4
  store i32 %index, ptr %index.addr, align 4
  store ptr %name, ptr %name.addr, align 4
  %0 = load i32, ptr %registerNo.addr, align 4
  %1 = load i32, ptr %spaceNo.addr, align 4
  %2 = load i32, ptr %range.addr, align 4
  %3 = load i32, ptr %index.addr, align 4
  %4 = load ptr, ptr %name.addr, align 4
  %5 = call target("dx.RawBuffer", i8, 0, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_i8_0_0t(i32 %1, i32 %0, i32 %2, i32 %3, ptr %4)
  %__handle = getelementptr inbounds nuw %"class.hlsl::ByteAddressBuffer", ptr %tmp, i32 0, i32 0
  store target("dx.RawBuffer", i8, 0, 0) %5, ptr %__handle, align 4
  store ptr %agg.result, ptr %this.addr.i, align 4
  store ptr %tmp, ptr %other.addr.i, align 4
  %this1.i = load ptr, ptr %this.addr.i, align 4
  %6 = load ptr, ptr %other.addr.i, align 4
  store ptr %this1.i, ptr %this.addr.i1, align 4
  store ptr %6, ptr %other.addr.i2, align 4
  %this1.i3 = load ptr, ptr %this.addr.i1, align 4
  %7 = load ptr, ptr %other.addr.i2, align 4, !nonnull !3, !align !4
  %8 = load target("dx.RawBuffer", i8, 0, 0), ptr %7, align 4
  store target("dx.RawBuffer", i8, 0, 0) %8, ptr %this1.i3, align 4
  ret void
}

; Function Attrs: alwaysinline convergent mustprogress norecurse nounwind
define hidden noundef i32 @_Z8uncalledv() #0 {
entry:
  %this.addr.i = alloca ptr, align 4
  store ptr @_ZL1B, ptr %this.addr.i, align 4
  %this1.i = load ptr, ptr %this.addr.i, align 4
  %__counter_handle.i = getelementptr inbounds nuw %"class.hlsl::RWStructuredBuffer", ptr %this1.i, i32 0, i32 1
  %0 = load target("dx.RawBuffer", i32, 1, 0), ptr %__counter_handle.i, align 4
  %1 = call noundef i32 @llvm.dx.resource.updatecounter.tdx.RawBuffer_i32_1_0t(target("dx.RawBuffer", i32, 1, 0) %0, i8 1)
  ret i32 %1
}

; Function Attrs: convergent noinline norecurse optnone
define void @main() #1 {
entry:
  %this.addr.i30.i = alloca ptr, align 4
  %other.addr.i31.i = alloca ptr, align 4
  %this.addr.i27.i = alloca ptr, align 4
  %other.addr.i28.i = alloca ptr, align 4
  %this.addr.i22.i = alloca ptr, align 4
  %other.addr.i23.i = alloca ptr, align 4
  %this.addr.i18.i = alloca ptr, align 4
  %other.addr.i19.i = alloca ptr, align 4
  %this.addr.i16.i = alloca ptr, align 4
  %this.addr.i14.i = alloca ptr, align 4
  %this.addr.i11.i = alloca ptr, align 4
  %other.addr.i12.i = alloca ptr, align 4
  %this.addr.i9.i = alloca ptr, align 4
  %other.addr.i.i = alloca ptr, align 4
  %this.addr.i7.i = alloca ptr, align 4
  %this.addr.i.i = alloca ptr, align 4
  %registerNo.addr.i1.i = alloca i32, align 4
  %spaceNo.addr.i2.i = alloca i32, align 4
  %range.addr.i3.i = alloca i32, align 4
  %index.addr.i4.i = alloca i32, align 4
  %name.addr.i5.i = alloca ptr, align 4
  %tmp.i6.i = alloca %"class.hlsl::ByteAddressBuffer", align 4
  %result.ptr.i.i.i = alloca ptr, align 4
  %registerNo.addr.i.i.i = alloca i32, align 4
  %spaceNo.addr.i.i.i = alloca i32, align 4
  %range.addr.i.i.i = alloca i32, align 4
  %index.addr.i.i.i = alloca i32, align 4
  %name.addr.i.i.i = alloca ptr, align 4
  %counterOrderId.addr.i.i.i = alloca i32, align 4
  %tmp.i.i.i = alloca %"class.hlsl::RWStructuredBuffer", align 4
  %result.ptr.i.i = alloca ptr, align 4
  %registerNo.addr.i.i = alloca i32, align 4
  %spaceNo.addr.i.i = alloca i32, align 4
  %range.addr.i.i = alloca i32, align 4
  %index.addr.i.i = alloca i32, align 4
  %name.addr.i.i = alloca ptr, align 4
  %counterOrderId.addr.i.i = alloca i32, align 4
  %tmp.i.i = alloca %"class.hlsl::RWStructuredBuffer", align 4
  %this.addr.i1 = alloca ptr, align 4
  %Index.addr.i = alloca i32, align 4
  %this.addr.i = alloca ptr, align 4
  %dim.addr.i = alloca ptr, align 4
  %i.addr.i = alloca i32, align 4
  %size.i = alloca i32, align 4
  %tmp.i = alloca i32, align 4
  call void @llvm.experimental.noalias.scope.decl(metadata !5)
  store ptr @_ZL1A, ptr %result.ptr.i.i, align 4, !noalias !5
  store i32 0, ptr %registerNo.addr.i.i, align 4, !noalias !5
  store i32 0, ptr %spaceNo.addr.i.i, align 4, !noalias !5
  store i32 1, ptr %range.addr.i.i, align 4, !noalias !5
  store i32 0, ptr %index.addr.i.i, align 4, !noalias !5
  store ptr @.str, ptr %name.addr.i.i, align 4, !noalias !5
  store i32 0, ptr %counterOrderId.addr.i.i, align 4, !noalias !5
  store ptr %tmp.i.i, ptr %this.addr.i7.i, align 4
  %this1.i8.i = load ptr, ptr %this.addr.i7.i, align 4
  store ptr %this1.i8.i, ptr %this.addr.i14.i, align 4
  %this1.i15.i = load ptr, ptr %this.addr.i14.i, align 4
  store target("dx.RawBuffer", i32, 1, 0) poison, ptr %this1.i15.i, align 4
  %0 = load i32, ptr %registerNo.addr.i.i, align 4, !noalias !5
  %1 = load i32, ptr %spaceNo.addr.i.i, align 4, !noalias !5
  %2 = load i32, ptr %range.addr.i.i, align 4, !noalias !5
  %3 = load i32, ptr %index.addr.i.i, align 4, !noalias !5
  %4 = load ptr, ptr %name.addr.i.i, align 4, !noalias !5
  %5 = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_i32_1_0t(i32 %1, i32 %0, i32 %2, i32 %3, ptr %4)
  store target("dx.RawBuffer", i32, 1, 0) %5, ptr %tmp.i.i, align 4, !noalias !5
  %6 = load target("dx.RawBuffer", i32, 1, 0), ptr %tmp.i.i, align 4, !noalias !5
  %__counter_handle.i.i = getelementptr inbounds nuw %"class.hlsl::RWStructuredBuffer", ptr %tmp.i.i, i32 0, i32 1
  store target("dx.RawBuffer", i32, 1, 0) %6, ptr %__counter_handle.i.i, align 4, !noalias !5
  store ptr @_ZL1A, ptr %this.addr.i11.i, align 4
  store ptr %tmp.i.i, ptr %other.addr.i12.i, align 4
  %this1.i13.i = load ptr, ptr %this.addr.i11.i, align 4
  %7 = load ptr, ptr %other.addr.i12.i, align 4
  store ptr %this1.i13.i, ptr %this.addr.i18.i, align 4
  store ptr %7, ptr %other.addr.i19.i, align 4
  %this1.i20.i = load ptr, ptr %this.addr.i18.i, align 4
  %8 = load ptr, ptr %other.addr.i19.i, align 4, !nonnull !3, !align !4
  %9 = load target("dx.RawBuffer", i32, 1, 0), ptr %8, align 4
  store target("dx.RawBuffer", i32, 1, 0) %9, ptr %this1.i20.i, align 4
  %10 = load ptr, ptr %other.addr.i19.i, align 4, !nonnull !3, !align !4
  %__counter_handle.i21.i = getelementptr inbounds nuw %"class.hlsl::RWStructuredBuffer", ptr %10, i32 0, i32 1
  %11 = load target("dx.RawBuffer", i32, 1, 0), ptr %__counter_handle.i21.i, align 4
  %__counter_handle3.i.i = getelementptr inbounds nuw %"class.hlsl::RWStructuredBuffer", ptr %this1.i20.i, i32 0, i32 1
  store target("dx.RawBuffer", i32, 1, 0) %11, ptr %__counter_handle3.i.i, align 4
  call void @llvm.experimental.noalias.scope.decl(metadata !8)
  store ptr @_ZL1B, ptr %result.ptr.i.i.i, align 4, !noalias !8
  store i32 1, ptr %registerNo.addr.i.i.i, align 4, !noalias !8
  store i32 0, ptr %spaceNo.addr.i.i.i, align 4, !noalias !8
  store i32 1, ptr %range.addr.i.i.i, align 4, !noalias !8
  store i32 0, ptr %index.addr.i.i.i, align 4, !noalias !8
  store ptr @.str.2, ptr %name.addr.i.i.i, align 4, !noalias !8
  store i32 1, ptr %counterOrderId.addr.i.i.i, align 4, !noalias !8
  store ptr %tmp.i.i.i, ptr %this.addr.i.i, align 4
  %this1.i.i = load ptr, ptr %this.addr.i.i, align 4
  store ptr %this1.i.i, ptr %this.addr.i16.i, align 4
  %this1.i17.i = load ptr, ptr %this.addr.i16.i, align 4
  store target("dx.RawBuffer", i32, 1, 0) poison, ptr %this1.i17.i, align 4
  %12 = load i32, ptr %registerNo.addr.i.i.i, align 4, !noalias !8
  %13 = load i32, ptr %spaceNo.addr.i.i.i, align 4, !noalias !8
  %14 = load i32, ptr %range.addr.i.i.i, align 4, !noalias !8
  %15 = load i32, ptr %index.addr.i.i.i, align 4, !noalias !8
  %16 = load ptr, ptr %name.addr.i.i.i, align 4, !noalias !8
  %17 = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_i32_1_0t(i32 %13, i32 %12, i32 %14, i32 %15, ptr %16)
  store target("dx.RawBuffer", i32, 1, 0) %17, ptr %tmp.i.i.i, align 4, !noalias !8
  %18 = load target("dx.RawBuffer", i32, 1, 0), ptr %tmp.i.i.i, align 4, !noalias !8
  %__counter_handle.i.i.i = getelementptr inbounds nuw %"class.hlsl::RWStructuredBuffer", ptr %tmp.i.i.i, i32 0, i32 1
  store target("dx.RawBuffer", i32, 1, 0) %18, ptr %__counter_handle.i.i.i, align 4, !noalias !8
  store ptr @_ZL1B, ptr %this.addr.i9.i, align 4
  store ptr %tmp.i.i.i, ptr %other.addr.i.i, align 4
  %this1.i10.i = load ptr, ptr %this.addr.i9.i, align 4
  %19 = load ptr, ptr %other.addr.i.i, align 4
  store ptr %this1.i10.i, ptr %this.addr.i22.i, align 4
  store ptr %19, ptr %other.addr.i23.i, align 4
  %this1.i24.i = load ptr, ptr %this.addr.i22.i, align 4
  %20 = load ptr, ptr %other.addr.i23.i, align 4, !nonnull !3, !align !4
  %21 = load target("dx.RawBuffer", i32, 1, 0), ptr %20, align 4
  store target("dx.RawBuffer", i32, 1, 0) %21, ptr %this1.i24.i, align 4
  %22 = load ptr, ptr %other.addr.i23.i, align 4, !nonnull !3, !align !4
  %__counter_handle.i25.i = getelementptr inbounds nuw %"class.hlsl::RWStructuredBuffer", ptr %22, i32 0, i32 1
  %23 = load target("dx.RawBuffer", i32, 1, 0), ptr %__counter_handle.i25.i, align 4
  %__counter_handle3.i26.i = getelementptr inbounds nuw %"class.hlsl::RWStructuredBuffer", ptr %this1.i24.i, i32 0, i32 1
  store target("dx.RawBuffer", i32, 1, 0) %23, ptr %__counter_handle3.i26.i, align 4
  call void @llvm.experimental.noalias.scope.decl(metadata !11)
  store i32 3, ptr %registerNo.addr.i1.i, align 4, !noalias !11
  store i32 0, ptr %spaceNo.addr.i2.i, align 4, !noalias !11
  store i32 1, ptr %range.addr.i3.i, align 4, !noalias !11
  store i32 0, ptr %index.addr.i4.i, align 4, !noalias !11
  store ptr @.str.4, ptr %name.addr.i5.i, align 4, !noalias !11
  %24 = load i32, ptr %registerNo.addr.i1.i, align 4, !noalias !11
  %25 = load i32, ptr %spaceNo.addr.i2.i, align 4, !noalias !11
  %26 = load i32, ptr %range.addr.i3.i, align 4, !noalias !11
  %27 = load i32, ptr %index.addr.i4.i, align 4, !noalias !11
  %28 = load ptr, ptr %name.addr.i5.i, align 4, !noalias !11
  %29 = call target("dx.RawBuffer", i8, 0, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_i8_0_0t(i32 %25, i32 %24, i32 %26, i32 %27, ptr %28)
  store target("dx.RawBuffer", i8, 0, 0) %29, ptr %tmp.i6.i, align 4, !noalias !11
  store ptr @_ZL5Bytes, ptr %this.addr.i27.i, align 4
  store ptr %tmp.i6.i, ptr %other.addr.i28.i, align 4
  %this1.i29.i = load ptr, ptr %this.addr.i27.i, align 4
  %30 = load ptr, ptr %other.addr.i28.i, align 4
  store ptr %this1.i29.i, ptr %this.addr.i30.i, align 4
  store ptr %30, ptr %other.addr.i31.i, align 4
  %this1.i32.i = load ptr, ptr %this.addr.i30.i, align 4
  %31 = load ptr, ptr %other.addr.i31.i, align 4, !nonnull !3, !align !4
  %32 = load target("dx.RawBuffer", i8, 0, 0), ptr %31, align 4
  store target("dx.RawBuffer", i8, 0, 0) %32, ptr %this1.i32.i, align 4
  %33 = call i32 @llvm.dx.flattened.thread.id.in.group()
  store i32 %33, ptr %i.addr.i, align 4
  call void @llvm.experimental.noalias.scope.decl(metadata !14)
  store ptr @_ZL5Bytes, ptr %this.addr.i, align 4, !noalias !14
  store ptr %tmp.i, ptr %dim.addr.i, align 4, !noalias !14
  %this1.i = load ptr, ptr %this.addr.i, align 4, !noalias !14
  %34 = load target("dx.RawBuffer", i8, 0, 0), ptr %this1.i, align 4
  %35 = load ptr, ptr %dim.addr.i, align 4, !noalias !14, !nonnull !3, !align !4
  %36 = call i32 @llvm.dx.resource.getdimensions.x.tdx.RawBuffer_i8_0_0t(target("dx.RawBuffer", i8, 0, 0) %34)
  store i32 %36, ptr %35, align 4
  %37 = load i32, ptr %tmp.i, align 4
  store i32 %37, ptr %size.i, align 4
  %38 = load i32, ptr %size.i, align 4
  store ptr @_ZL1B, ptr %this.addr.i1, align 4
  store i32 0, ptr %Index.addr.i, align 4
  %this1.i2 = load ptr, ptr %this.addr.i1, align 4
  %39 = load target("dx.RawBuffer", i32, 1, 0), ptr %this1.i2, align 4
  %40 = load i32, ptr %Index.addr.i, align 4
  %41 = call noundef nonnull align 4 dereferenceable(4) ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_i32_1_0t(target("dx.RawBuffer", i32, 1, 0) %39, i32 %40)
  store i32 %38, ptr %41, align 4
  ret void
}

; Function Attrs: nounwind willreturn memory(none)
declare i32 @llvm.dx.flattened.thread.id.in.group() #2

; Function Attrs: alwaysinline convergent mustprogress norecurse nounwind
define hidden void @_ZN4hlsl17ByteAddressBuffer13GetDimensionsERj(ptr noundef nonnull align 4 dereferenceable(4) %this, ptr noalias noundef nonnull align 4 dereferenceable(4) %dim) #0 align 2 {
entry:
  %this.addr = alloca ptr, align 4
  %dim.addr = alloca ptr, align 4
  store ptr %this, ptr %this.addr, align 4
  store ptr %dim, ptr %dim.addr, align 4
  %this1 = load ptr, ptr %this.addr, align 4
  %__handle = getelementptr inbounds nuw %"class.hlsl::ByteAddressBuffer", ptr %this1, i32 0, i32 0
  %0 = load target("dx.RawBuffer", i8, 0, 0), ptr %__handle, align 4
  %1 = load ptr, ptr %dim.addr, align 4, !nonnull !3, !align !4
  %2 = call i32 @llvm.dx.resource.getdimensions.x.tdx.RawBuffer_i8_0_0t(target("dx.RawBuffer", i8, 0, 0) %0)
  store i32 %2, ptr %1, align 4
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
declare target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_i32_1_0t(i32, i32, i32, i32, ptr) #3

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
declare target("dx.RawBuffer", i8, 0, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_i8_0_0t(i32, i32, i32, i32, ptr) #3

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(read)
declare i32 @llvm.dx.resource.getdimensions.x.tdx.RawBuffer_i8_0_0t(target("dx.RawBuffer", i8, 0, 0)) #4

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite, inaccessiblemem: readwrite)
declare i32 @llvm.dx.resource.updatecounter.tdx.RawBuffer_i32_1_0t(target("dx.RawBuffer", i32, 1, 0), i8) #5

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
declare ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_i32_1_0t(target("dx.RawBuffer", i32, 1, 0), i32) #3

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite)
declare void @llvm.experimental.noalias.scope.decl(metadata) #6

attributes #0 = { alwaysinline convergent mustprogress norecurse nounwind "no-infs-fp-math"="true" "no-nans-fp-math"="true" "no-signed-zeros-fp-math"="true" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #1 = { convergent noinline norecurse optnone "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" "no-infs-fp-math"="true" "no-nans-fp-math"="true" "no-signed-zeros-fp-math"="true" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #2 = { nounwind willreturn memory(none) }
attributes #3 = { nocallback nofree nosync nounwind willreturn memory(none) }
attributes #4 = { nocallback nofree nosync nounwind willreturn memory(read) }
attributes #5 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite, inaccessiblemem: readwrite) }
attributes #6 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite) }

!llvm.module.flags = !{!0}
!dx.valver = !{!1}
!llvm.ident = !{!2}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 1, i32 8}
!2 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!3 = !{}
!4 = !{i64 4}
!5 = !{!6}
!6 = distinct !{!6, !7, !"_ZN4hlsl18RWStructuredBufferIjE38__createFromBindingWithImplicitCounterEjjijPKcj: %agg.result"}
!7 = distinct !{!7, !"_ZN4hlsl18RWStructuredBufferIjE38__createFromBindingWithImplicitCounterEjjijPKcj"}
!8 = !{!9}
!9 = distinct !{!9, !10, !"_ZN4hlsl18RWStructuredBufferIjE38__createFromBindingWithImplicitCounterEjjijPKcj: %agg.result"}
!10 = distinct !{!10, !"_ZN4hlsl18RWStructuredBufferIjE38__createFromBindingWithImplicitCounterEjjijPKcj"}
!11 = !{!12}
!12 = distinct !{!12, !13, !"_ZN4hlsl17ByteAddressBuffer19__createFromBindingEjjijPKc: %agg.result"}
!13 = distinct !{!13, !"_ZN4hlsl17ByteAddressBuffer19__createFromBindingEjjijPKc"}
!14 = !{!15}
!15 = distinct !{!15, !16, !"_ZN4hlsl17ByteAddressBuffer13GetDimensionsERj: %dim"}
!16 = distinct !{!16, !"_ZN4hlsl17ByteAddressBuffer13GetDimensionsERj"}
