"""Prints functions that load pieces and then store them, and the table that runs.c reads."""

import itertools

SIZES = {"i8": 1, "half": 2, "float": 4, "i64": 8, "i128": 16}
RUNS = [
    *(["i8"] * count for count in (16, 19, 64, 85)),
    ["i128"],
    ["i8", "i64", "half", "float", "i8", "i128"],
]

print("%row = type { ptr, i64 }")
rows: list[str] = []
for types, step in itertools.product(RUNS, (1, -1)):
    name = f"@run{len(rows)}"
    *offsets, size = itertools.accumulate((SIZES[ty] for ty in types), initial=0)
    pieces = list(zip(types, offsets, strict=True))[::step]
    print(f"define void {name}(ptr %to, ptr %from) {{")
    for ty, at in pieces:
        print(f"  %from{at} = getelementptr i8, ptr %from, i64 {at}")
        print(f"  %x{at} = load {ty}, ptr %from{at}, align 1")
    for ty, at in pieces:
        print(f"  %to{at} = getelementptr i8, ptr %to, i64 {at}")
        print(f"  store {ty} %x{at}, ptr %to{at}, align 1")
    print("  ret void\n}")
    rows.append(f"%row {{ ptr {name}, i64 {size} }}")

print(f"""declare i8 @read_i8(ptr)
declare i32 @read_i32(ptr)
@row_count = global i32 {len(rows)}
@rows = global [{len(rows)} x %row] [{", ".join(rows)}]""")
