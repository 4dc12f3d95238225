// What is saved of an agent's work while it is under way. None of it is ever a result: the next
// attempt starts from it, and what that attempt makes faces the gates.
import type { Hash } from './digest.ts';

export interface Checkpoint {
  /** Left out if the task's result holds the files. */
  draft?: Draft;
  /** Null for an agent that keeps none, or has not begun one. */
  conversation: SavedConversation | null;
}

/** The files of an attempt that has not ended. */
export interface Draft {
  /** The files of `output/`. */
  output: Hash;
  /** In a repository: the files that differ from what was checked out, and a blob with the paths of those removed. */
  code?: { changed: Hash; removed: Hash };
  /** What the agent has to know about these files, such as a secret that was taken out. */
  notes?: string[];
  /** What it has asked so far, of which no person has heard yet. */
  questions?: string[];
}

export interface SavedConversation {
  /** A fingerprint of the agent. No other can go on with it. */
  agent: string;
  /** The agent's own name for it. */
  id: string;
  /** A tree with a folder of pieces for each of its files. */
  files: Hash;
  /** Fingerprints of the parts of prompts that it has had, which need not be said again. */
  told: string[];
}

/** What a person has said to a phase's agent. */
export interface Message {
  by: string;
  text: string;
  /** What it answers. */
  question?: string;
}

/** Of a message or a question. */
export const MAX_MESSAGE_CHARACTERS = 20_000;

/** Names the file to which `helix ask` adds a question, as a line of JSON. */
export const QUESTIONS_VARIABLE = 'HELIX_QUESTIONS_FILE';
