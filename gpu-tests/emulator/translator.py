"""Translates an instruction's pseudocode to the body of a C++ function of a `Lane`.

Every variable is a bit pattern of 64 bits, which a suffix such as `.f32` interprets.
"""

import re
from collections.abc import Container

from emulator.errors import Unsupported

TOKEN = re.compile(
    r"\d+'[UIBF]\b"  # A cast.
    r"|(?:\d+')?(?:0x[0-9a-f]+|\d+\.\d+|\d+)[ULF]*"
    r"|\w+|<<|>>|<>|[<>=!+-]=|&&|\|\||\S"
)
# From the loosest binding to the tightest.
OPERATORS = ("||", "&&", "|", "^", "&", "== != <>", "< > <= >=", "<< >>", "+ -", "*")
LANE_VARIABLES = ("S0", "S1", "S2", "D0", "FLAG", "EXEC", "SIMM32", "laneId")
END = "end of text"


def _cpp_type(letter: str, width: int) -> str:
    """The narrowest that holds the pseudocode's type."""
    rounded = max(8, 1 << (width - 1).bit_length())
    if rounded > 128:
        raise Unsupported(f"a type of {width} bits")
    return f"{letter.lower().replace('b', 'u')}{rounded}"


def _parse_type(name: str) -> tuple[str, int]:
    if not re.fullmatch(r"[biuf]\d+", name):
        raise Unsupported(f"the type {name}")
    return name[0], int(name[1:])


def _interpreted(value: str, type_name: str) -> str:
    letter, width = _parse_type(type_name)
    if width not in (8, 16, 32, 64):
        value = f"slice({value}, {width - 1}, 0)"
        value = f"sign_extend({value}, {width})" if letter == "i" else value
    return f"as<{_cpp_type(letter, width)}>({value})"


def _literal(token: str) -> str:
    width, _, number = token.rpartition("'")
    if not width:
        return number
    letter = "f" if "." in number else "u" if "U" in number else "i"
    return f"{_cpp_type(letter, int(width))}({number})"


