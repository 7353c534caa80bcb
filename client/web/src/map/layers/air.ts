// What flies, and the encounters that the server foresees.
import { headingDeg, isNear, ORIGIN, spotOf } from "../../base/geometry";
import { type AgentRow, TICK_S } from "../../generated/protocol";
import type { Point3 } from "../../gl/mesh";
import type { MapLayer } from "../layer";
import { drone } from "../models/drone";
import { ACCENT, markColours, TROUBLE, WHITE } from "../palette";
import { badge, casedStroke, label } from "../signs";

/** Farther out, the town's own drones are left out. */
const DRONES_M_PER_PX = 1.5;
const LEAST_SPAN_PX = 13;
/** In a crowded sky, writing would hide the town. */
const MOST_WRITTEN = 30;

function placeOf(agent: AgentRow, tick: number): Point3 {
  const flownS = (tick - agent.tick) * TICK_S;
  return [
    agent.x_m + agent.vx_m_per_s * flownS,
    agent.y_m + agent.vy_m_per_s * flownS,
    agent.z_m + agent.vz_m_per_s * flownS,
  ];
}

const guestsOf = (agents: readonly AgentRow[]): AgentRow[] =>
  agents.filter(({ pilot }) => pilot !== "town");

export const air: MapLayer = {
  inputs: ({ replica, tick }) => [replica.agent.value, replica.agent.rows.length > 0 && tick],

  move({ replica, tick, mPerPx, view }, instancesOf) {
    const spanM = Math.max(2.4, LEAST_SPAN_PX * mPerPx);
    const { rows } = replica.agent;
    for (const agent of mPerPx > DRONES_M_PER_PX ? guestsOf(rows) : rows) {
      const at = placeOf(agent, tick);
      if (!isNear(view.box, [at[0], at[1]], at[2] + spanM)) continue;
      const heading = headingDeg(ORIGIN, [agent.vx_m_per_s, agent.vy_m_per_s]);
      instancesOf(drone).add(
        at,
        heading,
        [spanM, spanM, spanM],
        agent.pilot === "town" ? WHITE : markColours.chosen,
      );
    }
  },

  writingInputs: ({ replica: { agent, encounter }, tick }) => [
    encounter.value,
    encounter.rows.length + guestsOf(agent.rows).length > 0 && tick,
    ...guestsOf(agent.rows).slice(0, MOST_WRITTEN),
  ],

  write({ replica, tick, view }, pen) {
    const pixelOf = (agent: AgentRow): readonly [number, number] => {
      const [x, y, z] = placeOf(agent, tick);
      return view.toScreen([x, y], z);
    };
    const soonest = [...replica.encounter.rows].sort((a, b) => a.time_s - b.time_s);
    for (const encounter of soonest.slice(0, MOST_WRITTEN)) {
      const { kind, first, second, time_s, z_m } = encounter;
      const [x, y] = view.toScreen(spotOf(encounter), z_m);
      const colour = kind === "collision" ? TROUBLE : ACCENT;
      pen.beginPath();
      for (const agent of [first, second].flatMap((id) => replica.agent.find(id) ?? [])) {
        pen.moveTo(x, y);
        pen.lineTo(...pixelOf(agent));
      }
      pen.setLineDash([5, 7]);
      casedStroke(pen, colour, 1.5);
      pen.setLineDash([]);
      const leftS = Math.max(0, Math.round(time_s - tick * TICK_S));
      label(
        pen,
        [x, y + 23],
        `${kind === "collision" ? "Collision" : "Near miss"} in ${leftS} s`,
        colour,
        true,
      );
      badge(pen, [x, y], 11, colour, { icon: "warning" });
    }
    const guests = guestsOf(replica.agent.rows);
    for (const agent of guests.length > MOST_WRITTEN ? [] : guests) {
      const [x, y] = pixelOf(agent);
      label(pen, [x, y - 22], agent.name, WHITE, true);
    }
  },
};
