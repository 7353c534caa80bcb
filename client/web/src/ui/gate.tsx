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

export function NamePrompt({ welcome, error, onName }: NamePromptProps): VNode {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => input.current?.focus(), []);
  const submit = (event: Event): void => {
    event.preventDefault();
    onName(input.current?.value.trim() ?? "");
  };
  return (
    <Gate>
      <h1>
        Welcome to <bdi>{sentence(welcome.town_name)}</bdi>
      </h1>
      <form onSubmit={submit}>
        <label>
          Your name
          <input ref={input} required dir="auto" maxLength={PLAYER_NAME_MAX_LENGTH} />
        </label>
        <button class="primary">Join as {welcome.role}</button>
      </form>
      {error && (
        <p class="refusal" role="alert">
          {sentence(error)}
        </p>
      )}
    </Gate>
  );
}
