// Passes an agent's `helix lab` commands on to the hardware-lab worker that has its bench.
import type { Attempt } from '@helix/agents';
import type { BenchCall, BenchReply, CommandReply } from '@helix/instruments';
import type { Hash, TaskResult } from '@helix/model';
import { fileOf, parseStepCommand } from '@helix/project';
import { type BenchCaller, BenchLinkError } from '@helix/worker';
import type { LabRequest } from './lease-socket.ts';

/** What an agent saw on its bench, as trees by the name of the folder that each is kept in. */
export type AgentLogs = Map<string, Hash>;

/** An agent's bench, as its runner sees it. */
export class LeasedBench {
  readonly #ended = new AbortController();
  #agentIsDone = false;
  #records: Hash | undefined;
  readonly #tryOutputs: AgentLogs = new Map();

  constructor(
    private readonly caller: BenchCaller,
    private readonly attempt: Attempt,
  ) {
    void caller.lost.then((error) => this.#end(interruption(error)));
    const { signal } = attempt.context;
    signal.addEventListener('abort', () => void caller.hangUp(), { once: true });
  }

  /** Fires, with an ending as its reason, when the attempt can't go on with this bench. */
  get signal(): AbortSignal {
    return this.#ended.signal;
  }

  /** The logs of the agent's own commands, and the output of each `helix lab try`. */
  async agentLogs(): Promise<AgentLogs> {
    const reply = await this.call({ kind: 'records' });
    const commands = reply.kind === 'ok' ? reply.records : this.#records;
    return new Map([...this.#tryOutputs, ...(commands ? [['commands', commands] as const] : [])]);
  }

  async call(call: BenchCall): Promise<BenchReply> {
    if (this.signal.aborted) return { kind: 'ended', ending: this.signal.reason as TaskResult };
    try {
      const reply = (await this.caller.call(call)) as BenchReply;
      if (reply.kind !== 'ended') return reply;
      this.#records ??= reply.records;
      this.#end(reply.ending);
      return reply;
    } catch (error) {
      if (!(error instanceof BenchLinkError)) throw error;
      return { kind: 'ended', ending: interruption(error) };
    }
  }

  /** Carries out one `helix lab` command of the agent. */
  async serve({ argv, image }: LabRequest): Promise<CommandReply> {
    const { context, workspace } = this.attempt;
    const parsed = argv[0] === 'try' ? null : parseStepCommand(argv);
    if (parsed && 'error' in parsed) return { code: 2, stdout: '', stderr: parsed.error };
    const step = parsed?.step;
    if (step && step.action !== 'run') {
      const bytes = fileOf(step) !== undefined ? Buffer.from(image ?? '', 'base64') : undefined;
      const blob = bytes && (await context.files.putBytes(bytes));
      return toCommandReply(await this.#forAgent({ kind: 'step', step, image: blob }));
    }
    const collected = await workspace.collect();
    if (collected.kind === 'rejected') return { code: 2, stdout: '', stderr: collected.message };
    const { result } = collected;
    if (step) return toCommandReply(await this.#forAgent({ kind: 'run', step, result }));
    const reply = await this.#forAgent({ kind: 'trial', result });
    const tree = reply.kind === 'tried' && 'result' in reply.ending && reply.ending.result?.tree;
    if (tree) this.#tryOutputs.set(`try-${this.#tryOutputs.size + 1}`, tree);
    return toCommandReply(reply);
  }

  /** From now on, a command of the agent that is still on its way is dropped. */
  refuseAgentCalls(): void {
    this.#agentIsDone = true;
  }

  #forAgent(call: BenchCall): Promise<BenchReply> {
    return this.#agentIsDone
      ? Promise.reject(new Error('The attempt has ended.'))
      : this.call(call);
  }

  #end(ending: TaskResult): void {
    if (ending.kind === 'missing-secrets') {
      const names = ending.names.join(', ');
      this.attempt.context.log.write(
        `The bench's hardware-lab worker has no value for ${names}.\n`,
      );
    }
    this.#ended.abort(ending);
  }
}

function interruption({ message }: BenchLinkError): TaskResult {
  return { kind: 'interrupted', reason: message, clean: false };
}

function toCommandReply(reply: BenchReply): CommandReply {
  if (reply.kind === 'answer') return reply.answer;
  const ending = reply.kind === 'ok' ? null : reply.ending;
  if (reply.kind !== 'tried' || ending?.kind === 'bench-fault') {
    const stderr = ending && 'reason' in ending ? ending.reason : 'The bench is out of reach.';
    return { code: 4, stdout: '', stderr };
  }
  if (reply.succeeded) return { code: 0, stdout: reply.transcript, stderr: '' };
  const nothing = 'There is nothing to try. Write output/steps.yaml or output/demo.sh.';
  return { code: 1, stdout: reply.transcript, stderr: reply.transcript ? 'It failed.' : nothing };
}
