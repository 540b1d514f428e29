// The flow-field lab's algorithm, with a typed array for each field and no ECS.
const UNREACHED = 2147483647;

function means(xs, ys, size) {
  const found = [];
  for (let first = 0; first < xs.length; first += size) {
    const mean = (values) => values.subarray(first, first + size).reduce((sum, value) => sum + value, 0) / size;
    found.push(mean(xs), mean(ys));
  }
  return found;
}

function flood(open, steps, queue, side, goal) {
  steps.fill(UNREACHED);
  steps[goal] = 0;
  queue[0] = goal;
  let tail = 1;
  for (let head = 0; head < tail; head++) {
    const cell = queue[head];
    const further = steps[cell] + 1;
    let next = cell - 1;
    if (steps[next] === UNREACHED && open[next] !== 0) {
      steps[next] = further;
      queue[tail++] = next;
    }
    next = cell + 1;
    if (steps[next] === UNREACHED && open[next] !== 0) {
      steps[next] = further;
      queue[tail++] = next;
    }
    next = cell - side;
    if (steps[next] === UNREACHED && open[next] !== 0) {
      steps[next] = further;
      queue[tail++] = next;
    }
    next = cell + side;
    if (steps[next] === UNREACHED && open[next] !== 0) {
      steps[next] = further;
      queue[tail++] = next;
    }
  }
}

function point(steps, towardsX, towardsY, side) {
  for (let i = side; i < side * side - side; i++) {
    const here = steps[i];
    const x = steps[i - 1] < here ? -1 : steps[i + 1] < here ? 1 : 0;
    const y = steps[i - side] < here ? -1 : steps[i + side] < here ? 1 : 0;
    const scale = here === UNREACHED ? 0 : x === 0 || y === 0 ? 1 : Math.SQRT1_2;
    towardsX[i] = x * scale;
    towardsY[i] = y * scale;
  }
}

function follow(xs, ys, vxs, vys, towardsX, towardsY, open, side, speed, agility, dt) {
  const share = agility * dt;
  for (let i = 0; i < xs.length; i++) {
    const x = xs[i];
    const y = ys[i];
    const row = (y | 0) * side;
    const cell = row + (x | 0);
    let vx = vxs[i];
    let vy = vys[i];
    vx += (towardsX[cell] * speed - vx) * share;
    vy += (towardsY[cell] * speed - vy) * share;
    const length = Math.sqrt(vx * vx + vy * vy);
    const limit = length > speed ? speed / length : 1;
    vx *= limit;
    vy *= limit;
    vxs[i] = vx;
    vys[i] = vy;
    let nextX = x + vx * dt;
    let nextY = y + vy * dt;
    if (open[row + (nextX | 0)] === 0) nextX = x;
    if (open[(nextY | 0) * side + (nextX | 0)] === 0) nextY = y;
    xs[i] = nextX;
    ys[i] = nextY;
  }
}

export function following({ side, ground, graves, goal, speed, agility, dt, block, rebuild }) {
  const open = Uint8Array.from(ground);
  const [steps, queue] = [0, 1].map(() => new Int32Array(side * side));
  const [towardsX, towardsY] = [0, 1].map(() => new Float32Array(side * side));
  const [xs, ys, vxs, vys] = [0, 1, 2, 3].map(() => new Float32Array(graves.length / 2));
  const build = () => {
    flood(open, steps, queue, side, goal);
    point(steps, towardsX, towardsY, side);
  };
  build();
  return {
    prepare() {
      for (let i = 0; i < xs.length; i++) {
        xs[i] = graves[2 * i];
        ys[i] = graves[2 * i + 1];
      }
      vxs.fill(0);
      vys.fill(0);
    },
    step() {
      if (rebuild) build();
      follow(xs, ys, vxs, vys, towardsX, towardsY, open, side, speed, agility, dt);
    },
    result: () => [...means(towardsX, towardsY, side), ...means(xs, ys, block)],
  };
}
