import {
  type ComponentProps,
  type MouseEvent,
  type ReactNode,
  type SubmitEvent,
  useId,
  useLayoutEffect,
  useState,
} from 'react';
import { restButtons, useAction, useResting } from '../data/use-action.ts';
import { Failure } from './states.tsx';

/** Every button that changes something. It acts once for a double click, or a key that is held. */
export function ActionButton(props: ComponentProps<'button'> & { busy?: boolean }): ReactNode {
  const { busy = false, onClick, ...rest } = props;
  // Not `disabled`, which would take the focus away from the keyboard's user.
  const isInert = useResting() || busy;
  const press = (event: MouseEvent<HTMLButtonElement>): void => {
    if (isInert || event.detail > 1) return event.preventDefault();
    restButtons();
    onClick?.(event);
  };
  return (
    <button
      {...rest}
      aria-disabled={isInert}
      onClick={press}
      onKeyDown={(event) => event.repeat && event.key === 'Enter' && event.preventDefault()}
    />
  );
}

interface ConfirmButtonProps {
  label: string;
  className?: string;
  busy?: boolean;
  question: string;
  /** The label of the button that acts. */
  answer: string;
  /** False for an action that is large, but destroys nothing. */
  isHarmful?: boolean;
  act: (fields: FormData) => Promise<unknown>;
  onDone?: () => void;
  /** What will happen, and any fields that `act` needs. */
  children: ReactNode;
}

/** For what can't be undone: it says what will happen, and asks. */
export function ConfirmButton(props: ConfirmButtonProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <ActionButton
        type="button"
        className={props.className}
        busy={props.busy}
        onClick={() => setOpen(true)}
      >
        {props.label}
      </ActionButton>
      {isOpen && <Confirmation {...props} onClose={() => setOpen(false)} />}
    </>
  );
}

function Confirmation(props: ConfirmButtonProps & { onClose: () => void }): ReactNode {
  const { question, answer, isHarmful = true, act, onDone, onClose, children } = props;
  const [dialog, setDialog] = useState<HTMLDialogElement | null>(null);
  const heading = useId();
  const { busy, error, run } = useAction(() => {
    dialog?.close();
    onDone?.();
  });
  useLayoutEffect(() => dialog?.showModal(), [dialog]);
  const submit = (event: SubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const fields = new FormData(event.currentTarget);
    run(() => act(fields));
  };
  return (
    <dialog ref={setDialog} className="card" aria-labelledby={heading} onClose={onClose}>
      <form className="form" onSubmit={submit}>
        <h3 id={heading}>{question}</h3>
        {children}
        <footer className="stack">
          <Failure error={error} />
          <div className="controls">
            <button type="button" className="push" onClick={() => dialog?.close()}>
              Cancel
            </button>
            <ActionButton className={isHarmful ? 'danger' : 'primary'} busy={busy}>
              {answer}
            </ActionButton>
          </div>
        </footer>
      </form>
    </dialog>
  );
}
