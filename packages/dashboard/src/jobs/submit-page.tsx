import type { Job, ProjectParams } from '@helix/client';
import { type ReactNode, type SubmitEvent, useEffect, useState } from 'react';
import { client } from '../data/api.ts';
import { useAction } from '../data/use-action.ts';
import { useResource } from '../data/use-resource.ts';
import { ActionButton } from '../parts/action-button.tsx';
import { ForOperators } from '../parts/session.tsx';
import { Empty, Failure } from '../parts/states.tsx';
import { navigate, pathTo, usePage } from '../router.tsx';
import { ParamFields, paramsIn } from './param-fields.tsx';

/** How long the typing must pause before the project is looked up. */
const PAUSE_MS = 300;

interface Source {
  folder: string;
  repo: string;
  archive?: File;
}

export function SubmitPage({ query }: { query: URLSearchParams }): ReactNode {
  usePage('New job');
  const { busy, error, run } = useAction();
  const [source, setSource] = useState<Source>({ folder: query.get('folder') ?? '', repo: '' });
  const declared = useDeclared(source);
  const submit = (event: SubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    run(async () => navigate(pathTo('jobs', (await start(form)).job_id)));
  };
  return (
    <>
      <h1>New job</h1>
      <ForOperators otherwise={<Empty title="Starting a job needs the role operator" />}>
        <form className="card form" onSubmit={submit}>
          <label>
            Project folder
            <input
              name="folder"
              value={source.folder}
              onChange={({ target }) => setSource({ ...source, folder: target.value })}
              spellCheck={false}
            />
            <small>
              An absolute path on the machine where the API runs, or a shipped project such as
              fix-bug.
            </small>
          </label>
          <label>
            Or an archive
            <input
              name="archive"
              type="file"
              accept=".gz,.tgz,application/gzip"
              onChange={({ target }) => setSource({ ...source, archive: target.files?.[0] })}
            />
            <small>A .tar.gz of the project. Its results stay here until you download them.</small>
          </label>
          <label>
            Repository
            <input
              name="repo"
              placeholder="As the project says"
              disabled={source.archive !== undefined}
              onChange={({ target }) => setSource({ ...source, repo: target.value })}
              spellCheck={false}
            />
          </label>
          <label>
            Request
            <textarea
              name="request"
              rows={3}
              required={declared?.requires_request}
              placeholder={declared?.requires_request ? '' : 'As in its request.md'}
            />
          </label>
          {declared && <ParamFields key={JSON.stringify(declared)} of={declared} />}
          <label>
            Model
            <input name="model" placeholder="As the project says" spellCheck={false} />
          </label>
          <label className="choice">
            <input name="resume" type="checkbox" defaultChecked={query.has('folder')} />
            Reuse what is unchanged since the last run
          </label>
          <Failure error={error} />
          <ActionButton className="primary" busy={busy}>
            {busy ? 'Starting…' : 'Start'}
          </ActionButton>
        </form>
      </ForOperators>
    </>
  );
}

/** Nothing while the project can't be read. Starting it then says why. */
function useDeclared(typed: Source): ProjectParams | null {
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

async function start(form: FormData): Promise<Job> {
  const text = (name: string): string => String(form.get(name)).trim();
  const options = {
    resume: form.has('resume'),
    model: text('model') || null,
    request: text('request') || null,
  };
  const params = paramsIn(form);
  const archive = form.get('archive') as File;
  if (Boolean(archive.name) === Boolean(text('folder'))) {
    throw new Error('Give either a folder or an archive.');
  }
  if (!archive.name) {
    return client.execute({
      project_path: text('folder'),
      repo: text('repo') || null,
      params,
      ...options,
    });
  }
  const name = archive.name.replace(/\.(tar\.gz|tgz)$/, '');
  return client.executeArchive(new Uint8Array(await archive.arrayBuffer()), {
    name,
    params: JSON.stringify(params),
    ...options,
  });
}
