// What the server suggests for a petition: in words, with its price, and on the map.
import type { VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import type { Game } from "../../game";
import type { PetitionRow } from "../../generated/protocol";
import { parseCommandLine } from "../../net/command_line";
import type { Order } from "../../net/session";
import { pointsOf } from "../../tools/order_marks";
import { Action, useVerdict, VerdictLine } from "../controls";
import { IconButton } from "../icon";
import { useMayRun, useOwnDistrict, useRows } from "../watch";
import { choiceName, count } from "../words";
import type { CardPartProps } from "./part";

function wording({ name, args }: Order): string {
  const words: Record<string, string> = {
    build_road: "Build a street",
    build_building: `Build a new ${args.kind}`,
    zone: `Zone land for ${args.use}`,
    set_tax: `Set the tax to ${args.percent}%`,
    set_budget: `Set the budget for ${args.service} to ${args.percent}%`,
    set_junction: `Change the junction to ${args.control}`,
    build_roundabout: "Build a roundabout",
    restyle_road: "Widen the road",
    borrow: `Borrow $${count(Number(args.amount))}`,
    rebuild: "Rebuild the ruin",
    take_district: "Take a district",
  };
  return words[name] ?? choiceName(name);
}

/** The remedy, unless it is another district's business or beyond the player's role. */
export function useRemedy({ session }: Game, petition: PetitionRow | undefined): Order | undefined {
  const remedy = useMemo(() => parseCommandLine(petition?.remedy ?? ""), [petition?.remedy]);
  const [own, mayRun] = [useOwnDistrict(session), useMayRun(session)];
  const ours =
    remedy?.name === "take_district" ? !own : own?.id === petition?.district || mayRun("revert");
  return remedy && ours && mayRun(remedy.name) ? remedy : undefined;
}

export function Remedy({
  game,
  petition,
  remedy,
}: {
  game: Game;
  petition: PetitionRow;
  remedy: Order;
}): VNode {
  const verdict = useVerdict(game, remedy);
  const show = (): void => {
    const points = pointsOf(remedy);
    game.offered.set(remedy);
    game.camera.show(points.length > 0 ? points : petition.at);
  };
  useEffect(
    () => () => {
      if (game.offered.value === remedy) game.offered.set(undefined);
    },
    [game, remedy],
  );
  return (
    <div
      class="remedy"
      role="group"
      aria-label="Remedy"
      onPointerEnter={() => game.offered.set(remedy)}
    >
      <div>
        <b>{wording(remedy)}</b>
        <VerdictLine verdict={verdict} />
      </div>
      <IconButton icon="locate" label="Show the remedy" onClick={show} />
      <Action primary game={game} order={remedy} disabled={verdict?.ok === false}>
        Do it
      </Action>
    </div>
  );
}

export function Advice({ petition }: { petition: PetitionRow }): VNode | null {
  return petition.advice ? (
    <p class="remedy advice" aria-label="Advice">
      <bdi>{petition.advice}</bdi>
    </p>
  ) : null;
}

export function PetitionRemedy({ game, id }: CardPartProps): VNode | null {
  const petition = useRows(game.session.replica.petition).find((each) => each.id === id);
  const remedy = useRemedy(game, petition);
  useEffect(() => game.offered.set(remedy), [game, remedy]);
  if (!petition) return null;
  return (
    <>
      <Advice petition={petition} />
      {remedy && <Remedy {...{ game, petition, remedy }} />}
    </>
  );
}
