import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Observable } from "../../base/observable";
import { commandHelp } from "../../generated/protocol";
import { IconButton } from "../icon";
import { useWatch } from "../watch";
import { shortcuts } from "./shortcuts";

export function Help({ open }: { open: Observable<boolean> }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const shown = useWatch(open);
  useLayoutEffect(() => {
    if (shown) dialog.current?.showModal();
    else dialog.current?.close();
  }, [shown]);

  return (
    <dialog ref={dialog} class="panel help" aria-label="Help" onClose={() => open.set(false)}>
      <header>
        <h2>Click a vehicle, building, road or junction to learn about it.</h2>
        <IconButton icon="close" label="Close" onClick={() => open.set(false)} />
      </header>
      <div class="columns">
        <section>
          <h3>Keys</h3>
          <dl class="keys">
            {shortcuts.map((shortcut) => (
              <div key={shortcut.shown}>
                <dt>
                  <kbd>{shortcut.shown}</kbd>
                </dt>
                <dd>{shortcut.help}</dd>
              </div>
            ))}
          </dl>
        </section>
        <section>
          <h3>Commands, typed in the chat</h3>
          <dl class="commands">
            {Object.values(commandHelp).map(({ usage, help, role }) => (
              <div key={usage}>
                <dt>
                  <code>/{usage}</code> {role === "host" && <small>host</small>}
                </dt>
                <dd>{help}</dd>
              </div>
            ))}
          </dl>
        </section>
      </div>
      <a href="licences.txt" target="_blank">
        Third-party licences
      </a>
    </dialog>
  );
}
