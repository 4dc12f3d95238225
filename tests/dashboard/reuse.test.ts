// The form for parameters, conditions in the graph, and the comparison of candidates.
import { helixForFile, readOutput, tempFolder } from '../support/index.ts';
import { browse, button, open, page, region, see, seeStatus } from './visitor.ts';

const helix = await helixForFile();
browse(helix);

test('a form gives the parameters, the graph shows a condition, and candidates are compared', async () => {
  const project = tempFolder({
    'phases.yaml': {
      params: {
        board: { choices: ['f4', 'f7'], description: 'The <b>target</b>' },
        speed: 8,
        pins: ['tx', 'rx'],
        release: true,
      },
      phases: [
        {
          id: 'port',
          run: 'n=$(basename $HELIX_PHASE_ID); echo "$HELIX_PARAM_BOARD $HELIX_PARAM_SPEED $HELIX_PARAM_PINS by $n" > output/notes; echo $n > output/n',
          candidates: 3,
          pick: { command: 'cat output/n' },
          gates: [{ command: 'test $(cat output/n) != 3' }],
        },
        { id: 'ship', when: 'test $HELIX_PARAM_RELEASE = true', run: 'true' },
      ],
    },
  });
  await open('submit');
  await page.getByLabel('Project folder').fill(project);
  await see('The <b>target</b>');
  await page.getByLabel(/^board/).selectOption('f7');
  await page.getByLabel(/^speed/).fill('16');
  await page.getByLabel(/^release/).selectOption('false');
  await button('Start').click();

  await seeStatus('completed');
  expect(readOutput(project, 'port', 'notes')).toBe('f7 16 ["tx","rx"] by 2\n');
  await see('skipped · when test $HELIX_PARAM_RELEASE = true', region('Graph'));

  await region('Graph')
    .getByRole('link', { name: /^completed port/ })
    .first()
    .click();
  await see('Winner', region('port/2'));
  await see(/^score 1/, region('port/1'));
  await see('by 1', region('port/1'));
  await see('exited with code 1', region('port/3'));
  await see('by 3', region('port/3'));
  expect(await page.getByText('Winner', { exact: true }).count()).toBe(1);
});
