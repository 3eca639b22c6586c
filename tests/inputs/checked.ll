target triple = "dxil-ms-dx"

%H = type { i8* }
%B = type { i32, i32, i32, i8 }
%P = type { i32, i32 }

define void @main() {
  %data = call %H @dx.op.createHandleFromBinding(i32 217, %B { i32 3, i32 4, i32 0, i8 1 }, i32 4, i1 false)
  %once = call %H @dx.op.annotateHandle(i32 216, %H %data, %P { i32 4108, i32 8 })
  %twice = call %H @dx.op.annotateHandle(i32 216, %H %once, %P { i32 37388, i32 8 })
  %image = call %H @dx.op.createHandle(i32 57, i8 0, i32 0, i32 1, i1 false)
  %typed = call %H @dx.op.annotateHandle(i32 216, %H %image, %P { i32 2, i32 1033 })
  %heap = call %H @dx.op.createHandleFromHeap(i32 218, i32 0, i1 false, i1 false)
  %raw = call %H @dx.op.annotateHandle(i32 216, %H %heap, %P { i32 11, i32 0 })
  %same = call %H @dx.op.annotateHandle(i32 216, %H %raw, %P { i32 11, i32 0 })
  ret void
}

declare %H @dx.op.createHandle(i32, i8, i32, i32, i1)
declare %H @dx.op.createHandleFromBinding(i32, %B, i32, i1)
declare %H @dx.op.createHandleFromHeap(i32, i32, i1, i1)
declare %H @dx.op.annotateHandle(i32, %H, %P)

!dx.valver = !{!{i32 1, i32 8}}
!dx.shaderModel = !{!0}
!dx.resources = !{!1}
!dx.entryPoints = !{!2}

!0 = !{!"cs", i32 6, i32 6}
!1 = !{!{!3}, !{!4, !5}, !{!6}, null}
!2 = !{void ()* @main, !"main", null, !1, !7}
!3 = !{i32 0, i8* undef, !"Image", i32 0, i32 1, i32 1, i32 2, i32 0, !{i32 0, i32 9}}
!4 = !{i32 0, i8* undef, !"Data", i32 0, i32 3, i32 2, i32 12, i1 false, i1 true, i1 false, !{i32 1, i32 8}}
!5 = !{i32 1, i8* undef, !"Spare", i32 0, i32 9, i32 1, i32 11, i1 false, i1 false, i1 false, null}
!6 = !{i32 0, %P* undef, !"Constants", i32 0, i32 0, i32 1, i32 65536, null}
!7 = !{i32 0, i64 1073741840, i32 4, !{i32 8, i32 8, i32 1}}
