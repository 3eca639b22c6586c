;
; Resource Bindings:
;
; Name                                 Type  Format         Dim      ID      HLSL Bind     Count
; ------------------------------ ---------- ------- ----------- ------- -------------- ---------
; In                                texture     f32         buf      T0             t2         1
; Out                                   UAV     f32         buf      U0             u1         1
;
; ModuleID = '<stdin>'
source_filename = "shader.hlsl"
target datalayout = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"
target triple = "dxilv1.0-pc-shadermodel6.0-compute"

%"Buffer<float>" = type { float }
%"RWBuffer<float>" = type { float }
%dx.types.Handle = type { ptr }
%dx.types.ResRet.f32 = type { float, float, float, float, i32 }

@In = external constant %"Buffer<float>"
@Out = external constant %"RWBuffer<float>"

; Function Attrs: noinline nounwind memory(readwrite, inaccessiblemem: none)
define void @main() local_unnamed_addr #0 {
entry:
  %0 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 2, i1 false) #1
  %1 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 1, i1 false) #1
  %2 = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96) #2
  %3 = call %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32 68, %dx.types.Handle %0, i32 %2, i32 undef) #1
  %4 = extractvalue %dx.types.ResRet.f32 %3, 0
  call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %1, i32 %2, i32 undef, float %4, float %4, float %4, float %4, i8 15)
  ret void
}

declare i32 @dx.op.flattenedThreadIdInGroup.i32(i32)

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)

declare %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32, %dx.types.Handle, i32, i32)

declare void @dx.op.bufferStore.f32(i32, %dx.types.Handle, i32, i32, float, float, float, float, i8)

; uselistorder directives
uselistorder ptr @dx.op.createHandle, { 1, 0 }

attributes #0 = { noinline nounwind memory(readwrite, inaccessiblemem: none) }
attributes #1 = { memory(read) }
attributes #2 = { memory(none) }

!llvm.module.flags = !{!0}
!dx.valver = !{!1}
!llvm.ident = !{!2}
!dx.shaderModel = !{!3}
!dx.version = !{!4}
!dx.resources = !{!5}
!dx.entryPoints = !{!11}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 1, i32 8}
!2 = !{!"clang version 21.1.8"}
!3 = !{!"cs", i32 6, i32 0}
!4 = !{i32 1, i32 0}
!5 = !{!6, !9, null, null}
!6 = !{!7}
!7 = !{i32 0, ptr @In, !"In", i32 0, i32 2, i32 1, i32 10, i32 0, !8}
!8 = !{i32 0, i32 9}
!9 = !{!10}
!10 = !{i32 0, ptr @Out, !"Out", i32 0, i32 1, i32 1, i32 10, i1 false, i1 false, i1 false, !8}
!11 = !{ptr @main, !"main", null, !5, !12}
!12 = !{i32 4, !13}
!13 = !{i32 8, i32 4, i32 1}
