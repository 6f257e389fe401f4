// How each game looks and is explained. What may be played is for the server to say.

import { NestPlay } from "./nests.js";
import { fullNest, stone } from "./pieces.js";
import { StonePlay } from "./stones.js";

function fading(title, blurb, count, nextOne, emblem) {
  return {
    title,
    blurb,
    Play: StonePlay,
    hasRounds: true,
    emblem,
    mark: (seat) => ["heart", "cross"][seat],
    rules: ({ fade, anchor, flame }) => [
      `Take turns to place a stone. ${count} in a row wins the round.`,
      `You have only ${count.toLowerCase()} stones. When you place a ${nextOne}, your oldest sinks.`,
      fade === "hidden" ? "The fade is hidden: remember which stone goes next." : "The cracked stone goes next, so it cannot be part of your next line.",
      anchor === "on" && "Once a match you may anchor the stone that you place. It stays for the whole round.",
      `The loser starts the next round.${flame === "off" ? "" : " Two wins in a row light your flame."}`,
    ],
  };
}

export const GAMES = {
  fading: fading("Fading Tic Tac Toe", "Old stones sink", "Three", "fourth", () => [
    stone(0, "heart", { cracked: true }),
    stone(1, "cross"),
    stone(0, "heart"),
  ]),
  tackle: {
    title: "Triple Tackle Toe",
    blurb: "2 to 4 players",
    Play: NestPlay,
    emblem: () => [fullNest(0, 3, 1), fullNest(2, 0, 3), fullNest(1, 2, 0)],
    rules: () => [
      "Each cup takes one small dot, one medium triangle and one big square. You have three of each.",
      "Pick a size, then a cup.",
      "Win with a line of one size, a line that runs small, medium, big, or all three sizes in one cup.",
      "Once a game you may Tackle instead: move a piece of yours to another cup.",
      "A player who cannot move is skipped. If nobody can, it is a draw.",
    ],
  },
  fading4: fading("Fading 4×4", "Four in a row", "Four", "fifth", () => [
    stone(1, "cross", { cracked: true }),
    stone(0, "heart"),
    stone(1, "cross"),
    stone(0, "heart"),
  ]),
  classic: {
    title: "Classic",
    blurb: "Plain tic-tac-toe",
    Play: StonePlay,
    emblem: () => [stone(0, "cross"), stone(1, "ring"), stone(0, "cross")],
    mark: (seat, starter = 0) => (seat === starter ? "cross" : "ring"),
    rules: () => [
      "Take turns to place a stone. Whoever starts has the crosses.",
      "Three in a row wins, and a full board is a draw.",
      "Each new game, the other player starts.",
    ],
  },
};
