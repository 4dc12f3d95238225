import { execFileSync } from 'node:child_process';
import { diffCommits, freezeRepo, publishBranch } from '../index.ts';
import { folderWith, sh, testWorker, writeFiles } from './tasks.ts';

const SETTINGS = [
  'user.name=Test',
  'user.email=test@example.org',
  'protocol.file.allow=always',
  'filter.lfs.process=git-lfs filter-process',
].flatMap((setting) => ['-c', setting]);

export function git(folder, ...args) {
  const options = { encoding: 'utf8', stdio: 'pipe', env: process.env };
  return execFileSync('git', ['-C', folder, ...SETTINGS, ...args], options).trim();
}

export function commit(source, message, content = {}) {
  writeFiles(source, content);
  git(source, 'add', '--all');
  git(source, 'commit', '-qm', message);
}

export function repository(content) {
  const source = folderWith();
  git(source, 'init', '-qb', 'main');
  git(source, 'commit', '-qm', 'Before', '--allow-empty');
  commit(source, 'Start', content);
  return source;
}

export function cloneOf(source, ...flags) {
  const clone = folderWith();
  git(clone, 'clone', '-q', ...flags, `file://${source}`, '.');
  return clone;
}

/** A test worker, with the steps of a job on a repository. */
export async function repoWorker() {
  const worker = await testWorker();
  const { files } = worker.context;
  const clones = folderWith();
  let jobs = 0;

  /** Runs a line as an attempt, and returns what was collected or why it was rejected. */
  async function attempt(repo, line, task = {}) {
    const workspace = await worker.open({ ...task, project: { repo, ...task.project } });
    const stdout = await sh(workspace, line);
    return { ...(await workspace.collect({ model: 'tiny' })), stdout };
  }

  return {
    ...worker,
    attempt,
    async repoOf(source, request = {}) {
      const { base, hidden } = await freezeRepo(files, { source, base: null, ...request });
      const concealed = hidden && { hidden: hidden.tree, visibleBase: hidden.visibleBase };
      return { source, push: null, base, ...concealed };
    },
    async work(repo, line, task) {
      const { kind, message, result } = await attempt(repo, line, task);
      if (kind === 'rejected') throw new Error(message);
      return result;
    },
    async changed(repo, { code }) {
      const changes = await diffCommits(files, repo, code.start, code.commit);
      return changes.map(({ status, path }) => `${status} ${path}`);
    },
    /** Makes the branch twice, as a task that is delivered again would, and returns its name. */
    async publish(repo, { code }) {
      const publish = (id) => publishBranch(files, repo, code.commit, id, { clones });
      await publish(`job-${++jobs}`);
      return (await publish(`job-${jobs}`)).branch;
    },
  };
}
