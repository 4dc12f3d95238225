// What the project that a form names declares, so that the form can ask for it.
import type { ProjectParams } from '@helix/client';
import { useEffect, useState } from 'react';
import { client } from '../data/api.ts';
import { useResource } from '../data/use-resource.ts';

/** How long the typing must pause before the project is looked up. */
const PAUSE_MS = 300;

export interface Source {
  folder: string;
  repo: string;
  archive?: File;
}

/** Nothing while the project can't be read. Starting it then says why. */
export function useDeclared(typed: Source): ProjectParams | null {
  const [{ folder, repo, archive }, setSettled] = useState(typed);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(typed), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  const load = async (): Promise<ProjectParams | null> => {
    if (archive) return client.paramsOfArchive(new Uint8Array(await archive.arrayBuffer()));
    if (folder.trim() === '') return null;
    return client.params({ project_path: folder.trim(), repo: repo.trim() || null });
  };
  // A change of the repository alone must not empty the fields that are filled in.
  const key = JSON.stringify([folder, archive?.name, archive?.lastModified]);
  return useResource(key, load, { version: repo }).data ?? null;
}
