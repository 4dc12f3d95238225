// What every forge must do: a real Gitea, and a stand-in that is held to GitHub's description of its API.
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, describe, expect, test } from '@jest/globals';
import { startGitea } from '../../../../tests/support/forges/gitea.ts';
import { Operation } from '../../../../tests/support/forges/github-description.ts';
import { startGitHub } from '../../../../tests/support/forges/github.ts';
import { USERS } from '../../../../tests/support/forges/site.ts';
import { waitFor } from '../../../../tests/support/waiting.ts';
import { findForge } from './find-forge.ts';

const [gitea, github] = await Promise.all([startGitea(), startGitHub()]);
afterAll(() => Promise.all([gitea.stop(), github.stop()]));

function forgeAt(site, remote, { env = site.env, clockScale = 1 } = {}) {
  return findForge({ forges: [site.setting], clockScale }, remote, env);
}

async function newRepository(site) {
  const repo = await site.repository();
  return { repo, forge: forgeAt(site, repo.remote) };
}

async function newPull(site) {
  const { repo, forge } = await newRepository(site);
  const head = await repo.commit('helix/a', 'a.txt', 'one\ntwo\n');
  const request = { branch: 'helix/a', target: 'main', title: 'Add a', body: 'Why.' };
  const pull = await forge.openPull(request);
  const merging = { head, squash: false, title: 'Merge a', message: 'Checked.' };
  return { repo, forge, head, request, pull, number: pull.number, merging };
}

