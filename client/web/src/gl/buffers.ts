// Meshes on the graphics card, and the lists of places where a model is drawn.
import {
  type Colour,
  type Mesh,
  Meshes,
  type Pass,
  PASSES,
  type Point3,
  VERTEX_BYTES,
} from "./mesh";

/** x, y, z, heading; three scales; three tints. */
const INSTANCE_FLOATS = 10;
const INSTANCE_ATTRIBUTES = [
  { location: 4, size: 4, offset: 0 },
  { location: 5, size: 3, offset: 16 },
  { location: 6, size: 3, offset: 28 },
];

/** Builds a thing that faces east at the origin. It is called once. */
export type Model = (meshes: Meshes) => void;

export class Instances {
  count = 0;
  private floats = new Float32Array(16 * INSTANCE_FLOATS);

  get data(): Float32Array {
    return this.floats.subarray(0, this.count * INSTANCE_FLOATS);
  }

  add(at: Point3, headingDeg: number, size: Point3, tint: Colour): void {
    let i = this.count++ * INSTANCE_FLOATS;
    if (i === this.floats.length) {
      const larger = new Float32Array(i * 2);
      larger.set(this.floats);
      this.floats = larger;
    }
    const { floats } = this;
    for (const value of at) floats[i++] = value;
    floats[i++] = (headingDeg * Math.PI) / 180;
    for (const value of size) floats[i++] = value;
    floats[i++] = tint[0] / 255;
    floats[i++] = tint[1] / 255;
    floats[i] = tint[2] / 255;
  }
}

interface Uploaded {
  array: WebGLVertexArrayObject;
  buffers: WebGLBuffer[];
  indexCount: number;
}

/** Whatever a model built, for every pass. Its owner must call `free`. */
export class Drawable {
  /** The corners of a box round it. */
  readonly corners: Point3[] = [];
  private readonly passes = new Map<Pass, Uploaded>();
  private readonly places: WebGLBuffer | undefined;
  private copies = 1;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    build: Model,
    instanced = false,
  ) {
    const meshes = new Meshes();
    build(meshes);
    this.places = instanced ? gl.createBuffer() : undefined;
    const used = PASSES.filter((pass) => meshes[pass].indices.length > 0);
    for (const pass of used) this.passes.set(pass, this.upload(meshes[pass]));
    const extent = (axis: 0 | 1): number[] => [
      Math.min(...used.map((pass) => meshes[pass].least[axis])),
      Math.max(...used.map((pass) => meshes[pass].most[axis])),
    ];
    for (const z of used.length ? [0, Math.max(0, meshes.solid.most[2])] : []) {
      for (const x of extent(0)) for (const y of extent(1)) this.corners.push([x, y, z]);
    }
  }

  place(instances: Instances): void {
    const { gl } = this;
    this.copies = instances.count;
    if (!this.places || !this.copies) return;
    gl.bindBuffer(gl.ARRAY_BUFFER, this.places);
    gl.bufferData(gl.ARRAY_BUFFER, instances.data, gl.STREAM_DRAW);
  }

  draw(pass: Pass): void {
    const { gl, copies } = this;
    const mesh = this.passes.get(pass);
    if (!mesh || !copies) return;
    gl.bindVertexArray(mesh.array);
    gl.drawElementsInstanced(gl.TRIANGLES, mesh.indexCount, gl.UNSIGNED_INT, 0, copies);
  }

  free(): void {
    for (const { array, buffers } of this.passes.values()) {
      this.gl.deleteVertexArray(array);
      for (const buffer of buffers) this.gl.deleteBuffer(buffer);
    }
    if (this.places) this.gl.deleteBuffer(this.places);
  }

  private upload(mesh: Mesh): Uploaded {
    const { gl } = this;
    const [array, vertices, indices] = [
      gl.createVertexArray(),
      gl.createBuffer(),
      gl.createBuffer(),
    ];
    gl.bindVertexArray(array);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, indices);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, new Uint32Array(mesh.indices), gl.STATIC_DRAW);
    gl.bindBuffer(gl.ARRAY_BUFFER, vertices);
    gl.bufferData(gl.ARRAY_BUFFER, mesh.vertices, gl.STATIC_DRAW);
    gl.vertexAttribPointer(0, 3, gl.FLOAT, false, VERTEX_BYTES, 0);
    gl.vertexAttribPointer(1, 2, gl.FLOAT, false, VERTEX_BYTES, 12);
    gl.vertexAttribPointer(2, 4, gl.UNSIGNED_BYTE, true, VERTEX_BYTES, 20);
    gl.vertexAttribPointer(3, 4, gl.BYTE, false, VERTEX_BYTES, 24);
    for (const location of [0, 1, 2, 3]) gl.enableVertexAttribArray(location);
    if (this.places) {
      gl.bindBuffer(gl.ARRAY_BUFFER, this.places);
      for (const { location, size, offset } of INSTANCE_ATTRIBUTES) {
        gl.vertexAttribPointer(location, size, gl.FLOAT, false, INSTANCE_FLOATS * 4, offset);
        gl.vertexAttribDivisor(location, 1);
        gl.enableVertexAttribArray(location);
      }
    }
    return { array, buffers: [vertices, indices], indexCount: mesh.indices.length };
  }
}
