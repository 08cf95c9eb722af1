; ModuleID = '2.6-named-constant.bc'

@count = global i32 7

!llvm.ident = !{!0}

!0 = metadata !{i32 7}
