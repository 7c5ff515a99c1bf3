// Where each seat, its bet and its words go, on a stage of any shape.

/** For the player first, and then clockwise. Each is in pixels from the stage's middle. */
export function places(count, width, height, seat) {
  const across = (width - seat.width) / 2 - 4;
  const down = (height - seat.height) / 2 - 4;
  const spots = height > width * 0.9 ? inColumns(count, across, down) : onAnOval(count, Math.min(across, down * 2.1), down);
  return spots.map(([x, y]) => ({ x, y }));
}

/** On a phone the sides keep clear of the board, which takes nearly the whole width. */
function inColumns(count, across, down) {
  const onASide = Math.floor((count - 1) / 2);
  const heights = [[], [-0.42], [0.48, -0.48], [0.72, 0.02, -0.68], [0.8, 0.28, -0.24, -0.76]][onASide];
  const left = heights.map((share) => [-across, share * down]);
  const right = left.map(([x, y]) => [-x, y]).reverse();
  return [[0, down], ...left, ...(count % 2 ? [] : [[0, -down]]), ...right];
}

/** At equal distances round a shape between an ellipse and a rectangle. */
function onAnOval(count, across, down) {
  const STEPS = 360;
  const bulge = (value) => Math.sign(value) * Math.abs(value) ** 0.72;
  const points = Array.from({ length: STEPS + 1 }, (_, step) => {
    const angle = (2 * Math.PI * step) / STEPS;
    return [-across * bulge(Math.sin(angle)), down * bulge(Math.cos(angle))];
  });
  let length = 0;
  const along = points.map(([x, y], at) => {
    const [fromX, fromY] = points[Math.max(at - 1, 0)];
    return (length += Math.hypot(x - fromX, y - fromY));
  });
  return Array.from({ length: count }, (_, at) => points[along.findIndex((far) => far >= (length * at) / count - 1e-6)]);
}

/** Just outside a seat, toward the middle, and never on the board or the player's larger cards. */
export function betPlace({ x, y }, seat, board) {
  const besideIt = Math.abs(y) < board.reach * 0.88 && Math.abs(x) > seat.width;
  if (!besideIt) return { x: x * 0.82, y: y - Math.sign(y) * (seat.height * (y > 0 && Math.abs(x) < 1 ? 0.68 : 0.5) + 14) };
  const bet = { x: x - Math.sign(x) * (seat.width / 2 + 32), y: y * 0.85 };
  const onTheBoard = Math.abs(bet.x) < board.width / 2 + 30 && Math.abs(bet.y) < board.height / 2 + 10;
  return onTheBoard ? { x: bet.x, y: (y < 0 ? -1 : 1) * (board.height / 2 + 10) } : bet;
}

/** A place on each side of a plate, kept on the stage, with how much of the `busy` boxes it would hide. */
export function bubblePlaces(width, height, plate, stage, busy) {
  const [middleX, middleY] = [plate.left + plate.width / 2, plate.top + plate.height / 2];
  return Object.entries({
    above: [middleX - width / 2, plate.top - height - 10],
    right: [plate.right + 10, middleY - height / 2],
    left: [plate.left - width - 10, middleY - height / 2],
    below: [middleX - width / 2, plate.bottom + 10],
  }).map(([side, [x, y]]) => {
    const left = Math.max(stage.left + 4, Math.min(x, stage.right - width - 4));
    const top = Math.max(stage.top + 4, Math.min(y, stage.bottom - height - 4));
    const over = (box) =>
      Math.max(Math.min(box.right, left + width) - Math.max(box.left, left), 0) *
      Math.max(Math.min(box.bottom, top + height) - Math.max(box.top, top), 0);
    return { side, left, top, hidden: busy.reduce((sum, box) => sum + over(box), 3 * over(plate)) };
  });
}
