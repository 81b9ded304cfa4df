#!/usr/bin/env bash
# Makes the .deb and the tarball, unpacks them away from the checkout, and uses all that is in them.
# Usage: packages.sh BUILD_FOLDER COMPILER
build=$1
compiler=$2
here=$(cd "$(dirname "$0")" && pwd)
source "$here/checks.sh"
recording=share/doc/warpfit/resources/examples/21-measured-gap-fill.json
quietly cpack --config "$build/CPackConfig.cmake" -G 'TGZ;DEB' -B packages

echo "The tarball"
mkdir 'a server'
tar -xzf packages/warpfit-cli-*.tar.gz -C 'a server' --strip-components 1
[ "$(ls 'a server/bin')" = warpfit-cli ] || fail "the tarball must hold warpfit-cli alone"
# Every library, and every library's library, is a C or C++ runtime or is found inside the tarball.
others=$(ldd 'a server/bin/warpfit-cli' | grep '=>' | grep -vE '^\s*lib(c|m|stdc\+\+|gcc_s)\.so' | grep -vF '/a server/' || true)
[ -z "$others" ] || fail "a bare server lacks $others"
expect 'Ingo Berg' cat 'a server/share/doc/warpfit/licences/libmuparser2v5'
expect 'libgomp' cat 'a server/share/doc/warpfit/licences/libgomp1'
check_main_job 'a server/bin/warpfit-cli' "a server/$recording"

echo "The .deb's dependencies"
deb=$(echo "$PWD"/packages/warpfit_*.deb)
for package in libqt6widgets6 libqt6svg6 libqcustomplot qt6-qpa-plugins libmuparser2v5 fonts-inter; do
    expect "$package" dpkg-deb --field "$deb" Depends
done
quietly apt-get install --simulate --no-install-recommends "$deb"

echo "Its programs"
dpkg-deb --extract "$deb" 'a laptop'
prefix="$PWD/a laptop/usr"
[ -z "$(find "$prefix" -name 'lib*.so*')" ] || fail "the .deb must use the system's libraries"
export PATH=$prefix/bin:$PATH
check_main_job warpfit-cli "$prefix/$recording"
quietly warpfit-cli sweep "$prefix/share/doc/warpfit/docs/examples/tiles.json" --top 1
quietly warpfit plan.json --view gpu --size 1280x720 --screenshot plan.png
expect 'PNG image data, 1280 x 720' file plan.png

echo "Its desktop files"
quietly desktop-file-validate "$prefix/share/applications/warpfit.desktop"
expect SVG file "$prefix/share/icons/hicolor/scalable/apps/warpfit.svg"
# The project has no home page to name.
report=$(appstreamcli validate --no-net --no-color "$prefix"/share/metainfo/*.xml || true)
expect 'alidation' echo "$report"
faults=$(grep -E '^[EW]:' <<<"$report" | grep -v url-homepage-missing || true)
[ -z "$faults" ] || fail "$faults"

echo "Its manual pages and completion"
manual() { groff -man -k -ww -Tascii -P-cbou "$prefix/share/man/man1/$1.1"; }
completions() {
    COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
    _warpfit "$1" "${@: -1}" "${@: -2:1}"
    echo "[${COMPREPLY[*]}]"
}
source "$prefix/share/bash-completion/completions/warpfit-cli"
expect --screenshot manual warpfit
expect --dynamic-smem manual warpfit-cli
expect 'warpfit-cli probe --describe' manual warpfit-cli
expect '[occupancy]' completions warpfit-cli occ
expect '[--dynamic-smem]' completions warpfit-cli --json occupancy --dy
expect '[rtx-4090 rtx-4090-d rtx-4090-laptop]' completions warpfit-cli occupancy --gpu rtx-409
expect '[occupancy]' completions warpfit-cli --language zh_CN occ
expect '[zh_CN]' completions warpfit-cli --language zh
LANGUAGE=zh_CN LC_ALL=C.UTF-8 expect '[occupancy]' completions warpfit-cli occ
expect '[]' completions warpfit-cli simulate pl
expect '[--screenshot]' completions warpfit plan.json --scr

echo "Its CMake package"
if grep -rF "$build" "$prefix/lib" --include='*.cmake'; then fail "the package names the build folder"; fi
cp -r "$prefix/share/doc/warpfit/docs/examples/autotuner" .
quietly cmake -S autotuner -B autotuner/build -G Ninja -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_CXX_COMPILER="$compiler"
quietly cmake --build autotuner/build
expect '128 x 256 x 64 in 4 stages is worth timing' autotuner/build/autotuner

echo "A program written against the first release"
check_library "$prefix" "$compiler" "$here"
