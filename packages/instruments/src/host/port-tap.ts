// Puts a pty between a script and a port, so that HELIX sees what passes. Neither Node nor a shell can
// make a pty, so a small Python program on the bench's host does it.
//
// The program keeps the device open, but reads it only while the script has the pty open or HELIX asks
// for it. In between, a flasher can use the device itself and lose no byte, and what the board says
// after that waits in the kernel's buffer.
import { LineSplitter } from './line-splitter.ts';
import type { Endpoint } from './buffered-stream.ts';
import type { Shell } from './shell.ts';

const PROGRAM = `
import json, os, select, socket, sys, termios, time
port, link = json.loads(sys.argv[1]), sys.argv[2]
speed = getattr(termios, 'B%d' % port['baud'], port['baud'])
device, listening, opened_at, lost_at, backlog, unsent, commands = None, False, None, None, b'', b'', b''

def say(*words):
    print(*words, flush=True)

def configure(fd, speed):
    if not os.isatty(fd): return
    parity = {'none': 0, 'even': termios.PARENB, 'odd': termios.PARENB | termios.PARODD}
    flags = getattr(termios, 'CS%d' % port['data_bits']) | parity[port['parity']]
    flags |= termios.CREAD | termios.CLOCAL | (termios.CSTOPB if port['stop_bits'] == 2 else 0)
    keys = termios.tcgetattr(fd)[6]
    keys[termios.VMIN], keys[termios.VTIME] = 1, 0
    termios.tcsetattr(fd, termios.TCSANOW, [0, 0, flags, 0, speed, speed, keys])

def connect():
    if 'path' in port:
        fd = os.open(port['path'], os.O_RDWR | os.O_NOCTTY | os.O_NONBLOCK)
        configure(fd, speed)
        return fd
    fd = socket.create_connection((port['host'], port['port']), 5).detach()
    os.set_blocking(fd, False)
    return fd

def read(fd):
    try: return os.read(fd, 16384) or None
    except BlockingIOError: return b''
    except OSError: return None

def write(fd, data):
    try: return data[os.write(fd, data):] if data else data
    except OSError: return data

def is_plugged_in():
    try: return 'path' not in port or os.path.samestat(os.stat(port['path']), os.fstat(device))
    except OSError: return False

def lose():
    global device, lost_at
    os.close(device)
    device, lost_at = None, time.time()
    say('lost')

def receive(keep=True):
    global backlog
    for _ in range(16):
        data = b'' if device is None else read(device)
        if data is None: lose()
        if not data: return
        if keep:
            say('<', data.hex())
            backlog = (backlog + data)[-1048576:]

def flush_pty():
    try: fd = os.open(link, os.O_RDWR | os.O_NOCTTY | os.O_NONBLOCK)
    except OSError: return
    termios.tcflush(fd, termios.TCIFLUSH)
    os.close(fd)

def resume(speed):
    try:
        if device is not None: configure(device, speed)
    except termios.error: lose()

master, slave = os.openpty()
configure(slave, speed)
os.symlink(os.ttyname(slave), link)
os.close(slave)
os.set_blocking(master, False)
script_speed = speed
while True:
    if device is not None and not is_plugged_in(): lose()
    if device is None:
        try: device, lost_at = connect(), None
        except (OSError, termios.error): pass
    # The script learns of a port that stays away as it would without us: its reads fail.
    if opened_at and lost_at and time.time() > lost_at + 10: break
    data = read(master)
    if data is None and opened_at:
        opened_at = None
        resume(speed)
    elif data is not None and not opened_at:
        opened_at, script_speed = time.time(), None
        say('opened')
    if opened_at and termios.tcgetattr(master)[5] != script_speed:
        script_speed = termios.tcgetattr(master)[5]
        resume(script_speed)
    if data:
        say('>', data.hex())
        unsent += data
    if device is not None: unsent = write(device, unsent)
    if listening or opened_at: receive()
    # Serial libraries drop a port's input as they open it.
    if opened_at and time.time() > opened_at + 0.15: backlog = write(master, backlog)
    inputs = [0] + [master] * bool(opened_at)
    inputs += [device] * (device is not None and bool(listening or opened_at))
    if 0 not in select.select(inputs, [], [], 0.02)[0]: continue
    data = os.read(0, 65536)
    if not data: break
    *lines, commands = (commands + data).split(b'\\n')
    for line in lines:
        word, value = line.decode().split(' ')
        if word == 'write': unsent += bytes.fromhex(value)
        if word == 'unread': backlog = bytes.fromhex(value) + backlog
        if word == 'keep': backlog = backlog[max(0, len(backlog) - int(value)):]
        if word == 'drop':
            receive(False)
            flush_pty()
            backlog = b''
        if word == 'listen':
            if value == 'true' and not listening and not opened_at: resume(speed)
            listening = value == 'true'
            if listening: receive()
        if word == 'ask':
            if device is not None and not is_plugged_in(): lose()
            if device is not None: unsent = write(device, unsent)
            say('present' if device is not None else 'absent')
os.unlink(link)
`;

export interface TapListener {
  fromBoard(chunk: Buffer): void;
  fromScript(chunk: Buffer): void;
  /** The device may come back, as a board's own USB port does after flashing. */
  lost(): void;
}

export class PortTap {
  /** Whether a script has opened the pty. */
  wasOpened = false;
  readonly #process: ReturnType<Shell['start']>;
  readonly #questions: ((isPresent: boolean) => void)[] = [];
  #hasEnded = false;

  /** `link` becomes the pty's path. */
  constructor(
    shell: Shell,
    endpoint: Endpoint,
    readonly link: string,
    listener: TapListener,
  ) {
    const lines = new LineSplitter((line) => {
      const [word, hex = ''] = line.split(' ');
      if (word === '<') listener.fromBoard(Buffer.from(hex, 'hex'));
      if (word === '>') listener.fromScript(Buffer.from(hex, 'hex'));
      if (word === 'opened') this.wasOpened = true;
      if (word === 'lost') listener.lost();
      if (word === 'present' || word === 'absent') this.#questions.shift()?.(word === 'present');
    });
    this.#process = shell.start(['python3', '-I', '-c', PROGRAM, JSON.stringify(endpoint), link], {
      interactive: true,
      onOutput: (chunk, stream) => void (stream === 'stdout' && lines.push(chunk)),
    });
    void this.#process.exit.then(() => {
      this.#hasEnded = true;
      this.#questions.splice(0).forEach((answer) => answer(false));
      listener.lost();
    });
  }

  get hasEnded(): boolean {
    return this.#hasEnded;
  }

  /** Resolves once all that was asked before is done, and what it brought has been delivered. */
  isPresent(): Promise<boolean> {
    if (this.#hasEnded) return Promise.resolve(false);
    this.#send('ask');
    return new Promise((resolve) => this.#questions.push(resolve));
  }

  write(bytes: Uint8Array | string): void {
    this.#send('write', Buffer.from(bytes).toString('hex'));
  }

  /** Hands over what HELIX received before the tap began. */
  addUnread(bytes: Buffer): void {
    this.#send('unread', bytes.toString('hex'));
  }

  keepUnread(bytes: number): void {
    this.#send('keep', `${bytes}`);
  }

  dropInput(): void {
    this.#send('drop');
  }

  listen(listens: boolean): void {
    this.#send('listen', `${listens}`);
  }

  async stop(): Promise<void> {
    await this.isPresent();
    this.#process.closeInput();
    await this.#process.exit;
  }

  #send(command: string, value = ''): void {
    if (!this.#hasEnded) this.#process.write(`${command} ${value}\n`);
  }
}
