import type { SshTarget } from '@helix/model';

type Variables = Readonly<Record<string, string | undefined>>;

/** What the client needs to find its keys, its agent and a `ProxyCommand`. */
const CLIENT_VARIABLES = ['PATH', 'HOME', 'USER', 'LOGNAME', 'SSH_AUTH_SOCK', 'KRB5CCNAME'];

/** A `~/.ssh/config` that is made for a person's shell must not get in the way. */
const FIXED_OPTIONS = [
  'BatchMode=yes',
  'StrictHostKeyChecking=yes',
  'NoHostAuthenticationForLocalhost=no',
  'ConnectTimeout=10',
  'ServerAliveInterval=3',
  'ServerAliveCountMax=3',
  'ControlPersist=no',
  'RequestTTY=no',
  'RemoteCommand=none',
  'ForwardAgent=no',
  'ForwardX11=no',
  'EscapeChar=none',
];

/** `ssh` with its options for the target, up to but without the host. */
export function clientArguments(target: SshTarget, environment: Variables): string[] {
  const config = environment.HELIX_SSH_CONFIG;
  return [
    'ssh',
    ...(config ? ['-F', config] : []),
    ...FIXED_OPTIONS.flatMap((option) => ['-o', option]),
    ...(target.user === null ? [] : ['-l', target.user]),
    ...(target.port === null ? [] : ['-p', String(target.port)]),
    ...(target.identityFile === null ? [] : ['-i', target.identityFile]),
    ...(target.knownHosts === null ? [] : ['-o', `UserKnownHostsFile="${target.knownHosts}"`]),
  ];
}

export function clientEnvironment(environment: Variables): Record<string, string> {
  return Object.fromEntries(
    CLIENT_VARIABLES.flatMap((name) => (environment[name] ? [[name, environment[name]]] : [])),
  );
}

/** Reads `[user@]host[:port]`. */
export function parseSshTarget(text: string): SshTarget | null {
  const match = /^(?:([^@\s]+)@)?(\w[^@:\s]*)(?::(\d{1,5}))?$/.exec(text);
  if (!match?.[2]) return null;
  const port = match[3] ? Number(match[3]) : null;
  return { host: match[2], user: match[1] ?? null, port, identityFile: null, knownHosts: null };
}

/** Turns the client's complaint into a reason with a remedy. */
export function explainFailure(target: SshTarget, complaint: string): string {
  const said = complaint.trim().split(/\r?\n/).slice(-3).join(' ') || 'it gave no reason';
  const login = target.user === null ? target.host : `${target.user}@${target.host}`;
  if (complaint.includes('Host key verification failed')) {
    return (
      `The host key of ${target.host} is unknown or has changed. Run "ssh ${login}" on the ` +
      "worker's machine and check the fingerprint, or name a file under ssh.known_hosts."
    );
  }
  if (complaint.includes('Permission denied')) {
    return (
      `${login} refused the login (${said}). HELIX never asks for a password: install a key ` +
      `with "ssh-copy-id ${login}", or name one under ssh.identity_file.`
    );
  }
  return `No SSH connection to ${target.host}: ${said}`;
}
