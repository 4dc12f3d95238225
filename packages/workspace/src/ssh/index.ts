export { parseSshTarget } from './client-options.ts';
export { fetchFolder, sendFolder } from './transfer.ts';
export { SshConnection, SshError } from './ssh-connection.ts';
