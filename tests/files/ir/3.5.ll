; ModuleID = '3.5.bc'

$swap = comdat any

$"odd name" = comdat exactmatch

@"odd name" = unnamed_addr addrspace(1) global i32 0, comdat $"odd name", align 4
@outside = external dllimport global i32
@own = dllexport thread_local global i32 1
@lane = global i64 extractelement (<2 x i64> <i64 1, i64 2>, i64 ptrtoint (i32* @own to i64))
@lanes = global <2 x i64> insertelement (<2 x i64> <i64 1, i64 2>, i64 3, i64 ptrtoint (i32* @own to i64))

@other = dllexport thread_local unnamed_addr alias i32* @own

; Function Attrs: jumptable
define linkonce_odr preserve_mostcc nonnull i32* @swap(i32* dereferenceable(4) align 8 %p, i32* inalloca %q) unnamed_addr #0 comdat $swap {
  %pair = cmpxchg weak volatile i32* %p, i32 0, i32 1 singlethread acq_rel monotonic
  %done = extractvalue { i32, i1 } %pair, 1
  %strong = cmpxchg i32* %p, i32 0, i32 1 seq_cst seq_cst
  %result = musttail call preserve_mostcc i32* @swap(i32* align 8 %p, i32* inalloca %q)
  ret i32* %result
}

define i8 @pick(<4 x i8> %bytes) {
entry:
  %room = alloca inalloca i32, align 4
  br label %first

second:                                           ; preds = %first
  %changed = insertelement <4 x i8> %bytes, i8 1, i64 %index
  %byte = extractelement <4 x i8> %changed, i64 %index
  ret i8 %byte

first:                                            ; preds = %entry
  %index = ptrtoint i32* %room to i64
  br label %second
}

attributes #0 = { jumptable }
