#!/bin/sh
# Takes coverage figures with the script that the phase "survey" left in the folder $2.
#   try      checks that the script gives a figure for the first file
#   list     writes the files to work on, and each one's figure and checksum
#   compare  checks that the figure of $HELIX_ITEM has risen, and that the file is as it was
set -eu
export LC_ALL=C
survey=$2
tab=$(printf '\t')

fail() {
  printf '%s\n' "$1" >&2
  exit 1
}

sources() {
  tr -d '\r' <"$survey/sources.txt" | grep -v '^[[:space:]]*$'
}

percent() {
  [ -f "$1" ] || fail "$1 is not a file of the repository."
  printed=$(sh "$survey/coverage.sh" "$1" </dev/null) || fail "coverage.sh failed for $1."
  figure=$(printf '%s\n' "$printed" | tail -n 1 | tr -d ' %\r')
  printf '%s\n' "$figure" | grep -Eq '^[0-9]+(\.[0-9]+)?$' ||
    fail "coverage.sh must print a number as its last line, but printed: $figure"
  printf '%s\n' "$figure"
}

case $1 in
try)
  sources | while IFS= read -r file; do
    [ -f "$file" ] || fail "$file is not a file of the repository."
  done
  percent "$(sources | head -n 1)"
  ;;
list)
  sources | while IFS= read -r file; do
    figure=$(percent "$file")
    printf '%s\t%s\t%s\n' "$figure" "$(cksum <"$file")" "$file"
  done >"$HELIX_OUTPUT_DIR/before.tsv"
  sort -n "$HELIX_OUTPUT_DIR/before.tsv" |
    awk -F "$tab" '$1 < ENVIRON["HELIX_PARAM_TARGET"] + 0 && n++ < ENVIRON["HELIX_PARAM_MAX_FILES"] + 0 { print $3 }' \
      >"$HELIX_OUTPUT_DIR/files.txt"
  ;;
compare)
  row=$(awk -F "$tab" '$3 == ENVIRON["HELIX_ITEM"] { print; exit }' "$HELIX_INPUT_DIR/measure/before.tsv")
  before=$(printf '%s\n' "$row" | cut -f 1)
  [ "$(cksum <"$HELIX_ITEM")" = "$(printf '%s\n' "$row" | cut -f 2)" ] ||
    fail "$HELIX_ITEM was changed. Put it back, and add only tests."
  after=$(percent "$HELIX_ITEM")
  awk "BEGIN { exit !($after > $before) }" ||
    fail "The coverage of $HELIX_ITEM was $before%, and is now $after%. It must rise."
  echo "The coverage of $HELIX_ITEM rose from $before% to $after%."
  ;;
esac
