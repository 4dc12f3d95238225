// The lab's side of an agent's attempt with a bench. The other side is the phase-runner's lab/.
import {
  type BenchCall,
  type BenchConnection,
  type BenchDevices,
  BenchFault,
  benchFaultResult,
  type BenchReply,
  checkHealth,
  performStep,
  runChecks,
  runTest,
  storeRecords,
  tearDown,
  testPlanOf,
  toCommandReply,
  withSentFile,
} from '@helix/instruments';
import type { Hash, Result, Step, WorkTask } from '@helix/model';
import { describeFailure, firstFailure, type ServiceSettings } from '@helix/project';
import type { BenchSession } from '@helix/worker';
import { type LocalContext, openWorkspace, type Workspace } from '@helix/workspace';
import { connectToBench, loginWarnings, withWarnings } from './connect.ts';
import type { Lab } from './lab.ts';
import { sessionContext } from './session-context.ts';

const TRANSCRIPT_CHARACTERS = 64 * 1024;
const CUT_SHORT: BenchReply = {
  kind: 'answer',
  answer: { code: 2, stdout: '', stderr: 'The command was ended, since a trial needs the bench.' },
};

/** Carries out, on a bench of this worker, what an agent on a phase-runner asks for. */
export class AgentSession implements BenchSession {
  readonly #lab: Lab;
  readonly #task: WorkTask;
  readonly #lease: AbortSignal;
  readonly #context: Promise<LocalContext>;
  #connection!: BenchConnection;
  /** Lasts from one of the agent's commands to the next. Nothing that it sees is evidence. */
  #devices!: BenchDevices;
  /** Ends the calls that are under way. */
  #round = new AbortController();
  #answered: Promise<unknown> = Promise.resolve();
  #cleared: Promise<unknown> = Promise.resolve();
  #transcript = '';
  #copies = 0;

