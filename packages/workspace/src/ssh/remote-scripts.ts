import { shellQuote } from '@helix/text';
import type { ProcessSpec } from '../process/process-runner.ts';

/**
 * The only command line that sshd ever sees. The script follows as the first line of standard
 * input, which keeps secrets out of `ps` and works whatever the login shell is.
 */
export const BOOTSTRAP = `exec sh -c 'IFS= read -r line && eval "$line"'`;

export const HEARTBEAT_MS = 2000;

/** One word for the shell, on one line. */
function quote(text: string): string {
  return shellQuote(text).replaceAll('\n', `'"$nl"'`);
}

function asFirstLine(script: string, values: readonly string[]): string {
  const newline = `nl=$(printf '\\n.'); nl=\${nl%.}`;
  return `${newline}; set -- ${values.map(quote).join(' ')}; eval ${quote(script)}\n`;
}

/**
 * Killing an SSH client leaves its remote processes running, so one guard for each connection
 * ends them: when asked, when its input closes, when heartbeats stop for 7 to 14 seconds, or when
 * a later connection makes the same claim.
 */
const GUARD = `
root=\${XDG_CACHE_HOME:-$HOME/.cache}/helix/sessions
for old in "$root/$1".*; do
  [ -p "$old/control" ] || continue
  echo end 1<>"$old/control"
  for second in 1 2 3; do [ -d "$old" ] && sleep 1; done
  rm -rf "$old"
done
dir=$root/$1.$2
(umask 077 && mkdir -p "$dir/groups" && mkfifo "$dir/control") || exit
signal() {
  name=$1; shift
  for group; do [ -e "$group" ] && kill -s "$name" -- "-\${group##*.}"; done
}
trap '' PIPE HUP
exec 3<>"$dir/control" 4<&0
(while read -r order; do echo "$order"; done; echo end) <&4 >&3 2>/dev/null &
(while sleep 7; do echo tick; done) >&3 2>/dev/null &
printf '\\nhelix-session %s\\n' "$dir"
exec 2>/dev/null
alive=yes
while read -r order id <&3; do
  case $order in
    beat) alive=yes ;;
    tick) [ "$alive" ] || break; alive= ;;
    TERM | KILL) true >"$dir/stopped.$id"; signal "$order" "$dir/groups/$id".* ;;
    end) break ;;
  esac
done
mv "$dir/groups" "$dir/ended"
signal KILL "$dir/ended"/*
rm -rf "$dir" || { chmod -R u+rwx "$dir"; rm -rf "$dir"; }
kill -s KILL 0
`;

export function guardScript(claim: string, nonce: string): string {
  return asFirstLine(GUARD, [claim, nonce]);
}

/**
 * sshd gives each command a process group of its own. The wrapper registers that group before it
 * looks for a stop, and the guard does the reverse, so that neither can miss the other. The status
 * is printed after a marker because the client's exit code 255 also stands for a lost connection.
 */
const WRAPPER = `
helix_group=$1/groups/$2.$$ helix_stop=$1/stopped.$2 helix_marker=$3 helix_cwd=$4
shift 4
helix_end() {
  rm -f "$helix_group"
  printf '%s%s\\n' "$helix_marker" "$1" >&2
  kill -s KILL 0
}
true >"$helix_group" || exit
[ -e "$helix_stop" ] && helix_end 143
cd "$helix_cwd" 2>/dev/null || helix_end "there is no folder $helix_cwd"
while [ "$1" != -- ]; do export "$1"; shift; done
shift
command -v "$1" >/dev/null || helix_end "$1 is not installed"
trap '' PIPE
trap : TERM
(trap - PIPE; exec "$@")
helix_end $?
`;

export function wrapperScript(
  session: { folder: string; id: number; marker: string },
  spec: Pick<ProcessSpec, 'argv' | 'cwd' | 'env'>,
): string {
  const variables = Object.entries(spec.env)
    .filter(([name]) => /^[A-Za-z_]\w*$/.test(name))
    .map(([name, value]) => `${name}=${value}`);
  const { folder, id, marker } = session;
  return asFirstLine(WRAPPER, [
    folder,
    `${id}`,
    marker,
    spec.cwd,
    ...variables,
    '--',
    ...spec.argv,
  ]);
}
