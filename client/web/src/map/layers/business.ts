// Players' companies, and what the open page has on the map: premises to let, and flows of goods.
import { distance, nearest, spotOf } from "../../base/geometry";
import type { PageLineRow, Point } from "../../generated/protocol";
import type { Thing } from "../../net/session";
import type { MapLayer, Scene } from "../layer";
import { ACCENT, goodColour, markColours, TROUBLE, WHITE } from "../palette";
import { arrow, badge, casedStroke, label, type Pen } from "../signs";

const STALK_PX = 26;
/** Closer than this, other players' companies are named too. */
const NAMES_M_PER_PX = 1.2;
const IMPORT_PX = 46;
const LEVEL_MAX = 255;

interface Pin {
  thing: Thing;
  foot: Point;
  head: Point;
  radiusPx: number;
  colour: typeof WHITE;
  face: Parameters<typeof badge>[4];
  caption: string;
}

const linesOf = ({ replica }: Scene, kind: PageLineRow["kind"]): PageLineRow[] =>
  replica.page_line.rows.filter((line) => line.kind === kind && line.at.length > 0);

/** Those that matter most come last. */
function pinsOf(scene: Scene): Pin[] {
  const { replica, view, me, mPerPx } = scene;
  const placed = (row: { at: Point[] }): Pick<Pin, "foot" | "head"> => {
    const foot = view.toScreen(spotOf(row));
    return { foot, head: [foot[0], foot[1] - STALK_PX] };
  };
  const troubled = replica.own_firm.rows[0]?.troubled;
  const sites = replica.site.rows.map((site): Pin => {
    const own = site.player === me?.name;
    return {
      ...placed(site),
      thing: { subject: "company", id: site.id },
      radiusPx: own ? 14 : 9,
      colour: !own ? WHITE : site.id === troubled ? TROUBLE : ACCENT,
      face: { icon: "work" },
      caption: own ? site.name : mPerPx < NAMES_M_PER_PX ? site.player : "",
    };
  });
  const offered = linesOf(scene, "premises");
  const picked =
    offered.find(({ subject_id }) => subject_id === scene.premises) ??
    offered.find(({ tone }) => tone === "chosen");
  const premises = offered.map((line, i): Pin => ({
    ...placed(line),
    thing: { subject: "building", id: line.subject_id },
    radiusPx: line === picked ? 16 : 12,
    colour: line === picked ? markColours.chosen : WHITE,
    face: { text: String(i + 1) },
    caption: line === picked ? line.value : "",
  }));
  return [...sites, ...premises].sort((a, b) => a.radiusPx - b.radiusPx);
}

function writeFlows(scene: Scene, pen: Pen): void {
  for (const { at, level, page_id } of linesOf(scene, "flow").reverse()) {
    const ends = at.map((point) => scene.view.toScreen(point));
    const to = ends.at(-1) ?? [0, 0];
    const from = (ends.length > 1 && ends[0]) || [to[0] - IMPORT_PX, to[1] - IMPORT_PX];
    pen.setLineDash(ends.length > 1 ? [] : [2, 8]);
    arrow(pen, from, to, goodColour(page_id), 1.5 + (4.5 * level) / LEVEL_MAX);
  }
  pen.setLineDash([]);
}

export const business: MapLayer = {
  writingInputs: ({ replica, premises }) => [
    replica.site.value,
    replica.page_line.value,
    replica.own_firm.rows[0]?.troubled,
    premises,
  ],

  write(scene, pen) {
    Object.assign(pen, { lineCap: "round", lineJoin: "round" });
    writeFlows(scene, pen);
    for (const { foot, head, radiusPx, colour, face, caption } of pinsOf(scene)) {
      pen.beginPath();
      pen.moveTo(...foot);
      pen.lineTo(...head);
      casedStroke(pen, colour, 2);
      if (caption) label(pen, [head[0] + radiusPx - 12, head[1]], `   ${caption}`, WHITE);
      badge(pen, head, radiusPx, colour, face);
    }
  },

  pick(scene, at) {
    const pixel = scene.view.toScreen(at);
    return nearest(pinsOf(scene), 2, ({ head, radiusPx }) => distance(head, pixel) - radiusPx)
      ?.thing;
  },
};
