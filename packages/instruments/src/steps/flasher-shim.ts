// Tells HELIX when a script's own flasher has exited, since all that the board said until then may be
// the old image's. A shim stands in for each flasher on the script's PATH.

/** The shell pattern of a command line that writes an image, by program. Other uses pass through. */
const FLASHERS = {
  openocd: `*[\\ \\;]program\\ *|*-cprogram\\ *|*write_image*|*load_image*`,
  pyocd: `*' flash '*|*' load '*`,
  'probe-rs': `*' download '*`,
  'st-flash': `*' write '*`,
  west: `*' flash '*`,
  nrfjprog: `*' --program'*`,
  nrfutil: `*' program '*`,
  STM32_Programmer_CLI: `*' -'[wd]' '*|*' --write '*|*' --download '*`,
  'dfu-util': `*' -D'*|*' --download'*`,
  picotool: `*' load '*`,
};

export const FLASHER_NAMES = Object.keys(FLASHERS);

/** What the shim gives `helix lab` in place of a step. */
export const FLASHER_EXITED = '--flasher-exited';

export const FLASHER_SHIM = `#!/bin/sh
shim=\${0%/*} name=\${0##*/}
real=$(PATH=$(printf %s "$PATH" | tr : '\\n' | grep -vxF "$shim" | paste -sd: -); command -v "$name")
flashes() {
  case $name in
${Object.entries(FLASHERS)
  .map(([name, pattern]) => `    ${name}) case $1 in ${pattern}) return 0 ;; esac ;;`)
  .join('\n')}
  esac
  return 1
}
[ -n "$real" ] || { echo "$name: not found" >&2; exit 127; }
flashes " $(printf %s "$*" | tr '\\n' ' ') " || exec "$real" "$@"
"$real" "$@"
code=$?
"$shim/helix" lab ${FLASHER_EXITED} || exit
exit "$code"
`;
