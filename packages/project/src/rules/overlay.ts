import type { Place } from '../documents/place.ts';
import { isMapping } from '../documents/values.ts';
import { entriesOf, type Keys, type Placed, readKeys, type Shape } from '../schema/keys.ts';

/** Keys from several files, of which the last wins. */
export class Overlay<S extends Shape> {
  readonly keys: Keys<S> = {};
  private readonly places = new Map<keyof S, Place>();
  private readonly given = new Set<string>();

  constructor(
    private readonly shape: S,
    /** Where a key that nobody gave is reported. */
    readonly place: Place,
  ) {}

  /** Reads one more mapping, and returns the keys that it has. */
  add({ value, place }: Placed<unknown>, name: string): Keys<S> {
    const keys = readKeys(this.shape, value, place, name);
    for (const key of isMapping(value) ? Object.keys(value) : []) this.given.add(key);
    this.set(keys, place);
    return keys;
  }

  set(keys: Keys<S>, place: Place): void {
    Object.assign(this.keys, keys);
    for (const key of Object.keys(keys)) this.places.set(key, place.at(key));
  }

  /** Gives a key that nobody has set the value of a weaker source. */
  setDefault<Key extends keyof S>(key: Key, value: Keys<S>[Key], place: Place): void {
    if (key in this.keys || value === undefined) return;
    this.keys[key] = value;
    this.places.set(key, place);
  }

  /** Whether the key is written anywhere, even with a value that has been reported as bad. */
  mentions(key: keyof S & string): boolean {
    return this.given.has(key);
  }

  placeOf(key: keyof S): Place {
    return this.places.get(key) ?? this.place;
  }
}

/** Lays sections of the form `{<name>: {…}}` over one another, key by key. */
export function overlayNamed<S extends Shape>(
  shape: S,
  sections: readonly Placed<unknown>[],
  title: string,
): Map<string, Overlay<S>> {
  const overlays = new Map<string, Overlay<S>>();
  for (const section of sections) {
    for (const [name, value] of entriesOf(section.value, section.place, title)) {
      const overlay = overlays.get(name) ?? new Overlay(shape, section.place.key(name));
      overlays.set(name, overlay);
      overlay.add({ value, place: section.place.at(name) }, `${title}.${name}`);
    }
  }
  return overlays;
}