describe.each([
  ['Gitea', gitea],
  ['GitHub', github],
])('%s', (_, site) => {
  // Most of a case's time goes into waiting for Gitea's queues.
  const it = test.concurrent;

  it('opens one pull request however often it is asked, and changes only its body', async () => {
    const { forge, head, request, pull, number } = await newPull(site);
    expect(await forge.defaultBranch()).toBe('main');
    expect(pull).toMatchObject({
      state: 'open',
      title: 'Add a',
      body: 'Why.',
      target: 'main',
      head,
      mergeCommit: null,
    });
    expect(pull.url.startsWith(`${forge.url}/pull`)).toBe(true);
    expect(await forge.openPull({ ...request, title: 'Another' })).toEqual(pull);
    await forge.setBody(number, 'Better.');
    expect(await forge.pull(number)).toEqual({ ...pull, body: 'Better.' });
    await expect(forge.openPull({ ...request, branch: 'nowhere' })).rejects.toThrow(/refused POST/);
  });

  it('merges only the head that was checked, and may be asked twice', async () => {
    const { repo, forge, number, merging } = await newPull(site);
    const before = await repo.tip('main');
    const head = await repo.commit('helix/a', 'b.txt', 'unchecked');
    expect(await forge.merge(number, merging)).toEqual({ kind: 'stale' });
    expect(await repo.tip('main')).toBe(before);
    const again = { ...merging, head, squash: true };
    expect(await forge.merge(number, again)).toEqual({ kind: 'merged' });
    expect(await forge.merge(number, again)).toEqual({ kind: 'merged' });
    await waitFor('main to move', async () => (await repo.tip('main')) !== before);
    expect(await forge.pull(number)).toMatchObject({
      state: 'merged',
      mergeCommit: await repo.tip('main'),
    });
  });

  it('calls a conflict stale', async () => {
    const { repo, number, merging } = await newPull(site);
    const tip = await repo.commit('main', 'a.txt', 'other\n');
    const hasty = forgeAt(site, repo.remote, { clockScale: 0.1 });
    expect(await hasty.merge(number, merging)).toEqual({ kind: 'stale' });
    expect(await repo.tip('main')).toBe(tip);
  });

  it('calls a branch stale that is behind a target which demands more', async () => {
    const { repo, forge } = await newRepository(site);
    await repo.protect('up-to-date');
    const head = await repo.commit('helix/a', 'a.txt', 'one');
    await repo.commit('main', 'b.txt', 'two');
    const { number } = await forge.openPull({
      branch: 'helix/a',
      target: 'main',
      title: 'A',
      body: '',
    });
    expect(await forge.merge(number, { head, squash: false, title: 'A', message: '' })).toEqual({
      kind: 'stale',
    });
  });

  it('is refused by a protection until that is met, and by a closed pull request', async () => {
    const { repo, forge, number, merging } = await newPull(site);
    await repo.protect('approval');
    expect(await forge.merge(number, merging)).toEqual({
      kind: 'refused',
      reason: expect.stringMatching(/approv/i),
    });
    await repo.review('owner', number, { event: 'APPROVED', body: 'Fine.' });
    expect(await forge.merge(number, merging)).toEqual({ kind: 'merged' });

    const head = await repo.commit('helix/b', 'b.txt', 'b');
    const other = await forge.openPull({ branch: 'helix/b', target: 'main', title: 'B', body: '' });
    await repo.close(other.number);
    expect(await forge.merge(other.number, { ...merging, head })).toMatchObject({
      kind: 'refused',
    });
    expect((await forge.pull(other.number)).state).toBe('closed');
  });

  it('lists the checks whose latest run failed', async () => {
    const { repo, forge } = await newRepository(site);
    const commit = await repo.tip('main');
    expect(await forge.failedChecks(commit)).toEqual([]);
    await repo.status(commit, 'ci', 'error', 'It broke.');
    for (const name of 'abcdef')
      await forge.setStatus(commit, { name, state: 'failure', description: '🙂'.repeat(200) });
    for (const name of 'abcde')
      await forge.setStatus(commit, { name, state: 'success', description: '' });
    await repo.status(commit, 'slow', 'pending');
    const failed = await forge.failedChecks(commit);
    expect(failed.map(({ name }) => name).sort()).toEqual(['ci', 'f']);
    expect(failed).toContainEqual({ name: 'ci', description: 'It broke.', url: null });
  });

  it('knows its own user, and who may write', async () => {
    const { forge } = await newRepository(site);
    expect(await forge.ownUser()).toBe('bot');
    const answers = await Promise.all([...USERS, ''].map((user) => forge.mayWrite(user)));
    expect(answers).toEqual([true, true, false, false, false]);
  });

  it('lists the open issues that have a label, over several pages', async () => {
    const { repo, forge, number: pull } = await newPull(site);
    await repo.openIssue('owner', 'Unlabelled');
    expect(await forge.labelledIssues('do it & more')).toEqual([]);
    const numbers = [];
    for (const title of 'abcdefg') {
      numbers.push(await repo.openIssue('stranger', title, `About ${title}`));
      await repo.label('owner', numbers.at(-1), 'do it & more');
    }
    await repo.label('owner', pull, 'do it & more');
    await repo.close(numbers.pop());
    const issues = await forge.labelledIssues('do it & more');
    expect(issues.map(({ number }) => number)).toEqual(numbers);
    expect(issues[0]).toMatchObject({
      title: 'a',
      body: 'About a',
      author: 'stranger',
      url: `${forge.url}/issues/${numbers[0]}`,
    });
  });

  it('says who labelled an issue last, and whether it has changed since', async () => {
    const { repo, forge } = await newRepository(site);
    const number = await repo.openIssue('stranger', 'Do it', 'Harmless.');
    const labelling = async () => forge.labelling((await forge.labelledIssues('go'))[0], 'go');
    await repo.label('owner', number, 'go');
    for (const body of 'abcdef') await repo.comment('stranger', number, body);
    await sleep(2100);
    await repo.editIssue('stranger', number, 'Harmful.');
    const first = await labelling();
    expect(first).toMatchObject({ by: 'owner', changedSince: true });
    await repo.unlabel('owner', number, 'go');
    // Early in a second, so that the event and the issue get the same time.
    await sleep(1000 - (Date.now() % 1000));
    await repo.label('bot', number, 'go');
    expect(await labelling()).toMatchObject({ by: 'bot', changedSince: false });
    expect((await labelling()).id).toBeGreaterThan(first.id);

    await forge.addComment(number, 'Seen.');
    const comments = await forge.comments(number);
    expect(comments.map(({ body }) => body)).toEqual([...'abcdef', 'Seen.']);
    expect(comments.at(-1).author).toBe('bot');
  });

  it('lists the reviews that still ask for changes, with their line comments', async () => {
    const { repo, forge, number } = await newPull(site);
    for (const body of 'abcde') await repo.review('reader', number, { event: 'COMMENT', body });
    const lines = [{ path: 'a.txt', line: 2, body: 'Not two.' }];
    await repo.review('owner', number, { event: 'REQUEST_CHANGES', body: 'See below.', lines });
    const requests = await forge.changeRequests(number);
    expect(requests).toMatchObject([{ author: 'owner', body: 'See below.' }]);
    expect(await forge.lineComments(number, requests[0].id)).toEqual([
      { ...lines[0], author: 'owner', hunk: expect.stringContaining('@@') },
    ]);
    await repo.review('owner', number, { event: 'APPROVED', body: 'Never mind.' });
    expect(await forge.changeRequests(number)).toEqual([]);
  });

  it('names the variable of a token that is refused, and a repository that is not there', async () => {
    const { tokenEnv, url } = site.setting;
    const env = { [tokenEnv]: '0'.repeat(40) };
    await expect(forgeAt(site, `${url}/owner/none`, { env }).defaultBranch()).rejects.toThrow(
      `refused the token in ${tokenEnv}`,
    );
    await expect(forgeAt(site, `${url}/owner/none`).defaultBranch()).rejects.toThrow(
      'Check that owner/none exists',
    );
  });
});

