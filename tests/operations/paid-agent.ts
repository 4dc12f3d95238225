import { tempFolder, type Files } from '../support/folders.ts';

const RESULT = {
  type: 'result',
  subtype: 'success',
  is_error: false,
  result: 'Done.',
  total_cost_usd: 0.25,
  usage: { input_tokens: 70, output_tokens: 30 },
};

/** Project files for an agent that is only a script, and reports $0.25 and 100 tokens. */
export function paidAgent(): Files {
  const script = `#!/bin/sh\ncat >/dev/null\necho work > output/work\necho '${JSON.stringify(RESULT)}'\n`;
  const command = `${tempFolder({ script })}/script`;
  return {
    'project.yaml': {
      agents: { paid: { kind: 'claude-code', command } },
      config: { agent: 'paid', escalation: [] },
    },
  };
}
