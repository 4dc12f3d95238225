import { tempFolder } from '../../../../tests/support/folders.ts';
import { History } from '../session/history.ts';
import { earlierCost } from './recap.ts';

const prompt = { kind: 'prompt', text: 'Work.' };
const cost = (usd: number) => ({ kind: 'cost', session: 'old', usd });

test.each([
  ['a new session has cost nothing', 'new', [prompt, cost(1), prompt], 0],
  ['one that is loaded has cost what it last stated', 'old', [prompt, cost(1), cost(2), prompt], 2],
  ['that is unknown if it was cut off before it did', 'old', [prompt, prompt], null],
  ['or if only an earlier attempt did', 'old', [prompt, cost(1), prompt, prompt], null],
])('%s', (_name, id, entries, expected) => {
  const history = new History(tempFolder(), []);
  history.resumes = 'old';
  history.begin(id);
  for (const entry of entries) history.append(entry);
  expect(earlierCost(history)).toBe(expected);
});
