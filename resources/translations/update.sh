#!/usr/bin/env bash
# Brings the translations up to date with the sentences in the source. docs/languages.md tells how to use it.
#
#   update.sh             merge into every PO file in this folder
#   update.sh CODE        start a new language, such as de or pt_BR
#   update.sh --template  only print the sentences, as a POT file
set -euo pipefail
cd "$(dirname "$0")/../.."
folder=resources/translations

source_words() (
    copy=$(mktemp -d)
    trap 'rm -r "$copy"' EXIT
    find app live model widgets -name '*.cpp' -o -name '*.h' | xargs cp --parents -t "$copy" resources/web/words.js
    cd "$copy"
    # xgettext would take the mark in 10'000 for a quote, and pass over the rest of the line.
    find . -type f -exec sed -i -E "s/([0-9])'([0-9])/\1\2/g" {} +
    find . -type f -printf '%P\n' | LC_ALL=C sort |
        xgettext --files-from=- --from-code=UTF-8 --output=- --no-wrap --add-location=file \
            --add-comments=Translators: --package-name=Warpfit --foreign-user --keyword \
            --keyword={Text,phrase,counted:2\,3,plural:2\,3,meaning:1c\,2,tr:1\,1t,tr:1\,2c\,2t} |
        # A percent sign is no printf format here.
        sed '/^#, /d'
)

template() {
    { source_words && python3 "$folder/course_words.py"; } | msguniq --no-wrap --use-first
}

case ${1:-} in
--template) template ;;
'')
    for file in "$folder"/*.po; do
        template | msgmerge --quiet --no-wrap "$file" - | msgattrib --no-obsolete --no-wrap |
            sed '/^"POT-Creation-Date/d' >"$file.new"
        mv "$file.new" "$file"
    done
    ;;
*)
    [ ! -e "$folder/$1.po" ] || { echo "$folder/$1.po exists already." >&2 && exit 2; }
    template | msginit --input=- --locale="$1.UTF-8" --no-translator --no-wrap --output-file="$folder/$1.po"
    ;;
esac
