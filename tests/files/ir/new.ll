; ModuleID = 'new.bc'

%0 = type { i8 }
%1 = type opaque
%pair = type { half, %0* }
%later = type {}
%late = type { i64 }

@numbers = thread_local(initialexec) global [3 x i16] [i16 1, i16 -2, i16 3]
@reals = externally_initialized global <2 x double> <double 1.000000e+00, double 0x400921FB54442D18>
@first = linkonce_odr_auto_hide global %pair { half 0xH3C00, %0* null }

declare i32 @personality(...)

; Function Attrs: nounwind uwtable
declare noalias i8* @allocate(i64 zeroext, %1*) #0

; Function Attrs: noinline alignstack(8)
define intel_ocl_bicc float @atomics(i32* %p, float %x, <2 x %pair*> %many) #1 {
  %a = load atomic volatile i32* %p singlethread acquire, align 4
  store atomic i32 %a, i32* %p release, align 4
  fence seq_cst
  %b = cmpxchg volatile i32* %p, i32 %a, i32 0 acq_rel
  %c = atomicrmw umax i32* %p, i32 %b monotonic
  %d = fadd fast float %x, %x
  %e = fmul nnan nsz float %d, %x
  %f = getelementptr <2 x %pair*> %many, <2 x i32> <i32 1, i32 2>
  %g = alloca %later
  %h = alloca %late
  call void asm inteldialect "nop", ""() #2
  ret float %e
}

define void @throws(i128 %key) {
entry:
  %p = invoke i8* @allocate(i64 8, %1* null) #3
          to label %next unwind label %pad

next:                                             ; preds = %next, %entry
  switch i128 %key, label %done [
    i128 -1, label %done
    i128 18446744073709551616, label %next
  ]

done:                                             ; preds = %next, %next
  ret void

pad:                                              ; preds = %entry
  %caught = landingpad { i8*, i32 } personality i32 (...)* @personality
          cleanup
          catch i8* null
          filter [0 x i8*] zeroinitializer
  %selector = extractvalue { i8*, i32 } %caught, 1
  %again = insertvalue { i8*, i32 } %caught, i32 %selector, 1
  resume { i8*, i32 } %again
}

attributes #0 = { nounwind uwtable "bare" "no-frame-pointer-elim"="true" }
attributes #1 = { noinline alignstack=8 }
attributes #2 = { nounwind }
attributes #3 = { noreturn }
