import type { ReadOptions } from "../../package/types.js";

export const EXAMPLES: { name: string; text: string; options?: ReadOptions }[] = [
  { name: "A hard one", text: "...2...76..8.7.3......3698.5......376...5...978......4.4682......7.6.4..25...1..." },
  {
    name: "One that needs chains",
    text: ".3.....6.....42..56.2.5...17...8..4.......7.2.....5.....6.....85...17...1.3....7.",
  },
  {
    name: "One of the hardest known",
    text: "..3....8..5.1....66....74....8.9..4.7....5....1.6..8.....9...2.....2...8..2...3.4",
  },
  {
    name: "One with a misprint",
    text: "6.7...9..458..2....9.4.68.......3.4..49...78..8.2.......41.7.5....9..173..1...4.6",
  },
  {
    name: "One that lacks a clue",
    text: "..7......3.591..7.8..4..95......74.3..4...5..5.13......92..4..5.5..812.9...2..7..",
  },
  {
    name: "A jigsaw",
    text: "2.416............6...3..194...5.2.7.52.4.6.19.7.8.3...962..4...3............893.2",
    options: { regions: "AAABBBCCCAAABBBCCCAADBBBCCFADDEEECFFDDDEEEFFFDDGEEEFFIDGGHHHFIIGGGHHHIIIGGGHHHIII" },
  },
  {
    name: "A 16×16",
    text: ".A.3.D.7C5.28.......2.4.8..9...B..2....93.1B.7.5.5....E...6.F..C.6A..2..EB7....9.C4..A.B..G..3.71.8.9.3.FCAD2.5..G3.C7FE.....A....5.....G984.26..2.16EG4.D.F.C.84.G..9..B.C..FD.A....BCD..E..5G.G..8.3...4....7.E.F.AC.G2....D..2...E..F.7.A.......AD.726.3.C.B.",
  },
];
