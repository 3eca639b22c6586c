;PSVRuntimeInfo:
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.CBufRet.f32 = type { float, float, float, float }
%"class.RWStructuredBuffer<float>" = type { float }
%Scene = type { %struct.Light, float, float }
%struct.Light = type { <3 x float>, float }

@weights = internal unnamed_addr constant [3 x float] [float 2.500000e-01, float 5.000000e-01, float 2.500000e-01], align 4

define void @main() {
.lr.ph:
  %SecretOut_UAV_structbuf = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 1, i1 false), !dbg !77 ; line:17 col:3  ; CreateHandle(resourceClass,rangeId,index,nonUniformIndex)
  %Scene_cbuffer = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 2, i32 0, i32 0, i1 false), !dbg !77 ; line:17 col:3  ; CreateHandle(resourceClass,rangeId,index,nonUniformIndex)
  %0 = call i32 @dx.op.threadId.i32(i32 93, i32 0)  ; ThreadId(component)
  call void @llvm.dbg.value(metadata i32 %0, i64 0, metadata !78, metadata !79), !dbg !80 ; var:"id" !DIExpression() func:"main"
  call void @llvm.dbg.value(metadata float 0.000000e+00, i64 0, metadata !81, metadata !79), !dbg !82 ; var:"total" !DIExpression() func:"main"
  call void @llvm.dbg.value(metadata i32 0, i64 0, metadata !83, metadata !79), !dbg !85 ; var:"i" !DIExpression() func:"main"
  br label %1, !dbg !86 ; line:15 col:10

; <label>:1                                       ; preds = %1, %.lr.ph
  %total.0 = phi float [ 0.000000e+00, %.lr.ph ], [ %15, %1 ]
  %i.0 = phi i32 [ 0, %.lr.ph ], [ %16, %1 ]
  call void @llvm.dbg.value(metadata i32 %i.0, i64 0, metadata !83, metadata !79), !dbg !85 ; var:"i" !DIExpression() func:"main"
  call void @llvm.dbg.value(metadata float %total.0, i64 0, metadata !81, metadata !79), !dbg !82 ; var:"total" !DIExpression() func:"main"
  %2 = getelementptr inbounds [3 x float], [3 x float]* @weights, i32 0, i32 %i.0, !dbg !87 ; line:16 col:14
  %3 = load float, float* %2, align 4, !dbg !87, !tbaa !89 ; line:16 col:14
  %4 = uitofp i32 %0 to float, !dbg !93 ; line:16 col:40
  %5 = uitofp i32 %i.0 to float, !dbg !94 ; line:16 col:44
  call void @llvm.dbg.value(metadata i32 2, i64 0, metadata !95, metadata !79), !dbg !96 ; var:"mode" !DIExpression() func:"shade"
  call void @llvm.dbg.value(metadata float %4, i64 0, metadata !98, metadata !99), !dbg !100 ; var:"normal" !DIExpression(DW_OP_bit_piece, 0, 32) func:"shade"
  call void @llvm.dbg.value(metadata float %5, i64 0, metadata !98, metadata !101), !dbg !100 ; var:"normal" !DIExpression(DW_OP_bit_piece, 32, 32) func:"shade"
  call void @llvm.dbg.value(metadata float 1.000000e+00, i64 0, metadata !98, metadata !102), !dbg !100 ; var:"normal" !DIExpression(DW_OP_bit_piece, 64, 32) func:"shade"
  %6 = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %Scene_cbuffer, i32 0), !dbg !103 ; line:8 col:48  ; CBufferLoadLegacy(handle,regIndex)
  %7 = extractvalue %dx.types.CBufRet.f32 %6, 0, !dbg !103 ; line:8 col:48
  %8 = extractvalue %dx.types.CBufRet.f32 %6, 1, !dbg !103 ; line:8 col:48
  %9 = extractvalue %dx.types.CBufRet.f32 %6, 2, !dbg !103 ; line:8 col:48
  %10 = call float @dx.op.dot3.f32(i32 55, float %4, float %5, float 1.000000e+00, float %7, float %8, float %9), !dbg !104 ; line:8 col:32  ; Dot3(ax,ay,az,bx,by,bz)
  %Saturate = call float @dx.op.unary.f32(i32 7, float %10), !dbg !105 ; line:8 col:23  ; Saturate(value)
  call void @llvm.dbg.value(metadata float %Saturate, i64 0, metadata !106, metadata !79), !dbg !107 ; var:"secretLocal" !DIExpression() func:"shade"
  %11 = extractvalue %dx.types.CBufRet.f32 %6, 3, !dbg !108 ; line:9 col:28
  %12 = fmul fast float %3, 2.000000e+00, !dbg !109 ; line:9 col:22
  %13 = fmul fast float %12, %11, !dbg !110 ; line:9 col:34
  %14 = fmul fast float %13, %Saturate, !dbg !111 ; line:16 col:25
  %15 = fadd fast float %14, %total.0, !dbg !112 ; line:16 col:11
  call void @llvm.dbg.value(metadata float %15, i64 0, metadata !81, metadata !79), !dbg !82 ; var:"total" !DIExpression() func:"main"
  %16 = add nuw nsw i32 %i.0, 1, !dbg !113 ; line:15 col:35
  call void @llvm.dbg.value(metadata i32 %16, i64 0, metadata !83, metadata !79), !dbg !85 ; var:"i" !DIExpression() func:"main"
  %exitcond = icmp eq i32 %16, 3, !dbg !86 ; line:15 col:10
  br i1 %exitcond, label %._crit_edge, label %1, !dbg !86, !llvm.loop !114 ; line:15 col:10

