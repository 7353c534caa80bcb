// What a command's declaration allows, for the inputs that ask for its arguments.
import {
  type CommandArgs,
  commandParameters,
  type ParameterUse,
  type Parameter,
} from "../generated/protocol";

/** Attributes of an `input`. */
export interface Limits {
  maxLength?: number;
  min?: number;
  max?: number;
}

function parameterOf(command: string, argument: string): Parameter {
  const parameter = commandParameters[command]?.find(({ name }) => name === argument);
  if (!parameter) throw new Error(`${command} has no argument ${argument}`);
  return parameter;
}

export function limitsOfParameter({ form, min, max }: Parameter): Limits {
  return form === "text" ? { maxLength: max } : form === "other" ? {} : { min, max };
}

type Argument<Name extends keyof CommandArgs> = keyof CommandArgs[Name] & string;

export const limitsOf = <Name extends keyof CommandArgs>(
  command: Name,
  argument: Argument<Name>,
): Limits => limitsOfParameter(parameterOf(command, argument));

/** The greatest number, or the most characters or points. */
export const mostOf = <Name extends keyof CommandArgs>(
  command: Name,
  argument: Argument<Name>,
): number => parameterOf(command, argument).max;

/** The ways to select links, other than by one's id. */
export const SELECTING_USES: readonly (ParameterUse | undefined)[] = [
  "at",
  "street",
  "near",
  "between",
  "area",
  "classes",
];
