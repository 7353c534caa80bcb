// Who goes first at a junction, and its signal plan as a grid of states and approaches.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Game } from "../../game";
import { ControlNames } from "../../generated/protocol";
import { parseCommandLine } from "../../net/command_line";
import { order } from "../../net/session";
import { Choice, Verdict } from "../controls";
import { IconButton } from "../icon";
import { useMayRun, useWatch } from "../watch";
import { sentence } from "../words";
import type { CardPartProps } from "./part";

const COMPASS = "N NNE NE ENE E ESE SE SSE S SSW SW WSW W WNW NW NNW".split(" ");
const NEW_STATE_S = 10;

interface State {
  seconds: number;
  green: string[];
}

function readPlan(plan: string): State[] {
  return plan.split(";").map((state) => {
    const [seconds, ...green] = state.trim().split(/\s+/);
    return { seconds: Number(seconds), green };
  });
}

const writePlan = (states: State[]): string =>
  states.map(({ seconds, green }) => [seconds, ...green].join(" ")).join("; ");

/** The junction as the camera sees it, with an arrow on each approach that has green. */
function Diagram({
  game,
  approaches,
  green,
}: {
  game: Game;
  approaches: string[];
  green: string[];
}): VNode {
  const { bearingDeg } = useWatch(game.camera);
  return (
    <svg class="diagram" viewBox="-20 -20 40 40" aria-hidden="true">
      {approaches.map((name) => (
        <g key={name} transform={`rotate(${COMPASS.indexOf(name) * 22.5 - bearingDeg})`}>
          <path class="arm" d="M0 0V-19" />
          {green.includes(name) ? (
            <path class="go" d="M0-18V-6M-3-9l3 3 3-3" />
          ) : (
            <path class="halt" d="M-3-9h6" />
          )}
        </g>
      ))}
    </svg>
  );
}

function PlanEditor({ game, node, plan }: { game: Game; node: number; plan: string }): VNode {
  const [states, setStates] = useState(readPlan(plan));
  const approaches = COMPASS.filter((name) =>
    readPlan(plan).some(({ green }) => green.includes(name)),
  );
  // An approach that the plan does not name would obey its neighbour's signal.
  const starved = approaches.find((name) => !states.some(({ green }) => green.includes(name)));
  const changed = writePlan(states) !== plan;
  const wanted = order("set_junction", { node, control: "signals", plan: writePlan(states) });
  const change = (index: number, some: Partial<State>): void =>
    setStates(states.map((state, i) => (i === index ? { ...state, ...some } : state)));
  return (
    <form class="stack" onSubmit={() => void game.run(wanted)}>
      <table class="plan" aria-label="Signal plan">
        <tr>
          <td />
          <th>Seconds</th>
          {approaches.map((name) => (
            <th key={name}>{name}</th>
          ))}
        </tr>
        {states.map(({ seconds, green }, i) => (
          <tr key={i}>
            <td>
              <Diagram game={game} approaches={approaches} green={green} />
            </td>
            <td>
              <input
                type="number"
                min={1}
                step="any"
                aria-label={`Seconds of state ${i + 1}`}
                value={seconds || ""}
                onInput={(event) => change(i, { seconds: Number(event.currentTarget.value) })}
              />
            </td>
            {approaches.map((name) => (
              <td key={name}>
                <input
                  type="checkbox"
                  aria-label={`Green from ${name} in state ${i + 1}`}
                  checked={green.includes(name)}
                  onChange={() =>
                    change(i, {
                      green: approaches.filter((each) => green.includes(each) !== (each === name)),
                    })
                  }
                />
              </td>
            ))}
            <td>
              <IconButton
                icon="close"
                label={`Remove state ${i + 1}`}
                onClick={() => setStates(states.filter((_, each) => each !== i))}
              />
            </td>
          </tr>
        ))}
      </table>
      {starved ? (
        <p class="verdict refusal">Traffic from {starved} never has green.</p>
      ) : (
        changed && <Verdict game={game} order={wanted} />
      )}
      <div class="fields">
        <span class="hint">Cycle {states.reduce((sum, { seconds }) => sum + seconds, 0)} s</span>
        <button
          type="button"
          data-repeats
          onClick={() => setStates([...states, { seconds: NEW_STATE_S, green: [] }])}
        >
          Add state
        </button>
        <button class="primary" disabled={!changed || starved !== undefined}>
          Set plan
        </button>
      </div>
    </form>
  );
}

export function JunctionEditor({ game, id, lines }: CardPartProps): VNode | null {
  const now = lines
    .map(({ command }) => parseCommandLine(command))
    .filter((each) => each?.name === "set_junction")
    .at(-1)?.args;
  if (!useMayRun(game.session)("set_junction") || !now) return null;
  return (
    <div class="stack part">
      <Choice
        label="Control"
        choices={ControlNames}
        chosen={ControlNames.find((each) => each === now.control)}
        nameOf={sentence}
        onChoose={(control) => void game.run(order("set_junction", { node: id, control }))}
      />
      {now.plan && <PlanEditor key={now.plan} game={game} node={id} plan={String(now.plan)} />}
    </div>
  );
}
