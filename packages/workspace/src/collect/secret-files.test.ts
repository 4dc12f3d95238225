import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { folderWith } from '../testing/tasks.ts';
import { removeSecrets, secretsInSettings } from './secret-files.ts';

const VALUE = 'quince-12345678';
const secrets = new Map([
  [VALUE, 'KEY'],
  ['short', 'PIN'],
]);

test('a value is taken out of its file, wherever a chunk ends, and the rest stays', async () => {
  const padding = 'é'.repeat(32_765);
  const folder = folderWith({ big: `${padding}${VALUE}!`, clean: 'short' });
  const problems = await removeSecrets(folder, ['big', 'clean'], secrets);
  expect(problems).toEqual([expect.stringMatching(/^big held the value of the secret KEY\./)]);
  expect(readFileSync(`${folder}/big`, 'utf8')).toBe(`${padding}[removed KEY]!`);
});

test("a value in a file's name or a link's target removes it, and is not repeated", async () => {
  const folder = folderWith({ [VALUE]: '' });
  symlinkSync(`/${VALUE}`, `${folder}/link`);
  const problems = await removeSecrets(folder, [VALUE, 'link'], secrets);
  expect(problems).toHaveLength(2);
  expect(problems.join()).not.toContain(VALUE);
  expect(existsSync(`${folder}/${VALUE}`)).toBe(false);
});

test('a value that the code had before is left alone', async () => {
  const folder = folderWith({ sample: VALUE });
  expect(await removeSecrets(folder, ['sample'], secrets, async () => true)).toEqual([]);
  expect(readFileSync(`${folder}/sample`, 'utf8')).toBe(VALUE);
});

test.each([
  ['DB_PASSWORD=plum-0815-x', ['plum-0815-x']],
  ['export API_KEY="two words here"\r\n', ['two words here']],
  ['{ "token": "plum-0815-x" }', ['plum-0815-x']],
  ['DATABASE_URL=postgres://me:plum-0815-x@db/shop', ['plum-0815-x']],
  ['NODE_ENV=development\nKEY_FILE=./keys/server.pem\nAUTH_URL=https://login.test', []],
  ['PASSWORD=short', []],
  ['DB_PASS=plum-0815-x\nBYPASS_MODE=everything', ['plum-0815-x']],
  ['CHAT_WEBHOOK_URL=https://chat.test/T0/plum', ['https://chat.test/T0/plum']],
])('%j holds the secrets %j', (text, values) => {
  expect(secretsInSettings(text, '.env').map(([value]) => value)).toEqual(values);
});
