import type { VNode } from "preact";
import { BuildingKindNames } from "../generated/protocol";
import { buildingColours, BUS, type Colour, css, MOVING, STOPPED, WALKER } from "../map/palette";
import { choiceName } from "./words";

function Entry({ colour, name, car }: { colour: Colour; name: string; car?: true }): VNode {
  return (
    <li>
      <span class={car ? "swatch car" : "swatch"} style={{ background: css(colour) }} />
      {name}
    </li>
  );
}

export function Legend(): VNode {
  return (
    <details class="panel legend" open={matchMedia("(min-width: 900px)").matches}>
      <summary>Legend</summary>
      <ul>
        {BuildingKindNames.map((kind) => (
          <Entry key={kind} colour={buildingColours[kind]} name={choiceName(kind)} />
        ))}
      </ul>
      <ul>
        <Entry car colour={MOVING} name="Moving" />
        <Entry car colour={STOPPED} name="Stopped" />
        <Entry car colour={BUS} name="Bus" />
        <Entry car colour={WALKER} name="On foot" />
      </ul>
    </details>
  );
}
