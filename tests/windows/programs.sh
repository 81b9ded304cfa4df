#!/usr/bin/env bash
# The unpacked programs as a user runs them from a prompt. Usage: programs.sh UNPACKED_FOLDER BUILD_FOLDER
programs=$1
build=$2
tests=$(cd "$(dirname "$0")/.." && pwd)
source "$tests/packaging/checks.sh"

cli() { wine "$programs/warpfit-cli.exe" "$@"; }
refused() { ! "$@"; }
# Wine gives a program a console where it has a terminal.
at_a_prompt() { script -qec "$(printf '%q ' wine cmd /c "$@")" /dev/null </dev/null; }

echo "They need only Windows' own libraries, and only warpfit-cli has a console"
own='advapi32|api-ms-win-.*|authz|comdlg32|d2d1|d3d(9|11|12)|dwmapi|dwrite|dxgi|gdi32|imm32|kernel32|mpr|netapi32|ole32'
own+='|oleaut32|setupapi|shcore|shell32|shlwapi|user32|userenv|uxtheme|version|winmm|winspool|ws2_32|wtsapi32'
others=$(objdump -p "$programs"/*.exe | sed -n 's/.*DLL Name: //p' | grep -viE "^($own)\.(dll|drv)$" || true)
[ -z "$others" ] || fail "they need $others"
expect '(GUI)' file "$programs/warpfit.exe"
expect '(console)' file "$programs/warpfit-cli.exe"

echo "Paths, arguments and output outside ASCII"
check_main_job cli "$programs/resources/examples/21-measured-gap-fill.json"
iconv -t UTF-16 "$tests/data/import/ptxas-13-three-archs.log" >"překlad 构建.log"
expect '"name":"překlad 构建.log"' cli import "překlad 构建.log" --json
expect 'chybí 无.json: The file cannot be opened' refused cli simulate "chybí 无.json"
expect '"spill_bytes":1116' cli import - --json <"překlad 构建.log"
expect '"kernels"' cli import - --json <"$tests/data/import/ncu-encoder-details.csv.gz"
cli simulate plan.json >answer.txt
expect 'µs' cat answer.txt
refused grep -q $'\r' answer.txt || fail "output was not binary"

echo "Chinese, with the font that is built in"
expect '个线程块' cli occupancy --gpu a100 --threads 256 --language zh_CN
quietly wine "$programs/warpfit.exe" --example 1 --language zh_CN --export "图.pdf"
expect '线程束槽位' pdftotext "图.pdf" -

echo "A console shows what both programs print"
cp "$programs"/*.exe .
expect 'µs' at_a_prompt warpfit-cli.exe simulate plan.json
expect '--screenshot' at_a_prompt start /wait warpfit.exe --help
expect '--screenshot' wine warpfit.exe --help
expect 'chybí 无.json' refused wine warpfit.exe "chybí 无.json" --screenshot never.png
quietly wine warpfit.exe "překlad 构建.log" --screenshot "obrázek 图.png"
expect 'PNG image' file "obrázek 图.png"

echo "nvcc is found, and gets its flags unchanged"
touch "jádro.cu"
expect 'none was found' refused cli import "jádro.cu"
export WINEPATH=$build/tests/windows
expect '"name":"a b\\ž\\"' cli import "jádro.cu" --json -- '-Da b\ž\'
expect 'Native Tools Command Prompt' refused cli import "jádro.cu" -- -DNO_HOST_COMPILER

echo "The probe loads nvcuda.dll, flushes each launch and keeps to the watchdog"
expect 'nvcuda.dll does not load' refused cli probe plan.json
echo '{"gpu": "h100-sxm", "kernels": [{"grid": 1, "threads": 32, "stream": 1, "block_us": 1500000},
    {"grid": 1, "threads": 32, "stream": 2, "launch_us": 600000}]}' >late.json
cp "$build/tests/windows/nvcuda.dll" .
STAND_IN_DRIVER=batches=1 wine warpfit-cli.exe probe late.json --json >trace.json 2>notes.txt
expect 'divided by 2' cat notes.txt
quietly python3 -c 'import json; assert json.load(open("trace.json"))["measured"][1]["start_ns"][0] > 200e6'
