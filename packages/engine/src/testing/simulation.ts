import assert from 'node:assert/strict';
import { instructionsOf, resultHash } from '@helix/model';
import { randomFrom } from '../../../../tests/support/random.ts';
import {
  agentPhase,
  agentWork,
  benchRequest,
  feedback,
  GATE,
  phase,
  usage,
  worker,
} from './plans.ts';
import { compilePhases, isOpening, opened, ownCondition, rivals } from './features.ts';
import { World } from './world.ts';

const MAX_STEPS = 20_000;
const ENDED = ['completed', 'failed', 'skipped', 'cancelled'];

/** Runs a random graph under random faults to its end, and throws if an invariant breaks. */
export function simulate(seed, makeWorld = (workers) => new World(workers)) {
  const random = randomFrom(seed);
  const benches = ['one', 'two'].map((name) => ({ name, tools: [], tags: [], host: null }));
  const world = makeWorld([
    worker('phase-runner', { slots: 1 + random.below(4) }),
    worker('gate-runner', { slots: 2 }),
    worker('hardware-lab', { slots: 2, benches }),
    worker('api'),
  ]);
  world.submit(compilePhases(randomGraph(random, '', 8)), {
    origin: { folder: random.chance(0.5) ? '/project' : null },
    failFast: random.chance(0.1),
    maxParallel: random.chance(0.2) ? 2 : null,
    budget: random.chance(0.3) ? { tokens: 500 } : null,
  });

  const story = {
    world,
    random,
    inFlight: [],
    spent: new Map(),
    lost: new Set(),
    allowed: new Set(),
  };
  for (let step = 0; world.job().completedAt === null || world.tasks.size > 0; step += 1) {
    assert.ok(step < MAX_STEPS, `the job does not end: ${JSON.stringify(world.stages())}`);
    act(story);
    checkStep(story);
    checkFeatures(story);
    checkStored(story);
  }
  world.feed(...story.inFlight);
  checkEnd(story);
  return world;
}

function randomGraph(random, prefix, most) {
  const phases = [];
  for (let n = random.below(most); n >= 0; n -= 1) {
    const id = `${prefix}p${phases.length}`;
    const dependsOn = phases.filter(() => random.chance(0.35)).map((earlier) => earlier.id);
    const reworks = dependsOn.length > 0 && random.chance(0.4);
    const make = random.pick([phase, agentPhase]);
    phases.push(
      make(id, dependsOn, {
        gates: random.chance(0.6) ? [GATE] : [],
        maxRetries: random.below(3),
        optional: random.chance(0.1),
        requiresApproval: random.chance(0.1),
        rework: reworks ? { phase: random.pick(dependsOn), max: 2 } : null,
        escalation: [{ kind: 'consultant' }, { kind: 'human' }].filter(() => random.chance(0.3)),
        children: prefix === '' && random.chance(0.1) ? randomGraph(random, `${id}/h`, 2) : [],
        bench: random.chance(0.1) ? benchRequest() : null,
        ...randomFeatures(random, make === agentPhase),
      }),
    );
  }
  return phases;
}

/** Each may come with the others, and on a phase whose children have them too. */
function randomFeatures(random, byAgent) {
  if (!random.chance(0.3)) return {};
  const items = ['x', 'y', 'x'].slice(0, random.below(4));
  const pick = random.pick(['first', 'smallest', 'person']);
  return {
    ...(random.chance(0.5) && { when: random.pick(['test -f x', 'test $HELIX_ITEM']) }),
    ...(random.chance(0.5) && {
      forEach: { items, ...(random.chance(0.3) && { sequential: true }) },
    }),
    ...(random.chance(0.5) && { candidates: rivals(2, pick) }),
    ...(byAgent && {
      work: agentWork({ instructions: '{{params.a}} {{item}}', params: { a: 'A' } }),
    }),
  };
}

function act(story) {
  const { world, random, inFlight } = story;
  const task = random.pick([...world.tasks.values()]);
  const roll = random.below(1000);
  if (roll < 450 && task) return work(story, task);
  if (roll < 850 && inFlight.length > 0) {
    // Any report may come late, and stay to come once more.
    const at = random.below(inFlight.length);
    return world.feed(random.chance(0.2) ? inFlight[at] : inFlight.splice(at, 1)[0]);
  }
  if (roll < 870 && task) {
    story.lost.add(task.token);
    return world.report(task, { kind: 'interrupted', reason: 'Silent.', clean: false });
  }
  if (roll >= 998) return world.command({ kind: 'stop' });
  if (roll >= 990) return world.command({ kind: 'pause' });
  if (roll >= 970) return world.restart();
  if (roll >= 960) return tell(story);
  if (roll >= 930) return world.tick(20_000);
  return answer(story);
}

function tell({ world, random }) {
  const phase = random.pick(Object.keys(world.stages()));
  world.command({ kind: 'tell', phase, text: 'Use tabs.' });
}

function work({ world, random, inFlight, spent, allowed }, task) {
  if (spent.has(task.token)) return;
  const tokens = task.agent ? 50 + random.below(100) : 0;
  const report = {
    kind: 'report',
    jobId: task.jobId ?? null,
    token: task.token,
    worker: 'w',
    ending: endingOf(world, random, task),
    usage: task.agent ? usage(0, tokens) : undefined,
    checkpoint: task.agent && { draft: { output: task.token }, conversation: null },
    tornDown: random.chance(0.8),
  };
  if (report.ending.kind === 'opened') allowed.add(task.token);
  const isLost = random.chance(0.05);
  spent.set(task.token, isLost ? 0 : tokens);
  if (!isLost) inFlight.push(report);
}

