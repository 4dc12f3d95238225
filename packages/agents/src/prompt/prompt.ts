import { type AgentWork, digest, type Message, OWN_MCP_SERVER } from '@helix/model';
import { fenced, inlineCode } from '@helix/text';
import { join, list, section } from './markdown.ts';

const DIFF_CHARACTERS = 100_000;

/** What an agent is told. Paths start at its working folder. */
export interface PromptParts {
  name: string;
  work: AgentWork;
  /** More instructions, from the service. */
  guidance: string;
  folders: {
    /** The only absolute one. */
    working: string;
    input: string;
    output: string;
    /** Null in a repository, whose checkout is the working folder. */
    project: string | null;
  };
  /** Files in the input folder. */
  inputs: string[];
  /** Files that parallel ancestors wrote differently. */
  overlaps: { path: string; phases: string[] }[];
  /** The list of a merge's open conflicts, and the file in which sides can be chosen. */
  conflicts: { text: string; file: string } | null;
  /** The change under review, and the file that has all of it. */
  diff: { text: string; file: string } | null;
  /** The `SKILL.md` files that the agent would not find by itself. */
  skillFiles: string[];
  gates: string;
  /** The text of `RETRY_CONTEXT.md`. */
  retry: string | null;
  attempt: number;
  /** Whether the files of an earlier attempt are in place. */
  continues: boolean;
  /** About those files. */
  notes: string[];
  messages: Message[];
  asks: 'by tool' | 'by command' | null;
}

/** A part of the prompt. A conversation hears it once for each `occasion`, or with null each time. */
type Part = [text: string, occasion?: number | null];

/** `told` has the fingerprints of what a resumed conversation has heard, and is null for a new one. */
export function buildPrompt(
  parts: PromptParts,
  told: string[] | null,
): { text: string; told: string[] } {
  if (parts.work.chat) return { text: parts.work.instructions, told: [] };
  const all = partsOf(parts).map((part) => ({ part, key: digest(part).slice(0, 12) }));
  const news = all.filter(({ part, key }) => part[1] === null || !told?.includes(key));
  const texts = news.map(({ part: [text] }) => text);
  const ending =
    parts.continues && 'The files of your last attempt are still in place. Go on from there.';
  return {
    text: `${join(told ? [describeResumption(parts), ...texts] : [...texts, ending])}\n`,
    told: all.map(({ key }) => key),
  };
}

function partsOf(parts: PromptParts): Part[] {
  const { name, work, skillFiles } = parts;
  return [
    [`# Phase: ${name}`],
    [work.role],
    [describeAsking(parts)],
    [section('The request', work.request)],
    [section('Your task', work.instructions.trim() !== work.request.trim() && work.instructions)],
    [parts.guidance],
    [section('Where things are', ...describeFolders(parts)), null],
    [section('Inputs', list(parts.inputs.map(inlineCode)))],
    [section('Files that earlier phases wrote differently', describeOverlaps(parts))],
    // Their list is written anew, without the choices that were made in it.
    [section('Merge conflicts', describeConflicts(parts)), null],
    [section('The change to review', describeDiff(parts))],
    [
      section(
        'Skills',
        skillFiles.length > 0 && 'Read these first:',
        list(skillFiles.map(inlineCode)),
      ),
    ],
    [section('How the result is checked', parts.gates)],
    [parts.retry ?? '', parts.retry === null ? 0 : parts.attempt],
    [section('About your saved files', list(parts.notes)), null],
    ...parts.messages.map((message, at): Part => [describeMessage(message), at]),
  ];
}

function describeResumption({ folders }: PromptParts): string {
  const kept =
    folders.project === null
      ? 'Your changes to the files are there'
      : `What you left in ${inlineCode(`${folders.output}/`)} is there`;
  return join([
    '# Go on with your work',
    `Your working folder has moved to ${inlineCode(folders.working)}, so earlier absolute paths no longer ` +
      `hold. ${kept}, but not what you had installed or built. Your processes have ended, and a ` +
      'command that was cut off may not have finished. Do not repeat what is done.',
  ]);
}

