"""Prints a module that calls each of C's real functions, in each type."""

from spellings import C_SUFFIXES, c_symbol

# The result and then the parameters: x is real, d a long double, i an int, l a long,
# p a pointer and v void.
PROTOTYPES = {
    "xx": "acos asin atan cos sin tan acosh asinh atanh cosh sinh tanh exp exp2 exp10 "
    "expm1 log log10 log1p log2 logb cbrt fabs sqrt rsqrt erf erfc lgamma tgamma ceil "
    "floor nearbyint rint round roundeven trunc j0 j1 y0 y1 sinpi cospi",
    "xxx": "atan2 hypot pow fmod remainder copysign nextafter fdim fmax fmin fmaximum "
    "fminimum fmaximum_num fminimum_num",
    "xxxx": "fma",
    "xxd": "nexttoward",
    "xxi": "ldexp scalbn",
    "xxl": "scalbln",
    "xix": "jn yn",
    "ix": "ilogb",
    "lx": "lrint llrint lround llround",
    "xp": "nan",
    "xxp": "frexp modf lgamma_r",
    "xxxp": "remquo",
    "vxpp": "sincos sincospi",
}
TYPES = {"d": "double", "i": "i32", "l": "i64", "p": "ptr", "v": "void"}


def main() -> None:
    for real in C_SUFFIXES:
        for prototype, names in PROTOTYPES.items():
            result, *types = (TYPES.get(letter, real) for letter in prototype)
            parameters = ", ".join(
                f"{ty} %{v}" for ty, v in zip(types, "abc", strict=False)
            )
            keep, kept = ("", "") if result == "void" else ("%r = ", "%r")
            for name in names.split():
                symbol = c_symbol(name, real)
                print(f"declare {result} @{symbol}({parameters})")
                print(f"define {result} @our_{symbol}({parameters}) {{")
                print(f"  {keep}call {result} @{symbol}({parameters})")
                print(f"  ret {result} {kept}\n}}")


if __name__ == "__main__":
    main()
