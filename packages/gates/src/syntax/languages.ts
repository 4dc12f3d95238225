import path from 'node:path';
import { c, isOtherThanC } from './c.ts';
import { javascript } from './javascript.ts';
import { json } from './json.ts';
import type { Language, Source } from './language.ts';
import { python } from './python.ts';
import { shell } from './shell.ts';
import { toml } from './toml.ts';
import { go, lua, php, ruby, rust } from './toolchains.ts';
import { xml } from './xml.ts';
import { yaml } from './yaml.ts';

const BY_EXTENSION: [RegExp, Language][] = [
  [/^\.pyi?$/, python],
  [/^\.(?:[cm]?[jt]s|[jt]sx)$/, javascript],
  [/^\.json[c5]?$/, json],
  [/^\.ya?ml$/, yaml],
  [/^\.(?:ba)?sh$/, shell],
  [/^\.[ch]$/, c],
  [/^\.toml$/, toml],
  [/^\.(?:xml|xsd|xslt?|svg)$/, xml],
  [/^\.go$/, go],
  [/^\.rs$/, rust],
  [/^\.(?:rb|rake|gemspec)$/, ruby],
  [/^\.php$/, php],
  [/^\.lua$/, lua],
];

const BY_INTERPRETER: [RegExp, Language][] = [
  [/^#!.*[/ ]python[\d.]*(?:\s|$)/, python],
  [/^#!.*[/ ]node(?:\s|$)/, javascript],
  [/^#!.*[/ ](?:ba|da)?sh(?:\s|$)/, shell],
  [/^#!.*[/ ]ruby(?:\s|$)/, ruby],
  [/^#!.*[/ ]php(?:\s|$)/, php],
];

/** Files that have a language's extension but are written in another. */
const LOOKALIKES: [RegExp, { test(text: string): boolean }][] = [
  [/\.sh$/, /^#!.*\b(?:zsh|fish|ksh|t?csh)\b/],
  [/\.ts$/, /^<\?xml /],
  [/\.h$/, { test: isOtherThanC }],
  [/(?:^|\/)templates\/.*\.ya?ml$/, /\{\{/],
  [/(?:(?:^|\/)templates?\/|\{\{).*\.(?:toml|xml|go|rs|rb)$/, /\{\{|[{<]%/],
  // An expression for include!, or a cargo script with its manifest.
  [/\.rs$/, /^(?:#!\/.*\n)?(?:\s*\/\/.*\n)*\s*(?:&?[[{("\d]|match\b|---)/],
  // LuaJIT and Luau.
  [/\.lua$/, /\b(?:\d+|0x[\da-f]+)U?LL\b|^--!(?:non)?strict/i],
];

/** Whether it is worth reading. A file with no extension may be a script. */
export function mayBeSource(file: string): boolean {
  const extension = path.posix.extname(file).toLowerCase();
  return extension === '' || BY_EXTENSION.some(([pattern]) => pattern.test(extension));
}

export function languageOf({ path: file, text }: Source): Language | null {
  if (LOOKALIKES.some(([name, content]) => name.test(file) && content.test(text))) return null;
  const extension = path.posix.extname(file).toLowerCase();
  const found = extension
    ? BY_EXTENSION.find(([pattern]) => pattern.test(extension))
    : BY_INTERPRETER.find(([pattern]) => pattern.test(text));
  return found?.[1] ?? null;
}
