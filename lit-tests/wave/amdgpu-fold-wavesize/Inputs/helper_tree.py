"""Prints helpers that each call the next 20 times with different constants, 8 deep."""

CALLS, DEPTH = 20, 8

print("declare i32 @llvm.amdgcn.wavefrontsize()")
print("""define internal i32 @level0(i32 %x) {
  %size = call i32 @llvm.amdgcn.wavefrontsize()
  %r = add i32 %size, %x
  ret i32 %r
}""")
for level in range(1, DEPTH):
    print(f"define internal i32 @level{level}(i32 %x) {{")
    print(f"  %sum0 = mul i32 %x, {CALLS}")
    for n in range(CALLS):
        print(f"  %argument{n} = add i32 %sum0, {n}")
        print(f"  %result{n} = call i32 @level{level - 1}(i32 %argument{n})")
        print(f"  %sum{n + 1} = add i32 %sum{n}, %result{n}")
    print(f"  ret i32 %sum{CALLS}\n}}")
for name, level in (("shallow", 1), ("deep", DEPTH - 1)):
    print(f"define i32 @{name}() {{")
    print(f"  %r = call i32 @level{level}(i32 0)\n  ret i32 %r\n}}")
