import { readFile } from 'node:fs/promises';
import path from 'node:path';
import type { AgentAssignment, AgentWork } from '@helix/model';
import { decodeText } from '@helix/text';
import { CONFLICTS_VARIABLE, type Workspace } from '@helix/workspace';
import { ADAPTERS } from '../adapters/registry.ts';
import type { PromptParts } from '../prompt/prompt.ts';
import { mayAsk } from './questions.ts';
import type { Attempt, PromptExtras } from './work.ts';

const INSTRUCTION_FILES = ['CLAUDE.md', 'AGENTS.md'];
const SHARED_SKILLS_FOLDER = '.agents/skills';
const DIFF_FILE = 'CHANGES.diff';

/** What an agent is to do, and which agent. */
export interface Assignment {
  work: AgentWork;
  agent: AgentAssignment;
  /** The text of `RETRY_CONTEXT.md`. */
  retry: string | null;
}

/** Puts skills and the diff in place, and gathers what the prompt says. */
export async function preparePromptParts(
  { task, workspace }: Attempt,
  { work, agent, retry }: Assignment,
  { describeGates, guidance = '' }: PromptExtras,
): Promise<PromptParts> {
  const { phase } = task;
  const near = (file: string): string => path.relative(workspace.workDir, file) || '.';
  const input = near(workspace.inputDir);
  const inRepo = workspace.repoDir !== null;
  const diff = phase.type === 'review' ? await workspace.upstreamDiff() : null;
  const conflicts = workspace.conflicts.length > 0 ? workspace.env[CONFLICTS_VARIABLE] : undefined;
  return {
    name: phase.name,
    work,
    guidance,
    folders: {
      working: workspace.workDir,
      input,
      output: near(workspace.outputDir),
      project: inRepo ? null : near(workspace.projectDir),
    },
    inputs: workspace.input.map((entry) => `${input}/${entry.path}`),
    overlaps: inRepo ? [] : (await workspace.trees()).overlaps,
    conflicts:
      conflicts === undefined
        ? null
        : { text: await readFile(conflicts, 'utf8'), file: near(conflicts) },
    diff:
      diff === null ? null : { text: diff, file: near(await workspace.addFile(DIFF_FILE, diff)) },
    skillFiles: (await addSkills(workspace, agent)).map(near),
    gates: describeGates?.({ ...phase, gates: [...workspace.visibleGates] }) ?? '',
    retry,
    attempt: task.attempt,
    continues: task.previous !== null || task.draft !== undefined,
    notes: task.draft?.notes ?? [],
    messages: task.messages ?? [],
    asks: !mayAsk(work) ? null : agent.definition.kind === 'command' ? 'by command' : 'by tool',
  };
}

/** The instruction files, from the working folder up, that the prompt holds in full. */
export async function findQuotedFiles(
  { workDir, projectDir }: Workspace,
  instructions: string,
): Promise<string[]> {
  const quoted: string[] = [];
  for (const folder of new Set([workDir, projectDir])) {
    for (const file of INSTRUCTION_FILES.map((name) => path.join(folder, name))) {
      const text = await readFile(file)
        .then((bytes) => decodeText(bytes))
        .catch(() => null);
      if (text?.trim() && instructions.includes(text.trim())) quoted.push(file);
    }
  }
  return quoted;
}

/** Returns the `SKILL.md` files that the agent won't find by itself. */
async function addSkills(
  workspace: Workspace,
  { definition, skills }: AgentAssignment,
): Promise<string[]> {
  const { skillsFolder } = ADAPTERS[definition.kind];
  const unfound: string[] = [];
  for (const [name, tree] of Object.entries(skills)) {
    const wanted = path.join(skillsFolder ?? SHARED_SKILLS_FOLDER, path.basename(name));
    const used = await workspace.addTree(wanted, tree);
    const isFound = skillsFolder !== undefined && used === path.join(workspace.workDir, wanted);
    if (!isFound) unfound.push(path.join(used, 'SKILL.md'));
  }
  return unfound;
}
