import { criticalPath, familiesOf } from './family.ts';
import { drawGraph } from './layout.ts';

const phase = (phase_id: string, depends_on: string[] = [], more = {}) => ({
  phase_id,
  parent: phase_id.includes('/') ? phase_id.replace(/\/[^/]*$/, '') : null,
  depends_on,
  status: 'pending' as const,
  started_at: null,
  duration_seconds: null,
  estimated_seconds: 10,
  ...more,
});
const ids = (count: number) => Array.from({ length: count }, (_, n) => `p${n}`);
const headOf = (id: string) => ({ width: 196 + 9 * id.length, height: 56 + id.length });
const draw = (families, isOpen = true) => drawGraph(families, { isOpen: () => isOpen, headOf });
const overlap = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

test.each([
  [
    'a diamond',
    [
      phase('z', ['b', 'constructor', 'a']),
      phase('a'),
      phase('b', ['a']),
      phase('constructor', ['a']),
    ],
  ],
  ['a chain of 1,000', ids(1000).map((id, n) => phase(id, n ? [`p${n - 1}`] : []))],
  ['a fan of 1,000', [phase('a'), ...ids(1000).map((id) => phase(id, ['a']))]],
])('in %s, no phases overlap and every edge runs to the right', (_, phases) => {
  const { boxes, edges, width, height } = draw(familiesOf(phases));
  expect(boxes).toHaveLength(phases.length);
  expect(edges).toHaveLength(phases.flatMap(({ depends_on }) => depends_on).length);
  expect(boxes.filter((a) => boxes.some((b) => a !== b && overlap(a, b)))).toEqual([]);
  expect(boxes.filter((it) => it.x + it.width > width || it.y + it.height > height)).toEqual([]);
  expect(edges.filter(({ points }) => points.some(({ x }, n) => x <= points[n - 1]?.x))).toEqual(
    [],
  );
});

test("an open phase's box holds its children, and a closed one hides them", () => {
  const families = familiesOf([phase('a'), phase('a/x'), phase('a/y', ['a/x']), phase('b', ['a'])]);
  const [a, b, ...children] = draw(families).boxes;
  expect(children.map((child) => [child.id, overlap(a, child), overlap(b, child)])).toEqual([
    ['a/x', true, false],
    ['a/y', true, false],
  ]);
  expect(draw(families, false).boxes.map(({ id }) => id)).toEqual(['a', 'b']);
});

test('the critical path trusts a real time over an estimate, and goes on inside a phase', () => {
  const pathWith = (slow: object) => {
    const phases = [phase('a', [], slow), phase('b'), phase('b/x'), phase('c', ['a', 'b'])];
    return Object.fromEntries(criticalPath(familiesOf(phases)));
  };
  const overdue = { estimated_seconds: 1, status: 'running', started_at: '2020-01-01T00:00:00Z' };
  expect(pathWith(overdue)).toEqual({ a: null, c: 'a' });
  expect(pathWith({ estimated_seconds: 60 })).toEqual({ a: null, c: 'a' });
  expect(pathWith({ estimated_seconds: 60, status: 'completed', duration_seconds: 1 })).toEqual({
    b: null,
    'b/x': null,
    c: 'b',
  });
});
