import { useEffect, useMemo, useSyncExternalStore } from 'react';
import type { ComponentProps, MouseEvent, ReactNode } from 'react';

const BASE = '/ui';
let hasNavigated = false;

/** An address below /ui. A part may hold any character, a child's slashes included. */
export interface Place {
  parts: string[];
  query: URLSearchParams;
}

export function pathTo(...parts: string[]): string {
  return [BASE, ...parts.map(encodeURIComponent)].join('/');
}

export function phasePath(jobId: string, phaseId: string, ...rest: string[]): string {
  return pathTo('jobs', jobId, 'phases', phaseId, ...rest);
}

export function reviewPath(jobId: string, phase: string | null = null): string {
  return withQuery(pathTo('jobs', jobId, 'review'), { phase });
}

export function withQuery(path: string, query: Record<string, string | number | null>): string {
  const given = Object.entries(query).flatMap(([key, value]) => (value ? [[key, `${value}`]] : []));
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

/** With `replace`, as for a filter that is being typed, Back does not return to the old address. */
export function navigate(to: string, { replace = false } = {}): void {
  hasNavigated = true;
  history[replace ? 'replaceState' : 'pushState'](null, '', to);
  dispatchEvent(new PopStateEvent('popstate'));
}

export function usePlace(): Place {
  const href = useSyncExternalStore(onNavigation, () => location.pathname + location.search);
  return useMemo(() => {
    const { pathname, searchParams } = new URL(href, location.origin);
    const parts = pathname.slice(BASE.length).split('/').filter(Boolean).map(decodePart);
    return { parts, query: searchParams };
  }, [href]);
}

/** Names a page. Arriving at one starts at its top, for the keyboard too, as a page load would. */
export function usePage(title: string): void {
  useEffect(() => {
    document.title = `${title} · HELIX`;
    scrollTo(0, 0);
    if (document.activeElement === document.body && hasNavigated) {
      document.querySelector('main')?.focus({ preventScroll: true });
    }
  }, [title]);
}

export function Link({ to, ...rest }: ComponentProps<'a'> & { to: string }): ReactNode {
  const follow = (event: MouseEvent): void => {
    if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    navigate(to);
  };
  return <a {...rest} href={to} onClick={follow} />;
}

function onNavigation(changed: () => void): () => void {
  addEventListener('popstate', changed);
  return () => removeEventListener('popstate', changed);
}

function decodePart(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}
