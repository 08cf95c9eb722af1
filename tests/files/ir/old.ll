; ModuleID = 'old.bc'
target datalayout = "e-p:64:64:64"
target triple = "x86_64-unknown-linux-gnu"

module asm "first \22line\22"
module asm "second"

deplibs = [ "m", "z" ]
%0 = type { i1, i7, i65 }
%1 = type { float, float, double, double, x86_fp80, fp128, ppc_fp128 }
%2 = type { double, i8 }
%byte = type i8
%hidden = type opaque
%list = type { i32, %list* }
%loop = type %loop*
%"odd name" = type <{ i8, [2 x <4 x float>] }>

@0 = private unnamed_addr constant [6 x i8] c"a\5C\22\1B\FF\00"
@wide = global i128 -170141183460469231731687303715884105728
@wider = global i200 123456789012345678901234567890123456789012345678901
@odd = internal global %0 { i1 true, i7 -64, i65 -1 }, section "data\0A", align 16
@floats = weak hidden global %1 { float 1.500000e+00, float 0x3FB99999A0000000, double 0x7FF8000000000000, double -0.000000e+00, x86_fp80 0xK4000C000000000000001, fp128 0xL00000000000000014000000000000000, ppc_fp128 0xM40000000000000000000000000000001 }
@far = external thread_local addrspace(3) global %hidden*
@cycle = common global %loop null
@packed = linkonce_odr protected global %"odd name" <{ i8 1, [2 x <4 x float>] [<4 x float> zeroinitializer, <4 x float> <float 1.000000e+00, float undef, float 2.000000e+00, float 3.000000e+00>] }>
@sum = global i64 add nuw nsw (i64 ptrtoint (i128* @wide to i64), i64 8)
@pick = global i8* select (i1 icmp ult (i64* bitcast (i128* @wide to i64*), i64* @sum), i8* getelementptr inbounds ([6 x i8]* @0, i32 0, i32 1), i8* null)
@lane = global i32 extractelement (<2 x i32> <i32 1, i32 2>, i32 ptrtoint (i128* @wide to i32))
@target = global i8* blockaddress(@jumps, %"two words")

@other = alias weak i128* @wide
@cast = alias bitcast (i128* @wide to i8*)

declare i32 @print(i8* nocapture, ...) nounwind

declare fastcc zeroext i8 @narrow(i8 signext, %list* byval align 8) readonly noinline alignstack(16)

declare void ()* @choose()

declare void @llvm.dbg.value(metadata, i64, metadata) nounwind readnone

define internal i32 @arithmetic(i32, i32 %b, double %x, <4 x i32> %v) section "hot" align 32 gc "shadow-stack" {
  %2 = add nuw nsw i32 %0, %b, !dbg !1
  %3 = sdiv exact i32 %2, 4, !dbg !1, !weight !3
  %4 = xor i32 %3, -1, !dbg !4
  call void @llvm.dbg.value(metadata !{i32 %4}, i64 0, metadata !2)
  %5 = frem double %x, 1.000000e+10
  %6 = fcmp uno double %5, %x
  %7 = select i1 %6, i32 %4, i32 undef
  %8 = insertelement <4 x i32> %v, i32 %7, i32 0
  %9 = shufflevector <4 x i32> %8, <4 x i32> undef, <2 x i32> <i32 3, i32 0>
  %10 = icmp sle <2 x i32> %9, zeroinitializer
  %11 = extractelement <2 x i1> %10, i32 1
  %12 = zext i1 %11 to i32
  ret i32 %12
}

define void @memory(%list* %p, i8* %rest, i32 %n) {
entry:
  %one = alloca %2, align 8
  %many = alloca i16, i32 %n
  %next = getelementptr inbounds %list* %p, i64 0, i32 1
  %q = volatile load %list** %next, align 8
  volatile store %list* %p, %list** %next
  %argument = va_arg i8* %rest, i64
  %printed = tail call i32 (i8*, ...)* @print(i8* %rest, i64 inreg %argument) nounwind
  %chosen = call void ()* ()* @choose()
  call void asm sideeffect "nop\0A", "~{memory}"()
  %small = invoke fastcc zeroext i8 @narrow(i8 signext 1, %list* byval align 8 %q)
          to label %fine unwind label %thrown

fine:                                             ; preds = %entry
  ret void

thrown:                                           ; preds = %entry
  unwind
}

define i32 @jumps(i8 %c, i8* %address) {
; <label>:0
  switch i8 %c, label %1 [
    i8 -1, label %"two words"
    i8 2, label %"two words"
  ]

; <label>:1                                       ; preds = %1, %0
  indirectbr i8* %address, [label %"two words", label %1]

"two words":                                      ; preds = %2, %1, %0, %0
  %from = phi i32 [ 1, %0 ], [ 1, %0 ], [ 2, %1 ], [ 3, %2 ]
  ret i32 %from

; <label>:2                                       ; No predecessors!
  br label %"two words"
                                                  ; No predecessors!
  unreachable
}

!units = !{!0}

!0 = metadata !{i32 589841, metadata !"caf\E9", null, i128* @wide} ; [ DW_TAG_compile_unit ]
!1 = metadata !{i32 3, i32 7, metadata !2, null}
!2 = metadata !{i32 589870, metadata !0, metadata !2} ; [ DW_TAG_subprogram ]
!3 = metadata !{double 5.000000e-01}
!4 = metadata !{i32 9, i32 0, metadata !2, metadata !1}
