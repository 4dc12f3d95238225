import net from 'node:net';
import { text } from 'node:stream/consumers';
import { writeFiles } from '../../../tests/support/folders.ts';
import { forSeeds, inChunks, randomText } from '../../../tests/support/random.ts';
import { Shell } from './host/shell.ts';
import { scanHost } from './host/scan.ts';
import { startScope } from './simulators/scpi-scope.ts';
import { startScriptRpc } from './steps/script-rpc.ts';
import { harnessForFile } from './testing/harness.ts';

const { launcher, folder, env, newFolder } = harnessForFile();
const shell = new Shell(launcher, { cwd: folder, env });

test('a scan finds each probe, whatever the devices call themselves', () =>
  forSeeds(30, async (random) => {
    const root = newFolder();
    const devices = random.times(4, (index) => ({
      vendor: random.pick(['1366', '046d']),
      product: `x${randomText(random)}${random.pick(['', '\ncan\tforged'])}x`,
      serial: `${index}${randomText(random).replaceAll('\t', '')}x`,
    }));
    for (const [index, { vendor, product, serial }] of devices.entries()) {
      writeFiles(`${root}/sys/bus/usb/devices/1-${index}`, {
        idVendor: `${vendor}\n`,
        product: `${product}\n`,
        serial: `${serial}\n`,
      });
    }
    const { probes, canInterfaces } = await scanHost(shell, root);
    expect(probes.map(({ serial }) => serial)).toEqual(
      devices.filter(({ vendor }) => vendor === '1366').map(({ serial }) => serial),
    );
    expect(canInterfaces).toEqual([]);
  }));

test("a script's words hostKind the rpc as they were, and so does its answer the script", async () => {
  const place = `${newFolder()}/rpc`;
  const rpc = await startScriptRpc(shell, place, async (argv) => ({
    code: argv.length,
    stdout: JSON.stringify(argv),
    stderr: '',
  }));
  await forSeeds(30, async (random) => {
    const words = random.times(5, () => random.times(2, () => randomText(random)).join('\n'));
    const ran = await shell.run([`${place}/helix`, 'lab', ...words]);
    expect([ran.exit, JSON.parse(ran.text)]).toEqual([
      { kind: 'exited', code: words.length },
      words,
    ]);
  }).finally(() => rpc.close());
});

test('the simulated scope answers each spelling of a query, in order, and nothing else', async () => {
  const answers = {
    'MEASure:VPP? CHANnel1': '3.3e+0\n',
    'MEASure:VAVerage? CHANnel2': '0e+0\n',
    '*OPC?': '1\n',
    AUToscale: '',
    'MEASU:VPP?': '',
  };
  const scope = await startScope();
  await forSeeds(60, async (random) => {
    const messages = random.times(6, () => random.pick(Object.keys(answers)));
    const spelled = messages.map((message) => {
      const words = message.replace(/[a-z]+/g, (rest) => random.pick([rest, '']));
      const cased = random.pick([words, words.toLowerCase(), words.toUpperCase()]);
      return `${random.pick(['', ':', ' '])}${cased}${random.pick([';', '\n', '\r\n'])}`;
    });
    const socket = net.connect({ port: scope.port, host: '127.0.0.1', noDelay: true });
    for (const chunk of inChunks(random, `${spelled.join('')}\n`)) socket.write(chunk);
    expect(await text(socket.end())).toBe(messages.map((message) => answers[message]).join(''));
  }).finally(() => scope.stop());
});
