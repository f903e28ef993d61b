"""Prints a function for each kind of array, and the table that arrays.c reads.

Each copies `%bytes` to the stack, does `a[i] = a[j]; a[0] = a[length - 1]`, and copies back.
"""

SIZES = {"i8": 1, "i16": 2, "half": 2, "i32": 4, "float": 4, "double": 8, "ptr": 8}
ARRAYS = [
    (ty, length)
    for ty, size in SIZES.items()
    for length in (2, 3, 7, 16)
    if size * length <= 32
]

print("%row = type { ptr, i32, i32 }")
rows = []
for ty, length in ARRAYS:
    name, size = f"@{ty}_{length}", SIZES[ty] * length
    # Element j is reached from the last one, through a field and a negative index.
    print(f"""define void {name}(ptr %bytes, i32 %i, i32 %j) {{
  %array = alloca [{length} x {ty}]
  call void @llvm.memcpy.p0.p0.i64(ptr %array, ptr %bytes, i64 {size}, i1 false)
  %to = getelementptr [{length} x {ty}], ptr %array, i32 0, i32 %i
  %last = getelementptr {ty}, ptr %array, i64 {length - 1}
  %back = sub i32 %j, {length}
  %short = trunc i32 %back to i8
  %from = getelementptr {{ {ty}, [0 x {ty}] }}, ptr %last, i32 0, i32 1, i8 %short
  %x = load {ty}, ptr %from
  store {ty} %x, ptr %to
  %y = load {ty}, ptr %last
  store {ty} %y, ptr %array
  call void @llvm.memcpy.p0.p0.i64(ptr %bytes, ptr %array, i64 {size}, i1 false)
  ret void
}}""")
    rows.append(f"%row {{ ptr {name}, i32 {SIZES[ty]}, i32 {length} }}")

print(f"""declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
@row_count = global i32 {len(rows)}
@rows = global [{len(rows)} x %row] [{", ".join(rows)}]""")
