# shellcheck shell=bash
# Set-up that tools/run, tools/test and .ci/run share. Source it. All that it prints goes to standard error, and it
# leaves standard input alone.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(
  g++ cmake ninja-build ccache lld llvm-19-dev libfmt-dev libgtest-dev libgmock-dev libbenchmark-dev libgmp-dev libicu-dev
  libboost-context-dev libxxhash-dev nlohmann-json3-dev libzstd-dev zlib1g-dev
)

# Installs those of the given Debian packages that are missing.
install_packages() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian, so nothing is installed. The build needs what Debian calls: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing: ${missing[*]}" >&2
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "That needs root, and there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
      return 1
    fi
    as_root=(sudo)
  fi
  {
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}"
  } >&2 </dev/null
}

# Builds a target in build/, installing and configuring first if need be. KATACHI_WERROR=ON makes warnings errors.
build() {
  install_packages "${build_packages[@]}"
  {
    if [[ ! -f $root/build/build.ninja && ! -f $root/build/Makefile ]]; then
      CMAKE_GENERATOR=Ninja cmake -S "$root" -B "$root/build" --log-level=WARNING
    fi
    if [[ -n ${KATACHI_WERROR:-} ]]; then
      cmake -S "$root" -B "$root/build" --log-level=WARNING "-DKATACHI_WERROR=$KATACHI_WERROR"
    fi
    cmake --build "$root/build" --target "$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"
  } >&2 </dev/null
}
