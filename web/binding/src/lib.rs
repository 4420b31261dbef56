//! lanedoku as a WebAssembly module. Its one export takes a request as JSON, and translates it for the library.

mod files;
mod host;
mod single;
mod values;

use files::{Label, Opening, Output};
use host::Channel;
use lanedoku_core::{Error, Stop};
use serde::Deserialize;
use serde_json::{Value, json};
use values::{Input, Reading};
use web_time::Instant;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Request {
    call: Call,
    /// In milliseconds.
    time_limit: Option<f64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Call {
    Read(Input, Reading),
    Solve(Input),
    Count(Input, Option<u64>),
    Estimate(Input),
    Rate(Input),
    Grade(Input),
    Repairs(Input),
    Explain(Input, single::Route),
    Notate(Input, single::Notation),
    Setting(Input),
    Svg(Input, Option<Vec<u8>>),
    Generate(single::Wish),
    Measures,
    Open(Opening),
    Next(usize, bool),
    Rows(Opening, Vec<u64>, Vec<String>),
    Write(Label, Output),
    Survey(Label, Vec<String>, bool),
}

fn answer(request: &[u8], parcel: Vec<u8>) {
    std::panic::set_hook(Box::new(|panic| {
        Channel::Failure.send_json(&json!({"kind": "internal", "reason": panic.to_string(), "remedies": []}));
    }));
    match serde_json::from_slice(request).map_err(Error::bad_argument).and_then(|request| perform(request, parcel)) {
        Ok(reply) => Channel::Reply.send_json(&reply),
        Err(error) => Channel::Failure.send_json(&values::fault(&error)),
    }
}

fn perform(Request { call, time_limit }: Request, parcel: Vec<u8>) -> Result<Value, Error> {
    let start = Instant::now();
    let stop = time_limit.map_or(Stop::NEVER, |most| Stop::when(move || start.elapsed().as_secs_f64() * 1e3 > most));
    match call {
        Call::Read(input, reading) => Ok(values::puzzle(&input.read(&reading)?)),
        Call::Solve(input) => Ok(single::solve(&input.puzzle()?, stop)),
        Call::Count(input, limit) => single::count(&input.puzzle()?, limit, stop),
        Call::Estimate(input) => Ok(single::estimate(&input.puzzle()?, &stop)),
        Call::Rate(input) => single::rate(&input.puzzle()?, stop),
        Call::Grade(input) => single::grade(&input.puzzle()?, stop),
        Call::Repairs(input) => single::repairs(&input.puzzle()?, stop),
        Call::Explain(input, route) => Ok(single::explain(&input.puzzle()?, &route, stop)),
        Call::Notate(input, notation) => single::notate(&input.puzzle()?, &notation),
        Call::Setting(input) => Ok(lanedoku_pictures::setting_json(&input.puzzle()?)),
        Call::Svg(input, solution) => single::svg(&input.puzzle()?, solution),
        Call::Generate(wish) => single::generate(wish, stop),
        Call::Measures => Ok(files::measures()),
        Call::Open(opening) => files::open(&opening),
        Call::Next(records, whole) => files::next(records, whole),
        Call::Rows(opening, numbers, measures) => files::rows(&opening, &numbers, &measures),
        Call::Write(label, output) => files::write(parcel, &label, &output),
        Call::Survey(label, measures, wants_csv) => files::survey(parcel, &label, &measures, wants_csv),
    }
}
