import { childPhase, fanOut } from './child-phase.ts';

const parent: any = {
  id: 'build',
  project: 'sub',
  env: { TZ: 'UTC' },
  timeoutMs: 5,
  work: { kind: 'command', run: 'make' },
  gates: [{ type: 'command' }],
  requiresApproval: true,
  budget: { usd: 1 },
  fieldOfAFutureFeature: 'x',
};
const place = { id: 'build/a', name: 'A', folder: 'a' };

test('a child takes the listed fields of its parent, and no others', () => {
  const child = childPhase(parent, place);
  expect(child).toMatchObject({ ...place, project: 'sub', env: { TZ: 'UTC' }, timeoutMs: 5 });
  expect(child).toMatchObject({ work: null, gates: [], requiresApproval: false, budget: null });
  expect(child).not.toHaveProperty('fieldOfAFutureFeature');
  expect(Object.keys(child)).not.toContain('repoEnv');
});

test('a fan-out hands the work and its gates down, and keeps the approval and the budget', () => {
  const { children, ...rest } = fanOut(parent, [place]);
  expect(rest).toMatchObject({ work: null, gates: [], merge: 'gather', requiresApproval: true });
  expect(children).toMatchObject([
    {
      id: 'build/a',
      work: parent.work,
      gates: parent.gates,
      requiresApproval: false,
      budget: null,
    },
  ]);
});
