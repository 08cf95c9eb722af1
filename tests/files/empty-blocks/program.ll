; Empty blocks of the program's own that look as if the path pass had added them.

; The phi tells the two edges from %entry apart.
define i32 @phi(i1 %c) {
entry:
  br i1 %c, label %entry.join_crit_edge, label %join
entry.join_crit_edge:
  br label %join
join:
  %result = phi i32 [ 1, %entry.join_crit_edge ], [ 2, %entry ]
  ret i32 %result
}

; The pass gives the number 1 to a value, so it did not give it to this block.
define void @number(i1 %c) {
entry:
  br i1 %c, label %entry.next_crit_edge1, label %side
entry.next_crit_edge1:
  br label %next
side:
  call void @place(i1 %c)
  br label %next
next:
  br i1 %c, label %more, label %last
more:
  call void @place(i1 %c)
  br label %last
last:
  br i1 %c, label %again, label %done
again:
  call void @place(i1 %c)
  br label %done
done:
  ret void
}

; The pass would have put its blocks in the other order.
define void @place(i1 %c) {
entry:
  br i1 %c, label %first, label %second
first:
  br i1 %c, label %left, label %first.right_crit_edge
first.right_crit_edge:
  br label %right
second:
  br i1 %c, label %left, label %right
left:
  ret void
right:
  ret void
}

; The pass never reaches the first empty block, and reaches %done only from the second.
define i32 @main() {
entry:
  br i1 true, label %entry.done_crit_edge, label %other
entry.done_crit_edge:
  br label %done
dead:
  br i1 true, label %dead.done_crit_edge, label %done
dead.done_crit_edge:
  br label %done
other:
  ret i32 1
done:
  ret i32 0
}
