target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.CBufRet.i32 = type { i32, i32, i32, i32 }
%dx.types.CBufRet.f32 = type { float, float, float, float }
%dx.types.ResRet.f32 = type { float, float, float, float, i32 }
%"class.RWStructuredBuffer<float>" = type { float }
%Settings = type { float, i32, <2 x float> }

define void @main() {
  %Values_UAV_structbuf = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 3, i1 false)
  %Settings_cbuffer = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 2, i32 0, i32 0, i1 false)
  %1 = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  %2 = call %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32 59, %dx.types.Handle %Settings_cbuffer, i32 0)
  %3 = extractvalue %dx.types.CBufRet.i32 %2, 1
  %4 = icmp ult i32 %1, %3
  br i1 %4, label %5, label %13

; <label>:5                                       ; preds = %0
  %6 = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %Settings_cbuffer, i32 0)
  %7 = extractvalue %dx.types.CBufRet.f32 %6, 3
  %8 = extractvalue %dx.types.CBufRet.f32 %6, 2
  %9 = call %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32 68, %dx.types.Handle %Values_UAV_structbuf, i32 %1, i32 0)
  %10 = extractvalue %dx.types.ResRet.f32 %9, 0
  %11 = extractvalue %dx.types.CBufRet.f32 %6, 0
  %12 = fmul fast float %10, %11
  %FMax = call float @dx.op.binary.f32(i32 35, float %12, float %8)
  %FMin = call float @dx.op.binary.f32(i32 36, float %FMax, float %7)
  call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %Values_UAV_structbuf, i32 %1, i32 0, float %FMin, float undef, float undef, float undef, i8 1)
  br label %13

; <label>:13                                      ; preds = %5, %0
  ret void
}

; Function Attrs: nounwind readnone
declare i32 @dx.op.threadId.i32(i32, i32) #0

; Function Attrs: nounwind readnone
declare float @dx.op.binary.f32(i32, float, float) #0

; Function Attrs: nounwind readonly
declare %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32, %dx.types.Handle, i32) #1

; Function Attrs: nounwind readonly
declare %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32, %dx.types.Handle, i32) #1

; Function Attrs: nounwind readonly
declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) #1

; Function Attrs: nounwind readonly
declare %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32, %dx.types.Handle, i32, i32) #1

; Function Attrs: nounwind
declare void @dx.op.bufferStore.f32(i32, %dx.types.Handle, i32, i32, float, float, float, float, i8) #2

attributes #0 = { nounwind readnone }
attributes #1 = { nounwind readonly }
attributes #2 = { nounwind }

!llvm.ident = !{!0}
!dx.version = !{!1}
!dx.valver = !{!2}
!dx.shaderModel = !{!3}
!dx.resources = !{!4}
!dx.typeAnnotations = !{!10, !17}
!dx.entryPoints = !{!21}

!0 = !{!"dxc 1.9"}
!1 = !{i32 1, i32 0}
!2 = !{i32 1, i32 8}
!3 = !{!"cs", i32 6, i32 0}
!4 = !{null, !5, !8, null}
!5 = !{!6}
!6 = !{i32 0, %"class.RWStructuredBuffer<float>"* undef, !"Values", i32 0, i32 3, i32 1, i32 12, i1 false, i1 false, i1 false, !7}
!7 = !{i32 1, i32 4}
!8 = !{!9}
!9 = !{i32 0, %Settings* undef, !"Settings", i32 0, i32 0, i32 1, i32 16, null}
!10 = !{i32 0, %"class.RWStructuredBuffer<float>" undef, !11, %Settings undef, !13}
!11 = !{i32 4, !12}
!12 = !{i32 6, !"h", i32 3, i32 0, i32 7, i32 9}
!13 = !{i32 16, !14, !15, !16}
!14 = !{i32 6, !"factor", i32 3, i32 0, i32 7, i32 9}
!15 = !{i32 6, !"count", i32 3, i32 4, i32 7, i32 5}
!16 = !{i32 6, !"limits", i32 3, i32 8, i32 7, i32 9}
!17 = !{i32 1, void ()* @main, !18}
!18 = !{!19}
!19 = !{i32 0, !20, !20}
!20 = !{}
!21 = !{void ()* @main, !"main", null, !4, !22}
!22 = !{i32 0, i64 16, i32 4, !23}
!23 = !{i32 64, i32 1, i32 1}

