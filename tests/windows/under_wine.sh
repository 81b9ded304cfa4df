#!/usr/bin/env bash
# Builds the Windows zip and tests it under Wine. Where the cross toolchain is not in its cache, it only says so.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
if ! "$root/resources/packaging/cross/toolchain.sh" windows --find >/dev/null; then
    echo "Skipped: there is no toolchain for Windows in the cache. ./run windows builds it."
    exit
fi
"$root/run" setup wine wine64 unzip xclip poppler-utils
zip=$("$root/resources/packaging/cross/windows.sh" windows-tests)
build=$root/build/windows

source "$root/tests/packaging/checks.sh"
# Without Mono and Gecko, which Wine would offer to download.
export WINEPREFIX=$scratch/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' LC_ALL=C.UTF-8
trap 'wineserver --kill || true; wineserver --wait; rm -rf "$scratch"' EXIT
# Wine's services would otherwise start and stop for every command.
mkdir "$WINEPREFIX"
wineserver --persistent
wineboot >/dev/null 2>&1
quietly winecfg -v win10

echo "The model's and the command line's tests"
GTEST_TOTAL_SHARDS=2 GTEST_SHARD_INDEX=0 wine "$build/bin/model-tests.exe" --gtest_brief=1 >first-half.log 2>&1 &
status=0
GTEST_TOTAL_SHARDS=2 GTEST_SHARD_INDEX=1 wine "$build/bin/model-tests.exe" --gtest_brief=1 || status=$?
wine "$build/bin/cli-tests.exe" --gtest_brief=1 || status=$?
wait $! || status=$?
cat first-half.log
[ $status -eq 0 ] || fail "the tests above"

unzip -q "$zip" -d "Študent 学生"
programs=$(echo "$scratch/Študent 学生"/*)
"$root/tests/windows/programs.sh" "$programs" "$build"
wineserver --kill
wineserver --wait
xvfb-run -a -s '-screen 0 1280x720x24 -dpi 96' "$root/tests/windows/window.sh" "$programs" "$build"
echo "The Windows build passes under Wine."
