// An outbreak: its figures and curve, what a steward can do, and the host's hand in it.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Game } from "../../game";
import type { DiseaseRow } from "../../generated/protocol";
import { lensOfMeasure } from "../../map/lenses";
import { ILL, SOCIABLE } from "../../map/palette";
import { order, type Order } from "../../net/session";
import { Action, Choice, Figure, Slider, Swatch, Verdict } from "../controls";
import { EpidemicCurve } from "../epidemic_curve";
import type { PanelProps } from "../frame";
import { useMayRun, useOwnDistrict, useRows } from "../watch";
import { count, counted, sentence } from "../words";

const STRAINS_SHOWN = 6;

interface Props {
  game: Game;
  disease: DiseaseRow;
}

function Figures({ game, disease }: Props): VNode {
  const { replica } = game.session;
  const hours = useRows(replica.epidemic);
  const infection = replica.measure.rows.find(({ name }) => name === "infection");
  const paint = (): void => game.lens.set(lensOfMeasure(replica, infection?.id));
  return (
    <>
      <dl class="split tally">
        <Figure label="Ill" value={count(disease.ill)} />
        <Figure label="Beds taken" value={`${disease.in_clinic}/${disease.beds}`} />
        <Figure label="No bed" value={count(disease.lacking_bed)} />
        <Figure label="Immune" value={count(disease.immune)} />
        <Figure label="Dead" value={count(disease.deaths)} />
      </dl>
      {hours.some((hour) => hour.disease === disease.id) && (
        <EpidemicCurve hours={hours} disease={disease.id} />
      )}
      <div class="split">
        <small class="actions">
          <Swatch colour={ILL} /> Ill <Swatch colour={SOCIABLE} /> Seeks company
        </small>
        <button type="button" class="plain" onClick={paint}>
          Colour the map
        </button>
      </div>
    </>
  );
}

function Measures({ game, disease }: Props): VNode | null {
  const own = useOwnDistrict(game.session);
  const [days, setDays] = useState(3);
  if (!useMayRun(game.session)("vaccinate")) return null;
  if (!own) return <p class="hint">Take a district to close its schools, or to vaccinate.</p>;
  const measures: Record<string, Order> = {
    "Close schools": order("close_schools", { days }),
    "Close workplaces": order("close_workplaces", { days }),
    Quarantine: order("quarantine", { days }),
    "Vaccinate the old": order("vaccinate", { disease: disease.name, from_years: 60 }),
    "Vaccinate everyone": order("vaccinate", { disease: disease.name }),
  };
  return (
    <>
      <h3>
        In <bdi>{own.name}</bdi>
      </h3>
      <Choice
        label="For how long"
        choices={[1, 3, 7]}
        chosen={days}
        nameOf={(n) => counted(n, "day")}
        onChoose={setDays}
      />
      <div>
        {Object.entries(measures).map(([title, measure]) => (
          <div key={title} class="remedy" role="group" aria-label={title}>
            <div>
              <b>{title}</b>
              <Verdict game={game} order={measure} />
            </div>
            <Action game={game} order={measure}>
              Do it
            </Action>
          </div>
        ))}
      </div>
      <div class="actions">
        <Action game={game} order={order("reopen", {})}>
          Reopen everything
        </Action>
        <button type="button" class="plain" onClick={() => game.choose(game.tools.carry)}>
          Carry someone
        </button>
      </div>
    </>
  );
}

function Strains({ game, disease }: Props): VNode | null {
  const all = useRows(game.session.replica.strain);
  const about = all
    .filter((strain) => strain.disease === disease.id && strain.carriers > 0)
    .sort((a, b) => b.carriers - a.carriers);
  if (about.length === 0) return null;
  return (
    <div>
      <h3>Strains</h3>
      {about
        .slice(0, STRAINS_SHOWN)
        .map(({ id, name, parent, transmission, severity, sociable, carriers }) => (
          <div key={id} class="row">
            <Swatch colour={sociable ? SOCIABLE : ILL} />
            <span>
              <bdi>
                {name}
                {parent > 0 &&
                  `, from ${all.find((each) => each.id === parent)?.name ?? "another"}`}
              </bdi>
              <small>
                Spreads ×{transmission.toFixed(2)} · strikes ×{severity.toFixed(2)}
                {sociable && " · seeks company"}
              </small>
            </span>
            <b>{count(carriers)}</b>
          </div>
        ))}
    </div>
  );
}

function HostControls({ game, disease }: Props): VNode | null {
  const sliders = useRows(game.session.replica.slider).filter(
    (each) => each.disease === disease.id,
  );
  if (!useMayRun(game.session)("start_outbreak")) return null;
  return (
    <div class="stack dials">
      <h3>For the host</h3>
      <div class="actions">
        <Action
          primary={!disease.raging}
          game={game}
          order={order("start_outbreak", { disease: disease.name, cases: 10 })}
        >
          {disease.raging ? "Infect ten more" : "Start an outbreak"}
        </Action>
        {disease.raging && (
          <Action game={game} order={order("stop_outbreak", { disease: disease.name })}>
            Stop it
          </Action>
        )}
      </div>
      {sliders.map(({ rule, title, low, high, step, value }) => (
        <Slider
          key={rule}
          label={title}
          least={low}
          most={high}
          step={step}
          value={value}
          onSet={(next) => game.run(order("set_rule", { rule, value: String(next) }))}
        />
      ))}
    </div>
  );
}

export function OutbreakPanel({ game, rest }: PanelProps): VNode {
  const diseases = useRows(game.session.replica.disease);
  const disease =
    diseases.find(({ id }) => String(id) === rest) ??
    diseases.find(({ raging }) => raging) ??
    diseases[0];
  if (!disease) return <p class="hint">This town's rules have no disease.</p>;
  return (
    <div class="stack">
      {diseases.length > 1 && (
        <Choice
          label="Disease"
          choices={diseases}
          chosen={disease}
          nameOf={({ name }) => sentence(name)}
          onChoose={({ id }) => game.address.open(`/outbreak/${id}`)}
        />
      )}
      {disease.cases > 0 ? (
        <Figures game={game} disease={disease} />
      ) : (
        <p class="hint">Nobody has had {disease.name}.</p>
      )}
      {[Measures, Strains, HostControls].map((Part, i) => (
        <Part key={i} game={game} disease={disease} />
      ))}
    </div>
  );
}
