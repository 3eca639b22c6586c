; ModuleID = 'reassigned.hlsl'
source_filename = "reassigned.hlsl"
target datalayout = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64-v48:16:16-v96:32:32-v192:64:64"
target triple = "dxilv1.6-pc-shadermodel6.6-compute"

%"class.hlsl::RWStructuredBuffer" = type { target("dx.RawBuffer", i32, 1, 0), target("dx.RawBuffer", i32, 1, 0) }

@_ZL1A = internal global %"class.hlsl::RWStructuredBuffer" poison, align 4
@.str = private unnamed_addr constant [2 x i8] c"A\00", align 1
@_ZL1B = internal global %"class.hlsl::RWStructuredBuffer" poison, align 4
@.str.2 = private unnamed_addr constant [2 x i8] c"B\00", align 1

; Function Attrs: convergent noinline norecurse optnone
define void @main() #0 {
entry:
  %this.addr.i16.i = alloca ptr, align 4
  %other.addr.i17.i = alloca ptr, align 4
  %this.addr.i12.i = alloca ptr, align 4
  %other.addr.i13.i = alloca ptr, align 4
  %this.addr.i10.i = alloca ptr, align 4
  %this.addr.i8.i = alloca ptr, align 4
  %this.addr.i6.i = alloca ptr, align 4
  %this.addr.i4.i = alloca ptr, align 4
  %this.addr.i1.i = alloca ptr, align 4
  %other.addr.i2.i = alloca ptr, align 4
  %this.addr.i.i = alloca ptr, align 4
  %other.addr.i.i = alloca ptr, align 4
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
  %this.addr.i12 = alloca ptr, align 4
  %other.addr.i13 = alloca ptr, align 4
  %this.addr.i9 = alloca ptr, align 4
  %this.addr.i6 = alloca ptr, align 4
  %other.addr.i7 = alloca ptr, align 4
  %this.addr.i3 = alloca ptr, align 4
  %Index.addr.i4 = alloca i32, align 4
  %this.addr.i1 = alloca ptr, align 4
  %Index.addr.i = alloca i32, align 4
  %this.addr.i = alloca ptr, align 4
  %other.addr.i = alloca ptr, align 4
  %i.addr.i = alloca i32, align 4
  %x.i = alloca %"class.hlsl::RWStructuredBuffer", align 4
  call void @llvm.experimental.noalias.scope.decl(metadata !3)
  store ptr @_ZL1A, ptr %result.ptr.i.i, align 4, !noalias !3
  store i32 0, ptr %registerNo.addr.i.i, align 4, !noalias !3
  store i32 0, ptr %spaceNo.addr.i.i, align 4, !noalias !3
  store i32 1, ptr %range.addr.i.i, align 4, !noalias !3
  store i32 0, ptr %index.addr.i.i, align 4, !noalias !3
  store ptr @.str, ptr %name.addr.i.i, align 4, !noalias !3
  store i32 0, ptr %counterOrderId.addr.i.i, align 4, !noalias !3
  store ptr %tmp.i.i, ptr %this.addr.i6.i, align 4
  %this1.i7.i = load ptr, ptr %this.addr.i6.i, align 4
  store ptr %this1.i7.i, ptr %this.addr.i8.i, align 4
  %this1.i9.i = load ptr, ptr %this.addr.i8.i, align 4
  store target("dx.RawBuffer", i32, 1, 0) poison, ptr %this1.i9.i, align 4
  %0 = load i32, ptr %registerNo.addr.i.i, align 4, !noalias !3
  %1 = load i32, ptr %spaceNo.addr.i.i, align 4, !noalias !3
  %2 = load i32, ptr %range.addr.i.i, align 4, !noalias !3
  %3 = load i32, ptr %index.addr.i.i, align 4, !noalias !3
  %4 = load ptr, ptr %name.addr.i.i, align 4, !noalias !3
  %5 = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_i32_1_0t(i32 %1, i32 %0, i32 %2, i32 %3, ptr %4)
  store target("dx.RawBuffer", i32, 1, 0) %5, ptr %tmp.i.i, align 4, !noalias !3
  %6 = load target("dx.RawBuffer", i32, 1, 0), ptr %tmp.i.i, align 4, !noalias !3
  %__counter_handle.i.i = getelementptr inbounds nuw %"class.hlsl::RWStructuredBuffer", ptr %tmp.i.i, i32 0, i32 1
  store target("dx.RawBuffer", i32, 1, 0) %6, ptr %__counter_handle.i.i, align 4, !noalias !3
  store ptr @_ZL1A, ptr %this.addr.i1.i, align 4
  store ptr %tmp.i.i, ptr %other.addr.i2.i, align 4
  %this1.i3.i = load ptr, ptr %this.addr.i1.i, align 4
  %7 = load ptr, ptr %other.addr.i2.i, align 4
  store ptr %this1.i3.i, ptr %this.addr.i12.i, align 4
  store ptr %7, ptr %other.addr.i13.i, align 4
  %this1.i14.i = load ptr, ptr %this.addr.i12.i, align 4
  %8 = load ptr, ptr %other.addr.i13.i, align 4, !nonnull !6, !align !7
  %9 = load target("dx.RawBuffer", i32, 1, 0), ptr %8, align 4
  store target("dx.RawBuffer", i32, 1, 0) %9, ptr %this1.i14.i, align 4
  %10 = load ptr, ptr %other.addr.i13.i, align 4, !nonnull !6, !align !7
  %__counter_handle.i15.i = getelementptr inbounds nuw %"class.hlsl::RWStructuredBuffer", ptr %10, i32 0, i32 1
  %11 = load target("dx.RawBuffer", i32, 1, 0), ptr %__counter_handle.i15.i, align 4
  %__counter_handle3.i.i = getelementptr inbounds nuw %"class.hlsl::RWStructuredBuffer", ptr %this1.i14.i, i32 0, i32 1
  store target("dx.RawBuffer", i32, 1, 0) %11, ptr %__counter_handle3.i.i, align 4
  call void @llvm.experimental.noalias.scope.decl(metadata !8)
  store ptr @_ZL1B, ptr %result.ptr.i.i.i, align 4, !noalias !8
  store i32 1, ptr %registerNo.addr.i.i.i, align 4, !noalias !8
  store i32 0, ptr %spaceNo.addr.i.i.i, align 4, !noalias !8
  store i32 1, ptr %range.addr.i.i.i, align 4, !noalias !8
  store i32 0, ptr %index.addr.i.i.i, align 4, !noalias !8
  store ptr @.str.2, ptr %name.addr.i.i.i, align 4, !noalias !8
  store i32 1, ptr %counterOrderId.addr.i.i.i, align 4, !noalias !8
  store ptr %tmp.i.i.i, ptr %this.addr.i4.i, align 4
  %this1.i5.i = load ptr, ptr %this.addr.i4.i, align 4
  store ptr %this1.i5.i, ptr %this.addr.i10.i, align 4
  %this1.i11.i = load ptr, ptr %this.addr.i10.i, align 4
  store target("dx.RawBuffer", i32, 1, 0) poison, ptr %this1.i11.i, align 4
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
  store ptr @_ZL1B, ptr %this.addr.i.i, align 4
  store ptr %tmp.i.i.i, ptr %other.addr.i.i, align 4
  %this1.i.i = load ptr, ptr %this.addr.i.i, align 4
  %19 = load ptr, ptr %other.addr.i.i, align 4
  store ptr %this1.i.i, ptr %this.addr.i16.i, align 4
  store ptr %19, ptr %other.addr.i17.i, align 4
  %this1.i18.i = load ptr, ptr %this.addr.i16.i, align 4
  %20 = load ptr, ptr %other.addr.i17.i, align 4, !nonnull !6, !align !7
  %21 = load target("dx.RawBuffer", i32, 1, 0), ptr %20, align 4
  store target("dx.RawBuffer", i32, 1, 0) %21, ptr %this1.i18.i, align 4
  %22 = load ptr, ptr %other.addr.i17.i, align 4, !nonnull !6, !align !7
  %__counter_handle.i19.i = getelementptr inbounds nuw %"class.hlsl::RWStructuredBuffer", ptr %22, i32 0, i32 1
  %23 = load target("dx.RawBuffer", i32, 1, 0), ptr %__counter_handle.i19.i, align 4
  %__counter_handle3.i20.i = getelementptr inbounds nuw %"class.hlsl::RWStructuredBuffer", ptr %this1.i18.i, i32 0, i32 1
  store target("dx.RawBuffer", i32, 1, 0) %23, ptr %__counter_handle3.i20.i, align 4
  %24 = call i32 @llvm.dx.flattened.thread.id.in.group()
  store i32 %24, ptr %i.addr.i, align 4
  store ptr %x.i, ptr %this.addr.i, align 4
  store ptr @_ZL1A, ptr %other.addr.i, align 4
  %this1.i = load ptr, ptr %this.addr.i, align 4
  %25 = load ptr, ptr %other.addr.i, align 4
  store ptr %this1.i, ptr %this.addr.i12, align 4
  store ptr %25, ptr %other.addr.i13, align 4
  %this1.i14 = load ptr, ptr %this.addr.i12, align 4
  %26 = load ptr, ptr %other.addr.i13, align 4, !nonnull !6, !align !7
  %27 = load target("dx.RawBuffer", i32, 1, 0), ptr %26, align 4
  store target("dx.RawBuffer", i32, 1, 0) %27, ptr %this1.i14, align 4
  %28 = load ptr, ptr %other.addr.i13, align 4, !nonnull !6, !align !7
  %__counter_handle.i15 = getelementptr inbounds nuw %"class.hlsl::RWStructuredBuffer", ptr %28, i32 0, i32 1
  %29 = load target("dx.RawBuffer", i32, 1, 0), ptr %__counter_handle.i15, align 4
  %__counter_handle3.i16 = getelementptr inbounds nuw %"class.hlsl::RWStructuredBuffer", ptr %this1.i14, i32 0, i32 1
  store target("dx.RawBuffer", i32, 1, 0) %29, ptr %__counter_handle3.i16, align 4
  store ptr %x.i, ptr %this.addr.i3, align 4
  store i32 0, ptr %Index.addr.i4, align 4
  %this1.i5 = load ptr, ptr %this.addr.i3, align 4
  %30 = load target("dx.RawBuffer", i32, 1, 0), ptr %this1.i5, align 4
  %31 = load i32, ptr %Index.addr.i4, align 4
  %32 = call noundef nonnull align 4 dereferenceable(4) ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_i32_1_0t(target("dx.RawBuffer", i32, 1, 0) %30, i32 %31)
  store i32 1, ptr %32, align 4
  store ptr %x.i, ptr %this.addr.i6, align 4
  store ptr @_ZL1B, ptr %other.addr.i7, align 4
  %this1.i8 = load ptr, ptr %this.addr.i6, align 4
  %33 = load ptr, ptr %other.addr.i7, align 4, !nonnull !6, !align !7
  %34 = load target("dx.RawBuffer", i32, 1, 0), ptr %33, align 4
  store target("dx.RawBuffer", i32, 1, 0) %34, ptr %this1.i8, align 4
  %35 = load ptr, ptr %other.addr.i7, align 4, !nonnull !6, !align !7
  %__counter_handle.i = getelementptr inbounds nuw %"class.hlsl::RWStructuredBuffer", ptr %35, i32 0, i32 1
  %36 = load target("dx.RawBuffer", i32, 1, 0), ptr %__counter_handle.i, align 4
  %__counter_handle3.i = getelementptr inbounds nuw %"class.hlsl::RWStructuredBuffer", ptr %this1.i8, i32 0, i32 1
  store target("dx.RawBuffer", i32, 1, 0) %36, ptr %__counter_handle3.i, align 4
  %37 = load i32, ptr %i.addr.i, align 4
  %tobool.i = icmp ne i32 %37, 0
  br i1 %tobool.i, label %if.then.i, label %_Z4mainj.exit

