#!/usr/bin/env bash
# Every sentence of the source in $1 is in each language's file, and none is written in a way that xgettext passes over.
set -euo pipefail
cd "$1"

# Prints the calls whose pattern is a literal that does not come first, and the Texts that are not made by a call.
hidden_patterns() {
    local condition='(?:[^(),"]|(\((?:[^()]|(?1))*\)))+'
    grep -Pzo "\b(?:Text|tr|phrase)\((?!\s*\")$condition\"[^\n]*\n|\bText(?: \w+[({]|\{)\s*\"[^\n]*\n" "$@" | tr -d '\0' || true
}

sample='Text(f(a) ? "one" : "two");
Text name("three");
Text(a ? phrase("fine") : phrase("fine"), "fine"); tr("fine", "fine");'
[ "$(hidden_patterns <<<"$sample")" = "$(head -2 <<<"$sample")" ]

hidden=$(hidden_patterns -r --include='*.cpp' --include='*.h' app live model widgets)
if [ -n "$hidden" ]; then
    printf 'Translators never see these. Mark each literal with phrase(), or give it to Text() at once:\n%s\n' "$hidden"
    exit 1
fi

template=$(resources/translations/update.sh --template)
for language in resources/translations/*.po; do
    msgcmp --no-fuzzy-matching "$language" - <<<"$template" || {
        echo "Run resources/translations/update.sh, and translate what is new in $language."
        exit 1
    }
done
