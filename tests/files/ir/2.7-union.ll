; ModuleID = '2.7-union.bc'

%number = type union { i32, double }

@one = global %number { i32 1 }

define double @real(%number* %cell) {
  %place = getelementptr %number* %cell, i32 0, i32 1
  %value = load double* %place
  ret double %value
}
