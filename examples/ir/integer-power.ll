; A power whose exponent is known only at run time.
define double @integer_power(double %x, i32 %n) {
  %power = call double @llvm.powi.f64.i32(double %x, i32 %n)
  ret double %power
}

declare double @llvm.powi.f64.i32(double, i32)
