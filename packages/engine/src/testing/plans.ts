import { digest, EMPTY_TREE } from '@helix/model';

export const agentWork = (fields = {}) => ({
  kind: 'agent',
  agent: 'main',
  model: null,
  role: '',
  instructions: 'Work.',
  request: '',
  skills: [],
  permissions: { edit: true, run: true },
  answerFile: null,
  ...fields,
});

export const agent = (name, fields = {}) => ({
  name,
  kind: 'command',
  command: name,
  args: [],
  model: 'priced',
  baseUrl: null,
  apiKeyEnv: null,
  env: {},
  fallback: null,
  maxConcurrent: null,
  maxTurns: null,
  idleTimeoutMs: 1000,
  ...fields,
});

export const GATE = { name: 'tests_pass', type: 'tests_pass', options: {} };

/** A command phase, unless `fields` say otherwise. */
export const phase = (id, dependsOn = [], fields = {}) => ({
  id,
  name: id,
  type: null,
  project: '',
  folder: `phases/${id}`,
  dependsOn,
  children: [],
  work: { kind: 'command', run: 'true' },
  merge: null,
  files: EMPTY_TREE,
  receives: 'dependencies',
  inputRules: [],
  outputs: [],
  gates: [],
  checksTree: false,
  generates: null,
  requiresApproval: false,
  optional: false,
  maxRetries: 0,
  timeoutMs: 1000,
  escalation: [],
  rework: null,
  budget: null,
  estimateMs: null,
  env: {},
  secrets: [],
  bench: null,
  demo: null,
  cache: true,
  uses: '',
  ...fields,
});

export const agentPhase = (id, dependsOn = [], fields = {}) =>
  phase(id, dependsOn, { work: agentWork(), gates: [GATE], receives: 'ancestors', ...fields });

export const benchRequest = (fields = {}) => ({
  name: null,
  tools: [],
  tags: [],
  each: false,
  ssh: null,
  preChecks: [],
  ...fields,
});

export const plan = (phases, { agents = [agent('main')], repo = null, ...fields } = {}) => ({
  name: 'demo',
  description: '',
  maxParallel: null,
  failFast: false,
  budget: null,
  notify: [],
  phases,
  projects: {
    '': {
      name: 'demo',
      folder: '',
      shared: EMPTY_TREE,
      hidden: EMPTY_TREE,
      setup: null,
      sandbox: null,
      repo,
      rules: null,
      agents: Object.fromEntries(agents.map((it) => [it.name, it])),
      defaultAgent: 'main',
      prices: { priced: { input: 1, output: 1 } },
      skills: { canopen: digest('canopen') },
    },
  },
  ...fields,
});

export const worker = (service, fields = {}) => ({
  id: service,
  service,
  pool: service,
  homeId: 'home',
  hostname: 'host',
  slots: 4,
  agents: [],
  benches: [],
  ...fields,
});

export const feedback = (message) => ({
  phase: '',
  gate: null,
  message,
  details: {},
  logTail: '',
  notes: [],
  advice: [],
});

export const usage = (usd, tokens = 100, atLeast = false) => ({
  usd,
  inputTokens: tokens,
  outputTokens: 0,
  model: 'm',
  atLeast,
});
