//! Fields that a program gives to a batch of its own making.

use super::batch::Batch;
use super::field::{Field, Fields, Schema, Value};
use super::origin::{Origin, Place};
use lanedoku_core::{Error, Puzzle};
use std::sync::Arc;

struct Listed {
    schema: Schema,
    columns: Vec<Vec<Value<'static>>>,
}

impl Origin for Listed {
    fn schema(&self) -> &Schema {
        &self.schema
    }

    fn fields<'a>(&'a self, place: Place, fields: &mut Fields<'a>) {
        fields.named.extend(self.columns.iter().map(|column| Field::Value(column[place.start as usize].borrowed())));
    }

    fn text(&self, _: Place) -> &[u8] {
        &[]
    }

    fn stored_solution(&self, place: Place, puzzle: &Puzzle) -> Option<Vec<u8>> {
        let stored = &self.columns[self.schema.solution.as_ref()?.start][place.start as usize];
        let damaged = || vec![0; puzzle.cells().len()];
        (!stored.to_string().is_empty()).then(|| stored.grid_for(puzzle, 0).unwrap_or_else(damaged))
    }
}

impl Batch {
    /// Gives the records fields, once they have all been pushed: a name, and a value for each record. The puzzle comes
    /// before them, as the field `puzzle`. `solution` names the field that stores solutions, if one does.
    ///
    /// ```
    /// use lanedoku::{Batch, Value};
    ///
    /// let mut batch = Batch::default();
    /// batch.push(1, "1.....2..3.....4".parse());
    /// batch.set_fields(vec![("id".into(), vec![Value::Integer(7)])], None)?;
    /// assert_eq!(batch.field_names(), ["puzzle", "id"]);
    /// assert_eq!(batch.get(0).unwrap().values()[1], Value::Integer(7));
    /// # Ok::<(), lanedoku::Error>(())
    /// ```
    pub fn set_fields(
        &mut self,
        fields: Vec<(String, Vec<Value<'static>>)>,
        solution: Option<&str>,
    ) -> Result<(), Error> {
        if self.has_origin() {
            return Err(Error::bad_argument("these records have fields already"));
        }
        let spelt = |puzzle: Puzzle| Value::Text(puzzle.to_string().into());
        let puzzles = self.iter().map(|record| record.to_puzzle().map_or(Value::Null, spelt));
        let mut listed = Listed { schema: Schema::bare(), columns: vec![puzzles.collect()] };
        for (name, values) in fields {
            if values.len() != self.len() {
                return Err(Error::bad_argument(format!("{name:?} has {} values for {}", values.len(), self.len())));
            } else if listed.schema.names.contains(&name) {
                return Err(Error::bad_argument(format!("two fields are named {name:?}")));
            }
            listed.schema.names.push(name);
            listed.columns.push(values);
        }
        listed.schema.solution = solution.map(|name| listed.schema.field(name)).transpose()?.map(|at| at..at + 1);
        self.set_origin(Arc::new(listed));
        Ok(())
    }
}
