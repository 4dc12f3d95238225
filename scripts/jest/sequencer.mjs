import path from 'node:path';
import Sequencer from '@jest/test-sequencer';

const LONGEST =
  /^tests\/(install|real-repos|agents|chaos|cheats|lab|dashboard|delivery|e2e\/labelled-issues)\b/;

/** On a new machine jest goes by file size, and would leave a long test to run last and alone. */
export default class LongestFirst extends Sequencer {
  async sort(tests) {
    const rank = ({ path: file, context }) => {
      const name = path.relative(context.config.rootDir, file);
      return Number(LONGEST.test(name)) + Number(name.startsWith('tests/'));
    };
    return (await super.sort(tests)).sort((a, b) => rank(b) - rank(a));
  }
}
