#!/usr/bin/env bash
# Builds the site and tests it in Chromium, or with BROWSER=firefox in Firefox; with --bench it times it instead.
# Where the toolchain is not in its cache, it only says so. It needs Node 20.11 or later, with npm.
set -euo pipefail
cd "$(dirname "$0")/../.."
if ! prefix=$(resources/packaging/cross/toolchain.sh web --find); then
    echo "Skipped: there is no toolchain for the browser in the cache. ./run web builds it."
    exit
fi
./run setup libfast-float-dev fonttools qt6-l10n-tools poppler-utils \
    "$([ "${BROWSER:-}" = firefox ] && echo firefox-esr || echo chromium)"
export NODE_PATH=$prefix/../puppeteer/node_modules
[ -d "$NODE_PATH" ] || npm install --silent --prefix "$prefix/../puppeteer" puppeteer-core@24.43.1
resources/packaging/cross/web.sh print-results
cmake --preset release -DWARPFIT_TESTS=ON >/dev/null

if [ "${1:-}" = --bench ]; then
    cmake --build --preset release --target window-bench
    exec node tests/browser/bench.mjs build/release/bin/window-bench
fi

cmake --build --preset release --target print-results
build/release/bin/print-results >build/web/desktop-results.txt
node build/web/bin/print-results.js >build/web/browser-results.txt
cmp build/web/{desktop,browser}-results.txt
echo "All $(wc -l <build/web/browser-results.txt) results are the same as the desktop's."

node --test-reporter=spec tests/browser/app.test.mjs
