"""The processors that can be emulated."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Processor:
    name: str
    generation: int
    packs_ids: bool
    """Whether v0 holds the work-item's index along all three axes."""


@dataclass(frozen=True)
class Target:
    """All that the meaning of an instruction depends on."""

    generation: int
    wave_size: int


# By the low byte of the ELF header's flags.
PROCESSORS = {
    0x2A: Processor("gfx803", 8, packs_ids=False),
    0x2C: Processor("gfx900", 9, packs_ids=False),
    0x2F: Processor("gfx906", 9, packs_ids=False),
    0x3F: Processor("gfx90a", 9, packs_ids=True),
    0x4C: Processor("gfx942", 9, packs_ids=True),
    0x4F: Processor("gfx950", 9, packs_ids=True),
    0x36: Processor("gfx1030", 10, packs_ids=False),
    0x41: Processor("gfx1100", 11, packs_ids=True),
    0x4E: Processor("gfx1201", 12, packs_ids=True),
}
