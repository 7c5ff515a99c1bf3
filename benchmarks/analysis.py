"""`analyze_hand` against poker-extval under Node: python -m benchmarks.analysis [FOLDER]

npm fetches the peer into a temporary folder, unless FOLDER is a copy of the package.
"""

import json
import random
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.rounds import Timed, compare, per_second, rate, report
from poker_ai.cards import CODES
from poker_ai.hands import analyze_hand

HANDS = 3000

# One process serves every round, so that its compiler is warm. Each side reads one flag of every entry.
PEER = """
const { HandEvaluator } = require(process.argv[1]);
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const hands = JSON.parse(line), start = performance.now();
  let pairs = 0;
  for (const hand of hands)
    for (const entry of Object.values(new HandEvaluator(hand).evaluation)) pairs += entry.isPair;
  console.log(JSON.stringify([(performance.now() - start) / 1000, pairs]));
});
"""


def deal(number):
    shuffler = random.Random(number)
    return [shuffler.sample(CODES[:52], 7) for _ in range(HANDS)]


def ours(number):
    hands = deal(number)

    def work():
        pairs = 0
        for hand in hands:
            for entry in analyze_hand(hand).values():
                pairs += entry.is_pair
        return len(hands)

    return work


def fetch(folder):
    npm = shutil.which("npm")
    command = [npm, "install", "--silent", "--ignore-scripts", "--prefix", folder, "poker-extval"]
    fetched = npm and subprocess.run(command, check=False).returncode == 0
    return Path(folder, "node_modules", "poker-extval") if fetched else None


def against(package):
    command = ["node", "-e", PEER, str(package)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as node:

        def theirs(number):
            def work():
                print(json.dumps(deal(number)), file=node.stdin, flush=True)
                return Timed(HANDS, json.loads(node.stdout.readline())[0])

            return work

        return report([compare("`analyze_hand`, seven cards", ours, theirs, peer="poker-extval", target=3)])


def main():
    with tempfile.TemporaryDirectory() as folder:
        package = Path(sys.argv[1]).resolve() if sys.argv[1:] else fetch(folder)
        if package:
            return not against(package)
    alone = per_second([rate(ours, number) for number in range(12)][1:])
    return f"npm could not fetch poker-extval, so there is no ratio. analyze_hand alone: {alone}."


if __name__ == "__main__":
    sys.exit(main())
