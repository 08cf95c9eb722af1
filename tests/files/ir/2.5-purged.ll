; ModuleID = '2.5-purged.bc'

%pair = type { i32, [2 x i8] }

@count = global i32 7
@text = constant [3 x i8] c"hi\00"
@pairs = global [2 x %pair] [%pair { i32 1, [2 x i8] c"ab" }, %pair { i32 2, [2 x i8] c"cd" }]

declare i32 @puts(i8*)

define i32 @main(i32 %argc) {
entry:
  %many = icmp sgt i32 %argc, 7
  br i1 %many, label %greet, label %done

greet:                                            ; preds = %entry
  %written = call i32 @puts(i8* getelementptr ([3 x i8]* @text, i32 0, i32 0))
  br label %done

done:                                             ; preds = %greet, %entry
  %status = phi i32 [ %written, %greet ], [ 5, %entry ]
  ret i32 %status
}
