; Math on vectors, half and double: neither back end can select it.
define void @vector_math(ptr addrspace(1) %doubles, ptr addrspace(1) %halves) {
  %x = load <4 x double>, ptr addrspace(1) %doubles
  %sine = call <4 x double> @llvm.sin.v4f64(<4 x double> %x)
  store <4 x double> %sine, ptr addrspace(1) %doubles
  %y = load <2 x half>, ptr addrspace(1) %halves
  %logarithm = call <2 x half> @llvm.log.v2f16(<2 x half> %y)
  store <2 x half> %logarithm, ptr addrspace(1) %halves
  ret void
}

declare <4 x double> @llvm.sin.v4f64(<4 x double>)
declare <2 x half> @llvm.log.v2f16(<2 x half>)
