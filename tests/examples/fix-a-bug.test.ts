import {
  afterSteps,
  cleanEnvironment,
  copyExample,
  folderWithAgent,
  inSteps,
  LoopbackNetwork,
  phaseOf,
  readOutput,
  readText,
  startModel,
  TOKENS,
  CONFINED,
} from '../support/index.ts';

const claudeFolder = await folderWithAgent('claude');
const network = await LoopbackNetwork.open();
afterAll(() => network.close());

test('Claude Code fixes the example at its second try, once the tests have told it more', async () => {
  const project = copyExample('fix-a-bug');
  const original = readText(project, 'src/stats.js');
  const halfFixed = original.replace('.sort()', '.sort((a, b) => a - b)');
  const file = 'output/src/stats.js';
  const evenCase =
    'sorted.length % 2 ? sorted[middle] : mean(sorted.slice(middle - 1, middle + 1))';
  const firstTry = inSteps(
    { run: 'cat "$HELIX_PROJECT_DIR/src/stats.js"' },
    { write: file, content: halfFixed },
    { text: 'Fixed. All tests pass.' },
  );
  const secondTry = inSteps(
    { tool: 'Read', input: { file_path: file } },
    {
      tool: 'Edit',
      input: { file_path: file, old_string: 'sorted[middle]', new_string: evenCase },
    },
  );
  // Only the failed test's name, which the model has not seen before, leads it to the second fix.
  const model = await startModel(network, (request) =>
    request.text.includes('lies between the middle two')
      ? afterSteps(2, secondTry)(request)
      : firstTry(request),
  );
  const helix = await network.helix({
    ...CONFINED,
    PATH: `${claudeFolder}:${cleanEnvironment().PATH}`,
    ANTHROPIC_BASE_URL: model.url,
    ANTHROPIC_API_KEY: 'dummy-key-4711',
  });

  try {
    const job = await helix.run(project);

    expect(phaseOf(job, 'fix')).toMatchObject({ status: 'completed', attempts: 2 });
    expect(readOutput(project, 'fix', 'src/stats.js')).toBe(
      halfFixed.replace('sorted[middle]', evenCase),
    );
    expect(readText(project, 'src/stats.js')).toBe(original);
    expect(model.requests[1].toolResults[0]).toContain('[...numbers].sort()');
    const failures = (await helix.events(job.job_id)).filter(({ name }) => name === 'gate_failed');
    expect(failures.map(({ data }) => data.gate)).toEqual(['tests_pass']);
    expect(job.cost.tokens).toBe(6 * (TOKENS.input + TOKENS.output));
    expect(job.cost.usd).toBeGreaterThan(0);
  } finally {
    await helix.down();
    model.close();
  }
});
