// Keeps secrets out of results. A file that holds one loses it before anything is stored.
import { randomUUID } from 'node:crypto';
import { createReadStream, lstatSync, readlinkSync } from 'node:fs';
import { chmod, readFile, rename, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { forEachConcurrent } from '@helix/files';

/** A shorter value is too likely to turn up by chance. */
const MIN_SECRET_CHARACTERS = 8;
const LARGEST_MENDED_BYTES = 64 * 1024 * 1024;

/** By value: the name of the variable that holds it. */
export type Secrets = ReadonlyMap<string, string>;

/**
 * Takes the secrets out of these files, and returns what to tell the agent. The rest of each file
 * stays, for the next attempt. `isKnown` tells a value that the code had before.
 */
export async function removeSecrets(
  folder: string,
  names: readonly string[],
  secrets: Secrets,
  isKnown: (value: string) => Promise<boolean> = () => Promise.resolve(false),
): Promise<string[]> {
  const values = [...secrets.keys()].filter((it) => it.length >= MIN_SECRET_CHARACTERS);
  const problems: string[] = [];
  await forEachConcurrent(values.length > 0 ? names : [], async (name) => {
    const file = path.join(folder, name);
    const stats = lstatSync(file, { throwIfNoEntry: false });
    if (!stats) return;
    const label = stats.isSymbolicLink() ? `${name}\0${readlinkSync(file)}` : name;
    const inLabel = values.filter((value) => label.includes(value));
    const found = [];
    for (const value of new Set([
      ...inLabel,
      ...(stats.isFile() ? await valuesIn(file, values) : []),
    ])) {
      if (!(await isKnown(value))) found.push(value);
    }
    if (found.length === 0) return;

    const isMendable = inLabel.length === 0 && stats.size <= LARGEST_MENDED_BYTES;
    const bytes = isMendable ? await readFile(file, 'latin1') : null;
    if (bytes === null) await rm(file);
    else {
      const remove = (text: string, value: string): string =>
        text.replaceAll(Buffer.from(value).toString('latin1'), `[removed ${secrets.get(value)}]`);
      await replaceFile(file, Buffer.from(found.reduce(remove, bytes), 'latin1'), stats.mode);
    }
    const shown = found.reduce((text, value) => text.replaceAll(value, '***'), name);
    const variables = found.map((value) => secrets.get(value)).join(' and ');
    const fate = bytes === null ? 'The file was removed' : 'The value was taken out';
    problems.push(
      `${shown} held the value of the secret ${variables}. ${fate}. Read a secret from its variable when it is needed, and never write it down.`,
    );
  });
  return problems.sort();
}

/** On a full disk the file stays as it is. */
async function replaceFile(file: string, bytes: Buffer, mode: number): Promise<void> {
  const next = path.join(path.dirname(file), randomUUID());
  try {
    await writeFile(next, bytes, { flag: 'wx' });
    await chmod(next, mode);
    await rename(next, file);
  } finally {
    await rm(next, { force: true });
  }
}

async function valuesIn(file: string, values: readonly string[]): Promise<string[]> {
  const found = new Set<string>();
  const overlap = Math.max(...values.map((value) => Buffer.byteLength(value)));
  let window = Buffer.alloc(0);
  for await (const chunk of createReadStream(file) as AsyncIterable<Buffer>) {
    window = Buffer.concat([window.subarray(-overlap), chunk]);
    for (const value of values) if (window.includes(value)) found.add(value);
  }
  return [...found];
}

const SECRET_NAME =
  /secret|token|pass[wp]|(?<![a-z])(?:pass|pw|pat)(?![a-z])|pwd|key|credential|auth|private|dsn|salt|cookie|webhook/i;
/** Whoever knows such an address can use it. */
const SECRET_ADDRESS = /secret|dsn|webhook/i;
const SETTING = /([\w.-]+)["']?[ \t]*[=:][ \t]*(?:"((?:\\.|[^"\\\n])*)"|'([^'\n]*)'|([^\s#,]+))/g;
const URL_PASSWORD = /:\/\/[^/:@\s]*:([^/@\s]+)@/;
const KEY_LINES = /-----BEGIN [A-Z ]*PRIVATE KEY-----[^]*?-----END/g;

/** The values in a file of settings that look like secrets, each with its name. */
export function secretsInSettings(text: string, file: string): [value: string, name: string][] {
  const settings = [...text.matchAll(SETTING)].flatMap(
    ([, name = '', ...quoted]): [string, string][] => {
      const value = quoted.find((it) => it !== undefined) ?? '';
      const password = URL_PASSWORD.exec(value)?.[1];
      if (password) return [[password, name]];
      // A key's path or a server's address is no secret.
      const isSecret = /^https?:\/\//.test(value)
        ? SECRET_ADDRESS.test(name)
        : SECRET_NAME.test(name) && !/^(?:\.{0,2}\/|\$|[{[])/.test(value);
      return isSecret ? [[value, name]] : [];
    },
  );
  const keyLines = (text.match(KEY_LINES) ?? []).flatMap(
    (key) => key.match(/[A-Za-z\d+/=]{40,}/g) ?? [],
  );
  return [...settings, ...keyLines.map((line): [string, string] => [line, 'key'])]
    .filter(([value]) => value.length >= MIN_SECRET_CHARACTERS)
    .map(([value, name]) => [value, `${name} of ${file}`]);
}
