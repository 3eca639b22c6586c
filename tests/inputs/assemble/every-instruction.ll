; Every construct that the bitcode writer takes, written as LLVM 3.7 prints it.
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%Pair = type { i32, [2 x float] }
%Packed = type <{ i8, double }>
%Hidden = type opaque

$packed = comdat any

@table = internal unnamed_addr constant [3 x i32] [i32 1, i32 -2, i32 2147483647], align 4
@floats = private constant [4 x float] [float -0.000000e+00, float 0x7FF8000000000000, float 0x36A0000000000000, float 1.500000e+00]
@halves = constant [2 x half] [half 0xH3C00, half 0xHFC00]
@text = constant [4 x i8] c"a\22\5C\00", section "strings"
@pair = hidden global %Pair { i32 7, [2 x float] zeroinitializer }
@packed = weak global %Packed <{ i8 -128, double 0x3FDBD37A6F4DE9BE }>, comdat
@lanes = global <2 x i64> <i64 -9223372036854775808, i64 undef>
@shared = addrspace(3) global [64 x i32] undef, align 4
@"odd name" = external global %Hidden
@0 = internal global i32* getelementptr inbounds ([3 x i32], [3 x i32]* @table, i32 0, i32 1)
@cast = internal global i8* bitcast (%Pair* @pair to i8*)
@sum = internal global i32 add (i32 ptrtoint (%Pair* @pair to i32), i32 4)
@local = thread_local(initialexec) global i8 0

@other = internal alias %Pair* @pair

define void @main() {
  %1 = call fastcc i32 @integers(i32 3, i32 4)
  %2 = tail call float @reals(float 1.000000e+00, double 2.000000e+00) #0
  call void @memory(i32 %1, %Pair* nonnull @pair)
  ret void
}

define internal fastcc i32 @integers(i32 %a, i32) #0 {
entry:
  %add = add nuw nsw i32 %a, %0
  %sub = sub nsw i32 %add, 1
  %mul = mul i32 %sub, -7
  %udiv = udiv exact i32 %mul, 3
  %sdiv = sdiv i32 %udiv, 5
  %urem = urem i32 %sdiv, 9
  %srem = srem i32 %urem, 11
  %shl = shl nuw i32 %srem, 2
  %lshr = lshr exact i32 %shl, 1
  %ashr = ashr i32 %lshr, 1
  %and = and i32 %ashr, 255
  %or = or i32 %and, 256
  %xor = xor i32 %or, -1
  %narrow = trunc i32 %xor to i16
  %wide = sext i16 %narrow to i64
  %wider = zext i16 %narrow to i64
  %less = icmp slt i64 %wide, %wider
  br i1 %less, label %loop, label %choose, !dx.controlflow.hints !6

exit:
  %result = select i1 %done, i32 %next, i32 %count
  ret i32 %result

loop:
  %count = phi i32 [ 0, %entry ], [ %next, %loop ], [ 5, %choose ], [ 5, %choose ]
  %next = add i32 %count, 1
  %done = icmp uge i32 %next, %a
  br i1 %done, label %exit, label %loop

choose:
  switch i32 %a, label %1 [
    i32 0, label %loop
    i32 -1, label %loop
  ]

; <label>:1
  unreachable
}

define float @reals(float %x, double %y) #0 {
  %1 = fadd fast float %x, 1.000000e+00
  %2 = fsub nnan ninf float %1, %x
  %3 = fmul nsz arcp float %2, 0x3FB99999A0000000
  %4 = fdiv float %3, %x, !dx.precise !7
  %5 = frem float %4, 2.000000e+00
  %6 = fpext float %5 to double
  %7 = fcmp fast une double %6, %y
  %8 = uitofp i1 %7 to float
  %9 = fptrunc double %y to half
  %10 = fptosi half %9 to i32
  %11 = sitofp i32 %10 to float
  %12 = fptoui float %11 to i32
  %13 = bitcast i32 %12 to float
  %14 = insertelement <2 x float> undef, float %13, i32 0
  %15 = shufflevector <2 x float> %14, <2 x float> zeroinitializer, <3 x i32> <i32 0, i32 undef, i32 3>
  %16 = extractelement <3 x float> %15, i64 2
  %17 = insertvalue %Pair undef, float %16, 1, 0
  %18 = extractvalue %Pair %17, 1, 0
  %19 = fadd float %18, %8
  ret float %19
}

define void @memory(i32 %index, %Pair* noalias nocapture %pair) #1 {
  %slot = alloca [4 x i32], align 16
  %many = alloca float, i32 %index, align 4
  %field = getelementptr inbounds %Pair, %Pair* %pair, i32 0, i32 1, i32 %index
  %value = load volatile float, float* %field, align 4, !tbaa !8
  store float %value, float* %many, align 4
  %cell = getelementptr [64 x i32], [64 x i32] addrspace(3)* @shared, i32 0, i32 %index
  %old = atomicrmw umax i32 addrspace(3)* %cell, i32 1 seq_cst
  %swapped = cmpxchg weak i32 addrspace(3)* %cell, i32 %old, i32 0 acq_rel monotonic
  %seen = extractvalue { i32, i1 } %swapped, 0
  store atomic i32 %seen, i32 addrspace(3)* %cell release, align 4
  %again = load atomic i32, i32 addrspace(3)* %cell singlethread acquire, align 4
  fence seq_cst
  %flat = addrspacecast i32 addrspace(3)* %cell to i32*
  %number = ptrtoint i32* %flat to i32
  %back = inttoptr i32 %number to i8*
  %same = icmp eq i8* %back, null
  ret void
}

attributes #0 = { nounwind readnone }
attributes #1 = { noinline "fp32-denorm-mode"="ftz" }

!dx.version = !{!0}
!dx.valver = !{!1}
!dx.shaderModel = !{!2}
!dx.entryPoints = !{!3}

!0 = !{i32 1, i32 0}
!1 = !{i32 1, i32 8}
!2 = !{!"cs", i32 6, i32 0}
!3 = !{void ()* @main, !"main", null, null, !4}
!4 = !{i32 0, i64 1048612, i32 4, !5}
!5 = !{i32 8, i32 1, i32 1}
!6 = distinct !{!6, !"dx.controlflow.hints", i32 1}
!7 = !{i32 1}
!8 = !{!9, !9, i64 0}
!9 = !{!"float", !10, i64 0}
!10 = !{!"Simple C/C++ TBAA"}