test("in an organization on Gitea, a team's readers are no writers, nor is anybody in doubt", async () => {
  await gitea.api('owner', '/orgs', { username: 'firm' });
  await gitea.api('owner', '/orgs/firm/repos', { name: 'app', auto_init: true });
  const addTeam = async (user, access) => {
    const units_map = { 'repo.code': access, 'repo.issues': access, 'repo.pulls': access };
    const team = { name: access, permission: 'read', units_map, includes_all_repositories: true };
    const { id } = await gitea.api('owner', '/orgs/firm/teams', team);
    await gitea.api('owner', `/teams/${id}/members/${user}`, undefined, 'PUT');
  };
  const writersAs = (user) => {
    const env = { GITEA_TOKEN: gitea.tokens[user] };
    const forge = forgeAt(gitea, `${gitea.url}/firm/app.git`, { env });
    return Promise.all(USERS.map((login) => forge.mayWrite(login)));
  };
  await addTeam('bot', 'write');
  expect(await writersAs('bot')).toEqual([true, true, false, false]);
  await addTeam('reader', 'read');
  expect(await writersAs('bot')).toEqual([false, true, false, false]);
  expect(await writersAs('owner')).toEqual([true, true, false, false]);
});

test('on GitHub, a failed check run is a failed check', async () => {
  const { repo, forge, head } = await newPull(github);
  repo.checkRun(head, 'build', 'failure', 'Two errors.');
  repo.checkRun(head, 'lint', 'success');
  expect(await forge.failedChecks(head)).toEqual([
    { name: 'build', description: 'Two errors.', url: null },
  ]);
});

test("GitHub's description refuses a request or an answer that is made up", () => {
  const merge = new Operation('PUT /repos/{owner}/{repo}/pulls/{pull_number}/merge');
  const none = new URLSearchParams();
  expect(() => merge.checkRequest(none, { head_commit_id: 'a' })).toThrow(
    'takes no head_commit_id',
  );
  expect(() => merge.checkRequest(none, { merge_method: 'force' })).toThrow('allowed values');
  expect(() => merge.checkRequest(new URLSearchParams('limit=1'), {})).toThrow('takes no limit');
  expect(() => merge.answer(200, { merged: 'yes' })).toThrow('must be boolean');
  expect(() => merge.answer(200, { commit: 'a' })).toThrow('has no "commit"');
  expect(() => merge.answer(418, {})).toThrow('never answers 418');
});
