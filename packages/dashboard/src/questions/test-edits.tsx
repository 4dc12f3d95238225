import type { TestEdit } from '@helix/client';
import type { ReactNode } from 'react';

/** What a change did to the tests, with the old lines beside the new. */
export function TestEdits({ edits }: { edits: TestEdit[] }): ReactNode {
  if (edits.length === 0) return null;
  return (
    <div className="test-edits">
      <table aria-label="Changes to the tests">
        <thead>
          <tr>
            <th>Place</th>
            <th>Before</th>
            <th>After</th>
          </tr>
        </thead>
        <tbody>
          {edits.map(({ file, line, before, after }, index) => (
            <tr key={index} className="mono">
              <td>{`${file}:${line}`}</td>
              <td className="before">{before}</td>
              <td className="after">{after}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
