// Some ACP agents write a conversation to a database or a log that has the user's other sessions too, and so
// can't be removed afterwards. These variables lead them to the attempt's own. Their logins stay where they are.
import { mkdir, readdir, symlink } from 'node:fs/promises';
import path from 'node:path';
import type { Agent } from '@helix/model';
import type { TaskSandbox } from '@helix/workspace';
import type { Variables } from '../session/adapter.ts';
import { withValues } from '../session/program.ts';
import { areTablesEmpty } from '../sqlite/empty-tables.ts';

/** opencode, and Kilo which is built on it, keep most logins in a file, but an organisation's in these tables. */
const LOGIN_TABLES = ['account', 'control_account', 'credential'];

/** `folder` is one of the attempt's own. */
export async function sessionStoreVariables(
  agent: Agent,
  { HOME = '/', XDG_DATA_HOME }: Variables,
  sandbox: TaskSandbox | null,
  folder: string,
): Promise<Record<string, string>> {
  if (agent.kind !== 'acp') return {};
  const own = sandbox?.homePath ?? folder;
  const databaseOf = (program: string): string | undefined => {
    const users = path.join(XDG_DATA_HOME || `${HOME}/.local/share`, program, `${program}.db`);
    return areTablesEmpty(users, LOGIN_TABLES) ? path.join(own, `${program}.db`) : undefined;
  };
  return withValues({
    CODEX_SQLITE_HOME: folder,
    OPENCODE_DB: databaseOf('opencode'),
    KILO_DB: databaseOf('kilo'),
    CLINE_DB_DATA_DIR: own,
    CLINE_HOOKS_LOG_PATH: path.join(own, 'cline-hooks.log'),
    // Else it shares a daemon with the user's own sessions, and whoever started that decides where both go.
    CLINE_SESSION_BACKEND_MODE: 'local',
    // goose logs whole requests, and has no variable of its own for that folder.
    XDG_STATE_HOME: sandbox
      ? undefined
      : await linkAllBut('goose', `${HOME}/.local/state`, path.join(folder, 'state')),
  });
}

/** The agent's commands inherit the variable, and must find their own folders. */
async function linkAllBut(left: string, users: string, own: string): Promise<string> {
  await mkdir(own);
  const names = await readdir(users).catch((): string[] => []);
  for (const name of names.filter((it) => it !== left))
    await symlink(path.join(users, name), path.join(own, name));
  return own;
}
