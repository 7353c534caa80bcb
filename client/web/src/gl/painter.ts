// Draws a frame, pass by pass.
import { createProgramInfo, type ProgramInfo, setUniforms } from "twgl.js";
import type { Drawable } from "./buffers";
import type { Point3 } from "./mesh";
import { shadersOf, type Stage } from "./shaders";

/** Colours run from 0 to 1. */
export interface Lighting {
  /** The direction towards it. */
  sun: Point3;
  sunlight: Point3;
  skylight: Point3;
  haze: Point3;
  /** Each from 0 to 1: how dark it is, how deep shadows are, and the share of lit windows. */
  night: number;
  shadow: number;
  awake: number;
}

export interface Viewpoint {
  eye: Point3;
  /** From a position relative to the eye to clip space, column by column. */
  fromEye: number[];
  /** The depths at which haze begins, and hides everything. */
  hazeRange: number[];
}

export class Painter {
  private readonly programs = new Map<string, ProgramInfo>();

  constructor(private readonly gl: WebGL2RenderingContext) {}

  /** Without `rich` there are no shadows and no textures. */
  paint(things: readonly Drawable[], view: Viewpoint, lighting: Lighting, rich: boolean): void {
    const { gl } = this;
    const { eye, fromEye, hazeRange } = view;
    const run = (stage: Stage): void => {
      const program = this.programOf(stage, rich && stage === "ground");
      gl.useProgram(program.program);
      setUniforms(program, { eye, fromEye, hazeRange, ...lighting });
      for (const thing of things) thing.draw(stage === "shadow" ? "solid" : stage);
    };
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    // What is not instanced stands where it was built, in its own size and colours.
    gl.vertexAttrib4f(4, 0, 0, 0, 0);
    gl.vertexAttrib3f(5, 1, 1, 1);
    gl.vertexAttrib3f(6, 1, 1, 1);
    gl.clearColor(...lighting.haze, 1);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);

    gl.enable(gl.DEPTH_TEST);
    gl.disable(gl.CULL_FACE);
    run("ground");

    gl.enable(gl.BLEND);
    gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
    if (rich && lighting.shadow > 0) run("shadow");
    gl.disable(gl.DEPTH_TEST);
    run("decal");
    gl.blendFunc(gl.SRC_ALPHA, gl.ONE);
    if (lighting.night > 0) run("light");
    gl.disable(gl.BLEND);

    gl.enable(gl.DEPTH_TEST);
    gl.enable(gl.CULL_FACE);
    gl.clear(gl.DEPTH_BUFFER_BIT);
    run("solid");
  }

  private programOf(stage: Stage, rich: boolean): ProgramInfo {
    const key = `${stage} ${String(rich)}`;
    const program = this.programs.get(key) ?? createProgramInfo(this.gl, shadersOf(stage, rich));
    this.programs.set(key, program);
    return program;
  }
}