if.then.i:                                        ; preds = %entry
  store ptr %x.i, ptr %this.addr.i9, align 4
  %this1.i10 = load ptr, ptr %this.addr.i9, align 4
  %__counter_handle.i11 = getelementptr inbounds nuw %"class.hlsl::RWStructuredBuffer", ptr %this1.i10, i32 0, i32 1
  %38 = load target("dx.RawBuffer", i32, 1, 0), ptr %__counter_handle.i11, align 4
  %39 = call noundef i32 @llvm.dx.resource.updatecounter.tdx.RawBuffer_i32_1_0t(target("dx.RawBuffer", i32, 1, 0) %38, i8 1)
  store ptr %x.i, ptr %this.addr.i1, align 4
  store i32 1, ptr %Index.addr.i, align 4
  %this1.i2 = load ptr, ptr %this.addr.i1, align 4
  %40 = load target("dx.RawBuffer", i32, 1, 0), ptr %this1.i2, align 4
  %41 = load i32, ptr %Index.addr.i, align 4
  %42 = call noundef nonnull align 4 dereferenceable(4) ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_i32_1_0t(target("dx.RawBuffer", i32, 1, 0) %40, i32 %41)
  store i32 %39, ptr %42, align 4
  br label %_Z4mainj.exit

_Z4mainj.exit:                                    ; preds = %entry, %if.then.i
  ret void
}

