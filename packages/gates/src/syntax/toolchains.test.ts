import fs from 'node:fs';
import { DEFAULT_LIMITS } from '@helix/project';
import { localContext } from '@helix/workspace';
import { tempFolder } from '../../../../tests/support/folders.ts';
import { checkFolder } from '../check.ts';
import { specOf, useTrials } from '../testing/trial.ts';

const { result } = useTrials();

test('valid code passes, however it is formatted and whatever its edition', async () => {
  const output = {
    'a.go': 'package a\ntype Set[T comparable] = map[T]bool\nfunc  F() { for range 3 {} }\n',
    'new.rs':
      'mod absent;\nasync fn f() { if let Some(a) = b && a > c"x" {} }\nunsafe extern "C" {}\n',
    'old.rs': 'fn async(dyn: u8) { try!(dyn); }\n',
    'a.toml': 'big = 9223372036854775807\nwhen = 1979-05-27T07:32:00Z\n[a.b]\nc = [1, "x"]\n',
    'a.xml': '<?xml version="1.0"?>\n<!DOCTYPE a [<!ENTITY b "c">]>\n<a>&b;</a>\n',
    'table.rs': '// For include!.\n&[1, 2]\n',
    'templates/Cargo.toml': 'name = {{ name }}\n',
  };
  expect((await result('syntax_check', { output })).details).toEqual({
    checked: 5,
    errors: [],
    not_checked: ['table.rs', 'templates/Cargo.toml'],
  });
});

test('each broken file is named with its line', async () => {
  const output = {
    'a.go': 'package a\nfunc F( {}\n',
    'a.rs': '\nfn f() { let a = ; }\n',
    'a.toml': 'a = 1\na = 2\n',
    'a.xml': '<a>\n<b></a>\n',
    'fragment.go': '\nfunc F() {}\n',
  };
  const { errors } = (await result('syntax_check', { output })).details;
  expect(errors.map(({ file, line }) => `${file}:${line}`).sort()).toEqual(
    Object.keys(output).map((file) => `${file}:2`),
  );
});

test('without the toolchain, or with only its shim, a file is not checked', async () => {
  const PATH = tempFolder({ rustfmt: '#!/bin/sh\necho "not installed" >&2; exit 1\n' });
  fs.chmodSync(`${PATH}/rustfmt`, 0o755);
  const context = await localContext({ limits: DEFAULT_LIMITS, environment: { PATH } });
  const folder = tempFolder({ 'a.go': '(', 'a.rs': 'fn (' });
  const judging = checkFolder([specOf('syntax_check')], { folder, base: null }, context);
  const message = expect.stringMatching(/gofmt is not installed.*rustfmt is not installed/);
  expect(await judging.finally(() => context.close())).toMatchObject({
    verdict: { gates: [{ passed: true, unchecked: true, message }] },
  });
});
