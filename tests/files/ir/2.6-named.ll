; ModuleID = '2.6-named.bc'

define void @first() {
  ret void
}

define void @last() {
  ret void
}

!two = !{!0, !1}
!one = !{!1}

!0 = metadata !{metadata !"b", void ()* @first}
!1 = metadata !{metadata !"a"}
