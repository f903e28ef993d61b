; RUN: %opt -passes=nvptx-keep-rare-branches -pass-remarks=rare -S %s -o %t.ll 2>&1 | grep -c 'kept a rare branch' | grep -x 2
; RUN: FileCheck %s --implicit-check-not=pmevent < %t.ll
; RUN: %opt -passes=nvptx-keep-rare-branches -S %t.ll | FileCheck %s --implicit-check-not=pmevent
; RUN: %to-binary sm_75 < %t.ll

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @either_side(
; CHECK:       first:
; CHECK-NEXT:  call void asm sideeffect "pmevent.mask 0;", ""()
; CHECK:       second:
; CHECK-NEXT:  call void asm sideeffect "pmevent.mask 0;", ""()
define float @either_side(float %x, i1 %seldom, i1 %mostly) {
entry:
  br i1 %seldom, label %first, label %middle, !prof !0
first:
  %inverse = fdiv float 1.0, %x
  br label %middle
middle:
  %y = phi float [ %x, %entry ], [ %inverse, %first ]
  br i1 %mostly, label %end, label %second, !prof !1
second:
  %ratio = fdiv float %x, %y
  br label %end
end:
  %r = phi float [ %y, %middle ], [ %ratio, %second ]
  ret float %r
}

; CHECK-LABEL: @small_uncommon_or_calling(
define float @small_uncommon_or_calling(float %x, i1 %a, i1 %b, i1 %c) {
entry:
  br i1 %a, label %small, label %next, !prof !0
small:
  %twice = fadd float %x, %x
  br label %next
next:
  %y = phi float [ %x, %entry ], [ %twice, %small ]
  br i1 %b, label %uncommon, label %last, !prof !2
uncommon:
  %inverse = fdiv float 1.0, %y
  br label %last
last:
  %z = phi float [ %y, %next ], [ %inverse, %uncommon ]
  br i1 %c, label %calling, label %end, !prof !0
calling:
  %called = call float @either_side(float %z, i1 %a, i1 %b)
  br label %end
end:
  %r = phi float [ %z, %last ], [ %called, %calling ]
  ret float %r
}

!0 = !{!"branch_weights", i32 1, i32 2000}
!1 = !{!"branch_weights", i32 2000, i32 1}
!2 = !{!"branch_weights", i32 1, i32 20}
