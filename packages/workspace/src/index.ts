export {
  below,
  DiskStore,
  type Entry,
  type FileStore,
  isDiskFull,
  layOut,
  LimitError,
  MissingBlobError,
  overlay,
  scanFolder,
  storeFiles,
  storeFolder,
  StoreUnreachableError,
  type Tree,
} from '@helix/files';
export { type LocalContext, localContext } from './local-context.ts';
export { createTaskLog, type OpenTaskLog } from './log/task-log.ts';
export { openFileStore } from './open-file-store.ts';
export { readPlainFile } from './collect/open-plain-file.ts';
export { AwakeTimer } from './process/awake-timer.ts';
export { Launcher } from './process/launcher.ts';
export type * from './process/process-runner.ts';
export { findSandbox } from './sandbox/find-backend.ts';
export { type SandboxAccess, TaskSandbox } from './sandbox/task-sandbox.ts';
export { type Secrets, secretsInSettings } from './collect/secret-files.ts';
export { inThread, OUT_OF_MEMORY, serveThread } from './process/thread.ts';
export { removeFolder } from './remove-folder.ts';
export type * from './task-context.ts';
export * from './ssh/index.ts';
export type * from './workspace.ts';
export { type Attempt, openAttempt } from './attempt/open-attempt.ts';
export { CacheFolder, sweepCaches } from './cache-folder.ts';
export { installedBelow } from './collect/installed.ts';
export { amendCommit, conflictListOf } from './git/amend.ts';
export { CheckoutReuse } from './git/checkout-reuse.ts';
export { commitMessage, verdictTrailers } from './git/commit-message.ts';
export { CONFLICTS_VARIABLE } from './git/conflicts.ts';
export { diffCommits, exportCommit, joinCommits, patchCommits } from './git/stored-commits.ts';
export { readAuthor } from './git/authorship.ts';
export { Clone, remoteUrl } from './git/clone.ts';
export { isBranchName } from './git/destination.ts';
export { joinCommit } from './git/join-commit.ts';
export { publishBranch } from './git/make-branch.ts';
export { type MergeStep, proposeMerge } from './git/propose-merge.ts';
export { freezeRepo, isUrl } from './git/freeze.ts';
export { RepoError } from './git/git.ts';
export { identifyRepository, readRepoSettings } from './git/repo-settings.ts';
export { rewriteTrailers } from './git/trailers.ts';
export { helixCommandFolder, hideSecrets } from './layout/environment.ts';
export { inheritedVariables } from './process/inherited-variables.ts';
export { gatherInputs } from './layout/inputs.ts';
export { findOverlaps, type Layer, warningOf } from './layout/phase-tree.ts';
export { editFolder, writeBelow } from './write-below.ts';
export { mergeCommits } from './merge-commits.ts';
export { openWorkspace } from './open-workspace.ts';
export { findProgram, runToEnd, succeeded } from './process/programs.ts';
// For the instruments, which import values from this package only.
export {
  describeDiagnosis,
  describeFailure,
  describeLocation,
  devicePathsOf,
  fileOf,
  firstFailure,
  isScript,
  formatProblem,
  judgesEvidence,
  LOG_STEP,
  parseStepCommand,
  parseStepsFile,
  readElf,
  SLCAN_BITRATES,
  suggest,
  toRegExp,
  withFile,
} from '@helix/project';
