import fs from 'node:fs';
import { tempFolder } from '../../../../tests/support/folders.ts';
import { useTrials } from '../testing/trial.ts';

const { result } = useTrials();

const FIRMWARE = `#include "stm32f4xx_hal.h"
#ifdef __cplusplus
extern "C" {
#endif
#define TWICE(x) \\
  do { x; x; } while (0)
typedef struct __attribute__((packed)) { __IO uint32_t cr : 3, : 5; void (*done)(int, ...); } port_t;
static const port_t ports[] = { [0] = { .cr = 1 }, };
void (*const vectors[])(void) __attribute__((section(".isr"))) = { (void (*)(void))&_estack };
ISR(TIMER0_OVF_vect) { ticks++; }
void timer(void) interrupt 1 { TH0 = (uint8_t)~reload; }
#if FAST
static void IRAM_ATTR poll(SPI_HandleTypeDef *spi) {
#else
static void poll(void) {
#endif
  __asm__ volatile("wfi" ::: "memory");
  for (size_t i = 0; i < sizeof ports / sizeof *ports; i++) TWICE(step(i));
  list_for_each(item, &queue) { printf("%" PRIu32 " // }\\n", va_arg(args, unsigned int)); }
  switch (state) { case 1 ... 3: default: break; }
}
static enum state next(enum state now) { return now == IDLE ? BUSY : IDLE; }
struct point origin(void) { struct point p; p.x = 0; return p; }
int old(in, size) FILE *in; size_t size; { double complex z; return 0; }
weak_alias (old, older)
#if 0
this isn't C
#endif
#ifdef __cplusplus
}
#endif
`;

test('ordinary files pass, and others are reported as not checked', async () => {
  const output = {
    'pkg/__init__.py': '',
    'a.py': '# -*- coding: utf-8 -*-\nprint(f"größe {1}", "\\d")\n',
    'tsconfig.json': '{\n  // Strict.\n  "compilerOptions": { "strict": true, },\n}',
    'a.yaml': 'a: &x !Ref b\nc: *x\n---\n- d\n',
    'a.ts':
      'export class A { constructor(@Inject() private b: B) {} }\nconst c = <number>d satisfies E;',
    'a.d.ts': 'export const a: number;',
    'a.tsx': 'export const A = <T,>(p: T) => <b>{p}</b>;',
    'a.js': '#!/usr/bin/env node\nif (!module) return;\nconst a = 010;',
    'a.mjs': "import a from './a.json' with { type: 'json' };\nawait a;",
    'a.sh': 'a=(1 2)\ncase $1 in @(a|b)) ;; esac\n',
    'bin/tool': '#!/bin/sh\necho hello\n',
    'main.c': FIRMWARE,
    'widget.h': 'class Widget {\npublic:\n};\n',
    'pool.h': '// A pool.\nvoid fill(std::vector<int> &all);\n',
    'main.pl': 'sub (',
  };
  expect((await result('syntax_check', { output })).details).toEqual({
    checked: 12,
    errors: [],
    not_checked: ['main.pl', 'pool.h', 'widget.h'],
  });
});

test('test data may be broken on purpose, unless the gate names it', async () => {
  const data = { 'tests/data/invalid/a.toml': 'a = ', 'test/fixtures/b.js': 'if (', 'a.py': '' };
  expect(await result('syntax_check', { output: data })).toMatchObject({
    passed: true,
    details: { checked: 1, not_checked: ['test/fixtures/b.js', 'tests/data/invalid/a.toml'] },
  });
  const named = await result({ type: 'syntax_check', files: ['**/*.toml'] }, { output: data });
  const helper = await result('syntax_check', { output: { 'tests/helpers.py': 'def f(:' } });
  expect([named.passed, helper.passed]).toEqual([false, false]);
});

