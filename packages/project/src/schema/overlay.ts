import type { SourceLocation } from '../documents/source-location.ts';
import { isMapping } from '../documents/values.ts';
import { entriesOf, type Keys, type Located, readKeys, type Shape } from './keys.ts';

/** Keys from several files, of which the last wins. */
export class Overlay<S extends Shape> {
  readonly keys: Keys<S> = {};
  private readonly locations = new Map<keyof S, SourceLocation>();
  private readonly given = new Set<string>();

  constructor(
    private readonly shape: S,
    /** Where a key that nobody gave is reported. */
    readonly location: SourceLocation,
  ) {}

  /** Reads one more mapping, and returns the keys that it has. */
  add({ value, location }: Located<unknown>, name: string): Keys<S> {
    const keys = readKeys(this.shape, value, location, name);
    for (const key of isMapping(value) ? Object.keys(value) : []) this.given.add(key);
    this.set(keys, location);
    return keys;
  }

  set(keys: Keys<S>, location: SourceLocation): void {
    Object.assign(this.keys, keys);
    for (const key of Object.keys(keys)) this.locations.set(key, location.at(key));
  }

  /** Gives a key that nobody has set the value of a weaker source. */
  setDefault<Key extends keyof S>(key: Key, value: Keys<S>[Key], location: SourceLocation): void {
    if (key in this.keys || value === undefined) return;
    this.keys[key] = value;
    this.locations.set(key, location);
  }

  /** Whether the key is written anywhere, even with a value that has been reported as bad. */
  mentions(key: keyof S & string): boolean {
    return this.given.has(key);
  }

  locationOf(key: keyof S | (string & {})): SourceLocation {
    return this.locations.get(key) ?? this.location;
  }
}

/** Lays sections of the form `{<name>: {…}}` over one another, key by key. */
export function overlayNamed<S extends Shape>(
  shape: S,
  sections: readonly Located<unknown>[],
  title: string,
): Map<string, Overlay<S>> {
  const overlays = new Map<string, Overlay<S>>();
  for (const section of sections) {
    for (const [name, value] of entriesOf(section.value, section.location, title)) {
      const overlay = overlays.get(name) ?? new Overlay(shape, section.location.key(name));
      overlays.set(name, overlay);
      overlay.add({ value, location: section.location.at(name) }, `${title}.${name}`);
    }
  }
  return overlays;
}
