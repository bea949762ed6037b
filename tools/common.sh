# shellcheck shell=bash
# What the scripts beside this one share. It prints only to standard error, and reads no input.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# install_packages SECTION... installs what is missing of those sections of packages.txt.
# Without apt it can only list them.
install_packages() {
  local section package what missing=() list=() sudo=()
  for section in "$@"; do
    while read -r package what; do
      if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed ]]; then
        missing+=("$package")
        list+=("  ${what:-$package} (in Debian, $package)")
      fi
    done < <(sed -n "/^\[$section\]/,/^\$/{/^[a-z]/p}" "$root/tools/packages.txt")
  done
  ((${#missing[@]} > 0)) || return 0

  if ! command -v apt-get >/dev/null; then
    # A build that has been configured has found its libraries.
    [[ $* == build && -f $root/build/build.ninja ]] ||
      printf '%s\n' "This system has no apt. Install these yourself, with their headers:" \
        "${list[@]}" "Going on, in case you have them already." >&2
    return 0
  fi
  echo "Installing Debian packages: ${missing[*]}" >&2
  ((EUID == 0)) || sudo=(sudo)
  "${sudo[@]}" apt-get update -qq >&2 </dev/null
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null || {
    printf '%s\n' "apt could not install these. Install them yourself, and then build with CMake:" \
      "${list[@]}" >&2
    return 1
  }
}

# use_wine FOLDER makes Wine use a prefix of its own, quietly and with no display.
use_wine() {
  export WINEPREFIX=$1 WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe=
  unset DISPLAY WAYLAND_DISPLAY
}

# configure FOLDER [CMAKE_OPTION...]
configure() {
  cmake -S "$root" -B "$root/$1" -G Ninja --log-level=WARNING "${@:2}" >&2 </dev/null
}

# build FOLDER [TARGET...] prints nothing if there is nothing to do.
build() {
  ninja -C "$root/$1" -j "$(nproc)" "${@:2}" </dev/null |
    sed -uE '/^ninja: (Entering|no work)|Re-checking globbed/d' >&2
}
