# Usage: bash complete.bash SCRIPT WORD...
# Prints what bash offers for the last word of `gpupasses WORD...`.
source "$1"
COMP_WORDS=(gpupasses "${@:2}")
COMP_CWORD=$(($# - 1))
_gpupasses gpupasses "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
echo "${COMPREPLY[*]}"
