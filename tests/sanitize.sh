#!/usr/bin/env bash
# tests/sanitize.sh [CTest's arguments]   every test, under AddressSanitizer and UBSan
# tests/sanitize.sh files                 only those of reading tables and saved runs, which is what CI has time for
# tests/sanitize.sh thread                the worker and its mailbox, under ThreadSanitizer
set -euo pipefail
source "$(dirname "$(readlink -f "$0")")/../app/setup.sh"
install_packages build

if [[ ${1:-} == thread ]]; then
    kind=thread checks=-fsanitize=thread targets=(worker_test)
    set -- -R '^worker$'
else
    kind=address checks="-fsanitize=address,undefined -fno-sanitize-recover=all" targets=(all)
    # These checks keep each of Eigen's temporary expressions in memory, which makes training forty times slower.
    hot="-O3;-fno-sanitize-address-use-after-scope;-fno-sanitize=null,alignment,vptr,object-size,pointer-overflow"
fi
if [[ ${1:-} == files ]]; then
    names=(table_reader curation formats dialects run_file samples size exports)
    targets=("${names[@]/%/_test}")
    set -- -R "^($(IFS='|' && echo "${names[*]}"))\$"
fi
cmake -S "$root" -B "$root/build/$kind" -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=None \
    -DCMAKE_CXX_FLAGS="-O1 -w -DEIGEN_NO_DEBUG -D_GLIBCXX_ASSERTIONS $checks" \
    -DPRUNESCOPE_NUMERICS_FLAGS="${hot:-}" -DPRUNESCOPE_WINDOW_FLAGS=-O0
cmake --build "$root/build/$kind" --parallel "$(nproc)" --target "${targets[@]}"
export QTEST_FUNCTION_TIMEOUT=1500000 OMP_WAIT_POLICY=passive # two tests share the cores
ctest --test-dir "$root/build/$kind" --output-on-failure --no-tests=error --parallel "$(nproc)" "$@"
