import type { HelixClient, Job, Phase } from '@helix/client';
import { type JobEvent, narrate } from '@helix/model';
import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import * as z from 'zod';
import { jobEvents } from '../follow/job-events.ts';
import { handOver, openSession } from '../session.ts';
import { asJson, connectToApi, jobId, READS } from './tool.ts';

/** An answer has to fit into an agent's context, whatever the size of the job. */
const MAX_PHASES = 100;
const MAX_FILES = 50;
const MAX_EVENTS = 200;
/** Many editors give up on a tool after a minute. */
const WAIT_SECONDS = 45;

export function addJobTools(server: McpServer): void {
  server.registerTool(
    'list_jobs',
    {
      description: 'List or search jobs, newest first.',
      inputSchema: {
        limit: z.int().min(1).max(100).default(10),
        status: z.string().optional().describe('Such as running, waiting, completed or failed'),
        project: z.string().optional().describe("A project's name"),
        q: z.string().optional().describe('Words of the title, the project, the id or the error'),
      },
      annotations: READS,
    },
    async (search) => asJson(await (await connectToApi()).jobs(search)),
  );

  server.registerTool(
    'get_job',
    {
      description: "Read a job's status, and each phase's gates, error, question and output files.",
      inputSchema: {
        job: jobId,
        phase: z.string().optional().describe('Only this phase, in full'),
      },
      annotations: READS,
    },
    async (input) => {
      const job = await (await connectToApi()).job(input.job);
      if (input.phase === undefined) return asJson(digestOf(job));
      const phase = job.phases.find(({ phase_id }) => phase_id === input.phase);
      if (!phase) throw new Error(`Job ${job.job_id} has no phase "${input.phase}".`);
      return asJson(phase);
    },
  );

  server.registerTool(
    'follow_job',
    {
      description:
        'Wait until a job ends, pauses or needs a person, or until the time is up. Returns what ' +
        'happened and the job. To go on, call it again with the "after" that it returned.',
      inputSchema: {
        job: jobId,
        after: z.int().min(0).default(0).describe('The last event that you have seen'),
        seconds: z.number().min(1).max(3600).default(WAIT_SECONDS),
      },
      annotations: READS,
    },
    async ({ job, after, seconds }, { signal, sendNotification, _meta }) => {
      const client = await connectToApi();
      const progressToken = _meta?.progressToken;
      const events: string[] = [];
      let cursor = after;
      for await (const event of eventsUntilRest(client, job, after, seconds, signal)) {
        cursor = event.id;
        const text = narrate(event);
        if (text === null) continue;
        const message = event.phase === null ? text : `[${event.phase}] ${text}`;
        if (progressToken !== undefined) {
          const params = { progressToken, progress: event.id, message };
          await sendNotification({ method: 'notifications/progress', params });
        }
        if (events.push(message) === MAX_EVENTS) break;
      }
      return asJson({ events, after: cursor, job: digestOf(await client.job(job)) });
    },
  );

  server.registerTool(
    'tell_agent',
    {
      description:
        "Pass the user's words to a job's agent: the answer to its question, or a correction while " +
        'it works. The question is for the user, so ask them, and do not answer it yourself.',
      inputSchema: {
        job: jobId,
        text: z.string().min(1),
        phase: z.string().optional().describe('Needed only if several agents could be meant'),
      },
    },
    async ({ job, text, phase }) => {
      const session = await openSession();
      return asJson(
        digestOf(await session.client.tell(job, { text, phase, env: handOver(session) })),
      );
    },
  );

  server.registerTool(
    'resume_job',
    {
      description:
        'Let a job go on in spite of the obstacle that it waits with, such as tests that cannot ' +
        'run. Its agents then start, which may cost money, so ask the user first.',
      inputSchema: { job: jobId },
    },
    async (input) => {
      const session = await openSession();
      const { job_id, status, phases } = await session.client.job(input.job);
      // The same request lifts a pause, which is a person's to lift.
      if (status !== 'waiting' || !phases.some(({ question }) => question?.kind === 'obstacle')) {
        throw new Error(`Job ${job_id} is not waiting with an obstacle.`);
      }
      return asJson(digestOf(await session.client.resume(job_id, { env: handOver(session) })));
    },
  );
}

/** A job without its timings and the details of its gates. */
export function digestOf(job: Job): object {
  const { job_id, project, title, status, error, delivery_error, progress, cost } = job;
  const { branch, folder, warnings, question } = job;
  const needsLook = (phase: Phase): number => Number(Boolean(phase.error ?? phase.question));
  const isLarge = job.phases.length > MAX_PHASES;
  const shown = isLarge ? job.phases.toSorted((a, b) => needsLook(b) - needsLook(a)) : job.phases;
  const phases = shown.slice(0, MAX_PHASES).map((phase) => ({
    phase_id: phase.phase_id,
    status: phase.status,
    attempts: phase.attempts,
    gates: phase.gates.map(({ details: _details, ...verdict }) => verdict),
    output_files: phase.output_files.slice(0, MAX_FILES),
    more_files: Math.max(0, phase.output_files.length - MAX_FILES) || undefined,
    error: phase.error ?? undefined,
    note: phase.note ?? undefined,
    summary: phase.summary ?? undefined,
  }));
  const more_phases = isLarge ? job.phases.length - MAX_PHASES : undefined;
  const summary = { job_id, project, title, status, error, delivery_error, progress, cost };
  const pull_request = job.pull_request ?? undefined;
  return { ...summary, branch, pull_request, folder, warnings, question, phases, more_phases };
}

async function* eventsUntilRest(
  client: HelixClient,
  id: string,
  after: number,
  seconds: number,
  cancel: AbortSignal,
): AsyncGenerator<JobEvent> {
  const { job_id, status, last_event_id: past } = await client.job(id);
  const isResting = status !== 'pending' && status !== 'running';
  if (isResting && after >= past) return;

  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), seconds * 1000);
  cancel.addEventListener('abort', () => stop.abort());
  try {
    cancel.throwIfAborted();
    for await (const event of jobEvents(client, job_id, { after, signal: stop.signal })) {
      yield event;
      // An earlier wait may have been answered since.
      const rests =
        event.id > past && (event.name === 'job_waiting' || event.name === 'job_paused');
      if (rests || (isResting && event.id >= past)) return;
    }
  } catch (error) {
    if (!stop.signal.aborted || cancel.aborted) throw error;
  } finally {
    clearTimeout(timer);
  }
}
