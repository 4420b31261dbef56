#!/usr/bin/env bash
# Regenerates results/. Run it on a quiet machine, with `pip install highspy python-sat` done.
# Usage: scripts/make_results.sh CORPORA ['NAME=COMMAND {}']...
# CORPORA is a folder laid out as docs/performance.md says. Each peer is already built, and prints one answer a line.
# {limit} in its command becomes the number of solutions to look for.
# LARGE_PEER, if set, is a command that solves a 16x16 from its standard input.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
corpora=${1:?give the folder of corpora}
shift
peers=("$@")
cargo build --release --manifest-path "$root/Cargo.toml"
export LANEDOKU=$root/target/release/lanedoku
results=$root/results

# bench MODE LIMIT ARGUMENT...
bench() {
    local mode=$1 limit=$2 versus=() peer
    shift 2
    for peer in "${peers[@]}"; do
        versus+=(--vs "${peer//\{limit\}/$limit}")
    done
    "$LANEDOKU" bench --mode "$mode" "${versus[@]}" -o "$results/$mode.md" --csv "$results/$mode.csv" "$@"
}

bench unique 2 --plot "$results/unique.svg" "$corpora"/9x9/{easy.txt,17_clue.txt,minimal_rated.tsv,top1465.txt} \
    "$corpora"/9x9/{hardest_11plus.txt,near_misses.txt,multi_solution.txt,sparse.txt}
bench count 1000000000 "$corpora/9x9/multi_solution.txt"


table=$(python3 "$root/scripts/time_cadical.py" ${LARGE_PEER:+--peer "$LARGE_PEER"} \
    "$corpora"/16x16/{magictour_top44.txt,janko_magazine.tsv:10,lloyd_amos_40.txt:10} \
    "$corpora"/16x16/{berthier_lowclue.tsv,rated_A-P.tsv,hex_0-9A-F.txt} \
    "$corpora"/../large/{16x16_small_proofs.txt:20,25x25_hard.txt} \
    "$corpora/25x25/lloyd_amos_45.txt:6" "$root/benches/hard_25x25.txt" "$corpora/pencilmark/hard.txt:10")
echo "$table" > "$results/cadical.csv"
