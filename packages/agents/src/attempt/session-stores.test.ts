import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { tempFolder } from '../../../../tests/support/folders.ts';
import { sessionStoreVariables } from './session-stores.ts';

const acp: any = { kind: 'acp' };

test("a database that holds the user's login is not replaced", async () => {
  const HOME = tempFolder({ '.local/share/opencode/auth.json': {} });
  const sandbox: any = { homePath: '/private' };
  const databaseAfter = async (sql: string) => {
    const script = 'import sqlite3, sys; sqlite3.connect("opencode.db").executescript(sys.argv[1])';
    execFileSync('python3', ['-c', script, sql], { cwd: `${HOME}/.local/share/opencode` });
    return (await sessionStoreVariables(acp, { HOME }, sandbox, '/own')).OPENCODE_DB;
  };
  const made = 'create table account (a); create table session (a); insert into session values (1)';
  expect(await databaseAfter(made)).toBe('/private/opencode.db');
  expect(await databaseAfter("insert into account values ('dummy')")).toBeUndefined();
});

test("goose's commands keep the user's state, and its own logs do not", async () => {
  const HOME = tempFolder({ '.local/state/goose/log': '', '.local/state/mise/trusted': 'yes' });
  const env = await sessionStoreVariables(acp, { HOME }, null, tempFolder());
  expect(fs.readdirSync(env.XDG_STATE_HOME)).toEqual(['mise']);
  expect(fs.readFileSync(`${env.XDG_STATE_HOME}/mise/trusted`, 'utf8')).toBe('yes');
});
