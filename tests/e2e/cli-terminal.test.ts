import fs from 'node:fs';
import path from 'node:path';
import {
  builtHelix,
  commandAgent,
  helixForFile,
  mustRun,
  runProgram,
  tempFolder,
  tempProject,
  waitFor,
  writeFiles,
} from '../support/index.ts';

const helix = await helixForFile();
const servers: string[][] = [];
afterEach(() => Promise.all(servers.splice(0).map((tmux) => runProgram([...tmux, 'kill-server']))));

/** Runs a command in a real terminal of 80 by 20. */
async function onTerminal(args: string[], variables = {}) {
  const tmux = ['tmux', '-u', '-f', '/dev/null', '-S', path.join(tempFolder(), 'tmux')];
  servers.push(tmux);
  const env = { ...helix.env, ...variables };
  const send = (...command: string[]) => mustRun([...tmux, ...command], { env });
  const shell = ['sh', '-c', 'trap : INT; "$@"; echo "exit=$?"; read _', 'sh'];
  await send('new-session', '-d', '-x', '80', '-y', '20', ...shell, ...builtHelix, ...args);
  const screen = () => send('capture-pane', '-p', '-J', '-S', '-');
  return {
    send,
    type: (...keys: string[]) => send('send-keys', ...keys),
    /** Resolves to the screen and all that has scrolled off it. */
    shows: (pattern: RegExp) =>
      waitFor(String(pattern), async () => {
        const text = await screen();
        if (pattern.test(text)) return text;
        if (text.includes('exit=')) throw new Error(`It ended without ${pattern}.`);
      }).catch(async (error) => {
        throw new Error(`${error.message}\n${await screen()}`);
      }),
  };
}

test('1,000 phases fit the window, and their text cannot steer the terminal', async () => {
  const loud = String.raw`printf '\033]2;taken\007\033[2Jhalf\033[31m way\n'; sleep 100`;
  const rest = Array.from({ length: 999 }, (_, index) => ({ id: `p${index}`, run: 'true' }));
  const project = tempProject([{ id: 'loud', run: loud }, ...rest]);
  const terminal = await onTerminal(['run', project]);

  const screen = await terminal.shows(/> loud +[\d.]+s +half way[^]*1 running, 999 pending/);
  expect(screen.trimEnd().split('\n').length).toBeLessThanOrEqual(20);
  expect(await terminal.send('display-message', '-p', '#{pane_title}')).not.toContain('taken');

  await terminal.type('C-c');
  await terminal.shows(/\[d\]etach, \[s\]top/);
  await terminal.type('s', 'Enter');
  await terminal.shows(/is cancelled[^]*exit=1\b/);
});

test('Ctrl-C can detach and leave the job running', async () => {
  const trace = tempFolder();
  const project = tempProject([{ id: 'a', run: `until [ -e ${trace}/go ]; do sleep 0.05; done` }]);
  const terminal = await onTerminal(['run', project]);
  await terminal.shows(/1 running/);
  await terminal.type('C-c');
  await terminal.shows(/\[d\]etach/);
  await terminal.type('d', 'Enter');
  const [, id] = /helix wait (\S+)/.exec(await terminal.shows(/exit=130/));

  fs.writeFileSync(`${trace}/go`, '');
  expect((await helix.json(['wait', id])).status).toBe('completed');
});

test('an escalation and an approval are asked in place', async () => {
  const project = tempProject(
    [{ id: 'a', prompt: 'Work.', output: ['x'], requires_approval: true }],
    commandAgent('grep -q "blue wire" && echo x > output/x; true', {
      max_retries: 0,
      escalation: ['human'],
    }),
  );
  const terminal = await onTerminal(['run', project]);
  await terminal.shows(/Phase a needs your help[^]*\[r\]etry/);
  await terminal.type('r', 'Enter');
  await terminal.shows(/Advice/);
  await terminal.type('Use the blue wire', 'Enter');
  await terminal.shows(/Phase a waits for approval[^]*\[a\]pprove/);
  await terminal.type('a', 'Enter');
  await terminal.shows(/phases\/a\/output +\(x\)\s+exit=0/);
});

