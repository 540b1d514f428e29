/** The step of the jobs in `labs/boids/`, on typed arrays. A step allocates nothing, and keeps every vector in locals. */

const AHEAD = 0.8;
const ASIDE = 0.6;
const BLOCK = 100;

export function flock({ start, hawks, side, radius, reach, speed, sharpestTurn, dt, weights, filterFirst }) {
  const { separation, alignment, cohesion, avoidance, fear } = weights;
  const count = start.positions.length / 3;
  const positions = Float32Array.from(start.positions);
  const headings = Float32Array.from(start.headings);
  const sorted = new Float32Array(6 * count);
  const starts = new Int32Array(side ** 3 + 1);
  const buckets = new Int32Array(count);
  const neighbours = new Int32Array(count);
  const checks = new Int32Array(count);
  const inSight = new Int32Array(count + 1);
  const wishes = new Float32Array(3 * count);
  const mask = side - 1;
  const perReach = 1 / reach;
  let steps = 0;
  const column = (x) => Math.min(Math.max(Math.floor(x) + (side >> 1), 1), side - 2) | 0;

  function sort() {
    starts.fill(0);
    for (let i = 0; i < count; i++) {
      const row = (Math.floor(positions[3 * i + 2]) & mask) * side + (Math.floor(positions[3 * i + 1]) & mask);
      const bucket = row * side + column(positions[3 * i]);
      buckets[i] = bucket;
      starts[bucket]++;
    }
    for (let bucket = 0, total = 0; bucket < starts.length; bucket++) {
      total += starts[bucket];
      starts[bucket] = total;
    }
    for (let i = count - 1; i >= 0; i--) {
      const to = 6 * --starts[buckets[i]];
      sorted[to] = positions[3 * i];
      sorted[to + 1] = positions[3 * i + 1];
      sorted[to + 2] = positions[3 * i + 2];
      sorted[to + 3] = headings[3 * i];
      sorted[to + 4] = headings[3 * i + 1];
      sorted[to + 5] = headings[3 * i + 2];
    }
  }

  function followRules(i) {
    const x = sorted[6 * i],
      y = sorted[6 * i + 1],
      z = sorted[6 * i + 2];
    const cellX = column(x),
      cellY = Math.floor(y) | 0,
      cellZ = Math.floor(z) | 0;
    let seen = 0,
      checked = 0;
    let awayX = 0,
      awayY = 0,
      awayZ = 0,
      alongX = 0,
      alongY = 0,
      alongZ = 0,
      towardsX = 0,
      towardsY = 0,
      towardsZ = 0;
    for (let dz = -1; dz <= 1; dz++) {
      for (let dy = -1; dy <= 1; dy++) {
        const middle = (((cellZ + dz) & mask) * side + ((cellY + dy) & mask)) * side + cellX;
        const first = starts[middle - 1],
          last = starts[middle + 2];
        checked += last - first;
        for (let j = 6 * first, end = 6 * last; j < end; j += 6) {
          const ox = sorted[j] - x,
            oy = sorted[j + 1] - y,
            oz = sorted[j + 2] - z;
          const closeness = 1 - (ox * ox + oy * oy + oz * oz);
          if (closeness > 0) {
            seen++;
            const push = closeness * closeness;
            awayX -= ox * push;
            awayY -= oy * push;
            awayZ -= oz * push;
            alongX += sorted[j + 3];
            alongY += sorted[j + 4];
            alongZ += sorted[j + 5];
            towardsX += ox;
            towardsY += oy;
            towardsZ += oz;
          }
        }
      }
    }
    neighbours[i] = seen - 1;
    checks[i] = checked - 1;
    const align = alignment / seen,
      cohere = cohesion / seen;
    wishes[3 * i] = awayX * separation + alongX * align + towardsX * cohere;
    wishes[3 * i + 1] = awayY * separation + alongY * align + towardsY * cohere;
    wishes[3 * i + 2] = awayZ * separation + alongZ * align + towardsZ * cohere;
  }

  /** The same in two passes, the first without a branch to mispredict: a further optimisation, made by hand. */
  function filterThenFollowRules(i) {
    const x = sorted[6 * i],
      y = sorted[6 * i + 1],
      z = sorted[6 * i + 2];
    const cellX = column(x),
      cellY = Math.floor(y) | 0,
      cellZ = Math.floor(z) | 0;
    let seen = 0,
      checked = 0;
    let awayX = 0,
      awayY = 0,
      awayZ = 0,
      alongX = 0,
      alongY = 0,
      alongZ = 0,
      towardsX = 0,
      towardsY = 0,
      towardsZ = 0;
    for (let dz = -1; dz <= 1; dz++) {
      for (let dy = -1; dy <= 1; dy++) {
        const middle = (((cellZ + dz) & mask) * side + ((cellY + dy) & mask)) * side + cellX;
        const first = starts[middle - 1],
          last = starts[middle + 2];
        checked += last - first;
        for (let j = 6 * first, end = 6 * last; j < end; j += 6) {
          const ox = sorted[j] - x,
            oy = sorted[j + 1] - y,
            oz = sorted[j + 2] - z;
          inSight[seen] = j;
          seen += (ox * ox + oy * oy + oz * oz < 1) | 0;
        }
      }
    }
    for (let k = 0; k < seen; k++) {
      const j = inSight[k];
      const ox = sorted[j] - x,
        oy = sorted[j + 1] - y,
        oz = sorted[j + 2] - z;
      const closeness = 1 - (ox * ox + oy * oy + oz * oz);
      const push = closeness * closeness;
      awayX -= ox * push;
      awayY -= oy * push;
      awayZ -= oz * push;
      alongX += sorted[j + 3];
      alongY += sorted[j + 4];
      alongZ += sorted[j + 5];
      towardsX += ox;
      towardsY += oy;
      towardsZ += oz;
    }
    neighbours[i] = seen - 1;
    checks[i] = checked - 1;
    const align = alignment / seen,
      cohere = cohesion / seen;
    wishes[3 * i] = awayX * separation + alongX * align + towardsX * cohere;
    wishes[3 * i + 1] = awayY * separation + alongY * align + towardsY * cohere;
    wishes[3 * i + 2] = awayZ * separation + alongZ * align + towardsZ * cohere;
  }

  const exit = (along, room) => Math.sqrt(Math.max(along * along + room, 0)) - along;

  function probeAndFly(i, hawkX, hawkY, hawkZ) {
    const x = sorted[6 * i],
      y = sorted[6 * i + 1],
      z = sorted[6 * i + 2];
    const hx = sorted[6 * i + 3],
      hy = sorted[6 * i + 4],
      hz = sorted[6 * i + 5];
    const fx = (x - hawkX) * perReach,
      fy = (y - hawkY) * perReach,
      fz = (z - hawkZ) * perReach;
    const fright = Math.max(1 - (fx * fx + fy * fy + fz * fz), 0) * fear;
    const wishX = wishes[3 * i] + fx * fright,
      wishY = wishes[3 * i + 1] + fy * fright,
      wishZ = wishes[3 * i + 2] + fz * fright;
    const forwards = wishX * hx + wishY * hy + wishZ * hz;
    let tx = wishX - hx * forwards,
      ty = wishY - hy * forwards,
      tz = wishZ - hz * forwards;
    const limit = sharpestTurn / Math.max(Math.sqrt(tx * tx + ty * ty + tz * tz), sharpestTurn);
    const level = Math.sqrt(hx * hx + hz * hz);
    const rx = level > 0 ? hz / level : 1,
      rz = level > 0 ? -hx / level : 0;
    const ux = hy * rz,
      uy = hz * rx - hx * rz,
      uz = -hy * rx;
    const room = radius * radius - (x * x + y * y + z * z);
    const onHeading = x * hx + y * hy + z * hz;
    const onRight = (x * rx + z * rz) * ASIDE,
      onUp = (x * ux + y * uy + z * uz) * ASIDE;
    const ahead = exit(onHeading, room);
    const right = exit(onHeading * AHEAD + onRight, room),
      left = exit(onHeading * AHEAD - onRight, room);
    const up = exit(onHeading * AHEAD + onUp, room),
      down = exit(onHeading * AHEAD - onUp, room);
    const nearest = Math.max(Math.min(ahead, right, left, up, down), reach / 16);
    const urgency = avoidance * Math.max(reach / nearest - 1, 0);
    const across = right - left,
      above = up - down;
    const size = Math.sqrt(across * across + above * above);
    const toRight = size > 0 ? (urgency * across) / size : urgency,
      toUp = size > 0 ? (urgency * above) / size : 0;
    tx = hx + (tx * limit + rx * toRight + ux * toUp) * dt;
    ty = hy + (ty * limit + uy * toUp) * dt;
    tz = hz + (tz * limit + rz * toRight + uz * toUp) * dt;
    const unit = 1 / Math.sqrt(tx * tx + ty * ty + tz * tz),
      stride = unit * speed * dt;
    headings[3 * i] = tx * unit;
    headings[3 * i + 1] = ty * unit;
    headings[3 * i + 2] = tz * unit;
    positions[3 * i] = x + tx * stride;
    positions[3 * i + 1] = y + ty * stride;
    positions[3 * i + 2] = z + tz * stride;
  }

  function prepare() {
    positions.set(start.positions);
    headings.set(start.headings);
    steps = 0;
  }

  function step() {
    const [hawkX, hawkY, hawkZ] = hawks[steps++];
    sort();
    if (filterFirst) for (let i = 0; i < count; i++) filterThenFollowRules(i);
    else for (let i = 0; i < count; i++) followRules(i);
    for (let i = 0; i < count; i++) probeAndFly(i, hawkX, hawkY, hawkZ);
  }

  /** As `Flocking.result` in boids.py. */
  function result() {
    prepare();
    step();
    const means = new Float64Array((6 * count) / BLOCK);
    for (let i = 0; i < 3 * count; i++) {
      const at = 6 * Math.floor(i / 3 / BLOCK) + (i % 3);
      means[at] += positions[i] / BLOCK;
      means[at + 3] += headings[i] / BLOCK;
    }
    const mean = (numbers) => numbers.reduce((total, number) => total + number) / count;
    return [mean(neighbours), mean(checks), ...means];
  }

  return { prepare, step, result };
}
