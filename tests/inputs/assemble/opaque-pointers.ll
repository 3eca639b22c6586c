; What LLVM 3.7 lacks: opaque pointers, memory effects, new flags, instructions and spellings, debug records.
target triple = "dxilv1.3-pc-shadermodel6.3-library"

@words = addrspace(3) global [8 x i32] zeroinitializer, align 4
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @start, ptr null }]

define internal void @start() {
  ret void
}

define float @pointers(ptr noundef captures(none) %values, i1 %which) local_unnamed_addr #0 !dbg !3 {
entry:
  %local = alloca <4 x float>, align 16
  call void @llvm.lifetime.start.p0(ptr %local)
  %first = load float, ptr %values, align 4, !noundef !{}
  %bits = load i32, ptr %values, align 4
    #dbg_value(i32 %bits, !5, !DIExpression(), !4)
  store <4 x float> splat (float f0x3FC00000), ptr %local, align 16, !dbg !4
  store i32 %bits, ptr addrspace(3) @words, align 4
  br i1 %which, label %loop, label %done

loop:
  %cursor = phi ptr [ %local, %entry ], [ %next, %loop ]
  %next = getelementptr inbounds nuw float, ptr %cursor, i32 1
  %more = icmp samesign ult ptr %next, %values
  br i1 %more, label %loop, label %done, !llvm.loop !6

done:
  %negated = fneg reassoc nnan ninf nsz arcp afn float %first
  %frozen = freeze float %negated
  %merged = or disjoint i32 %bits, 1
  %wide = uitofp nneg i32 %merged to float
  %sum = fadd contract float %frozen, %wide
  %last = fmul float %sum, poison
  ret float %last
}

define double @divide(double %a, double %b) #1 {
  %result = fdiv double %a, %b
  ret double %result
}

declare void @llvm.lifetime.start.p0(ptr)

attributes #0 = { mustprogress nounwind memory(argmem: read) "frame-pointer"="all" }
attributes #1 = { memory(none) }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !8}
!dx.source.contents = !{!9}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1)
!1 = !DIFile(filename: "secret.hlsl", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "pointers", unit: !0)
!4 = !DILocation(line: 1, scope: !3)
!5 = !DILocalVariable(name: "bits", scope: !3)
!6 = distinct !{!6, !4, !7}
!7 = !{!"llvm.loop.unroll.disable"}
!8 = !{i32 7, !"frame-pointer", i32 2}
!9 = !{!"secret.hlsl", !"the secret source"}