function describeAsking({ asks, work }: PromptParts): string {
  if (asks === null)
    return 'Nobody is there to answer questions. Decide for yourself, and finish the work.';
  const tool = `call the tool \`ask\` of the server \`${OWN_MCP_SERVER}\``;
  const command = 'run `helix ask "QUESTION"`';
  const how =
    asks === 'by command' ? command : work.permissions.run ? `${tool} or ${command}` : tool;
  return (
    `If the task is unclear, or can't be done honestly as it stands, ask: ${how}, and end your turn. ` +
    'A person will answer. A question that is only in your message reaches nobody. Decide small ' +
    'things for yourself. When you are done, close with a few sentences on what you did, for whoever reviews it.'
  );
}

function describeMessage({ by, text, question }: Message): string {
  if (question === undefined) return section(`A message from ${by}`, text);
  return section(
    `An answer from ${by}`,
    'You asked:',
    fenced(question, 'text'),
    'The answer:',
    text,
  );
}

function describeFolders({ folders, work }: PromptParts): (string | false)[] {
  const output = inlineCode(`${folders.output}/`);
  const places =
    folders.project === null
      ? `Your working folder is a checkout of the repository. Change its files in place: HELIX ` +
        `commits them when you are done. Reports and other files that don't belong in the ` +
        `repository go in ${output}.`
      : `The project's files are in ${inlineCode(`${folders.project}/`)}, for reading. Only what you ` +
        `leave in ${output} is kept. It is laid over the project's files and the outputs of ` +
        `earlier phases, so to change \`src/a.js\`, write the whole new file to ` +
        `${inlineCode(`${folders.output}/src/a.js`)}.`;
  const forReading =
    folders.project === null
      ? 'Your working folder is a checkout of the repository.'
      : `The project's files are in ${inlineCode(`${folders.project}/`)}.`;
  return [
    // Of one who is asked a question, nothing but the answer is used.
    work.answerFile === null ? places : forReading,
    !work.permissions.edit && 'You may not edit files.',
    !work.permissions.run && 'You may not run commands.',
    work.answerFile !== null &&
      `Your last message is saved as ${inlineCode(`${folders.output}/${work.answerFile}`)}, so it must ` +
        'hold your whole answer.',
  ];
}

function describeOverlaps({ overlaps }: PromptParts): string | false {
  const lines = overlaps.map(({ path, phases }) => `${inlineCode(path)}: ${phases.join(', ')}`);
  const advice = 'These phases ran side by side. The last one wins, unless you write the file.';
  return lines.length > 0 && join([advice, list(lines)]);
}

function describeConflicts({ conflicts, work }: PromptParts): string | false {
  if (conflicts === null) return false;
  return join([
    'Merging the work of earlier phases left conflicts. Settle each one, keeping what each side ' +
      'meant. A result that leaves one untouched, or still has conflict markers, is rejected. ' +
      `They are listed in ${inlineCode(conflicts.file)}, where you can also choose a side:`,
    fenced(conflicts.text, 'text'),
    work.permissions.run &&
      'They are unmerged in git too. `git show :2:PATH` is ours, `:3:PATH` is theirs and ' +
        '`:1:PATH` is their ancestor; `git checkout --theirs PATH` puts a side in place. To keep ' +
        'a file as it is, run `git add PATH`, and to drop it, `git rm PATH`. Name each path: ' +
        '`git add -A` settles nothing.',
  ]);
}

function describeDiff({ diff }: PromptParts): string | false {
  if (diff === null) return false;
  if (diff.text === '') return 'The earlier phases changed nothing.';
  if (diff.text.length <= DIFF_CHARACTERS) return fenced(diff.text, 'diff');
  const start = fenced(diff.text.slice(0, DIFF_CHARACTERS), 'diff');
  return join([`This is only its start. All of it is in ${inlineCode(diff.file)}.`, start]);
}
