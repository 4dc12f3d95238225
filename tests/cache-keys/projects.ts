// One phase of every kind. The files here are hashed into the pinned keys, so don't edit them:
// add a project for a new kind of phase.
import { execFileSync } from 'node:child_process';
import { cleanEnvironment, commandAgent, tempFolder, tempProject } from '../support/index.ts';

const ANALYSIS = JSON.stringify({
  findings: ['a'],
  requirements: ['b'],
  constraints: ['c'],
  recommendations: ['d'],
  open_questions: ['e'],
});

const AGENT = `cat > /dev/null
case $HELIX_PHASE_ID in
  *-expert) echo '${ANALYSIS}' > output/analysis.json ;;
  */escalation-*) echo '{"action": "retry", "hints": "Write it."}' > output/decision.json ;;
  stuck) [ $HELIX_ATTEMPT = 1 ] || echo late > output/text ;;
  review/*) printf 'VERDICT: PASS\\nMESSAGE: Fine.\\n' ;;
  batch/*) echo longer ;;
  */planning | */plan) echo '{"phases": [{"id": "inner", "run": "true"}]}' > output/plan.yaml ;;
  *) echo text > output/text ;;
esac`;

/** Settings that a child phase may or may not inherit from its parent. */
const INHERITABLE = { env: { COLOUR: 'teal' }, timeout: 90, input_from: { source: ['text'] } };
const source = { id: 'source', run: 'echo source > output/text' };

function project(phases: object[], files = {}) {
  return tempProject(phases, { ...commandAgent(AGENT), 'request.md': 'A motor.\n', ...files });
}

function repository() {
  const folder = tempFolder({ 'a.txt': 'a\n' });
  const date = '2020-01-01T00:00:00Z';
  const env = cleanEnvironment({ GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date });
  const who = '-c user.name=Test -c user.email=test@example.org';
  const script = `git init -q && git add . && git ${who} commit -qm Start`;
  execFileSync('sh', ['-c', script], { cwd: folder, env });
  return folder;
}

export const PROJECTS = {
  plain: () =>
    project(
      [
        source,
        { id: 'rules', run: 'cp input/text output/', output: ['text'], ...INHERITABLE },
        {
          id: 'narrow',
          run: 'true',
          uses: ['notes.md'],
          gates: [{ command: 'true', type: 'command' }],
        },
        { id: 'agent', prompt: 'Write.', model: 'small', skills: ['own'], gates: ['files_exist'] },
        { id: 'typed', type: 'documentation', prompt: 'Describe.', gates: [] },
      ],
      { 'notes.md': 'Notes.\n', 'skills/own/SKILL.md': '# Own\n' },
    ),
  escalation: () =>
    project([
      source,
      {
        id: 'stuck',
        prompt: 'Write.',
        gates: ['files_exist'],
        max_retries: 0,
        escalation: ['consultant'],
        ...INHERITABLE,
      },
    ]),
  meeting: () =>
    project([
      source,
      {
        id: 'meet',
        type: 'consultant',
        domain_experts: ['pdm'],
        gates: [],
        output: ['text'],
        ...INHERITABLE,
      },
    ]),
  panel: () =>
    project([source, { id: 'review', type: 'review', reviewers: ['qa'], ...INHERITABLE }]),
  items: () =>
    project([
      source,
      {
        id: 'batch',
        run: `echo '{"id": "a", "text": "x"}' > output/items.jsonl`,
        gates: [
          {
            type: 'scored_items',
            file: 'items.jsonl',
            field: 'text',
            threshold: 1,
            score: 'grep -c longer || true',
            prompt_template: 'Redo {id}.',
          },
        ],
        ...INHERITABLE,
      },
    ]),
  planning: () =>
    project(
      [
        { id: 'plan', type: 'planning', run: 'cp "$HELIX_PROJECT_DIR/plan.json" output/plan.yaml' },
        { id: 'part', type: 'sub-project' },
        { id: 'open', type: 'sub-project', prompt: 'Plan this part.' },
      ],
      {
        'plan.json': { phases: [{ id: 'made', prompt: 'Write.' }] },
        'sub-projects/part/phases.yaml': { phases: [{ id: 'inner', prompt: 'Write.' }] },
      },
    ),
  benches: () =>
    project([
      source,
      { id: 'each', run: 'echo ran > output/text', bench: { each: ['pinned'] }, ...INHERITABLE },
      { id: 'steps', depends_on: [], bench: 'one', steps: [{ run: 'true' }], gates: [] },
    ]),
  repository: () =>
    project(
      [
        {
          id: 'left',
          depends_on: [],
          run: 'true',
          gates: [{ type: 'tests_pass', command: 'true' }],
        },
        { id: 'right', depends_on: [], prompt: 'Write.', gates: [] },
      ],
      {
        'project.yaml': {
          ...(commandAgent(AGENT)['project.yaml'] as object),
          repo: repository(),
          setup: 'true',
        },
      },
    ),
};
