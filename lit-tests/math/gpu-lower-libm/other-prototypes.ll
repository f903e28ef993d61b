; A function that only shares its name with one of C's is left alone.
; RUN: opt %nvptx -S < %s > %t.ll
; RUN: %opt %nvptx -passes=gpu-lower-libm,gpu-supply-runtime -S < %s | diff %t.ll -
; RUN: opt %amdgpu -S < %s > %t.ll
; RUN: %opt %amdgpu -passes=gpu-lower-libm,gpu-supply-runtime -S < %s | diff %t.ll -

declare double @sin(double, ...)
declare double @modf(double, ptr, ...)
declare double @frexp(double, ptr byval(i32))
declare <2 x double> @cos(<2 x double>)
declare <2 x i32> @abs(<2 x i32>)

; Complex numbers in memory, of another size or with other parts.
declare void @conjl(ptr sret({ fp128, fp128 }), ptr byval({ fp128, fp128 }))
declare void @conj(ptr sret({ float, float }), double, double)
declare float @crealf(ptr byval(double))

define void @calls(double %x, ptr %p) {
  call double (double, ...) @sin(double %x, ptr %p)
  call double (double, ptr, ...) @modf(double %x, ptr %p, ptr %p)
  call double @frexp(double %x, ptr byval(i32) %p)
  call <2 x double> @cos(<2 x double> zeroinitializer)
  call <2 x i32> @abs(<2 x i32> zeroinitializer)
  call void @conjl(ptr sret({ fp128, fp128 }) %p, ptr byval({ fp128, fp128 }) %p)
  call void @conj(ptr sret({ float, float }) %p, double %x, double %x)
  call float @crealf(ptr byval(double) %p)
  ret void
}
