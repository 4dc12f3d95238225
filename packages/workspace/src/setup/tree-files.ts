import { readdirSync, readFileSync, type Stats, statSync } from 'node:fs';
import path from 'node:path';
import { decodeText } from '@helix/text';
import { parse as parseToml } from 'smol-toml';

/** Reads a tree that may be in any state. Names are relative to its root, which is `.`. */
export class TreeFiles {
  constructor(readonly root: string) {}

  has(...parts: string[]): boolean {
    return this.#stat(parts)?.isFile() ?? false;
  }

  hasFolder(...parts: string[]): boolean {
    return this.#stat(parts)?.isDirectory() ?? false;
  }

  namesIn(folder: string): string[] {
    return this.hasFolder(folder) ? readdirSync(path.join(this.root, folder)).sort() : [];
  }

  /** Empty if there is no such file. */
  text(...parts: string[]): string {
    return this.has(...parts) ? decodeText(readFileSync(path.join(this.root, ...parts))) : '';
  }

  /** Null if it can't be parsed. */
  json(...parts: string[]): unknown {
    return parsed(JSON.parse, this.text(...parts));
  }

  /** Null if it can't be parsed. */
  toml(...parts: string[]): unknown {
    return parsed(parseToml, this.text(...parts));
  }

  #stat(parts: string[]): Stats | null {
    if (!isInside(path.join(...parts))) return null;
    try {
      return statSync(path.join(this.root, ...parts));
    } catch {
      return null;
    }
  }
}

function parsed(parse: (text: string) => unknown, text: string): unknown {
  try {
    return parse(text);
  } catch {
    return null;
  }
}

function isInside(name: string): boolean {
  return !path.isAbsolute(name) && name.split('/')[0] !== '..';
}

/** `name` as seen from `folder`, in one spelling. Null if that leaves the tree. */
export function resolveIn(folder: string, name: string): string | null {
  const joined = path.join(folder, name).replace(/\/$/, '');
  return !path.isAbsolute(name) && isInside(joined) ? joined : null;
}

/** The folder and those above it, up to the root. */
export function upFrom(folder: string): string[] {
  return folder === '.' ? ['.'] : [folder, ...upFrom(path.dirname(folder))];
}

/** The value at a dotted path of a parsed manifest, whatever shape that has. */
export function at(value: unknown, keys: string): unknown {
  return keys.split('.').reduce<unknown>((inner, key) => tableOf(inner)[key], value);
}

export function tableOf(value: unknown): Record<string, unknown> {
  const isTable = typeof value === 'object' && value !== null && !Array.isArray(value);
  return isTable ? (value as Record<string, unknown>) : {};
}

export function listOf(value: unknown): unknown[] {
  return value === undefined ? [] : [value].flat();
}

export function stringsOf(value: unknown): string[] {
  return listOf(value).filter((item) => typeof item === 'string');
}
