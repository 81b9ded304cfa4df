#!/usr/bin/env bash
# Cross-builds both programs for Windows in build/windows, packs them into a zip, and prints its path. Further targets
# may be named. WARPFIT_SOURCE_URL says where the source is published, if it is.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
cd "$here/../../.."
prefix=$("$here/toolchain.sh" windows)
source "$prefix/environment"

[ -f build/windows/build.ninja ] || "$prefix/bin/qt-cmake" --preset release -B build/windows -DWARPFIT_TESTS=ON >&2
cmake --build build/windows --parallel "${JOBS:-$(nproc)}" --target warpfit warpfit-cli "$@" >&2

version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' build/windows/CMakeCache.txt)
name=warpfit-$version-windows-x64
folder=build/windows/$name
packages=$PWD/build/windows/packages
rm -rf "$folder" "$packages/$name.zip"
mkdir -p "$folder"/{licences,resources} "$packages"

for program in warpfit warpfit-cli; do
    x86_64-w64-mingw32-strip -o "$folder/$program.exe" build/windows/bin/$program.exe
done
cp -r README.md docs "$folder"
cp -r resources/{examples,schemas} "$folder/resources"
cp LICENSE "$folder/LICENSE.txt"

# Debian's notices refer to the common licences by name.
for source in "$prefix"/../sources/{qt6-base,qcustomplot,muparser,libcsv,zlib}-*/; do
    cp "$source/debian/copyright" "$folder/licences/$(basename "$source").txt"
done
for package in fonts-inter fonts-dejavu-core fonts-wqy-microhei libcli11-dev libfmt-dev libexpected-dev nlohmann-json3-dev; do
    cp "/usr/share/doc/$package/copyright" "$folder/licences/${package%-dev}.txt"
done
for licence in Apache-2.0 CC0-1.0 GPL-2 GPL-3 LGPL-2.1 LGPL-3 MPL-2.0; do
    cp "/usr/share/common-licenses/$licence" "$folder/licences/$licence.txt"
done
cp "$prefix/runtime-licences.txt" "$folder/licences/mingw-w64.txt"
cp "$prefix/../mingw/share/licenses/gcc/RUNTIME.LIBRARY.EXCEPTION" "$folder/licences/gcc-runtime.txt"

archive=warpfit-$version-source.tar.gz
tar -czf "$packages/$archive" --transform 's,^,warpfit/,' --exclude __pycache__ .ci .clang-* .github CMakeLists.txt \
    CMakePresets.json LICENSE README.md app docs live model pyproject.toml resources run tests widgets
cat >"$folder/START.txt" <<END
Warpfit $version shows how CUDA thread blocks pack into a GPU's SMs.

Unpack the whole zip, and start warpfit.exe. warpfit-cli.exe is the command line; keep the two together.
The manual is in the folder docs: begin with windows.md and start.md.

Warpfit is free software, under the licence in LICENSE.txt. The folder licences has the notices of the libraries and
fonts that are built in. The libraries' sources are Debian's packages of the names and versions there.
Warpfit's own source: ${WARPFIT_SOURCE_URL:-$archive, which was made with this zip. Ask whoever gave you the zip.}
END

(cd build/windows && cmake -E tar cf "$packages/$name.zip" --format=zip "$name")
echo "$packages/$name.zip"
