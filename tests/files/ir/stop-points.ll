; For LLVM 2.6's llvm-as: lines from llvm.dbg.stoppoint, and malloc and free as instructions.
%unit = type { i32, { }*, i32, i8*, i8*, i8* }

@name = internal constant [6 x i8] c"old.c\00", section "llvm.metadata"
@folder = internal constant [5 x i8] c"/src\00", section "llvm.metadata"
@llvm.dbg.compile_unit = internal constant %unit { i32 458769, { }* null, i32 1, i8* getelementptr ([6 x i8]* @name, i32 0, i32 0), i8* getelementptr ([5 x i8]* @folder, i32 0, i32 0), i8* null }, section "llvm.metadata"

declare void @llvm.dbg.stoppoint(i32, i32, { }*)

define i32 @main() {
entry:
  call void @llvm.dbg.stoppoint(i32 3, i32 0, { }* bitcast (%unit* @llvm.dbg.compile_unit to { }*))
  %cell = malloc i32, i32 2
  call void @llvm.dbg.stoppoint(i32 4, i32 0, { }* bitcast (%unit* @llvm.dbg.compile_unit to { }*))
  free i32* %cell
  br label %done

done:
  ret i32 0
}
