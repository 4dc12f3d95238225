import type { Mapping } from '../../documents/values.ts';

/** Braces around anything but a name, as in an example of JSON, are text. So is `{{name}}`. */
const PLACEHOLDER = /\{(\{[\p{L}_][\p{L}\p{N}_.-]*\})\}|\{([\p{L}_][\p{L}\p{N}_.-]*)\}/gu;

/** The template's placeholders that have no value. */
export function unknownPlaceholders(template: string, values: Mapping): string[] {
  const names = [...template.matchAll(PLACEHOLDER)].flatMap(([, , name]) => name ?? []);
  return [...new Set(names)].filter((name) => lookUp(values, name) === undefined);
}

/** One pass over the template, so that nothing inside a value is ever taken for a placeholder. */
export function fillTemplate(template: string, values: Mapping): string {
  return template.replace(PLACEHOLDER, (_whole, escaped?: string, name?: string) => {
    const value = escaped ?? lookUp(values, name ?? '') ?? '';
    return typeof value === 'string' ? value : JSON.stringify(value);
  });
}

/** A key as it is written, or else a path such as `box.width`. */
function lookUp(values: Mapping, name: string): unknown {
  let found: unknown = values;
  for (const key of Object.hasOwn(values, name) ? [name] : name.split('.')) {
    if (typeof found !== 'object' || found === null || !Object.hasOwn(found, key)) return undefined;
    found = (found as Mapping)[key];
  }
  return found;
}
