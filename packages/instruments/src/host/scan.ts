// Finds the devices of a lab host, with one shell script so that it also works through SSH.
import { type Shell, toolFault } from './shell.ts';

export interface HostScan {
  hostname: string;
  ports: { path: string; usable: boolean }[];
  probes: { interface: string; serial: string; product: string }[];
  canInterfaces: string[];
  /** Which of the programs that drivers use are installed. */
  programs: string[];
}

/** Prints one tab-separated line for each find. `$0` is the root of the file system. */
const SCAN = `
say() { printf '%s\\t%s\\t%s\\t%s\\t%s\\n' "$@"; }
field() { tr -d '\\t\\n' < "$1"; }
say host "$(uname -n)"
set -- "$0"/dev/serial/by-id/*
[ -e "$1" ] || set -- "$0"/dev/ttyACM* "$0"/dev/ttyUSB* "$0"/dev/cu.usb*
for port; do
  [ -e "$port" ] || continue
  if [ -r "$port" ] && [ -w "$port" ]; then say port "$port" usable; else say port "$port"; fi
done
for usb in "$0"/sys/bus/usb/devices/*; do
  [ -e "$usb/idVendor" ] || continue
  say usb "$(field "$usb/idVendor")" "$(field "$usb/product")" "$(field "$usb/serial")"
done 2>/dev/null
for link in "$0"/sys/class/net/*; do
  [ "$(cat "$link/type" 2>/dev/null)" = 280 ] && say can "\${link##*/}"
done
for program in openocd pyocd candump; do
  command -v $program >/dev/null && say program $program
done
true
`;

/** Looks for serial ports, debug probes and CAN interfaces, and opens none of them. */
export async function scanHost(shell: Shell, root = ''): Promise<HostScan> {
  const ran = await shell.run(['/bin/sh', '-c', SCAN, root]);
  if (!ran.ok) throw toolFault('The search for devices', ran);
  const rows = ran.text.split('\n').map((line) => line.split('\t'));
  const all = (kind: string): string[][] =>
    rows.filter(([first]) => first === kind).map((row) => row.slice(1));
  return {
    hostname: all('host')[0]?.[0] ?? 'bench',
    ports: all('port').map(([path = '', usable]) => ({ path, usable: usable === 'usable' })),
    probes: all('usb').flatMap(([vendor = '', product = '', serial = '']) => {
      const kind = interfaceOf(vendor, product);
      return kind ? [{ interface: kind, serial, product }] : [];
    }),
    canInterfaces: all('can').map(([name = '']) => name),
    programs: all('program').map(([name = '']) => name),
  };
}

/** OpenOCD's name for the kind of probe. */
function interfaceOf(vendor: string, product: string): string | null {
  if (/CMSIS-DAP/i.test(product)) return 'cmsis-dap';
  if (vendor === '0483' && /ST-?LINK/i.test(product)) return 'stlink';
  return vendor === '1366' ? 'jlink' : null;
}
