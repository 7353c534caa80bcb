import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { MAP_ADDRESS } from "../address";
import type { Game } from "../game";
import { IconButton } from "./icon";

export interface PanelProps {
  game: Game;
  /** What follows the panel's own address and a slash, or nothing. */
  rest: string;
}

interface FrameProps {
  game: Game;
  /** For screen readers. */
  name: string;
  title: string;
  kicker?: string;
  actions?: ComponentChildren;
  children: ComponentChildren;
}

/** What every addressed panel stands in. It takes the focus, so that Tab starts within it. */
export function Frame({ game, name, title, kicker, actions, children }: FrameProps): VNode {
  const section = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const first =
      section.current?.querySelector<HTMLElement>("[role=search] input") ?? section.current;
    first?.focus({ preventScroll: true });
  }, []);
  return (
    <section ref={section} class="panel card" aria-label={name} tabIndex={-1}>
      <header>
        {game.address.hasTrail && (
          <IconButton icon="back" label="Back" onClick={() => history.back()} />
        )}
        <hgroup>
          {kicker && <p>{kicker}</p>}
          <h2>
            <bdi>{title}</bdi>
          </h2>
        </hgroup>
        {actions}
        <IconButton icon="close" label="Close" onClick={() => game.address.open(MAP_ADDRESS)} />
      </header>
      <div class="lines">{children}</div>
    </section>
  );
}
