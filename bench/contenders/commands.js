// commands.py on bitECS, with a typed array for each field. The loop notes who has rotted, and the changes follow it.
import { addComponent, addEntity, createWorld, query, removeEntity } from "bitecs";

const LIFETIME = 10;

export function bitecs({ lives }) {
  const world = createWorld();
  const column = () => new Float32Array(lives.length + 2);
  const vector = () => ({ x: column(), y: column(), z: column() });
  const [Position, Velocity, Life] = [vector(), vector(), { frames: new Int32Array(lives.length + 2) }];
  const terms = [Position, Life];
  const { x, y, z } = Position;
  const { x: vx, y: vy, z: vz } = Velocity;
  const { frames } = Life;
  const rotted = new Int32Array(lives.length);

  function spawn(px, py, pz, speed, life) {
    const id = addEntity(world);
    addComponent(world, id, Position);
    addComponent(world, id, Velocity);
    addComponent(world, id, Life);
    x[id] = px;
    y[id] = py;
    z[id] = pz;
    vx[id] = 0;
    vy[id] = 0;
    vz[id] = speed;
    frames[id] = life;
  }
  for (const [place, life] of lives.entries()) spawn(place, 0, 0, 0, life);

  return {
    step() {
      const found = query(world, terms);
      let count = 0;
      for (let i = 0; i < found.length; i++) {
        const id = found[i];
        if (--frames[id] === 0) rotted[count++] = id;
      }
      for (let i = 0; i < count; i++) {
        const id = rotted[i];
        removeEntity(world, id);
        spawn(x[id], y[id] + 1, z[id], 1, LIFETIME);
      }
    },
    result: () =>
      Array.from(query(world, terms), (id) => [x[id], y[id], z[id], vx[id], vy[id], vz[id], frames[id]]).sort(
        (a, b) => a[0] - b[0],
      ),
  };
}