._crit_edge:                                      ; preds = %1
  call void @llvm.dbg.value(metadata float %15, i64 0, metadata !81, metadata !79), !dbg !82 ; var:"total" !DIExpression() func:"main"
  %17 = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %Scene_cbuffer, i32 1), !dbg !116 ; line:17 col:27  ; CBufferLoadLegacy(handle,regIndex)
  %18 = extractvalue %dx.types.CBufRet.f32 %17, 0, !dbg !116 ; line:17 col:27
  %19 = fmul fast float %18, %15, !dbg !117 ; line:17 col:25
  call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %SecretOut_UAV_structbuf, i32 %0, i32 0, float %19, float undef, float undef, float undef, i8 1), !dbg !118 ; line:17 col:17  ; BufferStore(uav,coord0,coord1,value0,value1,value2,value3,mask)
  ret void, !dbg !119 ; line:18 col:1
}

; Function Attrs: nounwind readnone
declare void @llvm.dbg.value(metadata, i64, metadata, metadata) #0

; Function Attrs: nounwind readnone
declare i32 @dx.op.threadId.i32(i32, i32) #0

; Function Attrs: nounwind readnone
declare float @dx.op.unary.f32(i32, float) #0

; Function Attrs: nounwind readnone
declare float @dx.op.dot3.f32(i32, float, float, float, float, float, float) #0

; Function Attrs: nounwind readonly
declare %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32, %dx.types.Handle, i32) #1

; Function Attrs: nounwind readonly
declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) #1

; Function Attrs: nounwind
declare void @dx.op.bufferStore.f32(i32, %dx.types.Handle, i32, i32, float, float, float, float, i8) #2

