import { useState } from 'react';

const PREFIX = 'helix-draft ';

/** Text that a person is typing. The tab keeps it, across pages and reloads, until it is emptied. */
export function useDraft(name: string): [text: string, setText: (text: string) => void] {
  const key = PREFIX + name;
  const [typed, setTyped] = useState<{ key: string; text: string }>();
  const setText = (text: string): void => {
    setTyped({ key, text });
    if (text === '') sessionStorage.removeItem(key);
    else sessionStorage.setItem(key, text);
  };
  return [typed?.key === key ? typed.text : (sessionStorage.getItem(key) ?? ''), setText];
}
