"""Reads a code object's file: its loaded bytes, symbols, metadata and assembly."""

import os
import re
import struct
import subprocess
from pathlib import Path
from typing import Any

import msgpack
import numpy as np
from elftools.elf.elffile import ELFFile

from emulator.errors import EmulatorError, Unsupported
from emulator.interface import IMAGE
from emulator.processors import PROCESSORS

BASE = IMAGE << 32
R_AMDGPU_ABS64, R_AMDGPU_RELATIVE64 = 3, 13
NT_AMDGPU_METADATA = 32
LISTING_LINE = re.compile(r"^\t(.*)// ([0-9A-F]+):((?: [0-9A-F]{8})+)", re.MULTILINE)


def _objdump(path: Path) -> str:
    config = os.environ.get("LLVM_CONFIG") or "llvm-config-22"
    tools = Path(subprocess.check_output([config, "--bindir"], text=True).strip())
    return subprocess.check_output([tools / "llvm-objdump", "-d", path], text=True)


class Image:
    """Offsets count from `BASE`, where the image is loaded."""

    def __init__(self, path: Path) -> None:
        with path.open("rb") as file:
            elf: Any = ELFFile(file)
            if elf["e_machine"] != "EM_AMDGPU" or elf["e_type"] != "ET_DYN":
                raise EmulatorError(f"{path} is not a linked AMD code object")
            if (machine := elf["e_flags"] & 0xFF) not in PROCESSORS:
                raise Unsupported(f"{path} is for the unknown processor {machine:#x}")
            self.processor = PROCESSORS[machine]
            self._load(elf)
            self._link(elf)
            self._read_metadata(elf)
        # The text and the size in bytes of the instruction at each offset.
        self.assembly = {
            int(offset, 16): (text.rstrip(), 4 * words.count(" "))
            for text, offset, words in LISTING_LINE.findall(_objdump(path))
        }

    def _load(self, elf: Any) -> None:
        segments = list(elf.iter_segments("PT_LOAD"))
        size = max(segment["p_vaddr"] + segment["p_memsz"] for segment in segments)
        self.bytes = np.zeros(size, np.uint8)
        for segment in segments:
            data = np.frombuffer(segment.data(), np.uint8)
            self.bytes[segment["p_vaddr"] :][: data.size] = data

    def _link(self, elf: Any) -> None:
        symbols = list(elf.get_section_by_name(".dynsym").iter_symbols())
        if undefined := [s.name for s in symbols[1:] if s["st_shndx"] == "SHN_UNDEF"]:
            raise EmulatorError(f"undefined symbols: {', '.join(undefined)}")
        self.symbols = {symbol.name: symbol["st_value"] for symbol in symbols}
        for section in elf.iter_sections("SHT_RELA"):
            for entry in section.iter_relocations():
                if entry["r_info_type"] not in (R_AMDGPU_ABS64, R_AMDGPU_RELATIVE64):
                    raise Unsupported(f"a relocation of type {entry['r_info_type']}")
                offset = symbols[entry["r_info_sym"]]["st_value"] + entry["r_addend"]
                struct.pack_into(
                    "<Q", self.bytes.data, entry["r_offset"], BASE + offset
                )

    def _read_metadata(self, elf: Any) -> None:
        self.kernels: dict[str, dict[str, Any]] = {
            kernel[".name"]: kernel
            for note in elf.get_section_by_name(".note").iter_notes()
            if note["n_type"] == NT_AMDGPU_METADATA
            for kernel in msgpack.unpackb(note["n_descdata"])["amdhsa.kernels"]
        }
