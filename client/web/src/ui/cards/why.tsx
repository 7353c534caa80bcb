// A trouble and the causes behind it, each of which leads to its card and its place.
import type { ComponentChildren, VNode } from "preact";
import type { Game } from "../../game";
import { NOTHING } from "../../net/session";
import { type Chain, placesOf } from "../../why";
import { Icon, IconButton } from "../icon";
import { useWatch } from "../watch";

interface Props {
  game: Game;
  chain: Chain;
}

function Steps({ game, chain }: Props): VNode {
  const last = chain.steps.length - 1;
  return (
    <ol class="steps">
      {chain.steps.map(({ text, thing, at }, i) => {
        const leads = thing !== NOTHING || at !== undefined;
        return (
          <li key={i} class={i === 0 ? "effect" : i === last ? "root" : undefined}>
            <button
              type="button"
              disabled={!leads}
              aria-current={i === chain.current && "step"}
              onClick={() => game.visit(chain, i)}
            >
              <span class="number" aria-hidden="true">
                {i || "!"}
              </span>
              <span>
                {i > 0 && <small>{i === last && i > 1 ? "and at the root" : "because"} </small>}
                <bdi>{text}</bdi>
              </span>
              {leads && i > 0 && <Icon name="next" />}
            </button>
          </li>
        );
      })}
    </ol>
  );
}

/** Any children stand at the end of its heading. */
function Unfolded({ game, chain, children }: Props & { children?: ComponentChildren }): VNode {
  const show = (): void => {
    if (game.scene().chain !== chain) game.trail.set({ ...chain, current: undefined });
    game.camera.show(placesOf(chain));
  };
  return (
    <>
      <div class="why-head">
        <h3>Why?</h3>
        {placesOf(chain).length > 1 && (
          <button type="button" class="plain" onClick={show}>
            Show on the map
          </button>
        )}
        {children}
      </div>
      <Steps game={game} chain={chain} />
    </>
  );
}

/** On a card. It is `folded` while the player follows a chain, which stays in view instead. */
export function WhyChain({ game, chain, folded }: Props & { folded: boolean }): VNode {
  return (
    <section class="why" aria-label="Why">
      {folded ? (
        <button type="button" class="folded" onClick={() => game.visit(chain, 0)}>
          <Icon name="warning" /> <bdi>{chain.steps[0]?.text}</bdi>
        </button>
      ) : (
        <Unfolded game={game} chain={chain} />
      )}
    </section>
  );
}

/** The chain that is being followed, beside whichever card it has led to. */
export function Trail({ game }: { game: Game }): VNode | null {
  const chain = useWatch(game.trail);
  if (!chain) return null;
  return (
    <section class="panel trail" aria-label="Chain of causes">
      <Unfolded game={game} chain={chain}>
        <IconButton
          icon="close"
          label="Leave the chain"
          onClick={() => game.trail.set(undefined)}
        />
      </Unfolded>
    </section>
  );
}
