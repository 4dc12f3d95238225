import { HelixClient } from '@helix/client';
import { type ReactNode, useEffect } from 'react';
import { useAction } from '../data/use-action.ts';
import { useSession } from '../parts/session.tsx';
import { Failure } from '../parts/states.tsx';
import { pathTo, type Place } from '../router.tsx';

/** Anyone can make a link to this page, so it leads on only within this server. */
const OWN_PATH = /^\/\w\S*$/;

export function SignIn({ place }: { place: Place }): ReactNode {
  const { busy, error, run } = useAction();
  const next =
    place.parts[0] === 'sign-in' ? nextOf(place.query) : location.pathname + location.search;
  const signIn = (form: FormData): void =>
    run(async () => {
      const token = String(form.get('token')).trim();
      const client = new HelixClient({ url: location.origin, token });
      location.assign(await client.signInUrl(next));
    });
  return (
    <main className="alone">
      <form className="card form" action={signIn}>
        <div className="heading">
          <img src="/ui/assets/icon.svg" alt="" width={28} height={28} />
          <h1>Sign in to HELIX</h1>
        </div>
        {place.query.get('link') === 'used' && (
          <p className="note ask">That link is used up. Each works once, within a minute.</p>
        )}
        <p>
          Run <code>helix ui</code>, or paste a token. The browser keeps a cookie, not the token.
        </p>
        <label>
          Token
          <input name="token" type="password" autoComplete="off" required />
        </label>
        <Failure error={error} />
        <button className="primary" disabled={busy}>
          Sign in
        </button>
      </form>
    </main>
  );
}

/** What `/sign-in` does in a browser that is signed in already. */
export function GoOn({ query }: { query: URLSearchParams }): ReactNode {
  const isSignedIn = useSession() !== undefined;
  useEffect(() => {
    if (isSignedIn) location.replace(nextOf(query));
  }, [isSignedIn, query]);
  return null;
}

function nextOf(query: URLSearchParams): string {
  const next = query.get('next') ?? '';
  return OWN_PATH.test(next) ? next : pathTo();
}
