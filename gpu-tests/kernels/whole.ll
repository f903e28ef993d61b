; Three whole kernels. `contract` stands where nvcc fuses by default.
target triple = "nvptx64-nvidia-cuda"

define internal i64 @thread() {
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %size = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %first = mul i32 %block, %size
  %index = add i32 %first, %tid
  %wide = zext i32 %index to i64
  ret i64 %wide
}

declare double @__nv_erfc(double)

; The price of a call option, at a rate of 6.25% and a volatility of 25%.
define ptx_kernel void @black_scholes(ptr noalias %prices, ptr noalias readonly %spots,
                                      ptr noalias readonly %strikes, ptr noalias readonly %terms) {
  %i = call i64 @thread()
  %spot.slot = getelementptr inbounds double, ptr %spots, i64 %i
  %spot = load double, ptr %spot.slot
  %strike.slot = getelementptr inbounds double, ptr %strikes, i64 %i
  %strike = load double, ptr %strike.slot
  %years.slot = getelementptr inbounds double, ptr %terms, i64 %i
  %years = load double, ptr %years.slot
  %root = call double @llvm.sqrt.f64(double %years)
  %spread = fmul contract double %root, 0.25
  %ratio = fdiv double %spot, %strike
  %log = call double @llvm.log.f64(double %ratio)
  %drift = fmul contract double %years, 0.09375
  %growth = fadd contract double %log, %drift
  %d1 = fdiv double %growth, %spread
  %d2 = fsub contract double %d1, %spread
  %e1 = fmul contract double %d1, -0.7071067811865476
  %e2 = fmul contract double %d2, -0.7071067811865476
  %n1 = call double @__nv_erfc(double %e1)
  %n2 = call double @__nv_erfc(double %e2)
  %decay = fmul contract double %years, -0.0625
  %discount = call double @llvm.exp.f64(double %decay)
  %present = fmul contract double %strike, %discount
  %gain = fmul contract double %spot, %n1
  %cost = fmul contract double %present, %n2
  %twice = fsub contract double %gain, %cost
  %price = fmul contract double %twice, 0.5
  %price.slot = getelementptr inbounds double, ptr %prices, i64 %i
  store double %price, ptr %price.slot
  ret void
}

; x/2 * (1 + tanh(0.797885 x + 0.035677 x^3)), on eight values a thread.
define ptx_kernel void @gelu(ptr noalias %outputs, ptr noalias readonly %inputs) {
  %i = call i64 @thread()
  %x.slot = getelementptr inbounds <8 x half>, ptr %inputs, i64 %i
  %x = load <8 x half>, ptr %x.slot
  %square = fmul <8 x half> %x, %x
  %slope = call <8 x half> @llvm.fma.v8f16(<8 x half> %square, <8 x half> splat (half 0xH2891),
                                           <8 x half> splat (half 0xH3A62))
  %inner = fmul <8 x half> %x, %slope
  %tanh = call <8 x half> @llvm.tanh.v8f16(<8 x half> %inner)
  %midpoint = fmul <8 x half> %x, splat (half 0.5)
  %y = call <8 x half> @llvm.fma.v8f16(<8 x half> %midpoint, <8 x half> %tanh, <8 x half> %midpoint)
  %y.slot = getelementptr inbounds <8 x half>, ptr %outputs, i64 %i
  store <8 x half> %y, ptr %y.slot
  ret void
}

; The softened pull of all bodies on each. A body is x, y, z and its mass.
define ptx_kernel void @n_body(ptr noalias %pulls, ptr noalias readonly %bodies, i32 %count) {
entry:
  %i = call i64 @thread()
  %self.slot = getelementptr inbounds <4 x float>, ptr %bodies, i64 %i
  %self = load <4 x float>, ptr %self.slot
  br label %loop

loop:
  %index = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = phi float [ 0.0, %entry ], [ %x.next, %loop ]
  %y = phi float [ 0.0, %entry ], [ %y.next, %loop ]
  %z = phi float [ 0.0, %entry ], [ %z.next, %loop ]
  %j = zext i32 %index to i64
  %other.slot = getelementptr inbounds <4 x float>, ptr %bodies, i64 %j
  %other = load <4 x float>, ptr %other.slot
  %offset = fsub <4 x float> %other, %self
  %dx = extractelement <4 x float> %offset, i32 0
  %dy = extractelement <4 x float> %offset, i32 1
  %dz = extractelement <4 x float> %offset, i32 2
  %mass = extractelement <4 x float> %other, i32 3
  %xx = call float @llvm.fmuladd.f32(float %dx, float %dx, float 0.015625)
  %xxyy = call float @llvm.fmuladd.f32(float %dy, float %dy, float %xx)
  %square = call float @llvm.fmuladd.f32(float %dz, float %dz, float %xxyy)
  %falloff = call float @llvm.pow.f32(float %square, float -1.5)
  %force = fmul contract float %mass, %falloff
  %x.next = call float @llvm.fmuladd.f32(float %force, float %dx, float %x)
  %y.next = call float @llvm.fmuladd.f32(float %force, float %dy, float %y)
  %z.next = call float @llvm.fmuladd.f32(float %force, float %dz, float %z)
  %next = add nuw i32 %index, 1
  %more = icmp ult i32 %next, %count
  br i1 %more, label %loop, label %done

done:
  %pull.x = insertelement <4 x float> zeroinitializer, float %x.next, i32 0
  %pull.xy = insertelement <4 x float> %pull.x, float %y.next, i32 1
  %pull = insertelement <4 x float> %pull.xy, float %z.next, i32 2
  %pull.slot = getelementptr inbounds <4 x float>, ptr %pulls, i64 %i
  store <4 x float> %pull, ptr %pull.slot
  ret void
}
