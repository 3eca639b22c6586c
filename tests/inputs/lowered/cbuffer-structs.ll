;
; Resource Bindings:
;
; Name                                 Type  Format         Dim      ID      HLSL Bind     Count
; ------------------------------ ---------- ------- ----------- ------- -------------- ---------
; Out                                   UAV     f32         buf      U0             u0         1
; Lights                            cbuffer      NA          NA     CB0            cb3         1
;
; ModuleID = '<stdin>'
source_filename = "shader.hlsl"
target datalayout = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"
target triple = "dxilv1.6-pc-shadermodel6.6-compute"

%"RWBuffer<float>" = type { float }
%CBuffer.Lights = type { float, target("dx.Layout", %Light, 24, 0, 12, 16), [2 x target("dx.Layout", %Light, 24, 0, 12, 16)], float }
%Light = type <{ <3 x float>, float, <2 x float> }>
%dx.types.Handle = type { ptr }
%dx.types.ResBind = type { i32, i32, i32, i8 }
%dx.types.ResourceProperties = type { i32, i32 }
%dx.types.CBufRet.f32 = type { float, float, float, float }

@Out = external constant %"RWBuffer<float>"
@Lights = external constant %CBuffer.Lights

; Function Attrs: noinline nounwind memory(readwrite, argmem: write, inaccessiblemem: none)
define void @main() local_unnamed_addr #0 {
entry:
  %Lights.cb_h.i.i10 = call %dx.types.Handle @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 3, i32 3, i32 0, i8 2 }, i32 3, i1 false) #1
  %Lights.cb_h.i.i_annot = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %Lights.cb_h.i.i10, %dx.types.ResourceProperties { i32 13, i32 108 }) #1
  %0 = call %dx.types.Handle @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 0, i32 0, i32 0, i8 1 }, i32 0, i1 false) #1
  %1 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %0, %dx.types.ResourceProperties { i32 4106, i32 265 }) #1
  %2 = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96) #1
  %.load14 = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %Lights.cb_h.i.i_annot, i32 0) #2
  %.extract = extractvalue %dx.types.CBufRet.f32 %.load14, 0
  %.load213 = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %Lights.cb_h.i.i_annot, i32 2) #2
  %.extract3 = extractvalue %dx.types.CBufRet.f32 %.load213, 0
  %add.i = fadd reassoc nnan ninf nsz arcp afn float %.extract3, %.extract
  %.load512 = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %Lights.cb_h.i.i_annot, i32 16) #2
  %.extract6 = extractvalue %dx.types.CBufRet.f32 %.load512, 0
  %add1.i = fadd reassoc nnan ninf nsz arcp afn float %add.i, %.extract6
  %.load811 = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %Lights.cb_h.i.i_annot, i32 6) #2
  %.extract9 = extractvalue %dx.types.CBufRet.f32 %.load811, 2
  %add2.i = fadd reassoc nnan ninf nsz arcp afn float %add1.i, %.extract9
  call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %1, i32 %2, i32 undef, float %add2.i, float %add2.i, float %add2.i, float %add2.i, i8 15)
  ret void

; uselistorder directives
  uselistorder %dx.types.Handle %Lights.cb_h.i.i_annot, { 3, 2, 1, 0 }
}

declare %dx.types.Handle @dx.op.createHandleFromBinding(i32, %dx.types.ResBind, i32, i1)

declare %dx.types.Handle @dx.op.annotateHandle(i32, %dx.types.Handle, %dx.types.ResourceProperties)

declare i32 @dx.op.flattenedThreadIdInGroup.i32(i32)

declare void @dx.op.bufferStore.f32(i32, %dx.types.Handle, i32, i32, float, float, float, float, i8)

declare %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32, %dx.types.Handle, i32)

; uselistorder directives
uselistorder ptr @dx.op.createHandleFromBinding, { 1, 0 }
uselistorder ptr @dx.op.annotateHandle, { 1, 0 }

attributes #0 = { noinline nounwind memory(readwrite, argmem: write, inaccessiblemem: none) }
attributes #1 = { memory(none) }
attributes #2 = { memory(read) }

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
!3 = !{!"cs", i32 6, i32 6}
!4 = !{i32 1, i32 6}
!5 = !{null, !6, !9, null}
!6 = !{!7}
!7 = !{i32 0, ptr @Out, !"Out", i32 0, i32 0, i32 1, i32 10, i1 false, i1 false, i1 false, !8}
!8 = !{i32 0, i32 9}
!9 = !{!10}
!10 = !{i32 0, ptr @Lights, !"Lights", i32 0, i32 3, i32 1, i32 108, null}
!11 = !{ptr @main, !"main", null, !5, !12}
!12 = !{i32 4, !13}
!13 = !{i32 8, i32 4, i32 1}
