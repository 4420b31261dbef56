import { CircleAlert, type LucideIcon, X } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";

interface ButtonProps {
  /** Any of `primary` and `quiet`; `icon` hides the label from sight, and `brief` does so on a phone. */
  look?: string;
  icon?: LucideIcon;
  disabled?: boolean;
  onClick: () => void;
  children: string;
}

/** A disabled button stays in reach of the keyboard, so that disabling it never drops the focus. */
export function Button({ look = "", icon: Icon, disabled, onClick, children }: ButtonProps): VNode {
  return (
    <button
      type="button"
      class={`button ${look}`}
      title={/icon|brief/.test(look) ? children : undefined}
      aria-disabled={disabled}
      onClick={disabled ? undefined : onClick}
    >
      {Icon && <Icon />}
      <span>{children}</span>
    </button>
  );
}

interface SelectProps {
  label: string;
  value: string;
  options: (readonly [value: string, label: string])[];
  onChange: (value: string) => void;
}

export function Select({ label, value, options, onChange }: SelectProps): VNode {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {options.map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
    </div>
  );
}

export function Notice({ look, children }: { look: "bad" | "warn"; children: ComponentChildren }): VNode {
  return (
    <div class={`notice ${look}`} role="alert">
      <CircleAlert />
      <div>{children}</div>
    </div>
  );
}

export function Spinner(): VNode {
  return <span class="spinner" aria-hidden="true" />;
}

interface DialogProps {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}

/** It is open for as long as it is rendered. */
export function Dialog({ title, onClose, children }: DialogProps): VNode {
  const [dialog, id] = [useRef<HTMLDialogElement>(null), useId()];
  useLayoutEffect(() => {
    const [element, opener] = [dialog.current, document.activeElement as HTMLElement | null];
    element?.showModal();
    return () => {
      element?.close();
      opener?.focus();
    };
  }, []);
  return (
    <dialog ref={dialog} aria-labelledby={id} onCancel={onClose} onKeyDown={(event) => event.stopPropagation()}>
      <div class="heading">
        <h2 id={id}>{title}</h2>
        <Button look="quiet icon" icon={X} onClick={onClose}>
          Close
        </Button>
      </div>
      {children}
    </dialog>
  );
}
