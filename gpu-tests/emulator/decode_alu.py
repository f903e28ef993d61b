"""Decodes ALU instructions: which operand is which, and which part of it is meant."""

import re
from collections.abc import Iterator

from emulator import library, manuals
from emulator.errors import Unsupported
from emulator.interface import Denormals, Format, Operand, Operation
from emulator.processors import Target
from emulator.spellings import defined_name
from emulator.syntax import Statement, lane_mask, operand, select_half

# The shift and the width.
SDWA_PARTS = {"DWORD": (0, 0), "WORD_0": (0, 16), "WORD_1": (16, 16)} | {
    f"BYTE_{n}": (8 * n, 8) for n in range(4)
}
# On GFX9 only these keep the other half of a 16-bit result's register.
PRESERVING_ON_GFX9 = re.compile(
    r"v_((mad|fma|div_fixup|min3|max3|med3|bitop3)_.16|(add|sub)_i16)"
)
# These ignore the denormal mode.
ALWAYS_FLUSHING = re.compile(r"V_MAD_|V_(RCP|RSQ|SQRT|EXP|LOG)_F32")
KEEPING_INPUTS = re.compile(r"V_CMP_CLASS_|V_DIV_FMAS_")
KEEPING_ON_GFX8 = re.compile(r"V_(MIN|MAX|MED)3?_F")


