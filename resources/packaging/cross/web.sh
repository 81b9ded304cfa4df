#!/usr/bin/env bash
# Builds the browser's version into build/web/site and build/web/warpfit.html. Further targets may be named.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
cd "$here/../../.."
prefix=$("$here/toolchain.sh" web)
source "$prefix/environment"

[ -f build/web/build.ninja ] || "$prefix/bin/qt-cmake" --preset release -B build/web
cmake --build build/web --parallel "${JOBS:-$(nproc)}" --target warpfit "$@"

site=build/web/site
rm -rf $site && mkdir $site
notices=(--notice "Warpfit" LICENSE)
for source in "$prefix"/../sources/{qt6-base,qcustomplot,muparser,libcsv,zlib}-*/; do
    notices+=(--notice "$(basename "$source")" "$source/debian/copyright")
done
for package in fonts-inter fonts-dejavu-core fonts-wqy-microhei libfmt-dev libexpected-dev libfast-float-dev nlohmann-json3-dev; do
    notices+=(--notice "$package" "/usr/share/doc/$package/copyright")
done
notices+=(--notice Emscripten "$EMSDK/emscripten/LICENSE")
python3 resources/web/make_site.py build/web/bin/warpfit.js $site build/web/warpfit.html "${notices[@]}" \
    --source-url "${WARPFIT_SOURCE_URL:-}" --version "$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' build/web/CMakeCache.txt)"
tar -czf $site/warpfit-source.tar.gz --transform 's,^,warpfit/,' --exclude __pycache__ .ci .clang-* CMakeLists.txt \
    CMakePresets.json LICENSE README.md app docs live model pyproject.toml resources run tests widgets
