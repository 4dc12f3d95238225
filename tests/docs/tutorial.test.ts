// Runs the tutorial's commands as they are printed. Only the model is scripted.
import path from 'node:path';
import {
  checkout,
  cleanEnvironment,
  DOWNLOAD_TEST_MS,
  folderWithAgent,
  freshClone,
  inSteps,
  LoopbackNetwork,
  mustDownload,
  mustRun,
  readText,
  startModel,
  CONFINED,
} from '../support/index.ts';

const page = readText(checkout, 'docs/tutorial/first-task.md');
const [install, ...rest] = [...page.matchAll(/^```sh\n([^]*?)^```$/gm)].map(([, text]) => text);
const FIXED = "export const slug = (title) => title.toLowerCase().replaceAll(' ', '-');\n";

test(
  'the tutorial leads from a checkout to a merged branch',
  async () => {
    const network = await LoopbackNetwork.open();
    const fix = inSteps({ run: `cat > slug.js <<'END'\n${FIXED}END` }, { text: 'Fixed.' });
    const model = await startModel(network, fix);
    const helix = await network.helix({
      ...CONFINED,
      PATH: `${await folderWithAgent('claude')}:${cleanEnvironment().PATH}`,
      ANTHROPIC_BASE_URL: model.url,
      ANTHROPIC_API_KEY: 'dummy-key-4711',
    });
    const { HOME } = helix.env;
    try {
      // Installing needs the caller's npm settings, so only the shell's `~` is the test's own.
      const { npm_config_user_agent: _, ...env } = process.env;
      await mustDownload(['sh', '-ec', install.replaceAll('~/', `${HOME}/`)], {
        cwd: await freshClone(),
        env: { ...env, npm_config_prefer_offline: 'true', npm_config_audit: 'false' },
      });
      const script = [
        install.trim().split('\n').at(-1),
        'git config --global user.name test; git config --global user.email test@example.invalid',
        ...rest,
      ].join('\n');

      const output = await mustRun([...network.enter, 'sh', '-ec', script], {
        cwd: HOME,
        env: helix.env,
      });

      expect(output).toContain(`+${FIXED}`);
      expect(readText(HOME, 'slug/slug.js')).toBe(FIXED);
      const log = ['git', 'log', '--format=%s', 'main'];
      expect(await mustRun(log, { cwd: path.join(HOME, 'slug') })).toMatch(
        /^.*Make slug join every word\nAdd slug\n$/,
      );
    } finally {
      await helix.down();
      model.close();
      await network.close();
    }
  },
  DOWNLOAD_TEST_MS,
);
