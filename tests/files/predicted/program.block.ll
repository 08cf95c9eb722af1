; In the form that the xiehuc fork's -insert-pred-profiling leaves.

@BlockPredCounters = internal global [2 x i64] zeroinitializer

define i32 @main(i32 %argc, i8** %argv) {
entry:
  %newargc = call i32 @llvm_start_pred_block_profiling(i32 %argc, i8** %argv, i64* getelementptr inbounds ([2 x i64]* @BlockPredCounters, i32 0, i32 0), i64 2)
  %OldBlockCounter = load i64* getelementptr inbounds ([2 x i64]* @BlockPredCounters, i32 0, i32 0)
  %NewBlockCounter = add i64 %OldBlockCounter, 1
  store i64 %NewBlockCounter, i64* getelementptr inbounds ([2 x i64]* @BlockPredCounters, i32 0, i32 0)
  br label %done

done:
  %status = sub i32 %newargc, 1
  %OldBlockCounter1 = load i64* getelementptr inbounds ([2 x i64]* @BlockPredCounters, i32 0, i32 1)
  %0 = zext i32 %newargc to i64
  %NewBlockCounter2 = add i64 %OldBlockCounter1, %0
  store i64 %NewBlockCounter2, i64* getelementptr inbounds ([2 x i64]* @BlockPredCounters, i32 0, i32 1)
  ret i32 %status
}

declare i32 @llvm_start_pred_block_profiling(i32, i8**, i64*, i64)
