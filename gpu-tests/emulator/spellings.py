"""Finds the definition for a mnemonic that the manuals have under another name."""

import re

# The encoding changes nothing; nor does a multiply-add's constant or accumulator, once
# it is an operand like the others.
EVERYWHERE = (
    (r"_(E32|E64|SDWA)$", ""),
    (r"^V_(DUAL|PK|S)_", "V_"),
    (r"^V_CMPX_", "V_CMP_"),
    (r"^._FMA(C|AK|MK)_", "V_FMA_"),
    (r"^V_MA(C|DAK|DMK)_", "V_MAD_"),
    (r"^V_(MAD|FMA|DIV_FIXUP)_LEGACY_(.16)", r"V_\1_\2"),
    (r"^V_ACCVGPR_\w+", "V_MOV_B32"),
    (r"^V_SWAP_", "V_MOV_"),
    (r"^V_RCP_IFLAG_", "V_RCP_"),
    (r"^V_CVT_PK_?RTZ_", "V_CVT_RTZ_"),
    (r"^V_CVT_PK_(B?F16_F32)", r"V_CVT_\1"),
    (r"^S_CVT_HI_", "S_CVT_"),
    (r"^S_(AND|OR)N1_", r"S_\1_NOT0_"),
    (r"^S_(AND|OR)N2_", r"S_\1_NOT1_"),
)
# GFX8 has no addition without a carry.
ON_GFX8 = ((r"^V_((ADD|SUB)(C|B|REV|BREV)?)_U32", r"V_\1_CO_U32"),)


def defined_name(mnemonic: str, generation: int) -> str:
    name = mnemonic.upper()
    for pattern, replacement in EVERYWHERE + (ON_GFX8 if generation == 8 else ()):
        name = re.sub(pattern, replacement, name)
    return name
