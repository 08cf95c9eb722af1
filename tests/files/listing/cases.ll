; A switch with parallel edges, a block that nothing reaches and a function that is never called.
; Assembled with LLVM 2.9.
define i32 @pick(i32 %n) {
entry:
  switch i32 %n, label %other [
    i32 1, label %small
    i32 2, label %small
  ]
small:
  br label %other
dead:
  unreachable
other:
  ret i32 0
}

define void @idle() {
entry:
  ret void
}