test('each broken file is named with its line', async () => {
  const output = {
    'a.py': 'x = 1\ndef f(:\n',
    'b.py': 'x = 1\nreturn x\n',
    'a.ts': '\nconst e: = 1;\n',
    'a.js': '\nconst typed: number = 1;\n',
    'a.json': '{\n// No comments here.\n}',
    'a.yaml': 'a: 1\na: 2\n',
    'b.yaml': 'a: 1\nb: *nowhere\n',
    'a.sh': 'true\nif true; fi\n',
    'bin/tool': '#!/usr/bin/env python3\nprint "old"\n',
    'semicolon.c': 'int f(void) {\n  int x = 1\n  return x;\n}\n',
    'call.c': 'void f(void) {\n  HAL_GPIO_WritePin(GPIOA, 1)\n  HAL_Delay(1);\n}\n',
    'declaration.c': 'void f(void) {\n  int x\n  int y;\n}\n',
    'brace.c': 'int f(void) {\n  if (x) { return 1; }\n',
    'string.c': '\nchar *s = "open;\n',
    'operand.c': 'void f(void) {\n  x = 1 + ;\n}\n',
    'prose.c': '\nhere is the code that you asked for\n',
    'guard.h': '\n#ifndef GUARD\nint x;\n',
  };
  const { errors } = (await result('syntax_check', { output })).details;
  expect(errors.map(({ file, line }) => `${file}:${line}`).sort()).toEqual(
    Object.keys(output)
      .map((file) => `${file}:2`)
      .sort(),
  );
});

test.each(['\n{\n', '{\n"a":', '{"a":\n[1,\n\n', '{\n"a": 1\n', '{\n"a": "b'])(
  'JSON that is cut off, as %j is, is said to end early at its last line',
  async (text) => {
    const { message } = await result('syntax_check', { output: { 'a.json': text } });
    expect(message).toContain('a.json:2 The file ends too early.');
  },
);

test('none of the code is run', async () => {
  const trace = tempFolder();
  const output = {
    'a.sh': `set +n\ntouch ${trace}/a\necho $(touch ${trace}/b) > ${trace}/c\n`,
    'json.py': `open("${trace}/d", "w")`,
    'a.js': `require('fs').writeFileSync('${trace}/e', '')`,
  };
  expect((await result('syntax_check', { output })).details.checked).toBe(3);
  expect(fs.readdirSync(trace)).toEqual([]);
});

test('only the named files are read, and one that is named outright must be there', async () => {
  const output = { 'a.json': '{}', 'b.js': '(' };
  expect((await result({ type: 'syntax_check', files: ['*.json'] }, { output })).passed).toBe(true);
  expect((await result({ type: 'syntax_check', files: ['c.py'] }, { output })).passed).toBe(false);
});

test('files that match nothing fail the gate, and the message knows the usual slip', async () => {
  const found = await result(
    { type: 'syntax_check', files: ['*.py'] },
    { output: { 'a/b.py': '(' } },
  );
  expect([found.passed, found.message]).toEqual([false, expect.stringContaining('**/*.py')]);
});

test.each([
  ['no parser', {}, { output: { 'a.md': '(' } }],
  ['no change', { files: ['*.py'] }, { shared: { 'a.py': '(' }, output: { 'a.js': '(' } }],
])('with %s it is not checked', async (_what, options, trial) => {
  const found = await result({ type: 'syntax_check', ...options }, trial);
  expect(found).toMatchObject({ passed: true, unchecked: true });
});

test('a Python file must be in the encoding that Python will read it in', async () => {
  const output = {
    'comment.py': Buffer.from('\n\n# größe\n', 'latin1'),
    'declared.py': Buffer.from('# coding: latin-1\na = "größe"\n', 'latin1'),
    'marked.py': '\uFEFFa = "größe"\r\n',
    'string.py': Buffer.from('a = "größe"\n', 'latin1'),
    'wide.py': Buffer.from('\uFEFFa = 1\n', 'utf16le'),
  };
  const { errors } = (await result('syntax_check', { output })).details;
  expect(errors.map(({ file }) => file)).toEqual(['comment.py', 'string.py', 'wide.py']);
});

test('padding does not get a file past the gate, and a large program is no source', async () => {
  const padding = '#'.repeat(8 * 1024 * 1024);
  const output = {
    'a.py': `def f(:\n${padding}`,
    'a.yaml': `[${'a,'.repeat(600_000)}`,
    'bin/tool': `\x7fELF${padding}`,
  };
  const { passed, details } = await result('syntax_check', { output });
  const message = expect.stringContaining('limits.document_bytes');
  expect([passed, details.errors]).toMatchObject([
    false,
    [
      { file: 'a.py', message },
      { file: 'a.yaml', message },
    ],
  ]);
});
