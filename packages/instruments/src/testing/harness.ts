import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { describeBench, installedPath, parseStepCommand } from '@helix/project';
import { Launcher, SshConnection } from '@helix/workspace';
import { startPrivateSshd } from '../../../workspace/src/ssh/testing/private-sshd.ts';
import { BenchDevices } from '../bench/bench-devices.ts';
import { DRIVERS } from '../drivers/registry.ts';
import { localHost } from '../host/local-host.ts';
import { sshHost } from '../host/ssh-host.ts';
import { Recorder } from '../recording/recorder.ts';
import { performStep } from '../steps/perform-step.ts';

export const HOST_KINDS = ['here', 'over SSH'];

export const fixture = (name) => path.join(import.meta.dirname, '../../fixtures', name);

/** A folder, a launcher and benches for one test file. All is cleaned up after it. */
export function harnessForFile() {
  const folder = realpathSync(mkdtempSync(path.join(os.tmpdir(), 'helix-bench-')));
  const launcher = new Launcher();
  const env = { PATH: process.env.PATH, HOME: folder };
  const opened = [];
  let ssh;
  let made = 0;

  const closeBenches = () => Promise.all(opened.splice(0).map((devices) => devices.closeDevices()));
  afterEach(closeBenches);
  afterAll(async () => {
    await (await ssh)?.connection.close();
    await launcher.close();
    await (await ssh)?.sshd.stop();
    rmSync(folder, { recursive: true, force: true });
  });

  async function connect() {
    const sshd = await startPrivateSshd();
    const environment = { ...env, ...sshd.env };
    const options = { target: sshd.target, processes: launcher, environment };
    return { sshd, connection: await SshConnection.open(options) };
  }

  function newFolder() {
    const fresh = path.join(folder, `${++made}`);
    mkdirSync(fresh);
    return fresh;
  }

  /** Starts a program, and resolves once it has printed something that matches. */
  function startPeer(argv, ready = /ready.*\n/) {
    return new Promise((resolve, reject) => {
      let said = '';
      const onOutput = (chunk) => ready.test((said += chunk)) && resolve({ ...peer, said });
      const peer = launcher.start({ argv, cwd: folder, env, onOutput });
      peer.exit.then((exit) => reject(new Error(`${argv[0]}: ${JSON.stringify(exit)} ${said}`)));
    });
  }

  return {
    folder,
    launcher,
    env,
    newFolder,
    startPeer,
    closeBenches,

    /** `step` takes the words of a `helix lab` command. */
    async bench(hostKind, bench, { signal = new AbortController().signal, tools = [] } = {}) {
      const host =
        hostKind === 'here'
          ? localHost(launcher, newFolder())
          : sshHost((await (ssh ??= connect())).connection);
      const devices = new BenchDevices({
        bench: describeBench({ name: 'desk', ...bench }),
        host,
        drivers: Object.values(DRIVERS),
        env,
        scripts: { processes: host.processes, cwd: folder, env, folder: host.folder },
        requested: { tools, actions: [] },
        recorder: new Recorder(),
        log: () => undefined,
        signal,
      });
      opened.push(devices);
      const step = (...argv) => {
        const parsed = parseStepCommand(argv);
        if (parsed.error) throw new Error(parsed.error);
        return performStep(devices, parsed.step);
      };
      return { devices, step };
    },

    /** Two ptys that are joined like a null-modem cable. */
    async cable() {
      const [near, far] = ['near', 'far'].map((end) => path.join(newFolder(), end));
      const ends = [near, far].map((link) => `pty,raw,echo=0,link=${link}`);
      const socat = await startPeer(['socat', '-d', '-d', ...ends], /starting data transfer/);
      return { near: { path: near, settle: 0 }, far, socat };
    },

    /** A pty with a shell script at its other end. */
    async talker(script) {
      const home = newFolder();
      const link = path.join(home, 'port');
      writeFileSync(path.join(home, 'script'), script);
      const ends = [`pty,raw,echo=0,link=${link}`, `exec:sh ${home}/script`];
      const socat = await startPeer(['socat', '-d', '-d', ...ends], /starting data transfer/);
      return { port: { path: link, settle: 0 }, socat };
    },

    /** Builds the example's firmware, with a piece of one source replaced. */
    firmware([file, before, after] = []) {
      const out = newFolder();
      const example = installedPath('examples', 'firmware');
      if (file) {
        cpSync(path.join(example, 'src'), path.join(out, 'src'), { recursive: true });
        const source = path.join(out, 'src', file);
        writeFileSync(source, readFileSync(source, 'utf8').replace(before, after));
      }
      execFileSync('make', ['-C', example, `OUT=${out}`]);
      return path.join(out, 'firmware.elf');
    },
  };
}
