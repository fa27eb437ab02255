#!/usr/bin/env bash
# Fuzzes a table parser under AddressSanitizer and UBSan. Usage: run.sh text|npy|xlsx [SECONDS]
set -euo pipefail
source "$(dirname "$(readlink -f "$0")")/../../app/setup.sh"
format=${1:?text, npy or xlsx}
install_packages build
install_packages fuzz
cmake -S "$root" -B "$root/build/fuzz" -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_COMPILER=clang++-22 \
    -DCMAKE_CXX_FLAGS="$clang_flags -O1 -g1 -w -D_GLIBCXX_ASSERTIONS -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all"
cmake --build "$root/build/fuzz" --target table_fuzzer

# An input is a byte of options, and then the contents.
mkdir -p "$root/build/fuzz/$format" && cd "$root/build/fuzz"
seed() { (printf '\0' && cat) > "$format/$1"; }
case $format in
text)
    head -n 30 "$root/resources/examples/penguins.csv" | seed penguins
    printf 'Rig 4\n# note\na;b;"c d"\nm;%%;-\n1,5;(2);1.000\n2;-999;3 €\na;b;"c d"\nTotal;3;4\nMean;1\n' | seed awkward
    seq 12 | awk '{ print $1, $1 * $1 % 7, 32 + 1.8 * ($1 * $1 % 7), 20240300 + $1 % 5 }' | seed copies
    ;;
npy) for file in "$root"/tests/samples/*.npy; do tail -c +7 "$file" | seed "$(basename "$file")"; done ;;
xlsx)
    for file in "$root"/tests/samples/*.xlsx; do
        for part in worksheets/sheet2 sharedStrings styles; do
            unzip -p "$file" "xl/$part.xml" 2>/dev/null || printf '<sst/>'
            printf '\0'
        done | head -c -1 | seed "$(basename "$file")"
    done
    printf '%s\0%s\0%s\0%s\0%s' '<w><row><c s="0"><v>1</v></c><c t="s"><v>0</v></c></row></w>' '<s><si><t>a</t></si></s>' \
        '<s><cellXfs><xf numFmtId="14"/></cellXfs></s>' '<w><workbookPr date1904="1"/><sheet name="a" state="hidden" id="a"/></w>' \
        '<R><Relationship Id="a" Type="/worksheet" Target="one.xml"/><Relationship Type="/sharedStrings" Target="texts.xml"/></R>' | seed small
    ;;
esac
FUZZ_FORMAT=$format tests/table_fuzzer "$format" -max_total_time="${2:-600}" -max_len=8000 -timeout=10 -print_final_stats=1
