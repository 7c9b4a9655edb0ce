# shellcheck shell=bash disable=SC2034,SC2154
# Finds or installs the tools that packaging/dev needs. Sourced, with $root set to the checkout.

user_path=$PATH

# Prints the conda-compatible package manager to use; fails when there is none.
package_manager() {
    [[ ${LAYERBENCH_TOOLCHAIN:-} != system ]] || return 1
    type -P micromamba || type -P mamba || type -P conda
}

require_package_manager() {
    if ! package_manager >/dev/null; then
        echo "$1: put micromamba, mamba or conda on PATH." >&2
        exit 1
    fi
}

# Environments are shared between checkouts where the user has a cache folder.
environments_folder() {
    local cache=${XDG_CACHE_HOME:-${HOME:+$HOME/.cache}}
    if [[ -n $cache ]] && mkdir -p "$cache/layerbench" 2>/dev/null && [[ -w $cache/layerbench ]]; then
        echo "$cache/layerbench"
    else
        echo "$root/build"
    fi
}

# Installs packaging/NAME.yml unless that very file is installed, sets $prefix, and puts it first on PATH.
use_environment() {
    local file=$root/packaging/$1.yml manager folder
    manager=$(package_manager)
    folder=$(environments_folder)
    prefix=$folder/$1-$(cksum <"$file" | cut -d' ' -f1)
    if [[ ! -f $prefix/.complete ]]; then
        echo "Installing packaging/$1.yml into $prefix" >&2
        rm -rf "$prefix"
        [[ -w ${HOME:-} ]] || local -x HOME=$folder
        local create=("$manager" env create --prefix "$prefix" --file "$file")
        [[ $manager != *micromamba ]] || create=("$manager" create --yes --prefix "$prefix" --file "$file")
        # --quiet hides the cause of a failure too. A second try tells it, or gets past a passing fault of the network.
        if ! CONDA_ALWAYS_YES=true "${create[@]}" --quiet >&2; then
            rm -rf "$prefix"
            CONDA_ALWAYS_YES=true "${create[@]}" >&2
        fi
        touch "$prefix/.complete"
    fi
    PATH=$prefix/bin:$PATH
}

# Each row: a program, a header or a CMake package, then the Debian and the Fedora packages that provide it.
system_requirements() {
    cat <<'ROWS'
program c++               g++                           gcc-c++
program cmake             cmake                         cmake
program ninja             ninja-build                   ninja-build
package Qt6Widgets        qt6-base-dev,libgl-dev        qt6-qtbase-devel
package Qt6OpenGL         libqt6opengl6-dev             qt6-qtbase-devel
package Qt6Charts         qt6-charts-dev                qt6-qtcharts-devel
package Qt6Svg            qt6-svg-dev                   qt6-qtsvg-devel
package Qt6LinguistTools  qt6-tools-dev,qt6-l10n-tools  qt6-qttools-devel
package nlohmann_json     nlohmann-json3-dev            json-devel
header  archive.h         libarchive-dev                libarchive-devel
package Eigen3            libeigen3-dev                 eigen3-devel
ROWS
}

has_cmake_package() {
    local prefixes folder
    IFS=: read -ra prefixes <<<"${CMAKE_PREFIX_PATH:+$CMAKE_PREFIX_PATH:}/usr/local:/usr"
    for folder in "${prefixes[@]}"; do
        compgen -G "$folder/*/cmake/$1/$1Config.cmake" && return
        compgen -G "$folder/*/*/cmake/$1/$1Config.cmake" && return
        compgen -G "$folder/share/*/cmake/$1Config.cmake" && return
    done >/dev/null
    return 1
}

require_system_packages() {
    local kind name debian fedora missing=() packages=() installer="apt-get"
    if type -P dnf >/dev/null; then installer=dnf; fi
    while read -r kind name debian fedora; do
        if [[ $kind == program ]] && type -P "$name" >/dev/null; then continue; fi
        if [[ $kind == header ]] && c++ -E -x c++ -include "$name" /dev/null &>/dev/null; then continue; fi
        if [[ $kind == package ]] && has_cmake_package "$name"; then continue; fi
        missing+=("$name")
        if [[ $installer == dnf ]]; then packages+=("$fedora"); else packages+=("${debian//,/ }"); fi
    done < <(system_requirements)
    ((${#missing[@]})) || return 0
    cat >&2 <<TEXT
LayerBench needs these to build: ${missing[*]}. Install them with

    sudo $installer install ${packages[*]}

or put micromamba, mamba or conda on PATH, which also brings oneDNN 3. Then run this command again.
TEXT
    exit 1
}

# Puts the compiler and CMake on PATH, and sets $toolchain_options for CMake.
use_build_tools() {
    toolchain_options=()
    if package_manager >/dev/null; then
        use_environment environment
        toolchain_options+=("-DCMAKE_PREFIX_PATH=$prefix" "-DCMAKE_CXX_COMPILER=$prefix/bin/g++")
    else
        require_system_packages
    fi
    if type -P ccache >/dev/null && [[ -w ${HOME:-} ]]; then
        export CCACHE_BASEDIR=$root
        toolchain_options+=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache)
    fi
}

# Other versions format and diagnose differently, so the linters never come from the system.
use_lint_tools() {
    require_package_manager "The linters are pinned in packaging/environment-lint.yml"
    use_environment environment-lint
}
