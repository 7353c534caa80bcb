// The pages that stand before the town.
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { PLAYER_NAME_MAX_LENGTH, type WelcomeMessage } from "../generated/protocol";
import { sentence } from "./words";

function Gate({ children }: { children: ComponentChildren }): VNode {
  return (
    <div class="gate">
      <div class="panel">
        <p class="brand">
          <img src="favicon.svg" alt="" /> Borough
        </p>
        {children}
      </div>
    </div>
  );
}

export function Message({ text }: { text: string }): VNode {
  return (
    <Gate>
      <p role="alert">{text}</p>
    </Gate>
  );
}

interface NamePromptProps {
  welcome: WelcomeMessage;
  error: string;
  onName: (name: string) => void;
}

/** Outlasts the prompt, which a lost connection takes away. */
let typed = "";

export function NamePrompt({ welcome, error, onName }: NamePromptProps): VNode {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => input.current?.focus(), [error]);
  const submit = (event: Event): void => {
    event.preventDefault();
    if (input.current?.reportValidity()) onName(input.current.value.trim());
  };
  // A form submits itself only on a keypress in its field, which a tap beside it has left.
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      if (event.key === "Enter" && !event.isComposing) submit(event);
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
  return (
    <Gate>
      <h1>
        Welcome to <bdi>{sentence(welcome.town_name)}</bdi>
      </h1>
      <form onSubmit={submit}>
        <label>
          Your name
          <input
            ref={input}
            required
            dir="auto"
            enterKeyHint="go"
            maxLength={PLAYER_NAME_MAX_LENGTH}
            defaultValue={typed}
            onInput={(event) => (typed = event.currentTarget.value)}
          />
        </label>
        <button class="primary">Join as {welcome.role}</button>
      </form>
      {error ? (
        <p class="refusal" role="alert">
          {sentence(error)}
        </p>
      ) : (
        <small>
          Played here before? Open your personal link, or ask the host for one. New? Once in, get
          yours under Players, as a browser may forget your name.
        </small>
      )}
    </Gate>
  );
}
