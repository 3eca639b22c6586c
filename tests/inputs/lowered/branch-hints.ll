;
; Resource Bindings:
;
; Name                                 Type  Format         Dim      ID      HLSL Bind     Count
; ------------------------------ ---------- ------- ----------- ------- -------------- ---------
; Out                                   UAV     i32         buf      U0             u0         1
;
; ModuleID = '<stdin>'
source_filename = "shader.hlsl"
target datalayout = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"
target triple = "dxilv1.0-pc-shadermodel6.0-compute"

%"RWBuffer<int32_t>" = type { i32 }
%dx.types.Handle = type { ptr }
%dx.types.ResRet.i32 = type { i32, i32, i32, i32, i32 }

@Out = external constant %"RWBuffer<int32_t>"

; Function Attrs: noinline nounwind memory(readwrite, inaccessiblemem: none)
define void @main() local_unnamed_addr #0 {
entry:
  %0 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false) #1
  %1 = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %0, i32 0, i32 undef) #1
  %2 = extractvalue %dx.types.ResRet.i32 %1, 0
  %cmp.i = icmp sgt i32 %2, 2
  br i1 %cmp.i, label %if.then.i, label %if.end.i, !dx.controlflow.hints !12

if.then.i:                                        ; preds = %entry
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %0, i32 1, i32 undef, i32 7, i32 7, i32 7, i32 7, i8 15)
  br label %if.end.i

if.end.i:                                         ; preds = %if.then.i, %entry
  %3 = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %0, i32 2, i32 undef) #1
  %4 = extractvalue %dx.types.ResRet.i32 %3, 0
  %cmp3.i = icmp sgt i32 %4, 9
  br i1 %cmp3.i, label %if.then4.i, label %_Z4mainj.exit, !dx.controlflow.hints !13

if.then4.i:                                       ; preds = %if.end.i
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %0, i32 3, i32 undef, i32 1, i32 1, i32 1, i32 1, i8 15)
  br label %_Z4mainj.exit

_Z4mainj.exit:                                    ; preds = %if.then4.i, %if.end.i
  ret void

; uselistorder directives
  uselistorder %dx.types.Handle %0, { 1, 3, 0, 2 }
}

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)

declare %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32, %dx.types.Handle, i32, i32)

declare void @dx.op.bufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8)

attributes #0 = { noinline nounwind memory(readwrite, inaccessiblemem: none) }
attributes #1 = { memory(read) }

!llvm.module.flags = !{!0}
!dx.valver = !{!1}
!llvm.ident = !{!2}
!dx.shaderModel = !{!3}
!dx.version = !{!4}
!dx.resources = !{!5}
!dx.entryPoints = !{!9}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 1, i32 8}
!2 = !{!"clang version 21.1.8"}
!3 = !{!"cs", i32 6, i32 0}
!4 = !{i32 1, i32 0}
!5 = !{null, !6, null, null}
!6 = !{!7}
!7 = !{i32 0, ptr @Out, !"Out", i32 0, i32 0, i32 1, i32 10, i1 false, i1 false, i1 false, !8}
!8 = !{i32 0, i32 4}
!9 = !{ptr @main, !"main", null, !5, !10}
!10 = !{i32 4, !11}
!11 = !{i32 8, i32 4, i32 1}
!12 = !{!"dx.controlflow.hints", i32 1}
!13 = !{!"dx.controlflow.hints", i32 2}
