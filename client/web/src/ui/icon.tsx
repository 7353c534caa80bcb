import type { VNode } from "preact";
import { type IconName, strokes } from "../base/icons";

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={strokes[name]} />
    </svg>
  );
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  pressed?: boolean;
  /** Each of several quick clicks counts. */
  repeats?: boolean;
  onClick: () => void;
}

export function IconButton({ icon, label, pressed, repeats, onClick }: IconButtonProps): VNode {
  return (
    <button
      type="button"
      class="icon-button"
      aria-label={label}
      title={label}
      aria-pressed={pressed}
      data-repeats={repeats}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
}
