; RUN: not %opt %nvptx -passes='gpu-legalize<whole-program>' -disable-output %s 2>&1 | FileCheck %s --implicit-check-not=_Z --implicit-check-not=_RN --implicit-check-not=__printf_alloc
; Where a link may follow, only the C library's functions get a warning.
; RUN: %opt %nvptx -passes=gpu-verify -disable-output %s 2>&1 | FileCheck %s --check-prefix=WARNING --implicit-check-not=warning
; WARNING: warning: {{.*}}calls @fopen, which another file must define; link LLVM's libc for GPUs
; WARNING: warning: {{.*}}calls @sscanf, which another file must define

; CHECK: 'geometry::area(double)': calls 'geometry::Shape::sides() const', which is not defined; define it
; CHECK: 'geometry::area(double)': calls 'std::_Rb_tree_increment(std::_Rb_tree_node_base*)', which is not defined; it is in the compiled part of the C++ library
; CHECK: calls '<kernel::Point as core::fmt::Debug>::fmt', which is not defined
; CHECK: calls 'kernel::step', which is not defined
; CHECK: calls @fopen, which is not defined; link LLVM's libc for GPUs
; CHECK: calls @sscanf, which is not defined; link LLVM's libc for GPUs
; CHECK: calls @printf, which is not defined; LLVM has lowered it for OpenCL's runtime
; CHECK: calls 'get_global_id(unsigned int)', which is not defined; for OpenCL's builtins, link libclc
define void @_ZN8geometry4areaEd() {
  call void @_ZNK8geometry5Shape5sidesEv()
  call void @_ZSt18_Rb_tree_incrementPSt18_Rb_tree_node_base()
  call void @"_ZN50_$LT$kernel..Point$u20$as$u20$core..fmt..Debug$GT$3fmt17h0123456789abcdefE"()
  call void @_RNvCs1234_6kernel4step()
  call void @fopen()
  call void @__isoc99_sscanf()
  call void @__printf_alloc()
  call void @_Z13get_global_idj()
  ret void
}

declare void @_ZNK8geometry5Shape5sidesEv()
declare void @_ZSt18_Rb_tree_incrementPSt18_Rb_tree_node_base()
declare void @"_ZN50_$LT$kernel..Point$u20$as$u20$core..fmt..Debug$GT$3fmt17h0123456789abcdefE"()
declare void @_RNvCs1234_6kernel4step()
declare void @fopen()
declare void @__isoc99_sscanf()
declare void @__printf_alloc()
declare void @_Z13get_global_idj()

!opencl.ocl.version = !{!0}
!0 = !{i32 2, i32 0}
