# Sourced by the run scripts: installs what is missing, and builds.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Clang is to use the standard library of the GCC that builds the rest.
clang_flags=--gcc-install-dir=$(dirname "$(g++ -print-libgcc-file-name 2>/dev/null)")

# install_packages PURPOSE: the packages that packages.txt lists for it.
install_packages() {
    local package missing=() as_root=()
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not a Debian system: install the equivalents of $root/app/packages.txt yourself." >&2
        return
    fi
    for package in $(sed -n "s/^$1 //p" "$root/app/packages.txt"); do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing the missing Debian packages: ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# build TARGET...
build() {
    install_packages build
    # A folder that plain CMake has configured keeps its generator.
    CMAKE_GENERATOR=Ninja cmake -S "$root" -B "$root/build" -DCMAKE_BUILD_TYPE=Release --log-level=WARNING
    cmake --build "$root/build" --parallel "$(nproc)" --target "$@"
}
