import easy from "../../../datasets/easy.txt";
import hard from "../../../datasets/hard.txt";
import multiple from "../../../datasets/multiple.txt";
import unsolvable from "../../../datasets/unsolvable.txt";

/** The bundled datasets, dealt together, with a little of all that can be wrong in a real file. */
export function exampleFile(): File {
  const [easies, hards, multiples, unsolvables] = [easy, hard, multiple, unsolvable].map((set) =>
    set.trim().split("\n"),
  );
  const lines = easies.flatMap((puzzle, index) => [
    puzzle,
    hards[index],
    ...(index % 8 === 1 ? [multiples[index >> 3]] : []),
    ...(index % 16 === 3 ? [unsolvables[index >> 4]] : []),
    ...(index % 100 === 4 ? [puzzle.slice(0, 70)] : []),
  ]);
  return new File([lines.join("\n"), "\n"], "example.txt");
}
