import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';
import { importRules } from './scripts/lint/import-rules.mjs';
import { layerRules } from './scripts/lint/layer-rules.mjs';
import { pureEngineRules } from './scripts/lint/pure-engine.mjs';

const SOURCE = ['{packages,services}/*/src/**/*.{ts,tsx}'];
const TESTS = ['**/*.test.ts', '**/testing/**', 'tests/**'];

export default defineConfig(
  globalIgnores([
    'dist',
    '.cache',
    'coverage',
    'projects',
    '**/fixtures',
    '**/.helix',
    'examples/**/output',
  ]),
  js.configs.recommended,
  ts.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: {
      eqeqeq: ['error', 'smart'],
      // Terminal escapes and NUL are things that HELIX looks for in text.
      'no-control-regex': 'off',
      '@typescript-eslint/no-unused-vars': [
        'error',
        { argsIgnorePattern: '^_', varsIgnorePattern: '^_', ignoreRestSiblings: true },
      ],
    },
  },
  {
    files: SOURCE,
    ignores: TESTS,
    languageOptions: {
      parserOptions: { project: './tsconfig.json', tsconfigRootDir: import.meta.dirname },
    },
    plugins: { helix: { rules: { imports: importRules, layers: layerRules } } },
    rules: {
      'helix/layers': 'error',
      'helix/imports': 'error',
      '@typescript-eslint/await-thenable': 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/no-import-type-side-effects': 'error',
      '@typescript-eslint/no-misused-promises': 'error',
      '@typescript-eslint/only-throw-error': 'error',
      '@typescript-eslint/return-await': ['error', 'error-handling-correctness-only'],
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  {
    files: ['packages/dashboard/src/**/*.{ts,tsx}'],
    ignores: TESTS,
    languageOptions: {
      globals: globals.browser,
      parserOptions: { project: './packages/dashboard/tsconfig.json' },
    },
  },
  { files: ['**/*.cjs'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
  { files: ['packages/engine/src/**/*.ts'], ignores: TESTS, rules: pureEngineRules },
  {
    files: TESTS,
    rules: {
      '@typescript-eslint/no-explicit-any': 'off',
      'no-restricted-syntax': [
        'error',
        {
          selector:
            'MemberExpression[object.name=/^(describe|it|test)$/][property.name=/^(only|skip|todo)$/]',
          message: 'Every test runs. One whose tool is missing fails.',
        },
      ],
    },
  },
);
