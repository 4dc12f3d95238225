export { type Domain, domainsOf, shippedDomains } from './config/domains.ts';
export {
  REPO_SETTINGS_NAMES,
  type RepoSettingsAnswer,
  type RepoSettingsFile,
  type RepoSettingsReader,
  type RepoSettingsRequest,
} from './config/repo-settings.ts';
export { TEMPLATE_EXAMPLES } from './config/request.ts';
export { didYouMean } from './documents/did-you-mean.ts';
export { type ParsedDocument, parseDocument } from './documents/document.ts';
export { explainJson } from './documents/json-errors.ts';
export { isTooHeavy } from './documents/memory-estimate.ts';
export { formatProblem, type Problem } from './documents/problem.ts';
export { isMapping, type Mapping } from './documents/values.ts';
export { parseDuration } from './duration.ts';
export { ownCondition } from './features/conditions/conditions.ts';
export { itemFieldsOf, type ItemList, parseItemList } from './features/for-each/item-list.ts';
export { isSameForAllItems, itemCopies } from './features/for-each/items.ts';
export { type DomainMatch, routeDomains } from './features/meeting/routing.ts';
export {
  CATEGORIES_FILE,
  type ChangeType,
  changeTypeOf,
  classifier,
  readCategories,
} from './features/panel/categories.ts';
export type { TextFile } from './features/panel/config-file.ts';
export {
  choosePrompts,
  formatFinding,
  lintPrompts,
  missingPrompts,
  type PromptFinding,
} from './features/panel/lint-prompts.ts';
export { markdownLines } from './features/panel/markdown-lines.ts';
export { PROMPTS_FOLDER, readPromptRules, RULES_NAME } from './features/panel/prompt-rules.ts';
export { compilePhases } from './features/registry.ts';
export {
  grantTrust,
  reviewTrust,
  revokeTrust,
  type Trust,
  type TrustReview,
} from './features/repository/trust.ts';
export { fillTemplate, unknownPlaceholders } from './features/scored-items/item-template.ts';
export { createdDefinition } from './features/sub-projects/self-planning.ts';
export type { Freezer, FrozenRepo, RepoRequest, TreeFile } from './freezer.ts';
export { GATE_OPTIONS, type GateOptions, type GateType } from './gates/options.ts';
export { parseGate } from './gates/parse-gate.ts';
export { globMatcher, hasExtension, outputGlob } from './globs.ts';
export * from './installation.ts';
export { schemaNameOf, withSchemaPointer } from './json-schema/pointers.ts';
export * from './lab/index.ts';
export { loadPlan, PLAN_FILES, type PlanStore } from './load/load-plan.ts';
export { type LoadOptions, loadProject, type LoadResult } from './load/load-project.ts';
export { listProjectFiles } from './load/project-files.ts';
export { TASK_PHASE } from './load/task.ts';
export {
  makeTaskFolder,
  readTaskIn,
  type StoredTask,
  TASK_FILE,
  taskOf,
  writeTask,
} from './load/task-file.ts';
export { titleOf } from './load/title.ts';
export { ensureHomeId, ensureToken } from './settings/identity.ts';
export { loadSettings } from './settings/load-settings.ts';
export { SettingsError } from './settings/resolve-settings.ts';
export * from './settings/settings.ts';
export * from './shipped-projects.ts';
export { withRepoPhases } from './features/repository/phases.ts';
