import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { Verdict } from "../../sketch";
import { Choice } from "../controls";
import type { PanelProps } from "../frame";
import { IconButton } from "../icon";
import { useWatch } from "../watch";
import { choiceName, counted, sentence } from "../words";
import { TrialResult } from "./trial_result";

const DAYS = [1, 3, 7, 14];

function Words({ verdict, busy }: { verdict: Verdict | undefined; busy: boolean }): VNode {
  if (!verdict) return <small>{busy ? "Checking…" : "The server could not check it"}</small>;
  return (
    <small class={verdict.allowed ? undefined : "refusal"}>
      <bdi>{verdict.allowed ? sentence(verdict.words) : `✕ Refused: ${verdict.words}`}</bdi>
    </small>
  );
}

export function WhatIfPanel({ game }: PanelProps): VNode {
  const { sketch } = game;
  const changes = useWatch(sketch);
  const trial = useWatch(sketch.trial);
  const verdicts = useWatch(sketch.verdicts);
  const days = useWatch(sketch.days);
  const busy = useWatch(sketch.pending) > 0;
  const { phase } = useWatch(game.session.status);
  useEffect(() => sketch.check(), [sketch, phase]);
  if (!changes) {
    return (
      <div class="stack">
        <p>
          Sketch some changes for nothing, and see what they would do in a copy of the town. Then
          build them, or not.
        </p>
        <button type="button" class="primary" onClick={() => sketch.set([])}>
          Start a sketch
        </button>
      </div>
    );
  }
  const outcome = trial === "running" ? undefined : trial;
  return (
    <div class="stack">
      {changes.length === 0 && (
        <p class="hint">
          Use the tools and your budget as usual. Each change is listed here, and not built.
        </p>
      )}
      <ol aria-label="Changes">
        {changes.map((change, i) => (
          <li key={i} class="row">
            <b class="place">{i + 1}</b>
            <span>
              {choiceName(change.name)} <Words verdict={verdicts.get(change)} busy={busy} />
            </span>
            <IconButton
              icon="close"
              label={`Remove change ${i + 1}`}
              onClick={() => sketch.remove(i)}
            />
          </li>
        ))}
      </ol>
      <Choice
        label="How far ahead"
        choices={DAYS}
        chosen={days}
        nameOf={(n) => counted(n, "day")}
        onChoose={(n) => sketch.days.set(n)}
      />
      <button
        type="button"
        class={outcome?.ok ? "plain" : "primary"}
        disabled={changes.length === 0 || busy || trial === "running"}
        onClick={() => void sketch.tryOut()}
      >
        {trial === "running" ? "Running pairs of futures…" : "Run ahead"}
      </button>
      {outcome?.error && (
        <p class="refusal" role="alert">
          {sentence(outcome.error)}
        </p>
      )}
      {outcome?.table && <TrialResult game={game} table={outcome.table} />}
      <div class="choice">
        <button
          type="button"
          class={outcome?.ok ? "primary" : "plain"}
          disabled={changes.length === 0 || busy}
          onClick={() => void sketch.build().then((built) => game.notice.set(built))}
        >
          Build it
        </button>
        <button type="button" class="plain" onClick={() => sketch.set(undefined)}>
          Discard
        </button>
      </div>
    </div>
  );
}
