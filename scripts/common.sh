# shellcheck shell=bash
# Shared by the scripts: installing missing packages and building. Everything here prints to stderr,
# so that stdout belongs to the program that a script ends up running.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${JUDGE_BUILD_DIR:-$root/build}

say() { echo "$*" >&2; }

refuse() {
  say "${0##*/}: $1"
  exit 2
}

# Copies the output of a step to the file $2, and shows how far ninja or apt has come under the title $1: in place on
# a terminal, and otherwise a line for each quarter. With $3, the title waits until ninja has something to build.
show_progress() {
  local title=$1 waiting=$3 line percent shown=0 ending=
  local built='^\[([0-9]+)/([0-9]+)\] (Building|Linking|Generating|Checked)' unpacked='^(dl|pm)status:.*:([0-9]+)\.[0-9]+:'
  [[ -t 2 ]] || ending=$'\n'
  [[ -n $waiting ]] || printf '%s...%s' "$title" "$ending" >&2
  while IFS= read -r line || [[ -n $line ]]; do
    if [[ $line =~ $built ]]; then
      percent=$((100 * BASH_REMATCH[1] / BASH_REMATCH[2]))
    elif [[ $line =~ $unpacked ]]; then
      percent=$((BASH_REMATCH[2] / 4))
      [[ $line == dl* ]] || percent=$((25 + BASH_REMATCH[2] * 3 / 4))
    else
      printf '%s\n' "$line"
      continue
    fi
    [[ -z $waiting ]] || printf '%s...%s' "$title" "$ending" >&2
    waiting=
    if [[ -t 2 ]]; then
      printf '\r%s... %d%%\e[K' "$title" "$percent" >&2
    elif ((percent / 25 > shown / 25 && percent < 100)); then
      say "  $percent%"
      shown=$percent
    fi
  done >"$2"
  [[ -n $waiting || ! -t 2 ]] || say
}

# Runs a command under a title, and shows its output only if it fails: try_step [--if-busy] TITLE COMMAND...
try_step() {
  local if_busy='' log status=0
  if [[ $1 == --if-busy ]]; then
    if_busy=yes
    shift
  fi
  log=$(mktemp)
  "${@:2}" 2>&1 </dev/null | show_progress "$1" "$log" "$if_busy" || status=$?
  if [[ $status != 0 ]]; then
    cat "$log" >&2
    say "$1 failed."
  fi
  rm -f "$log"
  return "$status"
}

step() { try_step "$@" || exit 3; }

is_debian() {
  command -v apt-get >/dev/null && command -v dpkg-query >/dev/null
}

# Prints the alternatives of each line of packages.txt that starts with one of the given words.
requirements() {
  local section
  for section in "$@"; do
    sed -n -e 's/ *#.*//' -e "s/^$section  *//p" "$root/scripts/packages.txt"
  done
}

# Prints the requirements of which no alternative is installed.
missing_requirements() {
  local installed alternatives pattern
  installed=$'\n'$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' | sed -n 's/^installed //p')$'\n'
  requirements "$@" | while read -ra alternatives; do
    for pattern in "${alternatives[@]}"; do
      [[ $installed == *$'\n'$pattern$'\n'* ]] && continue 2
    done
    echo "${alternatives[*]}"
  done
}

# Prints, for each missing requirement, the first alternative that this release of the distribution offers. If there is
# none, it leaves out an optional one, and lets apt complain of any other.
packages_to_install() {
  local alternatives package
  missing_requirements "$@" | while read -ra alternatives; do
    if [[ ${#alternatives[@]} != 1 || $1 == *'?' ]]; then
      for package in "${alternatives[@]}"; do
        if [[ $(LC_ALL=C apt-cache policy "$package") == *'Candidate: '[0-9]* ]]; then
          echo "$package"
          continue 2
        fi
      done
    fi
    [[ $1 == *'?' ]] || echo "${alternatives[0]}"
  done
}

as_root() {
  if [[ $(id -u) == 0 ]]; then "$@"; else sudo "$@"; fi
}

apt_install() {
  local removed
  try_step "Installing $# package$([[ $# == 1 ]] || echo s)" as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install --no-remove --no-install-recommends -y -q -o APT::Status-Fd=1 "$@" && return
  removed=$(apt-get install --simulate --no-install-recommends "$@" 2>/dev/null | awk '/^Remv / { print $2 }' | xargs)
  [[ -z $removed ]] || say "apt would have to remove $removed, and these scripts never remove a package." \
    "If you can do without, run: sudo apt-get install --no-install-recommends $*"
  return 1
}

# Installs what the named sections of packages.txt list.
install_missing() {
  if ! is_debian; then
    if [[ ! -e $build/build.ninja ]]; then
      say "This is not Debian or Ubuntu. Install your system's equivalents of these packages:"
      requirements "$@" | sed 's/ .*//; s/^/  /' >&2
      requirements "${@/%/?}" | sed 's/ .*//; s/.*/  & (optional)/' >&2
    fi
    return
  fi
  local needed optional
  mapfile -t needed < <(missing_requirements "$@" | cut -d' ' -f1)
  mapfile -t optional < <(packages_to_install "${@/%/?}")
  [[ -n ${needed[*]}${optional[*]} ]] || return 0
  say "Missing packages: $(xargs <<<"${needed[*]} ${optional[*]}")"
  if ! as_root true 2>/dev/null; then
    [[ -z ${needed[*]} ]] || refuse "sudo is not open to you. Have an administrator run:
  apt-get install --no-remove --no-install-recommends $(xargs <<<"${needed[*]} ${optional[*]}")"
    say "Going on without them, as they are optional and sudo is not open to you."
    return
  fi
  try_step "Updating the package lists" as_root apt-get update -q || say "Going on with the lists as they are."
  mapfile -t needed < <(packages_to_install "$@")
  mapfile -t optional < <(packages_to_install "${@/%/?}")
  [[ -z ${needed[*]} ]] || apt_install "${needed[@]}" || exit 2
  [[ -z ${optional[*]} ]] || apt_install "${optional[@]}" || say "Going on without the optional ${optional[*]}."
}

# Several scripts started at once must not work in the same folder together, hence the locks.
configure() {
  mkdir -p "$build"
  step Configuring flock "$build" cmake -S "$root" -B "$build" -G Ninja "$@"
}

build_target() {
  step --if-busy "Building $1" flock "$build" env NINJA_STATUS='[%f/%t] ' ninja -C "$build" -j "$(nproc)" "$@"
}

# Builds targets of the product, without the tests unless the build folder has them already. Only the first build asks
# for the optional packages.
build_product() {
  if [[ -e $build/build.ninja ]]; then
    install_missing product
  else
    install_missing product optional
    configure -DJUDGE_TESTS=OFF
  fi
  build_target "$@"
}

# Builds a target with sanitizers and libFuzzer's instrumentation, in a folder that then becomes $build.
build_sanitized() {
  install_missing product optional test clang sanitize
  build=$build/sanitized
  local checks="-fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS"
  configure -DJUDGE_TESTS=ON -DJUDGE_FUZZER=ON -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_BUILD_TYPE=Sanitized \
    -DCMAKE_CXX_FLAGS="-O1 -gline-tables-only $checks"
  build_target "$1"
}
