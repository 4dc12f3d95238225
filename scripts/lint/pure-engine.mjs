// The engine's decisions must follow from its arguments alone, or a replay would differ.
import { featureSelectors } from './general-engine.mjs';

const message = 'The engine is pure: no I/O, clock or randomness. Pass the value in.';

const GLOBALS = [
  'console',
  'crypto',
  'fetch',
  'globalThis',
  'performance',
  'process',
  'setImmediate',
  'setInterval',
  'setTimeout',
];

export const pureEngineRules = {
  'no-restricted-globals': ['error', ...GLOBALS.map((name) => ({ name, message }))],
  'no-restricted-imports': [
    'error',
    { patterns: [{ regex: '^(?!\\.|@helix/|zod$)', allowTypeImports: true, message }] },
  ],
  'no-restricted-properties': [
    'error',
    { object: 'Date', property: 'now', message },
    { object: 'Math', property: 'random', message },
  ],
  'no-restricted-syntax': [
    'error',
    { selector: 'NewExpression[callee.name="Date"][arguments.length=0]', message },
    { selector: 'CallExpression[callee.name="Date"]', message },
    { selector: 'ImportExpression', message },
    ...featureSelectors,
  ],
};
