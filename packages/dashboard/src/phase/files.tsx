import { formatBytes } from '@helix/text';
import { type ReactNode, useMemo } from 'react';
import { linesOf } from '../data/line-buffer.ts';
import { type FileText, type OutputFile, readFile, urlOf } from '../data/read-file.ts';
import { useResource } from '../data/use-resource.ts';
import { Empty, Loaded } from '../parts/states.tsx';
import { VirtualList } from '../parts/virtual-list.tsx';
import { Link } from '../router.tsx';
import { Lines } from '../text/lines.tsx';
import { samplesOf } from './samples.ts';
import { Waveform } from './waveform.tsx';

/** Not SVG, which is a document and is shown as text. */
const PICTURE = /\.(png|jpe?g|gif|webp)$/i;
const PROSE = /\.(md|markdown|mdx|rst|adoc|txt)$/i;

interface FilesProps {
  output: Omit<OutputFile, 'path'>;
  files: { path: string; size?: number }[];
  chosen: string | null;
  pathOf: (file: string) => string;
}

export function Files({ output, files, chosen, pathOf }: FilesProps): ReactNode {
  const current = files.find(({ path }) => path === chosen) ?? files[0];
  const row = (file: FilesProps['files'][number]): ReactNode => (
    <Link className="file" to={pathOf(file.path)} aria-current={file === current} title={file.path}>
      <span>{file.path}</span>
      {file.size !== undefined && <small>{formatBytes(file.size)}</small>}
    </Link>
  );
  return (
    <div className="files">
      <VirtualList
        label="Files"
        className="card"
        count={files.length}
        height={32}
        measured
        row={(index) => files[index] && row(files[index])}
      />
      <div className="stack">{current && <Preview file={{ ...output, path: current.path }} />}</div>
    </div>
  );
}

function Preview({ file }: { file: OutputFile }): ReactNode {
  const url = urlOf(file);
  const content = useResource(url, () => readFile(file));
  return (
    <Loaded from={content}>{(read) => <Content {...read} path={file.path} url={url} />}</Loaded>
  );
}

function Content({ text, isCut, path, url }: FileText & { path: string; url: string }): ReactNode {
  const lines = useMemo(() => linesOf(text ?? ''), [text]);
  const samples = useMemo(() => samplesOf(text ?? ''), [text]);
  const download = <a href={url}>Download</a>;
  if (text === null && PICTURE.test(path)) {
    return (
      <figure className="card picture">
        <figcaption className="toolbar">
          <strong>{path}</strong>
          {download}
        </figcaption>
        <img src={url} alt={path} />
      </figure>
    );
  }
  if (text === null) return <Empty title="This file is not text">{download}</Empty>;
  return (
    <>
      {samples && <Waveform name={path} samples={samples} />}
      <Lines key={path} label={path} lines={lines} wraps={PROSE.test(path)}>
        <strong>{path}</strong>
        {download}
        {isCut && <span className="toned ask">Only its start is shown</span>}
      </Lines>
    </>
  );
}
