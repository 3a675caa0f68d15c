#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the autograder. For another language, add its package to
# packages.txt.
set -euo pipefail
source=$(dirname "$(readlink -f "$0")")

mapfile -t packages <"$source/packages.txt"
if ! dpkg -s "${packages[@]}" >/dev/null 2>&1; then
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${packages[@]}"
fi
chmod +x "$source"/judge/bin/* "$source"/judge/libexec/judge/*
bash "$source/run_autograder" --prepare
