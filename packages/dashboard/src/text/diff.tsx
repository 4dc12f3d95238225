import { plural } from '@helix/text';
import { type ReactNode, useMemo, useState } from 'react';
import {
  computeNewLineNumber,
  computeOldLineNumber,
  Decoration,
  Diff as DiffView,
  Hunk,
  type HunkData,
  type HunkTokens,
  markEdits,
  parseDiff,
  type RenderToken,
  tokenize,
} from 'react-diff-view';
import { dotted } from '../format.ts';
import { Empty } from '../parts/states.tsx';
import { type FilePatch, filesOf } from './patch.ts';
import { Visible } from './visible.tsx';

// Every line that is shown is drawn, so a large diff is shown a part at a time.
const FILES_AT_ONCE = 100;
const LINES_AT_ONCE = 1000;
const OPEN_CHARACTERS = 300_000;
/** A line, however short, takes as long to draw as this many characters. */
const LINE_WEIGHT = 40;
/** Past these, finding the changed words holds the page up. It works through all lines before the last hunk. */
const COMPARED = { characters: 20_000, lines: 5000 };

export function Diff({ patch }: { patch: string }): ReactNode {
  const files = useMemo(() => filesOf(patch), [patch]);
  const [filter, setFilter] = useState('');
  const [count, setCount] = useState(FILES_AT_ONCE);
  if (files.length === 0) return <Empty title="No file was changed" />;
  const found = files.filter(({ path }) => path.toLowerCase().includes(filter.toLowerCase()));
  const sum = (side: 'added' | 'removed'): number => files.reduce((all, it) => all + it[side], 0);
  const shown = found.slice(0, count);
  const opened = smallestOf(shown);
  return (
    <section className="card diff-files" aria-label="Diff">
      <div className="toolbar">
        <strong>{plural(files.length, 'file')}</strong>
        <Counts added={sum('added')} removed={sum('removed')} />
        <input
          className="push"
          type="search"
          placeholder="File name"
          aria-label="Filter the files"
          onChange={(event) => setFilter(event.target.value)}
        />
      </div>
      {shown.map((file) => (
        <FileDiff key={`${file.change} ${file.path}`} file={file} startsOpen={opened.has(file)} />
      ))}
      {found.length > count && (
        <button className="more" onClick={() => setCount(count + FILES_AT_ONCE)}>
          Show {plural(found.length - count, 'more file')}
        </button>
      )}
    </section>
  );
}

/** As many files as can be drawn at once. A lockfile is then what stays closed. */
function smallestOf(files: FilePatch[]): Set<FilePatch> {
  let room = OPEN_CHARACTERS;
  const sizeOf = (it: FilePatch): number => it.hunks.length + LINE_WEIGHT * (it.added + it.removed);
  const bySize = files.toSorted((a, b) => sizeOf(a) - sizeOf(b));
  return new Set(bySize.filter((file) => (room -= sizeOf(file)) >= 0));
}

function FileDiff({ file, startsOpen }: { file: FilePatch; startsOpen: boolean }): ReactNode {
  const { path, change, notes, hunks, isBinary } = file;
  const [isOpen, setOpen] = useState(startsOpen);
  const absence = isBinary
    ? 'This file is not text, so it has no lines to show.'
    : 'No line changed.';
  return (
    <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <strong className="mono">
          <Visible text={path} />
        </strong>
        <small>
          <Visible text={dotted(change !== 'changed' && change, isBinary && 'binary', ...notes)} />
        </small>
        {hunks && <Counts {...file} />}
      </summary>
      {isOpen && (hunks ? <Hunks text={hunks} /> : <p className="muted">{absence}</p>)}
    </details>
  );
}

function Counts({ added, removed }: Pick<FilePatch, 'added' | 'removed'>): ReactNode {
  return (
    <span className="counts">
      <span className="toned good">+{added}</span> <span className="toned bad">−{removed}</span>
    </span>
  );
}

/** Only a line that has tokens is drawn through `renderToken`, so each gets at least one. */
function tokensOf(hunks: HunkData[], text: string): HunkTokens {
  const { oldStart = 0, newStart = 0 } = hunks.at(-1) ?? {};
  if (text.length <= COMPARED.characters && Math.max(oldStart, newStart) <= COMPARED.lines) {
    return tokenize(hunks, { enhancers: [markEdits(hunks)] });
  }
  const tokens: HunkTokens = { old: [], new: [] };
  for (const change of hunks.flatMap(({ changes }) => changes)) {
    const line = [{ type: 'text', value: change.content }];
    if (change.type !== 'insert') tokens.old[computeOldLineNumber(change) - 1] = line;
    if (change.type !== 'delete') tokens.new[computeNewLineNumber(change) - 1] = line;
  }
  return tokens;
}

const renderToken: RenderToken = (token, renderDefault, index) => {
  if (token.type === 'text') return <Visible key={index} text={String(token.value)} />;
  return (
    <span key={index} className="diff-code-edit">
      {token.children?.map((child, at) => renderToken(child, renderDefault, at))}
    </span>
  );
};

function Hunks({ text }: { text: string }): ReactNode {
  const [count, setCount] = useState(LINES_AT_ONCE);
  const lines = useMemo(() => text.replace(/\n$/, '').split('\n'), [text]);
  const { file, tokens } = useMemo(() => {
    const header = ['diff --git a/x b/x', '--- a/x', '+++ b/x'];
    const [parsed] = parseDiff([...header, ...lines.slice(0, count)].join('\n'));
    const hunks = parsed?.hunks.filter(({ changes }) => changes.length > 0) ?? [];
    return { file: { ...parsed, hunks }, tokens: tokensOf(hunks, text) };
  }, [text, lines, count]);
  const unended = [!file.oldEndingNewLine && 'old', !file.newEndingNewLine && 'new'].filter(
    Boolean,
  );

  return (
    <>
      <DiffView
        viewType="unified"
        diffType="modify"
        hunks={file.hunks}
        {...{ tokens, renderToken }}
      >
        {(hunks) =>
          hunks.flatMap((hunk) => [
            <Decoration key={hunk.content}>
              <Visible text={hunk.content} />
            </Decoration>,
            <Hunk key={`${hunk.content} lines`} hunk={hunk} />,
          ])
        }
      </DiffView>
      {unended.length > 0 && (
        <p className="muted">No line break at the end of the {unended.join(' and the ')} file.</p>
      )}
      {lines.length > count && (
        <button className="more" onClick={() => setCount(count * 4)}>
          Show more: {plural(lines.length - count, 'line')} left
        </button>
      )}
    </>
  );
}
