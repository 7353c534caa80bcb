import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Observable } from "../base/observable";
import type { DistrictRow } from "../generated/protocol";
import type { Outcome } from "../net/outcome";
import type { ReplicaLayer } from "../net/replica";
import type { Order, Session } from "../net/session";
import { districtOf, mayRun } from "../net/standing";

/** An observable's value. The component is drawn again when it changes. */
export function useWatch<T>(source: Observable<T>): T {
  const [, redraw] = useState({});
  const seen = source.value;
  useLayoutEffect(() => {
    // It may have changed between the drawing and now.
    if (source.value !== seen) redraw({});
    return source.subscribe(() => redraw({}));
  }, [source]);
  return seen;
}

export function useRows<Row extends { id: number }>(layer: ReplicaLayer<Row>): readonly Row[] {
  useWatch(layer);
  return layer.rows;
}

/** Tells whether the player's role allows a command. */
export function useMayRun(session: Session): (command: string) => boolean {
  const me = useWatch(session.me);
  return (command) => mayRun(me, command);
}

export function useOwnDistrict(session: Session): DistrictRow | undefined {
  return districtOf(useRows(session.replica.district), useWatch(session.me)?.name);
}

/** The answer to a question, which is put again whenever `occasion` is another. */
export function useAnswer(
  session: Session,
  question: Order | undefined,
  occasion?: unknown,
): Outcome | undefined {
  const [answer, setAnswer] = useState<Outcome>();
  const status = useWatch(session.status);
  useEffect(() => {
    let wanted = true;
    if (!question) setAnswer(undefined);
    else void session.command(question).then((outcome) => wanted && setAnswer(outcome));
    return () => {
      wanted = false;
    };
  }, [session, JSON.stringify(question), occasion, status]);
  return answer;
}

/** The groups that a pattern finds in each line of an answer that it fits. */
export function fieldsOf(answer: Outcome | undefined, pattern: RegExp): string[][] {
  const lines = answer?.summary.split("\n") ?? [];
  return lines.map((line) => pattern.exec(line)?.slice(1)).filter((fields) => fields !== undefined);
}
