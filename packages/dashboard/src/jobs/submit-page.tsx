import type { Job } from '@helix/client';
import type { ReactNode, SubmitEvent } from 'react';
import { client } from '../data/api.ts';
import { useAction } from '../data/use-action.ts';
import { ActionButton } from '../parts/action-button.tsx';
import { ForOperators } from '../parts/session.tsx';
import { Empty, Failure } from '../parts/states.tsx';
import { navigate, pathTo, usePage } from '../router.tsx';

export function SubmitPage({ query }: { query: URLSearchParams }): ReactNode {
  usePage('New job');
  const { busy, error, run } = useAction();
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
            <input name="folder" defaultValue={query.get('folder') ?? ''} spellCheck={false} />
            <small>An absolute path on the machine where the API runs.</small>
          </label>
          <label>
            Or an archive
            <input name="archive" type="file" accept=".gz,.tgz,application/gzip" />
            <small>A .tar.gz of the project. Its results stay here until you download them.</small>
          </label>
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

async function start(form: FormData): Promise<Job> {
  const text = (name: string): string => String(form.get(name)).trim();
  const options = { resume: form.has('resume'), model: text('model') || null };
  const archive = form.get('archive') as File;
  if (Boolean(archive.name) === Boolean(text('folder'))) {
    throw new Error('Give either a folder or an archive.');
  }
  if (!archive.name) return client.execute({ project_path: text('folder'), ...options });
  const name = archive.name.replace(/\.(tar\.gz|tgz)$/, '');
  return client.executeArchive(new Uint8Array(await archive.arrayBuffer()), { name, ...options });
}
