// Lesson 1's movement system on bitECS, with a typed array for each field.
import { addComponent, addEntity, createWorld, query } from "bitecs";

export function bitecs({ positions, velocities }) {
  const world = createWorld();
  const column = () => new Float32Array(positions.length + 1);
  const vector = () => ({ x: column(), y: column(), z: column() });
  const terms = [vector(), vector()];
  const [{ x, y, z }, { x: vx, y: vy, z: vz }] = terms;
  const ids = positions.map((position, index) => {
    const id = addEntity(world);
    for (const term of terms) addComponent(world, id, term);
    [x[id], y[id], z[id]] = position;
    [vx[id], vy[id], vz[id]] = velocities[index];
    return id;
  });
  return {
    step() {
      const dt = 1 / 60;
      const found = query(world, terms);
      for (let i = 0; i < found.length; i++) {
        const id = found[i];
        x[id] += vx[id] * dt;
        y[id] += vy[id] * dt;
        z[id] += vz[id] * dt;
      }
    },
    result: () => ids.map((id) => [x[id], y[id], z[id]]),
  };
}