test("an answer typed to an agent's question brings the shell's secrets", async () => {
  const project = tempProject(
    [
      { id: 'a', prompt: 'Work.', gates: [] },
      { id: 'b', secrets: ['PASSPHRASE'], run: 'test "$PASSPHRASE" = quince-4711' },
    ],
    commandAgent('grep -q "The blue one" || helix ask Which?'),
  );
  // Like a job whose services have restarted, this one has no shell's variables.
  const { job_id } = await helix.api('/helix/execute', { json: { project_path: project } });
  const terminal = await onTerminal(['wait', job_id], { PASSPHRASE: 'quince-4711' });
  await terminal.shows(/Phase a has a question[^]*Your answer/);
  await terminal.type('The blue one', 'Enter');
  await terminal.shows(/completed: 2 of 2[^]*exit=0/);
});

const complain = 'echo first clue $((6*7)); echo second clue $((6*9)); false';
test.each([
  ['a command', { run: complain }, 1],
  ['a gate', { run: 'true', gates: [{ type: 'command', command: complain }] }, 1],
  ['tests', { run: 'true', gates: [{ type: 'tests_pass', command: complain }] }, 1],
  ['a phase that then asks for help', { run: complain, escalation: ['human'] }, 3],
])('a piped run prints the failure of %s once', async (_, phase, exitCode) => {
  const project = tempProject([{ id: 'a', max_retries: 0, ...phase }]);
  const { code, stdout } = await helix.cli(['run', project]);
  expect([code, ...stdout.match(/clue \d+/g)]).toEqual([exitCode, 'clue 42', 'clue 54']);
  // Whoever has not followed the job has seen nothing of it.
  if (code === 1) expect((await helix.cli(['status', project])).stdout).toMatch(/^ .*clue 54$/m);
});

test('a spent budget is raised in place', async () => {
  const phases = ['a', 'b'].map((id) => ({ id, prompt: 'Work.' }));
  const project = tempProject(phases, commandAgent('cat', { budget: { tokens: 10 } }));
  const terminal = await onTerminal(['run', project]);
  await terminal.shows(/Phase b waits for more budget[^]*New total in tokens/);
  await terminal.type('90000', 'Enter');
  await terminal.shows(/completed: 2 of 2[^]*exit=0/);
});

test('a question that someone else answers is withdrawn', async () => {
  const project = tempProject([{ id: 'a', run: 'true', requires_approval: true }]);
  const terminal = await onTerminal(['run', project]);
  const [, id] = /Job (\S+):/.exec(await terminal.shows(/\[a\]pprove/));
  await helix.json(['approve', id, 'a']);
  await terminal.shows(/completed: 1 of 1[^]*exit=0/);
});

test('discuss takes a pasted text as one message, and Ctrl-C cuts only the reply short', async () => {
  const script = String.raw`if grep -q 'Think long'; then echo Hm; sleep 100; fi; printf 'Read \033[2Jit.\n'`;
  writeFiles(path.join(helix.env.HELIX_HOME, 'chat'), commandAgent(script));
  const terminal = await onTerminal(['discuss']);
  await terminal.shows(/Describe what you want built/);

  await terminal.send('set-buffer', 'From the manual:\n/start\nis all that it takes.\n');
  await terminal.send('paste-buffer');
  expect(await terminal.shows(/Read it\./)).not.toMatch(/no plan to start|simple project/);
  await terminal.type('Think long', 'Enter');
  await terminal.shows(/Hm/);
  await terminal.type('C-c');
  await terminal.shows(/cut short/);
  await terminal.type('/status', 'Enter');
  await terminal.shows(/This chat has no job/);
  await terminal.type('C-d');
  await terminal.shows(/exit=0/);
});
