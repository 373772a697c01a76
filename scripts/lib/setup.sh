# shellcheck shell=bash
# Sourced by the scripts: installs what is missing, configures and builds. Everything it prints goes to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck disable=SC2034  # The scripts use it.
build=$(realpath -m "${RIG_BUILD_DIR:-$root/build}")
# The XDG specification has a relative path ignored.
if [[ ${XDG_CACHE_HOME:-} == /* ]]; then cache=$XDG_CACHE_HOME/rigblas; else cache=$HOME/.cache/rigblas; fi
python=$cache/python/bin/python
python_with_torch=$cache/pytorch/bin/python
export PIP_DISABLE_PIP_VERSION_CHECK=1
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
# What the need_* functions have found, for `configure`.
cmake_options=()

say() { echo "rigblas: $*" >&2; }

die() {
  say "$@"
  exit 1
}

# step COMMAND... runs it, and says how long it took.
step() {
  local start=$SECONDS name=${1#"$root/"}
  say "==== $name"
  "$@"
  say "==== $name took $((SECONDS - start)) s"
}

# at_least VERSION WANTED
at_least() { printf '%s\n' "$2" "$1" | sort --check=quiet --version-sort; }

# need_packages DEBIAN_PACKAGE...
need_packages() {
  if ! command -v dpkg-query >/dev/null; then
    say "this is not Debian or Ubuntu, so nothing is installed; the build needs your system's equivalents of: $*"
    return
  fi
  local package missing=() as_root=()
  for package; do
    [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  if ((EUID != 0)); then
    command -v sudo >/dev/null || die "packages are missing; as root, run: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  say "installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}"
  local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  "${apt[@]}" update </dev/null >&2 || say "apt-get update failed; going on with the package lists at hand"
  "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" </dev/null >&2 ||
    die "could not install: ${missing[*]}"
}

# Ubuntu 22.04 starts with g++ 11, and offers 12 as a package.
need_compiler() {
  [[ -z ${CXX:-} ]] || return 0
  command -v g++ >/dev/null || need_packages g++
  at_least "$(g++ -dumpfullversion)" 12 && return
  say "g++ $(g++ -dumpfullversion) is too old, so g++-12 is used; set CXX to choose another compiler"
  command -v g++-12 >/dev/null || need_packages g++-12
  export CXX=g++-12
}

has_cmake() { command -v cmake >/dev/null && at_least "$(cmake --version | awk 'NR == 1 { print $3 }')" 3.25; }

# Where the distribution's CMake is too old, Kitware's Python package provides one.
need_cmake() {
  command -v cmake >/dev/null || need_packages cmake
  has_cmake && return
  PATH=$cache/cmake/bin:$PATH
  has_cmake && return
  say "CMake 3.25 or later is needed; installing it with pip into $cache/cmake"
  need_packages python3-venv
  python3 -m venv "$cache/cmake" >&2
  "$cache/cmake/bin/pip" install --quiet 'cmake>=3.25,<4' </dev/null >&2 || true
  hash -r
  has_cmake || die "could not install CMake; put version 3.25 or later on PATH"
}

# What the library and the tool need.
need_toolchain() {
  local packages=(libfmt-dev zlib1g-dev libxxhash-dev libcli11-dev nlohmann-json3-dev) tool
  for tool in g++:g++ cmake:cmake ninja:ninja-build ccache:ccache; do
    command -v "${tool%:*}" >/dev/null || packages+=("${tool#*:}")
  done
  need_packages "${packages[@]}"
  need_compiler
  need_cmake
}

# from_conda_forge PREFIX FILE PACKAGE... installs the packages, unless the prefix has that file. It fails if it cannot.
from_conda_forge() {
  local prefix=$1 file=$1/$2 client
  shift 2
  for client in micromamba mamba conda; do
    [[ ! -e $file ]] || break
    command -v "$client" >/dev/null || continue
    say "installing with $client into $prefix: $*"
    mkdir -p "$cache"
    "$client" create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$@" </dev/null >&2 ||
      say "$client could not install it"
  done
  [[ -e $file ]]
}

# SuiteSparse:GraphBLAS, the reference of the tests and benchmarks.
need_suitesparse() {
  local prefix=$cache/suitesparse
  if from_conda_forge "$prefix" lib/libgraphblas.so graphblas=9.4.5; then
    cmake_options+=("-DGraphBLAS_ROOT=$prefix")
  else
    need_packages libgraphblas-dev
  fi
}

need_python() {
  need_packages python3-dev python3-venv
  [[ -x $cache/python/bin/pip ]] || /usr/bin/python3 -m venv "$cache/python" >&2
  "$python" -m pip install --quiet --requirement "$root/tests/python/requirements.txt" </dev/null >&2
  cmake_options+=("-DPython_EXECUTABLE=$python")
}

# It fails without a conda client. PyPI's PyTorch would bring several GB of CUDA.
need_pytorch() {
  from_conda_forge "$cache/pytorch" bin/python python=3.12 pytorch-cpu pytest pip &&
    "$python_with_torch" -m pip install --quiet --root-user-action=ignore nanobind-backend scipy pandas networkx==3.6.1 </dev/null >&2
}

# A machine that has an MPI keeps it.
need_mpi() {
  { command -v mpirun && mpicxx -E -x c++ - <<<'#include <mpi.h>'; } &>/dev/null ||
    need_packages libopenmpi-dev openmpi-bin
}

need_test_packages() {
  need_packages doctest-dev libboost-context-dev
  command -v pkg-config >/dev/null || need_packages pkg-config
  need_mpi
  need_suitesparse
  need_python
}

# configure SOURCE BUILD [CMAKE_OPTION...]. A folder that is configured already keeps its generator and its options.
configure() {
  local source=$1 folder=$2 first_time=()
  shift 2
  if [[ ! -e $folder/CMakeCache.txt ]]; then
    if command -v ninja >/dev/null; then first_time+=(-G Ninja); fi
    if command -v ccache >/dev/null; then first_time+=(-DCMAKE_{C,CXX,CUDA}_COMPILER_LAUNCHER=ccache); fi
  fi
  cmake -S "$source" -B "$folder" --no-warn-unused-cli "${first_time[@]}" "${cmake_options[@]}" "$@" </dev/null >&2
}

# mpi_compiler ARGUMENT... is the C++ compiler, with MPI's headers and libraries.
mpi_compiler() { OMPI_CXX=${CXX:-g++} MPICH_CXX=${CXX:-g++} mpicxx "$@"; }

# nvcc_of BUILD prints the nvcc that the build found, if any.
nvcc_of() { sed -n 's|^CUDAToolkit_NVCC_EXECUTABLE:[A-Z]*=/|/|p' "$1/CMakeCache.txt"; }

# compile BUILD [TARGET...]
compile() {
  local folder=$1
  shift
  cmake --build "$folder" --parallel "$jobs" ${1:+--target} "$@" </dev/null >&2
}
