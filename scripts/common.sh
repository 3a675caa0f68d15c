# shellcheck shell=bash
# Shared by the scripts: installing missing packages and building. Everything here prints to stderr,
# so that stdout belongs to the program that a script ends up running.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${JUDGE_BUILD_DIR:-$root/build}

# Prints the packages of the named sections of packages.txt, one requirement a line.
requirements() {
  local section
  for section in "$@"; do
    sed -n -e 's/ *#.*//' -e "s/^$section  *//p" "$root/scripts/packages.txt"
  done
}

is_debian() {
  command -v apt-get >/dev/null && command -v dpkg-query >/dev/null
}

# Prints the requirements of which no alternative is installed.
missing_requirements() {
  local installed alternatives package
  installed=$'\n'$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' | sed -n 's/^installed //p')$'\n'
  requirements "$@" | while read -r alternatives; do
    for package in $alternatives; do
      [[ $installed == *$'\n'$package$'\n'* ]] && continue 2
    done
    echo "$alternatives"
  done
}

# Prints the first of the given packages that this release of the distribution offers.
first_available() {
  local package
  for package in "$@"; do
    if [[ $(LC_ALL=C apt-cache policy "$package") == *'Candidate: '[0-9]* ]]; then
      echo "$package"
      return
    fi
  done
  echo "$1"
}

install_missing() {
  if ! is_debian; then
    if [[ ! -e $build/build.ninja ]]; then
      echo "This is not Debian or Ubuntu. Install your system's equivalents of these packages:" >&2
      requirements "$@" | sed 's/ .*//; s/^/  /' >&2
    fi
    return
  fi
  local missing alternatives packages=() as_root=()
  missing=$(missing_requirements "$@")
  [[ -n $missing ]] || return 0
  if [[ $(id -u) != 0 ]]; then
    if ! command -v sudo >/dev/null; then
      echo "Packages are missing and there is no sudo. Have an administrator run:" >&2
      echo "  apt-get install $(cut -d' ' -f1 <<<"$missing" | xargs)" >&2
      exit 2
    fi
    as_root=(sudo)
  fi
  echo "Installing missing packages..." >&2
  "${as_root[@]}" apt-get update -qq >&2 </dev/null || echo "Going on with the package lists as they are." >&2
  while read -ra alternatives; do
    packages+=("$(first_available "${alternatives[@]}")")
  done <<<"$missing"
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${packages[@]}" >&2 </dev/null || exit 2
}

# Runs a build step, and shows its output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1 </dev/null) || {
    echo "$output" >&2
    exit 3
  }
}

configure() {
  mkdir -p "$build"
  quietly flock "$build" cmake -S "$root" -B "$build" -G Ninja "$@"
}

# Passes on nothing of ninja's output if there is no work, else a progress line; and all of it to the file $1.
report_progress() {
  local line busy=
  while IFS= read -r line; do
    echo "$line" >>"$1"
    [[ $line == '['*'] '[BL]* ]] || continue
    [[ -n $busy ]] || printf 'Building...' >&2
    busy=yes
    [[ ! -t 2 ]] || printf '\rBuilding... %s' "${line%% *}" >&2
  done
  [[ -z $busy ]] || echo >&2
}

build_target() {
  local log status=0
  log=$(mktemp)
  # Several scripts started at once must not build in the same folder together.
  flock "$build" ninja -C "$build" -j "$(nproc)" "$1" 2>&1 </dev/null | report_progress "$log" || status=$?
  [[ $status == 0 ]] || grep -v '^\[[0-9]*/[0-9]*\] ' "$log" >&2
  rm -f "$log"
  [[ $status == 0 ]] || exit 3
}

# Builds a target of the product, without the tests unless the build folder has them already.
build_product() {
  install_missing product
  [[ -e $build/build.ninja ]] || configure -DJUDGE_TESTS=OFF
  build_target "$1"
}

refuse() {
  echo "${0##*/}: $1" >&2
  exit 2
}

# Builds a target with sanitizers and libFuzzer's instrumentation, in a folder that then becomes $build.
build_sanitized() {
  install_missing product test sanitize
  build=$build/sanitized
  local checks="-fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS"
  configure -DJUDGE_TESTS=ON -DJUDGE_FUZZER=ON -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_BUILD_TYPE=Sanitized \
    -DCMAKE_CXX_FLAGS="-O1 -gline-tables-only $checks"
  build_target "$1"
}
