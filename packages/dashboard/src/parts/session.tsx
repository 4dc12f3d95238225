import type { Session } from '@helix/client';
import { createContext, type ReactNode, use } from 'react';
import { client } from '../data/api.ts';
import { useAction } from '../data/use-action.ts';
import { useResource } from '../data/use-resource.ts';
import { ActionButton } from './action-button.tsx';
import { Failure } from './states.tsx';

const SessionContext = createContext<Session | undefined>(undefined);

/** It keeps asking, since all tabs share one cookie, and another may sign in as somebody else. */
export function SessionProvider({ children }: { children: ReactNode }): ReactNode {
  const { data } = useResource('session', () => client.session(), { everyMs: 3000 });
  return <SessionContext value={data}>{children}</SessionContext>;
}

export function useSession(): Session | undefined {
  return use(SessionContext);
}

interface ForOperatorsProps {
  children: ReactNode;
  /** What a viewer gets in their place. */
  otherwise?: ReactNode;
}

/** Spares a viewer the controls that the API would refuse. */
export function ForOperators({ children, otherwise }: ForOperatorsProps): ReactNode {
  const session = useSession();
  if (!session) return null;
  return session.role === 'viewer' ? otherwise : children;
}

export function SessionFooter(): ReactNode {
  const session = useSession();
  const { busy, error, run } = useAction(() => {
    sessionStorage.clear();
    location.reload();
  });
  if (session?.auth !== 'token') return null;
  return (
    <footer className="controls session">
      <span>
        Signed in as <strong>{session.name}</strong>, {session.role}
      </span>
      <ActionButton busy={busy} onClick={() => run(() => client.signOut())}>
        Sign out
      </ActionButton>
      <Failure error={error} />
    </footer>
  );
}
