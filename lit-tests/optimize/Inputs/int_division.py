"""Prints the loops that int_division.c calls. Each divides an array of i64 in place."""

# For each kind, how an operand and the result are made, and the type of the division.
KINDS = {
    "wide": ("%{0}.in = add i64 %{0}, 0", "%out = add i64 %q, 0", "i64"),
    "short": (
        "%{0}.in = trunc i64 %{0} to i32",
        "%out = {extend} i32 %q to i64",
        "i32",
    ),
    "extended": (
        "%{0}.low = trunc i64 %{0} to i32\n  %{0}.in = {extend} i32 %{0}.low to i64",
        "%out = add i64 %q, 0",
        "i64",
    ),
}

for kind, (operand, result, ty) in KINDS.items():
    for opcode in ("udiv", "urem", "sdiv", "srem"):
        extend = "sext" if opcode[0] == "s" else "zext"
        print(f"""
define void @{opcode}_{kind}(ptr %numbers, i64 %d, i64 %count) {{
entry:
  {operand.format("d", extend=extend)}
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %divide ]
  %more = icmp ult i64 %i, %count
  br i1 %more, label %divide, label %done
divide:
  %slot = getelementptr i64, ptr %numbers, i64 %i
  %n = load i64, ptr %slot
  {operand.format("n", extend=extend)}
  %q = {opcode} {ty} %n.in, %d.in
  {result.format(extend=extend)}
  store i64 %out, ptr %slot
  %next = add i64 %i, 1
  br label %loop
done:
  ret void
}}""")
