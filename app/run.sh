#!/usr/bin/env bash
# Installs what is missing, builds, and opens the window. Arguments go to the program.
set -euo pipefail
source "$(dirname "$(readlink -f "$0")")/setup.sh"
build prunescope prunescope-cli
exec "$root/build/bin/prunescope" "$@"