  constructor(lab: Lab, settings: ServiceSettings, task: WorkTask, signal: AbortSignal) {
    this.#lab = lab;
    this.#task = task;
    this.#lease = signal;
    this.#context = sessionContext(settings, task, signal, (text) => {
      this.#transcript = (this.#transcript + text).slice(-TRANSCRIPT_CHARACTERS);
    });
  }

  answer(message: unknown): Promise<BenchReply> {
    const call = message as BenchCall;
    // A command that the agent left running could play the board in a test run, or outlast the lease.
    if (call.kind === 'trial' || call.kind === 'teardown') {
      this.#round.abort();
      this.#round = new AbortController();
      this.#cleared = this.#answered.then(() => this.#renewDevices());
    }
    const { signal } = this.#round;
    const reply = this.#cleared
      .then(() => this.#handle(call, signal))
      .catch((error: unknown) => (signal.aborted ? CUT_SHORT : this.#replyToError(error)));
    this.#answered = Promise.all([this.#answered, reply]).then(() => undefined);
    return reply;
  }

  async close(): Promise<void> {
    await this.#devices?.closeAll();
    await (await this.#context).close();
  }

  async #handle(call: BenchCall, round: AbortSignal): Promise<BenchReply> {
    const signal = AbortSignal.any([this.#lease, round]);
    signal.throwIfAborted();
    switch (call.kind) {
      case 'begin':
        return this.#begin(signal);
      case 'step':
        return this.#performForAgent(this.#devices, await this.#withImage(call.step, call.image));
      case 'run':
        return this.#withCopy(call.result, async (workspace) => {
          await this.#devices.closeAll();
          const devices = await this.#devicesIn(workspace, signal);
          return this.#performForAgent(devices, call.step).finally(() => devices.closeAll());
        });
      case 'trial':
        return this.#withCopy(call.result, (workspace) => this.#runTest(workspace, signal));
      case 'records':
        return { kind: 'ok', records: await this.#storeRecords() };
      case 'teardown':
        await tearDown(this.#devices);
        await this.#connection.close();
        return { kind: 'ok' };
    }
  }

  async #begin(signal: AbortSignal): Promise<BenchReply> {
    const { demo, bench } = this.#task.phase;
    const unmet = await this.#missingSecrets(demo, bench?.preChecks);
    if (unmet) return unmet;
    this.#connection = await connectToBench(this.#lab, this.#task, await this.#context);
    return this.#withCopy(null, async (workspace) => {
      this.#devices = await this.#devicesIn(workspace, signal);
      await runChecks(this.#devices.scripts, bench?.preChecks ?? [], 'pre_check');
      return { kind: 'ok' };
    });
  }

  /** An agent's experiment can look like a fault, so only a failed health check ends its attempt. */
  async #performForAgent(devices: BenchDevices, step: Step): Promise<BenchReply> {
    const { log } = await this.#context;
    try {
      const { code, stdout, stderr } = toCommandReply(await performStep(devices, step));
      return {
        kind: 'answer',
        answer: { code, stdout: log.mask(stdout), stderr: log.mask(stderr) },
      };
    } catch (error) {
      devices.options.signal.throwIfAborted();
      const { reason, bench } = benchFaultResult(error);
      await devices.closeAll();
      await this.#connection.shell().runLine('true');
      await checkHealth(devices.roles.get(step.on ?? '') ?? devices).catch((fault: unknown) => {
        throw fault instanceof BenchFault ? Object.assign(fault, { bench }) : fault;
      });
      return { kind: 'answer', answer: { code: 4, stdout: '', stderr: log.mask(reason) } };
    }
  }

  async #runTest(workspace: Workspace, signal: AbortSignal): Promise<BenchReply> {
    const { limits } = await this.#context;
    const plan = await testPlanOf(this.#task.phase, workspace.outputDir, limits);
    const unmet = await this.#missingSecrets(plan);
    if (unmet) return unmet;
    await tearDown(this.#devices);
    const unset = await this.#unsetSecrets();
    this.#transcript = unset
      .map((name) => `The bench's worker lacks the secret ${name}.\n`)
      .join('');
    const options = { preChecks: false, signal };
    const run = await runTest(this.#task, workspace, this.#connection, options);
    const warnings = loginWarnings(this.#lab, this.#task);
    const ending = withWarnings(run.ending, warnings);
    const failure = firstFailure(run.evidence);
    const why = failure ? [describeFailure(run.evidence, failure.message)] : [];
    const lines = [...warnings, ...why].map((line) => `${line}\n`).join('');
    const transcript = (await this.#context).log.mask(this.#transcript + lines);
    return { kind: 'tried', ending, succeeded: run.evidence.succeeded, transcript };
  }

  async #replyToError(error: unknown): Promise<BenchReply> {
    if (!(error instanceof BenchFault)) {
      const reason = (error as Error).message;
      return { kind: 'ended', ending: { kind: 'interrupted', reason, clean: false } };
    }
    return { kind: 'ended', ending: benchFaultResult(error), records: await this.#storeRecords() };
  }

  async #storeRecords(): Promise<Hash | undefined> {
    if (!this.#devices) return undefined;
    const { context } = this.#connection;
    // The attempt's failure must be reported even if the file store is out of reach as well.
    return storeRecords(this.#devices, context).catch(() => undefined);
  }

  async #withImage(step: Step, image: string | undefined): Promise<Step> {
    if (image === undefined) return step;
    return withSentFile(this.#devices, step, await (await this.#context).files.readBytes(image));
  }

  async #devicesIn(workspace: Workspace, signal: AbortSignal): Promise<BenchDevices> {
    const { phase } = this.#task;
    const scripts = await this.#connection.sendWorkspace(workspace, phase);
    const requested = { tools: phase.bench?.tools ?? [], actions: [] };
    // All the agent's commands go into one record.
    return this.#connection.devices({
      scripts,
      requested,
      signal,
      rules: phase.bench ?? {},
      continues: this.#devices,
    });
  }

  async #renewDevices(): Promise<void> {
    if (!this.#devices) return;
    await this.#devices.closeAll();
    const signal = AbortSignal.any([this.#lease, this.#round.signal]);
    const { scripts, requested } = this.#devices.options;
    this.#devices = this.#connection.devices({
      scripts,
      requested,
      signal,
      continues: this.#devices,
    });
  }

  async #unsetSecrets(): Promise<string[]> {
    const { environment } = await this.#context;
    return this.#task.phase.secrets.filter((name) => !environment[name]);
  }

  /** The agent's own keys are among the phase's secrets, so the lab needs only those that are used. */
  async #missingSecrets(...commands: unknown[]): Promise<BenchReply | null> {
    const words = new Set(JSON.stringify(commands).split(/\\.|\W/));
    const names = (await this.#unsetSecrets()).filter((name) => words.has(name));
    return names.length > 0 ? { kind: 'ended', ending: { kind: 'missing-secrets', names } } : null;
  }

  async #withCopy(
    result: Result | null,
    use: (workspace: Workspace) => Promise<BenchReply>,
  ): Promise<BenchReply> {
    const context = await this.#context;
    const { phase } = this.#task;
    const secrets = phase.secrets.filter((name) => context.environment[name]);
    const task = { ...this.#task, phase: { ...phase, secrets }, knownInputs: [] };
    const opened = await openWorkspace(task, context, { result, name: `${++this.#copies}` });
    if (opened.kind === 'refused') return { kind: 'ended', ending: opened.ending };
    return use(opened.workspace);
  }
}
