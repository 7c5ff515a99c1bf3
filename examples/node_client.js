// Plays a whole match as the seat "you", from Node, through `poker-ai serve`.
//
//     node examples/node_client.js [SCENE] [SEED]
//
// It needs no packages. Set POKER_AI to a bundle's `serve`, or to the command if `poker-ai` is not on the PATH.

"use strict";

const { spawn } = require("node:child_process");
const { createInterface } = require("node:readline");

const SEAT = "you";
const FRAME = 0.25; // seconds of game time

/** The other process. `send` resolves to the events that its line caused. */
class Bridge {
  constructor(args) {
    const command = process.env.POKER_AI || "poker-ai";
    this.child = spawn(command, ["serve", ...args], { stdio: ["pipe", "pipe", "inherit"] });
    this.child.on("error", (error) => console.error(`Cannot start ${command}: ${error.message}`));
    this.child.stdin.on("error", () => {}); // `send` reports it, when the output ends
    this.lines = createInterface({ input: this.child.stdout })[Symbol.asyncIterator]();
  }

  async send(event, data = {}) {
    this.child.stdin.write(JSON.stringify({ event, data }) + "\n");
    const events = [];
    for (;;) {
      const { value, done } = await this.lines.next();
      if (done) throw new Error("The bridge has stopped.");
      const message = JSON.parse(value);
      if (message.event === "world.idle") return events;
      events.push(message);
    }
  }

  close() {
    this.child.stdin.end();
  }
}

/** Where a real game would wait for a click. */
function choose({ actions, context }) {
  const [first, second] = context.holeCards.map((card) => card.split("_of_")[0]);
  const board = context.communityCards.map((card) => card.split("_of_")[0]);
  const paired = first === second || board.includes(first) || board.includes(second);
  if (paired && actions.includes("raise")) {
    const raiseTo = Math.min(context.maxRaiseTo, Math.max(context.minRaiseTo, context.pot));
    return { action: "raise", raiseTo };
  }
  if (actions.includes("check")) return { action: "check" };
  return { action: paired || context.costToCall <= context.pot / 2 ? "call" : "fold" };
}

async function playMatch(bridge) {
  let hand = 0;
  let next = ["poker.dealRequest"];
  for (;;) {
    const events = await bridge.send(...next);
    next = ["world.update", { dt: FRAME }]; // unless something is asked of us, let the NPCs think
    for (const { event, data } of events) {
      switch (event) {
        case "poker.handStarted":
          hand = data.hand;
          break;
        case "poker.actionRequired": // private, so it is ours
          next = ["poker.turnAction", { ...choose(data), turnId: data.turnId }];
          break;
        case "poker.waiting":
          next = ["poker.continue"];
          break;
        case "poker.handOver":
          console.log(`Hand ${hand}: ${data.winnerId} wins. You have ${data.stacks[SEAT]}.`);
          next = ["poker.dealRequest"];
          break;
        case "poker.matchOver":
          return data.standings;
        case "poker.rejected":
        case "poker.error":
          console.error(`${event}: ${data.reason ?? data.message}`);
          break;
      }
    }
  }
}

async function main() {
  const [scene = "tournament", seed] = process.argv.slice(2);
  const bridge = new Bridge([scene, "--seat", SEAT, ...(seed ? ["--seed", seed] : [])]);
  try {
    console.log(`Standings: ${(await playMatch(bridge)).join(", ")}`);
  } catch (error) {
    console.error(error.message);
    process.exitCode = 1;
  } finally {
    bridge.close();
  }
}

main();
