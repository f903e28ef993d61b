"""Prints a function for each kind of copy, and the table that transfers.c reads."""

import itertools

FUNCTIONS = ("memcpy", "memmove", "memset")
ANY_SIZE = 0
# Size, the two alignments, and attributes.
SHAPES = [
    *(
        (size, *pair, "")
        for size in (ANY_SIZE, 128, 255, 655)
        for pair in ((1, 1), (2, 16), (4, 4), (8, 8), (16, 16))
    ),
    *((size, 16, 16, "") for size in (16, 31, 65, 640)),
    (136, 16, 8, "optsize"),
]

print("%row = type { ptr, i32, i32, i32, i32 }")
rows = []
for function, (size, to, source, attributes) in itertools.product(FUNCTIONS, SHAPES):
    name = f"@{function}_{size}_{to}_{source}"
    callee, second = f"{function}.p0.p0", f"ptr align {source} %from"
    if function == "memset":
        callee, second = "memset.p0", "i8 %byte"
    print(f"""define void {name}(ptr %to, ptr %from, i32 %size, i8 %byte) {attributes} {{
  call void @llvm.{callee}.i32(ptr align {to} %to, {second}, i32 {size or "%size"}, i1 false)
  ret void
}}""")
    numbers = (FUNCTIONS.index(function), size, to, source)
    rows.append(f"%row {{ ptr {name}, {', '.join(f'i32 {n}' for n in numbers)} }}")

print(f"""declare void @llvm.memcpy.p0.p0.i32(ptr, ptr, i32, i1)
declare void @llvm.memmove.p0.p0.i32(ptr, ptr, i32, i1)
declare void @llvm.memset.p0.i32(ptr, i8, i32, i1)
@row_count = global i32 {len(rows)}
@rows = global [{len(rows)} x %row] [{", ".join(rows)}]""")
