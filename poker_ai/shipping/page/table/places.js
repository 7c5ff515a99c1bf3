// Where each seat and its words go.

// The twelve cells round the edge of the stage's grid, as [row, column], clockwise from the bottom.
const WIDE = [[3, 3], [3, 2], [3, 1], [2, 1], [1, 1], [1, 2], [1, 3], [1, 4], [1, 5], [2, 5], [3, 5], [3, 4]];
const UPRIGHT = [[5, 2], [5, 1], [4, 1], [3, 1], [2, 1], [1, 1], [1, 2], [1, 3], [2, 3], [3, 3], [4, 3], [5, 3]];
// Those that are taken on the left, by the number of seats. The right mirrors it.
const ON_THE_LEFT = [[], [], [], [4], [3], [2, 4], [2, 4], [1, 3, 5], [1, 3, 5], [1, 2, 4, 5], [1, 2, 4, 5]];

/** For the player first, and then clockwise. */
export function places(count) {
  const left = ON_THE_LEFT[count];
  const cells = [0, ...left, ...(count % 2 ? [] : [6]), ...left.map((cell) => 12 - cell).reverse()];
  return cells.map((cell) => {
    const [row, column] = WIDE[cell];
    const edge = row === 2 ? (column === 1 ? "left" : "right") : row === 1 ? "top" : "bottom";
    const side = row !== 2 && [1, 5].includes(column) ? `${edge} corner` : edge;
    return { side, wide: WIDE[cell].join(" / "), upright: UPRIGHT[cell].join(" / ") };
  });
}

/** A place on each side of a `plate`, above or below the `whole` of its seat, kept on the stage, with how much of the `busy` boxes it would hide. */
export function bubblePlaces(width, height, plate, whole, stage, busy) {
  const [middleX, middleY] = [plate.left + plate.width / 2, plate.top + plate.height / 2];
  return Object.entries({
    above: [middleX - width / 2, whole.top - height - 8],
    right: [plate.right + 10, middleY - height / 2],
    left: [plate.left - width - 10, middleY - height / 2],
    below: [middleX - width / 2, whole.bottom + 8],
  }).map(([side, [x, y]]) => {
    const left = Math.max(stage.left + 4, Math.min(x, stage.right - width - 4));
    const top = Math.max(stage.top + 4, Math.min(y, stage.bottom - height - 4));
    const over = (box) =>
      Math.max(Math.min(box.right, left + width) - Math.max(box.left, left), 0) *
      Math.max(Math.min(box.bottom, top + height) - Math.max(box.top, top), 0);
    return { side, left, top, hidden: busy.reduce((sum, box) => sum + over(box), 3 * over(plate)) };
  });
}
