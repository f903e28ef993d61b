# shellcheck shell=bash
# Sourced by the other scripts, which then run in the repository's root.
set -euo pipefail

# A script's help is the comment that opens it.
if [[ ${1:-} == -h || ${1:-} == --help ]]; then
  sed -n '1d; /^# shellcheck/q; s/^# //p' "$0"
  exit
fi

unset CDPATH
caller=$PWD
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
tools=$root/.tools
default_llvm=22
supported_llvms=(22 21 20 19 18)
cd "$root"

# Makes the path in each named variable absolute, as seen from where the script was called.
make_absolute() {
  local name
  for name in "$@"; do
    [[ -z ${!name:-} || ${!name} == /* ]] || printf -v "$name" %s "$caller/${!name}"
  done
}

make_absolute CARGO_TARGET_DIR DESTDIR GPUPASSES_LIBDEVICE GPUPASSES_ROCM_BITCODE
# Without a slash it is a command on PATH.
[[ ${LLVM_CONFIG:-} != */* ]] || make_absolute LLVM_CONFIG

say() { printf '%s\n' "$*" >&2; }

die() {
  say "error: $*"
  exit 1
}

# The major version of the LLVM that an llvm-config belongs to.
major_of() { "$1" --version 2>/dev/null | cut -d. -f1; }

# Prints the major version to work with: the one given, else LLVM_CONFIG's, else the default.
wanted_llvm() {
  local major=${1:-$default_llvm} supported
  if [[ -z ${1:-} && -n ${LLVM_CONFIG:-} ]]; then
    major=$(major_of "$LLVM_CONFIG") || die "LLVM_CONFIG=$LLVM_CONFIG is no working llvm-config"
  fi
  for supported in "${supported_llvms[@]}"; do
    [[ $major == "$supported" ]] && echo "$major" && return
  done
  die "gpupasses needs LLVM ${supported_llvms[-1]} to ${supported_llvms[0]}, not '$major'"
}

# Sets up the tools for an LLVM major, and puts them into this shell's environment.
use_llvm() {
  local major
  major=$(wanted_llvm "${1:-}")
  scripts/setup "$major"
  # shellcheck source=/dev/null
  source "$tools/env-$major"
}

# Installs Python packages into .tools/python, unless the file named first already exists there.
pip_install() {
  local marker=$1
  shift
  [[ -e $tools/python/$marker ]] && return
  say "Installing from PyPI into .tools/python: $*"
  # pip would leave out the folders that an earlier install made, so the result is merged in.
  local staging
  staging=$(mktemp -d)
  PIP_ROOT_USER_ACTION=ignore python3 -m pip install --quiet --disable-pip-version-check \
    --no-warn-conflicts --target "$staging" "$@"
  mkdir -p "$tools/python"
  cp -a "$staging/." "$tools/python"
  rm -rf "$staging"
}

as_root() {
  if [[ $(id -u) == 0 ]]; then "$@"; else sudo "$@"; fi
}

# Installs Debian packages, and fails where apt is absent or lacks one of them.
apt_install() {
  command -v apt-get >/dev/null || return 1
  [[ $(id -u) == 0 ]] || command -v sudo >/dev/null || return 1
  say "Installing with apt, if it has them: $*"
  as_root apt-get update -qq || return 1
  apt-get install --simulate "$@" >/dev/null 2>&1 || return 1
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@" >/dev/null
}

# Creates the conda environment .tools/NAME, and fails where no conda tool is installed.
conda_install() {
  local name=$1 conda
  shift
  conda=$(command -v micromamba || command -v mamba || command -v conda) || return 1
  say "Installing from conda-forge into .tools/$name: $*"
  "$conda" create --yes --quiet --prefix "$tools/$name" --override-channels --channel conda-forge "$@" >/dev/null
}

# Installs what the self-contained command needs beyond LLVM itself. Call `use_llvm` first.
install_static_lld() {
  [[ -e $("$LLVM_CONFIG" --libdir)/liblldELF.a ]] || apt_install "liblld-$default_llvm-dev" ||
    die "install the static libraries of lld $default_llvm"
}

# Sets `version` and `llvm_major` to those of a built gpupasses command.
read_versions() {
  local line
  line=$("$1" --version)
  # shellcheck disable=SC2034 # The caller reads them.
  read -r _ version _ llvm_major <<<"${line//[()]/}"
}

# Prints the folder with the source of Rust's library, or nothing.
rust_library_source() {
  local prefix
  for prefix in "$(rustc --print sysroot)" "$tools/rust-src"; do
    [[ -d $prefix/lib/rustlib/src/rust/library ]] && echo "$prefix/lib/rustlib/src/rust/library" && break
  done
  return 0
}
