#!/usr/bin/env bash
# Installs what is missing, builds, and runs every test with no display. Arguments go to CTest.
set -euo pipefail
source "$(dirname "$(readlink -f "$0")")/../app/setup.sh"
build all
ctest --test-dir "$root/build" --output-on-failure --no-tests=error --parallel "$(nproc)" "$@"
