import { didYouMean, fillTemplate, type Mapping, unknownPlaceholders } from '@helix/project';
import { fenced, listSome } from '@helix/text';
import { nameOf, type Options, ownScoreField, type Rated } from './ledger.ts';

export function repairRole(options: Options): string {
  const scoreField = ownScoreField(options);
  if (scoreField === undefined) {
    return (
      'You redo one item of a batch. Your answer is stored as it is, so give only the new value: no ' +
      'introduction, no explanation, and no quotes or code block around it.'
    );
  }
  const [value, score] = [options.field, scoreField].map((name) => JSON.stringify(name));
  return (
    `You redo one item of a batch. Answer with one JSON object and nothing else: the new text ` +
    `under ${value}, and under ${score} your honest rating of it, on the scale that the item has.`
  );
}

/** `task` is what the phase itself was asked to do. */
export function repairPrompt(rated: Rated, options: Options, task: string): string {
  const { prompt_template: template, field } = options;
  if (template !== undefined) return fillTemplate(template, valuesOf(rated, options));
  return [
    `The field ${JSON.stringify(field)} of this item is empty or poor. Write a better value for it.`,
    fenced(rated.item.source),
    ...(task ? ['The batch was made from these instructions:', fenced(task)] : []),
  ].join('\n\n');
}

/** Names a placeholder that a weak item lacks, or that no item has. */
export function templateError(rated: readonly Rated[], options: Options): string | null {
  const { prompt_template: template = '' } = options;
  const gaps = rated.map((it) => unknownPlaceholders(template, valuesOf(it, options)));
  const nowhere = gaps[0]?.find((name) => gaps.every((names) => names.includes(name)));
  for (const it of rated) {
    const name = nowhere ?? (it.status === 'weak' ? gaps[it.index]?.[0] : undefined);
    if (name === undefined) continue;
    const known = Object.keys(valuesOf(it, options));
    const near = didYouMean(name, known);
    return (
      `prompt_template has the unknown placeholder {${name}}: it is neither in vars nor a field ` +
      `of ${nowhere ? 'any item' : nameOf(it)}. ` +
      (near ? `Did you mean {${near}}?` : `Add it to vars, or use one of ${listSome(known)}.`)
    );
  }
  return null;
}

function valuesOf({ id, item, entry }: Rated, options: Options): Mapping {
  const { field, score_field: scoreField = 'score', vars } = options;
  const defaults = { id, [field]: '', [scoreField]: '', score: entry.score };
  return { ...defaults, ...vars, ...item.fields, [options.id_field]: id };
}
