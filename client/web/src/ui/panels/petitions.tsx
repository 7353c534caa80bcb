import type { VNode } from "preact";
import { iconOf } from "../../base/icons";
import type { Game } from "../../game";
import type { PetitionRow } from "../../generated/protocol";
import { ranked } from "../../net/standing";
import { Advice, Remedy, useRemedy } from "../cards/remedy";
import type { PanelProps } from "../frame";
import { Icon } from "../icon";
import { useOwnDistrict, useRows } from "../watch";
import { counted } from "../words";

function Petition({
  game,
  petition,
  advised,
}: {
  game: Game;
  petition: PetitionRow;
  advised: boolean;
}): VNode {
  const { id, kind, text, people, at, district } = petition;
  const remedy = useRemedy(game, petition);
  const occasion =
    kind === "forecast" ? "Forecast" : kind === "debt" ? "Warning" : "Getting started";
  const open = (): void => {
    game.inspect({ subject: "petition", id });
    game.camera.show(at);
  };
  return (
    <li>
      <button type="button" class="row" onClick={open}>
        <span class={people ? "emblem urgent" : "emblem"}>
          <Icon name={iconOf(kind)} />
        </span>
        <span>
          <b>{text}</b>
          <small>
            {people ? counted(people, "resident") : occasion} ·{" "}
            <bdi>{game.session.replica.district.find(district)?.name}</bdi>
          </small>
        </span>
        {people > 0 && <span class="link">Why?</span>}
      </button>
      {advised && <Advice petition={petition} />}
      {remedy && <Remedy {...{ game, petition, remedy }} />}
    </li>
  );
}

export function PetitionsPanel({ game }: PanelProps): VNode {
  const own = useOwnDistrict(game.session);
  const all = ranked(useRows(game.session.replica.petition));
  const ours = all.filter(({ district }) => !own || district === own.id);
  // Another district's guides are for its own stewards.
  const others = all.filter((petition) => !ours.includes(petition) && petition.people > 0);
  const list = (petitions: PetitionRow[]): VNode => (
    <ul class="rows">
      {petitions.map((petition) => (
        <Petition
          key={petition.id}
          game={game}
          petition={petition}
          advised={petition.district === own?.id}
        />
      ))}
    </ul>
  );
  return (
    <div class="stack">
      {own && (
        <h3>
          To <bdi>{own.name}</bdi>
        </h3>
      )}
      {ours.length > 0 ? list(ours) : <p class="hint">Nobody has a complaint just now.</p>}
      {others.length > 0 && <h3>Elsewhere</h3>}
      {others.length > 0 && list(others)}
    </div>
  );
}
