//! Every operation of every back end against its scalar meaning.

use super::*;
use crate::values::random::Random;
use std::io::Write;

/// The back ends of this CPU. The others are named, past the harness's capture, so that a skip is always seen.
fn backends() -> impl Iterator<Item = Backend> {
    let test = std::thread::current().name().unwrap_or("a test").to_owned();
    for backend in Backend::ALL.into_iter().filter(|backend| !backend.is_available()) {
        writeln!(std::io::stderr(), "SKIPPED {test}: on {backend} only, which this CPU lacks").unwrap();
    }
    Backend::available()
}

struct Operations(Random);

fn lanes<I: Isa>(vector: I::Vector) -> Vec<u16> {
    let mut values = vec![0; I::LANES];
    vector.store(&mut values);
    values
}

impl Task for Operations {
    type Output = ();

    fn run<I: Isa>(mut self, isa: I) {
        let edges = [0, 0, 1, 0x7fff, 0x8000, 0xffff];
        let mut draw = |count: usize| -> Vec<u16> {
            (0..count).map(|_| edges.get(self.0.below(12)).copied().unwrap_or(self.0.next() as u16)).collect()
        };
        let (first, second) = (draw(I::LANES), draw(I::LANES));
        let table: [u16; 16] = draw(16).try_into().unwrap();
        let (a, b) = (isa.load(&first), isa.load(&second));
        let same = |name: &str, vector: I::Vector, scalar: &dyn Fn(u16, u16) -> u16| {
            let expected: Vec<u16> = first.iter().zip(&second).map(|(&a, &b)| scalar(a, b)).collect();
            assert_eq!(lanes::<I>(vector), expected, "{name} of {first:x?} and {second:x?}");
        };
        same("and", a & b, &|a, b| a & b);
        same("or", a | b, &|a, b| a | b);
        same("xor", a ^ b, &|a, b| a ^ b);
        same("add", a + b, &u16::wrapping_add);
        same("sub", a - b, &u16::wrapping_sub);
        same("without", a.without(b), &|a, b| a & !b);
        same("min", a.min(b), &Ord::min);
        same("max", a.max(b), &Ord::max);
        same("saturating_sub", a.saturating_sub(b), &u16::saturating_sub);
        same("shift_left", a.shift_left(3), &|a, _| a << 3);
        same("shift_right", a.shift_right(4), &|a, _| a >> 4);
        same("equals", a.equals(b), &|a, b| u16::from(a == b) * 0xffff);
        same("exceeds", a.exceeds(b), &|a, b| u16::from(a as i16 > b as i16) * 0xffff);
        same("where_any", a.where_any(b & isa.splat(0x7fff)), &|a, b| a * u16::from(b & 0x7fff != 0));
        let rest = |a: u16, b: u16| if a & !b & 0x7fff == 0 { a & 0x7fff } else { a & !b & 0x7fff };
        same("narrowed", (a & isa.splat(0x7fff)).narrowed(b), &rest);
        same("majority", a.majority(b, isa.splat(0x0ff0)), &|a, b| a & b & 0xf00f | (a | b) & 0x0ff0);
        same("count", a.count(), &|a, _| a.count_ones() as u16);
        for shift in 4..=10 {
            let counts = (a & isa.splat(NINE_BITS)).count_nine(shift);
            same("count_nine", counts, &|a, _| ((a & NINE_BITS).count_ones() as u16) << shift);
        }
        same("look_up", (a & isa.splat(15)).look_up(&table), &|a, _| table[usize::from(a & 15)]);

        let (bytes, indices) = (table.map(|value| value as u8), table.map(|value| (value >> 8) as u8 % 16));
        assert_eq!(isa.pick(bytes, indices), indices.map(|index| bytes[usize::from(index)]));

        for (rows, columns) in (0..3).flat_map(|rows| (0..3).map(move |columns| (rows, columns))) {
            let mut expected = table;
            expected[..12].rotate_left(4 * rows);
            expected.chunks_mut(4).for_each(|row| row[..3].rotate_left(columns));
            assert_eq!(isa.turn(table, rows, columns), expected);
        }

        let (mut patched, mut expected, lane) = (a, first.clone(), usize::from(table[0]) % I::LANES);
        assert_eq!(a.get(lane), first[lane]);
        patched.set(lane, table[1]);
        expected[lane] = table[1];
        assert_eq!(lanes::<I>(patched), expected);

        let mut bytes = vec![0; I::LANES];
        a.shift_right(8).store_bytes(&mut bytes);
        assert_eq!(bytes, first.iter().map(|a| (a >> 8) as u8).collect::<Vec<_>>());
        same("load_bytes", isa.load_bytes(&bytes), &|a, _| a >> 8);
        let equal: u32 = (0..I::LANES).map(|lane| u32::from(first[lane] == second[lane]) << lane).sum();
        assert_eq!(a.equals(b).mask(), equal);

        let (groups, rows) = (1 + usize::from(table[2] % 8), draw(64 * I::LANES));
        let starts = std::array::from_fn(|lane| (64 * ((5 * lane + 3) % I::LANES)) as u32);
        let mut vectors = vec![[isa.splat(0); 8]; groups];
        isa.gather(&rows, &starts, &mut vectors);
        for (index, &vector) in vectors.as_flattened().iter().enumerate() {
            let column: Vec<u16> = starts[..I::LANES].iter().map(|&start| rows[start as usize + index]).collect();
            assert_eq!(lanes::<I>(vector), column);
        }
        let mut restored = vec![0; rows.len()];
        isa.scatter(&vectors, &starts, &mut restored);
        for (restored, row) in restored.chunks(64).zip(rows.chunks(64)) {
            assert_eq!(restored[..8 * groups], row[..8 * groups]);
            assert!(restored[8 * groups..].iter().all(|&value| value == 0));
        }
    }
}

#[test]
fn operations_match_their_scalar_meaning() {
    for backend in backends() {
        for seed in 0..500 {
            Engine::new(backend).unwrap().enter(Operations(Random::new(seed, 0)));
        }
    }
}

struct RowPastTheEnd;

impl Task for RowPastTheEnd {
    type Output = ();

    fn run<I: Isa>(self, isa: I) {
        let mut starts = [0; MAX_LANES];
        starts[I::LANES - 1] = 1;
        isa.scatter(&[[isa.splat(0); 8]], &starts, &mut [0; 8]);
    }
}

#[test]
fn a_row_past_the_end_panics() {
    for backend in backends() {
        assert!(std::panic::catch_unwind(|| Engine::new(backend).unwrap().enter(RowPastTheEnd)).is_err(), "{backend}");
    }
}
