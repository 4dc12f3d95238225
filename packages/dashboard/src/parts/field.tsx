import type { ComponentProps, ReactNode } from 'react';

/** A line of input with its label, and below it any `children` as a hint. */
export function Field(props: ComponentProps<'input'> & { label: string }): ReactNode {
  const { label, children, ...input } = props;
  return (
    <label>
      {label}
      <input spellCheck={false} {...input} />
      {children && <small>{children}</small>}
    </label>
  );
}
