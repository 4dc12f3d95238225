import type { Session } from '@helix/client';
import { createContext, type ReactNode, use } from 'react';
import { client } from '../data/api.ts';
import { useAction } from '../data/use-action.ts';
import { useResource } from '../data/use-resource.ts';
import { Failure } from './states.tsx';

const SessionContext = createContext<Session | undefined>(undefined);

export function SessionProvider({ children }: { children: ReactNode }): ReactNode {
  const { data } = useResource('session', () => client.session());
  return <SessionContext value={data}>{children}</SessionContext>;
}

interface ForOperatorsProps {
  children: ReactNode;
  /** What a viewer gets in their place. */
  otherwise?: ReactNode;
}

/** Spares a viewer the controls that the API would refuse. */
export function ForOperators({ children, otherwise }: ForOperatorsProps): ReactNode {
  const session = use(SessionContext);
  if (!session) return null;
  return session.role === 'viewer' ? otherwise : children;
}

export function SessionFooter(): ReactNode {
  const session = use(SessionContext);
  const { busy, error, run } = useAction(() => location.reload());
  if (session?.auth !== 'token') return null;
  return (
    <footer className="controls session">
      <span>
        Signed in as <strong>{session.name}</strong>, {session.role}
      </span>
      <button disabled={busy} onClick={() => run(() => client.signOut())}>
        Sign out
      </button>
      <Failure error={error} />
    </footer>
  );
}
