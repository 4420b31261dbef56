#!/usr/bin/env bash
# Makes datasets of the same kinds as the bundled ones.
# Usage: scripts/make_datasets.sh FOLDER      LANEDOKU names the binary, if it is already built.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
out=${1:?give a folder for the datasets}
if [[ -z ${LANEDOKU:-} ]]; then
    cargo build --release --manifest-path "$root/Cargo.toml"
    LANEDOKU=$root/target/release/lanedoku
fi

"$LANEDOKU" generate -q -n 1000 --seed 1 --rating 1.2..1.5 -o "$out/easy.txt"
"$LANEDOKU" generate -q -n 1000 --seed 2 --rating '>4.4' -o "$out/hard.txt"

# A minimal puzzle without one of its clues has several solutions.
"$LANEDOKU" generate -q -n 500 --seed 3 | sed 's/[1-9]/./' > "$out/multiple.txt"

# A unique puzzle with a clue that its solution lacks has none. The clue clashes with no other, so it takes a search.
"$LANEDOKU" generate -q -n 500 --seed 4 | "$LANEDOKU" solve -q --format tdoku | awk -F: '
    function at(cell) { return substr($1, cell + 1, 1) }
    function clashes(cell, digit,    row, column, corner, i) {
        row = int(cell / 9); column = cell % 9; corner = (row - row % 3) * 9 + column - column % 3
        for (i = 0; i < 9; i++)
            if (at(row * 9 + i) == digit "" || at(i * 9 + column) == digit "" || at(corner + int(i / 3) * 9 + i % 3) == digit "")
                return 1
        return 0
    }
    {
        for (cell = 0; cell < 81; cell++)
            for (digit = 1; digit <= 9; digit++)
                if (at(cell) == "." && substr($3, cell + 1, 1) != digit "" && !clashes(cell, digit)) {
                    print substr($1, 1, cell) digit substr($1, cell + 2)
                    next
                }
    }' > "$out/unsolvable.txt"