class Translator:
    """A recursive-descent parser whose methods return C++."""

    def __init__(
        self, text: str, builtins: Container[str], instructions: Container[str]
    ) -> None:
        self.tokens: list[str] = [END, *reversed(TOKEN.findall(text))]
        self.builtins, self.instructions = builtins, instructions
        self.locals: set[str] = set()

    def body(self) -> str:
        statements = self._block()
        self._expect(END)
        declarations = "".join(f"u64 {name} = 0;\n" for name in sorted(self.locals))
        return declarations + statements

    def _next(self) -> str:
        if len(self.tokens) == 1:
            raise Unsupported("the pseudocode ends early")
        return self.tokens.pop()

    def _accept(self, *choices: str) -> str | None:
        return self.tokens.pop() if self.tokens[-1] in choices else None

    def _expect(self, *choices: str) -> str:
        if not (token := self._accept(*choices)):
            raise Unsupported(f"{self.tokens[-1]} in place of {choices[0]}")
        return token

    def _variable(self, name: str) -> str:
        if name in LANE_VARIABLES:
            return f"lane.{name}"
        if name not in self.locals:
            raise Unsupported(f"the variable {name}")
        return name

    def _new_local(self) -> str:
        name = self._next()
        if not re.fullmatch(r"[a-zA-Z]*[a-z]\w*", name):
            raise Unsupported(f"an assignment to {name}")
        self.locals.add(name)
        return name

    def _list(self, closing: str) -> str:
        items = [self._expression()]
        while self._expect(",", closing) == ",":
            items.append(self._expression())
        return ", ".join(items)

    def _bit_range(self) -> str:
        high = self._expression()
        low = self._expression() if self._accept(":") else high
        self._expect("]")
        return f"{high}, {low}"

    def _call(self, name: str) -> str:
        arguments = self._list(")")
        if conversion := re.fullmatch(r"[fiu]\d+_to_([fiu](8|16|32|64))", name):
            return f"convert<{conversion[1]}>({arguments})"
        if name.upper() in self.instructions:
            return f"call(lane_{name.upper()}, {arguments})"
        if name not in self.builtins:
            raise Unsupported(f"the function {name}")
        return f"builtin::{name}({arguments})"

    def _primary(self) -> str:
        token = self._next()
        if token == "(":
            return f"({self._list(')')})"
        if token == "{":
            return f"concatenate({self._list('}')})"
        if cast := re.fullmatch(r"(\d+)'([UIBF])", token):
            self._expect("(")
            return f"cast<{_cpp_type(cast[2], int(cast[1]))}>({self._list(')')})"
        if token[0].isdigit():
            return _literal(token)
        return self._call(token) if self._accept("(") else self._variable(token)

    def _unary(self) -> str:
        if operator := self._accept("-", "+", "~", "!"):
            return f"({operator}{self._unary()})"
        value = self._primary()
        while suffix := self._accept(".", "["):
            if suffix == ".":
                value = _interpreted(value, self._next())
            else:
                value = f"slice({value}, {self._bit_range()})"
        return value

    def _binary(self, level: int) -> str:
        if level == len(OPERATORS):
            return self._unary()
        left = self._binary(level + 1)
        while operator := self._accept(*OPERATORS[level].split()):
            right = self._binary(level + 1)
            if operator == "<>":
                left = f"({left} < {right} || {left} > {right})"
            elif operator == "<<":
                left = f"shift_left({left}, {right})"
            else:
                left = f"({left} {operator} {right})"
        return left

    def _expression(self) -> str:
        value = self._binary(0)
        if not self._accept("?"):
            return value
        chosen = self._expression()
        self._expect(":")
        return f"({value} ? {chosen} : {self._expression()})"

    def _assignment(self) -> str:
        is_lane_variable = self.tokens[-1] in LANE_VARIABLES
        whole = self._variable(self._next() if is_lane_variable else self._new_local())
        old, bits, letter, width = whole, None, "b", 64
        while suffix := self._accept(".", "["):
            if suffix == ".":
                letter, width = _parse_type(self._next())
                old = _interpreted(old, f"{letter}{width}")
            else:
                bits = self._bit_range()
                old = f"slice({old}, {bits})"
        operator, value = self._expect("=", "+=", "-="), self._expression()
        if operator != "=":
            value = f"{old} {operator[0]} {value}"
        if letter == "f":
            value = f"f{width}({value})"
        return f"set_slice({whole}, {bits or f'{width - 1}, 0'}, {value});"

    def _conditional(self) -> str:
        condition = self._expression()
        self._expect("then")
        first = f"if ({condition}) {{\n{self._block()}}}"
        ending = self._expect("endif", "elsif", "else")
        if ending == "elsif":
            return f"{first} else {self._conditional()}"
        if ending == "else":
            first += f" else {{\n{self._block()}}}"
            self._expect("endif")
        return first

    def _loop(self) -> str:
        counter = self._new_local()
        self._expect("in")
        first = self._expression()
        self._expect(":")
        last = self._expression()
        self._expect("do")
        body = self._block()
        self._expect("endfor")
        header = f"{counter} = {first}; {counter} <= {last}; {counter}++"
        return f"for ({header}) {{\n{body}}}"

    def _statement(self) -> str:
        if self._accept("declare"):
            self._new_local()
            self._expect(":")
            self._next()
            return self._expect(";")
        if self._accept("if"):
            return self._conditional()
        if self._accept("for"):
            return self._loop()
        return "break;" if self._accept("break") else self._assignment()

    def _block(self) -> str:
        lines = ""
        while self.tokens[-1] not in (END, "endif", "elsif", "else", "endfor"):
            if not self._accept(";"):
                lines += self._statement() + "\n"
        return lines
