// The engine knows tasks, children and traits, and none of the features that are built from them.
const message =
  'The engine names no feature. Have the feature compile to general fields, or add a trait.';

/** The fields of phases and results that only a feature may read. */
const FIELDS =
  '/^(params|when|forEach|item|candidates?|choice|isCopy|original|panel|selection|plansItself|trails)$/';
/** What `@helix/model` has for reading them. */
const HELPERS = '/^(asWritten|ForEach|Candidates|Item|ITEM_.*|Param.*|param.*|.*Placeholders?)$/';
const MERGE = '/^(merge|opening|reducer)$/';

export const featureSelectors = [
  // A call is an array's own `forEach`.
  `MemberExpression[property.name=${FIELDS}]:not(CallExpression > .callee)`,
  `MemberExpression[property.value=${FIELDS}]`,
  `Property[key.name=${FIELDS}]`,
  `BinaryExpression[operator="in"][left.value=${FIELDS}]`,
  `ImportSpecifier[imported.name=${HELPERS}]`,
  // Which reducer a phase has would tell its feature too.
  `BinaryExpression[right.raw=/^'/]:matches([left.name=${MERGE}], [left.property.name=${MERGE}], [left.expression.property.name=${MERGE}])`,
  `SwitchStatement:matches([discriminant.name=${MERGE}], [discriminant.property.name=${MERGE}])`,
].map((selector) => ({ selector, message }));
