// The movement lab's rule on bitECS, with a typed array for each field.
import { addComponent, addEntity, createWorld, query } from "bitecs";

export function bitecs({ positions, velocities, hungers, otherBytes }) {
  const world = createWorld();
  const column = () => new Float32Array(hungers.length + 1);
  const vector = () => ({ x: column(), y: column(), z: column() });
  const [Position, Velocity, Hunger] = [vector(), vector(), { value: column() }];
  const terms = [Position, Velocity, Hunger];
  const { x, y, z } = Position;
  const { x: vx, y: vy, z: vz } = Velocity;
  const hunger = Hunger.value;
  const ids = hungers.map((value, index) => {
    const id = addEntity(world);
    for (const term of terms) addComponent(world, id, term);
    [x[id], y[id], z[id]] = positions[index];
    [vx[id], vy[id], vz[id]] = velocities[index];
    hunger[id] = value;
    return id;
  });
  const other = new Int32Array(otherBytes / 4);
  return {
    prepare() {
      for (let i = 0; i < other.length; i += 16) other[i]++; // One number in each cache line.
    },
    step() {
      const dt = 1 / 60;
      const found = query(world, terms);
      for (let i = 0; i < found.length; i++) {
        const id = found[i];
        const pull = hunger[id] * dt;
        const px = x[id];
        const py = y[id];
        const pz = z[id];
        const nx = vx[id] - px * pull;
        const ny = vy[id] - py * pull;
        const nz = vz[id] - pz * pull;
        vx[id] = nx;
        vy[id] = ny;
        vz[id] = nz;
        x[id] = px + nx * dt;
        y[id] = py + ny * dt;
        z[id] = pz + nz * dt;
      }
    },
    result: () => ids.map((id) => [x[id], y[id], z[id]]),
  };
}
