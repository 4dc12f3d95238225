export {
  REPO_SETTINGS_NAMES,
  type RepoSettingsAnswer,
  type RepoSettingsFile,
  type RepoSettingsReader,
  type RepoSettingsRequest,
} from './file.ts';
export { grantTrust, reviewTrust, revokeTrust, type Trust, type TrustReview } from './trust.ts';
