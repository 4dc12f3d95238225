import { DocumentError, type DocumentLimits, tooDeep } from './errors.ts';
import type { AliasNode, MapNode, Node, Pair, ScalarNode } from './nodes.ts';
import { quote } from './problem.ts';
import { isMapping, type Mapping, RawScalar, setKey } from './values.ts';

export type KeyPath = readonly PropertyKey[];

/** Each fault holds a stack trace, and a file can repeat a key a million times. */
const MAX_DUPLICATES = 100;

/** Turns nodes into values, with aliases and merge keys expanded within the limits. */
export class NodeReader {
  readonly duplicates: DocumentError[] = [];
  private readonly anchors = new Map<string, Node>();
  private readonly targets = new Map<AliasNode, Node>();
  private readonly keyIndexes = new Map<MapNode, Map<string, Pair>>();
  private expansions = 0;
  private copiedBytes = 0;
  private aliasDepth = 0;

  constructor(
    private readonly limits: DocumentLimits,
    private readonly keepSpelling: boolean,
  ) {}

  read(node: Node, depth = 1): unknown {
    if (node.kind === 'alias') return this.expand(node, depth);
    if (node.anchor && this.aliasDepth === 0) this.anchors.set(node.anchor, node);
    if (node.kind === 'scalar') return this.readScalar(node);
    if (depth > this.limits.documentDepth) throw tooDeep(this.limits, node.start);
    if (node.kind === 'map') return this.readMap(node, depth);
    return node.items.map((item) => this.read(item, depth + 1));
  }

  /** Where the value at `path` is written, or else the nearest value around it. */
  offsetAt(root: Node, path: KeyPath, part: 'key' | 'value'): number {
    let node = root;
    let key: Node | undefined;
    for (const step of path) {
      const parent = this.follow(node);
      const pair = parent.kind === 'map' ? this.findPair(parent, String(step)) : undefined;
      const isIndex = parent.kind === 'list' && typeof step === 'number';
      const child = isIndex ? parent.items[step] : pair?.value;
      // A step is missing where a schema has reshaped the value, as with one item for a list.
      if (child) [node, key] = [child, pair?.key];
    }
    return (part === 'key' ? (key ?? node) : node).start;
  }

  private readScalar({ value, text }: ScalarNode): unknown {
    if (typeof value === 'string' || !this.keepSpelling || !text) return value;
    return value !== null && String(value) === text ? value : new RawScalar(value, text);
  }

  private readMap(node: MapNode, depth: number): Mapping {
    const mapping: Mapping = {};
    const merged: Mapping[][] = [];
    for (const pair of node.pairs) {
      if (isMergeKey(pair.key)) {
        merged.push(this.readMerged(pair.value, depth));
        continue;
      }
      this.read(pair.key, depth + 1);
      const key = this.keyText(pair.key);
      if (Object.hasOwn(mapping, key)) this.noteDuplicate(key, pair.key.start);
      setKey(mapping, key, this.read(pair.value, depth + 1));
    }
    if (merged.length === 0) return mapping;
    for (const [key, value] of merged.flat().flatMap((source) => Object.entries(source))) {
      if (!Object.hasOwn(mapping, key)) setKey(mapping, key, value);
    }
    return mapping;
  }

  private noteDuplicate(key: string, offset: number): void {
    if (this.aliasDepth > 0 || this.duplicates.length >= MAX_DUPLICATES) return;
    const message = `the key ${quote(key)} is given twice. Remove one of them.`;
    this.duplicates.push(new DocumentError(message, offset));
  }

  private readMerged(node: Node, depth: number): Mapping[] {
    const sources = [this.read(node, node.kind === 'alias' ? depth : depth + 1)].flat();
    if (sources.every(isMapping)) return sources;
    throw new DocumentError('"<<" takes an alias of a mapping, or a list of them.', node.start);
  }

  private expand(alias: AliasNode, depth: number): unknown {
    const target = this.targets.get(alias) ?? this.anchors.get(alias.name);
    if (!target) {
      const message =
        `there is no anchor &${alias.name} above this alias. ` +
        'If the value is text that starts with *, put it in quotes.';
      throw new DocumentError(message, alias.start);
    }
    this.targets.set(alias, target);
    this.charge(alias, target);
    this.aliasDepth++;
    const value = this.read(target, depth);
    this.aliasDepth--;
    return value;
  }

  private charge({ name, start: offset }: AliasNode, { start, end }: Node): void {
    const { documentAliases, documentBytes } = this.limits;
    if (start <= offset && offset < end) {
      throw new DocumentError(`the alias *${name} is inside its own anchor.`, offset);
    }
    if (++this.expansions > documentAliases) {
      const message =
        `aliases expand more often than the limit of ${documentAliases} times. ` +
        'Use fewer, or raise limits.document_aliases in helix.yaml.';
      throw new DocumentError(message, offset);
    }
    this.copiedBytes += end - start;
    if (this.copiedBytes > documentBytes) {
      const message =
        `aliases expand to more than the limit of ${documentBytes} bytes. ` +
        'Use fewer, or raise limits.document_bytes in helix.yaml.';
      throw new DocumentError(message, offset, 'too-large');
    }
  }

  private follow(node: Node): Node {
    return node.kind === 'alias' ? (this.targets.get(node) ?? node) : node;
  }

  private keyText(key: Node): string {
    const node = this.follow(key);
    if (node.kind === 'scalar') return node.text;
    const message = 'a key must be text. If this is a value that starts with {, put it in quotes.';
    throw new DocumentError(message, key.start);
  }

  private findPair(map: MapNode, key: string): Pair | undefined {
    let index = this.keyIndexes.get(map);
    if (!index) {
      index = new Map(map.pairs.map((pair) => [this.keyText(pair.key), pair]));
      this.keyIndexes.set(map, index);
    }
    const own = index.get(key);
    const merge = index.get('<<');
    if (own || !merge) return own;
    const merged = this.follow(merge.value);
    for (const source of merged.kind === 'list' ? merged.items : [merged]) {
      const target = this.follow(source);
      const pair = target.kind === 'map' ? this.findPair(target, key) : undefined;
      if (pair) return pair;
    }
    return undefined;
  }
}

function isMergeKey(key: Node): boolean {
  return key.kind === 'scalar' && key.isPlain && key.text === '<<';
}
