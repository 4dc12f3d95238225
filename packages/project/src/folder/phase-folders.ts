import { quote } from '../documents/problem.ts';
import type { SourceLocation } from '../documents/source-location.ts';
import { globMatcher } from '../globs.ts';
import type { ProjectFolder } from './project-folder.ts';

/** Says which folder below `phases/` belongs to which phase. */
export class PhaseFolders {
  private readonly existing = new Map<string, string>();
  private readonly numbered = new Map<string, string[]>();
  private readonly outputs: { id: string; globs: string[] }[] = [];
  private readonly ids = new Map<string, string>();

  /** With no folder, no phase has files of its own. `prefix` goes before the name of each. */
  constructor(
    folder: ProjectFolder | null,
    ids: Iterable<string>,
    private readonly prefix = '',
  ) {
    for (const id of ids) this.ids.set(id.normalize(), id);
    const entries = folder?.findInside('phases') ? folder.list('phases') : [];
    for (const { name } of entries.filter((entry) => !entry.isFile())) {
      this.existing.set(name.normalize(), name);
      const id = this.ownerOf(name);
      if (id === undefined || id.normalize() === name.normalize()) continue;
      this.numbered.set(id, [...(this.numbered.get(id) ?? []), name]);
    }
  }

  /** The id of the phase that a folder's name stands for, with or without a number before it. */
  ownerOf(name: string): string | undefined {
    const normal = name.normalize();
    return this.ids.get(normal) ?? this.ids.get(normal.replace(/^\d+-/, ''));
  }

  /** Notes a phase's `output`. Phases are read in file order, so each knows those above it. */
  declare(id: string, globs: string[]): void {
    if (globs.length > 0) this.outputs.push({ id, globs });
  }

  /** The last phase so far that promises a file of this name or glob. */
  writerOf(glob: string): string | undefined {
    const isWanted = globMatcher([glob]);
    return this.outputs.findLast(({ globs }) => globs.some(isWanted) || globMatcher(globs)(glob))
      ?.id;
  }

  folderOf(id: string, location: SourceLocation): { folder: string; exists: boolean } {
    const exact = this.existing.get(id.normalize());
    const names = [...(exact === undefined ? [] : [exact]), ...(this.numbered.get(id) ?? [])];
    if (names.length > 1) {
      const folders = names.map((name) => `phases/${name}`).join(' and ');
      location.error(`phase ${quote(id)} has more than one folder: ${folders}. Keep only one.`);
    }
    return { folder: `phases/${names[0] ?? this.prefix + id}`, exists: names.length > 0 };
  }
}
