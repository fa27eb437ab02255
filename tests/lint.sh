#!/usr/bin/env bash
# tests/lint.sh [FILE.cpp ...]   clang-format on every file, and clang-tidy on these or on all
set -euo pipefail
source "$(dirname "$(readlink -f "$0")")/../app/setup.sh"
install_packages build
install_packages lint
cd "$root"
git ls-files -z '*.h' '*.cpp' | xargs -0 clang-format-22 --dry-run --Werror

# clang-tidy takes half the time with precompiled headers, which must be Clang's own. It also needs moc's output.
cmake -S . -B build/lint -G Ninja --log-level=WARNING -DCMAKE_CXX_COMPILER=clang++-22 -DCMAKE_CXX_FLAGS="$clang_flags" \
    -DCMAKE_AUTOGEN_ORIGIN_DEPENDS=OFF
ninja -C build/lint -t targets all | sed -nE 's/^([a-z][^:]*(\.pch|_autogen)): .*/\1/p' | xargs ninja -C build/lint --quiet
git ls-files -z "${@:-*.cpp}" |
    xargs -0 -n 1 -P "$(nproc)" clang-tidy-22 -p build/lint --quiet 2> >(grep -v 'warnings generated' >&2)