; Function Attrs: nounwind willreturn memory(none)
declare i32 @llvm.dx.flattened.thread.id.in.group() #1

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
declare target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_i32_1_0t(i32, i32, i32, i32, ptr) #2

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
declare ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_i32_1_0t(target("dx.RawBuffer", i32, 1, 0), i32) #2

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite, inaccessiblemem: readwrite)
declare i32 @llvm.dx.resource.updatecounter.tdx.RawBuffer_i32_1_0t(target("dx.RawBuffer", i32, 1, 0), i8) #3

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite)
declare void @llvm.experimental.noalias.scope.decl(metadata) #4

attributes #0 = { convergent noinline norecurse optnone "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" "no-infs-fp-math"="true" "no-nans-fp-math"="true" "no-signed-zeros-fp-math"="true" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #1 = { nounwind willreturn memory(none) }
attributes #2 = { nocallback nofree nosync nounwind willreturn memory(none) }
attributes #3 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite, inaccessiblemem: readwrite) }
attributes #4 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite) }

!llvm.module.flags = !{!0}
!dx.valver = !{!1}
!llvm.ident = !{!2}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 1, i32 8}
!2 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!3 = !{!4}
!4 = distinct !{!4, !5, !"_ZN4hlsl18RWStructuredBufferIjE38__createFromBindingWithImplicitCounterEjjijPKcj: %agg.result"}
!5 = distinct !{!5, !"_ZN4hlsl18RWStructuredBufferIjE38__createFromBindingWithImplicitCounterEjjijPKcj"}
!6 = !{}
!7 = !{i64 4}
!8 = !{!9}
!9 = distinct !{!9, !10, !"_ZN4hlsl18RWStructuredBufferIjE38__createFromBindingWithImplicitCounterEjjijPKcj: %agg.result"}
!10 = distinct !{!10, !"_ZN4hlsl18RWStructuredBufferIjE38__createFromBindingWithImplicitCounterEjjijPKcj"}
