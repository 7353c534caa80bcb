// A token over each of the ill, signs on what is closed, and whoever has been picked up.
import { isNear, ORIGIN, spotOf } from "../../base/geometry";
import { memoLast } from "../../base/memo";
import type { BuildingRow, HeldRow, PatientRow, Point } from "../../generated/protocol";
import type { Model } from "../../gl/buffers";
import { Material } from "../../gl/mesh";
import { lathe } from "../../gl/solids";
import type { MapLayer, Scene } from "../layer";
import { heightOf } from "../models/building";
import { ILL, mix, SOCIABLE, TROUBLE, WHITE } from "../palette";
import { badge, label } from "../signs";
import { bodiesOf } from "./vehicles";
import { figuresOf } from "./walkers";

const TOKEN_PX = 4.5;
const ABOVE_ROOF_M = 4;
const ABOVE_HEAD_M = 2.6;
const SIGNS_M_PER_PX = 1.5;

const token =
  (profile: Point[], sides: number): Model =>
  ({ solid }) =>
    lathe(solid.paint(WHITE, Material.tinted), ORIGIN, profile, sides);

const ball = token(
  [
    [0, 0],
    [0.85, 0.5],
    [1, 1],
    [0.85, 1.5],
    [0, 2],
  ],
  7,
);
const spike = token(
  [
    [0, 0],
    [1.5, 2],
    [0, 4],
  ],
  4,
);

interface Perch {
  patient: PatientRow;
  heightM: number;
  /** How many others in the same building are beneath. */
  above: number;
}

const MOST_STACKED = 4;

const perchesOf = memoLast(
  (patients: readonly PatientRow[], buildings: readonly BuildingRow[]): Perch[] => {
    if (patients.length === 0) return [];
    const roofs = new Map(buildings.map((row) => [row.id, heightOf(row) + ABOVE_ROOF_M]));
    const counts = new Map<number, number>();
    return [...patients]
      .sort((a, b) => Number(b.sociable) - Number(a.sociable))
      .map((patient) => {
        const above = patient.building && (counts.get(patient.building) ?? 0);
        counts.set(patient.building, above + 1);
        return { patient, above, heightM: roofs.get(patient.building) ?? ABOVE_HEAD_M };
      })
      .filter(({ above }) => above < MOST_STACKED);
  },
);

function handOf({ replica, me, pointer }: Scene, { player }: HeldRow): Point | undefined {
  if (player === me?.name) return pointer;
  return replica.cursor.rows.find(({ id }) => replica.player.find(id)?.name === player)?.at[0];
}

export const outbreak: MapLayer = {
  inputs: ({ replica }) => [replica.patient.value, replica.held.value],

  move(scene, instancesOf) {
    const { replica, view, mPerPx } = scene;
    if (replica.patient.rows.length === 0) return;
    const travelling = new Map<number, Point>();
    for (const { person, at } of figuresOf(scene)) travelling.set(person, at);
    for (const { vehicle, at } of bodiesOf(scene)) travelling.set(vehicle.person, at);
    const sizeM = Math.max(0.7, TOKEN_PX * Math.min(mPerPx, Math.sqrt(mPerPx)));
    for (const { patient, heightM, above } of perchesOf(
      replica.patient.rows,
      replica.building.rows,
    )) {
      const { person, building, sociable } = patient;
      const at = travelling.get(person) ?? (building ? patient.at[0] : undefined);
      if (
        !at ||
        !isNear(view.box, at, 0) ||
        replica.held.rows.some((held) => held.person === person)
      )
        continue;
      const z = travelling.has(person) ? ABOVE_HEAD_M : heightM + 2 * sizeM * above;
      instancesOf(sociable ? spike : ball).add(
        [...at, z],
        0,
        [sizeM, sizeM, sizeM],
        sociable ? SOCIABLE : ILL,
      );
    }
  },

  writingInputs: (scene) => [
    scene.replica.shutdown.value,
    ...scene.replica.held.rows.flatMap((held) => [held, handOf(scene, held)]),
  ],

  write(scene, pen) {
    const { replica, view, mPerPx } = scene;
    for (const shutdown of mPerPx < SIGNS_M_PER_PX ? replica.shutdown.rows : []) {
      const at = spotOf(shutdown);
      const [radiusPx, colour] = shutdown.quarantine ? [7, WHITE] : [10, TROUBLE];
      if (isNear(view.box, at, 0))
        badge(pen, view.toScreen(at), radiusPx, colour, { icon: "lock" });
    }
    for (const held of replica.held.rows) {
      const hand = handOf(scene, held);
      if (!hand) continue;
      const [x, y] = view.toScreen(hand);
      const colour = held.ill ? mix(ILL, WHITE, 0.5) : WHITE;
      badge(pen, [x - 10, y + 20], 15, colour, { icon: "person" });
      label(pen, [x - 10, y + 48], held.name, colour, true);
    }
  },
};