function endingOf(world, random, task) {
  const blame = random.pick(['own', 'upstream']);
  if (!task.phase) return { kind: 'finished' };
  if (isOpening(task)) {
    if (random.chance(0.1)) return { kind: 'misconfigured', reason: 'Exit 2.' };
    const isFalse = ownCondition(task.phase) !== undefined && random.chance(0.3);
    return isFalse ? { kind: 'skipped', reason: 'False.' } : opened(task);
  }
  if (task.kind === 'check') {
    const gates = [{ gate: 'g', passed: random.chance(0.7), message: 'No.', details: {} }];
    const plans = !task.phase.id.includes('/') && random.chance(0.15);
    const phases = plans ? compilePhases(randomGraph(random, `${task.phase.id}/g`, 3)) : [];
    const verdict = { judged: resultHash(task.result), missing: [], gates, blame, logTail: '' };
    const advice = { handOver: random.chance(0.3), hints: 'h', model: null, skills: [] };
    return {
      kind: 'checked',
      verdict: { ...verdict, advice, generated: { phases, projects: {} } },
    };
  }
  if (random.chance(0.15))
    return { kind: 'rejected', feedback: feedback('No.'), blame, result: null };
  if (task.lease && random.chance(0.15))
    return { kind: 'bench-fault', reason: 'Bad.', result: null };
  if (task.agent && random.chance(0.1)) {
    return { kind: 'throttled', reason: '429', until: world.now + 30_000, result: null };
  }
  if (task.agent && random.chance(0.1)) return { kind: 'asked', question: 'Which?', result: null };
  const tree = random.chance(0.3) ? 'as before' : 'new';
  return { kind: 'done', result: { tree, notes: [task.token] } };
}

function answer({ world, random }) {
  const { budget, paused } = world.job();
  const [id] =
    random.pick(Object.entries(world.stages()).filter(([, it]) => it === 'waiting')) ?? [];
  if (paused || (id && world.phase(id).stage.question.kind === 'budget')) {
    const more = budget && { tokens: budget.tokens + 500 };
    world.command({ kind: 'resume', budget: more, agents: null });
  } else if (id && world.phase(id).stage.question.kind === 'question') {
    world.command({ kind: 'tell', phase: id, text: 'That one.' });
  } else if (id) {
    world.answer(id, random.pick(['approve', 'approve', 'reject', 'retry', 'skip']));
  }
}

function checkStep(story) {
  const { world, lost } = story;
  const out = [...world.tasks.values()];
  const benches = out.flatMap((task) => task.lease?.bench ?? []);
  assert.equal(new Set(benches).size, benches.length, 'a bench has two holders');
  for (const { pool, slots } of world.workers) {
    assert.ok(out.filter((task) => task.pool === pool).length <= slots, `${pool} is overbooked`);
  }

  const current = out.filter((task) => task.phase && !world.revoked.has(task.token));
  const ids = current.map((task) => task.phase.id);
  assert.equal(new Set(ids).size, ids.length, 'a phase has two current tasks');
  for (const dependency of current.flatMap((task) => task.phase.dependsOn)) {
    assert.ok(ENDED.includes(world.stages()[dependency]), `a phase runs before ${dependency}`);
  }
  for (const { stage, loop } of world.jobs.get('job').phases.values()) {
    const token = stage.name === 'completed' && stage.result.notes?.[0];
    assert.ok(!lost.has(token) && !world.revoked.has(token), 'a stale result was accepted');
    const maker = token && world.delivered.find((task) => task.token === token);
    const heard = maker?.messages;
    if (maker?.agent)
      assert.equal(heard?.length ?? 0, loop.messages?.length ?? 0, 'a message was lost');
  }
}

function checkFeatures({ world, allowed }) {
  const { definitions, phases } = world.jobs.get('job');
  for (const { kind, token, phase } of world.tasks.values()) {
    if (kind !== 'work' || world.revoked.has(token)) continue;
    assert.ok(!phase.forEach && !phase.candidates, 'a phase does the work of its copies');
    const asked = world.delivered.findLast((task) => isOpening(task) && task.phase.id === phase.id);
    assert.ok(!phase.when || allowed.has(asked?.token), 'a phase runs against its condition');
    if (!phase.work.params) continue;
    assert.equal(instructionsOf(phase), `A ${phase.item?.value ?? '{{item}}'}`);
  }
  for (const { id, parent, stage } of phases.values()) {
    const { merge, candidates } = definitions.get(parent) ?? {};
    if (stage.name !== 'completed' || merge !== 'pick' || candidates.pick === 'smallest') continue;
    const others = [...phases.values()].filter(
      (it) => it.id.startsWith(`${parent}/`) && it.id !== id,
    );
    assert.ok(
      others.every((it) => ENDED.includes(it.stage.name)),
      'a candidate goes on after another has won',
    );
  }
}

/** A change that is made in memory but not committed would vanish with the leader. */
function checkStored({ world }) {
  const job = world.state.jobs.get('job');
  if (!job) return;
  const same = (held, stored) => assert.equal(JSON.stringify(held), JSON.stringify(stored));
  same(job.record, world.job());
  same(world.state.shared, world.shared);
  for (const [id, node] of job.nodes) same(node.record, world.phase(id));
}

function checkEnd({ world, spent }) {
  const events = world.events();
  assert.deepEqual(
    events.map(({ id }) => id),
    events.map((_, at) => at + 1),
  );
  assert.equal(events.at(-1).name, `job_${world.job().status}`);
  assert.ok(Object.values(world.stages()).every((stage) => ENDED.includes(stage)));
  const total = [...spent.values()].reduce((sum, tokens) => sum + tokens, 0);
  assert.equal(world.job().spend.tokens, total, 'spend was forgotten or counted twice');
  assert.equal(world.state.jobs.size + world.state.agentLoad.size, 0, 'the job is still held');
}
