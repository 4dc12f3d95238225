import { hasEnded, type Job, type Question, RefusedError } from '@helix/client';
import type { JobEvent } from '@helix/model';
import type { Session } from '../session.ts';
import { print } from '../terminal/output.ts';
import { askChoice } from '../terminal/prompt.ts';
import { jobEvents } from './job-events.ts';
import { askInPlace } from './questions.ts';
import { Reconnection } from './reconnection.ts';
import type { View } from './view.ts';

/** Follows one job until it ends, waits with nobody to ask, or the user leaves. */
export class Follower {
  private interrupt = new AbortController();
  private readonly reconnection: Reconnection;
  /** Phases whose question the user has put off. */
  private readonly putOff = new Set<string>();

  constructor(
    private readonly session: Session,
    private readonly view: View,
    private readonly interactive: boolean,
    private job: Job,
    /** The last event that was shown. */
    private cursor: number,
  ) {
    this.reconnection = new Reconnection(session, (line) => view.say(line));
  }

  /** Resolves to the job as it was last seen, which is unfinished if the user detached. */
  async follow(): Promise<Job> {
    const onInterrupt = (): void => this.interrupt.abort();
    process.on('SIGINT', onInterrupt);
    try {
      for (;;) {
        try {
          if (await this.advance()) return this.job;
        } catch (error) {
          if (!this.interrupt.signal.aborted) throw error;
          if (await this.detaches()) return this.job;
        }
      }
    } finally {
      process.off('SIGINT', onInterrupt);
      this.view.suspend();
    }
  }

  /** Goes on to the next point at which the job needs a look. Resolves to true if that is all. */
  private async advance(): Promise<boolean> {
    const { job } = this;
    this.view.update(job);
    if (this.cursor < job.last_event_id) await this.showUntil(({ id }) => id >= job.last_event_id);
    if (hasEnded(job.status)) return true;

    const question = this.nextQuestion();
    if (question) await this.ask(question);
    else if (job.status === 'waiting') return true;
    else {
      await this.showUntil(
        ({ name }) => name === 'job_waiting' || (this.interactive && name === 'phase_waiting'),
      );
    }
    const read = (): Promise<Job> => this.session.client.job(job.job_id);
    this.job = await this.reconnection.persist(read, this.interrupt.signal);
    return false;
  }

  private async showUntil(isLast: (event: JobEvent) => boolean): Promise<void> {
    const events = jobEvents(this.session.client, this.job.job_id, {
      after: this.cursor,
      signal: this.interrupt.signal,
      retryForMs: this.reconnection.timeoutMs,
      onDisconnect: () => this.reconnection.lost(),
    });
    for await (const event of events) {
      this.reconnection.heard();
      this.cursor = event.id;
      if (event.name === 'phase_waiting') this.putOff.delete(event.phase ?? '');
      this.view.show(event);
      if (isLast(event)) return;
    }
  }

  private nextQuestion(): Question | undefined {
    if (!this.interactive) return undefined;
    return this.job.phases
      .flatMap((phase) => phase.question ?? [])
      .find((question) => !this.putOff.has(question.phase_id));
  }

  private async ask(question: Question): Promise<void> {
    this.view.suspend();
    const asking = new AbortController();
    void this.withdrawOnceSettled(question, asking);
    try {
      const answered = await askInPlace(this.session, this.job, question, asking.signal);
      if (answered || asking.signal.aborted) return;
      // One new total answers every phase that waits for budget, so it is asked for only once.
      for (const { phase_id, question: other } of this.job.phases) {
        const sameBudget = question.kind === 'budget' && other?.kind === 'budget';
        if (sameBudget || phase_id === question.phase_id) this.putOff.add(phase_id);
      }
    } catch (error) {
      if (!(error instanceof RefusedError) || error.status >= 500) throw error;
      print(error.message);
    } finally {
      asking.abort();
    }
  }

  /** Somebody else may answer first, and what is typed here must not settle a later question. */
  private async withdrawOnceSettled(question: Question, asking: AbortController): Promise<void> {
    const options = { after: this.cursor, signal: asking.signal, patienceMs: Infinity };
    try {
      for await (const event of jobEvents(this.session.client, this.job.job_id, options)) {
        if (event.phase === question.phase_id || event.name === 'job_resumed') break;
      }
    } catch {
      // The answer, once it is given, runs into the same fault and reports it.
      return;
    }
    asking.abort();
  }

  private async detaches(): Promise<boolean> {
    this.view.suspend();
    if (!this.interactive) return true;
    this.interrupt = new AbortController();
    print('', 'The job is still running. Detach and leave it so, or stop it?');
    const choice = await askChoice(['detach', 'stop', 'continue']);
    if (choice === 'stop') await this.session.client.stop(this.job.job_id);
    return choice === null || choice === 'detach';
  }
}