class AluDecoder:
    def __init__(self, statement: Statement, target: Target) -> None:
        self.statement, self.target = statement, target
        self.mnemonic = statement.mnemonic
        self.name = defined_name(self.mnemonic, target.generation)
        self.clamps = statement.take_flag("clamp")
        if self.clamps and not re.search(r"^(?!V_CMP).*_F(16|32|64)$", self.name):
            self.name, self.clamps = f"{self.name}_CLAMP", False
        self.compute = library.function(self.name)
        self.signature = manuals.signature(self.name)
        self.texts = list(statement.operands)
        if re.search("_f?mac_", self.mnemonic):
            self.texts.append(self.texts[0])

    def scalar(self) -> Operation:
        destination = self._destination()
        sources = self._sources(self.texts)
        if self.mnemonic == "s_cvt_hi_f32_f16":
            select_half(sources[0], True)
        if destination.format == Format.F16:
            destination.bits = 16
        operation = self._operation(destination, sources)
        operation.flags_in = operation.flags_out = operand("src_scc")
        return operation

    def vector(self) -> list[Operation]:
        if self.mnemonic.startswith("v_swap_"):
            pairs = (self.texts, self.texts[::-1])
            return [self._operation(operand(d), [operand(s)]) for d, s in pairs]
        if re.match(r"v_pk_|v_cvt_pk_?(rtz_)?b?f16_f32", self.mnemonic):
            return list(self._packed())
        if "_MIX" in self.name:
            return [self._mixed()]
        if not self.mnemonic.startswith("v_cmpx_"):
            return [self._ordinary()]
        # Up to GFX9, the mask goes to a named register as well as to EXEC.
        if self.target.generation >= 10:
            self.texts.insert(0, "exec")
        comparison = self._ordinary()
        to_exec = Operation.from_buffer_copy(comparison)
        to_exec.flags_out = lane_mask("exec", self.target.wave_size)
        return [comparison, to_exec]

    def _destination(self) -> Operand:
        result = self.signature.result
        return operand(self.texts.pop(0), result) if result else Operand()

    def _sources(self, texts: list[str]) -> list[Operand]:
        if len(texts) != len(self.signature.sources):
            raise Unsupported(f"the operands do not match those of {self.name}")
        return list(map(operand, texts, self.signature.sources))

    def _operation(self, destination: Operand, sources: list[Operand]) -> Operation:
        if ALWAYS_FLUSHING.match(self.name):
            exempt, rule = [destination, *sources], Denormals.FLUSHED
        elif self.target.generation == 8 and KEEPING_ON_GFX8.match(self.name):
            exempt, rule = [destination, *sources], Denormals.KEPT
        else:
            exempt = sources if KEEPING_INPUTS.match(self.name) else []
            rule = Denormals.KEPT
        for each in exempt:
            each.denormals = rule
        return Operation(
            compute=self.compute,
            destination=destination,
            sources=tuple(sources),
            clamps=self.clamps,
            immediate=self.statement.take_number("bitop3"),
        )

    def _ordinary(self) -> Operation:
        destination, flags_in, flags_out = self._destination(), Operand(), Operand()
        if self.signature.writes_flag:
            flags_out = lane_mask(self.texts.pop(0), self.target.wave_size)
        if self.signature.reads_flag:
            is_named = len(self.texts) > len(self.signature.sources)
            mask = self.texts.pop() if is_named else "vcc"
            flags_in = lane_mask(mask, self.target.wave_size)
        sources = self._sources(self.texts)
        if self.mnemonic.endswith("_sdwa"):
            self._select_sdwa_parts(destination, sources)
        else:
            self._select_halves(destination, sources)
        operation = self._operation(destination, sources)
        operation.flags_in, operation.flags_out = flags_in, flags_out
        return operation

    def _has_16_bit_result(self) -> bool:
        return (self.signature.result or "").endswith("16")

    def _select_sdwa_parts(self, destination: Operand, sources: list[Operand]) -> None:
        modifiers = self.statement.modifiers
        parts = {f"src{n}_sel": source for n, source in enumerate(sources)}
        for name, part in (parts | {"dst_sel": destination}).items():
            part.shift, part.bits = SDWA_PARTS[modifiers.pop(name, "DWORD")]
        if self._has_16_bit_result() and not destination.bits:
            destination.bits = 16
        unused = modifiers.pop("dst_unused", "UNUSED_PAD")
        if unused == "UNUSED_SEXT":
            raise Unsupported(f"dst_unused:{unused}")
        destination.preserves = unused == "UNUSED_PRESERVE"

    def _select_halves(self, destination: Operand, sources: list[Operand]) -> None:
        """By `op_sel`, whose last entry is the destination's."""
        is_listed = "op_sel" in self.statement.modifiers
        is_high = self.statement.take_bits("op_sel")
        for source, high in zip(sources, is_high, strict=False):
            if high:
                select_half(source, True)
        if self._has_16_bit_result() and not destination.bits:
            select_half(destination, is_listed and is_high[-1])
            destination.preserves = self.target.generation >= 10 or bool(
                self.target.generation == 9 and PRESERVING_ON_GFX9.match(self.mnemonic)
            )

    def _packed(self) -> Iterator[Operation]:
        """The operation on single values, once for each half of the destination."""
        take = self.statement.take_bits
        selections = take("op_sel"), take("op_sel_hi", 1)
        negations = take("neg_lo"), take("neg_hi")
        width = 16 if self._has_16_bit_result() else 32
        for half in (0, 1):
            destination = operand(self.texts[0], self.signature.result or "")
            if width == 16:
                select_half(destination, half)
            else:
                destination.value, destination.words = destination.value + half, 1
            if len(self.signature.sources) == 1:
                # Each source gives one half of the result.
                sources = self._sources([self.texts[1 + half]])
                sources[0].bits, sources[0].shift = 32, 32 * selections[0][half]
            else:
                sources = self._sources(self.texts[1:])
                for n, source in enumerate(sources):
                    source.bits, source.shift = width, width * selections[half][n]
                    source.flipped = negations[half][n] << (width - 1)
            yield self._operation(destination, sources)

    def _mixed(self) -> Operation:
        """Each source is a float, or either half of its register."""
        destination, sources = self._destination(), []
        if self._has_16_bit_result():
            select_half(destination, "MIXHI" in self.name)
        is_high, is_half = map(self.statement.take_bits, ("op_sel", "op_sel_hi"))
        for n, text in enumerate(self.texts):
            source = operand(text, "f16" if is_half[n] else "f32")
            if is_half[n]:
                select_half(source, is_high[n] or source.shift > 0)
                source.widens = True
            sources.append(source)
        return self._operation(destination, sources)
