# shellcheck shell=bash
# Installs what is missing, outside the checkout, and exports the toolchain. Sourced by ./run.

cache="${SVDLAB_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/svdlab}"

fail() {
  echo "$*" >&2
  exit 1
}

# conda_prefix NAME SPEC...: prints a prefix that holds exactly these packages.
conda_prefix() {
  local name=$1 prefix conda
  shift
  prefix="$cache/$name-$(echo "$*" | cksum | cut -d' ' -f1)"
  if [[ ! -e $prefix/.complete ]]; then
    conda=$(command -v micromamba || command -v mamba || command -v conda) ||
      fail "SVD Lab needs micromamba, mamba or conda: see https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html"
    echo "Installing $name into $prefix" >&2
    rm -rf "$prefix"
    "$conda" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2 ||
      fail "Could not install $name from conda-forge."
    touch "$prefix/.complete"
  fi
  echo "$prefix"
}

setup_toolchain() {
  local specs=() spec tools
  while read -r spec; do
    [[ $spec == \#* ]] || specs+=("$spec")
  done <tools/environment.txt
  [[ $(uname) != Linux ]] || specs+=(libgl-devel libgles-devel libegl-devel)
  tools=$(conda_prefix tools "${specs[@]}")
  # Emscripten's package pins a Binaryen that is too old for its own optimised links.
  EM_BINARYEN_ROOT=$(conda_prefix binaryen binaryen=121)
  export EM_BINARYEN_ROOT
  export PATH="$tools/bin:$PWD/node_modules/.bin:$PATH"
  export CC=clang CXX=clang++ CMAKE_PREFIX_PATH="$tools"
  export PKG_CONFIG_PATH="$tools/lib/pkgconfig:$tools/share/pkgconfig"
  export EMSCRIPTEN="$tools/lib/emscripten-4.0.9" EM_LLVM_ROOT="$tools/bin" EM_NODE_JS="$tools/bin/node"
  export EM_CONFIG="$tools/emscripten.config" EM_CACHE="$tools/emscripten-cache"
  export EMCC_SKIP_SANITY_CHECK=1 EM_COMPILER_WRAPPER=ccache
  export CCACHE_DIR="$cache/ccache" CCACHE_BASEDIR="$PWD" CCACHE_NOHASHDIR=1 SVDLAB_CACHE="$cache"
  touch -a "$EM_CONFIG"
}

# Debian's signed source packages stand in for the upstream tags of cmake/sources.cmake.
# apt gets a private source list, so the system's configuration is left alone.
fetch_debian_sources() {
  local target=$1 keyring=$2 mirror=$3 packages=("${@:4}") work suite name
  work=$(mktemp -d)
  mkdir -p "$work"/{lists/partial,cache/archives/partial,parts}
  for suite in trixie forky; do
    echo "deb-src [signed-by=$keyring] $mirror $suite main"
  done >"$work/sources.list"
  local apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o "Dir::Etc::SourceParts=$work/parts"
    -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work/cache" -o "APT::Sandbox::User=$(id -un)")
  (cd "$work" && "${apt[@]}" update && "${apt[@]}" source --download-only "${packages[@]}") >&2
  for name in "${packages[@]%/*}"; do
    mkdir -p "$target/$name"
    tar -xf "$work/$name"_*.orig.tar.*[z2] -C "$target/$name" --strip-components=1
  done
  rm -rf "$work"
  touch "$target/.complete"
}

# debian_sources FOLDER PACKAGE/SUITE...: leaves the folder absent where Debian's archive is out of reach.
debian_sources() {
  local keyring=/usr/share/keyrings/debian-archive-keyring.gpg mirror
  [[ ! -e $1/.complete && -e $keyring ]] && grep -qx 'ID=debian' /etc/os-release || return 0
  # shellcheck disable=SC2016 # $(REPO_URI) is apt's placeholder, not the shell's.
  mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -m1 -E '/debian/?$' || true)
  [[ -z $mirror ]] || fetch_debian_sources "$1" "$keyring" "$mirror" "${@:2}"
}

# Without Debian's archive, CMake downloads the upstream tags itself.
setup_sources() {
  local sources="$cache/sources-1" codecs="$cache/codecs-1" netpbm="$cache/netpbm-1"
  debian_sources "$sources" imgui/forky libsdl2/trixie catch2/trixie
  debian_sources "$codecs" zlib/trixie libjpeg-turbo/trixie libpng1.6/trixie tiff/trixie
  debian_sources "$netpbm" netpbm-free/trixie
  [[ -e $sources/.complete && -e $codecs/.complete && -e $netpbm/.complete ]] || return 0
  export SVDLAB_IMGUI_SOURCE="$sources/imgui" SVDLAB_CATCH2_SOURCE="$sources/catch2"
  export SVDLAB_SDL2_SOURCE="$sources/libsdl2" SVDLAB_ZLIB_SOURCE="$codecs/zlib" SVDLAB_TIFF_SOURCE="$codecs/tiff"
  export SVDLAB_JPEG_SOURCE="$codecs/libjpeg-turbo" SVDLAB_PNG_SOURCE="$codecs/libpng1.6"
  export SVDLAB_NETPBM_SOURCE="$netpbm/netpbm-free"
}

# From version 22 clang-tidy does not search system headers, which makes it several times faster on Eigen.
setup_linter() {
  CLANG_TIDY=$(conda_prefix tidy clang-tools=22.1 clangxx=22.1)/bin/clang-tidy
  export CLANG_TIDY
}

setup_peers() {
  PATH="$(conda_prefix peers python=3.13 numpy=2 scipy=1 scikit-learn=1 pillow=12)/bin:$PATH"
}

setup_node_modules() {
  [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --ignore-scripts --no-audit --no-fund >&2
}

# Installs Debian packages, directly as root and otherwise through sudo.
apt_install() {
  local as_root=()
  command -v apt-get >/dev/null || return 1
  [[ $(id -u) == 0 ]] || as_root=(sudo)
  "${as_root[@]}" apt-get -qq update &&
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq install --yes "$@" >/dev/null
}

# first_program NAME...: prints the path of the first one that exists.
first_program() {
  local name
  for name in "$@"; do
    command -v "$name" && return
  done
  return 1
}

find_chromium() {
  first_program chromium google-chrome chromium-browser "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
}

find_firefox() {
  first_program firefox-esr firefox /Applications/Firefox.app/Contents/MacOS/firefox
}

setup_browsers() {
  [[ -n ${CHROMIUM:-} ]] || CHROMIUM=$(find_chromium || { apt_install chromium && find_chromium; }) ||
    fail "Install Chromium or Chrome, or set CHROMIUM to its path."
  [[ -n ${FIREFOX:-} ]] || FIREFOX=$(find_firefox || { apt_install firefox-esr && find_firefox; }) ||
    fail "Install Firefox, or set FIREFOX to its path."
  export CHROMIUM FIREFOX
  [[ $(uname) == Linux ]] || return 0
  # Without a display, Firefox gets WebGL from Xvfb and the native screenshot gets GL ES from Mesa.
  if ! command -v xvfb-run >/dev/null || [[ ! -e /usr/share/glvnd/egl_vendor.d/50_mesa.json ]]; then
    apt_install xvfb xauth libegl1 libegl-mesa0 libgl1-mesa-dri || fail "Install Xvfb and Mesa's EGL driver."
  fi
}
