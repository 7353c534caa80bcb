import { Fragment, type VNode } from "preact";
import { districtColour } from "../../map/palette";
import { Swatch } from "../controls";
import type { PanelProps } from "../frame";
import { Icon } from "../icon";
import { useRows } from "../watch";

export function NewsPanel({ game }: PanelProps): VNode {
  const news = [...useRows(game.session.replica.news)].reverse();
  if (news.length === 0) return <p class="hint">Nothing has happened yet.</p>;
  return (
    <div>
      {news.map(({ id, day, district, text, at }, i) => (
        <Fragment key={id}>
          {day !== news[i - 1]?.day && <h3>Day {day}</h3>}
          <button
            type="button"
            class="row"
            disabled={at.length === 0}
            onClick={() => game.camera.show(at)}
          >
            <Swatch colour={districtColour(district)} />
            <bdi>{text}</bdi>
            {at.length > 0 && <Icon name="locate" />}
          </button>
        </Fragment>
      ))}
    </div>
  );
}