attributes #0 = { nounwind readnone }
attributes #1 = { nounwind readonly }
attributes #2 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!46, !47}
!llvm.ident = !{!48}
!dx.source.contents = !{!49}
!dx.source.defines = !{!40}
!dx.source.mainFileName = !{!50}
!dx.source.args = !{!51}
!dx.version = !{!52}
!dx.valver = !{!53}
!dx.shaderModel = !{!54}
!dx.resources = !{!55}
!dx.typeAnnotations = !{!61, !71}
!dx.entryPoints = !{!74}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, producer: "dxc(private) 1.9.0.0 (private, 00000000)", isOptimized: false, runtimeVersion: 0, emissionKind: 1, enums: !2, retainedTypes: !7, subprograms: !19, globals: !28)
!1 = !DIFile(filename: "debug.hlsl", directory: "")
!2 = !{!3}
!3 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "Mode", file: !1, line: 5, size: 32, align: 32, elements: !4)
!4 = !{!5, !6}
!5 = !DIEnumerator(name: "Dim", value: -1)
!6 = !DIEnumerator(name: "Bright", value: 2)
!7 = !{!8, !18}
!8 = !DIDerivedType(tag: DW_TAG_typedef, name: "float3", file: !1, line: 2, baseType: !9)
!9 = !DICompositeType(tag: DW_TAG_class_type, name: "vector<float, 3>", file: !1, line: 2, size: 96, align: 32, elements: !10, templateParams: !15)
!10 = !{!11, !13, !14}
!11 = !DIDerivedType(tag: DW_TAG_member, name: "x", scope: !9, file: !1, line: 2, baseType: !12, size: 32, align: 32, flags: DIFlagPublic)
!12 = !DIBasicType(name: "float", size: 32, align: 32, encoding: DW_ATE_float)
!13 = !DIDerivedType(tag: DW_TAG_member, name: "y", scope: !9, file: !1, line: 2, baseType: !12, size: 32, align: 32, offset: 32, flags: DIFlagPublic)
!14 = !DIDerivedType(tag: DW_TAG_member, name: "z", scope: !9, file: !1, line: 2, baseType: !12, size: 32, align: 32, offset: 64, flags: DIFlagPublic)
!15 = !{!16, !17}
!16 = !DITemplateTypeParameter(name: "element", type: !12)
!17 = !DITemplateValueParameter(name: "element_count", type: !18, value: i32 3)
!18 = !DIBasicType(name: "int", size: 32, align: 32, encoding: DW_ATE_signed)
!19 = !{!20, !25}
!20 = !DISubprogram(name: "main", scope: !1, file: !1, line: 13, type: !21, isLocal: false, isDefinition: true, scopeLine: 13, flags: DIFlagPrototyped, isOptimized: false, function: void ()* @main)
!21 = !DISubroutineType(types: !22)
!22 = !{null, !23}
!23 = !DIDerivedType(tag: DW_TAG_typedef, name: "uint", file: !1, line: 2, baseType: !24)
!24 = !DIBasicType(name: "unsigned int", size: 32, align: 32, encoding: DW_ATE_unsigned)
!25 = !DISubprogram(name: "shade", linkageName: "\01?shade@@YAMV?$vector@M$02@@W4Mode@@@Z", scope: !1, file: !1, line: 7, type: !26, isLocal: false, isDefinition: true, scopeLine: 7, flags: DIFlagPrototyped, isOptimized: false)
!26 = !DISubroutineType(types: !27)
!27 = !{!12, !8, !3}
!28 = !{!29, !35, !37, !38, !42}
!29 = !DIGlobalVariable(name: "sun", linkageName: "\01?sun@Scene@@3ULight@@B", scope: !0, file: !1, line: 2, type: !30, isLocal: false, isDefinition: true)
!30 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !31)
!31 = !DICompositeType(tag: DW_TAG_structure_type, name: "Light", file: !1, line: 1, size: 128, align: 32, elements: !32)
!32 = !{!33, !34}
!33 = !DIDerivedType(tag: DW_TAG_member, name: "direction", scope: !31, file: !1, line: 1, baseType: !8, size: 96, align: 32)
!34 = !DIDerivedType(tag: DW_TAG_member, name: "power", scope: !31, file: !1, line: 1, baseType: !12, size: 32, align: 32, offset: 96)
!35 = !DIGlobalVariable(name: "secretGain", linkageName: "\01?secretGain@Scene@@3MB", scope: !0, file: !1, line: 2, type: !36, isLocal: false, isDefinition: true)
!36 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !12)
!37 = !DIGlobalVariable(name: "unread", linkageName: "\01?unread@Scene@@3MB", scope: !0, file: !1, line: 2, type: !36, isLocal: false, isDefinition: true)
!38 = !DIGlobalVariable(name: "SecretOut", linkageName: "\01?SecretOut@@3V?$RWStructuredBuffer@M@@A", scope: !0, file: !1, line: 3, type: !39, isLocal: false, isDefinition: true)
!39 = !DICompositeType(tag: DW_TAG_class_type, name: "RWStructuredBuffer<float>", file: !1, line: 3, size: 32, align: 32, elements: !40, templateParams: !41)
!40 = !{}
!41 = !{!16}
!42 = !DIGlobalVariable(name: "weights", scope: !0, file: !1, line: 4, type: !43, isLocal: true, isDefinition: true, variable: [3 x float]* @weights)
!43 = !DICompositeType(tag: DW_TAG_array_type, baseType: !36, size: 96, align: 32, elements: !44)
!44 = !{!45}
!45 = !DISubrange(count: 3)
!46 = !{i32 2, !"Dwarf Version", i32 4}
!47 = !{i32 2, !"Debug Info Version", i32 3}
!48 = !{!"dxc(private) 1.9.0.0 (private, 00000000)"}
!49 = !{!"debug.hlsl", !"struct Light { float3 direction; float power; };\0Acbuffer Scene : register(b0) { Light sun; float secretGain; float unread; };\0ARWStructuredBuffer<float> SecretOut : register(u1);\0Astatic const float weights[3] = { 0.25, 0.5, 0.25 };\0Aenum Mode { Dim = -1, Bright = 2 };\0A\0Afloat shade(float3 normal, Mode mode) {\0A  float secretLocal = saturate(dot(normal, sun.direction));\0A  return secretLocal * sun.power * (int)mode;\0A}\0A\0A[numthreads(8, 1, 1)]\0Avoid main(uint id : SV_DispatchThreadID) {\0A  float total = 0;\0A  [loop] for (uint i = 0; i < 3; i++)\0A    total += weights[i] * shade(float3(id, i, 1), Bright);\0A  SecretOut[id] = total * secretGain;\0A}\0A"}
!50 = !{!"debug.hlsl"}
!51 = !{!"-E", !"main", !"-T", !"cs_6_0", !"-HV", !"2021", !"-Zi", !"-Qembed_debug", !"-Fo", !"debug.dxil"}
!52 = !{i32 1, i32 0}
!53 = !{i32 1, i32 10}
!54 = !{!"cs", i32 6, i32 0}
!55 = !{null, !56, !59, null}
!56 = !{!57}
!57 = !{i32 0, %"class.RWStructuredBuffer<float>"* undef, !"SecretOut", i32 0, i32 1, i32 1, i32 12, i1 false, i1 false, i1 false, !58}
!58 = !{i32 1, i32 4}
!59 = !{!60}
!60 = !{i32 0, %Scene* undef, !"Scene", i32 0, i32 0, i32 1, i32 24, null}
!61 = !{i32 0, %struct.Light undef, !62, %"class.RWStructuredBuffer<float>" undef, !65, %Scene undef, !67}
!62 = !{i32 16, !63, !64}
!63 = !{i32 6, !"direction", i32 3, i32 0, i32 7, i32 9}
!64 = !{i32 6, !"power", i32 3, i32 12, i32 7, i32 9}
!65 = !{i32 4, !66}
!66 = !{i32 6, !"h", i32 3, i32 0, i32 7, i32 9}
!67 = !{i32 24, !68, !69, !70}
!68 = !{i32 6, !"sun", i32 3, i32 0}
!69 = !{i32 6, !"secretGain", i32 3, i32 16, i32 7, i32 9}
!70 = !{i32 6, !"unread", i32 3, i32 20, i32 7, i32 9}
!71 = !{i32 1, void ()* @main, !72}
!72 = !{!73}
!73 = !{i32 0, !40, !40}
!74 = !{void ()* @main, !"main", null, !55, !75}
!75 = !{i32 0, i64 16, i32 4, !76}
!76 = !{i32 8, i32 1, i32 1}
!77 = !DILocation(line: 17, column: 3, scope: !20)
!78 = !DILocalVariable(tag: DW_TAG_arg_variable, name: "id", arg: 1, scope: !20, file: !1, line: 13, type: !23)
!79 = !DIExpression()
!80 = !DILocation(line: 13, column: 16, scope: !20)
!81 = !DILocalVariable(tag: DW_TAG_auto_variable, name: "total", scope: !20, file: !1, line: 14, type: !12)
!82 = !DILocation(line: 14, column: 9, scope: !20)
!83 = !DILocalVariable(tag: DW_TAG_auto_variable, name: "i", scope: !84, file: !1, line: 15, type: !23)
!84 = distinct !DILexicalBlock(scope: !20, file: !1, line: 15, column: 10)
!85 = !DILocation(line: 15, column: 20, scope: !84)
!86 = !DILocation(line: 15, column: 10, scope: !84)
!87 = !DILocation(line: 16, column: 14, scope: !88)
!88 = distinct !DILexicalBlock(scope: !84, file: !1, line: 15, column: 10)
!89 = !{!90, !90, i64 0}
!90 = !{!"float", !91, i64 0}
!91 = !{!"omnipotent char", !92, i64 0}
!92 = !{!"Simple C/C++ TBAA"}
!93 = !DILocation(line: 16, column: 40, scope: !88)
!94 = !DILocation(line: 16, column: 44, scope: !88)
!95 = !DILocalVariable(tag: DW_TAG_arg_variable, name: "mode", arg: 2, scope: !25, file: !1, line: 7, type: !3)
!96 = !DILocation(line: 7, column: 33, scope: !25, inlinedAt: !97)
!97 = distinct !DILocation(line: 16, column: 27, scope: !88)
!98 = !DILocalVariable(tag: DW_TAG_arg_variable, name: "normal", arg: 1, scope: !25, file: !1, line: 7, type: !8)
!99 = !DIExpression(DW_OP_bit_piece, 0, 32)
!100 = !DILocation(line: 7, column: 20, scope: !25, inlinedAt: !97)
!101 = !DIExpression(DW_OP_bit_piece, 32, 32)
!102 = !DIExpression(DW_OP_bit_piece, 64, 32)
!103 = !DILocation(line: 8, column: 48, scope: !25, inlinedAt: !97)
!104 = !DILocation(line: 8, column: 32, scope: !25, inlinedAt: !97)
!105 = !DILocation(line: 8, column: 23, scope: !25, inlinedAt: !97)
!106 = !DILocalVariable(tag: DW_TAG_auto_variable, name: "secretLocal", scope: !25, file: !1, line: 8, type: !12)
!107 = !DILocation(line: 8, column: 9, scope: !25, inlinedAt: !97)
!108 = !DILocation(line: 9, column: 28, scope: !25, inlinedAt: !97)
!109 = !DILocation(line: 9, column: 22, scope: !25, inlinedAt: !97)
!110 = !DILocation(line: 9, column: 34, scope: !25, inlinedAt: !97)
!111 = !DILocation(line: 16, column: 25, scope: !88)
!112 = !DILocation(line: 16, column: 11, scope: !88)
!113 = !DILocation(line: 15, column: 35, scope: !88)
!114 = distinct !{!114, !115}
!115 = !{!"llvm.loop.unroll.disable"}
!116 = !DILocation(line: 17, column: 27, scope: !20)
!117 = !DILocation(line: 17, column: 25, scope: !20)
!118 = !DILocation(line: 17, column: 17, scope: !20)
!119 = !DILocation(line: 18, column: 1, scope: !20)

