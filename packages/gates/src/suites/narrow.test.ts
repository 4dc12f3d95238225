import { fileSet, textFile } from '../file-set.ts';
import { narrowCommand } from './narrow.ts';

const narrow = (command: string, scripts = {}) =>
  narrowCommand(
    command,
    ['t/a b.x'],
    fileSet([textFile('package.json', JSON.stringify({ scripts })), textFile('t/a b.x', '')]),
  );

test.each([
  ['python3 -m pytest -q t/', "python3 -m pytest -q './t/a b.x'"],
  ['pytest --cov t -k "a | b"', `pytest --cov t -k "a | b" './t/a b.x'`],
  ['node --test t/*.x', "node --test './t/a b.x'"],
  ['go test -race ./...', 'go test -race ./t'],
  ['make test', null],
  ['pytest | tee log', null],
  ['cd t && pytest', null],
])('%s', async (command, narrowed) => {
  expect(await narrow(command)).toBe(narrowed);
});

test("a package's script is run up to its test runner", async () => {
  const scripts = { pretest: 'tsc', test: 'jest && npm run lint' };
  expect(await narrow('npm test', scripts)).toMatch(/bin:\$PATH" && tsc && jest '.\/t\/a b.x'$/);
  expect(await narrow('npm run other', scripts)).toBeNull();
});
