// The cross-section editor. It starts from a style and saves the result under a new name.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { type LaneKind, LaneKindNames } from "../../generated/protocol";
import { crossSectionsOf, type Lane } from "../../map/layers/cross_section";
import { css, laneColours } from "../../map/palette";
import { limitsOf } from "../../net/limits";
import { order } from "../../net/session";
import { Action, Choice, StyleSelect, Verdict } from "../controls";
import type { PanelProps } from "../frame";
import { IconButton } from "../icon";
import { useRows } from "../watch";
import { choiceName } from "../words";

type Draft = Omit<Lane, "rightM">;

/** A new lane's width, and who or what stands on it, drawn in a box of 3 by 4 m. */
const kinds: Record<LaneKind, { widthM: number; driven?: true; figure?: string }> = {
  traffic: { widthM: 3.2, driven: true, figure: "M6 40V31l3-6h12l3 6v9h-4v-2H10v2z" },
  bus: { widthM: 3.2, driven: true, figure: "M3 40V9h24v31h-4v-2H7v2zM6 13v11h18V13z" },
  cycle: { widthM: 1.5, driven: true, figure: "M14 40v-8h-3v-7h8v7h-3v8zM13 20h4v4h-4z" },
  sidewalk: { widthM: 2, figure: "M13 40v-8h-1v-7h6v7h-1v8zM13 20h4v4h-4z" },
  shoulder: { widthM: 0.5 },
  kerb: { widthM: 0.1 },
  line: { widthM: 0.1 },
  parking: { widthM: 2.2, figure: "M6 40V31l3-6h12l3 6v9h-4v-2H10v2z" },
  median: { widthM: 2, figure: "M9 40q0-8 6-8t6 8z" },
  verge: { widthM: 1.5, figure: "M14 40V24q-9-2-7-11t8-9 8 9-7 11v16z" },
};

const wordsOf = ({ kind, direction, widthM }: Draft): string =>
  [kind, ...(direction ? [direction > 0 ? "up" : "down"] : []), widthM].join(" ");

function Section({
  lanes,
  chosen,
  onChoose,
}: {
  lanes: Draft[];
  chosen: number;
  onChoose: (index: number) => void;
}): VNode {
  return (
    <div class="section" role="group" aria-label="Lanes">
      {lanes.map((lane, i) => (
        <button
          key={i}
          type="button"
          aria-label={wordsOf(lane)}
          title={wordsOf(lane)}
          aria-current={i === chosen}
          style={{ flexGrow: lane.widthM * 10 }}
          onClick={() => onChoose(i)}
        >
          <svg viewBox="0 0 30 40" preserveAspectRatio="xMidYMax slice" aria-hidden="true">
            <path d={kinds[lane.kind].figure} />
          </svg>
          <span class="surface" style={{ background: css(laneColours[lane.kind]) }}>
            {["↓", "", "↑"][lane.direction + 1]}
          </span>
          <small>{lane.widthM >= 1 && lane.widthM}</small>
        </button>
      ))}
    </div>
  );
}

function Designer({ game, start }: Pick<PanelProps, "game"> & { start: Draft[] }): VNode {
  const [lanes, setLanes] = useState(start);
  const [index, setIndex] = useState(0);
  const [name, setName] = useState("");
  const lane = lanes[index];
  const splice = (at: number, count: number, added: Draft[], chosen: number): void => {
    const next = [...lanes.slice(0, at), ...added, ...lanes.slice(at + count)];
    setLanes(next);
    setIndex(Math.max(0, Math.min(chosen, next.length - 1)));
  };
  const change = (some: Partial<Draft>): void =>
    lane && splice(index, 1, [{ ...lane, ...some }], index);
  const shift = (by: number): void => {
    const other = lanes[index + by];
    if (lane && other)
      splice(Math.min(index, index + by), 2, by > 0 ? [other, lane] : [lane, other], index + by);
  };
  const add = (kind: LaneKind): void => {
    const direction = kinds[kind].driven ? (index + 1 < lanes.length / 2 ? -1 : 1) : 0;
    splice(index + 1, 0, [{ kind, direction, widthM: kinds[kind].widthM }], index + 1);
  };
  const wanted = order("define_style", { name, lanes: lanes.map(wordsOf).join(", ") });
  const save = async (): Promise<void> => {
    if (!(await game.run(wanted, "Saved"))) return;
    game.tools.restyle.change.set({ name: "restyle_road", args: { style: name } });
    game.choose(game.tools.restyle);
    game.address.open(`/styles/${name}`);
  };

  return (
    <form class="stack" onSubmit={() => void save()}>
      <Section lanes={lanes} chosen={index} onChoose={setIndex} />
      <p class="hint">{lanes.reduce((sum, { widthM }) => sum + widthM, 0).toFixed(1)} m wide</p>
      {lane && (
        <div class="fields">
          <b>{choiceName(lane.kind)}</b>
          <input
            type="number"
            aria-label="Width in metres"
            min={0}
            step="any"
            value={lane.widthM}
            onChange={(event) => change({ widthM: Number(event.currentTarget.value) })}
          />
          {lane.direction !== 0 && (
            <button type="button" onClick={() => change({ direction: -lane.direction })}>
              Reverse
            </button>
          )}
          <span class="menu">
            <IconButton icon="back" label="Move left" repeats onClick={() => shift(-1)} />
            <IconButton icon="next" label="Move right" repeats onClick={() => shift(1)} />
            <IconButton
              icon="bulldoze"
              label="Remove lane"
              onClick={() => splice(index, 1, [], index)}
            />
          </span>
        </div>
      )}
      <h3>Add to its right</h3>
      <div data-repeats>
        {" "}
        <Choice
          label="Add a lane"
          choices={LaneKindNames}
          chosen={undefined}
          nameOf={choiceName}
          onChoose={add}
        />
      </div>
      <input
        aria-label="Name of the style"
        placeholder="Name it, in one word"
        required
        {...limitsOf("define_style", "name")}
        value={name}
        onInput={(event) => setName(event.currentTarget.value.replaceAll(" ", "_"))}
      />
      <Verdict game={game} order={name ? wanted : undefined} />
      <button class="primary">Save and use</button>
    </form>
  );
}

export function StylesPanel({ game, rest }: PanelProps): VNode {
  const styles = useRows(game.session.replica.style);
  const style = styles.find(({ name }) => name === (rest || "street")) ?? styles[0];
  const section = crossSectionsOf(useRows(game.session.replica.lane)).get(style?.id ?? 0);
  return (
    <div class="stack">
      <div class="line">
        <span class="label">Start from</span>
        <StyleSelect
          game={game}
          label="Start from"
          chosen={style?.name ?? ""}
          onChoose={(name) => game.address.open(`/styles/${name}`)}
        />
        {style && (
          <Action
            key={style.id}
            game={game}
            order={order("remove_style", { name: style.name })}
            grave
            onDone={() => game.address.open("/styles")}
          >
            Remove
          </Action>
        )}
      </div>
      {section && <Designer key={style?.id} game={game} start={section.lanes} />}
    </div>
  );
}
