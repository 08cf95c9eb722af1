; ModuleID = '3.4.bc'

@near = addrspace(1) unnamed_addr global i32 0
@far = global i32* addrspacecast (i32 addrspace(1)* @near to i32*)

; Function Attrs: cold noinline optnone
define x86_64_sysvcc i32 @choose(i32 addrspace(1)* %p, i32 %key) #0 prefix i32 123 {
entry:
  %q = addrspacecast i32 addrspace(1)* %p to i32*
  %old = cmpxchg i32* %q, i32 %key, i32 0 acquire
  switch i32 %old, label %done [
    i32 -4, label %allocate
    i32 9, label %done
  ]

allocate:                                         ; preds = %entry
  %cell = call i8* @_Znwm(i64 4) #2
  br label %done

done:                                             ; preds = %allocate, %entry, %entry
  ret i32 %old
}

; Function Attrs: nobuiltin
declare i8* @_Znwm(i64) #1

attributes #0 = { cold noinline optnone }
attributes #1 = { nobuiltin }
attributes #2 = { builtin }
