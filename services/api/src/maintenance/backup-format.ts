import { Damage } from '@helix/client/schemas';
import * as z from 'zod';

// A backup is a gzipped tar archive of plain files:
//   backup.json      comes first, and says which format this is
//   records/N.json   a key of Redis, to be loaded in the order of N
//   home/PATH        a file of the home folder
//   end.json         comes last, counts the files before it, and names those that were left out
//
// Format 2 added home/archive. Its index is left out, and is made again on first use.

export const BACKUP_FORMAT = 2;

export const BackupStart = z.object({
  format: z.number(),
  version: z.string(),
  created_at: z.string(),
});
export type BackupStart = z.infer<typeof BackupStart>;

export const BackupEnd = z.object({
  entries: z.number(),
  jobs: z.number(),
  left_out: z.array(Damage).default([]),
});
export type BackupEnd = z.infer<typeof BackupEnd>;

/**
 * What a backup holds of the home besides the file store. Publish tasks and project keys go by the
 * home's id, so that moves too. The API's own token and helix.yaml stay out: they hold secrets.
 */
export const HOME_FOLDERS = ['tokens', 'projects', 'chat', 'chats'];
export const HOME_ID = 'home-id';
