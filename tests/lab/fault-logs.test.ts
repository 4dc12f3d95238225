import { commandAgent, helixForFile, phaseOf, readText } from '../support/index.ts';
import { tempFolder, tempProject } from '../support/index.ts';
import { buildFirmware, inventory, plugInBoards } from './benches.ts';

const NAMES = ['left', 'right', 'lent', 'tried'];
const [lab, elf] = await Promise.all([plugInBoards(NAMES.length), buildFirmware()]);
const broken = tempFolder();
const benches = NAMES.map((name, index) => ({
  ...lab.boards[index].describe(),
  name,
  tags: [index < 2 ? 'pair' : 'single'],
  health_check: `test ! -e ${broken}/${name}`,
}));
const helix = await helixForFile({ HELIX_LAB: inventory(benches) });
afterAll(() => lab.stop());

const TALK = `helix lab flash "$HELIX_PROJECT_DIR/fw.elf"
  helix lab serial --send PING --expect PONG`;

async function failForLackOfBench(phase, files = {}) {
  const project = tempProject([{ id: 'hil', ...phase }], { 'fw.elf': elf, ...files });
  const job = await helix.run(project, { code: 4 });
  expect(phaseOf(job, 'hil').error).toContain('No working bench is left');
  return (file) => readText(project, `phases/hil/failed/attempt-1/${file}`);
}

test('the logs of every bench that failed under a phase are kept', async () => {
  const run = `${TALK}; touch ${broken}/$HELIX_BENCH; exit 1`;
  const kept = await failForLackOfBench({ bench: { tags: ['pair'] }, run });
  expect(kept('bench-logs/left/serial-console.log')).toContain('PONG');
  expect(kept('bench-logs/right/serial-console.log')).toContain('PONG');
});

test('so are those of a bench that fails while an agent is trying things on it', async () => {
  const agent = `echo notes > output/notes; ${TALK}
    touch ${broken}/lent; helix lab run 'rm "$HELIX_SERIAL_DEVICE"'
    helix lab serial --expect READY`;
  const kept = await failForLackOfBench({ bench: 'lent', prompt: 'Test.' }, commandAgent(agent));
  expect(kept('bench-logs/lent/commands/serial-console.log')).toContain('PONG');
  expect(kept('notes')).toBe('notes\n');
});

describe('the logs of what an agent tried are kept', () => {
  const PHASE = { type: 'hardware-test', bench: 'tried', prompt: 'Test.', max_retries: 0 };
  const rehearse = (more) => `cat > output/demo.sh <<'END'\n${TALK}\n${more}\nEND\nhelix lab try`;

  test('if it fails before HELIX runs its evidence', async () => {
    const agent = commandAgent(`${TALK}\n${rehearse('')}; exit 1`);
    const project = tempProject([{ id: 'hil', ...PHASE }], { 'fw.elf': elf, ...agent });
    await helix.run(project, { code: 1 });
    for (const folder of ['commands', 'try-1']) {
      const log = `phases/hil/failed/attempt-1/bench-logs/tried/${folder}/serial-console.log`;
      expect(readText(project, log)).toContain('PONG');
    }
  });

  test('if the bench breaks during `helix lab try`', async () => {
    const agent = `${rehearse(`touch ${broken}/tried; exit 1`)}; echo false > output/demo.sh`;
    const kept = await failForLackOfBench(PHASE, commandAgent(agent));
    expect(kept('bench-logs/tried/try-1/serial-console.log')).toContain('PONG');
    expect(JSON.parse(kept('bench-logs/tried/try-1/summary.json')).firmware).toHaveLength(1);
  });
});
