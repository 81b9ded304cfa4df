# What the packaging tests share. Sourcing it moves to an empty folder, which is also the home folder.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export HOME=$scratch XDG_CONFIG_HOME=$scratch XDG_DATA_HOME=$scratch LANGUAGE=en
unset DISPLAY WAYLAND_DISPLAY

fail() {
    printf 'FAILED: %s\n' "$1" >&2
    exit 1
}

# Usage: expect TEXT COMMAND... The command must succeed and print the text.
expect() {
    local output
    output=$("${@:2}" 2>&1) || fail "status $? from: ${*:2}"$'\n'"$output"
    [[ $output == *"$1"* ]] || fail "no \"$1\" from: ${*:2}"$'\n'"$output"
}

# Shows a command's output only where it fails.
quietly() { expect '' "$@"; }

# Usage: check_main_job WARPFIT_CLI RECORDING
check_main_job() {
    expect '"blocks_per_sm":3,' "$1" occupancy --gpu a100 --threads 256 --regs 64 --dynamic-smem 48K --json
    echo '{"gpu": "a100", "kernels": [{"grid": 324, "threads": 256, "regs": 64, "dynamic_smem": "48K", "block_us": 3000},
        {"name": "copy", "grid": 108, "threads": 512, "regs": 16, "stream": 1, "launch_us": 300}]}' >plan.json
    expect '"name":"copy","start_us":300' "$1" simulate plan.json --json
    expect '"threads":192,' "$1" sweep --gpu a100 --param BM=128 --param BN=96 --threads 'BM*BN//64' --json
    expect '"agrees":true' "$1" compare "$2" --json
}

# Usage: check_library PREFIX COMPILER THIS_FOLDER
check_library() {
    cp -r "$3/consumer" .
    quietly cmake -S consumer -B consumer/build -G Ninja -DCMAKE_PREFIX_PATH="$1" -DCMAKE_CXX_COMPILER="$2"
    quietly cmake --build consumer/build
    expect 'The promise holds.' consumer/build/consumer
    # The first release's paths still work, and no installed header includes one that is left out.
    { cat "$3/first_release_headers.txt"; find "$1/include/warpfit" -name '*.h' -printf '%P\n'; } |
        sed 's/.*/#include "&"/' >headers.cpp
    quietly "$2" -std=c++20 -fsyntax-only -I "$1/include/warpfit" headers.cpp
}
