import fs from 'node:fs';
import path from 'node:path';
import { launchBrowser, newVisit, signIn } from '../support/browser.ts';
import { helixForFile, tempFolder, tempProject } from '../support/index.ts';
import { buildFirmware, inventory, plugInBoards } from './benches.ts';

const [lab, elf, browser] = await Promise.all([plugInBoards(1), buildFirmware(), launchBrowser()]);
const bench = { ...lab.boards[0].describe(), name: 'm3', instruments: { scope: lab.scope } };
const helix = await helixForFile({ HELIX_LAB: inventory([bench]) });
afterAll(() => Promise.all([browser.close(), lab.stop()]));

test('the dashboard shows a bench from its queue to its serial log, waveform and backtrace', async () => {
  const go = path.join(tempFolder(), 'go');
  const steps = [
    { flash: 'input/fw.elf' },
    { serial: { expect: 'READY' } },
    { run: `until [ -e ${go} ]; do sleep 0.05; done` },
    { serial: { send: 'PING', expect: 'PONG' } },
    { waveform: { channel: 1 } },
    { serial: { send: 'PING', expect: 'PANG', timeout: '100ms' } },
  ];
  const project = tempProject([{ id: 'hil', type: 'hardware-test', steps }], {
    'phases/hil/input/fw.elf': elf,
  });
  const { page, problems } = await newVisit(browser);
  const card = page.getByRole('region', { name: 'Bench m3' });
  const serial = page.getByRole('region', { name: 'Serial log' });

  await signIn(page, helix, '/ui/lab');
  await card.getByRole('button', { name: 'Reserve' }).click();
  await card.getByText('Reserved by').waitFor();
  await helix.submit(project);
  await page.getByRole('table').getByText('/ hil').waitFor();

  await card.getByRole('button', { name: 'Release' }).click();
  await card.getByText('Held by hil').waitFor();
  await serial.getByText('READY').waitFor();
  fs.writeFileSync(go, '');
  await serial.getByText('PONG').first().waitFor();

  const plot = page.getByRole('img', { name: /^Waveform, 3\.\d+ V peak to peak/ });
  await plot.waitFor();
  const frame = page.getByRole('table', { name: 'Backtrace' }).getByText(/^main\.c:\d+$/);
  await frame.waitFor();
  await page.getByRole('link', { name: 'Open this attempt' }).click();
  await page.getByRole('link', { name: 'Diagnosis', exact: true }).waitFor();
  await frame.waitFor();
  await page.getByRole('link', { name: 'Files', exact: true }).click();
  await page.getByRole('link', { name: 'waveform-channel1.csv' }).click();
  await plot.waitFor();
  expect(problems).toEqual([]);
});
