import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { DEFAULT_LIMITS, loadProject } from '../../packages/project/src/index.ts';
import {
  checkout,
  copyExample,
  createHelix,
  inSteps,
  LoopbackNetwork,
  CONFINED,
} from '../support/index.ts';
import { phaseOf, readOutput, readText, startModel, tempFolder } from '../support/index.ts';
import { type Script, writeFiles } from '../support/index.ts';
import { inventory, plugInBoards, startPrivateSshd } from './benches.ts';

const ANSWERS = path.join(checkout, 'tests/lab/fixtures/canopen-encoder');
const BOARD = ['board.c', 'board.h', 'board.ld'].map((name) => ({
  write: `output/src/${name}`,
  content: readText(checkout, 'examples/firmware/src', name),
}));
const ANALYSIS = JSON.stringify({
  findings: ['Die Position steht in Objekt 0x6004.'],
  requirements: [],
  constraints: [],
  recommendations: [],
  open_questions: ['Welcher Sensor?'],
});
const BUILD = {
  run: `set -e; mkdir build; for part in input/feasibility input/hal-* output; do
    [ ! -d $part ] || cp -R $part/. build; done; make -BC build; cp build/firmware.elf output`,
};

function filesOf(phase: string) {
  const folder = path.join(ANSWERS, phase);
  return (fs.readdirSync(folder, { recursive: true }) as string[])
    .filter((file) => fs.statSync(path.join(folder, file)).isFile())
    .map((file) => ({ write: `output/${file}`, content: readText(folder, file) }));
}

/** Each phase's agent writes the files of that phase's fixture folder, with its own tools. */
const team: Script = (request) => {
  const [, phase] = /^# Phase: (.*)/m.exec(request.text);
  if (phase.endsWith('expert')) {
    return inSteps({ write: 'output/analysis.json', content: ANALYSIS })(request);
  }
  if (!fs.existsSync(path.join(ANSWERS, phase))) return { status: 401, message: phase };
  const more = { feasibility: [...BOARD, BUILD], 'canopen-stack': [BUILD] }[phase] ?? [];
  return inSteps(...filesOf(phase), ...more)(request);
};

/** The sshd's client settings for use inside the network, where only this one port leads to it. */
async function sshInside(network: LoopbackNetwork, sshd) {
  const settings = readText(sshd.env.HELIX_SSH_CONFIG);
  const port = Number(/Port (\d+)/.exec(settings)[1]);
  const relay = net.createServer({ noDelay: true }, (client) => {
    const server = net.connect({ port, host: '127.0.0.1', noDelay: true });
    client.on('error', () => server.destroy()).pipe(server);
    server.on('error', () => client.destroy()).pipe(client);
  });
  const config = settings.replace(/Port \d+/, `Port ${await network.listen(relay)}`);
  return { relay, file: path.join(tempFolder({ config }), 'config') };
}

test('canopen-encoder ends with firmware that reports its position by SDO and PDO, and resumes for nothing', async () => {
  const network = await LoopbackNetwork.open();
  const sshd = await startPrivateSshd('lab-server.local');
  const [ssh, lab] = await Promise.all([sshInside(network, sshd), plugInBoards(1)]);
  const model = await startModel(network, team);
  const bench = { ...lab.boards[0].describe(), instruments: { scope: lab.scope } };
  const helix = await network.helix({
    ...CONFINED,
    HELIX_LAB: inventory([{ name: 'encoder', ssh: sshd.alias, ...bench }]),
    HELIX_SSH_CONFIG: ssh.file,
  });
  const project = copyExample('canopen-encoder');
  const agents = { scripted: { kind: 'openai', base_url: `${model.url}/v1`, model: 'scripted' } };
  const settings = readText(project, 'project.yaml').replace('config:', '$&\n  agent: scripted');
  writeFiles(project, { 'config/agents.yaml': { agents }, 'project.yaml': settings });

  try {
    const job = await helix.run(project);
    expect(job.phases.filter(({ attempts }) => attempts !== 1)).toEqual([]);
    expect(job.phases).toHaveLength(10);
    expect(phaseOf(job, 'feasibility').gates).toMatchObject([{ gate: 'poc_working' }]);
    expect(phaseOf(job, 'hil-test').gates).toMatchObject([{ gate: 'hil_passed', passed: true }]);
    expect(job.warnings).toContainEqual(expect.stringContaining('not with its ssh.user "helix"'));

    const resumed = await helix.run(project, { flags: ['--resume'] });
    expect(resumed.phases.filter(({ reused }) => !reused)).toEqual([]);
  } finally {
    await helix.down();
    model.close();
    ssh.relay.close();
    await Promise.all([lab.stop(), sshd.stop(), network.close()]);
  }

  expect(readOutput(project, 'hil-test', 'bench-logs/encoder/can.log')).toMatch(
    /> 601#4004600000000000\n.*< 581#4304600034120000\n[^]*> 080#\n.*< 181#34120000\n/,
  );
});

test('the complex template has the same phases, gates and tools', async () => {
  const cwd = tempFolder();
  const helix = await createHelix();
  await helix.json(['project', 'create', 'new', '--type', 'complex', '--agent', 'codex'], { cwd });
  const shapeOf = async (folder: string) => {
    const { plan } = await loadProject(folder, { limits: DEFAULT_LIMITS });
    return plan.phases.map((it) => [it.id, it.dependsOn, it.outputs, it.gates, it.bench?.tools]);
  };
  expect(await shapeOf(path.join(cwd, 'projects/new'))).toEqual(
    await shapeOf(path.join(checkout, 'examples/canopen-encoder')),
  );
});
