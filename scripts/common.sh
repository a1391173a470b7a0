# shellcheck shell=bash
# Shared by the other scripts and .ci/run. Progress goes to standard error, which keeps standard
# output for Petri's own.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build_folder=$root/build

# install_packages GROUP...: installs what the machine lacks of those groups in scripts/packages.
install_packages() {
  local wanted missing=() package as_root=()
  read -ra wanted <<<"$(for group in "$@"; do sed -n "s/^$group://p" "$root/scripts/packages"; done | xargs)"
  if ! command -v apt-get >/dev/null; then
    echo "Petri needs this system's equivalents of these Debian packages: ${wanted[*]}" >&2
    return
  fi
  for package in "${wanted[@]}"; do
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "Petri needs packages, and there is no sudo; as root, run: apt-get install ${missing[*]}" >&2
      exit 3
    fi
    as_root=(sudo)
  fi
  echo "Installing ${missing[*]}" >&2
  # One unreachable package source should not stop an install that does not need it.
  "${as_root[@]}" apt-get update -qq >&2 </dev/null || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    "${missing[@]}" >&2 </dev/null
}

# install_from_conda_forge FOLDER WHAT ARGUMENT...: has micromamba fill the folder, once. WHAT is for the messages.
install_from_conda_forge() {
  [[ ! -e $1/installed ]] || return 0
  if ! command -v micromamba >/dev/null; then
    echo "This script needs $2, and fetches that with micromamba. Install micromamba, as" \
      "https://mamba.readthedocs.io describes." >&2
    exit 3
  fi
  echo "Installing $2" >&2
  rm -rf "$1"
  micromamba create --yes --quiet --prefix "$1" --override-channels --channel conda-forge "${@:3}" >&2
  touch "$1/installed"
}

# configure [CMAKE OPTION]...: sets up the build, with each folder compiled as one unit, which is much quicker.
configure() {
  CMAKE_GENERATOR=Ninja cmake -S "$root" -B "$build_folder" --log-level=WARNING -DCMAKE_BUILD_TYPE=Release \
    -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 "$@" >&2 </dev/null
}

# build TARGET
build() {
  cmake --build "$build_folder" --parallel "$(nproc)" --target "$1" >&2 </dev/null
}
