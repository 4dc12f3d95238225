import type { ReactNode } from 'react';

/** Control characters but the tab, and those that hide or reorder text. */
const UNSEEN = /([^\P{Cc}\t]|[\p{Cf}\u2028\u2029])/u;
const NAMES: Record<string, string> = { '\r': 'CR', '\n': 'LF', '\x1b': 'ESC', '\ufeff': 'BOM' };

/** Text in which every character can be seen, so that a reviewer approves nothing unseen. */
export function Visible({ text }: { text: string }): ReactNode {
  return text.split(UNSEEN).map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      <span key={index} className="unseen">
        {NAMES[part] ?? `U+${part.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`}
      </span>
    ),
  );
}
