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
    name: "A killer",
    text: ".Cage~8~R1C1~R2C1.Cage~17~R1C2~R1C3~R1C4.Cage~5~R1C5~R2C5.Cage~6~R1C6~R1C7.Cage~15~R1C8~R2C7~R2C8.Cage~13~R1C9~R2C9.Cage~23~R2C2~R3C1~R3C2~R3C3~R4C3.Cage~23~R2C3~R2C4~R3C4~R4C4.Cage~13~R2C6~R3C5~R3C6.Cage~24~R3C7~R3C8~R3C9~R4C7.Cage~11~R4C1~R4C2.Cage~11~R4C5~R4C6.Cage~11~R4C8~R4C9.Cage~18~R5C1~R5C2~R5C3.Cage~12~R5C4~R5C5.Cage~23~R5C6~R6C5~R6C6~R7C5.Cage~15~R5C7~R6C7.Cage~5~R5C8~R5C9.Cage~6~R6C1~R7C1.Cage~14~R6C2~R6C3~R7C2.Cage~18~R6C4~R7C4~R8C4~R8C5.Cage~14~R6C8~R6C9~R7C9.Cage~11~R7C3~R8C3.Cage~23~R7C6~R7C7~R7C8~R8C8.Cage~17~R8C1~R9C1.Cage~3~R8C2~R9C2.Cage~15~R8C6~R8C7~R9C6.Cage~8~R8C9~R9C9.Cage~18~R9C3~R9C4~R9C5.Cage~5~R9C7~R9C8",
  },
  {
    name: "One with lines, cages and dots",
    text: ".~R4C5_6~R6C7_7~R8C3_5~R8C7_2~R9C9_3.Thermo~R6C2~R5C2~R4C2~R4C3.Thermo~R2C9~R3C9~R3C8~R3C7.Thermo~R9C7~R9C6~R9C5~R9C4.Arrow~R5C9~R6C9~R6C8.Arrow~R7C3~R8C3~R8C2.Arrow~R1C1~R1C2~R1C3.Whisper~5~R3C6~R3C5~R3C4~R2C4.Whisper~5~R2C3~R2C2~R2C1~R3C1.Renban~R4C6~R4C7~R5C7~R5C6.Renban~R7C4~R7C5~R6C5~R5C5.Cage~24~R9C8~R8C8~R8C9.Cage~21~R6C1~R7C1~R7C2.Cage~20~R2C6~R2C7~R1C7.Cage~7~R9C1~R9C2~R9C3.BlackDot~R8C7~R7C7.BlackDot~R7C6~R8C6.BlackDot~R6C3~R6C4.WhiteDot~R5C8~R4C8.WhiteDot~R5C4~R5C3.WhiteDot~R1C8~R2C8",
  },
  {
    name: "A 16×16",
    text: ".A.3.D.7C5.28.......2.4.8..9...B..2....93.1B.7.5.5....E...6.F..C.6A..2..EB7....9.C4..A.B..G..3.71.8.9.3.FCAD2.5..G3.C7FE.....A....5.....G984.26..2.16EG4.D.F.C.84.G..9..B.C..FD.A....BCD..E..5G.G..8.3...4....7.E.F.AC.G2....D..2...E..F.7.A.......AD.726.3.C.B.",
  },
];
